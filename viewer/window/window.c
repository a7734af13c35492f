// One update of the window: input changes the state, the viewport works for a slice, and the screen
// is drawn again if it is out of date. Start reading at window_update.
#include "viewer/window/window.h"

#include <math.h>

#include <GL/freeglut.h>

#include "viewer/app/backend_choice.h"
#include "viewer/gl/context.h"
#include "viewer/platform/platform.h"

// Where swapping the buffers does not wait for the screen, this keeps motion from using a whole
// core.
constexpr double SHORTEST_FRAME = 1.0 / 165;

// A wait shows its progress once it is this long.
constexpr double PROGRESS_DELAY = 0.4;

// A gesture is over after this long without a change, so that a burst of the wheel is one gesture.
constexpr double GESTURE_GAP = 0.25;

constexpr double AUTOSAVE_INTERVAL = 2; // While the scene moves by itself.

bool window_open(Window *window, double launched_at, JvError *error) {
    window->schedule = (Schedule){.launched_at = launched_at, .busy_since = INFINITY};
    window_resize(window, (JvSize){glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT)});
    if (window->state.tour.count == 0)
        state_tell(&window->state, "Arrows move c.  Press h for help.");
    else if (!window->player.plays)
        state_tell(&window->state, "PageDown goes on.  Press h for help.");
    return navigation_open(&window->navigation, error) && overlays_open(&window->overlays, error) &&
           viewport_open(&window->viewport, error);
}

void window_attach(Window *window, JvJob *job) {
    window->job = job;
    viewport_attach(&window->viewport, job);
}

void window_close(Window *window) {
    if (export_queue_needs_context(&window->exports, &window->state))
        export_queue_finish(&window->exports, &window->state, window->job);
    navigation_close(&window->navigation);
    overlays_close(&window->overlays);
    viewport_close(&window->viewport);
}

// ---- Events

void window_invalidate(Window *window) {
    window->schedule.stale = true;
}

void window_resize(Window *window, JvSize size) {
    desktop_note_size(&window->desktop, &window->state, size);
    window->schedule.stale = window->schedule.unsettled = true;
    window->schedule.resized_at = jv_seconds();
}

void window_note_input(Window *window) {
    timings_note_input(&window->timings, window->schedule.update);
    window->schedule.used_at = jv_seconds();
    window->schedule.stale = window->schedule.unsettled = true;
}

// ---- Moving the scene

// Whether the scene changes in every frame, even without new events.
static bool is_animated(const Window *window) {
    return input_active(&window->input) || state_is_navigating(&window->state) ||
           window->state.tour.phase != TOUR_RESTING;
}

static bool is_moving(const Window *window) {
    return is_animated(window) || window->input.drag.motion;
}

static void move_scene(Window *window) {
    State *state = &window->state;
    Schedule *schedule = &window->schedule;
    if (input_active(&window->input)) {
        Keyboard keyboard = platform_keyboard();
        input_advance(&window->input, state, &keyboard, jv_seconds());
        schedule->stale = true;
    }
    schedule->stale |= state_is_navigating(state);
    navigation_advance(&window->navigation, state, jv_seconds());

    TourEvents events = tour_player_advance(&window->player, state, jv_seconds());
    schedule->stale |= events.changed;
    schedule->unsettled |= events.changed;
    if (events.step_began) {
        JvBackendChoice asked = jv_tour_step(window->player.tour, state->tour.step).backend;
        backend_use_for_step(window->job, state, asked, window->steps_backend);
        window->steps_backend = asked;
    }
    desktop_follow(&window->desktop, state);
    for (; state->backend_steps > 0; state->backend_steps--)
        backend_use_next(window->job, state);
}

// ---- Working on the pictures

static void follow_overlays(Window *window) {
    window->schedule.stale |=
        overlays_follow(&window->overlays, &window->state, window->job, is_moving(window));
}

static bool shows_chart(const Window *window) {
    return (window->overlays.shown.show & JV_SHOW_TIMINGS) && !window->state.blank;
}

// About the highest count that a picture can show. With BLA steps it is far above the moves.
static int steps_afforded(const JvChoices *choices) {
    return (int)fmin(choices->iterations, fmax(choices->most_moves, 32 * choices->base));
}

// Goes back from a scene that cannot be drawn right, and says why.
static void revert(Window *window, const JvError *why) {
    State *state = &window->state;
    state->diving = state->has_goal = false;
    history_drop_refused(&state->history, &window->viewport.scene);
    window->schedule.unsettled = true;
    viewport_revert(&window->viewport, &state->scene);
    follow_overlays(window);
    state_warn(state, why->message);
}

