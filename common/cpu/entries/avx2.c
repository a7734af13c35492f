// The kernels for AVX2 with FMA.
#include <immintrin.h>

#include "common/kernel/real.h"

#define KERNELS_NAME jv_cpu_avx2_
#define VECTOR_BYTES 32

#if REAL_BITS == 32
#define vector_fma _mm256_fmadd_ps
#define vector_signs(mask) (unsigned)_mm256_movemask_ps((__m256)(mask))
#define vector_store(to, words, mask) \
    _mm256_maskstore_epi32((int *)(to), (__m256i)(mask), (__m256i)(words))
#else
#define vector_fma _mm256_fmadd_pd
#define vector_signs(mask) (unsigned)_mm256_movemask_pd((__m256d)(mask))
#endif

// AVX2 cannot compress or expand, but it can permute 32-bit words. For each set of words, these
// hold where each word of the result comes from, in four bits.
static uint32_t compressions[256];
static uint32_t expansions[256];

// This runs before main, on any processor.
__attribute__((constructor, target("no-avx,no-bmi2,no-popcnt"))) static void fill_orders(void) {
    for (unsigned set = 0; set < 256; set++)
        for (unsigned word = 0, rank = 0; word < 8; word++)
            if (set >> word & 1) {
                compressions[set] |= word << 4 * rank;
                expansions[set] |= rank++ << 4 * word;
            }
}

JV_INLINE __m256i permute(const uint32_t *orders, __m256i mask, __m256i x) {
    __m256i order = _mm256_set1_epi32((int)orders[_mm256_movemask_ps((__m256)mask)]);
    __m256i shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    return _mm256_permutevar8x32_epi32(x, _mm256_srlv_epi32(order, shifts));
}

#define vector_compress(mask, x) (Ints) permute(compressions, (__m256i)(mask), (__m256i)(x))
#define vector_expand(mask, x) (Ints) permute(expansions, (__m256i)(mask), (__m256i)(x))

#include "common/cpu/entry.h"
