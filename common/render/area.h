// The area of the filled set within the view, by counting the points that are proved inside.
#pragma once

#include "common/render/job.h"

typedef struct {
    // Without the undecided points, and with them. They may be far below a double's range.
    JvDecimal least, most;
    double inside, undecided; // Shares of the points, from 0 to 1.
    long points;              // How many were tried.
    bool dust;                // 0 has escaped in planning, so the set has no interior.
} JvArea;

// An area starts as all zeros, and must be cleared at the end.
void jv_area_clear(JvArea *area);

// Counts a coarse grid, and then finer ones of up to about a million points, for about `seconds`
// after planning. The job is left with another scene.
bool jv_area_count(JvArea *area, JvJob *job, const JvScene *scene, double seconds, JvError *error);
