// The table of back ends. docs/extending.md says how to add one.
#include "common/render/backend.h"

#include <assert.h>

// The linker finds it in cuda/, or in cuda/absent.c in a build without CUDA.
extern const JvBackend jv_cuda_backend;

static const JvBackendRow ROWS[] = {
    [JV_BACKEND_CUDA] = {"CUDA", &jv_cuda_backend, .uses_interop = true},
    [JV_BACKEND_COPY] = {"CUDA (copy)", &jv_cuda_backend, .uses_interop = false},
    [JV_BACKEND_CPU] = {"CPU", &jv_cpu_backend, .uses_interop = false},
};

const JvBackendRow *jv_backend_row(JvBackendChoice choice) {
    assert(choice >= JV_BACKEND_BEST && choice <= JV_BACKEND_CPU);
    return &ROWS[choice];
}
