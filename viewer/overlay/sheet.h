// The sheet that lies over the picture: lines and dots that read on any palette, and tags that keep
// out of each other's way.
#pragma once

#include <complex.h>

#include "common/scene/view.h"
#include "viewer/overlay/canvas.h"

enum { SHEET_MAX_CLAIMS = 192, SHEET_DEEPEST_PLANE = -12 };

// In ems.
constexpr float SHEET_MARGIN = 0.6f;
constexpr float SHEET_TAG_TEXT = 0.7f;

// Pixels from the top left corner, as x + iy. It may be far outside the picture.
typedef double complex Spot;

typedef struct {
    Canvas *canvas;
    const JvScene *scene;
    float em;
    Spot origin, unit; // A point z of the plane is at origin + conj(unit * z).
    Box claims[SHEET_MAX_CLAIMS];
    int claim_count;
} Sheet;

typedef struct {
    float width; // In ems.
    Color color;
} Ink;

// The height of the text in a picture of this size, `steps` larger than usual.
float sheet_em(JvSize size, int steps);

// Whether the view is shallow enough for points that are known as doubles.
bool sheet_reaches_plane(const JvScene *scene);

void sheet_start(Sheet *sheet, Canvas *canvas, const JvScene *scene, int text_size);

Spot sheet_spot_of_place(JvSize size, JvPoint place);
Spot sheet_spot_of_point(const Sheet *sheet, double complex z);

// Cuts a line down to what is in the picture. Returns false if nothing is.
bool sheet_clip(const Sheet *sheet, Spot *from, Spot *to);

// These have a dark edge.
void sheet_path(Sheet *sheet, const Spot *spots, int count, Ink ink);
void sheet_ring(Sheet *sheet, Spot center, float radius_in_ems, Ink ink);
void sheet_dot(Sheet *sheet, Spot center, Ink ink);

// Keeps tags out of a box, or away from a mark.
void sheet_claim(Sheet *sheet, Box box);
void sheet_claim_spot(Sheet *sheet, Spot spot);

// Draws a panel, and claims it.
void sheet_panel(Sheet *sheet, Box box, float rounding);

// A tag is a few words on a dark ground. It is left out where it would overlap or be cut off.
void sheet_tag_beside(Sheet *sheet, Spot spot, const char *text, Color color);

// Takes the first free place on the way.
bool sheet_tag_along(Sheet *sheet, Spot from, Spot to, const char *text, Color color);
