// Finds the cycles of z -> z^d + c in double, and measures their multipliers more finely.
#pragma once

#include "common/dynamics/numbers.h"

typedef struct {
    int power;
    double complex c;
} JvMap;

static inline double complex jv_map_step(JvMap map, double complex z) {
    return jv_power(z, map.power) + map.c;
}

static inline double complex jv_map_slope(JvMap map, double complex z) {
    return map.power * jv_power(z, map.power - 1);
}

typedef struct {
    int period;
    double complex point; // The one that is nearest to 0.
    double complex multiplier;
    // About how far a period's rounding moves an orbit, as a share of the cycle's scale.
    double noise;
    // The multiplier's logarithm is growth + 2 pi i turn, and the turn is from 0 to 1.
    long double growth, turn;
} JvCycle;

// Newton's method from `start`, for a cycle whose period divides `steps`. Adds the steps that it
// takes to `work`.
bool jv_cycle_find(JvCycle *cycle, JvMap map, double complex start, int steps, long *work);

// Works the cycle out again from all the digits of c. Returns false if it is not found there.
bool jv_cycle_refine(JvCycle *cycle, int power, const JvComplex *c);

// The fractions p / q that come ever nearer to a turn, by its continued fraction.
typedef struct {
    double p, q, next_q; // next_q is infinite after the last.
    double next_p;
    long double rest;
} JvConvergent;

JvConvergent jv_convergent_first(long double turn);
JvConvergent jv_convergent_next(JvConvergent last);
