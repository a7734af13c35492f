// Moves a scene's view and its c, and converts between points of the plane and positions on screen.
// The arithmetic is done on the exact decimals, so it works at any depth.
//
// A number that moves is rounded to a millionth of the radius or finer, which is much less than a
// pixel. A number that does not move keeps every digit. No result leaves the limits of a scene.
#pragma once

#include "common/scene/scene.h"

// A number that moves keeps this many decimals past the first digit of the radius.
enum { JV_VIEW_DIGITS = 6 };

// A transform takes p to factor * p + shift, where each point is the complex number x + iy.
typedef struct {
    JvPoint factor, shift;
} JvViewTransform;

// The position that is `column` pixels from the left edge and `row` pixels from the top.
JvPoint jv_view_point(JvSize size, double column, double row);

// Brings the point that is at `position` to the centre.
void jv_view_pan(JvScene *scene, JvPoint position);

// Divides the radius by `magnification`, which must be positive. The point at the position `fixed`
// stays there. Returns false if the zoom had to stop at the smallest radius.
bool jv_view_zoom(JvScene *scene, double magnification, JvPoint fixed);

// Zooms very slightly, so that the radius has only four digits. This removes the rounding errors
// that many small steps have left in it.
void jv_view_end_zoom(JvScene *scene, JvPoint fixed);

// Turns the picture counter-clockwise about its centre.
void jv_view_rotate(JvScene *scene, double degrees);

// Adds x + iy to c. If the radius is below 1, the step is multiplied by the radius, because a close
// view shows even a small change of c.
void jv_view_move_c(JvScene *scene, JvPoint by);

// Adds x + iy to c, whatever the view. A c with many digits keeps them all.
void jv_view_nudge_c(JvComplex *c, JvPoint by);

// Multiplies the radius by 2^doublings, and puts the centre at re + i im.
void jv_view_center_and_scale(JvScene *scene, const mpfr_t re, const mpfr_t im, double doublings);

// Shows the whole set, upright, in a picture of the scene's size.
void jv_view_home(JvScene *scene);

// Shows the whole set at the scene's size and rotation. The radius is the default, 1, if the set
// fits in that. Otherwise it is a number of two digits.
void jv_view_show_set(JvScene *scene);

// Takes a view of the whole set that was chosen for a wide picture, and widens it if the scene's
// size would cut off the sides of the set.
void jv_view_fit(JvScene *scene);

// The transform that takes a position in the view of `from` to the position where `to` shows the
// same point of the plane. If the views are far apart, its numbers may be infinite.
JvViewTransform jv_view_transform(const JvScene *from, const JvScene *to);

// A scene has two planes. The main plane is the one that `set` names. The map shows the other.

// Makes the scene that the map shows, in a picture of this size. Its iterations, samples, kernel
// and arithmetic are `auto`.
void jv_planes_map(JvScene *map, const JvScene *scene, JvSize size);

// Stores the view of `map`, after it was panned or zoomed, as the view of the scene's map.
void jv_planes_set_map_view(JvScene *scene, const JvScene *map);

// Makes the other plane the main one. Each plane keeps its own view, and `point` is dropped.
void jv_planes_swap(JvScene *scene);

// Finds the point of the main plane that is at `position`, with the digits that the view needs.
void jv_planes_point_at(JvComplex *point, const JvScene *scene, JvPoint position);

// The position on screen of a point of the main plane, at any depth. If the point is far away, the
// numbers may be infinite.
JvPoint jv_planes_position_of(const JvScene *scene, const JvComplex *point);

// The transform that takes a point x + iy of the main plane to its position on screen. It works in
// doubles, so it is useful only down to a radius of about 1e-12.
JvViewTransform jv_planes_to_screen(const JvScene *scene);
