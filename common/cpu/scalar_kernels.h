// The body of an entry file without vectors: the book and textbook kernels.
#pragma once

#include "common/kernel/lanes.h"

enum { LANES = 1 };

JV_INLINE Ints lanes_index(void) {
    return 0;
}

#define lanes_any lanes_go_on

JV_INLINE int lanes_count(Mask mask) {
    return mask;
}

#include "common/cpu/rungs.h"

static bool work(const JvCpuTask *task) {
    const JvPlan *plan = &task->dispatch->plan;
    KernelParams params;
    params_prepare(&params, task->dispatch);
    if (plan->kernel == JV_KERNEL_BOOK)
        return CALL_VARIANT(lower_rung, *plan, JV_KERNEL_BOOK, task, &params);
    return CALL_VARIANT(lower_rung, *plan, JV_KERNEL_TEXTBOOK, task, &params);
}

const JvCpuKernels JV_NAMED(KERNELS_NAME) = {.lanes = LANES, .work = work};
