// The lane operations for one lane: a CUDA thread, or plain C.
#pragma once

#include "common/kernel/orbit_tables.h"
#include "common/kernel/real.h"

typedef Real Reals;
typedef Int Ints;
typedef bool Mask;
typedef double Doubles, DoubleRegister;
typedef uint32_t Words;

#define LANE(x, lane) (x)
#define FOR_EACH_LANE(lane, mask) if (mask)

#define lanes_widen(x) ((Doubles)(x))
#define lanes_narrow(x) ((Reals)(x))
#define lanes_to_words(x) ((Words)(x))
#define lanes_to_long_words(x) ((uint64_t)(x))
#define lanes_from_words(x) ((Ints)(x))
#define lanes_fma real_fma
#define lanes_bits real_bits
#define lanes_from_bits real_from_bits

JV_INLINE Reals reals(Real x) {
    return x;
}

JV_INLINE Ints ints(Int n) {
    return n;
}

JV_INLINE Reals lanes_select(Mask mask, Reals a, Reals b) {
    return mask ? a : b;
}

JV_INLINE Ints lanes_select_ints(Mask mask, Ints a, Ints b) {
    return mask ? a : b;
}

JV_INLINE Ints lanes_add_where(Mask mask, Ints a, Int b) {
    return mask ? a + b : a;
}

JV_INLINE Mask lanes_not(Mask mask) {
    return !mask;
}

JV_INLINE bool lanes_go_on(Mask mask) {
    return mask;
}

JV_INLINE Reals lanes_to_reals(Ints n) {
    return (Real)(int32_t)n;
}

JV_INLINE Ints lanes_truncate(Reals x) {
    return (int32_t)x;
}

JV_INLINE void lanes_gather(const JvFloatPair *pairs, Ints index, Reals *re, Reals *im) {
    JvFloatPair pair = pairs[index];
    *re = pair.re;
    *im = pair.im;
}

JV_INLINE Words lanes_look_up(const uint32_t *table, Words index) {
    return table[index];
}

JV_INLINE void lanes_scatter(uint32_t *to, Ints index, Words words, Mask lanes) {
    if (lanes)
        to[index] = words;
}
