// The CUDA back end: memory, and launches that are short enough for a live window.
#include "cuda/backend.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/kernel/features.h"
#include "common/platform/platform.h"
#include "cuda/kernels.h"

// A display driver's watchdog ends a launch after about two seconds.
constexpr double LONGEST_LAUNCH = 0.2;

// Waking a thread can take as long as a short kernel does. So the host asks whether a kernel has
// ended for this many seconds, and only then goes to sleep.
constexpr double LONGEST_POLL = 250e-6;

// For the tuned kernel, on each multiprocessor. More would only lengthen the end of the picture,
// when the queues run dry.
enum { MOST_BLOCKS = 24 };

typedef struct {
    int number;
    int multiprocessors;
    int kilohertz;
    int double_slowdown; // How many times slower double is than float.
    cudaEvent_t started, stopped;
    JvCudaTally *tally;
    unsigned char *saved;
    JvCudaPatch next; // Where a simple kernel goes on.
} Gpu;

static const JvCudaKernels *const KERNELS[JV_ARITHMETIC_COUNT] = {
    [JV_ARITHMETIC_FLOAT] = &jv_cuda_kernels_float,
    [JV_ARITHMETIC_DOUBLE] = &jv_cuda_kernels_double,
    [JV_ARITHMETIC_PERTURBED] = &jv_cuda_kernels_perturbed,
};

// CUDA keeps a current device for each thread.
static bool gpu_select(const Gpu *gpu, JvError *error) {
    return jv_cuda_check(cudaSetDevice(gpu->number), "selecting it", error);
}

static void *gpu_allocate(void *device, size_t bytes, JvError *error) {
    void *memory = nullptr;
    bool allocated = gpu_select(device, error) &&
                     jv_cuda_check(cudaMalloc(&memory, bytes), "allocating memory", error);
    return allocated ? memory : nullptr;
}

// Nothing can be done about a failure to let go of something.
static void gpu_release(void *device, void *memory) {
    JvError ignored;
    if (memory && gpu_select(device, &ignored))
        jv_cuda_check(cudaFree(memory), "freeing memory", &ignored);
}

// A thread that waits for an ordinary event spins. With cudaEventBlockingSync it sleeps. A flag of
// the context could do the same, but the library shares its context with its caller.
static bool timer_create(cudaEvent_t *event, unsigned flags, JvError *error) {
    return jv_cuda_check(cudaEventCreateWithFlags(event, flags), "making a timer", error);
}

static void timer_destroy(cudaEvent_t event) {
    JvError ignored;
    if (event)
        jv_cuda_check(cudaEventDestroy(event), "freeing a timer", &ignored);
}

static void gpu_close(void *device) {
    Gpu *gpu = device;
    gpu_release(gpu, gpu->tally);
    gpu_release(gpu, gpu->saved);
    timer_destroy(gpu->started);
    timer_destroy(gpu->stopped);
    free(gpu);
}

static bool gpu_ask(const Gpu *gpu, enum cudaDeviceAttr attribute, int *value, JvError *error) {
    return jv_cuda_check(cudaDeviceGetAttribute(value, attribute, gpu->number), "describing itself",
                         error);
}

static bool gpu_prepare(Gpu *gpu, JvDeviceFacts *facts, JvError *error) {
    struct cudaDeviceProp properties;
    if (!jv_cuda_check(cudaGetDeviceProperties(&properties, gpu->number), "describing itself",
                       error) ||
        !gpu_ask(gpu, cudaDevAttrClockRate, &gpu->kilohertz, error) ||
        !gpu_ask(gpu, cudaDevAttrSingleToDoublePrecisionPerfRatio, &gpu->double_slowdown, error) ||
        !timer_create(&gpu->started, cudaEventDefault, error) ||
        !timer_create(&gpu->stopped, cudaEventBlockingSync, error))
        return false;
    gpu->multiprocessors = properties.multiProcessorCount;
    snprintf(facts->name, sizeof facts->name, "%s", properties.name);
    facts->slow_at_double = gpu->double_slowdown > 4;

    size_t warps = (size_t)gpu->multiprocessors * MOST_BLOCKS;
    gpu->saved = gpu_allocate(gpu, warps * JV_SAVED_BYTES, error);
    gpu->tally = gpu->saved ? gpu_allocate(gpu, sizeof *gpu->tally, error) : nullptr;
    return gpu->tally != nullptr;
}

static void *gpu_open(const JvMachine *machine, JvDeviceFacts *facts, JvError *error) {
    if (!jv_cuda_start(machine->device, error))
        return nullptr;
    Gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        jv_fail(error, JV_FAILED, "there is not enough memory to start the GPU");
        return nullptr;
    }
    gpu->number = machine->device;
    if (gpu_prepare(gpu, facts, error))
        return gpu;
    gpu_close(gpu);
    return nullptr;
}

