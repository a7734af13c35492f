// Moves a zoomed view with its Julia set while c changes, a slice of time at a time.
//
// The orbit of the centre magnifies the view until it is about as large as the set. At that size, a
// change of c moves things only a little. So we keep that large view, and pull it back along the
// orbit under the new c.
#pragma once

#include "common/base/error.h"
#include "common/scene/scene.h"

typedef struct JvFollower JvFollower;

// Whether the view would move: it is of a Julia set, `follow` is on, and it is small beside its
// distance from 0.
bool jv_follow_applies(const JvScene *scene);

JvFollower *jv_follower_create(JvError *error);
void jv_follower_destroy(JvFollower *follower); // NULL is allowed.

// Drops any unfinished job, and starts to take `scene` to `c` in a straight line. If the view is
// the one that the last job started or ended with, its orbit is used again. The way back to the
// first c then ends in exactly the first view.
void jv_follower_start(JvFollower *follower, const JvScene *scene, const JvComplex *c);

// Whether `scene` still has the set and the view that the job started from.
bool jv_follower_started_from(const JvFollower *follower, const JvScene *scene);

// Works for about `seconds` at most, which may be INFINITY. When it is done, it sets the c, centre,
// radius and rotation of `scene`.
JvProgress jv_follower_advance(JvFollower *follower, JvScene *scene, double seconds,
                               JvError *error);

// Roughly how much of the job is done, from 0 to 1.
double jv_follower_share(const JvFollower *follower);

// Returns a sentence that says why the finished job held c short of its goal, or NULL if c got
// there.
const char *jv_follower_obstacle(const JvFollower *follower);

// Does a whole job. It fails with JV_BAD_INPUT if c was held, and the scene is then as far as it
// got.
bool jv_follow(JvFollower *follower, JvScene *scene, const JvComplex *c, JvError *error);
