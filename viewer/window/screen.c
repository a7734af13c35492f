// Puts a frame on the screen, and times it.
#include "viewer/window/screen.h"

#include <math.h>
#include <string.h>

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/app/shown.h"
#include "viewer/overlay/labels.h"
#include "viewer/platform/platform.h"

static Wait progress_of(const Window *window) {
    if (!window->progress_shown)
        return (Wait){0};
    if (window->pilot.following)
        return (Wait){"following the set", jv_follower_share(window->pilot.follower)};
    if (window->guide.waiting)
        return (Wait){"following the set", NAN};
    const JvRenderer *renderer = backends_renderer(&window->painter.backends);
    if (window->painter.planning)
        return (Wait){"preparing", jv_renderer_planned_share(renderer)};
    bool sampling = window->painter.progressive.stage == JV_STAGE_SAMPLING;
    return (Wait){sampling ? "smoothing" : "drawing", fmin(0.99, jv_renderer_cost(renderer).share)};
}

static void draw_overlays(Window *window) {
    const State *state = &window->state;
    StepLabel step = lesson_label(&state->lesson);
    Overlay overlay = {
        .scene = &window->shown,
        .findings = &window->findings,
        .map = &window->inset.scene,
        .orbit_length = state->orbit_length,
        .pointer = shown_heeds_pointer(&window->shown, state) ? &state->pointer : nullptr,
        .chosen_c = &state->scene.c,
        .text_size = state->text_size,
        .backend = backends_name(&window->painter.backends),
        .wait = progress_of(window),
        .undecided = window->painter.progressive.undecided,
        .chart = window->painter.timed ? &window->stopwatch.chart : nullptr,
        .step = step.text[0] && !state->text_hidden ? step.text : nullptr,
        .off_step = lesson_is_left(&state->lesson, &state->scene),
        .no_legend = state->text_hidden,
        .notice = window->notice_shown && !state->text_hidden ? state->notice.text : nullptr,
        .warning = state->notice.warning,
        .prompt = state->prompt.open ? state->prompt.text : nullptr,
        .prompt_error = state->prompt.error.status != JV_OK ? state->prompt.error.message : nullptr,
        .help = window->help,
        .help_rows = state->help ? action_count() : 0,
    };
    Box whole = {0, 0, window->size.width, window->size.height};
    overlay_draw_lines(window->canvas, &overlay, whole);
    inset_draw(&window->inset, &window->shown);
    overlay_draw_text(window->canvas, &overlay, whole);
}

static void draw_and_time_overlays(Window *window) {
    glFinish(); // Or they would be charged for the picture.
    double began = jv_seconds();
    draw_overlays(window);
    glFinish();
    timings_add(&window->timings.overlays, window->overlay_seconds + jv_seconds() - began);
}

// Completes the time of a frame that the painter has measured. The overlays are no part of it, or
// the chart would be timing itself.
static void draw_and_time_picture(Window *window) {
    Painter *painter = &window->painter;
    stopwatch_follow(&window->stopwatch, &window->state.scene, &painter->backends, painter->moving);
    glFinish();
    double began = jv_seconds();
    picture_draw(&painter->picture, &window->state.scene, 0, 0);
    glFinish();
    double now = jv_seconds();
    painter->frame.seconds[FRAME_DRAW] = now - began;
    // A frame in motion may be a kernel's first, unless earlier ones have been drawn that way.
    bool warm = painter->repeated || window->stopwatch.running_on;
    if (painter->measured && warm &&
        jv_settings_same_picture(&painter->scene, &window->state.scene))
        stopwatch_add(&window->stopwatch, painter->frame, now);
    painter->measured = false;
}

static void update_title(Window *window) {
    char title[sizeof window->title];
    labels_title(title, sizeof title, &window->state.scene,
                 backends_name(&window->painter.backends));
    size_t length = strlen(title);
    if (window->state.lesson.count > 0)
        snprintf(title + length, sizeof title - length, "  %s",
                 lesson_label(&window->state.lesson).text);
    if (strcmp(title, window->title) != 0) {
        memcpy(window->title, title, sizeof title);
        glutSetWindowTitle(title);
    }
}

static void swap_and_time(Window *window, double started, double rendered) {
    Timings *timings = &window->timings;
    glFinish(); // Until then GL has only queued the work.
    double shown = jv_seconds();
    timings_add(&timings->render, rendered - started);
    timings_add(&timings->show, shown - rendered);
    timings_add(&timings->frame, shown - started);
    glutSwapBuffers();
    // Or the next frame would be charged for this swap.
    glFinish();
    platform_wait_for_server();
    double swapped = jv_seconds();
    if (window->input_at < INFINITY)
        timings_add(&timings->delay, swapped - window->input_at);
    window->input_at = INFINITY;
    if (timings->first_picture == 0 && window->painter.picture.whole.filled)
        timings->first_picture = swapped - window->launched_at;
}

void screen_show(Window *window, double started) {
    double rendered = jv_seconds();
    window->notice_shown = rendered < window->state.notice.until;
    if (window->state.blank) {
        glClear(GL_COLOR_BUFFER_BIT);
    } else {
        if (window->painter.timed)
            draw_and_time_picture(window);
        else
            picture_draw(&window->painter.picture, &window->state.scene, 0, 0);
        if (window->canvas)
            (window->timed ? draw_and_time_overlays : draw_overlays)(window);
    }
    if (window->timed)
        swap_and_time(window, started, rendered);
    else
        glutSwapBuffers();
    update_title(window);
    window->painter.screen_seconds = window->inset.painter.screen_seconds = jv_seconds() - rendered;
    window->stale = false;
    window->frame_at = started;
}
