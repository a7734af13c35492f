// All that the user can change from the window. Actions change it, and the window follows.
#include "viewer/app/state.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/base/text.h"
#include "common/dynamics/follow.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/overlay/map.h"
#include "viewer/terminal/terminal.h"

constexpr double NEWS_SECONDS = 3;
constexpr double WARNING_SECONDS = 7;

// Where following is slow, a held key may take the goal only this far ahead of c.
constexpr double LONGEST_LEAD = 0.1;

void state_close(State *state) {
    jv_scene_clear(&state->scene);
    jv_complex_clear(&state->goal);
    jv_palette_clear(&state->own_palette);
    history_close(&state->history);
    jv_scene_clear(&state->tour.scene);
    jv_scene_clear(&state->first_view.scene);
    jv_decimal_clear(&state->first_view.least_radius);
    while (state->save_count > 0)
        jv_scene_clear(&state->saves[--state->save_count].scene);
}

// ---- Notices

void state_tell(State *state, const char *format, ...) {
    JV_PRINT_ARGUMENTS(state->notice.text, format);
    state->notice.warning = false;
    state->notice.until = jv_seconds() + NEWS_SECONDS;
}

static void mark_as_warning(Notice *notice) {
    notice->warning = true;
    notice->until = jv_seconds() + WARNING_SECONDS;
}

void state_warn(State *state, const char *text) {
    state_tell(state, "%s", text);
    mark_as_warning(&state->notice);
}

void state_report(State *state, const char *format, ...) {
    char text[2 * sizeof(JvError)];
    JV_PRINT_ARGUMENTS(text, format);
    report("%s", text);
    state_warn(state, text);
}

void state_warn_of_deepest_zoom(State *state) {
    state_tell(state, "This is the deepest zoom: a radius of 1e%d", JV_MIN_RADIUS_EXPONENT);
    mark_as_warning(&state->notice);
}

// ---- Changing the scene

static double lead(const JvDecimal *goal, const JvDecimal *c) {
    return jv_decimal_to_double(goal) - jv_decimal_to_double(c);
}

void state_move_c(State *state, JvPoint by) {
    if (!state->has_goal && !jv_follow_applies(&state->scene)) {
        jv_view_move_c(&state->scene, by);
        return;
    }
    if (!state->has_goal)
        jv_complex_copy(&state->goal, &state->scene.c);
    state->has_goal = true;
    JvPoint ahead = {lead(&state->goal.re, &state->scene.c.re),
                     lead(&state->goal.im, &state->scene.c.im)};
    if (hypot(ahead.x, ahead.y) < LONGEST_LEAD || ahead.x * by.x + ahead.y * by.y < 0)
        jv_view_nudge_c(&state->goal, by);
}

void state_set_c(State *state, const JvComplex *c) {
    state->has_goal = jv_follow_applies(&state->scene);
    jv_complex_copy(state->has_goal ? &state->goal : &state->scene.c, c);
}

static unsigned overlays_given(const JvScene *before, const JvScene *after) {
    bool rays =
        after->rays.count > 0 && memcmp(&before->rays, &after->rays, sizeof after->rays) != 0;
    bool point =
        jv_complex_is_given(&after->point) && !jv_complex_equal(&before->point, &after->point);
    return (rays ? JV_SHOW_RAYS : 0) | (point ? JV_SHOW_ORBIT : 0);
}

void state_set_scene(State *state, const JvScene *scene) {
    JV_LOCAL_COMPLEX(c);
    jv_complex_copy(&c, &state->scene.c);
    bool same_view = jv_complex_equal(&scene->center, &state->scene.center) &&
                     jv_decimal_equal(&scene->radius, &state->scene.radius);
    unsigned given = overlays_given(&state->scene, scene);
    jv_scene_copy(&state->scene, scene);
    if (given)
        state->scene.show = shown_overlays(scene) | given;
    state->has_goal &= same_view;
    if (same_view && !jv_complex_equal(&scene->c, &c) && jv_follow_applies(scene)) {
        jv_complex_copy(&state->scene.c, &c);
        state_set_c(state, &scene->c);
    }
}

bool state_is_navigating(const State *state) {
    return state->has_goal || state->diving || state->snapping;
}

// ---- The scene as it is on screen

static const unsigned TEXT = JV_SHOW_STATUS | JV_SHOW_VERDICT | JV_SHOW_LABELS;

static unsigned usual_overlays(const JvScene *scene) {
    return TEXT | (scene->rays.count > 0 ? JV_SHOW_RAYS : 0) |
           (jv_complex_is_given(&scene->point) ? JV_SHOW_ORBIT : 0);
}

unsigned shown_overlays(const JvScene *scene) {
    return scene->show == JV_SHOW_AUTO ? usual_overlays(scene) : scene->show;
}

// Where auto would show more than text, the names stay, as `render` needs them.
void shown_set_overlays(JvScene *scene, unsigned show) {
    scene->show = show == TEXT && usual_overlays(scene) == TEXT ? JV_SHOW_AUTO : show;
}

