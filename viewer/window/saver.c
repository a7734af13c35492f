// Saves the scenes that wait in the State as pictures.
#include "viewer/window/saver.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/snapshot.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/terminal/report.h"
#include "viewer/terminal/terminal.h"

constexpr double SLICE = 0.008;
constexpr double LOOKING_INTERVAL = 0.02; // While the work is the painter's or the writer's.

enum { BYTES_PER_PIXEL = 4 };

static void *write_file(void *argument) {
    Saver *saver = argument;
    saver->path = jv_snapshot_save(&saver->save->scene, saver->rgba, &saver->error);
    saver->written = true;
    return nullptr;
}

static void close_tools(Saver *saver) {
    stamp_close(saver->stamp);
    jv_renderer_close(saver->renderer);
    saver->stamp = nullptr;
    saver->renderer = nullptr;
}

// Each step from here on returns false if the save has failed.
static bool start_writing(Saver *saver) {
    close_tools(saver);
    saver->stage = SAVER_WRITING;
    saver->writer = platform_start_task(write_file, saver);
    return true;
}

static bool start_overlays(Saver *saver) {
    Overlay overlay = {.scene = &saver->save->scene, .orbit_length = saver->save->orbit_length};
    if (!stamp_needed(overlay.scene))
        return start_writing(saver);
    saver->stage = SAVER_PLANNING_OVERLAYS;
    saver->stamp = stamp_open(&saver->machine, STAMP_CURRENT_CONTEXT, &saver->error);
    if (saver->stamp)
        stamp_set_overlay(saver->stamp, &overlay);
    return saver->stamp != nullptr;
}

static bool take_next(Saver *saver, State *state, const Backends *backends) {
    saver->machine = backends->machine;
    saver->machine.backend = backends->current;
    saver->save = state_take_save(state);
    saver->stage = SAVER_WAITING;
    JvSize size = saver->save->scene.size;
    saver->rgba = malloc((size_t)size.width * (size_t)size.height * BYTES_PER_PIXEL);
    return saver->rgba || jv_fail(&saver->error, JV_FAILED, "out of memory");
}

static bool open_renderer(Saver *saver) {
    saver->stage = SAVER_PLANNING;
    JvError no_fallback;
    saver->renderer = jv_renderer_open(&saver->machine, &no_fallback, &saver->error);
    if (saver->renderer)
        jv_renderer_set_scene(saver->renderer, &saver->save->scene);
    return saver->renderer != nullptr;
}

static bool wait_for_painter(Saver *saver, const State *state, const Painter *painter) {
    if (painter_has_finished(painter, &saver->save->scene)) {
        picture_read(&painter->picture, saver->rgba);
        return start_overlays(saver);
    }
    bool coming = jv_settings_same_picture(&saver->save->scene, &state->scene) &&
                  painter_next_work(painter, &saver->save->scene) < INFINITY;
    return coming || open_renderer(saver);
}

static bool plan(Saver *saver) {
    JvProgress progress = jv_renderer_plan(saver->renderer, SLICE, &saver->error);
    if (progress == JV_PROGRESS_DONE) {
        jv_renderer_begin(saver->renderer, &(JvPass){0});
        saver->stage = SAVER_DRAWING;
    }
    return progress != JV_PROGRESS_FAILED;
}

static bool draw(Saver *saver) {
    JvTarget target = {saver->rgba, (size_t)saver->save->scene.size.width * BYTES_PER_PIXEL, false};
    JvProgress progress = jv_renderer_draw(saver->renderer, target, SLICE, &saver->error);
    return progress == JV_PROGRESS_DONE ? start_overlays(saver) : progress == JV_PROGRESS_MORE;
}

static bool plan_overlays(Saver *saver) {
    JvProgress progress = stamp_plan(saver->stamp, SLICE, &saver->error);
    if (progress == JV_PROGRESS_DONE) {
        stamp_begin(saver->stamp, saver->rgba, 0, saver->save->scene.size.height);
        saver->stage = SAVER_DRAWING_OVERLAYS;
    }
    return progress != JV_PROGRESS_FAILED;
}

