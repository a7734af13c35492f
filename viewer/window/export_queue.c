// Saves the scenes that wait in the State as pictures.
#include "viewer/window/export_queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/picture_file.h"
#include "common/settings/settings.h"
#include "viewer/terminal/terminal.h"

constexpr double SLICE = 0.008;
constexpr double LOOKING_INTERVAL = 0.02; // While the work is the viewport's or the writer's.

enum { BYTES_PER_PIXEL = 4 };

static void *write_file(void *argument) {
    ExportQueue *queue = argument;
    queue->path = jv_snapshot_save(&queue->save.scene, queue->rgba, &queue->error);
    queue->written = true;
    return nullptr;
}

static void close_tools(ExportQueue *queue) {
    composite_close(queue->composite);
    jv_job_close(queue->job);
    queue->composite = nullptr;
    queue->job = nullptr;
}

// Each step from here on returns false if the save has failed.
static bool start_writing(ExportQueue *queue) {
    close_tools(queue);
    queue->stage = EXPORT_WRITING;
    queue->writer = jv_thread_start(write_file, queue);
    if (!queue->writer.running)
        write_file(queue);
    return true;
}

static bool start_overlays(ExportQueue *queue, JvJob *job) {
    Overlay overlay = {.scene = &queue->save.scene, .orbit_length = queue->save.orbit_length};
    if (!composite_needed(overlay.scene))
        return start_writing(queue);
    queue->stage = EXPORT_PLANNING_OVERLAYS;
    queue->composite = composite_open(job, COMPOSITE_CURRENT_CONTEXT, &queue->error);
    if (queue->composite)
        composite_set_overlay(queue->composite, &overlay);
    return queue->composite != nullptr;
}

static bool take_next(ExportQueue *queue, State *state) {
    state_take_save(state, &queue->save);
    queue->stage = EXPORT_WAITING;
    JvSize size = queue->save.scene.size;
    queue->rgba = malloc((size_t)size.width * (size_t)size.height * BYTES_PER_PIXEL);
    return queue->rgba || jv_fail(&queue->error, JV_FAILED, "out of memory");
}

static bool start_planning(ExportQueue *queue, JvJob *window_job) {
    queue->stage = EXPORT_PLANNING;
    queue->job = jv_job_open_beside(window_job, &queue->error);
    if (queue->job)
        jv_job_set_scene(queue->job, &queue->save.scene, false);
    return queue->job != nullptr;
}

static bool wait_for_viewport(ExportQueue *queue, const State *state, const Viewport *viewport) {
    if (viewport_has_finished(viewport, &queue->save.scene)) {
        display_read(&viewport->display, queue->rgba);
        return start_overlays(queue, viewport->job);
    }
    bool coming = jv_settings_same_picture(&queue->save.scene, &state->scene) &&
                  viewport_next_work(viewport, &queue->save.scene) < INFINITY;
    return coming || start_planning(queue, viewport->job);
}

static bool plan(ExportQueue *queue) {
    JvProgress progress = jv_job_plan(queue->job, SLICE, &queue->error);
    if (progress == JV_PROGRESS_DONE) {
        jv_job_begin(queue->job, &(JvPass){0});
        queue->stage = EXPORT_DRAWING;
    }
    return progress != JV_PROGRESS_FAILED;
}

static bool draw(ExportQueue *queue) {
    JvTarget target = {queue->rgba, (size_t)queue->save.scene.size.width * BYTES_PER_PIXEL, false};
    JvProgress progress = jv_job_draw(queue->job, target, SLICE, &queue->error);
    return progress == JV_PROGRESS_DONE ? start_overlays(queue, queue->job)
                                        : progress == JV_PROGRESS_MORE;
}

static bool plan_overlays(ExportQueue *queue) {
    JvProgress progress = composite_plan(queue->composite, SLICE, &queue->error);
    if (progress == JV_PROGRESS_DONE) {
        composite_begin(queue->composite, queue->rgba, 0, queue->save.scene.size.height);
        queue->stage = EXPORT_DRAWING_OVERLAYS;
    }
    return progress != JV_PROGRESS_FAILED;
}

