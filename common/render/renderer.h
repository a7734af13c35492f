// Turns a Scene into pixels on a back end, a slice of time at a time.
//
//     jv_renderer_set_scene, then jv_renderer_plan until it is done;
//     for each pass: jv_renderer_begin, then jv_renderer_draw until it is done.
//
// A new scene or pass may start at any time, and drops the work in hand. One thread at a time may
// use a renderer; it need not be the one that opened it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/slices.h"
#include "common/kernel/plan.h"
#include "common/scene/scene.h"
#include "common/settings/machine.h"

typedef struct JvRenderer JvRenderer;

// What planning made of the settings that may be `auto`.
typedef struct {
    int iterations;
    int most_moves; // The steps, skips and jumps that a pixel may take.
    double base;    // About the lowest count in the view.
    int samples;
    JvKernel kernel;
    JvArithmetic arithmetic;
    bool dust;     // A Julia set whose 0 escapes, in a view that double can draw.
    bool borrowed; // A draft that leans on an earlier scene: not the finished picture.
    bool recorded; // Only the colours are new, so a pass with `record` set will take no time.
} JvChoices;

// One sweep over the picture. All zeros is the finished picture, whole.
typedef struct {
    JvOutput output;
    // For a preview: pixels are this many times as wide and as high, about the same centre, so a
    // side of n pixels has ceil(n / shrink). 0 is 1.
    int shrink;
    int samples;         // For a preview: in place of the planned number.
    int most_moves;      // For a preview: in place of the planned number, if that is higher.
    bool mark_undecided; // Such a pixel's count is NaN, and not infinity.
    bool every_sample;   // Take all the samples, also where the first few agree.
    int first_row, rows; // A band. 0 rows is all of them.
    bool clear;          // Zero the target first, so that alpha tells which pixels are drawn yet.
    // For the whole picture at one sample: keep a record of each pixel, so that a new palette,
    // density or offset needs no iteration; or use those that were kept.
    bool record;
} JvPass;

// The size of a pass over a picture of this size.
static inline JvSize jv_pass_size(JvSize size, int shrink) {
    if (shrink <= 1)
        return size;
    return (JvSize){(size.width + shrink - 1) / shrink, (size.height + shrink - 1) / shrink};
}

static inline size_t jv_output_pixel_bytes(JvOutput output) {
    return output == JV_OUTPUT_COUNTS ? sizeof(double) : sizeof(uint32_t);
}

// Where a pass's rows go, top one first. The pointer may change between slices, as a mapped
// buffer's does, but what was written must stay.
typedef struct {
    void *pixels;   // NULL draws the pass and throws it away, to time it.
    size_t pitch;   // Bytes from one row to the next; a multiple of the size of a pixel.
    bool on_device; // In the GPU's memory. Only for a renderer that is on the GPU.
} JvTarget;

// What the pass has cost so far.
typedef struct {
    double seconds; // Of drawing, on the device's own clock, without any copy to the host.
    double share;   // Roughly how much of the pass is drawn, from 0 to 1.
    long undecided; // The points that were neither seen to escape nor proved inside.
} JvCost;

// Starting CUDA takes about a quarter of a second. When JV_BACKEND_AUTO falls back to the CPU,
// `fallback` says why; otherwise its status is JV_OK. Returns NULL on failure.
JvRenderer *jv_renderer_open(const JvMachine *machine, JvError *fallback, JvError *error);
void jv_renderer_close(JvRenderer *renderer); // NULL is allowed.

bool jv_renderer_on_gpu(const JvRenderer *renderer);

// Such as "NVIDIA H100" or "8 threads, AVX2, 8 floats wide".
const char *jv_renderer_describe(const JvRenderer *renderer);

void jv_renderer_set_scene(JvRenderer *renderer, const JvScene *scene);

// The same for a scene in motion. Its plan may borrow from earlier scenes, to be ready sooner.
void jv_renderer_set_draft(JvRenderer *renderer, const JvScene *scene);

// Plans for about `seconds` at most, which may be INFINITY. Fails with JV_BAD_INPUT for a scene
// that cannot be drawn right, such as one whose orbit is too long for memory.
JvProgress jv_renderer_plan(JvRenderer *renderer, double seconds, JvError *error);

// Roughly how much of the planning is done, from 0 to 1.
double jv_renderer_planned_share(const JvRenderer *renderer);

// The functions from here on need a finished plan.
JvChoices jv_renderer_choices(const JvRenderer *renderer);

void jv_renderer_begin(JvRenderer *renderer, const JvPass *pass);

// Draws for about `seconds` at most, which may be INFINITY. When it returns, the device is idle.
// Until the pass is done the target is fit to show only if the pass clears it.
JvProgress jv_renderer_draw(JvRenderer *renderer, JvTarget target, double seconds, JvError *error);

// For a pass that clears its target: whether the coming slices are to be shown. Colouring records,
// or copying from a GPU, can cost more than a slice, and is left out while they are not.
void jv_renderer_show_slices(JvRenderer *renderer, bool shown);

JvCost jv_renderer_cost(const JvRenderer *renderer);

// Measures how many fused multiply-adds the device can do in a second. 0 on failure.
double jv_renderer_measure_peak(JvRenderer *renderer, JvArithmetic arithmetic, JvError *error);
