// The kernels without vectors, for a processor that has FMA.
#define KERNELS_NAME jv_cpu_avx2_scalar_

#include "common/cpu/entry.h"
