// Builds the table of skips along a reference orbit, a step at a time.
//
// While delta is tiny beside Z, a step is linear: delta becomes d Z^(d-1) delta + delta_c. Two
// linear spans in a row make one that is twice as long, so spans merge as a binary counter carries.
#pragma once

#include "common/dynamics/numbers.h"
#include "common/kernel/orbit_tables.h"

// delta becomes a delta + b delta_c, while |delta| / r + |delta_c| / s is at most 1.
typedef struct {
    FloatExp a, b;
    double log_r, log_s;
} JvSpan;

// All zeros, but for the first two, is the start of an orbit.
typedef struct {
    int power;
    bool mandelbrot;
    int steps;
    JvSpan waiting[32]; // For a partner: one of length 2^k for each bit k that is set in `steps`.
} JvBlaBuilder;

// Adds the step that leaves the orbit's point m, which is z. The first is from its second point.
void jv_bla_add(JvBlaBuilder *maker, JvBlaStep *table, int m, FloatExp z);
