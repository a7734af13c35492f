// Checks and times one kernel on one scene.
#include "viewer/commands/bench.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/dynamics/follow.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/window/timings.h"

enum { MOST_RUNS = 31, CHECK_SIDE = 480, CHECK_LIMIT = 20000, MOST_STEP_PIXELS = 1 << 24 };

// Fewer runs will do when they have taken this long.
constexpr double ENOUGH_SECONDS = 0.25;

// Two kernels may work out a count from different points of the same orbit.
constexpr double COUNT_TOLERANCE = 0.01;

// The caller frees the result.
static void *draw_whole(JvJob *job, JvPass pass, JvSize size, JvError *error) {
    size_t pitch = (size_t)size.width * jv_output_pixel_bytes(pass.output);
    void *pixels = malloc(pitch * (size_t)size.height);
    if (!pixels)
        jv_fail(error, JV_FAILED, "there is not enough memory for the benchmark");
    else if (!jv_job_draw_all(job, &pass, (JvTarget){pixels, pitch, false}, nullptr, error)) {
        free(pixels);
        return nullptr;
    }
    return pixels;
}

bool counts_match(double count, double reference, int limit) {
    // One kernel may find that a pixel escapes just within the limit, and another just past it.
    return fabs((count == INFINITY ? limit : count) -
                (reference == INFINITY ? limit : reference)) <= COUNT_TOLERANCE;
}

static bool all_counts_match(const double *counts, const double *reference, int pixels, int limit) {
    for (int i = 0; i < pixels; i++)
        if (!counts_match(counts[i], reference[i], limit))
            return false;
    return true;
}

// The book's kernel rounds in another way, which shows wherever counts change fast. So it is held
// only to the pixels that are like their neighbours, and to nearly all of those.
static bool steady_counts_match(const double *counts, const double *reference, int pixels) {
    int wrong = 0;
    for (int i = 1; i + 1 < pixels; i++) {
        bool steady = !(fabs(reference[i - 1] - reference[i]) > 0.5) &&
                      !(fabs(reference[i + 1] - reference[i]) > 0.5);
        wrong += steady && fabs(counts[i] - reference[i]) > 0.5;
    }
    return wrong <= pixels / 20;
}

static bool check(JvJob *job, const JvScene *scene, JvChoices choices, JvError *error) {
    JvKernel other = choices.kernel == JV_KERNEL_TEXTBOOK ? JV_KERNEL_TUNED : JV_KERNEL_TEXTBOOK;
    int shrink = (int)ceil(fmax(scene->size.width, scene->size.height) / CHECK_SIDE);
    JvSize size = jv_pass_size(scene->size, shrink);
    JV_LOCAL_SCENE(checked);
    jv_scene_copy(&checked, scene);
    checked.iterations =
        (int)fmin(fmin(choices.iterations, choices.base + CHECK_LIMIT), JV_SIMPLE_KERNEL_LIMIT);
    checked.arithmetic = choices.arithmetic;

    double *counts[2] = {nullptr, nullptr};
    bool drawn = true;
    for (int i = 0; i < 2 && drawn; i++) {
        checked.kernel = i ? other : choices.kernel;
        JvPass pass = {.output = JV_OUTPUT_COUNTS, .shrink = shrink};
        if (jv_job_plan_all(job, &checked, false, nullptr, error))
            counts[i] = draw_whole(job, pass, size, error);
        drawn = counts[i] != nullptr;
    }
    int pixels = size.width * size.height;
    bool right =
        drawn && (choices.kernel == JV_KERNEL_BOOK
                      ? steady_counts_match(counts[0], counts[1], pixels)
                      : all_counts_match(counts[0], counts[1], pixels, checked.iterations));
    if (drawn && !right)
        jv_fail(error, JV_FAILED, "the %s and %s kernels give different counts",
                jv_kernel_name(choices.kernel), jv_kernel_name(other));
    free(counts[0]);
    free(counts[1]);
    return right;
}

// Counted at the pixels' centres, and in a very large picture at some of them.
static bool count_steps(JvJob *job, JvSize full, Measurement *measurement, JvError *error) {
    double all = (double)full.width * full.height;
    int shrink = (int)ceil(sqrt(all / MOST_STEP_PIXELS));
    JvSize size = jv_pass_size(full, shrink);
    JvPass pass = {.output = JV_OUTPUT_STEPS, .shrink = shrink, .clear = true};
    uint32_t *steps = draw_whole(job, pass, size, error);
    if (!steps)
        return false;
    double sum = 0;
    for (int i = 0; i < size.width * size.height; i++)
        sum += steps[i];
    free(steps);
    measurement->steps = sum * all / size.width / size.height;
    return true;
}

// As far as a held arrow key moves it in a frame.
static bool move_c(JvFollower *follower, JvScene *scene, JvError *error) {
    JV_LOCAL_COMPLEX(c);
    jv_complex_copy(&c, &scene->c);
    jv_decimal_from_double(&c.im, round(1e4 * jv_decimal_to_double(&c.im) + 1) / 1e4);
    return jv_follow(follower, scene, &c, error);
}

static bool time_runs(JvJob *job, JvScene *scene, JvFollower *follower, Measurement *measurement,
                      JvError *error) {
    double planning[MOST_RUNS];
    double drawing[MOST_RUNS];
    int runs = 0;
    for (double began = jv_seconds(); runs < MOST_RUNS; runs++) {
        double start = jv_seconds();
        if (runs % 2 == 1 && start - began > (runs == 1 ? 8 : 1) * ENOUGH_SECONDS)
            break;
        if ((follower && !move_c(follower, scene, error)) ||
            !jv_job_plan_all(job, scene, false, nullptr, error))
            return false;
        planning[runs] = jv_seconds() - start;
        if (!jv_job_draw_all(job, &(JvPass){0}, (JvTarget){0}, nullptr, error))
            return false;
        drawing[runs] = jv_job_cost(job).seconds;
    }
    measurement->plan_seconds = median_of(planning, (size_t)runs);
    measurement->seconds = median_of(drawing, (size_t)runs);
    return true;
}

bool measure(JvJob *job, const JvScene *scene, bool moving, Measurement *measurement,
             JvError *error) {
    JV_LOCAL_SCENE(timed);
    jv_scene_copy(&timed, scene);
    if (timed.samples == JV_AUTO)
        timed.samples = 1;
    if (!jv_job_plan_all(job, &timed, false, nullptr, error))
        return false;
    measurement->choices = jv_job_choices(job);
    JvFollower *follower = moving ? jv_follower_create(error) : nullptr;
    // Counting the steps also warms the device up.
    bool measured = (follower || !moving) && count_steps(job, scene->size, measurement, error) &&
                    check(job, scene, measurement->choices, error) &&
                    time_runs(job, &timed, follower, measurement, error);
    jv_follower_destroy(follower);
    return measured;
}

bool fix_work_for_all_kernels(JvJob *job, JvScene *scene, JvError *error) {
    scene->kernel = JV_KERNEL_TEXTBOOK;
    if (!jv_job_plan_all(job, scene, false, nullptr, error))
        return false;
    JvChoices choices = jv_job_choices(job);
    scene->iterations = choices.iterations;
    scene->arithmetic = choices.arithmetic;
    return true;
}

bool flush_results(JvError *error) {
    return fflush(stdout) == 0 ||
           jv_fail(error, JV_FAILED, "cannot write to standard output: %s", strerror(errno));
}
