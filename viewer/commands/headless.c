// Takes a scene through a render job, and then draws the overlays onto the picture.
#include "viewer/commands/headless.h"

#include "common/base/error.h"
#include "viewer/terminal/terminal.h"

void report_fallback(JvJob *job) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    JvError why;
    if (jv_job_take_fallback(job, &why) && !atomic_flag_test_and_set(&reported))
        report("drawing on the CPU: %s", why.message);
}

static bool may_go_on(const Headless *headless, JvError *error) {
    return terminal_check_interrupt(error) && (!headless->cancelled || !*headless->cancelled ||
                                               jv_fail(error, JV_FAILED, "cancelled"));
}

static bool watch_planning(void *headless, double, JvError *error) {
    return may_go_on(headless, error);
}

static void show_progress(const Headless *headless, double share) {
    report_fallback(headless->job);
    double rows_drawn = headless->first_row + headless->rows * share;
    if (headless->progress)
        progress_show(headless->progress, rows_drawn / headless->scene->size.height);
}

static bool watch_drawing(void *headless, double share, JvError *error) {
    show_progress(headless, share);
    return may_go_on(headless, error);
}

// Counts have no overlays.
static bool has_overlays(const Headless *headless) {
    return headless->output == JV_OUTPUT_RGBA && composite_needed(headless->scene);
}

// Does the composite's planning or drawing, a slice at a time.
static bool run_composite(Headless *headless, JvProgress (*work)(Composite *, double, JvError *),
                          JvError *error) {
    JvProgress progress = JV_PROGRESS_MORE;
    while (progress == JV_PROGRESS_MORE && may_go_on(headless, error))
        progress = work(headless->composite, HEADLESS_SLICE_SECONDS, error);
    if (progress == JV_PROGRESS_DONE)
        report_fallback(headless->job);
    return progress == JV_PROGRESS_DONE;
}

static bool open_job_and_composite(Headless *headless, JvError *error) {
    if (!headless->job)
        headless->job = jv_job_open(&headless->machine, JV_FALL_BACK_IF_AUTO, error);
    if (headless->job && has_overlays(headless) && !headless->composite)
        headless->composite = composite_open(headless->job, COMPOSITE_OWN_CONTEXT, error);
    return headless->job && (headless->composite || !has_overlays(headless));
}

bool headless_prepare(Headless *headless, const JvScene *scene, JvError *error) {
    headless->scene = scene;
    JvWatcher watcher = {HEADLESS_SLICE_SECONDS, watch_planning, headless};
    if (!open_job_and_composite(headless, error) || !may_go_on(headless, error) ||
        !jv_job_plan_all(headless->job, scene, false, &watcher, error))
        return false;
    if (has_overlays(headless)) {
        composite_set_overlay(headless->composite, &(Overlay){.scene = scene});
        return run_composite(headless, composite_plan, error);
    }
    report_fallback(headless->job);
    return true;
}

bool headless_draw(Headless *headless, void *pixels, int first_row, int rows, JvError *error) {
    JvJob *job = headless->job;
    int width = headless->scene->size.width;
    headless->first_row = first_row;
    headless->rows = rows;
    JvPass pass = {.output = headless->output, .first_row = first_row, .rows = rows};
    JvTarget target = {.pixels = pixels,
                       .pitch = (size_t)width * jv_output_pixel_bytes(headless->output)};
    JvWatcher watcher = {HEADLESS_SLICE_SECONDS, watch_drawing, headless};
    if (!may_go_on(headless, error) || !jv_job_draw_all(job, &pass, target, &watcher, error))
        return false;
    show_progress(headless, 1);

    int samples = headless->output == JV_OUTPUT_RGBA ? jv_job_choices(job).samples : 1;
    headless->points += (double)width * rows * samples;
    headless->undecided += (double)jv_job_cost(job).undecided;
    if (!has_overlays(headless))
        return true;
    composite_begin(headless->composite, pixels, first_row, rows);
    return run_composite(headless, composite_draw, error);
}

void headless_close(Headless *headless) {
    composite_close(headless->composite);
    jv_job_close(headless->job);
    headless->composite = nullptr;
    headless->job = nullptr;
}
