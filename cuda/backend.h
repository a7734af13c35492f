// What the files of the CUDA back end share. Nothing outside this folder includes it.
#pragma once

#include <cuda_runtime_api.h>

#include "common/base/error.h"
#include "common/render/backend.h"

extern const JvBackend jv_cuda_backend;
extern const JvGpuFunctions jv_cuda_gpu_functions;
extern const JvInterop jv_cuda_interop;

// Makes `device` the calling thread's, and proves that it runs our kernels: it adds two vectors
// there and checks the sum. A number that no device has is JV_BAD_INPUT, if there are any devices.
bool jv_cuda_start(int device, JvError *error);

// The one way in which the result of a CUDA call is checked. `doing` completes the sentence "the
// GPU failed while ...".
static inline bool jv_cuda_check(cudaError_t result, const char *doing, JvError *error) {
    if (result == cudaSuccess)
        return true;
    cudaGetLastError(); // The runtime keeps a failure, and the next launch would take the blame.
    return jv_fail(error, JV_FAILED, "the GPU failed while %s: %s (CUDA error %d)", doing,
                   cudaGetErrorString(result), (int)result);
}
