// For `make lint` only. With CUDA 12, which dropped this header, clang still includes it.
