// The tables from which the kernels take their colours.
#pragma once

#include "common/kernel/blend.h"
#include "common/scene/scene.h"

// At density 1, the colours move on by this many turns of the palette when the count doubles.
#define JV_TURNS_PER_DOUBLING 0.15

// A plain grey, whatever the palette. It is the bytes of an RGBA pixel.
#define JV_UNDECIDED_COLOR 0xff6b6765U

typedef struct {
    uint32_t table[JV_PARTS * JV_PALETTE_SIZE];
    JvGamma gamma;
} JvColors;

void jv_colors_fill(JvColors *colors, const JvScene *scene);

// Whether two scenes get the same tables.
bool jv_colors_same(const JvScene *a, const JvScene *b);

// `colors` may be in a device's memory.
JvColorTable jv_colors_table(const JvColors *colors, const JvScene *scene);

// The colourings `work` and `idle` show what the kernel did. Whatever the palette, both use one
// ramp, from dark for a level of 0 to light for a level of 1. The result is a pixel, red first.
//
//   work   level = log2(1 + steps) / JV_WORK_SCALE_BITS, up to 1
//   idle   level = the share of the lanes that were waiting
uint32_t jv_counter_color(double level);