static bool draw_overlays(Saver *saver) {
    JvProgress progress = stamp_draw(saver->stamp, SLICE, &saver->error);
    return progress == JV_PROGRESS_DONE ? start_writing(saver) : progress == JV_PROGRESS_MORE;
}

static bool is_rendering(const Saver *saver) {
    return saver->stage > SAVER_WAITING && saver->stage < SAVER_WRITING;
}

static bool render(Saver *saver) {
    switch (saver->stage) {
    case SAVER_PLANNING: return plan(saver);
    case SAVER_DRAWING: return draw(saver);
    case SAVER_PLANNING_OVERLAYS: return plan_overlays(saver);
    default: return draw_overlays(saver);
    }
}

// After a failure: makes ready to start again on the CPU, if that may help.
static bool move_to_cpu(Saver *saver) {
    if (!is_rendering(saver) || saver->machine.backend == JV_BACKEND_CPU ||
        saver->error.status != JV_FAILED)
        return false;
    close_tools(saver);
    saver->machine.backend = JV_BACKEND_CPU;
    saver->stage = SAVER_WAITING;
    return true;
}

// Tells how the save went, and makes the saver idle.
static void conclude(Saver *saver, State *state) {
    platform_wait_for_task(&saver->writer);
    if (saver->path) {
        report("saved %s", saver->path);
        state_tell(state, "Saved %s", saver->path);
    } else {
        jv_fail(&saver->error, JV_FAILED, "the picture is not saved: %s", saver->error.message);
        report("%s", saver->error.message);
        state_warn(state, saver->error.message);
    }
    close_tools(saver);
    free(saver->save);
    free(saver->rgba);
    free(saver->path);
    memset(saver, 0, sizeof *saver);
}

static bool has_work(const Saver *saver, const State *state) {
    return saver->stage != SAVER_IDLE || state->save_count > 0;
}

bool saver_advance(Saver *saver, State *state, Painter *painter) {
    if (!has_work(saver, state))
        return false;
    bool well = (saver->stage != SAVER_IDLE || take_next(saver, state, &painter->backends)) &&
                (saver->stage != SAVER_WAITING || wait_for_painter(saver, state, painter)) &&
                (!is_rendering(saver) || render(saver));
    if (!well && move_to_cpu(saver)) {
        painter_fall_to(painter, JV_BACKEND_CPU, &saver->error);
        return false;
    }
    if (!well || saver->written) {
        conclude(saver, state);
        return true;
    }
    if (saver->stage == SAVER_WRITING || jv_seconds() < state->notice.until)
        return false;
    state_tell_of_saving(state);
    return true;
}

double saver_next_work(const Saver *saver, const State *state) {
    if (!has_work(saver, state))
        return INFINITY;
    bool waits = saver->stage == SAVER_WAITING || saver->stage == SAVER_WRITING;
    return waits ? jv_seconds() + LOOKING_INTERVAL : 0;
}

bool saver_needs_context(const Saver *saver, const State *state) {
    bool needed = saver->save && saver->stage != SAVER_WRITING && stamp_needed(&saver->save->scene);
    for (int i = 0; i < state->save_count; i++)
        needed = needed || stamp_needed(&state->saves[i]->scene);
    return needed;
}

static bool finish_rendering(Saver *saver) {
    bool well = saver->stage != SAVER_WAITING || open_renderer(saver);
    while (well && is_rendering(saver))
        well = terminal_check_interrupt(&saver->error) && render(saver);
    return well;
}

static bool is_unfinished(const Saver *saver, const State *state) {
    return state->save_count > 0 || (saver->stage != SAVER_IDLE && saver->stage != SAVER_WRITING);
}

void saver_finish(Saver *saver, State *state, const Backends *backends) {
    if (is_unfinished(saver, state) && !terminal_was_interrupted())
        report("finishing the picture to save it; Ctrl+C gives it up");
    while (has_work(saver, state)) {
        bool taken = saver->stage != SAVER_IDLE || take_next(saver, state, backends);
        if (taken && !finish_rendering(saver) && move_to_cpu(saver))
            finish_rendering(saver);
        conclude(saver, state);
    }
}

bool saver_wait_for_writer(Saver *saver, const State *state) {
    platform_wait_for_task(&saver->writer);
    return !is_unfinished(saver, state);
}
