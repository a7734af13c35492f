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
//   lanes_add_where(mask, a, n) mask ? a + n : a
//   lanes_not(mask)             the opposite mask; & and | work on masks too
//   lanes_go_on(mask)           the condition for a loop that must run while the mask holds
//   lanes_bits, lanes_from_bits, lanes_to_reals, lanes_truncate     conversions
//   Doubles                     a double for each lane; lanes_widen and lanes_narrow convert
//   lanes_gather(pairs, i, &re, &im)   reads each lane's own pair from a table
//   Words                       a uint32_t for each lane, as lanes_to_words gives
//   lanes_look_up(table, i)     reads each lane's own word from a table
//   lanes_scatter(to, i, w, mask)      stores each lane's word in its own place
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

// x with the sign of y, for an x that is not negative.
JV_INLINE Reals lanes_with_sign(Real x, Reals y) {
    return lanes_from_bits((lanes_bits(y) & real_bits((Real)-0.0)) | real_bits(x));
}

// If x is NaN, each of these three gives the other number.
JV_INLINE Reals lanes_least(Reals x, Reals y) {
    return lanes_select(x < y, x, y);
}

JV_INLINE Reals lanes_at_least(Reals x, Real low) {
    return lanes_select(x > low, x, reals(low));
}

JV_INLINE Reals lanes_at_most(Reals x, Real high) {
    return lanes_least(x, reals(high));
}

// ---- Division
//
// Neither a vector nor a GPU has an instruction that divides integers. But to divide by d, it is
// enough to multiply by 2^shift / d, rounded up, and to shift the product down.

typedef struct {
    uint32_t factor;
    int shift;
} Divisor;

// For a d of 1 or more. The quotients are exact for every number below 2^31.
static inline Divisor divisor_of(int d) {
    int shift = 31;
    while (((int64_t)1 << (shift - 31)) < d)
        shift++;
    Divisor divisor = {(uint32_t)((((uint64_t)1 << shift) + (uint64_t)d - 1) / (uint64_t)d), shift};
    return divisor;
}

JV_INLINE Words lanes_divide(Words x, Divisor divisor) {
    return lanes_to_words(lanes_to_long_words(x) * divisor.factor >> divisor.shift);
}

// ---- Logarithms
//
// We have our own, because those of the C and CUDA libraries differ in their last bits, and do not
// take vectors.

constexpr Int MANTISSA_MASK = ((Int)1 << MANTISSA_BITS) - 1;

// Good to 2e-7. It splits x into 2^e (1 + t) with a small t, so that log2 x = e + log2(1 + t). The
// series is a Chebyshev fit to log2(1 + t) / t.
JV_INLINE Reals lanes_log2(Reals x) {
    const double series[] = {-0.142759734, 0.232652579, -0.249271822, 0.287288882,
                             -0.360225182, 0.480916708, -0.721352931, 1.442694995};
    const Int root_half = real_bits((Real)0.70710678118654752);
    Ints above = lanes_bits(x) - root_half;
    Ints e = above >> MANTISSA_BITS;
    Reals t = lanes_from_bits((above & MANTISSA_MASK) + root_half) - 1;
    Reals sum = reals((Real)series[0]);
    JV_UNROLL for (int k = 1; k < 8; k++) sum = lanes_fma(sum, t, reals((Real)series[k]));
    return lanes_fma(sum, t, lanes_to_reals(e));
}

// The other two read the bits of x = 2^e (1 + t) as an integer. That gives e + t, times
// 2^CRUDE_LOG2_BITS. A polynomial then adds the rest of the logarithm, which is log2(1 + t) - t.
constexpr int CRUDE_LOG2_BITS = REAL_BITS == 32 ? 23 : 20;

JV_INLINE Reals lanes_significand(Reals x) { // 1 + t
    return lanes_from_bits((lanes_bits(x) & MANTISSA_MASK) | real_bits(1));
}

// Good to 0.008. The result is still multiplied by 2^CRUDE_LOG2_BITS. With s = 1 + t, the rest is
// about 0.3466 (s - 1)(2 - s), whose constant term is taken off the bits.
JV_INLINE Reals lanes_crude_log2(Reals x) {
    const Real height = (Real)(0.3466 * (1 << CRUDE_LOG2_BITS));
    const Int zero = real_bits(1) + (Int)(2 * 0.3466 * (double)((Int)1 << MANTISSA_BITS));
    Reals bits = lanes_to_reals((lanes_bits(x) - zero) >> (MANTISSA_BITS - CRUDE_LOG2_BITS));
    Reals s = lanes_significand(x);
    return lanes_fma(lanes_fma(s, reals(-height), reals(3 * height)), s, bits);
}

// Good to 3e-4, which is enough for a colour.
JV_INLINE Reals lanes_rough_log2(Reals x) {
    const Real unit = (Real)1 / (1 << CRUDE_LOG2_BITS);
    const Real bias = (Real)(real_bits(1) >> MANTISSA_BITS);
    Reals bits = lanes_to_reals(lanes_bits(x) >> (MANTISSA_BITS - CRUDE_LOG2_BITS));
    Reals t = lanes_significand(x) - 1;
    Reals rest = lanes_fma(t, reals((Real)-0.08213066), reals((Real)0.32118886));
    rest = lanes_fma(rest, t, reals((Real)-0.67778393));
    rest = lanes_fma(rest, t, reals((Real)0.43872573));
    return lanes_fma(rest, t, lanes_fma(bits, reals(unit), reals(-bias)));
}
