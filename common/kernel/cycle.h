// Proves that a c of the Mandelbrot plane is inside, by finding its attracting cycle with Newton's
// method. It works on one lane. Each kind of orbit gives:
//
//   Cycles                           the map z^d + c, and the steps that may still be spent on it
//   cycles_of(frame, c, ...)         starts a search among the periods up to some length
//   cycles_next_period(cycles)       a period that is worth trying, or 0 when there are no more
//   cycles_return(cycles, p, z, &s)  where p steps take z, and their derivative s
#pragma once

#include "common/kernel/wide.h"

enum { MOST_NEWTON_ROUNDS = 40 };

// As a plain number, which may be 0 or very large.
JV_INLINE Real wide_size(Wide z) {
    return real_root(z.re * z.re + z.im * z.im) * wide_factor(z, 0);
}

JV_INLINE Wide wide_subtract(Wide a, Wide b) {
    return wide_add(a, wide_scale(b, -1));
}

JV_INLINE Wide wide_divide(Wide a, Wide b) {
    Real norm = b.re * b.re + b.im * b.im;
    return wide_multiply(a, wide_of(b.re / norm, -b.im / norm, -b.exponent));
}

// The multiplier must be below 1 by far more than it changed in the last round, and by more than
// rounding can move it. Rounding is magnified where the multiplier is near +1.
JV_INLINE bool cycle_attracts(Cycles *cycles, int period) {
    const Real noise = 64 * real_power_of_two(-MANTISSA_BITS) * real_root((Real)period);
    const Wide one = wide_of(1, 0, 0);
    Wide z = wide_of(0, 0, 0);
    Wide last_slope = wide_of(4, 0, 0);
    for (int round = 0; round < MOST_NEWTON_ROUNDS && cycles->work > 0; round++) {
        Wide slope;
        Wide miss = wide_subtract(cycles_return(cycles, period, z, &slope), z);
        Real margin = 1 - wide_size(slope);
        Real change = wide_size(wide_subtract(slope, last_slope));
        Real gap = wide_size(wide_subtract(one, slope));
        if (round > 1 && margin > 4 * change && wide_less(miss, wide_scale(z, (Real)0.01)))
            return margin * gap > noise;
        if (!(margin > -JV_WORST_GUESS) || gap == 0 || (round > 1 && -margin > 8 * change))
            return false;
        z = wide_add(z, wide_divide(miss, wide_subtract(one, slope)));
        last_slope = slope;
    }
    return false;
}

JV_OUTLINE bool cycles_attract(Cycles cycles) {
    for (int period = 0; cycles.work > 0 && (period = cycles_next_period(&cycles)) > 0;)
        if (cycle_attracts(&cycles, period))
            return true;
    return false;
}
