// The window's state, and what happens in a frame.
#include "viewer/window/window.h"

#include <math.h>

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/app/shown.h"
#include "viewer/gl/context.h"
#include "viewer/platform/platform.h"
#include "viewer/terminal/report.h"
#include "viewer/window/screen.h"
#include "viewer/window/wishes.h"

// Where the swap does not wait for the screen, the clock keeps motion from spinning.
constexpr double SHORTEST_FRAME = 1.0 / 165;

// A wait shows its progress once it is this long.
constexpr double PROGRESS_DELAY = 0.4;

// A gesture is over after this much stillness, so that a burst of the wheel is one gesture.
constexpr double GESTURE_GAP = 0.25;

constexpr double KEEPING_INTERVAL = 2; // While the scene moves by itself.

// The overlays' mathematics gets little of a frame while things move.
constexpr double FINDING_SLICE = 0.004;
constexpr double MOVING_FINDING_SLICE = 0.0006;

// Input that is read this soon after an update has probably been waiting for it to end.
constexpr double QUEUED_INPUT_GAP = 0.002;

bool window_open(Window *window, JvError *error) {
    for (int i = 0; i < action_count(); i++)
        window->help[i] = (HelpRow){action_at(i)->label, action_at(i)->help};
    window_resize(window, (JvSize){glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT)});
    if (window->state.lesson.count == 0)
        state_tell(&window->state, "Arrows move c.  Press h for help.");
    else if (!window->guide.plays)
        state_tell(&window->state, "PageDown goes on.  Press h for help.");
    window->guide.wants_backend = window->state.lesson.count > 0;
    window->busy_since = window->input_at = INFINITY;
    return pilot_open(&window->pilot, error) && guide_open(&window->guide, error) &&
           findings_open(&window->findings, error) && picture_open(&window->painter.picture, error);
}

void window_close(Window *window) {
    if (saver_needs_context(&window->saver, &window->state))
        saver_finish(&window->saver, &window->state, &window->painter.backends);
    pilot_close(&window->pilot);
    guide_close(&window->guide);
    findings_close(&window->findings);
    inset_close(&window->inset);
    canvas_close(window->canvas);
    picture_close(&window->painter.picture);
    backends_close_buffer(&window->painter.backends);
}

void window_resize(Window *window, JvSize size) {
    JvSize shown = context_limit(size);
    if ((shown.width < size.width || shown.height < size.height) && !window->fullscreen)
        glutReshapeWindow(shown.width, shown.height);
    window->size = window->state.scene.size = shown;
    first_view_fit(&window->first_view, &window->state);
    window->stale = window->unsettled = true;
    window->resized_at = jv_seconds();
}

// GLUT does not say when an event came, so one that has waited counts as having waited longest.
void window_note_input(Window *window) {
    double now = jv_seconds();
    bool queued = now < window->update_ended_at + QUEUED_INPUT_GAP;
    window->input_at = fmin(window->input_at, queued ? window->update_began_at : now);
    window->used_at = now;
    window->unsettled = true;
}

static void follow_input(Window *window) {
    if (input_active(&window->input)) {
        Keyboard keyboard = platform_keyboard();
        input_advance(&window->input, &window->state, &keyboard, jv_seconds());
        window->stale = true;
    }
    window->stale |= pilot_wanted(&window->state);
    pilot_advance(&window->pilot, &window->state, jv_seconds());
    wishes_follow(window);
}

static bool is_moving(const Window *window) {
    return input_active(&window->input) || pilot_wanted(&window->state) ||
           window->state.lesson.phase != LESSON_RESTING;
}

static bool is_handled(const Window *window) {
    return is_moving(window) || window->input.drag.motion;
}

static void follow_overlays(Window *window) {
    State *state = &window->state;
    shown_scene(&window->shown, state);
    if (state->help)
        window->shown.show = 0;
    window->painter.timed = (window->shown.show & JV_SHOW_TIMINGS) && !state->blank;
    inset_follow(&window->inset, state, &window->shown, &window->painter);
    double slice = is_handled(window) ? MOVING_FINDING_SLICE : FINDING_SLICE;
    bool found = findings_advance(&window->findings, &window->shown, slice);
    window->stale |= found != window->found;
    window->found = found;
    // Stepping stops at the orbit's last point.
    const JvOrbit *orbit = window->findings.orbits[ORBIT_OF_POINT];
    if (found && orbit && state->orbit_length > orbit->count)
        state->orbit_length = orbit->count;
}

static void tell_of_fall(Window *window) {
    char *news = window->painter.backends.news;
    if (!news[0])
        return;
    report("%s", news);
    state_warn(&window->state, news);
    news[0] = '\0';
    window->stale = true;
}

// About the highest count that a picture can show. Where there are skips, it is far over the moves.
static int steps_afforded(const JvChoices *choices) {
    return (int)fmin(choices->iterations, fmax(choices->most_moves, 32 * choices->base));
}

