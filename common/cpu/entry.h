// The body of every entry file: how a CPU thread runs the kernels. An entry without vectors has the
// book and textbook kernels. One with vectors has the unrolled and tuned kernels.
#pragma once

#include "common/cpu/kernels.h"
#include "common/kernel/claim.h"
#include "common/kernel/simple.h"

// Compiles `kernel` once for each variant. Each is a function of its own, because the compiler's
// time grows faster than the length of a function.
#define DEFINE_VARIANT(name, features, kernel)                                                    \
    JV_OUTLINE bool kernel##_##name(const JvCpuTask *task, const KernelParams *restrict params) { \
        return kernel(task, params, variant_of(features));                                        \
    }
#define INSTANCE(name, features, kernel) kernel##_##name

// ---- The simple kernels

#if defined VECTOR_BYTES || PERTURBED // With perturbation, the three versions are one.
JV_INLINE void draw_run(const KernelParams *params, Variant variant, JvKernel, PixelIndex pixel) {
    unrolled_pixel(params, variant, pixel);
}
#else
JV_INLINE void draw_run(const KernelParams *params, Variant variant, JvKernel kernel,
                        PixelIndex pixel) {
    if (kernel == JV_KERNEL_BOOK)
        book_pixel(params, variant, pixel);
    else
        textbook_pixel(params, variant, pixel);
}
#endif

// A claim is never cut short, so it is kept to about a millisecond even if no pixel escapes.
enum { STEPS_IN_CLAIM = 500000 };

// The thread claims runs of pixels, and draws each to its end.
JV_INLINE bool simple(const JvCpuTask *task, const KernelParams *params, Variant variant) {
    JvKernel kernel = task->dispatch->plan.kernel;
    Partition partition = partition_of(&params->tile, task->workers,
                                       STEPS_IN_CLAIM / IN_FLIGHT / (params->limit + 64) + 1);
    Claim claim = {};
    while (claim_find_run(&claim, &params->tile, partition, task->counter)) {
        JV_KEEP_LOOP for (int group = 0; group < IN_FLIGHT; group++, claim.column += LANES)
            draw_run(params, variant, kernel, claim_pixel(&claim, params));
        if (!claim_has_runs(&claim) && worker_time_is_up(task->deadline))
            return false;
    }
    return true;
}

SIMPLE_VARIANTS(DEFINE_VARIANT, simple)

#ifndef VECTOR_BYTES

static bool work(const JvCpuTask *task) {
    KernelParams params;
    params_prepare(&params, task->dispatch);
    int needed = jv_dispatch_features(task->dispatch);
    return CHOOSE_VARIANT(SIMPLE_VARIANTS, needed, INSTANCE, simple)(task, &params);
}

const JvCpuKernels JV_NAMED(KERNELS_NAME) = {.lanes = LANES, .run = WORKER_LANES, .work = work};

#else

// ---- The tuned kernel

#include "common/kernel/tuned.h"

enum { RUNS_IN_CLAIM = 32 };

typedef struct {
    Worker worker;
    Int waiting[MOST_QUEUE_CELLS];
    Int stopped[MOST_QUEUE_CELLS];
} Memory;

static_assert(sizeof(Memory) <= sizeof(JvCpuMemory), "a thread's queues must fit in its memory");

JV_INLINE bool tuned(const JvCpuTask *task, const KernelParams *params, Variant variant) {
    Memory *memory = (Memory *)task->memory;
    if (task->fresh)
        memory->worker = (Worker){.waiting.cells = memory->waiting};
    Worker worker = memory->worker;
    bool done = tuned_work(params, variant, &worker, (Queue){.cells = memory->stopped},
                           partition_of(&params->tile, task->workers, RUNS_IN_CLAIM), task->counter,
                           task->deadline);
    memory->worker = worker;
    return done;
}

TUNED_VARIANTS(DEFINE_VARIANT, tuned)

static bool work(const JvCpuTask *task) {
    const JvPlan *plan = &task->dispatch->plan;
    KernelParams params;
    params_prepare(&params, task->dispatch);
    int needed = jv_dispatch_features(task->dispatch);
    if (plan->kernel == JV_KERNEL_UNROLLED)
        return CHOOSE_VARIANT(SIMPLE_VARIANTS, needed, INSTANCE, simple)(task, &params);
    return CHOOSE_VARIANT(TUNED_VARIANTS, needed, INSTANCE, tuned)(task, &params);
}

static double peak(void) {
    volatile Reals x = reals((Real)0.5);
    x = peak_work(x);
    return (double)PEAK_OPERATIONS * LANES;
}

const JvCpuKernels JV_NAMED(KERNELS_NAME) = {
    .lanes = LANES, .run = WORKER_LANES, .work = work, .peak = peak};

#endif
