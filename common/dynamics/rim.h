// The trap about a cycle that attracts slowly or not at all, as a Siegel disc's does.
//
// About such a cycle the map is a rotation in some coordinate, out to a rim on which the orbit of 0
// lies. So a disc that stops short of that orbit is within the rim, and crosses nearly all of the
// curves on which other orbits go round. docs/inside.md gives the margin.
#pragma once

#include "common/dynamics/critical.h"

typedef struct {
    JvConvergent goal; // The orbit is being followed for this one's q periods.
    JvCycle cycle;
    double norm;   // The orbit's least so far, from the cycle's point.
    double radius; // Of the largest disc so far.
    JvCriticalOrbit orbit;
    int petals; // If the disc is in the orbit's gate: the power of z - point that it goes with.
    bool done;
} JvRim;

// `petals` is 0 for a disc in the z plane. Otherwise it is about the gate's trap, whose norm must
// be 0 for now.
JvRim jv_rim_start(JvMap map, const JvGate *gate, const JvCycle *cycle, int petals);

// Goes on until it is done, or its orbit has done this much work. It is done if 0 escapes, too.
void jv_rim_advance(JvRim *rim, long work);