bool shown_heeds_pointer(const JvScene *shown, const State *state) {
    return state->pointing && !state->pointer_parked && !map_holds(shown, state->pointer);
}

void shown_scene(JvScene *shown, const State *state) {
    jv_scene_copy(shown, &state->scene);
    shown->show = shown_overlays(shown) & ~(state->text_hidden ? TEXT | JV_SHOW_TIMINGS : 0);
    if (state->text_hidden)
        jv_caption_set(&shown->caption, "");
    if (!shown_heeds_pointer(shown, state))
        return;
    if (shown->set == JV_SET_MANDELBROT && (shown->show & JV_SHOW_MAP))
        jv_planes_point_at(&shown->c, shown, state->pointer);
    if ((shown->show & JV_SHOW_ORBIT) && !jv_complex_is_given(&shown->point))
        jv_planes_point_at(&shown->point, shown, state->pointer);
}

// A saved picture has no status line or timings. If `auto` shows only
// text, it has nothing but the caption.
static void shown_scene_to_save(JvScene *shown, const State *state) {
    shown_scene(shown, state);
    shown->show &= ~(unsigned)(JV_SHOW_STATUS | JV_SHOW_TIMINGS);
    if (state->scene.show == JV_SHOW_AUTO && !(shown->show & ~TEXT))
        shown->show = JV_SHOW_AUTO;
}

bool shown_follows_pointer(const State *state) {
    unsigned map = state->scene.set == JV_SET_MANDELBROT ? JV_SHOW_MAP : 0;
    return shown_overlays(&state->scene) & (JV_SHOW_ORBIT | JV_SHOW_GRID | map);
}

// ---- Saving

void state_add_save(State *state) {
    if (state->save_count == STATE_MAX_SAVES) {
        state_warn(state, "Not saved: too many pictures are waiting to be finished");
        return;
    }
    Save *save = &state->saves[state->save_count++];
    shown_scene_to_save(&save->scene, state);
    save->orbit_length = state->orbit_length;
    state_tell_of_saving(state);
}

static void copy_save(Save *to, const Save *from) {
    jv_scene_copy(&to->scene, &from->scene);
    to->orbit_length = from->orbit_length;
}

void state_take_save(State *state, Save *save) {
    assert(state->save_count > 0);
    copy_save(save, &state->saves[0]);
    state->save_count--;
    for (int i = 0; i < state->save_count; i++)
        copy_save(&state->saves[i], &state->saves[i + 1]);
    jv_scene_clear(&state->saves[state->save_count].scene);
}

void state_tell_of_saving(State *state) {
    state_tell(state, "Finishing the picture to save it…");
}

// ---- The position in a tour

bool tour_step_is_left(const TourPosition *position, const JvScene *scene) {
    return position->phase == TOUR_RESTING && position->known &&
           (jv_settings_differing(scene, &position->scene) & ~jv_setting_named("size"));
}

// The tour may have lost steps since the number was noted.
void tour_recall(TourPosition *position, int step) {
    int last_step = position->count > 0 ? position->count - 1 : 0;
    position->last = position->step;
    position->step = step < last_step ? step : last_step;
    position->phase = position->count > 0 ? TOUR_RECALLING : TOUR_RESTING;
    position->known = false;
}

void tour_go_to(TourPosition *position, int step, Pace pace) {
    tour_recall(position, step);
    position->phase = TOUR_DEPARTING;
    position->pace = pace;
}

bool tour_move(TourPosition *position, const JvScene *scene, int direction) {
    if (position->count == 0)
        return false;
    int next = position->step + direction;
    bool exists = next >= 0 && next < position->count;
    if (tour_step_is_left(position, scene) && (direction < 0 || !exists))
        tour_go_to(position, position->step, PACE_RETURN);
    else if (exists)
        tour_go_to(position, next, direction < 0 ? PACE_RETURN : PACE_NORMAL);
    else
        return false;
    return true;
}

StepLabel tour_step_label(const TourPosition *position) {
    StepLabel label = {""};
    if (position->count > 0)
        snprintf(label.text, sizeof label.text, "%d/%d", position->step + 1, position->count);
    return label;
}

// ---- The first view

void first_view_note(State *state, bool shows_set) {
    jv_scene_copy(&state->first_view.scene, &state->scene);
    state->first_view.step = state->tour.step;
    if (shows_set)
        jv_decimal_copy(&state->first_view.least_radius, &state->scene.radius);
}

bool first_view_is_left(const State *state) {
    return state->tour.step != state->first_view.step ||
           (jv_settings_differing(&state->scene, &state->first_view.scene) &
            ~jv_setting_named("size"));
}

void first_view_fit(State *state) {
    if (!jv_decimal_is_given(&state->first_view.least_radius) || first_view_is_left(state))
        return;
    jv_decimal_copy(&state->scene.radius, &state->first_view.least_radius);
    jv_view_fit(&state->scene);
    jv_decimal_copy(&state->first_view.scene.radius, &state->scene.radius);
}
