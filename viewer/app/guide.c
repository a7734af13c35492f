// Flies the scene from step to step.
#include "viewer/app/guide.h"

#include <math.h>
#include <stdlib.h>

#include "viewer/app/pilot.h"
#include "viewer/terminal/report.h"

constexpr double FOLLOWING_SLICE = 0.012;

constexpr double LONGEST_RETURN = 1.5; // Nobody wants to sit through a long dive backwards.

// Unattended play waits this long for a visitor who has wandered off.
constexpr double VISITOR_SECONDS = 30;

bool guide_open(Guide *guide, JvError *error) {
    guide->travel = jv_travel_create(error);
    return guide->travel != nullptr;
}

void guide_close(Guide *guide) {
    jv_travel_destroy(guide->travel);
    guide->travel = nullptr;
}

static JvProgress recall(Guide *guide, Lesson *lesson, JvError *error) {
    JvProgress progress =
        jv_tour_scene(guide->tour, lesson->step, &lesson->scene, FOLLOWING_SLICE, error);
    lesson->known = progress == JV_PROGRESS_DONE;
    if (lesson->known && lesson->phase == LESSON_RECALLING)
        lesson->phase = LESSON_RESTING;
    return progress;
}

static double flight_seconds(const Guide *guide, const Lesson *lesson) {
    if (lesson->pace == PACE_CUT)
        return 0;
    if (lesson->pace == PACE_TRAVEL)
        return jv_tour_step(guide->tour, lesson->step).seconds;
    if (lesson->last == lesson->step)
        return LONGEST_RETURN;
    return fmin(jv_tour_step(guide->tour, lesson->last).seconds, LONGEST_RETURN);
}

static JvProgress depart(Guide *guide, State *state, double now, JvError *error) {
    Lesson *lesson = &state->lesson;
    JvProgress progress = jv_tour_depart(guide->tour, guide->travel, &state->scene, lesson->last,
                                         lesson->step, FOLLOWING_SLICE, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    lesson->phase = LESSON_FLYING;
    state->has_goal = state->diving = state->snapping = false;
    state->orbit_length = 0;
    state->pointer_parked = true;
    guide->departed_at = now;
    guide->seconds = flight_seconds(guide, lesson);
    guide->flown = state->scene;
    guide->kept = 0;
    guide->wants_backend = lesson->count > 0;
    return progress;
}

static void copy_settings(JvScene *to, const JvScene *from, JvSettingBits which) {
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        char *text = which & jv_setting_bit(setting) ? jv_setting_print(setting, from) : nullptr;
        JvError never; // What a setting prints, it can parse.
        if (text)
            jv_setting_parse(setting, to, text, &never);
        free(text);
    }
}

// A user who takes hold of the view or of c ends the flight. Any other change comes along.
static JvProgress fly(Guide *guide, State *state, double now, JvError *error) {
    JvSettingBits changed = jv_settings_differing(&state->scene, &guide->flown);
    if ((changed & jv_settings_of_view()) || pilot_wanted(state)) {
        state->lesson.phase = LESSON_RESTING;
        return JV_PROGRESS_DONE;
    }
    guide->kept |= changed | jv_setting_named("size");
    double share = guide->seconds > 0 ? (now - guide->departed_at) / guide->seconds : 1;
    if (share >= 1) {
        guide->flown = state->lesson.scene;
        state->lesson.phase = LESSON_RESTING;
    } else {
        JvProgress progress =
            jv_travel_scene(guide->travel, share, &guide->flown, FOLLOWING_SLICE, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    copy_settings(&guide->flown, &state->scene, guide->kept);
    state->scene = guide->flown;
    return JV_PROGRESS_DONE;
}

void guide_advance(Guide *guide, State *state, double now) {
    Lesson *lesson = &state->lesson;
    state->history.tour_step = lesson->step;
    guide->waiting = false;
    if (lesson->phase == LESSON_RESTING)
        return;
    guide->shown_at = 0;
    JvError error;
    JvProgress progress = lesson->known ? JV_PROGRESS_DONE : recall(guide, lesson, &error);
    if (progress == JV_PROGRESS_DONE && lesson->phase == LESSON_DEPARTING)
        progress = depart(guide, state, now, &error);
    if (progress == JV_PROGRESS_DONE && lesson->phase == LESSON_FLYING)
        progress = fly(guide, state, now, &error);
    guide->waiting = progress == JV_PROGRESS_MORE;
    if (progress == JV_PROGRESS_FAILED) {
        lesson->phase = LESSON_RESTING;
        report("%s", error.message);
        state_warn(state, error.message);
    }
}

double guide_next_turn(const Guide *guide, const State *state, double used_at) {
    const Lesson *lesson = &state->lesson;
    if (!guide->plays || lesson->count < 2 || lesson->phase != LESSON_RESTING ||
        guide->shown_at == 0)
        return INFINITY;
    double due = guide->shown_at + jv_tour_step(guide->tour, lesson->step).hold;
    bool visited = state->prompt.open || state->help || lesson_is_left(lesson, &state->scene);
    return visited ? fmax(due, used_at + VISITOR_SECONDS) : due;
}

void guide_play(Guide *guide, State *state, bool showing, double used_at, double now) {
    Lesson *lesson = &state->lesson;
    if (showing && guide->shown_at == 0 && lesson->phase == LESSON_RESTING)
        guide->shown_at = now;
    if (now < guide_next_turn(guide, state, used_at))
        return;
    state->prompt.open = state->help = false;
    history_note(&state->history, &state->scene);
    lesson_go(lesson, (lesson->step + 1) % lesson->count, PACE_TRAVEL);
}
