// The views that follow a Julia set while c goes along a path.
#include "common/tour/trail.h"

#include <stdlib.h>

#include "common/base/error.h"
#include "common/dynamics/follow.h"
#include "common/platform/platform.h"

enum { CURVE_LEGS = 64 };

struct JvTrail {
    JvPath path;
    int legs;
    JvScene goal;
    JvScene corners[CURVE_LEGS + 1]; // Only those that are used take up memory.
    int last_known;                  // Of the corners.
    JvScene between;                 // The last view that was no corner.
    JvFollower *follower;            // For the job in hand, or NULL.
    double share;                    // Where that job ends.
    bool lost;
};

JvTrail *jv_trail_create(JvError *error) {
    JvTrail *trail = calloc(1, sizeof *trail);
    if (!trail)
        jv_fail(error, JV_FAILED, "out of memory");
    return trail;
}

// A follower that has done a job rounds the next one differently, so each job has its own.
static void drop_job(JvTrail *trail) {
    jv_follower_destroy(trail->follower);
    trail->follower = nullptr;
}

void jv_trail_destroy(JvTrail *trail) {
    if (trail)
        drop_job(trail);
    free(trail);
}

void jv_trail_start(JvTrail *trail, const JvScene *from, const JvScene *to, JvPath path,
                    bool zooms) {
    drop_job(trail);
    trail->path = path;
    trail->legs = path.shape == JV_PATH_LINE ? 1 : CURVE_LEGS;
    trail->goal = *to;
    trail->corners[0] = *from;
    trail->corners[0].follow = JV_YES;
    if (zooms && jv_decimal_log2(&to->radius) < jv_decimal_log2(&from->radius))
        trail->corners[0].radius = to->radius;
    trail->last_known = 0;
    trail->lost = false;
}

// Follows the set from a corner to `share`, which is on the leg after it.
static JvProgress follow_leg(JvTrail *trail, int corner, double share, JvScene *view,
                             double deadline, JvError *error) {
    if (!trail->follower || trail->share != share) {
        drop_job(trail);
        trail->follower = jv_follower_create(error);
        if (!trail->follower)
            return JV_PROGRESS_FAILED;
        trail->share = share;
        *view = trail->corners[corner];
        jv_path_c(&view->c, trail->path, &trail->corners[0], &trail->goal, share);
        jv_follower_start(trail->follower, &trail->corners[corner], &view->c);
    }
    JvProgress progress =
        jv_follower_advance(trail->follower, view, deadline - jv_seconds(), error);
    if (progress != JV_PROGRESS_MORE) {
        trail->lost |= jv_follower_obstacle(trail->follower) != nullptr;
        drop_job(trail);
    }
    return progress;
}

JvProgress jv_trail_view(JvTrail *trail, double share, const JvScene **view, double seconds,
                         JvError *error) {
    double deadline = jv_seconds() + seconds;
    int corner = (int)(share * trail->legs);
    for (; trail->last_known < corner; trail->last_known++) {
        int next = trail->last_known + 1;
        JvProgress progress = follow_leg(trail, trail->last_known, (double)next / trail->legs,
                                         &trail->corners[next], deadline, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    bool at_corner = corner == share * trail->legs;
    *view = at_corner ? &trail->corners[corner] : &trail->between;
    return at_corner ? JV_PROGRESS_DONE
                     : follow_leg(trail, corner, share, &trail->between, deadline, error);
}

bool jv_trail_is_lost(const JvTrail *trail) {
    return trail->lost;
}
