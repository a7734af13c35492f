// The parts of `bench`: checking and timing a kernel (measure.c), and the scenes that are timed
// when the user gives none (suite.c).
#pragma once

#include "common/render/job.h"

typedef struct {
    JvChoices choices;
    double plan_seconds;
    double seconds; // To iterate and shade the whole frame.
    double steps;   // That moved an orbit on: none for a mirrored pixel, none after a trap.
} Measurement;

// Whether two kernels' counts for one pixel are the same, to within a hundredth of a step. An
// infinite count is taken to be the iteration limit.
bool counts_match(double count, double reference, int limit);

// Fails if the kernel's counts differ from those of another kernel version. Times are medians. If c
// is `moving`, each frame has a new one, and planning includes following the set there.
bool measure(JvJob *job, const JvScene *scene, bool moving, Measurement *measurement,
             JvError *error);

int suite_count(void);
const char *suite_name(int index);

// Whether the scene is timed with a different c in each frame.
bool suite_moves_c(int index);

// Sets the plane, c, the view and the iteration limit. A shallow scene also gets float arithmetic,
// and a deep scene gets the tuned kernel, unless the user has chosen otherwise.
void suite_apply(int index, JvScene *scene);
