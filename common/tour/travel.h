// The way from one scene to another, however deep or far apart they are.
//
// The view pans and zooms smoothly. c moves along a path. The rotation, the colours' density and
// offset, the point, the map's view and a given number of iterations blend. What is forced comes
// from the deeper end, which it suits. All else is the goal's from the first moment, and another
// plane or power is a cut.
#pragma once

#include "common/base/slices.h"
#include "common/tour/path.h"

typedef struct {
    JvPath path;
    bool follows;        // The view moves with the set, and not straight to the goal's centre.
    bool zooms;          // While it follows: the goal has a radius of its own.
    bool whole_turns;    // An angle changes by the full difference, and not the short way round.
    bool short_rotation; // The view's rotation goes the short way even so.
    bool backwards;      // The journey is made from its end to its start.
} JvRoute;

typedef struct JvTravel JvTravel;

JvTravel *jv_travel_create(JvError *error);
void jv_travel_destroy(JvTravel *travel); // NULL is allowed.

// Copies the scenes, and drops the journey in hand. A route of all zeros is the direct one.
void jv_travel_start(JvTravel *travel, const JvScene *from, const JvScene *to, JvRoute route);

// The scene after this share of the journey's time: exactly the first at 0 or less, and exactly
// the last at 1 or more. It does not depend on what was asked before.
//
// Only a route that follows the set can need more than `seconds`, which may be INFINITY. Then
// `scene` is untouched, and the next call finishes that share in place of its own, so that a caller
// that goes by the clock still gets its frames.
JvProgress jv_travel_scene(JvTravel *travel, double share, JvScene *scene, double seconds,
                           JvError *error);
