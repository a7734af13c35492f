// Launches the kernels of kernels.cu, for C. A function that has `launch` in its name returns at
// once, and its result says only whether the kernel has started.
#pragma once

#include <cuda_runtime_api.h>

#include "common/kernel/blend.h"

enum {
    JV_WARP_LANES = 32,
    JV_SAVED_BYTES = 15360, // What a warp may keep from one slice to the next.
};

// What the warps of the tuned kernel share.
typedef struct {
    int counter;    // How many runs of pixels they have claimed.
    int unfinished; // Set by a warp that ran out of time.
    int undecided;  // How many points this launch has left undecided.
} JvCudaTally;

// One launch of the tuned kernel. The pointers are to the device's memory.
typedef struct {
    int blocks;
    bool fresh;
    unsigned long long nanoseconds;
    JvCudaTally *tally;
    unsigned char *saved;
} JvCudaSlice;

// One launch of a simple kernel: a rectangle of one sample of the tile, and the shape of its
// blocks.
typedef struct {
    int column, row, sample;
    JvSize size, block;
} JvCudaPatch;

// The kernels for one arithmetic.
typedef struct {
    cudaError_t (*launch_patch)(const JvDispatch *dispatch, JvCudaPatch patch);
    cudaError_t (*launch_tuned)(const JvDispatch *dispatch, JvCudaSlice slice);
    // How many blocks of this dispatch's tuned kernel a multiprocessor can hold.
    cudaError_t (*tuned_occupancy)(const JvDispatch *dispatch, int *blocks);
    cudaError_t (*launch_peak)(int blocks, void *sink, double *operations);
} JvCudaKernels;

#ifdef __cplusplus
extern "C" {
#endif

extern const JvCudaKernels jv_cuda_kernels_float, jv_cuda_kernels_double, jv_cuda_kernels_perturbed;

// Sets sum[i] = a[i] + b[i] on the current device, and waits for that. The arrays are in the host's
// memory. It is the smallest program that proves that CUDA works.
cudaError_t jv_cuda_add_vectors(const float *a, const float *b, float *sum, int count);

// In the first round, adds the number of listed pixels to `listed`.
cudaError_t jv_cuda_launch_blend(const JvBlend *blend, int *listed);

cudaError_t jv_cuda_launch_recolor(const JvRecoloring *recoloring);

#ifdef __cplusplus
}
#endif
