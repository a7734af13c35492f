// A transition is the animation from one scene to another, however deep or far apart they are.
//
// The view pans and zooms smoothly, and c moves along a path. These settings are blended: the
// rotation, the density and offset of the colours, the point, the map's view, and the iterations if
// both scenes give a number. The kernel and the arithmetic come from the deeper scene, because what
// can draw that scene can draw all the rest. Every other setting has the goal's value from the
// first moment. If the plane or the power changes, the transition is a cut.
#pragma once

#include "common/tour/paths.h"

// How a transition gets to its goal. All zeros is the direct route.
typedef struct {
    JvCPath path;
    bool follows;        // The view moves with the set, and not straight to the goal's centre.
    bool zooms;          // The goal has a radius of its own. It matters only if the view follows.
    bool whole_turns;    // An angle changes by the full difference, and not the short way round.
    bool short_rotation; // The view's rotation goes the short way even with `whole_turns`.
    bool backwards;      // The route is played from its end to its start.
} JvRoute;

// It starts as all zeros, and must be cleared at the end. It points into itself once it is started.
typedef struct {
    JvScene from, to;
    const JvScene *start, *end; // The same two scenes, swapped if the route is backwards.
    JvRoute route;
    JvFollowPath follow_path;
    bool unfinished;
    double share; // The share of the call that was left unfinished.
} JvTransition;

void jv_transition_clear(JvTransition *transition);

// Starts a new transition in place of the current one. It copies the scenes.
void jv_transition_start(JvTransition *transition, const JvScene *from, const JvScene *to,
                         JvRoute route);

// Finds the scene after this share of the transition's time. It is exactly `from` at 0 or less, and
// exactly `to` at 1 or more. It does not depend on what was asked for before.
//
// Only a route that follows the set can need more time than `seconds`, which may be INFINITY. Then
// the result is JV_PROGRESS_MORE and `scene` is unchanged. The next call ignores its own share and
// finishes this one. Otherwise a caller whose share comes from the clock would never get a frame.
JvProgress jv_transition_scene(JvTransition *transition, double share, JvScene *scene,
                               double seconds, JvError *error);
