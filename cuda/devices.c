// Finds CUDA devices and, where there is none to use, says why and what to do about it.
#include "cuda/backend.h"

#include <stdio.h>
#include <stdlib.h>

#include <cuda.h>

#include "common/platform/platform.h"
#include "cuda/kernels.h"

typedef struct {
    int major, minor;
} Version;

// CUDA writes version 12.4 as 12040.
static Version version_from(int number) {
    return (Version){number / 1000, number % 1000 / 10};
}

// The newest CUDA that the driver can run.
static Version driver_version(void) {
    int number = 0;
    return version_from(cudaDriverGetVersion(&number) == cudaSuccess ? number : 0);
}

// The CUDA that is built into this program. cudaRuntimeGetVersion fails where there is no driver.
static Version runtime_version(void) {
    return version_from(CUDART_VERSION);
}

static void versions(int runtime[2], int driver[2]) {
    runtime[0] = runtime_version().major;
    runtime[1] = runtime_version().minor;
    Version installed = driver_version();
    driver[0] = installed.major;
    driver[1] = installed.minor;
}

// CUDA gives one error for a driver that is missing and for one that is too old.
static bool explain_driver(JvError *error) {
    Version driver = driver_version();
    int needed = runtime_version().major;
    if (driver.major == 0)
        return jv_fail(error, JV_FAILED,
                       "no NVIDIA driver: if this machine has an NVIDIA card, install its driver "
                       "and restart");
    const char *release = needed == 12 ? "525" : needed == 13 ? "580" : "the latest";
    return jv_fail(error, JV_FAILED,
                   "the NVIDIA driver is too old (it runs CUDA %d.%d, and this program has CUDA "
                   "%d): update it to %s or later, or rebuild with an older toolkit",
                   driver.major, driver.minor, needed, release);
}

static bool explain_no_device(JvError *error) {
    if (getenv("CUDA_VISIBLE_DEVICES"))
        return jv_fail(error, JV_FAILED, "no NVIDIA GPU is visible: unset CUDA_VISIBLE_DEVICES");
    return jv_fail(error, JV_FAILED,
                   "the NVIDIA driver finds no GPU: see whether nvidia-smi lists one, and start a "
                   "container with --gpus all");
}

// As jv_cuda_check, with a cure for what commonly goes wrong while CUDA starts.
static bool check_start(cudaError_t result, const char *doing, JvError *error) {
    cudaGetLastError(); // Or the next launch would take the blame for this result.
    switch (result) {
    case cudaErrorInsufficientDriver: return explain_driver(error);
    case cudaErrorNoDevice: return explain_no_device(error);
    case cudaErrorStubLibrary:
        return jv_fail(error, JV_FAILED,
                       "the toolkit's stub was loaded in place of the NVIDIA driver: take its "
                       "stubs folder out of LD_LIBRARY_PATH");
    case cudaErrorSystemDriverMismatch:
        return jv_fail(error, JV_FAILED,
                       "the NVIDIA driver's library and kernel module differ, as they do after an "
                       "update: restart the machine");
    case cudaErrorDevicesUnavailable:
    case cudaErrorMemoryAllocation:
        return jv_fail(error, JV_FAILED,
                       "the GPU is taken or full: close the programs that nvidia-smi lists, or "
                       "choose another GPU with --device");
    default: return jv_cuda_check(result, doing, error);
    }
}

static int count_devices(JvError *error) {
    int count = 0;
    cudaError_t result = cudaGetDeviceCount(&count);
    if (result == cudaSuccess && count == 0)
        result = cudaErrorNoDevice;
    return check_start(result, "starting", error) ? count : 0;
}

static bool describe(int device, char *text, size_t size, JvError *error) {
    struct cudaDeviceProp gpu;
    if (!check_start(cudaGetDeviceProperties(&gpu, device), "describing itself", error))
        return false;
    snprintf(text, size, "%s, compute capability %d.%d, %d multiprocessors, %.1f GiB", gpu.name,
             gpu.major, gpu.minor, gpu.multiProcessorCount, (double)gpu.totalGlobalMem / (1 << 30));
    return true;
}

