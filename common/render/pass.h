// A pass draws the picture once: as a coarse preview, as a band of rows, or whole. This module
// carries out a pass on a device, as a chain of dispatches and blends, one band after another.
#pragma once

#include "common/render/device.h"

enum { JV_DEFAULT_SAMPLES = 16, JV_FIRST_SAMPLES = 4 };

// All zeros is the whole finished picture.
typedef struct {
    JvOutput output;
    // For a preview: the pixels are this many times as wide and as high, about the same centre. A
    // side of n pixels then has ceil(n / shrink). 0 means 1.
    int shrink;
    int samples;         // For a preview: used in place of the planned number.
    int most_moves;      // For a preview: used in place of the planned number, if that is higher.
    bool mark_undecided; // The count of an undecided pixel is NaN, and not infinity.
    int first_row, rows; // A band. 0 rows means all of them.
    bool clear;          // Zero the target first, so that alpha tells which pixels are drawn yet.
    // For the whole picture at one sample: keep a record of each pixel, so that a new palette,
    // density or offset needs no iteration. If such records are at hand, they are used.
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

// How far a pass has got.
typedef struct {
    JvPass pass; // With every default filled in.
    JvDispatch dispatch;
    JvPair offsets[JV_MAX_SAMPLES];
    JvBlend blend;
    JvBuffer samples; // The band's samples, and its list of the pixels that need more.
    bool mirrored;    // Only one half is drawn; the other is the same, turned round.
    int rows;         // How many rows have to be drawn.
    int done_rows, band_rows;
    bool second_round; // Of the band's samples.
    bool fresh;        // The current dispatch has not started.
    JvCost cost;
} JvPassState;

// `samples` is the planned number, and `gamma` is in the device's memory.
void jv_pass_start(JvPassState *state, const JvPlan *plan, int samples, const JvGamma *gamma,
                   JvPass pass);

size_t jv_pass_row_bytes(const JvPassState *state);

// Works for about `seconds`. The target must be in the device's memory.
JvProgress jv_pass_advance(JvPassState *state, const JvDevice *device, JvTarget target,
                           double seconds, JvError *error);

// Fills in each sample's offset from the pixel's centre, in pixels. A square number of samples is a
// square grid, and 1 is the centre. The first JV_FIRST_SAMPLES lie far apart. Both they and the
// whole pattern stay the same when turned half way round, which keeps a symmetric picture so.
void jv_samples_place(JvPair *offsets, int samples);