static bool draw_overlays(ExportQueue *queue) {
    JvProgress progress = composite_draw(queue->composite, SLICE, &queue->error);
    return progress == JV_PROGRESS_DONE ? start_writing(queue) : progress == JV_PROGRESS_MORE;
}

static bool is_rendering(const ExportQueue *queue) {
    return queue->stage > EXPORT_WAITING && queue->stage < EXPORT_WRITING;
}

static bool render(ExportQueue *queue) {
    switch (queue->stage) {
    case EXPORT_PLANNING: return plan(queue);
    case EXPORT_DRAWING: return draw(queue);
    case EXPORT_PLANNING_OVERLAYS: return plan_overlays(queue);
    default: return draw_overlays(queue);
    }
}

// Tells how the save went, and makes the queue idle.
static void conclude(ExportQueue *queue, State *state) {
    jv_thread_join(&queue->writer);
    if (queue->path) {
        report("saved %s", queue->path);
        state_tell(state, "Saved %s", queue->path);
    } else {
        jv_fail(&queue->error, JV_FAILED, "the picture is not saved: %s", queue->error.message);
        report("%s", queue->error.message);
        state_warn(state, queue->error.message);
    }
    close_tools(queue);
    jv_scene_clear(&queue->save.scene);
    free(queue->rgba);
    free(queue->path);
    memset(queue, 0, sizeof *queue);
}

static bool has_work(const ExportQueue *queue, const State *state) {
    return queue->stage != EXPORT_IDLE || state->save_count > 0;
}

bool export_queue_advance(ExportQueue *queue, State *state, const Viewport *viewport) {
    if (!has_work(queue, state))
        return false;
    bool well = (queue->stage != EXPORT_IDLE || take_next(queue, state)) &&
                (queue->stage != EXPORT_WAITING || wait_for_viewport(queue, state, viewport)) &&
                (!is_rendering(queue) || render(queue));
    if (!well || queue->written) {
        conclude(queue, state);
        return true;
    }
    if (queue->stage == EXPORT_WRITING || jv_seconds() < state->notice.until)
        return false;
    state_tell_of_saving(state);
    return true;
}

double export_queue_next_work(const ExportQueue *queue, const State *state) {
    if (!has_work(queue, state))
        return INFINITY;
    bool waits = queue->stage == EXPORT_WAITING || queue->stage == EXPORT_WRITING;
    return waits ? jv_seconds() + LOOKING_INTERVAL : 0;
}

bool export_queue_needs_context(const ExportQueue *queue, const State *state) {
    bool needed = queue->stage != EXPORT_IDLE && queue->stage != EXPORT_WRITING &&
                  composite_needed(&queue->save.scene);
    for (int i = 0; i < state->save_count; i++)
        needed = needed || composite_needed(&state->saves[i].scene);
    return needed;
}

static void finish_rendering(ExportQueue *queue, JvJob *window_job) {
    bool well = queue->stage != EXPORT_WAITING || start_planning(queue, window_job);
    while (well && is_rendering(queue))
        well = terminal_check_interrupt(&queue->error) && render(queue);
}

static bool is_unfinished(const ExportQueue *queue, const State *state) {
    return state->save_count > 0 || (queue->stage != EXPORT_IDLE && queue->stage != EXPORT_WRITING);
}

void export_queue_finish(ExportQueue *queue, State *state, JvJob *window_job) {
    if (is_unfinished(queue, state) && !platform_was_interrupted())
        report("finishing the picture to save it; Ctrl+C gives it up");
    while (has_work(queue, state)) {
        if (queue->stage != EXPORT_IDLE || take_next(queue, state))
            finish_rendering(queue, window_job);
        conclude(queue, state);
    }
}

bool export_queue_wait_for_writer(ExportQueue *queue, const State *state) {
    jv_thread_join(&queue->writer);
    return !is_unfinished(queue, state);
}
