// A pretend GPU's kernels. The CPU back end does the work, and a dispatch's first launch does it
// all.
#include "cuda/kernels.h"

#include <assert.h>
#include <math.h>

#include "common/render/backend.h"

static void *open_cpu(void) {
    void *cpu = jv_cpu_backend.open(&(JvMachine){.threads = 1}, &(JvDeviceFacts){0}, &(JvError){0});
    assert(cpu);
    return cpu;
}

static cudaError_t draw(const JvDispatch *dispatch) {
    void *cpu = open_cpu();
    JvCost cost = {0};
    jv_cpu_backend.draw(cpu, dispatch, true, INFINITY, &cost, &(JvError){0});
    *dispatch->tile.undecided += (int)cost.undecided;
    jv_cpu_backend.close(cpu);
    return cudaSuccess;
}

static cudaError_t launch_patch(const JvDispatch *dispatch, JvCudaPatch patch) {
    return patch.column == 0 && patch.row == 0 && patch.sample == 0 ? draw(dispatch) : cudaSuccess;
}

static cudaError_t launch_tuned(const JvDispatch *dispatch, JvCudaSlice slice) {
    assert(slice.fresh);
    return draw(dispatch);
}

static cudaError_t tuned_occupancy(const JvDispatch *dispatch, int *blocks) {
    (void)dispatch;
    *blocks = 1;
    return cudaSuccess;
}

static cudaError_t launch_peak(int blocks, void *sink, double *operations) {
    (void)sink;
    *operations = blocks;
    return cudaSuccess;
}

#define KERNELS launch_patch, launch_tuned, tuned_occupancy, launch_peak
const JvCudaKernels jv_cuda_kernels_float = {KERNELS}, jv_cuda_kernels_double = {KERNELS},
                    jv_cuda_kernels_perturbed = {KERNELS};

cudaError_t jv_cuda_launch_blend(const JvBlend *blend, int *listed) {
    void *cpu = open_cpu();
    JvBlend own = *blend;
    jv_cpu_backend.blend(cpu, &own, &(JvCost){0}, &(JvError){0});
    jv_cpu_backend.close(cpu);
    *listed = own.listed;
    return cudaSuccess;
}

cudaError_t jv_cuda_launch_recolor(const JvRecoloring *recoloring) {
    void *cpu = open_cpu();
    jv_cpu_backend.recolor(cpu, recoloring, &(JvError){0});
    jv_cpu_backend.close(cpu);
    return cudaSuccess;
}

cudaError_t jv_cuda_add_vectors(const float *a, const float *b, float *sum, int count) {
    for (int i = 0; i < count; i++)
        sum[i] = a[i] + b[i];
    return cudaSuccess;
}
