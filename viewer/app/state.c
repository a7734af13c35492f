// All that the user can change from the window. Actions change it, and the window follows.
#include "viewer/app/state.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/dynamics/follow.h"
#include "common/platform/platform.h"
#include "common/scene/complex.h"
#include "viewer/app/shown.h"

constexpr double NEWS_SECONDS = 3;
constexpr double WARNING_SECONDS = 7;

// Where following is slow, a held key may take the goal only this far ahead of c.
constexpr double LONGEST_LEAD = 0.1;

void state_tell(State *state, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->notice.text, sizeof state->notice.text, format, arguments);
    va_end(arguments);
    state->notice.warning = false;
    state->notice.until = jv_seconds() + NEWS_SECONDS;
}

void state_warn(State *state, const char *text) {
    state_tell(state, "%s", text);
    state->notice.warning = true;
    state->notice.until = jv_seconds() + WARNING_SECONDS;
}

void state_warn_of_deepest_zoom(State *state) {
    char text[64];
    snprintf(text, sizeof text, "This is the deepest zoom: a radius of 1e%d",
             JV_MIN_RADIUS_EXPONENT);
    state_warn(state, text);
}

static double lead(const JvDecimal *goal, const JvDecimal *c) {
    return jv_decimal_to_double(goal) - jv_decimal_to_double(c);
}

void state_move_c(State *state, JvPoint by) {
    if (!state->has_goal && !jv_follow_applies(&state->scene)) {
        jv_view_move_c(&state->scene, by);
        return;
    }
    if (!state->has_goal)
        state->goal = state->scene.c;
    state->has_goal = true;
    JvPoint ahead = {lead(&state->goal.re, &state->scene.c.re),
                     lead(&state->goal.im, &state->scene.c.im)};
    if (hypot(ahead.x, ahead.y) < LONGEST_LEAD || ahead.x * by.x + ahead.y * by.y < 0)
        jv_view_nudge_c(&state->goal, by);
}

void state_set_c(State *state, const JvComplex *c) {
    state->has_goal = jv_follow_applies(&state->scene);
    *(state->has_goal ? &state->goal : &state->scene.c) = *c;
}

static unsigned overlays_given(const JvScene *before, const JvScene *after) {
    bool rays =
        after->rays.count > 0 && memcmp(&before->rays, &after->rays, sizeof after->rays) != 0;
    bool point =
        after->point.given &&
        !(before->point.given && jv_complex_equal(&before->point.value, &after->point.value));
    return (rays ? JV_SHOW_RAYS : 0) | (point ? JV_SHOW_ORBIT : 0);
}

void state_set_scene(State *state, const JvScene *scene) {
    JvComplex c = state->scene.c;
    bool same_view = jv_complex_equal(&scene->center, &state->scene.center) &&
                     jv_decimal_equal(&scene->radius, &state->scene.radius);
    unsigned given = overlays_given(&state->scene, scene);
    state->scene = *scene;
    if (given)
        state->scene.show = shown_overlays(scene) | given;
    state->has_goal &= same_view;
    if (same_view && !jv_complex_equal(&scene->c, &c) && jv_follow_applies(scene)) {
        state->scene.c = c;
        state_set_c(state, &scene->c);
    }
}

void state_add_save(State *state) {
    Save *save = state->save_count < STATE_MAX_SAVES ? malloc(sizeof *save) : nullptr;
    if (!save) {
        state_warn(state, "Not saved: too many pictures are waiting to be finished");
        return;
    }
    shown_scene_to_save(&save->scene, state);
    save->orbit_length = state->orbit_length;
    state->saves[state->save_count++] = save;
    state_tell_of_saving(state);
}

Save *state_take_save(State *state) {
    Save *first = state->saves[0];
    state->save_count--;
    for (int i = 0; i < state->save_count; i++)
        state->saves[i] = state->saves[i + 1];
    return first;
}

void state_tell_of_saving(State *state) {
    state_tell(state, "Finishing the picture to save it…");
}
