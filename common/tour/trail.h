// The views that follow a Julia set while c goes along a path, a slice of time at a time.
//
// A curve is cut into a fixed number of straight legs, and each view is found afresh from the start
// of its leg. So a view depends on its share of the way alone, and not on the frames before it.
#pragma once

#include "common/base/slices.h"
#include "common/tour/path.h"

typedef struct JvTrail JvTrail;

JvTrail *jv_trail_create(JvError *error);
void jv_trail_destroy(JvTrail *trail); // NULL is allowed.

// Starts from the view of `from`, towards the c of `to`. If it `zooms` to a smaller radius, the
// trail starts with that radius, so that its centres have the digits for it.
void jv_trail_start(JvTrail *trail, const JvScene *from, const JvScene *to, JvPath path,
                    bool zooms);

// Works for about `seconds` at most, on the view at a share from 0 to 1. When it is done, `*view`
// points to a scene with its c, centre, radius and rotation, until the next call.
JvProgress jv_trail_view(JvTrail *trail, double share, const JvScene **view, double seconds,
                         JvError *error);

// Whether the set could not be followed as far as some view that was asked for.
bool jv_trail_is_lost(const JvTrail *trail);
