// The planner makes a plan from a scene. It settles every setting that is `auto`, and works a slice
// of time at a time.
#pragma once

#include "common/kernel/plan.h"
#include "common/render/renderer.h"

typedef struct JvPlanner JvPlanner;

// `avoids_double` is for a device that is slow at double. There `auto` goes from float straight to
// perturbation, unless the dynamics are too slow for float.
JvPlanner *jv_planner_create(bool avoids_double, JvError *error);
void jv_planner_destroy(JvPlanner *planner); // NULL is allowed.

// The scene must last, unchanged, until planning is done. A draft may borrow from an earlier
// scene's plan.
void jv_planner_start(JvPlanner *planner, const JvScene *scene, bool draft);

// Works for about `seconds`, which may be INFINITY. It fails if the scene cannot be drawn.
JvProgress jv_planner_advance(JvPlanner *planner, double seconds, JvError *error);

// Returns roughly how much of the planning is done, from 0 to 1.
double jv_planner_share(const JvPlanner *planner);

// Returns the finished plan. Its orbits are in the host's memory, and the caller fills in its
// colours.
const JvPlan *jv_planner_plan(const JvPlanner *planner);

// Whether 0 escapes. That is found in double, so it is never claimed for a view that needs more
// digits.
bool jv_planner_found_dust(const JvPlanner *planner);

// Whether the plan has a gate that orbits can jump through.
bool jv_planner_has_jumps(const JvPlanner *planner);

// Whether the plan took a short cut that is good only for a draft.
bool jv_planner_borrowed(const JvPlanner *planner);

// Returns a number that changes whenever the plan's orbits do.
unsigned jv_planner_orbits_version(const JvPlanner *planner);
