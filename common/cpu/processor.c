// What this processor can do, and the kernels that were compiled for it.
#include "common/cpu/processor.h"

#define DECLARE(entry)                                                         \
    extern const JvCpuKernels jv_cpu_##entry##_float, jv_cpu_##entry##_double, \
        jv_cpu_##entry##_perturbed
#define KERNELS(entry)                                           \
    {                                                            \
        [JV_ARITHMETIC_FLOAT] = &jv_cpu_##entry##_float,         \
        [JV_ARITHMETIC_DOUBLE] = &jv_cpu_##entry##_double,       \
        [JV_ARITHMETIC_PERTURBED] = &jv_cpu_##entry##_perturbed, \
    }

DECLARE(portable);
DECLARE(portable_scalar);
static const JvInstructionSet portable = {"portable vectors", KERNELS(portable_scalar),
                                          KERNELS(portable)};

#ifdef __x86_64__

#include <pmmintrin.h>

DECLARE(avx2);
DECLARE(avx2_scalar);
DECLARE(avx512);
static const JvInstructionSet avx2 = {"AVX2", KERNELS(avx2_scalar), KERNELS(avx2)};
static const JvInstructionSet avx512 = {"AVX-512", KERNELS(avx2_scalar), KERNELS(avx512)};

const JvInstructionSet *jv_processor_instructions(JvVectors vectors) {
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
    bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl");
    bool widest = vectors == JV_VECTORS_AUTO;
    if (has_avx512 && (widest || vectors == JV_VECTORS_AVX512))
        return &avx512;
    if (has_avx2 && (widest || vectors == JV_VECTORS_AVX2))
        return &avx2;
    return widest || vectors == JV_VECTORS_PORTABLE ? &portable : nullptr;
}

unsigned jv_processor_flush_denormals(void) {
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    return mode;
}

void jv_processor_restore(unsigned mode) {
    _mm_setcsr(mode);
}

#else

const JvInstructionSet *jv_processor_instructions(JvVectors vectors) {
    return vectors == JV_VECTORS_AUTO || vectors == JV_VECTORS_PORTABLE ? &portable : nullptr;
}

// Other processors take denormal numbers at full speed.
unsigned jv_processor_flush_denormals(void) {
    return 0;
}

void jv_processor_restore(unsigned mode) {
    (void)mode;
}

#endif
