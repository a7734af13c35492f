// The kernels for AVX-512.
#include <immintrin.h>

#include "common/kernel/real.h"

#define KERNELS_NAME jv_cpu_avx512_
#define VECTOR_BYTES 64

#if REAL_BITS == 32
#define vector_fma _mm512_fmadd_ps
#define vector_signs(mask) _mm512_movepi32_mask((__m512i)(mask))
#define vector_compress(mask, x) \
    (Ints) _mm512_maskz_compress_epi32(vector_signs(mask), (__m512i)(x))
#define vector_expand(mask, x) (Ints) _mm512_maskz_expand_epi32(vector_signs(mask), (__m512i)(x))
#define vector_store(to, words, mask) \
    _mm512_mask_storeu_epi32(to, vector_signs(mask), (__m512i)(words))
#define vector_look_up(table, index) (Words) _mm512_i32gather_epi32((__m512i)(index), table, 4)
#define vector_gather(pairs, index, re, im) \
    gather(pairs, (__m512i)(index), (__m512 *)(re), (__m512 *)(im))

// Two gathers of whole pairs take half as long as one for each part.
JV_INLINE void gather(const void *pairs, __m512i index, __m512 *re, __m512 *im) {
    __m512 low = (__m512)_mm512_i32gather_pd(_mm512_castsi512_si256(index), pairs, 8);
    __m512 high = (__m512)_mm512_i32gather_pd(_mm512_extracti64x4_epi64(index, 1), pairs, 8);
    __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    *re = _mm512_permutex2var_ps(low, even, high);
    *im = _mm512_permutex2var_ps(low, _mm512_add_epi32(even, _mm512_set1_epi32(1)), high);
}
#else
#define vector_fma _mm512_fmadd_pd
#define vector_signs(mask) _mm512_movepi64_mask((__m512i)(mask))
#define vector_compress(mask, x) \
    (Ints) _mm512_maskz_compress_epi64(vector_signs(mask), (__m512i)(x))
#define vector_expand(mask, x) (Ints) _mm512_maskz_expand_epi64(vector_signs(mask), (__m512i)(x))
#endif

#include "common/cpu/entry.h"
