// Follows how a small view grows along the orbit of its centre.
//
// All the pixels of the view stay together until it is magnified to about size 1. Only then do they
// part and escape. That tells us how much a rounding error on the way will matter, and at which
// count the palette should start. Every `log_` is a logarithm to base 2.
#pragma once

#include "common/dynamics/numbers.h"

typedef struct {
    int power;
    FloatExp size;  // The view's radius after `steps` steps. Its angle is how the view has turned.
    FloatExp added; // Each step adds this: the radius in the Mandelbrot plane, and otherwise 0.
    int steps;
    double log_size;      // Of `size`.
    double log_record;    // The largest size so far.
    double log_radius;    // The radius at the start.
    double log_trough;    // About the smallest size so far.
    double log_milestone; // The size when the view had last grown eightfold,
    int milestone_steps;  // and the step at which that was.
    // An error of e in every step, up to the record size, is as bad as moving the view by e times
    // this many radii.
    double sensitivity;
    double sensitivity_so_far; // The same, with the steps after the record too.
} JvMagnification;

JvMagnification jv_magnification_start(JvSet set, int power, FloatExp radius);

// Takes the step that starts from the point z of the centre's orbit.
void jv_magnification_step(JvMagnification *view, FloatExp z);

// Returns the sensitivity once there are no more steps. A view that was never magnified may have
// been lost to rounding while it passed 0, so for such a view the steps after the record count too.
double jv_magnification_final_sensitivity(const JvMagnification *view);

// Whether the view has stopped growing, because it lies inside the set, or nearly so.
bool jv_magnification_has_stalled(const JvMagnification *view);

// Whether the view has stalled, or has been magnified to about size 1.
bool jv_magnification_is_known(const JvMagnification *view);

// The palette origin is the count at which the palette starts: about the number of steps that
// magnify the view.
//
// That number can change suddenly as the view shrinks, by most of a period beside a small copy of
// the Mandelbrot set, and then the colours of a zoom would flash. So we find it for the powers of
// two on either side of the radius, and interpolate between them.
typedef struct {
    JvMagnification views[2]; // The smaller and the larger power of two.
    double mean_steps[2];     // The steps that magnify each.
    double share_of_larger;
    int steps;
} JvPaletteOrigin;

JvPaletteOrigin jv_palette_origin_start(JvSet set, int power, FloatExp radius);

// Takes the step that starts from the point z of the centre's orbit.
void jv_palette_origin_step(JvPaletteOrigin *origin, FloatExp z);

bool jv_palette_origin_is_known(const JvPaletteOrigin *origin);

// The value is final once it is known, or once the centre's orbit has ended.
double jv_palette_origin_value(const JvPaletteOrigin *origin);
