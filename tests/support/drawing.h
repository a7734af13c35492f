// Draws scenes in a test, and compares the results. Whatever goes wrong fails the test.
#pragma once

#include "common/render/renderer.h"

typedef struct {
    int width, height;
    size_t pixel_bytes, pitch;
    void *pixels; // The caller frees them.
} Drawing;

// What a new drawing is filled with. Repeated, it is no count, and no colour with its alpha.
enum { DRAWING_UNTOUCHED = 0xfe };

// Applies settings such as "c = i; size = 8x8", given as to printf.
[[gnu::format(printf, 2, 3)]]
void scene_change(JvScene *scene, const char *format, ...);

// The default scene with these settings.
void scene_from(JvScene *scene, const char *settings);

// Prints the options that reproduce the scene, for a test that is about to fail.
void scene_print(const JvScene *scene);

JvRenderer *drawing_open(JvMachine machine);
JvChoices drawing_plan(JvRenderer *renderer, const JvScene *scene);
JvChoices drawing_plan_draft(JvRenderer *renderer, const JvScene *scene);

// Room for the pass's rows of the scene, with `padding` more pixels after each.
Drawing drawing_blank(const JvScene *scene, JvPass pass, int padding);
JvTarget drawing_target(const Drawing *drawing);

// Plans the scene and draws the pass in one slice. Every pixel must be written.
Drawing drawing_of(JvRenderer *renderer, const JvScene *scene, JvPass pass);

// The same for a scene that is planned already.
Drawing drawing_of_planned(JvRenderer *renderer, const JvScene *scene, JvPass pass);

// The same on a renderer of its own, for a scene or for settings as text.
Drawing drawing_afresh(JvMachine machine, const JvScene *scene, JvPass pass);
Drawing drawing_on(JvMachine machine, const char *settings, JvPass pass);

void *drawing_at(const Drawing *drawing, int column, int row);
double drawing_count(const Drawing *drawing, int column, int row);
bool drawing_is_untouched(const Drawing *drawing, int column, int row);

// Fails unless the two have the same bytes in every pixel, and frees `actual`.
void drawing_expect(const Drawing *expected, Drawing actual, const JvScene *scene);

// Holds some pixels against the truth, and frees `counts`. One miss is allowed, since steadiness is
// judged from a few points. Under an automatic limit, orbits are followed as far as `horizon`.
void drawing_expect_truth(Drawing counts, const JvScene *scene, int pixels, int horizon);

// The largest difference in any channel.
int drawing_color_gap(const uint8_t *a, const uint8_t *b);

// Fails unless 98% of the colours are within 4/255, and frees `actual`. The rest is for pixels so
// near the set that any rounding changes them.
void drawing_expect_near(const Drawing *expected, Drawing actual, const JvScene *scene);