static ViewportResult work_on_picture(Window *window, JvError *error) {
    State *state = &window->state;
    Viewport *viewport = &window->viewport;
    ViewportRequest request = {
        .scene = &state->scene,
        .moving = is_moving(window),
        .survey = window->navigation.diving,
        .timed = shows_chart(window),
        .screen_seconds = window->schedule.screen_seconds,
    };
    ViewportResult result = viewport_work(viewport, &request, error);
    if (result.surveyed)
        navigation_steer(&window->navigation, state, &viewport->scene, &viewport->survey);
    state->planned_iterations = steps_afforded(&viewport->progressive.choices);
    window->schedule.stale |= result.outcome != OUTCOME_NOTHING_NEW;
    window->schedule.stale |=
        backend_tell_of_fallback(window->job, state, result.outcome == OUTCOME_DREW);
    if (result.outcome != OUTCOME_REFUSED)
        return result;
    // If nothing was ever planned, the scene is the command line's, and that is a wrong command.
    if (state->planned_iterations == 0)
        return (ViewportResult){.outcome = OUTCOME_FAILED};
    revert(window, error);
    return result;
}

// Only one viewport has a slice in each update, so that the map does not make input wait longer.
// Returns true if it was the map's turn.
static bool work_on_overlays(Window *window) {
    Schedule *schedule = &window->schedule;
    follow_overlays(window);
    double now = jv_seconds();
    bool main_is_due = viewport_next_work(&window->viewport, &window->state.scene) <= now;
    schedule->maps_turn =
        overlays_next_map_work(&window->overlays) <= now && !(main_is_due && schedule->maps_turn);
    if (schedule->maps_turn)
        schedule->stale |= overlays_work_on_map(&window->overlays, &window->state,
                                                is_moving(window), schedule->screen_seconds);
    return schedule->maps_turn;
}

// ---- The screen

// What the picture is waiting for. The name is NULL if there is nothing.
static Wait current_wait(const Window *window) {
    JvStage stage = window->viewport.progressive.stage;
    if (window->navigation.following)
        return (Wait){"following the set", jv_follower_share(window->navigation.follower)};
    if (window->player.waiting)
        return (Wait){"following the set", NAN};
    if (viewport_is_planning(&window->viewport))
        return (Wait){"preparing", jv_job_planned_share(window->job)};
    if (is_moving(window) || stage == JV_STAGE_FINISHED || stage == JV_STAGE_QUICK)
        return (Wait){0};
    return (Wait){stage == JV_STAGE_SAMPLING ? "smoothing" : "drawing",
                  fmin(0.99, jv_job_cost(window->job).share)};
}

// The screen also goes out of date when a notice ends, and while a wait shows its progress.
static void watch_the_clock(Window *window, double now) {
    Schedule *schedule = &window->schedule;
    schedule->busy_since = current_wait(window).name ? fmin(schedule->busy_since, now) : INFINITY;
    bool shown = now > schedule->busy_since + PROGRESS_DELAY;
    double interval = viewport_progress_interval(&window->viewport, schedule->screen_seconds);
    schedule->stale |= shown != schedule->progress_shown ||
                       (shown && now > schedule->frame_at + interval) ||
                       schedule->notice_shown != (now < window->state.notice.until);
    schedule->progress_shown = shown;
}

// Adds the time of drawing to a frame that the viewport has timed. The overlays are no part of it,
// or the chart would be timing itself.
static void add_to_chart(Window *window, ViewportResult result, FrameClock clock) {
    result.time.seconds[FRAME_DRAW] = clock.picture_drawn - clock.began;
    // A frame in motion may be a kernel's first, unless earlier ones have been drawn that way.
    bool warm = window->viewport.timed_frames > 0 || window->stopwatch.running_on;
    if (result.measured && warm && viewport_shows(&window->viewport, &window->state.scene))
        stopwatch_add(&window->stopwatch, result.time, clock.picture_drawn);
}

