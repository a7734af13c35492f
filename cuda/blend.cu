// Blends samples and colours records on the GPU, a thread for each pixel.
#include "cuda/kernels.h"

namespace {

enum { THREADS = 256 };

__global__ void blend_band(const JvBlend blend, int *listed) {
    int column = (int)(blockIdx.x * THREADS + threadIdx.x);
    int row = (int)blockIdx.y;
    if (column < blend.columns && blend_pixel(&blend, column, row, 0) && blend.list)
        blend.list[atomicAdd(listed, 1)] = blend_list_entry(&blend, column, row);
}

__global__ void blend_list(const JvBlend blend) {
    int entry = (int)(blockIdx.x * THREADS + threadIdx.x);
    if (entry < blend.listed)
        blend_listed_pixel(&blend, entry);
}

__global__ void recolor(const JvRecoloring recoloring) {
    unsigned column = blockIdx.x * THREADS + threadIdx.x;
    if (column < (unsigned)recoloring.size.width)
        recolor_pixel(&recoloring, column, blockIdx.y);
}

unsigned blocks_for(int threads) {
    return (unsigned)(threads + THREADS - 1) / THREADS;
}

} // namespace

cudaError_t jv_cuda_launch_blend(const JvBlend *blend, int *listed) {
    if (blend->rest)
        blend_list<<<blocks_for(blend->listed), THREADS>>>(*blend);
    else
        blend_band<<<dim3(blocks_for(blend->columns), blend->rows), THREADS>>>(*blend, listed);
    return cudaGetLastError();
}

cudaError_t jv_cuda_launch_recolor(const JvRecoloring *recoloring) {
    recolor<<<dim3(blocks_for(recoloring->size.width), recoloring->size.height), THREADS>>>(
        *recoloring);
    return cudaGetLastError();
}
