// Carries out one pass on a device, as a chain of jobs and blends, one band of rows after another.
#pragma once

#include "common/render/device.h"

typedef struct {
    JvPass pass; // With every default filled in.
    JvDispatch dispatch;
    JvPair offsets[JV_MAX_SAMPLES];
    JvBlend blend;
    JvBuffer samples; // The band's samples, and its list.
    bool mirrored;    // Only one half is drawn; the other is the same, turned round.
    int rows;         // That are drawn.
    int done_rows, band_rows;
    bool second_round; // Of the band's samples.
    bool fresh;        // The job in hand has not started.
    JvCost cost;
} JvSweep;

// `samples` is the planned number, and `gamma` is in the device's memory.
void jv_sweep_begin(JvSweep *sweep, const JvPlan *plan, int samples, const JvGamma *gamma,
                    JvPass pass);

size_t jv_sweep_row_bytes(const JvSweep *sweep);

// The target is in the device's memory.
JvProgress jv_sweep_advance(JvSweep *sweep, const JvDevice *device, JvTarget target, double seconds,
                            JvError *error);
