// The operations of device.h on a GPU, where the 32 threads of a warp are the group of lanes.
#pragma once

#include "common/kernel/lanes.h"

// Other warps fill the time between one step and the next, so a warp needs only one group in
// flight.
enum { LANES = 32, IN_FLIGHT = 1 };

#define WHOLE_WARP 0xffffffffU

JV_INLINE int lanes_index(void) {
    return (int)threadIdx.x;
}

JV_INLINE bool lanes_any(Mask mask) {
    return __any_sync(WHOLE_WARP, mask);
}

JV_INLINE int lanes_count(Mask mask) {
    return __popc(__ballot_sync(WHOLE_WARP, mask));
}

struct Packing {
    Mask mask;
    int rank; // The number of lanes before this one in which the mask holds.
    int count;
};

JV_INLINE Packing lanes_packing(Mask mask) {
    unsigned all = __ballot_sync(WHOLE_WARP, mask);
    unsigned before = 0;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(before));
    return {mask, __popc(all & before), __popc(all)};
}

JV_INLINE void lanes_pack(Int *to, Packing packing, Ints x) {
    if (packing.mask)
        to[packing.rank] = x;
}

JV_INLINE Ints lanes_unpack(const Int *from, Packing packing, Ints x) {
    return packing.mask ? from[packing.rank] : x;
}

JV_INLINE void lanes_sync(void) {
    __syncwarp();
}

JV_INLINE int worker_claim(int *counter, int runs) {
    int first = lanes_index() == 0 ? atomicAdd(counter, runs) : 0;
    return __shfl_sync(WHOLE_WARP, first, 0);
}

JV_INLINE void worker_count(int *tally, Mask lanes, int each) {
    if (lanes)
        atomicAdd(tally, each);
}

typedef unsigned long long Deadline;

JV_INLINE Deadline worker_nanoseconds(void) {
    Deadline now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

JV_INLINE bool worker_time_is_up(Deadline deadline) {
    return __any_sync(WHOLE_WARP, worker_nanoseconds() >= deadline);
}
