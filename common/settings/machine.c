// Settles what the machine's options leave open.
#include "common/settings/machine.h"

#include <stdlib.h>

#include "common/platform/platform.h"

// OMP_NUM_THREADS is how a cluster's job scripts tell programs their share of a machine. It may be
// a list, such as "4,2", of which the first number counts.
int jv_machine_threads(int threads) {
    if (threads > 0)
        return threads;
    const char *share = getenv("OMP_NUM_THREADS");
    long wanted = share ? strtol(share, nullptr, 10) : 0;
    if (wanted < 1)
        wanted = jv_core_count();
    return wanted < JV_MAX_THREADS ? (int)wanted : JV_MAX_THREADS;
}
