// The number type of the kernels. Every header in this folder is C that nvcc also accepts, and is
// compiled once for each arithmetic, which JV_ARITHMETIC names.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "common/kernel/inline.h"

#define JV_PASTE_EXPANDED(a, b) a##b
#define JV_PASTE(a, b) JV_PASTE_EXPANDED(a, b)

// jv_cuda_kernels_ becomes jv_cuda_kernels_float, say.
#define JV_NAMED(prefix) JV_PASTE(prefix, JV_ARITHMETIC)

#define JV_BITS_float 32
#define JV_BITS_double 64
#define JV_BITS_perturbed 32
#define REAL_BITS JV_NAMED(JV_BITS_)

#define JV_PERTURBED_float 0
#define JV_PERTURBED_double 0
#define JV_PERTURBED_perturbed 1
#define PERTURBED JV_NAMED(JV_PERTURBED_)

// Int is as wide as Real, so that a vector holds as many of either.
#if REAL_BITS == 32
typedef float Real;
typedef int32_t Int;
enum { MANTISSA_BITS = 23 };
#define real_fused fmaf
#define real_root sqrtf
#else
typedef double Real;
typedef int64_t Int;
enum { MANTISSA_BITS = 52 };
#define real_fused fma
#define real_root sqrt
#endif

// Both compilers are told never to fuse a multiplication with an addition by themselves. The source
// says where that happens, so the counts agree between back ends.
#if defined __CUDACC__ || defined __FMA__ || defined __ARM_FEATURE_FMA
#define real_fma real_fused
#else
// Without the instruction, fma() would be several times slower than this.
#define real_fma(a, b, c) ((a) * (b) + (c))
#endif

JV_INLINE Int real_bits(Real x) {
    Int bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

JV_INLINE Real real_from_bits(Int bits) {
    Real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}
