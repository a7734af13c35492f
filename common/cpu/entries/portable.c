// The kernels for any processor. The compiler uses SSE2 or NEON for them where it can.
#include "common/kernel/real.h"

#define KERNELS_NAME jv_cpu_portable_
#define VECTOR_BYTES 16

enum { WIDTH = VECTOR_BYTES / sizeof(Real) };
typedef Real RealVector __attribute__((vector_size(VECTOR_BYTES)));
typedef Int IntVector __attribute__((vector_size(VECTOR_BYTES)));

#ifdef __ARM_FEATURE_FMA
JV_INLINE RealVector vector_fma(RealVector a, RealVector b, RealVector c) {
    JV_UNROLL for (int i = 0; i < WIDTH; i++) c[i] = real_fma(a[i], b[i], c[i]);
    return c;
}
#else
#define vector_fma(a, b, c) ((a) * (b) + (c))
#endif

JV_INLINE unsigned vector_signs(IntVector mask) {
    unsigned signs = 0;
    JV_UNROLL for (int i = 0; i < WIDTH; i++) signs |= (unsigned)mask[i] & 1U << i;
    return signs;
}

JV_INLINE IntVector vector_compress(IntVector mask, IntVector x) {
    IntVector packed = x;
    Int count = 0;
    JV_UNROLL for (int i = 0; i < WIDTH; i++) {
        packed[count] = x[i];
        count -= mask[i];
    }
    return packed;
}

JV_INLINE IntVector vector_expand(IntVector mask, IntVector packed) {
    IntVector x = packed;
    Int count = 0;
    JV_UNROLL for (int i = 0; i < WIDTH; i++) {
        x[i] = packed[count];
        count -= mask[i];
    }
    return x;
}

#include "common/cpu/entry.h"
