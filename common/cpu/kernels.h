// What an entry file offers: the kernels for one instruction set and one arithmetic.
#pragma once

#include "common/kernel/plan.h"

// What one thread keeps from a slice to the next. Only the kernel knows what is in it.
typedef struct {
    alignas(64) unsigned char bytes[20480];
} JvCpuMemory;

// One thread's part in one slice.
typedef struct {
    const JvDispatch *dispatch;
    bool fresh;
    int workers;
    int *counter; // Of runs of pixels claimed, shared by the workers.
    double deadline;
    JvCpuMemory *memory;
} JvCpuTask;

typedef struct {
    int lanes;
    // Returns whether this thread's work is all done.
    bool (*work)(const JvCpuTask *task);
    // Returns how many fused multiply-adds it did. Only in entries with vectors.
    double (*peak)(void);
} JvCpuKernels;
