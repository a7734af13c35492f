// The command that opens the window.
#include <stdlib.h>
#include <time.h>

#include "common/base/error.h"
#include "common/platform/platform.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/app/command_line.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/planned.h"
#include "viewer/gl/context.h"
#include "viewer/platform/platform.h"
#include "viewer/terminal/report.h"
#include "viewer/terminal/terminal.h"
#include "viewer/window/loop.h"

// CUDA and OpenGL each take a good part of a second to start, so they do it side by side.
typedef struct {
    const Request *request;
    Window *window;
    bool has_context;
    JvError window_error, renderer_error;
} Startup;

static void start_window(Startup *startup) {
    const Request *request = startup->request;
    JvSize size = request->size_chosen ? request->scene.size : (JvSize){0};
    startup->has_context = context_open(size, true, &startup->window_error);
    if (startup->has_context)
        window_open(startup->window, &startup->window_error);
}

static void *start_renderer(void *argument) {
    Startup *startup = argument;
    backends_open(&startup->window->painter.backends, &startup->request->machine,
                  &startup->renderer_error);
    return nullptr;
}

static bool start(const Request *request, Window *window, JvError *error) {
    Startup startup = {.request = request, .window = window};
    Task renderer = platform_start_task(start_renderer, &startup);
    start_window(&startup);
    platform_wait_for_task(&renderer);
    *error = startup.renderer_error.status != JV_OK ? startup.renderer_error : startup.window_error;
    if (error->status != JV_OK && startup.has_context) {
        window_close(window);
        context_close();
    }
    return error->status == JV_OK;
}

// The default scene is a preset too.
static bool shows_preset(const JvScene *scene) {
    for (int i = 0; i < jv_preset_count(); i++) {
        JvScene preset = *scene;
        jv_preset_apply(jv_preset_at(i), &preset);
        bool same = true;
        for (int row = 0; row < jv_setting_count(); row++) {
            const JvSetting *setting = jv_setting_at(row);
            same &= !jv_setting_chooses_view(setting) || jv_setting_equal(setting, scene, &preset);
        }
        if (same)
            return true;
    }
    return false;
}

static bool is_meant_to_show_set(const Request *request, const Lesson *lesson) {
    return lesson->count == 0 && !request->radius_chosen &&
           (source_leaves_view_open(&request->source) || shows_preset(&request->scene));
}

// A flight that was cut short counts as finished.
static void leave_way_back(const Request *request, Window *window) {
    State *state = &window->state;
    const Script *script = &window->script;
    if (state->lesson.phase == LESSON_FLYING) {
        state->scene = state->lesson.scene;
        state->scene.size = window->size;
    }
    keeper_keep(&window->keeper, &window->first_view, script, state);
    if (!state->lesson.known) // Working out the step could keep the user waiting.
        command_line_print(stdout, request->program, &state->scene);
    else
        command_line_print_step(stdout, request->program, &script->source, script->tour,
                                state->lesson.step, &state->scene);
    fflush(stdout); // The user may give up on a long save.
}

typedef struct {
    const Request *request;
    Window *window;
} Session;

static void leave_without_display(void *argument, const JvError *why) {
    const Session *session = argument;
    Window *window = session->window;
    leave_way_back(session->request, window);
    if (!saver_needs_context(&window->saver, &window->state))
        saver_finish(&window->saver, &window->state, &window->painter.backends);
    else if (!saver_wait_for_writer(&window->saver, &window->state))
        report("the picture is not saved: its overlays need the display");
    _Exit(terminal_give_up(why)); // With exit(), the GL driver would tidy up on the lost display.
}

static int run(const Request *request, Window *window) {
    JvError error;
    if (!start(request, window, &error))
        return report_error(&error);
    planned_report_fallback(&window->painter.backends.no_gpu);

    Session session = {request, window};
    context_on_loss(leave_without_display, &session);
    terminal_defer_interrupts();
    loop_run(window);

    if (request->stats) {
        timings_print(&window->timings, stdout);
        stopwatch_print(&window->stopwatch, stdout);
    }
    // Even after a failure the view is not lost, unless it is the view that was wrong.
    if (window->failure.status != JV_BAD_INPUT)
        leave_way_back(request, window);
    saver_finish(&window->saver, &window->state, &window->painter.backends);
    bool well = window->failure.status == JV_OK && terminal_check_interrupt(&window->failure);
    return well ? JV_OK : terminal_give_up(&window->failure);
}

int command_view(const Request *request) {
    JvError error;
    if (!context_allows(request->scene.size, &error))
        return report_error(&error);
    Window *window = calloc(1, sizeof *window);
    if (!window) {
        jv_fail(&error, JV_FAILED, "out of memory");
        return report_error(&error);
    }
    window->state.scene = request->scene;
    window->state.fullscreen = request->fullscreen;
    window->guide.plays = request->play;
    script_open(&window->script, &request->source, request->tour, request->step, &window->state);
    first_view_note(&window->first_view, &window->state,
                    is_meant_to_show_set(request, &window->state.lesson));
    // The processor's time so far went on loading the program.
    window->launched_at = jv_seconds() - (double)clock() / CLOCKS_PER_SEC;
    window->timed = request->stats;
    int status = run(request, window);
    backends_close_renderers(&window->painter.backends);
    script_close(&window->script);
    history_close(&window->state.history);
    free(window);
    return status;
}
