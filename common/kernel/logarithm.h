// log2 for lanes. The libraries' logarithms differ in their last bits, and are not vectors.
#pragma once

#include "common/kernel/lanes.h"

// With x = 2^e (1 + t) and t small, the series is a Chebyshev fit to log2(1 + t) / t.
JV_INLINE Reals log2_by_series(Reals x, const double *series, int terms) {
    const Int mantissa = ((Int)1 << MANTISSA_BITS) - 1;
    const Int root_half = real_bits((Real)0.70710678118654752);
    Ints above = lanes_bits(x) - root_half;
    Ints e = above >> MANTISSA_BITS;
    Reals t = lanes_from_bits((above & mantissa) + root_half) - 1;
    Reals sum = reals((Real)series[0]);
    JV_UNROLL for (int k = 1; k < terms; k++) sum = lanes_fma(sum, t, reals((Real)series[k]));
    return lanes_fma(sum, t, lanes_to_reals(e));
}

// Good to 2e-7.
JV_INLINE Reals lanes_log2(Reals x) {
    const double series[] = {-0.142759734, 0.232652579, -0.249271822, 0.287288882,
                             -0.360225182, 0.480916708, -0.721352931, 1.442694995};
    return log2_by_series(x, series, 8);
}

// Good to 0.043, from the bits alone, for x of 1 or more. The result is times 2^CRUDE_LOG2_BITS.
constexpr int CRUDE_LOG2_BITS = 20;

JV_INLINE Reals lanes_crude_log2(Reals x) {
    const Int one = real_bits(1) - (Int)(0.043 * (double)((Int)1 << MANTISSA_BITS));
    return lanes_to_reals((lanes_bits(x) - one) >> (MANTISSA_BITS - CRUDE_LOG2_BITS));
}

// Good to 3e-4, which is enough for a colour.
JV_INLINE Reals lanes_rough_log2(Reals x) {
    const double series[] = {-0.322623591, 0.510183237, -0.724699847, 1.442307054};
    return log2_by_series(x, series, 4);
}
