// Arithmetic on lanes. A lane works on one pixel, and a group of lanes takes each instruction
// together: the group is a warp on the GPU, and a vector on the CPU.
//
// The kernels are written in C's own operators and in the operations below. An entry file that
// defines VECTOR_BYTES gets variables that are whole vectors. Otherwise a variable holds the value
// of one lane, as it does in a CUDA thread.
//
//   Reals, Ints, Mask           a number, an integer or a truth value for each lane
//   reals(x), ints(n)           the same value in each lane
//   lanes_fma(a, b, c)          a b + c, rounded once
//   lanes_select(mask, a, b)    mask ? a : b; lanes_select_ints does that for integers
//   lanes_not(mask)             the opposite mask; & and | work on masks too
//   lanes_go_on(mask)           the condition for a loop that must run while the mask holds
//   lanes_bits, lanes_from_bits, lanes_to_reals, lanes_truncate     conversions
//   Doubles                     a double for each lane; lanes_widen and lanes_narrow convert
//   lanes_gather(pairs, i, &re, &im)   reads each lane's own pair from a table
//   FOR_EACH_LANE(lane, mask)   runs scalar code, in which LANE(x, lane) is that lane's x
#pragma once

#ifdef VECTOR_BYTES
#include "common/kernel/lanes_vector.h"
#else
#include "common/kernel/lanes_scalar.h"
#endif

JV_INLINE Mask lanes_all(bool truth) {
    return ints(truth) != 0;
}

JV_INLINE Reals lanes_abs(Reals x) {
    return lanes_from_bits(lanes_bits(x) & ~real_bits((Real)-0.0));
}

// If x is NaN, each of these two gives the bound.
JV_INLINE Reals lanes_at_least(Reals x, Real low) {
    return lanes_select(x > low, x, reals(low));
}

JV_INLINE Reals lanes_at_most(Reals x, Real high) {
    return lanes_select(x < high, x, reals(high));
}

// ---- Logarithms
//
// We have our own, because those of the C and CUDA libraries differ in their last bits, and do not
// take vectors.

// Splits x into 2^e (1 + t) with a small t, so that log2 x = e + log2(1 + t). The series is a
// Chebyshev fit to log2(1 + t) / t.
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

// lanes_crude_log2 reads the bits of x as an integer, which is nearly its logarithm. It is good to
// 0.043 for x of 1 or more. The result is multiplied by 2^CRUDE_LOG2_BITS.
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
