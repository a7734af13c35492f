// Launches the kernels, for C. Each function returns at once, with the result of the launch.
#pragma once

#include <cuda_runtime_api.h>

#include "common/kernel/blend.h"
#include "common/kernel/recolor.h"

enum {
    JV_WARP_LANES = 32,
    JV_SAVED_BYTES = 15360, // What a warp may keep from one slice to the next.
};

// What the warps of the tuned kernel share.
typedef struct {
    int counter;    // Of runs of pixels claimed.
    int unfinished; // Set by a warp that ran out of time.
    int undecided;  // Points that this launch has left so.
} JvCudaTally;

// One launch of the tuned kernel. The pointers are to the device's memory.
typedef struct {
    int blocks;
    bool fresh;
    unsigned long long nanoseconds;
    JvCudaTally *tally;
    unsigned char *saved;
} JvCudaSlice;

// One launch of a lower rung: a rectangle of one sample of the sheet, and the shape of its blocks.
typedef struct {
    int column, row, sample;
    JvSize size, block;
} JvCudaPatch;

// The kernels for one arithmetic.
typedef struct {
    cudaError_t (*launch_patch)(const JvDispatch *dispatch, JvCudaPatch patch);
    cudaError_t (*launch_tuned)(const JvDispatch *dispatch, JvCudaSlice slice);
    // How many blocks of this job's tuned kernel a multiprocessor can hold.
    cudaError_t (*tuned_occupancy)(const JvDispatch *dispatch, int *blocks);
    cudaError_t (*launch_peak)(int blocks, void *sink, double *operations);
} JvCudaKernels;

#ifdef __cplusplus
extern "C" {
#endif

extern const JvCudaKernels jv_cuda_kernels_float, jv_cuda_kernels_double, jv_cuda_kernels_perturbed;

// In the first round, adds the number of listed pixels to `listed`.
cudaError_t jv_cuda_launch_blend(const JvBlend *blend, int *listed);

cudaError_t jv_cuda_launch_recolor(const JvRecoloring *recoloring);

#ifdef __cplusplus
}
#endif
