// The search of cycle.h, for a c that is held as its distance from the reference orbit's.
#pragma once

#include "common/kernel/frame.h"
#include "common/kernel/skip.h"

typedef struct {
    int power;
    Wide delta_c;
    int longest, work;
    JvOrbitTables orbits;
    int tried; // Of the periods that the host has listed.
} Cycles;

// If the centre is drawn to a cycle then most pixels are, and a search pays this many times sooner.
JV_INLINE int cycles_eagerness(const Frame *frame) {
    return frame->orbits.critical.repeat > 0 ? 32 : 1;
}

JV_INLINE Cycles cycles_of(const Frame *frame, int power, Real re, Real im, int longest) {
    longest *= cycles_eagerness(frame);
    Cycles cycles = {power, wide_of(re, im, frame->exponent), longest, 0, frame->orbits, 0};
    return cycles;
}

JV_INLINE int cycles_next_period(Cycles *cycles) {
    int period = cycles->tried < JV_MOST_PERIODS ? cycles->orbits.periods[cycles->tried++] : 0;
    return period <= cycles->longest ? period : 0;
}

// If the way cannot be finished, the slope is one that ends the search.
JV_INLINE Wide cycles_return(Cycles *cycles, int period, Wide start, Wide *slope) {
    const JvOrbitTables *orbits = &cycles->orbits;
    Deviation point = {start, orbits->critical.first, 0, 0, 0};
    *slope = wide_of(1, 0, 0);
    for (; cycles->work > 0; cycles->work--) {
        deviation_go_round(&point, orbits);
        if (deviation_is_at_stop(&point, orbits))
            break;
        Wide z = deviation_rebase(&point, orbits);
        if (point.n == period)
            return z;
        if (z.exponent > 1)
            break;
        int length = deviation_longest_skip(&point, orbits, cycles->delta_c);
        while (length > period - point.n)
            length /= 2;
        if (length >= JV_SHORTEST_SKIP) {
            const JvSkip *skip = deviation_skip(&point, orbits, length, cycles->delta_c, true);
            *slope = wide_multiply(*slope, wide_from_table(skip->a));
        } else {
            *slope = wide_multiply(*slope, wide_derivative(z, cycles->power));
            deviation_step(&point, orbits, cycles->power, z, &cycles->delta_c);
        }
    }
    *slope = wide_of(2 * JV_WORST_GUESS, 0, 0);
    return start;
}
