// Times jv_render against what `juliaview bench` reports for the same frame, in one run.
//
//     time-calls [WIDTHxHEIGHT]
//
// Times are medians, in milliseconds. "still" repeats a scene. "slider" sets a new c for each call,
// and "draft" does so with JvRenderOptions.draft. "host" is "still" with the copy from the GPU.
#include <stdlib.h>

#include "common/platform/platform.h"
#include "common/render/device.h"
#include "common/scene/decimal.h"
#include "viewer/commands/bench.h"
#include "viewer/terminal/terminal.h"
#include "viewer/window/timings.h"

enum { RUNS = 31 };

typedef struct {
    JvJob *job; // For `bench`'s own measurement.
    JvEngine *engine;
    JvImage near; // In the memory of whatever draws.
    JvImage host;
} Rig;

static void check(bool succeeded, const JvError *error) {
    if (!succeeded)
        exit(report_error(error));
}

// Each call moves c by `step`, which is too little to change what the frame costs.
static double time_calls(JvEngine *engine, const JvScene *first, const JvImage *image, double step,
                         bool draft) {
    JvError error;
    JV_LOCAL_SCENE(scene);
    jv_scene_copy(&scene, first);
    double re = jv_decimal_to_double(&scene.c.re);
    double im = jv_decimal_to_double(&scene.c.im);
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = jv_seconds();
        if (step != 0)
            check(jv_scene_set_number(&scene, "c", re + run * step, im, &error), &error);
        check(jv_render(engine, &scene, image, &(JvRenderOptions){.draft = draft}, &error), &error);
        seconds[run] = jv_seconds() - start;
    }
    return 1e3 * median_of(seconds, RUNS);
}

static void time_scene(const Rig *rig, const char *name, const JvScene *scene) {
    JvError error;
    Measurement bench;
    check(measure(rig->job, scene, false, &bench, &error), &error);
    printf("%-15s %-6s %9.3f %9.3f %9.3f", name, scene->iterations == JV_AUTO ? "auto" : "given",
           1e3 * bench.seconds, 1e3 * bench.plan_seconds,
           time_calls(rig->engine, scene, &rig->near, 0, false));
    if (bench.choices.arithmetic == JV_ARITHMETIC_PERTURBED) // Another c is another picture.
        printf(" %9s %9s", "-", "-");
    else
        printf(" %9.3f %9.3f", time_calls(rig->engine, scene, &rig->near, -1e-13, false),
               time_calls(rig->engine, scene, &rig->near, -1e-13, true));
    printf(" %9.3f\n", time_calls(rig->engine, scene, &rig->host, 0, false));
    fflush(stdout);
}

// Each scene as `bench` has it and then, if it gives its limit, as a caller would: on `auto`.
static void time_suite(const Rig *rig, const JvScene *base) {
    printf("%s; %d x %d\n%-15s %-6s %9s %9s %9s %9s %9s %9s\n", jv_engine_describe(rig->engine),
           base->size.width, base->size.height, "scene", "limit", "bench", "its plan", "still",
           "slider", "draft", "host");
    for (int i = 0; i < suite_count(); i++) {
        JV_LOCAL_SCENE(scene);
        jv_scene_copy(&scene, base);
        suite_apply(i, &scene);
        if (suite_moves_c(i))
            continue;
        time_scene(rig, suite_name(i), &scene);
        if (scene.iterations == JV_AUTO)
            continue;
        scene.iterations = JV_AUTO;
        scene.arithmetic = JV_ARITHMETIC_AUTO;
        time_scene(rig, suite_name(i), &scene);
    }
}

int main(int argc, char **argv) {
    JvError error;
    JvJob *job = jv_job_open(&(JvMachine){0}, JV_FALL_BACK_AT_OPEN, &error);
    check(job != nullptr, &error);
    JvDevice device;
    check(jv_device_open(&device, &(JvMachine){.backend = jv_job_backend(job)}, &error), &error);
    bool on_gpu = jv_job_on_gpu(job);
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene.samples = 1; // As in `bench`.
    const char *usual_size = on_gpu ? "3840x2160" : "640x360";
    check(jv_scene_set(&scene, "size", argc > 1 ? argv[1] : usual_size, &error), &error);

    JvSize size = scene.size;
    size_t bytes = (size_t)size.width * (size_t)size.height * sizeof(uint32_t);
    JvBuffer near = {0};
    check(jv_buffer_reserve(&near, &device, bytes, &error), &error);
    Rig rig = {
        .job = job,
        .engine = jv_engine_create(nullptr, &error),
        .near = {near.memory, size.width, size.height, .on_device = on_gpu},
        .host = {malloc(bytes), size.width, size.height, .on_device = false},
    };
    check(rig.engine != nullptr, &error);
    time_suite(&rig, &scene);

    free(rig.host.pixels);
    jv_engine_destroy(rig.engine);
    jv_job_close(job);
    jv_buffer_release(&near, &device);
    jv_device_close(&device);
    return 0;
}
