// The CPU back end: the same kernels, on every core.
#include "common/render/backend.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/cpu/kernels.h"
#include "common/platform/parallel.h"
#include "common/platform/platform.h"
#include "common/render/pass.h"

typedef struct {
    const JvInstructionSet *instructions;
    int threads;
    JvCpuMemory *memories; // One for each worker.
    int counter;
} Cpu;

static void *cpu_allocate(void *device, size_t bytes, JvError *error) {
    (void)device;
    const size_t line = alignof(JvCpuMemory);
    void *memory = aligned_alloc(line, (bytes + line - 1) / line * line);
    if (!memory)
        jv_fail(error, JV_FAILED, "there is not enough memory for %zu MB more", (bytes >> 20) + 1);
    return memory;
}

static void cpu_release(void *device, void *memory) {
    (void)device;
    free(memory);
}

static void cpu_close(void *device) {
    Cpu *cpu = device;
    free(cpu->memories);
    free(cpu);
}

static void *cpu_open(const JvMachine *machine, JvDeviceFacts *facts, JvError *error) {
    const JvInstructionSet *instructions = jv_processor_instructions(machine->vectors, error);
    if (!instructions)
        return nullptr;
    Cpu *cpu = cpu_allocate(nullptr, sizeof *cpu, error);
    if (!cpu)
        return nullptr;
    int threads = jv_machine_threads(machine->threads);
    *cpu = (Cpu){.instructions = instructions, .threads = threads};
    cpu->memories = cpu_allocate(cpu, (size_t)threads * sizeof(JvCpuMemory), error);
    if (!cpu->memories) {
        cpu_close(cpu);
        return nullptr;
    }
    *facts = (JvDeviceFacts){0};
    snprintf(facts->name, sizeof facts->name, "%d thread%s, %s, %d floats wide", threads,
             threads == 1 ? "" : "s", instructions->name,
             instructions->vector[JV_ARITHMETIC_FLOAT]->lanes);
    return cpu;
}

static bool cpu_clear(void *device, JvTarget to, size_t row_bytes, int rows, JvError *error) {
    (void)device, (void)error;
    for (int row = 0; row < rows; row++)
        memset((char *)to.pixels + (size_t)row * to.pitch, 0, row_bytes);
    return true;
}

static bool cpu_copy(void *device, JvTarget to, JvTarget from, size_t row_bytes, int rows,
                     JvError *error) {
    (void)device, (void)error;
    for (size_t row = 0; row < (size_t)rows; row++)
        memcpy((char *)to.pixels + row * to.pitch, (char *)from.pixels + row * from.pitch,
               row_bytes);
    return true;
}

// One slice of a dispatch.
typedef struct {
    const JvCpuKernels *kernels;
    JvCpuTask task; // That of worker 0.
    atomic_bool unfinished;
} Slice;

// Each worker usually gets a thread of its own. If a thread is late, another runs its worker
// afterwards, and then finds that the pixels have all been claimed or that the time is up.
static void run_worker(void *context, int worker) {
    Slice *slice = context;
    JvCpuTask task = slice->task;
    task.memory += worker;
    unsigned mode = jv_processor_flush_denormals();
    if (!slice->kernels->work(&task))
        slice->unfinished = true;
    jv_processor_restore(mode);
}

// On the CPU, book has one thread, textbook has them all, unrolled adds vectors, and tuned adds the
// queues and the shortcuts.
static JvProgress cpu_draw(void *device, const JvDispatch *dispatch, bool fresh, double seconds,
                           JvCost *cost, JvError *error) {
    (void)error;
    Cpu *cpu = device;
    const JvPlan *plan = &dispatch->plan;
    const JvCpuKernels *kernels = plan->kernel >= JV_KERNEL_UNROLLED
                                      ? cpu->instructions->vector[plan->arithmetic]
                                      : cpu->instructions->scalar[plan->arithmetic];
    int workers = plan->kernel == JV_KERNEL_BOOK ? 1 : cpu->threads;
    if (fresh)
        cpu->counter = 0;
    int undecided = 0;
    JvDispatch tallied = *dispatch;
    tallied.tile.undecided = &undecided;

    double start = jv_seconds();
    Slice slice = {
        .kernels = kernels,
        .task = {&tallied, fresh, workers, &cpu->counter, start + seconds, cpu->memories},
    };
    jv_parallel_for(workers, workers, run_worker, &slice);
    cost->seconds += jv_seconds() - start;
    cost->undecided += undecided;
    cost->share = jv_tile_share(&dispatch->tile, kernels->run, cpu->counter);
    return slice.unfinished ? JV_PROGRESS_MORE : JV_PROGRESS_DONE;
}

