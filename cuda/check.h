// The one way in which the result of a CUDA call is checked.
#pragma once

#include <cuda_runtime_api.h>

#include "common/base/error.h"

// `doing` completes "the GPU failed while ...".
static inline bool jv_cuda_check(cudaError_t result, const char *doing, JvError *error) {
    if (result == cudaSuccess)
        return true;
    cudaGetLastError(); // The runtime keeps a failure, and the next launch would take the blame.
    return jv_fail(error, JV_FAILED, "the GPU failed while %s: %s (CUDA error %d)", doing,
                   cudaGetErrorString(result), (int)result);
}
