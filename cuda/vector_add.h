#include "cuda/kernels.h" // FORWARD
