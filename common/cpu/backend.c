// The CPU back end: the same kernels, on every core.
#include "common/render/backend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/cpu/kernels.h"
#include "common/platform/platform.h"

typedef struct {
    const JvInstructionSet *instructions;
    int threads;
    JvCpuMemory *memories; // One for each thread.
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
    bool done = true;
#pragma omp parallel for num_threads(workers) schedule(static, 1) reduction(&& : done)
    for (int i = 0; i < workers; i++) {
        JvCpuTask task = {&tallied,      fresh,           workers,
                          &cpu->counter, start + seconds, &cpu->memories[i]};
        unsigned mode = jv_processor_flush_denormals();
        done = kernels->work(&task) && done;
        jv_processor_restore(mode);
    }
    cost->seconds += jv_seconds() - start;
    cost->undecided += undecided;
    cost->share = jv_tile_share(&dispatch->tile, kernels->lanes, cpu->counter);
    return done ? JV_PROGRESS_DONE : JV_PROGRESS_MORE;
}

// Pixels join the list a piece of a row at a time, so that threads seldom meet at its end.
enum { PIECE = 256 };

static void blend_piece(const JvBlend *blend, int row, int first, int *listed) {
    uint32_t found[PIECE];
    int count = 0;
    for (int column = first; column < first + PIECE && column < blend->columns; column++) {
        found[count] = blend_list_entry(blend, column, row);
        count += blend_pixel(blend, column, row, 0);
    }
    if (!blend->list || count == 0)
        return;
    int end = 0;
#pragma omp atomic capture
    end = *listed += count;
    memcpy(&blend->list[end - count], found, (size_t)count * sizeof *found);
}

static bool cpu_blend(void *device, JvBlend *blend, JvCost *cost, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    const JvBlend band = *blend;
    double start = jv_seconds();
    if (band.rest) {
#pragma omp parallel for num_threads(cpu->threads) firstprivate(band)
        for (int entry = 0; entry < band.listed; entry++)
            blend_listed_pixel(&band, entry);
    } else {
        blend->listed = 0;
#pragma omp parallel for num_threads(cpu->threads) firstprivate(band) collapse(2)
        for (int row = 0; row < band.rows; row++)
            for (int first = 0; first < band.columns; first += PIECE)
                blend_piece(&band, row, first, &blend->listed);
    }
    cost->seconds += jv_seconds() - start;
    return true;
}

static bool cpu_recolor(void *device, const JvRecoloring *recoloring, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    const JvRecoloring copy = *recoloring;
#pragma omp parallel for num_threads(cpu->threads) firstprivate(copy)
    for (int row = 0; row < copy.size.height; row++)
        for (int column = 0; column < copy.size.width; column++)
            recolor_pixel(&copy, (size_t)column, (size_t)row);
    return true;
}

static double cpu_measure_peak(void *device, JvArithmetic arithmetic, JvError *error) {
    (void)error;
    const Cpu *cpu = device;
    double best = 0;
    for (int trial = 0; trial < 10; trial++) {
        double operations = 0;
        double start = jv_seconds();
#pragma omp parallel for num_threads(cpu->threads) reduction(+ : operations)
        for (int i = 0; i < 500 * cpu->threads; i++)
            operations += cpu->instructions->vector[arithmetic]->peak();
        best = fmax(best, operations / (jv_seconds() - start));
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
