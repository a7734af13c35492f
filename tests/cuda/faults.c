// Makes the GPU fail, in a test build of the whole program. The linker sends calls to NAME here, to
// __wrap_NAME.
//
// JULIAVIEW_FAULT names a file. When a test puts "FUNCTION N ERROR SPAN" there, the Nth call from
// then on of that function, or of "any", gives that error, and the file becomes "struck FUNCTION".
// SPAN is one of
//
//     once      That call alone fails.
//     always    So does every later call of the function.
//     dead      So does every later call of any function, as after the watchdog.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cuda_gl_interop.h>

#include "cuda/kernels.h"
#include "tests/cuda/fake.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
#define REAL(name) PASTE(__real_, name)
// NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them.
extern typeof(cudaGetLastError) REAL(cudaGetLastError);

static struct {
    char function[64], span[16];
    int calls_left, error;
    bool ordered, struck;
} fault;

static pthread_mutex_t fault_lock = PTHREAD_MUTEX_INITIALIZER;

// As in CUDA, an error stays with its thread until cudaGetLastError is asked for it.
static thread_local cudaError_t last_error;

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static void read_order(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    // NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): tests wrote it.
    fault.ordered = fscanf(file, "%63s %d %d %15s", fault.function, &fault.calls_left, &fault.error,
                           fault.span) == 4;
    fclose(file);
}

static void confirm(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        abort();
    fprintf(file, "struck %s\n", fault.function);
    fclose(file);
}

static bool strikes(const char *function, const char *path) {
    if (!fault.ordered)
        read_order(path);
    bool named = same(fault.function, "any") || same(fault.function, function);
    if (fault.struck)
        return same(fault.span, "dead") || (named && same(fault.span, "always"));
    if (!fault.ordered || !named || --fault.calls_left > 0)
        return false;
    fault.struck = true;
    snprintf(fault.function, sizeof fault.function, "%s", function);
    confirm(path);
    return true;
}

static bool fails(const char *function) {
    const char *path = getenv("JULIAVIEW_FAULT");
    pthread_mutex_lock(&fault_lock);
    bool failed = path && strikes(function, path);
    if (failed)
        last_error = (cudaError_t)fault.error;
    pthread_mutex_unlock(&fault_lock);
    return failed;
}

FAKE(cudaGetLastError, void) {
    cudaError_t ours = last_error;
    last_error = cudaSuccess;
    cudaError_t real = REAL(cudaGetLastError)();
    return ours ? ours : real;
}

