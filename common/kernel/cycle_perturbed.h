// The search of cycle.h, for a c that is held as its distance from the reference orbit's.
#pragma once

#include "common/kernel/bla.h"
#include "common/kernel/params.h"

typedef struct {
    int power;
    FloatExp delta_c;
    int longest, work;
    JvOrbitTables orbits;
    int tried; // Of the periods that the host has listed.
} Cycles;

// If the centre is drawn to a cycle then most pixels are, and a search pays this many times sooner.
JV_INLINE int cycles_eagerness(const KernelParams *params) {
    return params->orbits.critical.repeat > 0 ? 32 : 1;
}

JV_INLINE Cycles cycles_of(const KernelParams *params, int power, Real re, Real im, int longest) {
    longest *= cycles_eagerness(params);
    Cycles cycles = {power, floatexp_of(re, im, params->exponent), longest, 0, params->orbits, 0};
    return cycles;
}

JV_INLINE int cycles_next_period(Cycles *cycles) {
    int period = cycles->tried < JV_MOST_PERIODS ? cycles->orbits.periods[cycles->tried++] : 0;
    return period <= cycles->longest ? period : 0;
}

// If the way cannot be finished, the slope is one that ends the search.
JV_INLINE FloatExp cycles_return(Cycles *cycles, int period, FloatExp start, FloatExp *slope) {
    const JvOrbitTables *orbits = &cycles->orbits;
    Deviation point = {start, orbits->critical.first, 0, 0, 0};
    *slope = floatexp_of(1, 0, 0);
    for (; cycles->work > 0; cycles->work--) {
        deviation_go_round(&point, orbits);
        if (deviation_is_at_stop(&point, orbits))
            break;
        FloatExp z = deviation_rebase(&point, orbits);
        if (point.n == period)
            return z;
        if (z.exponent > 1)
            break;
        int length = deviation_longest_bla_step(&point, orbits, cycles->delta_c);
        while (length > period - point.n)
            length /= 2;
        if (length >= JV_SHORTEST_BLA_STEP) {
            const JvBlaStep *skip =
                deviation_bla_step(&point, orbits, length, cycles->delta_c, true);
            *slope = floatexp_multiply(*slope, floatexp_from_table(skip->a));
        } else {
            *slope = floatexp_multiply(*slope, floatexp_derivative(z, cycles->power));
            deviation_step(&point, orbits, cycles->power, z, &cycles->delta_c);
        }
    }
    *slope = floatexp_of(2 * JV_WORST_GUESS, 0, 0);
    return start;
}
