// The lane operations as GCC's vector types, VECTOR_BYTES wide. The entry file supplies the
// instructions that the compiler cannot find by itself: vector_fma, and vector_signs, which
// collects the top bit of each lane. It may also supply faster ways to read and write memory.
#pragma once

#include "common/kernel/orbit_tables.h"
#include "common/kernel/real.h"

enum { LANES = VECTOR_BYTES / sizeof(Real) };

typedef Real Reals __attribute__((vector_size(VECTOR_BYTES)));
typedef Int Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef Ints Mask; // A vector comparison gives -1 for true.
typedef double Doubles __attribute__((vector_size(LANES * sizeof(double)), aligned(16)));
typedef double DoubleRegister __attribute__((vector_size(VECTOR_BYTES)));

// Only AVX-512 converts between doubles and 64-bit integers, so conversions go through this.
typedef int32_t ShortInts __attribute__((vector_size(LANES * sizeof(int32_t))));

typedef uint32_t Words __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef uint64_t LongWords __attribute__((vector_size(LANES * sizeof(uint64_t))));

#define lanes_to_words(x) __builtin_convertvector(x, Words)
#define lanes_to_long_words(x) __builtin_convertvector(x, LongWords)
#define lanes_from_words(x) __builtin_convertvector(x, Ints)
#define lanes_widen(x) __builtin_convertvector(x, Doubles)
#define lanes_narrow(x) __builtin_convertvector(x, Reals)

#define LANE(x, lane) (x)[lane]
#define FOR_EACH_LANE(lane, mask)                                            \
    for (unsigned lane##_set = vector_signs(mask), lane;                     \
         lane##_set && ((lane) = (unsigned)__builtin_ctz(lane##_set), true); \
         lane##_set &= lane##_set - 1)

JV_INLINE Reals reals(Real x) {
    return x - (Reals){0};
}

JV_INLINE Ints ints(Int n) {
    return n - (Ints){0};
}

JV_INLINE Ints lanes_index(void) {
    Ints index;
    JV_UNROLL for (int lane = 0; lane < LANES; lane++) index[lane] = lane;
    return index;
}

JV_INLINE Reals lanes_fma(Reals a, Reals b, Reals c) {
    return vector_fma(a, b, c);
}

JV_INLINE Ints lanes_select_ints(Mask mask, Ints a, Ints b) {
    return (a & mask) | (b & ~mask);
}

JV_INLINE Reals lanes_select(Mask mask, Reals a, Reals b) {
    return (Reals)lanes_select_ints(mask, (Ints)a, (Ints)b);
}

JV_INLINE Ints lanes_add_where(Mask mask, Ints a, Int b) {
    return a + (mask & b);
}

JV_INLINE Mask lanes_not(Mask mask) {
    return ~mask;
}

JV_INLINE bool lanes_go_on(Mask mask) {
    return vector_signs(mask) != 0;
}

JV_INLINE Ints lanes_bits(Reals x) {
    return (Ints)x;
}

JV_INLINE Reals lanes_from_bits(Ints bits) {
    return (Reals)bits;
}

JV_INLINE Reals lanes_to_reals(Ints n) {
    return __builtin_convertvector(__builtin_convertvector(n, ShortInts), Reals);
}

JV_INLINE Ints lanes_truncate(Reals x) {
    return __builtin_convertvector(__builtin_convertvector(x, ShortInts), Ints);
}

#ifdef vector_gather
#define lanes_gather vector_gather
#else
JV_INLINE void lanes_gather(const JvFloatPair *pairs, Ints index, Reals *re, Reals *im) {
    Real parts[2][LANES];
    JV_UNROLL for (int lane = 0; lane < LANES; lane++) {
        parts[0][lane] = pairs[index[lane]].re;
        parts[1][lane] = pairs[index[lane]].im;
    }
    memcpy(re, parts[0], sizeof *re);
    memcpy(im, parts[1], sizeof *im);
}
#endif

#ifdef vector_look_up
#define lanes_look_up vector_look_up
#else
JV_INLINE Words lanes_look_up(const uint32_t *table, Words index) {
    Words words;
    JV_UNROLL for (int lane = 0; lane < LANES; lane++) words[lane] = table[index[lane]];
    return words;
}
#endif

#ifdef vector_store
#define lanes_store vector_store
#else
JV_INLINE void lanes_store(uint32_t *to, Words words, Mask lanes) {
    FOR_EACH_LANE(lane, lanes) to[lane] = words[lane];
}
#endif

// A processor cannot predict the end of a loop over only some lanes. So the others store too, but
// in the place of the first lane of the mask, which then stores again.
JV_INLINE void lanes_scatter_apart(uint32_t *to, Ints index, Words words, Mask lanes) {
    int first = __builtin_ctz(vector_signs(lanes));
    Ints places = lanes_select_ints(lanes, index, ints(index[first]));
    JV_UNROLL for (int lane = 0; lane < LANES; lane++) to[places[lane]] = words[lane];
    to[index[first]] = words[first];
}

// The mask must hold in at least one lane.
JV_INLINE void lanes_scatter(uint32_t *to, Ints index, Words words, Mask lanes) {
    if (lanes_go_on(index - lanes_index() != index[0]))
        lanes_scatter_apart(to, index, words, lanes);
    else // The places are side by side.
        lanes_store(to + index[0], words, lanes);
}
