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
    queue->writer = thread_start_or_call(write_file, queue);
    return true;
}

static bool start_composite(ExportQueue *queue, JvJob *job, CompositeParts parts) {
    queue->stage = EXPORT_PLANNING;
    queue->composite = composite_open(job, COMPOSITE_CURRENT_CONTEXT, &queue->error);
    if (queue->composite)
        composite_set_scene(queue->composite, &queue->save.scene, queue->save.orbit_length, parts);
    return queue->composite != nullptr;
}

static bool take_next(ExportQueue *queue, State *state) {
    state_take_save(state, &queue->save);
    queue->stage = EXPORT_WAITING;
    JvSize size = queue->save.scene.size;
    queue->rgba = malloc((size_t)size.width * (size_t)size.height * BYTES_PER_PIXEL);
    return queue->rgba || jv_fail(&queue->error, JV_FAILED, "out of memory");
}

static bool start_own_job(ExportQueue *queue, JvJob *window_job) {
    queue->job = jv_job_open_beside(window_job, &queue->error);
    return queue->job && start_composite(queue, queue->job, COMPOSITE_COLORS);
}

static bool wait_for_viewport(ExportQueue *queue, const State *state, const Viewport *viewport) {
    if (viewport_has_finished(viewport, &queue->save.scene)) {
        display_read(&viewport->display, queue->rgba);
        return composite_has_overlays(&queue->save.scene)
                   ? start_composite(queue, viewport->job, COMPOSITE_OVERLAYS_ONLY)
                   : start_writing(queue);
    }
    bool coming = jv_settings_same_picture(&queue->save.scene, &state->scene) &&
                  viewport_next_work(viewport, &queue->save.scene) < INFINITY;
    return coming || start_own_job(queue, viewport->job);
}

static bool is_rendering(const ExportQueue *queue) {
    return queue->stage == EXPORT_PLANNING || queue->stage == EXPORT_DRAWING;
}

static bool render(ExportQueue *queue) {
    bool planning = queue->stage == EXPORT_PLANNING;
    JvProgress progress =
        (planning ? composite_plan : composite_draw)(queue->composite, SLICE, &queue->error);
    if (progress != JV_PROGRESS_DONE)
        return progress == JV_PROGRESS_MORE;
    if (!planning)
        return start_writing(queue);
    composite_begin(queue->composite, queue->rgba, 0, queue->save.scene.size.height);
    queue->stage = EXPORT_DRAWING;
    return true;
}

// Tells how the save went, and makes the queue idle.
static void conclude(ExportQueue *queue, State *state) {
    jv_thread_join(&queue->writer);
    if (queue->path) {
        report("saved %s", queue->path);
        state_tell(state, "Saved %s", queue->path);
    } else {
        state_report(state, "the picture is not saved: %s", queue->error.message);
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
                  composite_has_overlays(&queue->save.scene);
    for (int i = 0; i < state->save_count; i++)
        needed = needed || composite_has_overlays(&state->saves[i].scene);
    return needed;
}

static void finish_rendering(ExportQueue *queue, JvJob *window_job) {
    bool well = queue->stage != EXPORT_WAITING || start_own_job(queue, window_job);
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
