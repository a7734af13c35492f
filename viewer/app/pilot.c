// Moves the scene in the ways that take more than a frame: following the set, diving and snapping.
#include "viewer/app/pilot.h"

#include "common/scene/complex.h"

constexpr double FOLLOWING_SLICE = 0.012;
constexpr double SNAPPING_SLICE = 0.008;

bool pilot_open(Pilot *pilot, JvError *error) {
    pilot->follower = jv_follower_create(error);
    pilot->snapper = pilot->follower ? jv_snapper_create(error) : nullptr;
    return pilot->snapper != nullptr;
}

void pilot_close(Pilot *pilot) {
    jv_follower_destroy(pilot->follower);
    jv_snapper_destroy(pilot->snapper);
    pilot->follower = nullptr;
    pilot->snapper = nullptr;
}

bool pilot_wanted(const State *state) {
    return state->has_goal || state->diving || state->snapping;
}

// A newer goal waits for the job in hand, or a held arrow would never show anything.
static void follow(Pilot *pilot, State *state) {
    if (!pilot->following || !jv_follower_started_from(pilot->follower, &state->scene)) {
        pilot->goal = state->goal;
        jv_follower_start(pilot->follower, &state->scene, &pilot->goal);
    }
    JvError error;
    JvProgress progress =
        jv_follower_advance(pilot->follower, &state->scene, FOLLOWING_SLICE, &error);
    pilot->following = progress == JV_PROGRESS_MORE;
    if (pilot->following)
        return;
    const char *obstacle =
        progress == JV_PROGRESS_FAILED ? error.message : jv_follower_obstacle(pilot->follower);
    if (obstacle)
        state_warn(state, obstacle);
    state->has_goal = !obstacle && !jv_complex_equal(&pilot->goal, &state->goal);
}

static void dive(Pilot *pilot, State *state, double now) {
    if (!pilot->diving) {
        jv_dive_start(&pilot->dive, &state->scene, state->pointer);
    } else if (!jv_dive_advance(&pilot->dive, &state->scene, state->pointer,
                                now - pilot->dived_at)) {
        state_warn_of_deepest_zoom(state);
        state->diving = false;
    }
    pilot->dived_at = now;
}

static void snap(Pilot *pilot, State *state) {
    if (!pilot->snapping)
        jv_snapper_start(pilot->snapper, &state->scene);
    JvComplex c;
    int period = 0;
    JvError error;
    JvProgress progress = jv_snapper_advance(pilot->snapper, &c, &period, SNAPPING_SLICE, &error);
    state->snapping = progress == JV_PROGRESS_MORE;
    if (progress == JV_PROGRESS_DONE) {
        state_set_c(state, &c);
        state_tell(state, "The centre of period %d", period);
    } else if (progress == JV_PROGRESS_FAILED) {
        state_warn(state, error.message);
    } else {
        state_tell(state, "Seeking the centre…");
    }
}

void pilot_advance(Pilot *pilot, State *state, double now) {
    if (state->snapping)
        snap(pilot, state);
    pilot->snapping = state->snapping;
    pilot->following &= state->has_goal;
    bool dives = state->diving && !state->has_goal;
    if (state->has_goal)
        follow(pilot, state);
    if (dives)
        dive(pilot, state, now);
    pilot->diving = dives && state->diving;
}
