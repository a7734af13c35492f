// The CPU's kernels. An entry file compiles them for one instruction set and one arithmetic, and
// processor.c chooses among the entries.
#pragma once

#include "common/juliaview.h"
#include "common/kernel/plan.h"
#include "common/settings/machine.h"

// What one thread keeps from a slice to the next. Only the kernel knows what is in it.
typedef struct {
    alignas(64) unsigned char bytes[30720];
} JvCpuMemory;

// One thread's part in one slice.
typedef struct {
    const JvDispatch *dispatch;
    bool fresh; // This is the first slice of the dispatch.
    int workers;
    int *counter; // How many runs of pixels the workers have claimed together.
    double deadline;
    JvCpuMemory *memory;
} JvCpuTask;

typedef struct {
    int lanes;
    int run; // The pixels that a thread starts together.
    // Returns whether this thread's work is all done.
    bool (*work)(const JvCpuTask *task);
    // Returns how many fused multiply-adds it did. Only in entries with vectors.
    double (*peak)(void);
} JvCpuKernels;

typedef struct {
    const char *name;
    const JvCpuKernels *scalar[JV_ARITHMETIC_COUNT]; // For the book and textbook kernels.
    const JvCpuKernels *vector[JV_ARITHMETIC_COUNT];
} JvInstructionSet;

// NULL if the processor does not have these vectors, or this program has no kernels for them.
const JvInstructionSet *jv_processor_instructions(JvVectors vectors, JvError *error);

// Orbits that settle on the real axis reach denormal numbers, which can be a hundred times slower.
// This makes the calling thread treat them as 0, and returns the mode to go back to.
unsigned jv_processor_flush_denormals(void);
void jv_processor_restore(unsigned mode);
