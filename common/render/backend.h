// A back end is a table of functions that run jobs on one kind of device.
//
// `device` is what `open` returned. Every function returns with the device idle, and any thread may
// call it, one at a time.
#pragma once

#include "common/kernel/blend.h"
#include "common/kernel/recolor.h"
#include "common/render/renderer.h"

typedef struct {
    char name[320];
    bool slow_at_double;
} JvDeviceFacts;

typedef struct {
    bool on_gpu; // Its memory is not the host's.
    // Room for a band's samples: enough to keep the device busy, and to blend within a slice.
    size_t sample_bytes;

    void *(*open)(const JvMachine *machine, JvDeviceFacts *facts, JvError *error);
    void (*close)(void *device);

    void *(*allocate)(void *device, size_t bytes, JvError *error);
    void (*release)(void *device, void *memory); // NULL is allowed.
    bool (*clear)(void *device, JvTarget to, size_t row_bytes, int rows, JvError *error);
    bool (*copy)(void *device, JvTarget to, JvTarget from, size_t row_bytes, int rows,
                 JvError *error);

    // Works on the job for about `seconds`: from the start if `fresh`, else from where the last
    // call stopped. Only the job's `results` pointer may change between calls. Adds to the cost's
    // seconds, and sets its share.
    JvProgress (*draw)(void *device, const JvDispatch *dispatch, bool fresh, double seconds,
                       JvCost *cost, JvError *error);

    // Blends the band's first round, and fills the list if there is one; or, if `rest` is set,
    // blends the listed pixels again.
    bool (*blend)(void *device, JvBlend *blend, JvCost *cost, JvError *error);

    bool (*recolor)(void *device, const JvRecoloring *recoloring, JvError *error);

    // Measures how many fused multiply-adds the device can do in a second. 0 on failure.
    double (*measure_peak)(void *device, JvArithmetic arithmetic, JvError *error);
} JvBackend;

extern const JvBackend jv_cpu_backend;
extern const JvBackend jv_cuda_backend; // From cuda/, at link time.
