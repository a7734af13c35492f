// A fixed grid of points in and around the view, which the planner tries out on the CPU before any
// pixel is drawn. It depends on the view alone, not on the picture's size.
#pragma once

#include "common/render/backend.h"

enum { JV_PROBE_SIDE = 40, JV_PROBES = JV_PROBE_SIDE * JV_PROBE_SIDE, JV_PROBE_NUDGES = 4 };

typedef struct {
    void *cpu;
    JvDispatch dispatch;
    bool fresh;
    int count;                // Of the probes that are still of interest,
    uint32_t list[JV_PROBES]; // and which they are.
    // The count of list[i] is counts[i], and when nudged, counts[nudge * count + i].
    double counts[JV_PROBE_NUDGES * JV_PROBES];
} JvProbes;

bool jv_probes_open(JvProbes *probes, JvError *error);
void jv_probes_close(JvProbes *probes);

void jv_probes_list_all(JvProbes *probes);

// A probe's number, from 0 to JV_PROBES - 1.
int jv_probes_number(const JvProbes *probes, int entry);

// Starts on the listed probes. With a `nudge`, each is tried that many of the plan's pixels away
// from its place, in four directions.
void jv_probes_start(JvProbes *probes, const JvPlan *plan, double nudge);

// Returns whether the counts are ready.
bool jv_probes_run(JvProbes *probes, double seconds);
