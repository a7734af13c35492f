// The back ends. A back end is a table of functions that run the kernels on one kind of device.
// The rest of the program reaches a device only through such a table.
#pragma once

#include <stddef.h>

#include "common/base/error.h"
#include "common/juliaview.h"
#include "common/kernel/blend.h"
#include "common/settings/machine.h"

// The memory that rows of pixels are written to, with the top row first.
typedef struct {
    void *pixels;
    size_t pitch;   // Bytes from one row to the next; a multiple of the size of a pixel.
    bool on_device; // The memory is the GPU's, and not the host's.
} JvTarget;

// What a pass has cost so far.
typedef struct {
    double seconds; // Of drawing, on the device's own clock, without any copy to the host.
    double share;   // Roughly how much of the pass is drawn, from 0 to 1.
    long undecided; // The points that were neither seen to escape nor proved inside.
} JvCost;

typedef struct {
    char name[320];
    bool slow_at_double;
} JvDeviceFacts;

// Interop lets a kernel write straight into an OpenGL buffer, so that no pixel passes through the
// host. Each function needs the buffer's GL context to be current on the calling thread.
typedef struct {
    // The buffer must have its storage already. The result is the `resource` of the other three
    // functions. It is NULL if the buffer cannot be shared; the GPU still works then.
    void *(*register_buffer)(unsigned buffer, int device_number, JvError *error);
    // Call this before the buffer is resized or deleted.
    void (*unregister)(void *resource);
    // Lends the buffer to the GPU, with its contents, and sets the target's `pixels` and
    // `on_device`. OpenGL must not touch the buffer until it is unmapped.
    bool (*map)(void *resource, JvTarget *target, JvError *error);
    bool (*unmap)(void *resource, JvError *error);
} JvInterop;

// What a back end for GPUs offers besides drawing. Devices are numbered from 0. The message of each
// failure gives the cause and the cure.
typedef struct {
    // These four are for `juliaview doctor`. A version is 0.0 where there is none. To have no
    // device is a failure, and returns 0. The self test adds two vectors and checks the sum.
    void (*versions)(int runtime[2], int driver[2]);
    int (*count_devices)(JvError *error);
    bool (*describe)(int device_number, char *text, size_t size, JvError *error);
    bool (*self_test)(int device_number, JvError *error);

    // These three let the library share a GPU with the program that calls it. The context is the
    // calling thread's, and is NULL if there is none. A kernel that wrote to memory for which
    // `can_write` is false would stop the GPU for the whole process.
    void *(*current_context)(void);
    void (*restore_context)(void *context);
    bool (*can_write)(int device_number, const void *memory);

    const JvInterop *interop;
} JvGpuFunctions;

// `device` is what `open` returned. Every function returns with the device idle. Any thread may
// call the functions of a device, but only one thread at a time.
typedef struct {
    const char *name;          // As `bench` prints it.
    const JvGpuFunctions *gpu; // NULL if the device's memory is the host's.
    // Room for a band's samples: enough to keep the device busy, and to blend within a slice.
    size_t sample_bytes;

    void *(*open)(const JvMachine *machine, JvDeviceFacts *facts, JvError *error);
    void (*close)(void *device);

    void *(*allocate)(void *device, size_t bytes, JvError *error);
    void (*release)(void *device, void *memory); // NULL is allowed.
    bool (*clear)(void *device, JvTarget to, size_t row_bytes, int rows, JvError *error);
    bool (*copy)(void *device, JvTarget to, JvTarget from, size_t row_bytes, int rows,
                 JvError *error);

    // Runs the kernel on the dispatch for about `seconds`. If `fresh`, it starts from the
    // beginning; if not, it goes on from where the last call stopped. Only the tile's `results`
    // pointer may change between calls. It adds to the cost's seconds, and sets the cost's share.
    JvProgress (*draw)(void *device, const JvDispatch *dispatch, bool fresh, double seconds,
                       JvCost *cost, JvError *error);

    // Averages the band's first round of samples, and fills the list if there is one. If `rest` is
    // set, it averages the listed pixels again, with all their samples.
    bool (*blend)(void *device, JvBlend *blend, JvCost *cost, JvError *error);

    bool (*recolor)(void *device, const JvRecoloring *recoloring, JvError *error);

    // Measures how many fused multiply-adds the device can do in a second. 0 is a failure.
    double (*measure_peak)(void *device, JvArithmetic arithmetic, JvError *error);
} JvBackend;

extern const JvBackend jv_cpu_backend;

// A row of the table of back ends. There is one for each value of --backend but `auto`. The best
// comes first, and when one fails, a later one takes its place.
typedef struct {
    const char *title; // As the window shows it, such as "CUDA (copy)".
    const JvBackend *backend;
    bool uses_interop; // If not, the window's pixels pass through the host's memory.
} JvBackendRow;

const JvBackendRow *jv_backend_row(JvBackendChoice choice);
