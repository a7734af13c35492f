// What this processor can do, and the kernels that were compiled for it.
#include "common/cpu/kernels.h"

#include "common/base/error.h"

// `make run` links only the entries that this processor needs. So the entries are declared weak,
// which makes the address of a missing one NULL.
#define DECLARE(entry)                                                                       \
    [[gnu::weak]] extern const JvCpuKernels jv_cpu_##entry##_float, jv_cpu_##entry##_double, \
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

// NULL if the processor does not have these vectors.
static const JvInstructionSet *instructions_of(JvVectors vectors) {
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
    bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl");
    if (vectors == JV_VECTORS_AVX512)
        return has_avx512 ? &avx512 : nullptr;
    if (vectors == JV_VECTORS_AVX2)
        return has_avx2 ? &avx2 : nullptr;
    return &portable;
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

static const JvInstructionSet *instructions_of(JvVectors vectors) {
    return vectors == JV_VECTORS_PORTABLE ? &portable : nullptr;
}

// Other processors take denormal numbers at full speed.
unsigned jv_processor_flush_denormals(void) {
    return 0;
}

void jv_processor_restore(unsigned mode) {
    (void)mode;
}

#endif

static bool is_linked(const JvInstructionSet *set) {
    return set->scalar[JV_ARITHMETIC_FLOAT] && set->vector[JV_ARITHMETIC_FLOAT];
}

// The widest vectors that the processor has, and if `linked`, that this program has kernels for.
static JvVectors widest_vectors(bool linked) {
    for (JvVectors vectors = JV_VECTORS_AVX512; vectors > JV_VECTORS_PORTABLE; vectors--) {
        const JvInstructionSet *set = instructions_of(vectors);
        if (set && (!linked || is_linked(set)))
            return vectors;
    }
    return JV_VECTORS_PORTABLE;
}

const JvInstructionSet *jv_processor_instructions(JvVectors vectors, JvError *error) {
    const JvInstructionSet *set =
        instructions_of(vectors == JV_VECTORS_AUTO ? widest_vectors(true) : vectors);
    if (!set)
        jv_fail(error, JV_BAD_INPUT, "this processor lacks those vectors; the best it has is %s",
                instructions_of(widest_vectors(false))->name);
    else if (!is_linked(set))
        jv_fail(error, JV_BAD_INPUT,
                "`make run` built this program without the kernels for %s; `make` builds one with "
                "them all",
                set->name);
    return set && is_linked(set) ? set : nullptr;
}
