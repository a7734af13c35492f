// Every CUDA kernel of the program, and every launch. A kernel here says which thread gets which
// pixel. The work on a pixel is in common/kernel/, which the CPU shares.
//
// This file is compiled once for each arithmetic.
#include "cuda/kernels.h"

#include "common/kernel/simple.h"
#include "common/kernel/tuned.h"

#if REAL_BITS == 32 && !PERTURBED // The first two parts are needed once, so they go with float.

// ---- Adding two vectors
//
// If you are new to CUDA, start here: allocate, copy in, launch, copy out, free.

enum { THREADS_PER_BLOCK = 256 };

// Every thread runs this function, and adds one pair of numbers.
static __global__ void add(const float *a, const float *b, float *sum, int count) {
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < count) // The last block may have more threads than there are numbers left.
        sum[i] = a[i] + b[i];
}

// `memory` is on the device, with room for all three vectors.
static cudaError_t add_in(float *memory, const float *a, const float *b, float *sum, int count) {
    float *device_a = memory;
    float *device_b = device_a + count;
    float *device_sum = device_b + count;
    size_t bytes = count * sizeof(float);

    cudaError_t result = cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice);
    if (result == cudaSuccess)
        result = cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice);
    if (result == cudaSuccess) {
        int blocks = (count + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
        add<<<blocks, THREADS_PER_BLOCK>>>(device_a, device_b, device_sum, count);
        result = cudaGetLastError(); // A launch returns nothing, so ask whether it started.
    }
    if (result == cudaSuccess) // This copy waits for the kernel to finish.
        result = cudaMemcpy(sum, device_sum, bytes, cudaMemcpyDeviceToHost);
    return result;
}

cudaError_t jv_cuda_add_vectors(const float *a, const float *b, float *sum, int count) {
    float *memory = nullptr;
    cudaError_t result = cudaMalloc(&memory, 3 * sizeof(float) * count);
    if (result != cudaSuccess)
        return result;
    result = add_in(memory, a, b, sum, count);
    cudaError_t freed = cudaFree(memory);
    return result != cudaSuccess ? result : freed;
}

// ---- Blending samples and colouring records
//
// Each has a thread for each pixel.

static __global__ void blend_band(const JvBlend blend, int *listed) {
    int column = (int)(blockIdx.x * THREADS_PER_BLOCK + threadIdx.x);
    int row = (int)blockIdx.y;
    if (column < blend.columns && blend_pixel(&blend, column, row, 0) && blend.list)
        blend.list[atomicAdd(listed, 1)] = blend_list_entry(&blend, column, row);
}

static __global__ void blend_list(const JvBlend blend) {
    int entry = (int)(blockIdx.x * THREADS_PER_BLOCK + threadIdx.x);
    if (entry < blend.listed)
        blend_listed_pixel(&blend, entry);
}

static __global__ void recolor(const JvRecoloring recoloring) {
    unsigned column = blockIdx.x * THREADS_PER_BLOCK + threadIdx.x;
    if (column < (unsigned)recoloring.size.width)
        recolor_pixel(&recoloring, column, blockIdx.y);
}

