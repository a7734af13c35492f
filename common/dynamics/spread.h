// How a small view grows along the orbit of its centre.
//
// All of its pixels travel together until the view is magnified to about size 1, and only then do
// they part and escape. That tells where the counts start, and how much a rounding error on the way
// will matter.
#pragma once

#include "common/dynamics/numbers.h"
#include "common/scene/scene.h"

typedef struct {
    int power;
    FloatExp size;  // The view's radius after `steps` steps, and how it has turned.
    FloatExp added; // At each step: the view's radius in the Mandelbrot plane, else 0.
    int steps;
    double log_size;   // log2 |size|
    double log_record; // The largest of those so far.
    double log_radius;
    double log_trough;    // About the smallest that the view has been.
    double log_milestone; // Its size when it had last grown eightfold,
    int milestone_steps;  // and when that was.
    // The steps that magnify the view: a mean over the last doublings, so that it changes smoothly
    // with the view.
    double base;
    // An error of e in every step, up to the record, is as bad as moving by e times this many
    // radii.
    double sensitivity;
    double sensitivity_so_far; // The same, past the record too.
} JvSpread;

JvSpread jv_spread_start(JvSet set, int power, FloatExp radius);

// Takes the step that starts from the centre's z.
void jv_spread_step(JvSpread *spread, FloatExp z);

// `sensitivity` for a view that is known. One that was never magnified may have been lost to
// rounding while it passed 0, so there the steps past the record count too.
double jv_spread_final_sensitivity(const JvSpread *spread);

// Whether the view has stopped growing, because it lies inside the set, or nearly so.
bool jv_spread_has_stalled(const JvSpread *spread);

// Whether it has done so, or is magnified.
bool jv_spread_is_known(const JvSpread *spread);
