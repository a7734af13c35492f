// Checks and times one kernel on one scene.
#pragma once

#include "common/render/job.h"

typedef struct {
    JvChoices choices;
    double plan_seconds;
    double seconds; // To iterate and shade the whole frame.
    double steps;   // That moved an orbit on: none for a mirrored pixel, none after a trap.
} Measurement;

// Fails if the kernel's counts differ from those of another kernel version. Times are medians. If c
// is `moving`, each frame has a new one, and planning includes following the set there.
bool measure(JvJob *job, const JvScene *scene, bool moving, Measurement *measurement,
             JvError *error);
