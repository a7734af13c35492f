// The `bench` command: times each kernel version on each back end.
#include "viewer/commands/commands.h"

#include <math.h>
#include <stdio.h>

#include "common/base/error.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/commands/bench.h"
#include "viewer/terminal/terminal.h"

// The sizes of the suite's pictures. The CPU's is small, so that its slowest kernel takes seconds
// and not minutes.
static const JvSize GPU_SIZE = {3840, 2160};
static const JvSize CPU_SIZE = {640, 360};

// For each power, the multiplications in one step of the orbit, fused with an addition or not. A
// plain addition is not counted, because many processors add on other units than they multiply on.
static const int STEP_MULTIPLICATIONS[JV_MAX_POWER + 1] = {0, 0, 3, 7, 6, 10, 10, 14, 9};

typedef struct {
    const Request *request;
    JvJob *job;
    const char *backend;
    double peaks[JV_ARITHMETIC_COUNT]; // The most fused multiply-adds in a second so far.
} Bench;

// Steps are counted for only one sample. A BLA step or a jump stands for many steps, without their
// arithmetic.
static bool has_step_rate(JvChoices choices) {
    return choices.samples == 1 && choices.arithmetic != JV_ARITHMETIC_PERTURBED && !choices.jumps;
}

// A device's speed changes with its clock and with what else it runs. So we measure it again right
// after each scene, and keep the best.
static bool update_peak(Bench *bench, JvArithmetic arithmetic, JvError *error) {
    double peak = jv_job_measure_peak(bench->job, arithmetic, error);
    bench->peaks[arithmetic] = fmax(bench->peaks[arithmetic], peak);
    return peak > 0;
}

static void print_row(const Bench *bench, const char *name, int power, const Measurement *row,
                      double textbook_seconds) {
    const char *kernel = jv_kernel_name(row->choices.kernel);
    if (bench->request->csv) {
        printf("%s,%s,%s,%.4f\n", name, bench->backend, kernel, 1e3 * row->seconds);
        return;
    }
    JvArithmetic arithmetic = row->choices.arithmetic;
    printf("%-15s %-9s %-10s %10.3f %8.3f", name, kernel, jv_arithmetic_name(arithmetic),
           1e3 * row->seconds, 1e3 * row->plan_seconds);
    if (textbook_seconds > 0)
        printf(" %8.2fx", textbook_seconds / row->seconds);
    else
        printf(" %9s", "-");
    double rate = row->steps / row->seconds;
    if (has_step_rate(row->choices))
        printf(" %10.2f %7.0f%%\n", rate / 1e9,
               100 * rate * STEP_MULTIPLICATIONS[power] / bench->peaks[arithmetic]);
    else
        printf(" %10s %8s\n", "-", "-");
}

static bool bench_scene(Bench *bench, const char *name, JvScene *scene, bool moving,
                        JvError *error) {
    JvKernel lowest = scene->kernel;
    JvKernel highest = scene->kernel;
    if (scene->kernel == JV_KERNEL_AUTO) {
        JvError refusal; // If the textbook kernel refuses the scene, only the tuned one is timed.
        lowest = fix_work_for_all_kernels(bench->job, scene, &refusal) ? JV_KERNEL_BOOK
                                                                       : JV_KERNEL_TUNED;
        highest = JV_KERNEL_TUNED;
    }

    Measurement rows[JV_KERNEL_TUNED + 1] = {0};
    for (scene->kernel = lowest; scene->kernel <= highest; scene->kernel++)
        if (!measure(bench->job, scene, moving, &rows[scene->kernel], error))
            return false;
    if (!bench->request->csv && !update_peak(bench, rows[highest].choices.arithmetic, error))
        return false;
    for (JvKernel kernel = lowest; kernel <= highest; kernel++)
        print_row(bench, name, scene->power, &rows[kernel], rows[JV_KERNEL_TEXTBOOK].seconds);
    return flush_results(error);
}

static JvSize choose_size(const Request *request, const JvJob *job) {
    if (request->scene_chosen || request->size_chosen)
        return request->scene.size;
    return jv_job_on_gpu(job) ? GPU_SIZE : CPU_SIZE;
}

static bool bench_backend(const Request *request, JvJob *job, JvSize size, JvError *error) {
    const JvBackend *backend = jv_backend_row(jv_job_backend(job))->backend;
    Bench bench = {.request = request, .job = job, .backend = backend->name};
    if (!request->csv)
        printf("%s: %s; %d x %d\n%-15s %-9s %-10s %10s %8s %9s %10s %8s\n", bench.backend,
               jv_job_describe(job), size.width, size.height, "scene", "kernel", "arithmetic", "ms",
               "plan ms", "speed-up", "G steps/s", "of peak");

    for (int i = 0; i < (request->scene_chosen ? 1 : suite_count()); i++) {
        JV_LOCAL_SCENE(scene);
        jv_scene_copy(&scene, &request->scene);
        scene.size = size;
        if (!request->scene_chosen)
            suite_apply(i, &scene);
        if (!bench_scene(&bench, request->scene_chosen ? "scene" : suite_name(i), &scene,
                         !request->scene_chosen && suite_moves_c(i), error))
            return false;
    }
    return true;
}

static int bench_each_backend(const Request *request, int seed) {
    const char *csv_headings =
        request->random.chosen ? RANDOM_CSV_HEADINGS : "scene,backend,kernel,ms";
    JvMachine machine = request->machine;
    for (bool first = true;; first = false) {
        JvError fallback;
        JvError error;
        JvJob *job = jv_job_open(&machine, JV_FALL_BACK_AT_OPEN, &error);
        if (!job)
            return report_error(&error);
        if (jv_job_take_fallback(job, &fallback))
            report("timing the CPU alone: %s", fallback.message);
        if (request->csv ? first : !first)
            puts(request->csv ? csv_headings : "");
        bool cpu_next = machine.backend == JV_BACKEND_AUTO && jv_job_on_gpu(job);
        JvSize size = choose_size(request, job);
        bool done = request->random.chosen ? bench_random(request, job, size, seed, &error)
                                           : bench_backend(request, job, size, &error);
        jv_job_close(job);
        if (!done)
            return report_error(&error);
        if (!cpu_next)
            return JV_OK;
        machine.backend = JV_BACKEND_CPU;
    }
}

static bool check_random(const Request *request, JvError *error) {
    if (request->random.seed_chosen && !request->random.chosen)
        return jv_fail(error, JV_BAD_INPUT, "--seed needs --random, such as --random shallow");
    if (request->random.chosen && request->scene_chosen)
        return jv_fail(
            error, JV_BAD_INPUT,
            "--random chooses the scenes: leave out FILE, --preset, --tour, --resume and "
            "the settings set, power, c, center, radius and rotation");
    return true;
}

int command_bench(const Request *request) {
    JvError error;
    if (!check_random(request, &error))
        return report_error(&error);
    // The clock's microseconds make a short, fresh seed.
    int fresh_seed = (int)(1e6 * fmod(jv_seconds(), 1));
    return bench_each_backend(request,
                              request->random.seed_chosen ? request->random.seed : fresh_seed);
}
