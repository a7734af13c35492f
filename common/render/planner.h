// Scene -> Plan: settles every `auto`, a slice of time at a time.
#pragma once

#include "common/kernel/plan.h"
#include "common/render/renderer.h"

typedef struct JvPlanner JvPlanner;

// For a device that is slow at double, `auto` goes from float straight to perturbation.
JvPlanner *jv_planner_create(bool avoids_double, JvError *error);
void jv_planner_destroy(JvPlanner *planner); // NULL is allowed.

// The planner reads the scene until it is done. A draft may borrow an earlier scene's orbits.
void jv_planner_start(JvPlanner *planner, const JvScene *scene, bool draft);

JvProgress jv_planner_advance(JvPlanner *planner, double seconds, JvError *error);

double jv_planner_share(const JvPlanner *planner);

// The finished plan. Its orbits are in the host's memory, and its colours are left for the caller.
const JvPlan *jv_planner_plan(const JvPlanner *planner);

// Whether 0 escapes. That is found in double, so it is not said of a view that needs more digits.
bool jv_planner_found_dust(const JvPlanner *planner);

bool jv_planner_borrowed(const JvPlanner *planner);

// Changes whenever the plan's orbits do.
unsigned jv_planner_orbits_version(const JvPlanner *planner);
