// What the kernels ask of a device. A worker is a warp or a CPU thread, and it has one group of
// lanes.
//
//   LANES, lanes_index()             the width of the group, and each lane's index in it
//   IN_FLIGHT                        how many groups of orbits a worker advances together
//   lanes_any(mask)                  whether the mask holds in any lane of the group
//   lanes_count(mask)                in how many lanes it holds
//   worker_claim(counter, n)         adds n to a shared counter, and returns what it held before
//   worker_count(tally, mask, n)     adds n to a shared tally for each lane of the mask
//   worker_time_is_up(deadline)      whether the worker must end its slice
//
// The queues of the tuned kernel also need these:
//
//   lanes_packing(mask)              a Packing: where the mask's lanes go if the gaps are closed
//   lanes_pack(to, packing, x)       stores those lanes' x side by side; may overwrite LANES slots
//   lanes_unpack(from, packing, x)   the reverse; the other lanes keep their x
//   lanes_sync()                     makes what one lane has stored visible to the others
#pragma once

#ifdef __CUDACC__
#include "common/kernel/device_cuda.h"
#else
#include "common/kernel/device_cpu.h"
#endif

// A worker's lanes: a run of this many pixels starts together.
enum { WORKER_LANES = IN_FLIGHT * LANES };

// A step has to wait for the one before it, and a processor fills that time with the steps of other
// groups. So the functions that take a `count` work on that many groups together: 1 or IN_FLIGHT.
// NOLINTBEGIN(bugprone-macro-parentheses): k is the name in a declaration.
#define FOR_EACH_GROUP(k, count) \
    JV_UNROLL for (int k = 0; (k) < (IN_FLIGHT > 1 ? (count) : 1); (k)++)
// NOLINTEND(bugprone-macro-parentheses)

// These two look at the masks of `count` groups together.
JV_INLINE Mask masks_joined(const Mask *masks, int count) {
    Mask joined = masks[0];
    JV_UNROLL for (int k = 1; k < count; k++) joined = joined | masks[k];
    return joined;
}

JV_INLINE int masks_count(const Mask *masks, int count) {
    int lanes = 0;
    JV_UNROLL for (int k = 0; k < count; k++) lanes += lanes_count(masks[k]);
    return lanes;
}
