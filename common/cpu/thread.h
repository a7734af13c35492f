// What the kernels ask of a CPU thread, and how the right variant of a kernel is called.
#pragma once

#include "common/cpu/kernels.h"
#include "common/kernel/params.h"
#include "common/platform/platform.h"

typedef double Deadline;

JV_INLINE bool work_time_is_up(Deadline deadline) {
    return jv_seconds() >= deadline;
}

JV_INLINE int work_claim(int *counter, int runs) {
    int first = 0;
#pragma omp atomic capture
    {
        first = *counter;
        *counter += runs;
    }
    return first;
}

JV_INLINE void work_count(int *tally, Mask lanes, int each) {
    if (lanes_any(lanes))
        work_claim(tally, each * lanes_count(lanes));
}

// Each call is inlined, and so compiled with its variant known.
#define CALL_WITH(square, mandelbrot, metered, kernel, ...) \
    kernel((Variant){square, mandelbrot, metered}, __VA_ARGS__)
#define CALL_VARIANT(kernel, plan, ...) CHOOSE_VARIANT(CALL_WITH, plan, kernel, __VA_ARGS__)