// A thread blends a piece of a row, or of the list, at a time. So threads seldom meet at a counter.
enum { PIECE = 2048 };

static int pieces_in(int pixels) {
    return (pixels + PIECE - 1) / PIECE;
}

typedef struct {
    JvBlend band;
    atomic_int listed;
} Blending;

// With a constant number of samples, the compiler unrolls the loop over them.
JV_INLINE bool blend_first_samples(JvBlend band, int samples, int column, int row) {
    band.rest = nullptr;
    band.first_samples = samples;
    return blend_pixel(&band, column, row, 0);
}

// Away from the set, a pixel's samples often have the same colour, and then one stands for them
// all.
JV_INLINE bool blend_first_round(const JvBlend *band, int column, int row) {
    if (band->first_samples != JV_FIRST_SAMPLES)
        return blend_pixel(band, column, row, 0);
    const uint32_t *sample = &band->first[row * band->columns + column];
    uint32_t differences = 0;
    for (ptrdiff_t i = 1; i < JV_FIRST_SAMPLES; i++)
        differences |= sample[i * band->rows * band->columns] ^ sample[0];
    return differences ? blend_first_samples(*band, JV_FIRST_SAMPLES, column, row)
                       : blend_first_samples(*band, 1, column, row);
}

// This function and the next two work on a copy of their parameters. The compiler then knows that
// storing a pixel does not change them.
static void blend_piece_of_row(void *context, int piece) {
    Blending *blending = context;
    const JvBlend band = blending->band;
    int row = piece / pieces_in(band.columns);
    int first = piece % pieces_in(band.columns) * PIECE;
    uint32_t found[PIECE];
    int count = 0;
    for (int column = first; column < first + PIECE && column < band.columns; column++) {
        found[count] = blend_list_entry(&band, column, row);
        count += blend_first_round(&band, column, row);
    }
    if (band.list && count > 0)
        memcpy(&band.list[atomic_fetch_add(&blending->listed, count)], found,
               (size_t)count * sizeof *found);
}

static void blend_piece_of_list(void *context, int piece) {
    const JvBlend band = *(const JvBlend *)context;
    for (int entry = piece * PIECE; entry < (piece + 1) * PIECE && entry < band.listed; entry++)
        blend_listed_pixel(&band, entry);
}

static void recolor_row(void *context, int row) {
    const JvRecoloring recoloring = *(const JvRecoloring *)context;
    for (int column = 0; column < recoloring.size.width; column++)
        recolor_pixel(&recoloring, (size_t)column, (size_t)row);
}

static bool cpu_blend(void *device, JvBlend *blend, JvCost *cost, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    double start = jv_seconds();
    if (blend->rest) {
        jv_parallel_for(pieces_in(blend->listed), cpu->threads, blend_piece_of_list, blend);
    } else {
        Blending blending = {.band = *blend};
        jv_parallel_for(blend->rows * pieces_in(blend->columns), cpu->threads, blend_piece_of_row,
                        &blending);
        blend->listed = blending.listed;
    }
    cost->seconds += jv_seconds() - start;
    return true;
}

static bool cpu_recolor(void *device, const JvRecoloring *recoloring, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    JvRecoloring copy = *recoloring;
    jv_parallel_for(copy.size.height, cpu->threads, recolor_row, &copy);
    return true;
}

// Each call of the peak kernel does the same number of operations.
typedef struct {
    const JvCpuKernels *kernels;
    double operations_in_call;
} PeakTrial;

static void run_peak_kernel(void *context, int call) {
    PeakTrial *trial = context;
    double operations = trial->kernels->peak();
    if (call == 0)
        trial->operations_in_call = operations;
}

static double cpu_measure_peak(void *device, JvArithmetic arithmetic, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    const int calls = 500 * cpu->threads;
    double best = 0;
    for (int i = 0; i < 10; i++) {
        PeakTrial trial = {.kernels = cpu->instructions->vector[arithmetic]};
        double start = jv_seconds();
        jv_parallel_for(calls, cpu->threads, run_peak_kernel, &trial);
        best = fmax(best, calls * trial.operations_in_call / (jv_seconds() - start));
    }
    return best;
}

const JvBackend jv_cpu_backend = {
    .name = "cpu",
    .sample_bytes = 8 << 20,
    .open = cpu_open,
    .close = cpu_close,
    .allocate = cpu_allocate,
    .release = cpu_release,
    .clear = cpu_clear,
    .copy = cpu_copy,
    .draw = cpu_draw,
    .blend = cpu_blend,
    .recolor = cpu_recolor,
    .measure_peak = cpu_measure_peak,
};
