// Makes our colours go by as another viewer's do.
//
// Theirs mostly go round the palette at a steady rate, and ours by a logarithm of the count. So the
// two are made to agree at a low and at a high count of the picture.
#pragma once

#include "common/scene/scene.h"

// The place in the other viewer's palette, in colours, of a count that is x past `first`:
// start + min(rate · x, gain · x^exponent). An exponent of 0 stands for ln x.
typedef struct {
    double colors; // In one turn.
    double first, start, rate, gain, exponent;
} JvRamp;

// Sets the density and the offset. The rest of the scene is complete, and within its limits or not.
void jv_ramp_fit(JvScene *scene, const JvRamp *ramp);