static bool gpu_clear(void *device, JvTarget to, size_t row_bytes, int rows, JvError *error) {
    return gpu_select(device, error) &&
           jv_cuda_check(cudaMemset2D(to.pixels, to.pitch, 0, row_bytes, (size_t)rows),
                         "clearing the picture", error);
}

static bool gpu_copy(void *device, JvTarget to, JvTarget from, size_t row_bytes, int rows,
                     JvError *error) {
    enum cudaMemcpyKind way = to.on_device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    return gpu_select(device, error) &&
           jv_cuda_check(cudaMemcpy2D(to.pixels, to.pitch, from.pixels, from.pitch, row_bytes,
                                      (size_t)rows, way),
                         "copying", error);
}

static bool timer_start(const Gpu *gpu, JvError *error) {
    return jv_cuda_check(cudaEventRecord(gpu->started, nullptr), "starting a timer", error);
}

static cudaError_t timer_wait(cudaEvent_t event) {
    double sleep_at = jv_seconds() + LONGEST_POLL;
    cudaError_t result = cudaEventQuery(event);
    while (result == cudaErrorNotReady) {
        cudaGetLastError(); // This is no failure, and the next launch must not take it for one.
        result = jv_seconds() < sleep_at ? cudaEventQuery(event) : cudaEventSynchronize(event);
    }
    return result;
}

// Waits for the kernel whose launch gave `launched`, and adds its time to the cost.
static bool timer_stop(const Gpu *gpu, cudaError_t launched, JvCost *cost, JvError *error) {
    float milliseconds = 0;
    bool ran = jv_cuda_check(launched, "launching a kernel", error) &&
               jv_cuda_check(cudaEventRecord(gpu->stopped, nullptr), "stopping a timer", error) &&
               jv_cuda_check(timer_wait(gpu->stopped), "drawing", error) &&
               jv_cuda_check(cudaEventElapsedTime(&milliseconds, gpu->started, gpu->stopped),
                             "reading a timer", error);
    cost->seconds += milliseconds / 1000.0;
    return ran;
}

static bool tally_clear(int *from, size_t bytes, JvError *error) {
    return jv_cuda_check(cudaMemsetAsync(from, 0, bytes, nullptr), "clearing a counter", error);
}

static bool tally_read(const Gpu *gpu, JvCudaTally *tally, JvError *error) {
    return jv_cuda_check(cudaMemcpy(tally, gpu->tally, sizeof *tally, cudaMemcpyDeviceToHost),
                         "reading a counter", error);
}

static JvProgress draw_tuned(Gpu *gpu, const JvDispatch *dispatch, bool fresh, double seconds,
                             JvCost *cost, JvError *error) {
    const JvCudaKernels *launcher = KERNELS[dispatch->plan.arithmetic];
    int blocks = 0;
    if (!jv_cuda_check(launcher->tuned_occupancy(dispatch, &blocks), "sizing a launch", error))
        return JV_PROGRESS_FAILED;

    JvCudaSlice slice = {
        .blocks = (blocks < MOST_BLOCKS ? blocks : MOST_BLOCKS) * gpu->multiprocessors,
        .fresh = fresh,
        .nanoseconds = (unsigned long long)(seconds * 1e9),
        .tally = gpu->tally,
        .saved = gpu->saved,
    };
    JvCudaTally tally;
    bool ran = (fresh ? tally_clear(&gpu->tally->counter, sizeof tally, error)
                      : tally_clear(&gpu->tally->unfinished, sizeof tally - sizeof tally.counter,
                                    error)) &&
               timer_start(gpu, error) &&
               timer_stop(gpu, launcher->launch_tuned(dispatch, slice), cost, error) &&
               tally_read(gpu, &tally, error);
    if (!ran)
        return JV_PROGRESS_FAILED;
    cost->undecided += tally.undecided;
    cost->share = jv_tile_share(&dispatch->tile, JV_WARP_LANES, tally.counter);
    return tally.unfinished ? JV_PROGRESS_MORE : JV_PROGRESS_DONE;
}

static JvSize block_shape(const JvDispatch *dispatch) {
    if (dispatch->plan.kernel == JV_KERNEL_BOOK)
        return (JvSize){1, 1};
    JvSize block =
        dispatch->plan.kernel == JV_KERNEL_TEXTBOOK ? dispatch->plan.block : (JvSize){8, 16};
    return dispatch->tile.list ? (JvSize){block.width * block.height, 1} : block;
}

