// The body of an entry file with vectors: the unrolled and tuned kernels. The entry file gives
// vector_compress(mask, x), which moves the lanes in which the mask holds to the front, and
// vector_expand(mask, x), which moves them back.
#pragma once

#include "common/kernel/lanes.h"

// A step waits for the one before it, so one vector alone would leave the processor mostly idle.
enum { IN_FLIGHT = 4, RUNS_IN_CLAIM = 64 };

JV_INLINE Ints lanes_index(void) {
    Ints index;
    JV_UNROLL for (int lane = 0; lane < LANES; lane++) index[lane] = lane;
    return index;
}

#define lanes_any lanes_go_on

JV_INLINE int lanes_count(Mask mask) {
    return __builtin_popcount(vector_signs(mask));
}

typedef struct {
    Mask mask;
    Ints rank; // The number of lanes before each in which the mask holds.
    int count;
} Packing;

JV_INLINE Packing lanes_packing(Mask mask) {
    return (Packing){mask, vector_expand(mask, lanes_index()), lanes_count(mask)};
}

JV_INLINE void lanes_pack(Int *to, Packing packing, Ints x) {
    Ints packed = vector_compress(packing.mask, x);
    memcpy(to, &packed, sizeof packed);
}

JV_INLINE Ints lanes_unpack(const Int *from, Packing packing, Ints x) {
    Ints packed;
    memcpy(&packed, from, sizeof packed);
    return lanes_select_ints(packing.mask, vector_expand(packing.mask, packed), x);
}

JV_INLINE void lanes_sync(void) {
}

#include "common/cpu/rungs.h"
#include "common/kernel/peak.h"
#include "common/kernel/tuned.h"

typedef struct {
    Worker worker;
    Int waiting[QUEUE_CELLS];
    Int stopped[QUEUE_CELLS];
} Memory;

static_assert(sizeof(Memory) <= sizeof(JvCpuMemory), "a thread's queues must fit in its memory");

JV_INLINE bool tuned(Variant variant, const JvCpuTask *task, const KernelParams *params) {
    Memory *memory = (Memory *)task->memory;
    if (task->fresh)
        *memory = (Memory){.worker.waiting.cells = memory->waiting};
    Worker worker = memory->worker;
    bool done = tuned_work(params, variant, &worker, (Queue){.cells = memory->stopped},
                           shares_of(&params->tile, task->workers, RUNS_IN_CLAIM), task->counter,
                           task->deadline);
    memory->worker = worker;
    return done;
}

static bool work(const JvCpuTask *task) {
    const JvPlan *plan = &task->dispatch->plan;
    KernelParams params;
    params_prepare(&params, task->dispatch);
    if (plan->kernel == JV_KERNEL_UNROLLED)
        return CALL_VARIANT(lower_rung, *plan, JV_KERNEL_UNROLLED, task, &params);
    return CALL_VARIANT(tuned, *plan, task, &params);
}

static double peak(void) {
    volatile Reals x = reals((Real)0.5);
    x = peak_work(x);
    return (double)PEAK_OPERATIONS * LANES;
}

const JvCpuKernels JV_NAMED(KERNELS_NAME) = {.lanes = LANES, .work = work, .peak = peak};
