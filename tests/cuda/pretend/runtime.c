// A pretend GPU's runtime: its memory is the host's, and it shares any driver's OpenGL buffers.
#include <assert.h>
#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <GL/glew.h>
#include <cuda_gl_interop.h>

#include "common/platform/platform.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

struct PretendEvent {
    unsigned flags;
    double recorded_at;
};

struct PretendResource {
    GLuint buffer;
    void *mapped;
};

// The device keeps a tree of what it has handed out. What cannot be given back to a lost device is
// then no leak.
static void *blocks;
static pthread_mutex_t blocks_lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_addresses(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
    enum { ALIGNMENT = 256, RUBBISH = 0xcd };
    if (posix_memalign(memory, ALIGNMENT, bytes) != 0)
        return cudaErrorMemoryAllocation;
    memset(*memory, RUBBISH, bytes);
    pthread_mutex_lock(&blocks_lock);
    tsearch(*memory, &blocks, compare_addresses);
    pthread_mutex_unlock(&blocks_lock);
    return cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
    pthread_mutex_lock(&blocks_lock);
    bool ours = tdelete(memory, &blocks, compare_addresses);
    pthread_mutex_unlock(&blocks_lock);
    assert(ours);
    free(memory);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *found, const void *memory) {
    *found = (struct cudaPointerAttributes){cudaMemoryTypeDevice, 0};
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind way) {
    return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, way);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t bytes, size_t rows, enum cudaMemcpyKind way) {
    for (size_t row = 0; row < rows; row++)
        memcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t bytes, size_t rows) {
    for (size_t row = 0; row < rows; row++)
        memset((char *)to + row * pitch, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    return cudaMemset2D(to, bytes, value, bytes, 1);
}

// The device

const char *cudaGetErrorString(cudaError_t result) {
    return "a pretended fault";
}

cudaError_t cudaGetLastError(void) {
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    *properties = (struct cudaDeviceProp){"Pretend GPU", 9, 0, 1, 1 << 30};
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    *value = attribute == cudaDevAttrClockRate ? 1000000 : 2;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return cudaSuccess;
}

// Timers

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    cudaError_t result = cudaMalloc((void **)event, sizeof **event);
    if (result == cudaSuccess)
        **event = (struct PretendEvent){.flags = flags};
    return result;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return cudaFree(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    event->recorded_at = jv_seconds();
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    assert(event->flags & cudaEventBlockingSync); // Or the real function would spin.
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    *milliseconds = (float)(1e3 * (end->recorded_at - start->recorded_at));
    return cudaSuccess;
}

// Interop

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags) {
    cudaError_t result = cudaMalloc((void **)resource, sizeof **resource);
    if (result == cudaSuccess)
        **resource = (struct PretendResource){.buffer = buffer};
    return result;
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
    assert(glIsBuffer(resource->buffer));
    return cudaFree(resource);
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream) {
    assert(count == 1 && !resources[0]->mapped);
    glBindBuffer(GL_COPY_READ_BUFFER, resources[0]->buffer);
    resources[0]->mapped = glMapBuffer(GL_COPY_READ_BUFFER, GL_READ_WRITE);
    return cudaSuccess;
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **memory, size_t *bytes,
                                                 cudaGraphicsResource_t resource) {
    assert(resource->mapped);
    *memory = resource->mapped;
    *bytes = 0;
    return cudaSuccess;
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream) {
    assert(count == 1 && resources[0]->mapped);
    glBindBuffer(GL_COPY_READ_BUFFER, resources[0]->buffer);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    resources[0]->mapped = nullptr;
    return cudaSuccess;
}
// NOLINTEND(misc-unused-parameters)
