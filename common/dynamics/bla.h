// Builds the table of BLA (bilinear approximation) steps along a reference orbit.
//
// Let Z be a point of the reference orbit, and delta the distance of a pixel from it. While delta
// is tiny beside Z, a step is linear: delta becomes d Z^(d-1) delta + delta_c. Two linear spans in
// a row make one that is twice as long, so spans are joined in the way that a binary counter
// carries.
#pragma once

#include "common/dynamics/numbers.h"
#include "common/kernel/orbit_tables.h"

// A span takes delta to a delta + b delta_c. It is valid while |delta| / r + |delta_c| / s is at
// most 1.
typedef struct {
    FloatExp a, b;
    double log_r, log_s;
} JvSpan;

// To start an orbit, set `power` and `mandelbrot`, and leave the rest zero.
typedef struct {
    int power;
    bool mandelbrot;
    int steps;
    // Spans that wait to be joined: one of length 2^k for each bit k that is set in `steps`.
    JvSpan waiting[32];
} JvBlaBuilder;

// Adds the step that leaves point m of the orbit, which is z. The first step that is added is the
// one from the orbit's second point.
void jv_bla_add(JvBlaBuilder *builder, JvBlaStep *table, int m, FloatExp z);
