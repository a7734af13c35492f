// Stands in for gpu.c in a build without CUDA.
#include "common/api/gpu.h"

void *jv_gpu_context(void) {
    return nullptr;
}

void jv_gpu_restore_context(void *context) {
    (void)context;
}

bool jv_gpu_can_write(int device, const void *memory) {
    (void)device, (void)memory;
    return false;
}
