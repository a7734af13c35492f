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
