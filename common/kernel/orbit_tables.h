// Reference orbits as the perturbed kernel reads them. docs/deep-zoom.md has the method.
#pragma once

#include "common/kernel/gate_table.h"

typedef struct {
    alignas(8) float re;
    float im;
} JvFloatPair;

// (re + i im) 2^exponent
typedef struct {
    float re, im;
    int exponent;
} JvFloatExp;

// Many steps at once: delta becomes a delta + b delta_c. That is as good as the steps themselves
// while the exponents of delta and of delta_c are at most these.
typedef struct {
    alignas(16) JvFloatExp a;
    int most_delta;
    JvFloatExp b;
    int most_delta_c;
} JvBlaStep;

enum {
    JV_SHORTEST_BLA_STEP = 2,
    JV_CUT_MARGIN = 64, // More than the steps of a leap.
    JV_MOST_PERIODS = 16,
    JV_MOST_COMPONENTS = 3,
    JV_WORST_GUESS = 64, // A period is not tried if its multiplier seems to be larger than this.
};

// One orbit's part of the tables. If the orbit was cut short, a pixel may not rebase at its end,
// and is over from `stop` on, which is JV_CUT_MARGIN earlier. Otherwise `stop` is past the end.
typedef struct {
    int first, last, stop;
    int inside_below; // A pixel at the stop is inside if the exponent of its delta is below this.
    int repeat; // If not 0, the orbit has become periodic, and such a pixel goes back this many
                // points.
} JvOrbitRange;

// A component of the Mandelbrot set. With x = delta_c / 2^exponent - origin, a pixel is in it if
// |x| < 1 and constant + Re(linear x + quadratic x^2) + cubic_bound |x|^3 is negative.
typedef struct {
    JvFloatPair origin, linear, quadratic;
    float constant, cubic_bound;
    int exponent;
} JvComponent;

// The pointers are to the back end's memory.
typedef struct {
    const JvFloatPair *points;
    const JvFloatExp *floatexp_points; // The same, for those that are too small for a float.
    const JvBlaStep *bla_steps;
    const JvPair *precise_points; // The same in double, if there is a gate.
    JvOrbitRange center;          // Pixels start on this orbit,
    JvOrbitRange critical; // and rebase onto this one, from 0. The Mandelbrot plane has only one.
    // For the Mandelbrot plane:
    int periods[JV_MOST_PERIODS]; // Of cycles that may attract near the centre; then zeros.
    JvComponent components[JV_MOST_COMPONENTS];
    int component_count;
} JvOrbitTables;

// Skips are as long as a power of two, and start a multiple of their length after an orbit's second
// point. Each is filed under its middle, which no other has.
#define JV_BLA_INDEX(start, length) ((start) + (length) / 2)
