// The part of a Plan that follows from the scene by plain conversion.
#pragma once

#include "common/dynamics/numbers.h"

// The grid is in plain numbers. What the scene leaves to `auto` is still to be settled.
JvPlan jv_geometry_plan(const JvScene *scene);

// Turns the plan into a perturbed one, whose centre is `offset` from the reference orbit's start.
void jv_geometry_perturb(JvPlan *plan, const JvScene *scene, FloatExp offset);

// The largest bailout that float can hold at this power.
double jv_geometry_float_bailout(int power);
