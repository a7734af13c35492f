// Stands in for the rest of this folder in a build without CUDA: whatever needs a GPU says so.
#include "common/base/error.h"
#include "common/render/backend.h"
#include "cuda/devices.h"
#include "cuda/interop.h"

static bool fail_absent(JvError *error) {
    return jv_fail(error, JV_FAILED,
                   "this program was built without CUDA: to use an NVIDIA GPU, install the CUDA "
                   "toolkit and run make again, without CUDA=0");
}

JvCudaVersion jv_cuda_driver_version(void) {
    return (JvCudaVersion){0};
}

JvCudaVersion jv_cuda_runtime_version(void) {
    return (JvCudaVersion){0};
}

int jv_cuda_count(JvError *error) {
    fail_absent(error);
    return 0;
}

bool jv_cuda_describe(int device, JvCudaDevice *description, JvError *error) {
    (void)device;
    (void)description;
    return fail_absent(error);
}

bool jv_cuda_start(int device, JvError *error) {
    (void)device;
    return fail_absent(error);
}

JvInterop *jv_interop_open(unsigned buffer, int device, JvError *error) {
    (void)buffer;
    (void)device;
    fail_absent(error);
    return nullptr;
}

void jv_interop_close(JvInterop *interop) {
    (void)interop;
}

bool jv_interop_map(JvInterop *interop, JvTarget *target, JvError *error) {
    (void)interop;
    (void)target;
    return fail_absent(error);
}

bool jv_interop_unmap(JvInterop *interop, JvError *error) {
    (void)interop;
    return fail_absent(error);
}

static void *open_absent(const JvMachine *machine, JvDeviceFacts *facts, JvError *error) {
    (void)machine;
    (void)facts;
    fail_absent(error);
    return nullptr;
}

const JvBackend jv_cuda_backend = {.on_gpu = true, .open = open_absent};
