// Moves the view and c. The arithmetic is on the exact decimals, so it works at any depth.
//
// A number that moves is rounded to a millionth of the radius or finer, which is well inside a
// pixel. A number that does not move keeps every digit. Nothing leaves the limits of a scene.
#pragma once

#include "common/scene/scene.h"

// A place or a distance on screen, in radii from the centre: x to the right and y upwards.
typedef struct {
    double x, y;
} JvPoint;

// Takes p to factor * p + shift, with each point read as the complex number x + iy.
typedef struct {
    JvPoint factor, shift;
} JvViewMap;

// The place that is `column` pixels from the left edge and `row` pixels from the top.
JvPoint jv_view_point(JvSize size, double column, double row);

// Brings what was at `place` to the centre.
void jv_view_pan(JvScene *scene, JvPoint place);

// Divides the radius by `magnification`, which is positive. What is at `fixed` stays there.
// Returns false if it had to stop at the smallest radius.
bool jv_view_zoom(JvScene *scene, double magnification, JvPoint fixed);

// Zooms by the little that rounds the radius to four digits, which drops what the rounding of many
// small steps has left.
void jv_view_end_zoom(JvScene *scene, JvPoint fixed);

// Turns the picture counter-clockwise about its centre.
void jv_view_rotate(JvScene *scene, double degrees);

// Adds x + iy to c, times the radius if that is below 1: a close view shows a small change.
void jv_view_move_c(JvScene *scene, JvPoint by);

// Adds x + iy to c, whatever the view. A c with many digits keeps them all.
void jv_view_nudge_c(JvComplex *c, JvPoint by);

// Multiplies the radius by 2^doublings, and puts the centre at re + i im.
void jv_view_place(JvScene *scene, const mpfr_t re, const mpfr_t im, double doublings);

// Shows the whole set, upright, in a picture of the scene's size.
void jv_view_home(JvScene *scene);

// Shows the whole set at the scene's size and rotation. The radius is the default, 1, if that will
// do, and else a number of two digits.
void jv_view_show_set(JvScene *scene);

// For a view of the whole set that was chosen for a wide picture: widens it if the scene's size
// would cut off the sides of the set.
void jv_view_fit(JvScene *scene);

// Takes a place in the view of `from` to the place where `to` shows the same point of the plane.
// For views that are far apart, the numbers may be infinite.
JvViewMap jv_view_map(const JvScene *from, const JvScene *to);
