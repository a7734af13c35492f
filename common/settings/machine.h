// The options that choose the machine. None of them changes the picture.
#pragma once

#include "common/platform/parallel.h"

typedef enum {
    JV_BACKEND_AUTO, // The first of the others that works.
    JV_BACKEND_CUDA,
    JV_BACKEND_COPY, // CUDA without interop. It differs from JV_BACKEND_CUDA only in the window.
    JV_BACKEND_CPU,  // It is always the last.
} JvBackendChoice;

constexpr JvBackendChoice JV_BACKEND_BEST = JV_BACKEND_AUTO + 1;

typedef enum {
    JV_VECTORS_AUTO, // The widest that the processor has.
    JV_VECTORS_PORTABLE,
    JV_VECTORS_AVX2,
    JV_VECTORS_AVX512,
} JvVectors;

// All zeros is the default.
typedef struct {
    JvBackendChoice backend;
    int device;  // The number of the CUDA device.
    int threads; // For the CPU; 0 is one for each core.
    JvVectors vectors;
} JvMachine;

// How many threads a machine's `threads` comes to.
int jv_machine_threads(int threads);
