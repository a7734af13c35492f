// The operations of device.h on a CPU, where the group of lanes is a vector, or just one lane.
#pragma once

#include "common/kernel/lanes.h"
#include "common/platform/platform.h"

#define lanes_any lanes_go_on

#ifdef VECTOR_BYTES

// The entry file supplies vector_compress(mask, x), which moves the lanes in which the mask holds
// to the front, and vector_expand(mask, x), which moves them back.

// A step waits for the one before it, so one vector alone would leave the processor mostly idle.
enum { IN_FLIGHT = 4 };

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

#else

enum { LANES = 1, IN_FLIGHT = 1 };

JV_INLINE Ints lanes_index(void) {
    return 0;
}

JV_INLINE int lanes_count(Mask mask) {
    return mask;
}

#endif

typedef double Deadline;

JV_INLINE bool worker_time_is_up(Deadline deadline) {
    return jv_seconds() >= deadline;
}

JV_INLINE int worker_claim(int *counter, int runs) {
    return __atomic_fetch_add(counter, runs, __ATOMIC_RELAXED);
}

JV_INLINE void worker_count(int *tally, Mask lanes, int each) {
    if (lanes_any(lanes))
        worker_claim(tally, each * lanes_count(lanes));
}
