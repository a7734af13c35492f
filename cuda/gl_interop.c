// CUDA-OpenGL interop: turns an OpenGL buffer into a target that a kernel writes to.
#include "cuda/backend.h"

#include <stdlib.h>

#include <cuda_gl_interop.h>

typedef struct {
    cudaGraphicsResource_t resource;
    int device;
} SharedBuffer;

// CUDA goes on working after a failure here, so the next launch must not take the blame for it.
static bool check(cudaError_t result, const char *doing, JvError *error) {
    cudaGetLastError();
    return jv_cuda_check(result, doing, error);
}

// Each thread has its own current device, and CUDA may have been started on another thread.
static bool select_device(int device, JvError *error) {
    return check(cudaSetDevice(device), "being selected", error);
}

static bool register_with_cuda(SharedBuffer *shared, unsigned buffer, JvError *error) {
    // Not WriteDiscard: a picture that is drawn in slices must keep its pixels from map to map.
    cudaError_t result =
        cudaGraphicsGLRegisterBuffer(&shared->resource, buffer, cudaGraphicsRegisterFlagsNone);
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

static void *register_buffer(unsigned buffer, int device, JvError *error) {
    SharedBuffer *shared = malloc(sizeof *shared);
    if (!shared) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    shared->device = device;
    if (select_device(device, error) && register_with_cuda(shared, buffer, error))
        return shared;
    free(shared);
    return nullptr;
}

static void unregister(void *resource) {
    SharedBuffer *shared = resource;
    JvError ignored; // Only a dead device fails here, and it has let go of the buffer already.
    if (select_device(shared->device, &ignored))
        check(cudaGraphicsUnregisterResource(shared->resource), "releasing a buffer", &ignored);
    free(shared);
}

static bool map(void *resource, JvTarget *target, JvError *error) {
    SharedBuffer *shared = resource;
    if (!select_device(shared->device, error) ||
        !check(cudaGraphicsMapResources(1, &shared->resource, nullptr), "mapping a buffer", error))
        return false;
    // The address may differ at every map.
    size_t size = 0;
    cudaError_t result =
        cudaGraphicsResourceGetMappedPointer(&target->pixels, &size, shared->resource);
    if (result != cudaSuccess)
        cudaGraphicsUnmapResources(1, &shared->resource, nullptr);
    target->on_device = true;
    return check(result, "finding a mapped buffer", error);
}

static bool unmap(void *resource, JvError *error) {
    SharedBuffer *shared = resource;
    return select_device(shared->device, error) &&
           check(cudaGraphicsUnmapResources(1, &shared->resource, nullptr), "unmapping a buffer",
                 error);
}

const JvInterop jv_cuda_interop = {register_buffer, unregister, map, unmap};
