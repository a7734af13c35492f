// The settings of a scene that the kernels also know. The kernels do not see the scene itself.
#pragma once

enum { JV_MAX_SAMPLES = 64, JV_MAX_BLOCK_THREADS = 1024 };

typedef enum { JV_SET_JULIA, JV_SET_MANDELBROT } JvSet;

typedef enum {
    JV_COLORING_SMOOTH,
    JV_COLORING_DISTANCE,
    JV_COLORING_BANDS,
    JV_COLORING_BINARY,
    JV_COLORING_BOOK,
    JV_COLORING_WORK, // These two show what the kernel did, and not what it found.
    JV_COLORING_IDLE,
    JV_COLORING_COUNT,
} JvColoring;

// The versions of the kernel, slowest first. `auto` is the tuned one. The other three are called
// the simple kernels.
typedef enum {
    JV_KERNEL_AUTO,
    JV_KERNEL_BOOK,
    JV_KERNEL_TEXTBOOK,
    JV_KERNEL_UNROLLED,
    JV_KERNEL_TUNED,
} JvKernel;

typedef enum {
    JV_ARITHMETIC_AUTO,
    JV_ARITHMETIC_FLOAT,
    JV_ARITHMETIC_DOUBLE,
    JV_ARITHMETIC_PERTURBED,
} JvArithmetic;

typedef struct {
    int width, height;
} JvSize;
