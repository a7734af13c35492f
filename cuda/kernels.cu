// The ladder of kernels on the GPU: which thread gets which pixel. The work on a pixel is in
// common/kernel/. This file is compiled once for each arithmetic.
#include "cuda/kernels.h"
#include "cuda/warp.cuh"

#include "common/kernel/ladder.h"
#include "common/kernel/peak.h"
#include "common/kernel/tuned.h"

namespace {

// A block for each pixel, as in CUDA by Example. 31 of each warp's 32 lanes do nothing.
template <bool square, bool mandelbrot, bool metered>
__global__ void book(const KernelParams params, JvGrid grid, JvCudaPatch patch) {
    Place place = {patch.column + (int)blockIdx.x, patch.row + (int)blockIdx.y, patch.sample};
    Variant variant = {square, mandelbrot, metered};
    rung_book(&params, &grid, variant, place);
}

// A thread for each pixel.
JV_INLINE Place place_of_thread(JvCudaPatch patch) {
    return {patch.column + (int)(blockIdx.x * blockDim.x + threadIdx.x),
            patch.row + (int)(blockIdx.y * blockDim.y + threadIdx.y), patch.sample};
}

template <bool square, bool mandelbrot, bool metered>
__global__ void __launch_bounds__(JV_MAX_BLOCK_THREADS)
    textbook(const KernelParams params, JvCudaPatch patch) {
    Place place = place_of_thread(patch);
    if (place.row < params.tile.rows)
        rung_textbook(&params, {square, mandelbrot, metered}, place);
}

template <bool square, bool mandelbrot, bool metered>
__global__ void unrolled(const KernelParams params, JvCudaPatch patch) {
    Place place = place_of_thread(patch);
    if (place.row < params.tile.rows)
        rung_unrolled(&params, {square, mandelbrot, metered}, place);
}

enum { RUNS_IN_CLAIM = 4 };

struct Saved {
    Worker worker;
    Int waiting[QUEUE_CELLS];
};

static_assert(sizeof(Saved) <= JV_SAVED_BYTES, "a warp's queue must fit in its part of `saved`");

// Keeps an address in shared memory in a register. nvcc would work it out again at each use.
JV_INLINE Int *pinned(Int *cells) {
    unsigned address = (unsigned)__cvta_generic_to_shared(cells);
    asm volatile("" : "+r"(address));
    return (Int *)__cvta_shared_to_generic(__shfl_sync(WHOLE_WARP, address, 0));
}

// Just enough warps to fill the GPU, a block each. Each works through its queues in shared memory
// until the picture is done or the time is up, and then saves what it still has.
template <bool square, bool mandelbrot, bool metered>
__global__ void __launch_bounds__(LANES, 16)
    tuned(const KernelParams params, Shares shares, JvCudaSlice slice) {
    const int cells =
        ORBIT_FIELDS_IN(square, mandelbrot, metered) * QUEUE_SLOTS_IN(square, mandelbrot);
    __shared__ Int waiting[cells];
    __shared__ Int stopped[cells];
    Saved *saved = (Saved *)(slice.saved + (size_t)blockIdx.x * JV_SAVED_BYTES);

    Worker worker = slice.fresh ? Worker{} : saved->worker;
    worker.waiting.cells = pinned(waiting);
    if (worker.waiting.count > 0)
        for (int i = lanes_index(); i < cells; i += LANES)
            waiting[i] = saved->waiting[i];
    lanes_sync();

    bool done =
        tuned_work(&params, {square, mandelbrot, metered}, &worker, Queue{pinned(stopped), 0},
                   shares, &slice.tally->counter, work_nanoseconds() + slice.nanoseconds);

    lanes_sync();
    if (lanes_index() == 0)
        saved->worker = worker;
    if (done)
        return;
    slice.tally->unfinished = 1;
    for (int i = lanes_index(); i < cells; i += LANES)
        saved->waiting[i] = waiting[i];
}

__global__ void peak(Real x, Real *sink) {
    x = peak_work(x);
    if (x < 0)
        *sink = x;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot be put in brackets.
#define INSTANCE(square, mandelbrot, metered, kernel) kernel<square, mandelbrot, metered>
#define VARIANT_OF(kernel, plan) CHOOSE_VARIANT(INSTANCE, plan, kernel)
// NOLINTEND(bugprone-macro-parentheses)

cudaError_t launch_patch(const JvDispatch *dispatch, JvCudaPatch patch) {
    const JvPlan &plan = dispatch->plan;
    KernelParams params;
    params_prepare(&params, dispatch);
    dim3 block(patch.block.width, patch.block.height);
    dim3 grid((patch.size.width + block.x - 1) / block.x,
              (patch.size.height + block.y - 1) / block.y);
    if (plan.kernel == JV_KERNEL_BOOK)
        VARIANT_OF(book, plan)<<<grid, block>>>(params, plan.grid, patch);
    else if (plan.kernel == JV_KERNEL_TEXTBOOK)
        VARIANT_OF(textbook, plan)<<<grid, block>>>(params, patch);
    else
        VARIANT_OF(unrolled, plan)<<<grid, block>>>(params, patch);
    return cudaGetLastError();
}

cudaError_t launch_tuned(const JvDispatch *dispatch, JvCudaSlice slice) {
    KernelParams params;
    params_prepare(&params, dispatch);
    Shares shares = shares_of(&dispatch->tile, slice.blocks, RUNS_IN_CLAIM);
    VARIANT_OF(tuned, dispatch->plan)<<<slice.blocks, LANES>>>(params, shares, slice);
    return cudaGetLastError();
}

cudaError_t tuned_occupancy(const JvDispatch *dispatch, int *blocks) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, VARIANT_OF(tuned, dispatch->plan),
                                                         LANES, 0);
}

cudaError_t launch_peak(int blocks, void *sink, double *operations) {
    const int threads = 256;
    peak<<<blocks, threads>>>((Real)0.5, (Real *)sink);
    *operations = (double)PEAK_OPERATIONS * blocks * threads;
    return cudaGetLastError();
}

} // namespace

const JvCudaKernels JV_NAMED(jv_cuda_kernels_) = {launch_patch, launch_tuned, tuned_occupancy,
                                                  launch_peak};
