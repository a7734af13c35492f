// Each kernel is compiled several times. Each of these variants has the code for only some
// features, and a picture is drawn by the first variant that has all those that it needs.
#pragma once

#include "common/kernel/features.h"
#include "common/kernel/real.h"

enum {
    // The code for lists slows a GPU's leanest variants down, even where it is not used.
    LEAN_JULIA = JV_ON_GPU && !PERTURBED ? 0 : JV_FEATURE_LIST,
    WITH_OUTLINE = JV_FEATURE_DERIVATIVE | JV_FEATURE_LIST, // What a picture with samples needs.
    TRAP_JULIA = JV_FEATURE_TRAP | JV_FEATURE_LIST,
    GENERAL_JULIA = WITH_OUTLINE | JV_FEATURE_GENERAL | JV_FEATURE_TRAP,
    GATE_JULIA = GENERAL_JULIA | JV_FEATURE_GATE,
    LEAN_MANDELBROT = JV_FEATURE_MANDELBROT | JV_FEATURE_LIST,
    GENERAL_MANDELBROT = LEAN_MANDELBROT | JV_FEATURE_GENERAL | JV_FEATURE_DERIVATIVE,
};

// Each of these lists gives `with(name, features, ...)` for some variants. Every variant adds to
// the time of a build, so the lists are only as long as is worth while.
// clang-format off

// Unused code costs a CPU next to nothing. On a GPU it takes registers, and so fewer warps can run.
#ifdef __CUDACC__
#define ONLY_ON_GPU(...) __VA_ARGS__
#else
#define ONLY_ON_GPU(...)
#endif

// These can draw any picture.
#define FULL_VARIANTS(with, ...)                                                       \
    ONLY_ON_GPU(with(julia_gate, GATE_JULIA, __VA_ARGS__))                             \
    with(julia_full, (int)GATE_JULIA | JV_FEATURE_COUNTERS, __VA_ARGS__)               \
    with(mandelbrot, LEAN_MANDELBROT, __VA_ARGS__)                                     \
    ONLY_ON_GPU(with(mandelbrot_general, GENERAL_MANDELBROT, __VA_ARGS__))             \
    with(mandelbrot_full, (int)GENERAL_MANDELBROT | JV_FEATURE_COUNTERS, __VA_ARGS__)

#define JULIA(with, name, features, ...) with(name, (int)LEAN_JULIA | (features), __VA_ARGS__)

#if PERTURBED
#define SIMPLE_VARIANTS(with, ...)                                                     \
    JULIA(with, julia_trap, JV_FEATURE_TRAP, __VA_ARGS__)                              \
    FULL_VARIANTS(with, __VA_ARGS__)
#else
#define SIMPLE_VARIANTS(with, ...)                                                     \
    JULIA(with, julia, 0, __VA_ARGS__)                                                 \
    JULIA(with, julia_trap, JV_FEATURE_TRAP, __VA_ARGS__)                              \
    FULL_VARIANTS(with, __VA_ARGS__)
#endif

// A perturbed step, or one in double on most GPUs, costs so much that the rest does not matter.
#if PERTURBED || (REAL_BITS == 64 && defined __CUDACC__)
#define TUNED_VARIANTS SIMPLE_VARIANTS
#else
#define TUNED_VARIANTS(with, ...)                                                      \
    JULIA(with, julia, 0, __VA_ARGS__)                                                 \
    JULIA(with, julia_trap, JV_FEATURE_TRAP, __VA_ARGS__)                              \
    JULIA(with, julia_outline, WITH_OUTLINE, __VA_ARGS__)                              \
    JULIA(with, julia_trap_outline, (int)WITH_OUTLINE | JV_FEATURE_TRAP, __VA_ARGS__)  \
    JULIA(with, julia_power, JV_FEATURE_GENERAL, __VA_ARGS__)                          \
    ONLY_ON_GPU(with(julia_general, GENERAL_JULIA, __VA_ARGS__))                       \
    FULL_VARIANTS(with, __VA_ARGS__)
#endif
// clang-format on

// Gives `instance(name, features, kernel)` for the first variant of the list that has the `needed`
// features.
#define CHOOSE_VARIANT(list, needed, instance, kernel) \
    (list(IF_ENOUGH, needed, instance, kernel) nullptr)
#define IF_ENOUGH(name, features, needed, instance, kernel) \
    ((needed) & ~(features)) == 0 ? instance(name, features, kernel):

// A variant's features. They are constants, so the compiler leaves out the code for the others. A
// picture need not use all of them.
typedef struct {
    bool mandelbrot;
    // The opposite of general: the power is 2, the colouring allows strides, and the stride is
    // fixed.
    bool square;
    bool trap, derivative, gate, counted, list;
} Variant;

JV_CONSTANT Variant variant_of(int features) {
    Variant variant = {
        (features & JV_FEATURE_MANDELBROT) != 0, (features & JV_FEATURE_GENERAL) == 0,
        (features & JV_FEATURE_TRAP) != 0,       (features & JV_FEATURE_DERIVATIVE) != 0,
        (features & JV_FEATURE_GATE) != 0,       (features & JV_FEATURE_COUNTERS) != 0,
        (features & JV_FEATURE_LIST) != 0};
    return variant;
}

// On the CPU, the variants with the most code share its longest parts. They call them as functions.
// This is a macro, so that nvcc drops those calls at once and compiles three times as fast.
#define VARIANT_IS_INLINED(variant) (JV_ON_GPU || (variant).square || !(variant).derivative)

// A function that is JV_OUTLINE_ON_CPU is given its variant at run time. These two give it back a
// variant that the compiler knows, so that it can compile the usual cases apart.
JV_INLINE Variant variant_square(bool mandelbrot) {
    return variant_of(mandelbrot ? LEAN_MANDELBROT : TRAP_JULIA);
}

JV_INLINE Variant variant_general(bool mandelbrot) {
    return variant_of(mandelbrot ? GENERAL_MANDELBROT : GATE_JULIA);
}
