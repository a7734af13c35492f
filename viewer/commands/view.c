// The command that opens the window.
#include <stdlib.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/platform/platform.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/app/command_line.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/headless.h"
#include "viewer/gl/context.h"
#include "viewer/terminal/terminal.h"
#include "viewer/window/window.h"

// CUDA and OpenGL each take a good part of a second to start, so they do it side by side.
typedef struct {
    const JvMachine *machine;
    JvJob *job;
    JvError error;
} JobOpening;

static void *open_job(void *argument) {
    JobOpening *opening = argument;
    opening->job = jv_job_open(opening->machine, JV_FALL_BACK_ALWAYS, &opening->error);
    return nullptr;
}

static bool start(const Request *request, Window *window, JvError *error) {
    // The processor's time so far went on loading the program.
    double launched_at = jv_seconds() - (double)clock() / CLOCKS_PER_SEC;
    JobOpening opening = {.machine = &request->machine};
    JvThread thread = thread_start_or_call(open_job, &opening);
    JvSize size = request->size_chosen ? request->scene.size : (JvSize){0};
    bool has_context = context_open(size, true, error);
    bool opened = has_context && window_open(window, launched_at, error);
    jv_thread_join(&thread);

    window_attach(window, opening.job);
    if (opened && opening.job)
        return true;
    if (!opening.job)
        *error = opening.error;
    if (has_context) {
        window_close(window);
        context_close();
    }
    return false;
}

// The default scene is a preset too.
static bool shows_preset(const JvScene *scene) {
    for (int i = 0; i < jv_preset_count(); i++) {
        JV_LOCAL_SCENE(preset);
        jv_scene_copy(&preset, scene);
        jv_preset_apply(jv_preset_at(i), &preset);
        if (!(jv_settings_differing(scene, &preset) & jv_settings_of_view()))
            return true;
    }
    return false;
}

static bool is_meant_to_show_set(const Request *request, const TourPosition *position) {
    return position->count == 0 && !request->radius_chosen &&
           (source_leaves_view_open(&request->source) || shows_preset(&request->scene));
}

// Prints the command line that opens this view again, and saves the view for --resume. A transition
// that was cut short counts as finished.
static void leave_way_back(const Request *request, Window *window) {
    State *state = &window->state;
    const TourPlayer *player = &window->player;
    if (state->tour.phase == TOUR_IN_TRANSITION) {
        jv_scene_copy(&state->scene, &state->tour.scene);
        state->scene.size = window->desktop.size;
    }
    autosave_write(&window->autosave, player, state);
    if (!state->tour.known) // Working out the step could keep the user waiting.
        command_line_print(stdout, request->program, &state->scene);
    else
        command_line_print_step(stdout, request->program, &player->source, player->tour,
                                state->tour.step, &state->scene);
    fflush(stdout); // The user may give up on a long save.
}

typedef struct {
    const Request *request;
    Window *window;
} Running;

static void leave_without_display(void *argument, const JvError *why) {
    const Running *running = argument;
    Window *window = running->window;
    leave_way_back(running->request, window);
    if (!export_queue_needs_context(&window->exports, &window->state))
        export_queue_finish(&window->exports, &window->state, window->job);
    else if (!export_queue_wait_for_writer(&window->exports, &window->state))
        report("the picture is not saved: its overlays need the display");
    _Exit(terminal_give_up(why)); // With exit(), the GL driver would tidy up on the lost display.
}

static int run(const Request *request, Window *window) {
    JvError error;
    State *state = &window->state;
    tour_player_open(&window->player, &request->source, request->tour, request->step, request->play,
                     state);
    first_view_note(state, is_meant_to_show_set(request, &state->tour));
    if (!start(request, window, &error))
        return report_error(&error);
    report_fallback(window->job);

    Running running = {request, window};
    platform_on_display_loss(leave_without_display, &running);
    platform_defer_interrupts();
    main_loop_run(window);

    if (request->stats) {
        timings_print(&window->timings, stdout);
        stopwatch_print(&window->stopwatch, stdout);
    }
    // Even after a failure the view is not lost, unless it is the view that was wrong.
    if (window->failure.status != JV_BAD_INPUT)
        leave_way_back(request, window);
    export_queue_finish(&window->exports, &window->state, window->job);
    bool well = window->failure.status == JV_OK && terminal_check_interrupt(&window->failure);
    return well ? JV_OK : terminal_give_up(&window->failure);
}

int command_view(const Request *request) {
    JvError error;
    if (!context_allows(request->scene.size, &error))
        return report_error(&error);
    Window *window = jv_allocate(sizeof *window, &error);
    if (!window)
        return report_error(&error);
    jv_scene_copy(&window->state.scene, &request->scene);
    window->state.fullscreen = request->fullscreen;
    window->timings.wanted = request->stats;
    int status = run(request, window);
    jv_job_close(window->job);
    tour_player_close(&window->player);
    autosave_close(&window->autosave);
    stopwatch_close(&window->stopwatch);
    state_close(&window->state);
    free(window);
    return status;
}
