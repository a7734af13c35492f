// Takes the place of the rest of this folder in a build without CUDA. It has no devices, and says
// why. The functions that need a device are never called, and so are left out.
#include "common/base/error.h"
#include "common/render/backend.h"

static void versions(int runtime[2], int driver[2]) {
    runtime[0] = runtime[1] = driver[0] = driver[1] = 0;
}

static int count_devices(JvError *error) {
    jv_fail(error, JV_FAILED,
            "this program was built without CUDA: to use an NVIDIA GPU, install the CUDA toolkit "
            "and run make again, without CUDA=0");
    return 0;
}

static void *current_context(void) {
    return nullptr;
}

static void restore_context(void *) {
}

static void *open_device(const JvMachine *, JvDeviceFacts *, JvError *error) {
    count_devices(error);
    return nullptr;
}

static const JvGpuFunctions GPU_FUNCTIONS = {
    .versions = versions,
    .count_devices = count_devices,
    .current_context = current_context,
    .restore_context = restore_context,
};

const JvBackend jv_cuda_backend = {.name = "cuda", .gpu = &GPU_FUNCTIONS, .open = open_device};
