// Finds CUDA devices and, where there is none to use, says why and what to do about it.
//
// The message of every failure gives the cause and the cure.
#pragma once

#include <stddef.h>

#include "common/juliaview.h"

// All zeros where there is none.
typedef struct {
    int major, minor;
} JvCudaVersion;

typedef struct {
    char name[256];
    JvCudaVersion capability; // The "compute capability": 8.6 is the architecture sm_86.
    int multiprocessors;
    size_t memory; // In bytes.
} JvCudaDevice;

JvCudaVersion jv_cuda_driver_version(void);  // The newest CUDA that the driver can run.
JvCudaVersion jv_cuda_runtime_version(void); // The CUDA that is built into this program.

// Devices are numbered from 0. To have none is a failure, and returns 0.
int jv_cuda_count(JvError *error);

bool jv_cuda_describe(int device, JvCudaDevice *description, JvError *error);

// Makes `device` the calling thread's, and proves that it runs our kernels: it adds two vectors
// there and checks the sum. A number that no device has is JV_BAD_INPUT, if there are any devices.
bool jv_cuda_start(int device, JvError *error);
