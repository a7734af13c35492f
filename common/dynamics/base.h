// The base of a view: the count at which its palette starts.
//
// A spread's own base can leap as the view shrinks, by most of a period beside a small copy of the
// Mandelbrot set, and the colours of a zoom would flash. So it is found for the powers of two on
// either side of the radius, and glides from one to the other.
#pragma once

#include "common/dynamics/spread.h"

typedef struct {
    JvSpread smaller, larger;
    double share_of_larger;
    int steps;
} JvBase;

JvBase jv_base_start(JvSet set, int power, FloatExp radius);

// Takes the step that starts from the centre's z.
void jv_base_step(JvBase *base, FloatExp z);

bool jv_base_is_known(const JvBase *base);

// It is good once it is known, or the centre's orbit has ended.
double jv_base_value(const JvBase *base);
