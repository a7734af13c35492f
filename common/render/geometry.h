// The part of a Plan that follows from the scene by plain conversion.
#pragma once

#include "common/dynamics/numbers.h"

// Returns a plan whose grid is in plain doubles. What the scene leaves to `auto` is not settled
// yet.
JvPlan jv_geometry_plan(const JvScene *scene);

// Turns the plan into a perturbed one, whose centre is `offset` from the reference orbit's start.
void jv_geometry_perturb(JvPlan *plan, const JvScene *scene, FloatExp offset);

// Returns the largest bailout that does not overflow a float at this power.
double jv_geometry_float_bailout(int power);