static unsigned blocks_for(int threads) {
    return (unsigned)(threads + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
}

cudaError_t jv_cuda_launch_blend(const JvBlend *blend, int *listed) {
    if (blend->rest)
        blend_list<<<blocks_for(blend->listed), THREADS_PER_BLOCK>>>(*blend);
    else
        blend_band<<<dim3(blocks_for(blend->columns), blend->rows), THREADS_PER_BLOCK>>>(*blend,
                                                                                         listed);
    return cudaGetLastError();
}

cudaError_t jv_cuda_launch_recolor(const JvRecoloring *recoloring) {
    recolor<<<dim3(blocks_for(recoloring->size.width), recoloring->size.height),
              THREADS_PER_BLOCK>>>(*recoloring);
    return cudaGetLastError();
}

#endif

// ---- The simple kernels

namespace {

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot be put in brackets.
#define INSTANCE(name, features, kernel) kernel<features>
// NOLINTEND(bugprone-macro-parentheses)

#if PERTURBED
// With perturbation, the book kernel is the unrolled one in blocks of one thread.
#define book unrolled
#else
// A block for each pixel, as in CUDA by Example. 31 of each warp's 32 lanes do nothing.
template <int features> __global__ void book(const KernelParams params, JvCudaPatch patch) {
    int column = patch.column + (int)blockIdx.x;
    int row = patch.row + (int)blockIdx.y;
    book_pixel(&params, variant_of(features), pixel_at(&params, column, row, patch.sample));
}
#endif

// A thread for each pixel.
template <int features>
__global__ void __launch_bounds__(JV_MAX_BLOCK_THREADS)
    textbook(const KernelParams params, JvCudaPatch patch) {
    int column = patch.column + (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int row = patch.row + (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (row < params.tile.rows)
        textbook_pixel(&params, variant_of(features), pixel_at(&params, column, row, patch.sample));
}

// A thread for each pixel again, with fewer tests.
template <int features> __global__ void unrolled(const KernelParams params, JvCudaPatch patch) {
    int column = patch.column + (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int row = patch.row + (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (row < params.tile.rows)
        unrolled_pixel(&params, variant_of(features), pixel_at(&params, column, row, patch.sample));
}

cudaError_t launch_patch(const JvDispatch *dispatch, JvCudaPatch patch) {
    const JvPlan &plan = dispatch->plan;
    KernelParams params;
    params_prepare(&params, dispatch);
    dim3 block(patch.block.width, patch.block.height);
    dim3 grid((patch.size.width + block.x - 1) / block.x,
              (patch.size.height + block.y - 1) / block.y);
    int needed = jv_dispatch_features(dispatch);
    auto kernel = plan.kernel == JV_KERNEL_BOOK
                      ? CHOOSE_VARIANT(SIMPLE_VARIANTS, needed, INSTANCE, book)
                  : plan.kernel == JV_KERNEL_TEXTBOOK
                      ? CHOOSE_VARIANT(SIMPLE_VARIANTS, needed, INSTANCE, textbook)
                      : CHOOSE_VARIANT(SIMPLE_VARIANTS, needed, INSTANCE, unrolled);
    kernel<<<grid, block>>>(params, patch);
    return cudaGetLastError();
}

// ---- The tuned kernel

enum { RUNS_IN_CLAIM = 4 };

struct Saved {
    Worker worker;
    Int waiting[MOST_QUEUE_CELLS];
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
template <int features>
__global__ void __launch_bounds__(LANES, 16)
    tuned(const KernelParams params, Partition partition, JvCudaSlice slice) {
    constexpr int cells = queue_cells(variant_of(features));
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
        tuned_work(&params, variant_of(features), &worker, Queue{pinned(stopped), 0}, partition,
                   &slice.tally->counter, worker_nanoseconds() + slice.nanoseconds);

    lanes_sync();
    if (lanes_index() == 0)
        saved->worker = worker;
    if (done)
        return;
    slice.tally->unfinished = 1;
    for (int i = lanes_index(); i < cells; i += LANES)
        saved->waiting[i] = waiting[i];
}

cudaError_t launch_tuned(const JvDispatch *dispatch, JvCudaSlice slice) {
    KernelParams params;
    params_prepare(&params, dispatch);
    Partition partition = partition_of(&dispatch->tile, slice.blocks, RUNS_IN_CLAIM);
    int needed = jv_dispatch_features(dispatch);
    auto kernel = CHOOSE_VARIANT(TUNED_VARIANTS, needed, INSTANCE, tuned);
    kernel<<<slice.blocks, LANES>>>(params, partition, slice);
    return cudaGetLastError();
}

cudaError_t tuned_occupancy(const JvDispatch *dispatch, int *blocks) {
    int needed = jv_dispatch_features(dispatch);
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, CHOOSE_VARIANT(TUNED_VARIANTS, needed, INSTANCE, tuned), LANES, 0);
}

// ---- The peak kernel

__global__ void peak(Real x, Real *sink) {
    x = peak_work(x);
    if (x < 0)
        *sink = x;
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
