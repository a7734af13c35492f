// `bench --random`: times a kernel against the textbook kernel on random views.
#include "viewer/commands/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/settings.h"
#include "viewer/commands/random_views.h"

enum { VIEWS = 20 };

const char RANDOM_CSV_HEADINGS[] = "scene,backend,kernel,seed,textbook ms,ms,speed-up";

typedef struct {
    const Request *request;
    JvJob *job;
    const char *backend;
    JvKernel kernel; // The one that is compared with the textbook kernel.
    JvSize size;
    int seed;
} Comparison;

static void print_headings(const Comparison *comparison) {
    printf("%s: %s; %d x %d; --random %s --seed %d\n%11s %8s ms %9s  %s\n", comparison->backend,
           jv_job_describe(comparison->job), comparison->size.width, comparison->size.height,
           RANDOM_KINDS[comparison->request->random.kind], comparison->seed, "textbook ms",
           jv_kernel_name(comparison->kernel), "speed-up", "scene");
}

// The two times are NULL in a row that sums up the others.
static void print_row(const Comparison *comparison, const char *scene, const Measurement *times,
                      double speed_up) {
    bool csv = comparison->request->csv;
    if (csv)
        printf("%s,%s,%s,%d,", scene, comparison->backend, jv_kernel_name(comparison->kernel),
               comparison->seed);
    if (times)
        printf(csv ? "%.4f,%.4f," : "%11.3f %11.3f ", 1e3 * times[0].seconds,
               1e3 * times[1].seconds);
    else
        printf(csv ? "%s,%s," : "%11s %11s ", "", "");
    if (csv)
        printf("%.3f\n", speed_up);
    else
        printf("%8.2fx  %s\n", speed_up, scene);
}

// Makes the scene of a view, and adds the options that give it to `options`. A setting that the
// user typed takes the place of the view's own.
static bool make_scene(const Comparison *comparison, int index, JvScene *scene,
                       JvGrowingText *options, JvError *error) {
    const Request *request = comparison->request;
    RandomView view = random_view(request->random.kind, comparison->seed, index);
    jv_scene_copy(scene, &request->scene);
    for (int i = 0; i < view.count; i++) {
        const JvSetting *setting = jv_setting_find(view.settings[i].name, error);
        if (source_settings(&request->source) & jv_setting_bit(setting))
            continue;
        if (!jv_setting_parse(setting, scene, view.settings[i].value, error))
            return false;
        jv_text_append(options, "--%s %s ", view.settings[i].name, view.settings[i].value);
    }
    scene->size = comparison->size;
    jv_text_append(options, "--size %dx%d", scene->size.width, scene->size.height);
    return !options->failed || jv_fail(error, JV_FAILED, "out of memory");
}

static bool time_both(const Comparison *comparison, JvScene *scene, Measurement times[2],
                      JvError *error) {
    if (!fix_work_for_all_kernels(comparison->job, scene, error) ||
        !measure(comparison->job, scene, false, &times[0], error))
        return false;
    scene->kernel = comparison->kernel;
    return measure(comparison->job, scene, false, &times[1], error);
}

static bool time_view(const Comparison *comparison, int index, double *speed_up, JvError *error) {
    JV_LOCAL_SCENE(scene);
    JvGrowingText options = {0};
    Measurement times[2] = {0};
    bool timed = make_scene(comparison, index, &scene, &options, error) &&
                 (time_both(comparison, &scene, times, error) ||
                  jv_fail(error, error->status, "%s: %s", options.text, error->message));
    if (timed) {
        *speed_up = times[0].seconds / times[1].seconds;
        print_row(comparison, options.text, times, *speed_up);
    }
    free(options.text);
    return timed && flush_results(error);
}

bool bench_random(const Request *request, JvJob *job, JvSize size, int seed, JvError *error) {
    JvKernel kernel = request->scene.kernel;
    Comparison comparison = {request,
                             job,
                             jv_backend_row(jv_job_backend(job))->backend->name,
                             kernel == JV_KERNEL_AUTO ? JV_KERNEL_TUNED : kernel,
                             size,
                             seed};
    if (!request->csv)
        print_headings(&comparison);
    double sum_of_logs = 0;
    double worst = INFINITY;
    for (int i = 0; i < VIEWS; i++) {
        double speed_up = 0;
        if (!time_view(&comparison, i, &speed_up, error))
            return false;
        sum_of_logs += log(speed_up);
        worst = fmin(worst, speed_up);
    }
    print_row(&comparison, "geometric mean", nullptr, exp(sum_of_logs / VIEWS));
    print_row(&comparison, "worst", nullptr, worst);
    return true;
}