static void redraw(Window *window, ViewportResult result) {
    const State *state = &window->state;
    Schedule *schedule = &window->schedule;
    double rendered = schedule->update.rendered = jv_seconds();
    schedule->notice_shown = rendered < state->notice.until;
    bool chart = shows_chart(window);
    if (chart)
        stopwatch_follow(&window->stopwatch, &state->scene, jv_job_backend(window->job),
                         is_moving(window));

    Frame frame = {.scene = &state->scene,
                   .display = state->blank ? nullptr : &window->viewport.display,
                   .timed = chart || window->timings.wanted};
    Overlay overlay;
    overlays_describe(&window->overlays, state, &frame, &overlay);
    overlay.backend = backend_title(window->job);
    overlay.wait = schedule->progress_shown ? current_wait(window) : (Wait){0};
    overlay.undecided = window->viewport.progressive.undecided;
    overlay.chart = chart ? &window->stopwatch.chart : nullptr;
    overlay.notice = schedule->notice_shown && !state->text_hidden ? state->notice.text : nullptr;
    FrameClock clock = frame_draw(&frame);

    if (chart)
        add_to_chart(window, result, clock);
    if (window->timings.wanted)
        timings_add_frame(&window->timings, &frame, schedule->update, clock, schedule->launched_at);
    desktop_set_title(&window->desktop, state, overlay.backend);
    schedule->screen_seconds = jv_seconds() - rendered;
    schedule->stale = false;
    schedule->frame_at = schedule->update.began;
}

// ---- After the frame

// When the current gesture will count as over, or INFINITY if it is still going on.
static double settling_time(const Window *window) {
    if (!window->schedule.unsettled || is_moving(window))
        return INFINITY;
    double taken_at = fmax(window->viewport.taken_at, window->overlays.map.taken_at);
    return fmax(taken_at, window->schedule.resized_at) + GESTURE_GAP;
}

// When a gesture is over, its scene becomes a step for undo, and is saved for --resume.
static void remember(Window *window) {
    State *state = &window->state;
    Schedule *schedule = &window->schedule;
    double now = jv_seconds();
    bool settles = now >= settling_time(window);
    if (settles) {
        history_note(&state->history, &state->scene);
        schedule->unsettled =
            state->planned_iterations == 0 && viewport_is_planning(&window->viewport);
        // A driver may resize its buffers only at a swap, too late for the frame that it shows.
        schedule->stale |= schedule->resized_at > 0;
        schedule->resized_at = 0;
    }
    bool unattended = state->diving || state->tour.phase == TOUR_IN_TRANSITION;
    if (settles || (unattended && now > window->autosave.at + AUTOSAVE_INTERVAL))
        schedule->stale |= !autosave_write(&window->autosave, &window->player, state);
}

// Finding a font can take longer than all else at launch, so the first picture goes before it.
static void seek_font(Window *window) {
    if (window->viewport.display.layers[LAYER_WHOLE].filled ||
        jv_seconds() > window->schedule.launched_at + PROGRESS_DELAY)
        window->schedule.stale |= overlays_seek_font(&window->overlays);
}

// ---- The update

bool window_update(Window *window) {
    State *state = &window->state;
    Schedule *schedule = &window->schedule;
    schedule->update.began = jv_seconds();
    move_scene(window);
    // Saving goes first, because the viewport may be about to replace the picture that it wants.
    schedule->stale |= export_queue_advance(&window->exports, state, &window->viewport);

    double overlays_began = jv_seconds();
    bool maps_turn = work_on_overlays(window);
    schedule->update.overlay_seconds = jv_seconds() - overlays_began;
    JvError error;
    ViewportResult result = maps_turn ? (ViewportResult){0} : work_on_picture(window, &error);
    bool working = result.outcome != OUTCOME_FAILED;

    watch_the_clock(window, schedule->update.began);
    if (working && schedule->stale) {
        redraw(window, result);
        working = context_check("showing the picture", &error);
    }
    if (working) {
        seek_font(window);
        remember(window);
        tour_player_play(&window->player, state, viewport_shows(&window->viewport, &state->scene),
                         schedule->used_at, jv_seconds());
    } else {
        window->failure = error;
    }
    schedule->update.ended = jv_seconds();
    return working && !state->wants_to_quit;
}

double window_next_update(const Window *window) {
    const State *state = &window->state;
    const Schedule *schedule = &window->schedule;
    if (schedule->stale || is_animated(window))
        return schedule->frame_at + SHORTEST_FRAME;
    if (!window->overlays.complete ||
        (shows_chart(window) && viewport_can_time(&window->viewport, &state->scene)))
        return 0;
    double due = viewport_next_work(&window->viewport, &state->scene);
    due = fmin(due, overlays_next_map_work(&window->overlays));
    due = fmin(due, settling_time(window));
    due = fmin(due, export_queue_next_work(&window->exports, state));
    due = fmin(due, tour_player_next_work(&window->player, state, schedule->used_at));
    due = fmin(due, desktop_next_work(&window->desktop));
    return schedule->notice_shown ? fmin(due, state->notice.until) : due;
}
