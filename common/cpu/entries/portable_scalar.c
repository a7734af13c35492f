// The kernels without vectors, for any processor.
#define KERNELS_NAME jv_cpu_portable_scalar_

#include "common/cpu/entry.h"
