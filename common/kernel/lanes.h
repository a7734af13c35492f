// A lane works on one pixel. The kernels are written for a row of lanes, in these operations and
// C's own operators. An entry file that defines VECTOR_BYTES gets vectors. Otherwise a variable is
// one lane's, as in a CUDA thread.
//
//   Reals, Ints, Mask           a number, an integer or a truth value for each lane
//   reals(x), ints(n)           the same in each lane
//   lanes_fma(a, b, c)          a b + c, rounded once
//   lanes_select(mask, a, b)    mask ? a : b; lanes_select_ints for integers
//   lanes_not(mask)             & and | work on masks too
//   lanes_go_on(mask)           the condition for a loop that must run while the mask holds
//   lanes_bits, lanes_from_bits, lanes_to_reals, lanes_truncate     conversions
//   Doubles                     a double for each lane; lanes_widen and lanes_narrow convert
//   lanes_gather(pairs, i, &re, &im)   each lane's own pair from a table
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

// For NaN, each gives the bound.
JV_INLINE Reals lanes_at_least(Reals x, Real low) {
    return lanes_select(x > low, x, reals(low));
}

JV_INLINE Reals lanes_at_most(Reals x, Real high) {
    return lanes_select(x < high, x, reals(high));
}
