// Moves the scene in the ways that take more than a frame: following the set, diving and snapping.
#include "viewer/app/navigation.h"

constexpr double FOLLOWING_SLICE = 0.012;
constexpr double SNAPPING_SLICE = 0.008;

bool navigation_open(Navigation *navigation, JvError *error) {
    navigation->follower = jv_follower_create(error);
    navigation->snapper = navigation->follower ? jv_snapper_create(error) : nullptr;
    return navigation->snapper != nullptr;
}

void navigation_close(Navigation *navigation) {
    jv_follower_destroy(navigation->follower);
    jv_snapper_destroy(navigation->snapper);
    jv_complex_clear(&navigation->goal);
    jv_dive_clear(&navigation->dive);
    navigation->follower = nullptr;
    navigation->snapper = nullptr;
}

// A newer goal waits until the current one is reached. If it did not, a held arrow key would keep
// starting the work again, and nothing would ever show.
static void follow(Navigation *navigation, State *state) {
    if (!navigation->following || !jv_follower_started_from(navigation->follower, &state->scene)) {
        jv_complex_copy(&navigation->goal, &state->goal);
        jv_follower_start(navigation->follower, &state->scene, &navigation->goal);
    }
    JvError error;
    JvProgress progress =
        jv_follower_advance(navigation->follower, &state->scene, FOLLOWING_SLICE, &error);
    navigation->following = progress == JV_PROGRESS_MORE;
    if (navigation->following)
        return;
    const char *obstacle =
        progress == JV_PROGRESS_FAILED ? error.message : jv_follower_obstacle(navigation->follower);
    if (obstacle)
        state_warn(state, obstacle);
    state->has_goal = !obstacle && !jv_complex_equal(&navigation->goal, &state->goal);
}

static void dive(Navigation *navigation, State *state, double now) {
    if (!navigation->diving) {
        jv_dive_start(&navigation->dive, &state->scene, state->pointer);
    } else if (!jv_dive_advance(&navigation->dive, &state->scene, state->pointer,
                                now - navigation->dived_at)) {
        state_warn_of_deepest_zoom(state);
        state->diving = false;
    }
    navigation->dived_at = now;
}

static void snap(Navigation *navigation, State *state) {
    if (!navigation->snapping)
        jv_snapper_start(navigation->snapper, &state->scene);
    JV_LOCAL_COMPLEX(c);
    int period = 0;
    JvError error;
    JvProgress progress =
        jv_snapper_advance(navigation->snapper, &c, &period, SNAPPING_SLICE, &error);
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

void navigation_advance(Navigation *navigation, State *state, double now) {
    if (state->snapping)
        snap(navigation, state);
    navigation->snapping = state->snapping;
    navigation->following &= state->has_goal;
    bool dives = state->diving && !state->has_goal;
    if (state->has_goal)
        follow(navigation, state);
    if (dives)
        dive(navigation, state, now);
    navigation->diving = dives && state->diving;
}

void navigation_steer(Navigation *navigation, const State *state, const JvScene *surveyed,
                      const JvSurvey *survey) {
    if (navigation->diving)
        jv_dive_steer(&navigation->dive, surveyed, survey, state->pointer);
}
