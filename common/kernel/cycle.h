// Proves that a c of the Mandelbrot plane is inside, by finding its attracting cycle with Newton's
// method. It works on one lane. Each kind of orbit gives:
//
//   Cycles                           the map z^d + c, and the steps that may still be spent on it
//   cycles_of(frame, c, ...)         starts a search among the periods up to some length
//   cycles_next_period(cycles)       a period that is worth trying, or 0 when there are no more
//   cycles_return(cycles, p, z, &s)  where p steps take z, and their derivative s
#pragma once

#include "common/kernel/floatexp.h"

enum { MOST_NEWTON_ROUNDS = 40 };

// As a plain number, which may be 0 or very large.
JV_INLINE Real floatexp_size(FloatExp z) {
    return real_root(z.re * z.re + z.im * z.im) * floatexp_factor(z, 0);
}

JV_INLINE FloatExp floatexp_subtract(FloatExp a, FloatExp b) {
    return floatexp_add(a, floatexp_scale(b, -1));
}

JV_INLINE FloatExp floatexp_divide(FloatExp a, FloatExp b) {
    Real norm = b.re * b.re + b.im * b.im;
    return floatexp_multiply(a, floatexp_of(b.re / norm, -b.im / norm, -b.exponent));
}

// The multiplier must be below 1 by far more than it changed in the last round, and by more than
// rounding can move it. Rounding is magnified where the multiplier is near +1.
JV_INLINE bool cycle_attracts(Cycles *cycles, int period) {
    const Real noise = 64 * real_power_of_two(-MANTISSA_BITS) * real_root((Real)period);
    const FloatExp one = floatexp_of(1, 0, 0);
    FloatExp z = floatexp_of(0, 0, 0);
    FloatExp last_slope = floatexp_of(4, 0, 0);
    for (int round = 0; round < MOST_NEWTON_ROUNDS && cycles->work > 0; round++) {
        FloatExp slope;
        FloatExp miss = floatexp_subtract(cycles_return(cycles, period, z, &slope), z);
        Real margin = 1 - floatexp_size(slope);
        Real change = floatexp_size(floatexp_subtract(slope, last_slope));
        Real gap = floatexp_size(floatexp_subtract(one, slope));
        if (round > 1 && margin > 4 * change && floatexp_less(miss, floatexp_scale(z, (Real)0.01)))
            return margin * gap > noise;
        if (!(margin > -JV_WORST_GUESS) || gap == 0 || (round > 1 && -margin > 8 * change))
            return false;
        z = floatexp_add(z, floatexp_divide(miss, floatexp_subtract(one, slope)));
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