// The program holds no machine code for this GPU, and no PTX that its driver can compile.
static bool explain_no_kernel(int device, JvError *error) {
    struct cudaDeviceProp gpu;
    if (!check_start(cudaGetDeviceProperties(&gpu, device), "describing itself", error))
        return false;
    int architecture = 10 * gpu.major + gpu.minor;
    if (architecture < 75 && runtime_version().major >= 13)
        return jv_fail(error, JV_FAILED,
                       "no kernel for this GPU (%s, sm_%d), as CUDA 13 starts at sm_75: rebuild "
                       "with a CUDA 12 toolkit",
                       gpu.name, architecture);
    return jv_fail(error, JV_FAILED,
                   "no kernel for this GPU (%s): rebuild with `make CUDA_ARCH=sm_%d`", gpu.name,
                   architecture);
}

// A device can be listed and yet be unable to run this program. Only a launch tells.
static bool prove_with_a_launch(int device, JvError *error) {
    enum { COUNT = 1000 }; // Several blocks, the last of them not full.
    float a[COUNT], b[COUNT], sum[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        a[i] = (float)i;
        b[i] = (float)(2 * i + 1);
    }
    cudaError_t result = jv_cuda_add_vectors(a, b, sum, COUNT);
    if (result == cudaErrorNoKernelImageForDevice || result == cudaErrorUnsupportedPtxVersion)
        return explain_no_kernel(device, error);
    if (!check_start(result, "adding two vectors", error))
        return false;
    for (int i = 0; i < COUNT; i++)
        if (sum[i] != a[i] + b[i])
            return jv_fail(error, JV_FAILED,
                           "the GPU says that %g + %g = %g: restart the machine, and if that does "
                           "not help, suspect the card",
                           a[i], b[i], sum[i]);
    return true;
}

bool jv_cuda_start(int device, JvError *error) {
    int count = count_devices(error);
    if (count == 0)
        return false;
    if (device < 0 || device >= count)
        return jv_fail(error, JV_BAD_INPUT,
                       "there is no GPU %d: the highest --device here is %d, and `juliaview "
                       "doctor` lists them",
                       device, count - 1);
    return check_start(cudaSetDevice(device), "starting", error) &&
           prove_with_a_launch(device, error);
}

// A program that calls the library has a CUDA runtime of its own. The two runtimes share the
// driver's current context, which our cudaSetDevice changes. So we ask the driver for that context,
// and put it back afterwards. These two are NULL where there is no driver. If we linked to the
// driver, the library could not be loaded there.
static CUresult (*get_current)(CUcontext *context);
static CUresult (*set_current)(CUcontext context);

static void find_driver(void) {
    get_current = jv_shared_library_symbol("libcuda.so.1", "cuCtxGetCurrent");
    set_current = jv_shared_library_symbol("libcuda.so.1", "cuCtxSetCurrent");
}

static void *current_context(void) {
    static JvOnce once;
    jv_run_once(&once, find_driver);
    CUcontext context = nullptr;
    return get_current && get_current(&context) == CUDA_SUCCESS ? context : nullptr;
}

static void restore_context(void *context) {
    if (set_current)
        set_current(context);
}

static bool can_write(int device, const void *memory) {
    struct cudaPointerAttributes found;
    if (cudaSetDevice(device) != cudaSuccess ||
        cudaPointerGetAttributes(&found, memory) != cudaSuccess) {
        cudaGetLastError(); // Or the next launch would take the blame.
        return false;
    }
    return found.type == cudaMemoryTypeManaged ||
           (found.type == cudaMemoryTypeDevice && found.device == device);
}

const JvGpuFunctions jv_cuda_gpu_functions = {
    .versions = versions,
    .count_devices = count_devices,
    .describe = describe,
    .self_test = jv_cuda_start,
    .current_context = current_context,
    .restore_context = restore_context,
    .can_write = can_write,
    .interop = &jv_cuda_interop,
};
