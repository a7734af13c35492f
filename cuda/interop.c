// Turns an OpenGL buffer into a target that a kernel writes to.
#include "cuda/interop.h"

#include <stdlib.h>

#include <cuda_gl_interop.h>

#include "cuda/check.h"

struct JvInterop {
    cudaGraphicsResource_t resource;
    int device;
};

// CUDA goes on working after a failure here, so the next launch must not take the blame for it.
static bool check(cudaError_t result, const char *doing, JvError *error) {
    cudaGetLastError();
    return jv_cuda_check(result, doing, error);
}

// Each thread has its own current device, and CUDA may have been started on another thread.
static bool select_device(int device, JvError *error) {
    return check(cudaSetDevice(device), "being selected", error);
}

static bool register_buffer(JvInterop *interop, unsigned buffer, JvError *error) {
    // Not WriteDiscard: a frame that is drawn in slices must keep its pixels from map to map.
    cudaError_t result =
        cudaGraphicsGLRegisterBuffer(&interop->resource, buffer, cudaGraphicsRegisterFlagsNone);
    if (check(result, "sharing an OpenGL buffer", error))
        return true;
    // CUDA has no error of its own for a window that another driver draws.
    if (result == cudaErrorUnknown || result == cudaErrorOperatingSystem)
        jv_fail(error, JV_FAILED,
                "the screen is on another GPU or driver, which shares no buffers with CUDA: on a "
                "laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 "
                "__GLX_VENDOR_LIBRARY_NAME=nvidia");
    return false;
}

JvInterop *jv_interop_open(unsigned buffer, int device, JvError *error) {
    JvInterop *interop = malloc(sizeof *interop);
    if (!interop) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    interop->device = device;
    if (select_device(device, error) && register_buffer(interop, buffer, error))
        return interop;
    free(interop);
    return nullptr;
}

void jv_interop_close(JvInterop *interop) {
    if (!interop)
        return;
    JvError ignored; // Only a dead device fails here, and it has let go of the buffer already.
    if (select_device(interop->device, &ignored))
        check(cudaGraphicsUnregisterResource(interop->resource), "releasing a buffer", &ignored);
    free(interop);
}

bool jv_interop_map(JvInterop *interop, JvTarget *target, JvError *error) {
    if (!select_device(interop->device, error) ||
        !check(cudaGraphicsMapResources(1, &interop->resource, nullptr), "mapping a buffer", error))
        return false;
    // The address may differ at every map.
    size_t size = 0;
    cudaError_t result =
        cudaGraphicsResourceGetMappedPointer(&target->pixels, &size, interop->resource);
    if (result != cudaSuccess)
        cudaGraphicsUnmapResources(1, &interop->resource, nullptr);
    target->on_device = true;
    return check(result, "finding a mapped buffer", error);
}

bool jv_interop_unmap(JvInterop *interop, JvError *error) {
    return select_device(interop->device, error) &&
           check(cudaGraphicsUnmapResources(1, &interop->resource, nullptr), "unmapping a buffer",
                 error);
}