static bool paint(Window *window, JvError *error) {
    Painter *painter = &window->painter;
    painter->moving = is_handled(window);
    painter->surveys = window->pilot.diving;
    PainterResult result = painter_work(painter, &window->state.scene, error);
    if (painter->surveyed && window->pilot.diving)
        jv_dive_steer(&window->pilot.dive, &painter->scene, &painter->survey,
                      window->state.pointer);
    painter->surveyed = false;
    window->state.planned_iterations = steps_afforded(&painter->progressive.choices);
    window->stale |= result != PAINTER_WORKED;
    // A dead GPU may first seem only to share no buffers, so copying is news once it has worked.
    if (result == PAINTER_DREW || painter->backends.current == JV_BACKEND_CPU)
        tell_of_fall(window);
    if (result != PAINTER_REFUSED)
        return result != PAINTER_FAILED;
    // If nothing was ever planned, the scene is the command line's, and that is a wrong command.
    if (window->state.planned_iterations == 0)
        return false;
    window->state.diving = window->state.has_goal = false;
    history_drop_refused(&window->state.history, &painter->scene);
    window->unsettled = true;
    painter_retreat(painter, &window->state.scene);
    follow_overlays(window);
    state_warn(&window->state, error->message);
    return true;
}

// An update has one painter's slice, so that input waits no longer for the map.
static bool work_a_slice(Window *window, JvError *error) {
    double began = jv_seconds();
    follow_overlays(window);
    double now = jv_seconds();
    bool main_is_due = painter_next_work(&window->painter, &window->state.scene) <= now;
    window->insets_turn =
        inset_next_work(&window->inset) <= now && !(main_is_due && window->insets_turn);
    if (window->insets_turn)
        window->stale |=
            inset_work(&window->inset, &window->state, &window->painter, is_handled(window));
    window->overlay_seconds = jv_seconds() - began;
    return window->insets_turn || paint(window, error);
}

static void play(Window *window) {
    const Painter *painter = &window->painter;
    bool showing =
        painter->showing && jv_settings_same_picture(&painter->scene, &window->state.scene);
    guide_play(&window->guide, &window->state, showing, window->used_at, jv_seconds());
}

static void watch_progress(Window *window, double now) {
    const Painter *painter = &window->painter;
    bool drawing = !is_handled(window) && painter->progressive.stage != JV_STAGE_FINISHED &&
                   painter->progressive.stage != JV_STAGE_QUICK;
    bool busy = window->pilot.following || window->guide.waiting || painter->planning || drawing;
    window->busy_since = busy ? fmin(window->busy_since, now) : INFINITY;
    bool shown = now > window->busy_since + PROGRESS_DELAY;
    bool due = now > window->frame_at + painter_progress_interval(&window->painter);
    window->stale |= shown != window->progress_shown || (shown && due);
    window->progress_shown = shown;
}

// Finding a font can take longer than all else at launch, so the first picture does not wait for
// it.
static void seek_font(Window *window) {
    bool due =
        window->painter.picture.whole.filled || jv_seconds() > window->launched_at + PROGRESS_DELAY;
    if (window->font_sought || !due)
        return;
    JvError error;
    window->canvas = canvas_open(&error);
    if (!window->canvas)
        report("showing no text: %s", error.message);
    window->font_sought = window->stale = true;
}

// When the gesture in hand will count as over, or INFINITY if it is still going on.
static double settling_time(const Window *window) {
    if (!window->unsettled || is_handled(window))
        return INFINITY;
    double taken_at = fmax(window->painter.taken_at, window->inset.painter.taken_at);
    return fmax(taken_at, window->resized_at) + GESTURE_GAP;
}

static void remember(Window *window) {
    State *state = &window->state;
    double now = jv_seconds();
    bool settles = now >= settling_time(window);
    if (settles) {
        history_note(&state->history, &state->scene);
        window->unsettled = state->planned_iterations == 0 && window->painter.planning;
        // A driver may resize its buffers only at a swap, too late for the frame that it shows.
        window->stale |= window->resized_at > 0;
        window->resized_at = 0;
    }
    bool unattended = state->diving || state->lesson.phase == LESSON_FLYING;
    if (settles || (unattended && now > window->keeper.at + KEEPING_INTERVAL))
        window->stale |= !keeper_keep(&window->keeper, &window->first_view, &window->script, state);
}

bool window_update(Window *window) {
    double started = jv_seconds();
    follow_input(window);
    // The saver goes first, as the painter may be about to replace the picture that it wants.
    window->stale |= saver_advance(&window->saver, &window->state, &window->painter);
    JvError error;
    bool working = work_a_slice(window, &error);
    watch_progress(window, started);
    window->stale |= window->notice_shown != (started < window->state.notice.until);
    if (working && window->stale) {
        screen_show(window, started);
        working = context_check("showing the picture", &error);
    }
    if (working) {
        seek_font(window);
        remember(window);
        play(window);
    } else {
        window->failure = error;
    }
    window->update_began_at = started;
    window->update_ended_at = jv_seconds();
    return working && !window->state.wants_to_quit;
}

double window_next_update(const Window *window) {
    if (window->stale || is_moving(window))
        return window->frame_at + SHORTEST_FRAME;
    if (!window->found || painter_repeats(&window->painter, &window->state.scene))
        return 0;
    double work = painter_next_work(&window->painter, &window->state.scene);
    work = fmin(work, inset_next_work(&window->inset));
    work = fmin(work, fmin(settling_time(window), saver_next_work(&window->saver, &window->state)));
    work = fmin(work, script_next_look(&window->script));
    work = fmin(work, guide_next_turn(&window->guide, &window->state, window->used_at));
    if (window->fullscreen)
        work = fmin(work, window->screen_saver_due);
    return window->notice_shown ? fmin(work, window->state.notice.until) : work;
}
