// What it takes to share a GPU with the calling program.
//
// That program has a CUDA runtime of its own. What the two runtimes share is the driver's current
// context, which our cudaSetDevice changes. So that is what is saved, by asking the driver.
#include "common/api/gpu.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <threads.h>

// NULL where there is no driver. Linking to it would keep the library from loading there.
static CUresult (*get_current)(CUcontext *context);
static CUresult (*set_current)(CUcontext context);

static void find_driver(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    if (!driver)
        return;
    get_current = dlsym(driver, "cuCtxGetCurrent");
    set_current = dlsym(driver, "cuCtxSetCurrent");
}

void *jv_gpu_context(void) {
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, find_driver);
    CUcontext context = nullptr;
    return get_current && get_current(&context) == CUDA_SUCCESS ? context : nullptr;
}

void jv_gpu_restore_context(void *context) {
    if (set_current)
        set_current(context);
}

bool jv_gpu_can_write(int device, const void *memory) {
    struct cudaPointerAttributes found;
    if (cudaSetDevice(device) != cudaSuccess ||
        cudaPointerGetAttributes(&found, memory) != cudaSuccess) {
        cudaGetLastError(); // Or the next launch would take the blame.
        return false;
    }
    return found.type == cudaMemoryTypeManaged ||
           (found.type == cudaMemoryTypeDevice && found.device == device);
}
