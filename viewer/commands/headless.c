// Runs a composite until it is done, and meanwhile shows progress and watches for Ctrl+C.
#include "viewer/commands/headless.h"

#include "common/base/error.h"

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

bool headless_prepare(Headless *headless, const JvScene *scene, JvError *error) {
    if (!headless->job)
        headless->job = jv_job_open(&headless->machine, JV_FALL_BACK_IF_AUTO, error);
    if (headless->job && !headless->composite)
        headless->composite = composite_open(headless->job, COMPOSITE_OWN_CONTEXT, error);
    if (!headless->composite)
        return false;
    headless->scene = scene;
    composite_set_scene(headless->composite, scene, 0,
                        headless->output == JV_OUTPUT_RGBA ? COMPOSITE_COLORS : COMPOSITE_COUNTS);
    JvProgress progress = JV_PROGRESS_MORE;
    while (progress == JV_PROGRESS_MORE && may_go_on(headless, error))
        progress = composite_plan(headless->composite, HEADLESS_SLICE_SECONDS, error);
    if (progress == JV_PROGRESS_DONE)
        report_fallback(headless->job);
    return progress == JV_PROGRESS_DONE;
}

bool headless_draw(Headless *headless, void *pixels, int first_row, int rows, JvError *error) {
    JvJob *job = headless->job;
    JvSize size = headless->scene->size;
    composite_begin(headless->composite, pixels, first_row, rows);
    for (JvProgress progress = JV_PROGRESS_MORE; progress == JV_PROGRESS_MORE;) {
        if (!may_go_on(headless, error))
            return false;
        progress = composite_draw(headless->composite, HEADLESS_SLICE_SECONDS, error);
        if (progress == JV_PROGRESS_FAILED)
            return false;
        report_fallback(job);
        double share = progress == JV_PROGRESS_DONE ? 1 : jv_job_cost(job).share;
        if (headless->progress)
            progress_show(headless->progress, (first_row + rows * share) / size.height);
    }
    int samples = headless->output == JV_OUTPUT_RGBA ? jv_job_choices(job).samples : 1;
    headless->points += (double)size.width * rows * samples;
    headless->undecided += (double)jv_job_cost(job).undecided;
    return true;
}

void headless_close(Headless *headless) {
    composite_close(headless->composite);
    jv_job_close(headless->job);
    headless->composite = nullptr;
    headless->job = nullptr;
}
