// As much of CUDA's driver interface as cuda/*.c uses.
#pragma once

typedef enum { CUDA_SUCCESS } CUresult;
typedef struct PretendContext *CUcontext;