// A simple kernel cannot stop half way, so it gets as many blocks as would fit in the time even if
// no pixel escaped. A multiprocessor takes about one step of two warps in four cycles.
static double blocks_in_time(const Gpu *gpu, const JvDispatch *dispatch, JvSize block,
                             double seconds) {
    const JvPlan *plan = &dispatch->plan;
    const int costly = JV_FEATURE_GENERAL | JV_FEATURE_DERIVATIVE | JV_FEATURE_GATE;
    double warps = ceil(block.width * block.height / (double)JV_WARP_LANES);
    double cycles = warps * (fmin(plan->iterations, plan->most_moves) + 64) * plan->power;
    if (plan->arithmetic == JV_ARITHMETIC_DOUBLE)
        cycles *= gpu->double_slowdown;
    if (plan->arithmetic == JV_ARITHMETIC_PERTURBED || (jv_dispatch_features(dispatch) & costly))
        cycles *= 3;
    return gpu->multiprocessors * fmax(1, seconds * 1e3 * gpu->kilohertz / cycles);
}

static JvProgress draw_patch(Gpu *gpu, const JvDispatch *dispatch, bool fresh, double seconds,
                             JvCost *cost, JvError *error) {
    const JvTile *tile = &dispatch->tile;
    JvCudaPatch *patch = &gpu->next;
    if (fresh)
        *patch = (JvCudaPatch){.block = block_shape(dispatch)};
    double width = floor(blocks_in_time(gpu, dispatch, patch->block, seconds)) * patch->block.width;
    double lines = patch->column == 0 ? fmax(1, floor(width / tile->columns)) : 1;
    patch->size.width = (int)fmin(width, tile->columns - patch->column);
    patch->size.height = (int)fmin(lines * patch->block.height, tile->rows - patch->row);
    JvCudaTally tally;
    if (!tally_clear(&gpu->tally->counter, sizeof tally, error) || !timer_start(gpu, error) ||
        !timer_stop(gpu, KERNELS[dispatch->plan.arithmetic]->launch_patch(dispatch, *patch), cost,
                    error) ||
        !tally_read(gpu, &tally, error))
        return JV_PROGRESS_FAILED;
    cost->undecided += tally.undecided;

    patch->column = (patch->column + patch->size.width) % tile->columns;
    if (patch->column == 0)
        patch->row = (patch->row + patch->size.height) % tile->rows;
    if (patch->column == 0 && patch->row == 0)
        patch->sample++;
    cost->share = (patch->sample + (double)patch->row / tile->rows) / tile->samples;
    return patch->sample < tile->samples ? JV_PROGRESS_MORE : JV_PROGRESS_DONE;
}

static JvProgress gpu_draw(void *device, const JvDispatch *dispatch, bool fresh, double seconds,
                           JvCost *cost, JvError *error) {
    if (!gpu_select(device, error))
        return JV_PROGRESS_FAILED;
    seconds = fmax(0, fmin(seconds, LONGEST_LAUNCH));
    JvDispatch tallied = *dispatch;
    tallied.tile.undecided = &((Gpu *)device)->tally->undecided;
    return dispatch->plan.kernel == JV_KERNEL_TUNED
               ? draw_tuned(device, &tallied, fresh, seconds, cost, error)
               : draw_patch(device, &tallied, fresh, seconds, cost, error);
}

static bool gpu_blend(void *device, JvBlend *blend, JvCost *cost, JvError *error) {
    const Gpu *gpu = device;
    JvCudaTally tally;
    bool ran = gpu_select(gpu, error) && tally_clear(&gpu->tally->counter, sizeof tally, error) &&
               timer_start(gpu, error) &&
               timer_stop(gpu, jv_cuda_launch_blend(blend, &gpu->tally->counter), cost, error) &&
               tally_read(gpu, &tally, error);
    if (ran && !blend->rest)
        blend->listed = tally.counter;
    return ran;
}

static bool gpu_recolor(void *device, const JvRecoloring *recoloring, JvError *error) {
    JvCost cost = {0};
    return gpu_select(device, error) && timer_start(device, error) &&
           timer_stop(device, jv_cuda_launch_recolor(recoloring), &cost, error);
}

static double gpu_measure_peak(void *device, JvArithmetic arithmetic, JvError *error) {
    const Gpu *gpu = device;
    double best = 0;
    for (int trial = 0; trial < 10; trial++) {
        JvCost cost = {0};
        double operations = 0;
        int blocks = 32 * gpu->multiprocessors;
        if (!gpu_select(gpu, error) || !timer_start(gpu, error) ||
            !timer_stop(gpu, KERNELS[arithmetic]->launch_peak(blocks, gpu->saved, &operations),
                        &cost, error))
            return 0;
        best = fmax(best, operations / cost.seconds);
    }
    return best;
}

const JvBackend jv_cuda_backend = {
    .name = "cuda",
    .gpu = &jv_cuda_gpu_functions,
    .sample_bytes = 96 << 20,
    .open = gpu_open,
    .close = gpu_close,
    .allocate = gpu_allocate,
    .release = gpu_release,
    .clear = gpu_clear,
    .copy = gpu_copy,
    .draw = gpu_draw,
    .blend = gpu_blend,
    .recolor = gpu_recolor,
    .measure_peak = gpu_measure_peak,
};