#define WRAP(name, arguments, ...)                               \
    extern typeof(name) REAL(name);                              \
    FAKE(name, __VA_ARGS__) {                                    \
        return fails(#name) ? last_error : REAL(name) arguments; \
    }

WRAP(cudaGetDeviceCount, (count), int *count)
WRAP(cudaGetDeviceProperties, (properties, device), struct cudaDeviceProp *properties, int device)
WRAP(cudaDeviceGetAttribute, (value, which, device), int *value, enum cudaDeviceAttr which,
     int device)
WRAP(cudaSetDevice, (device), int device)
WRAP(cudaMalloc, (memory, bytes), void **memory, size_t bytes)
WRAP(cudaFree, (memory), void *memory)
WRAP(cudaMemcpy, (to, from, bytes, way), void *to, const void *from, size_t bytes,
     enum cudaMemcpyKind way)
WRAP(cudaMemcpy2D, (to, to_pitch, from, from_pitch, bytes, rows, way), void *to, size_t to_pitch,
     const void *from, size_t from_pitch, size_t bytes, size_t rows, enum cudaMemcpyKind way)
WRAP(cudaMemset2D, (to, pitch, value, bytes, rows), void *to, size_t pitch, int value, size_t bytes,
     size_t rows)
WRAP(cudaMemsetAsync, (to, value, bytes, stream), void *to, int value, size_t bytes,
     cudaStream_t stream)
WRAP(cudaEventCreateWithFlags, (event, flags), cudaEvent_t *event, unsigned flags)
WRAP(cudaEventDestroy, (event), cudaEvent_t event)
WRAP(cudaEventRecord, (event, stream), cudaEvent_t event, cudaStream_t stream)
WRAP(cudaEventSynchronize, (event), cudaEvent_t event)
WRAP(cudaEventElapsedTime, (time, start, end), float *time, cudaEvent_t start, cudaEvent_t end)
WRAP(cudaGraphicsGLRegisterBuffer, (resource, buffer, flags), cudaGraphicsResource_t *resource,
     unsigned buffer, unsigned flags)
WRAP(cudaGraphicsUnregisterResource, (resource), cudaGraphicsResource_t resource)
WRAP(cudaGraphicsMapResources, (count, resources, stream), int count,
     cudaGraphicsResource_t *resources, cudaStream_t stream)
WRAP(cudaGraphicsResourceGetMappedPointer, (memory, bytes, resource), void **memory, size_t *bytes,
     cudaGraphicsResource_t resource)
WRAP(cudaGraphicsUnmapResources, (count, resources, stream), int count,
     cudaGraphicsResource_t *resources, cudaStream_t stream)
WRAP(jv_cuda_add_vectors, (a, b, sum, count), const float *a, const float *b, float *sum, int count)

// How often the host polls depends on the clock. So here no poll succeeds or counts as a call, and
// each wait ends in one cudaEventSynchronize. The answer stays as the last error, as a real one
// may.
FAKE(cudaEventQuery, cudaEvent_t) {
    return last_error = cudaErrorNotReady;
}

// A launch answers with cudaGetLastError, and so takes the blame for an error that nobody cleared.
#define LAUNCH(name, call) (fails(name) || last_error ? __wrap_cudaGetLastError() : (call))

// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
extern typeof(jv_cuda_launch_blend) REAL(jv_cuda_launch_blend);
extern typeof(jv_cuda_launch_recolor) REAL(jv_cuda_launch_recolor);
// NOLINTEND(readability-redundant-parentheses)

FAKE(jv_cuda_launch_blend, const JvBlend *blend, int *listed) {
    return LAUNCH("launch_blend", REAL(jv_cuda_launch_blend)(blend, listed));
}

FAKE(jv_cuda_launch_recolor, const JvRecoloring *recoloring) {
    return LAUNCH("launch_recolor", REAL(jv_cuda_launch_recolor)(recoloring));
}

#define WRAP_KERNELS(table)                                                                 \
    extern const JvCudaKernels __real_##table;                                              \
    static cudaError_t table##_patch(const JvDispatch *dispatch, JvCudaPatch patch) {       \
        return LAUNCH("launch_patch", __real_##table.launch_patch(dispatch, patch));        \
    }                                                                                       \
    static cudaError_t table##_tuned(const JvDispatch *dispatch, JvCudaSlice slice) {       \
        return LAUNCH("launch_tuned", __real_##table.launch_tuned(dispatch, slice));        \
    }                                                                                       \
    static cudaError_t table##_occupancy(const JvDispatch *dispatch, int *blocks) {         \
        return fails("tuned_occupancy") ? last_error                                        \
                                        : __real_##table.tuned_occupancy(dispatch, blocks); \
    }                                                                                       \
    static cudaError_t table##_peak(int blocks, void *sink, double *operations) {           \
        return LAUNCH("launch_peak", __real_##table.launch_peak(blocks, sink, operations)); \
    }                                                                                       \
    const JvCudaKernels __wrap_##table = {table##_patch, table##_tuned, table##_occupancy,  \
                                          table##_peak};

WRAP_KERNELS(jv_cuda_kernels_float)
WRAP_KERNELS(jv_cuda_kernels_double)
WRAP_KERNELS(jv_cuda_kernels_perturbed)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
