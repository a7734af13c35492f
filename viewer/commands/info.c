// The `info` command: prints the scene, what planning made of it, and its mathematics.
#include <math.h>

#include "common/base/memory.h"
#include "common/dynamics/cycles.h"
#include "common/dynamics/rays.h"
#include "common/dynamics/verdict.h"
#include "common/render/area.h"
#include "common/settings/scene_text.h"
#include "common/settings/settings.h"
#include "viewer/commands/commands.h"
#include "viewer/terminal/terminal.h"

enum { DIGITS = 10, AREA_SECONDS = 2 };

constexpr double NEGLIGIBLE_SHARE = 0.002;

static bool print_scene(const JvScene *scene, JvError *error) {
    JV_SCOPED_MEMORY char *text = jv_scene_text_print(scene, error);
    if (text)
        fputs(text, stdout);
    return text != nullptr;
}

static void print_choices(JvChoices choices) {
    printf("# iterations = %d\n", choices.iterations);
    printf("# samples = %d\n", choices.samples);
    printf("# kernel = %s\n", jv_kernel_name(choices.kernel));
    printf("# arithmetic = %s\n", jv_arithmetic_name(choices.arithmetic));
}

static void print_verdict(const JvVerdict *verdict) {
    static const char *const answers[] = {
        [JV_CONNECTED_UNKNOWN] = "unknown", [JV_CONNECTED_YES] = "yes", [JV_CONNECTED_NO] = "no"};
    printf("# verdict = %s\n", jv_verdict_sentence(verdict).text);
    printf("# connected = %s\n", answers[verdict->connected]);
    if (verdict->period > 0) {
        printf("# period = %d\n", verdict->period);
        printf("# multiplier = %s\n", jv_verdict_number(verdict->multiplier, DIGITS).text);
    }
}

static void print_fixed_points(const JvScene *scene) {
    JvFixedPoint points[JV_MAX_POWER];
    jv_fixed_points(points, scene->power, jv_complex_to_double(&scene->c));
    for (int i = 0; i < scene->power; i++) {
        printf("# fixed-point %d = %s\n", i + 1, jv_verdict_number(points[i].point, DIGITS).text);
        printf("# fixed-point %d multiplier = %s\n", i + 1,
               jv_verdict_number(points[i].multiplier, DIGITS).text);
    }
}

static void print_rays(const JvScene *scene) {
    static JvRays rays; // Too large for the stack.
    if (scene->rays.count == 0)
        return;
    jv_rays_trace(&rays, scene, 0);
    for (const JvRay *ray = rays.rays; ray < rays.rays + rays.count; ray++) {
        printf("# ray %s = ", jv_angle_text(ray->angle).text);
        if (ray->end == JV_RAY_UNFINISHED)
            puts("unknown");
        else
            printf("%s%s\n", ray->end == JV_RAY_BREAKS ? "breaks at " : "",
                   jv_verdict_number(ray->points[ray->count - 1], DIGITS).text);
    }
}

// Dust has no interior, and nor has a set in which 0 lands on a repelling cycle.
static bool has_no_interior(const JvScene *scene, const JvVerdict *verdict) {
    return scene->set == JV_SET_JULIA &&
           (verdict->kind == JV_VERDICT_DUST || verdict->kind == JV_VERDICT_PREPERIODIC);
}

// A few undecided points move the area by less than the grid does.
static void print_counted_area(const JvArea *area) {
    if (area->undecided <= area->inside * NEGLIGIBLE_SHARE)
        printf("# area = %s\n", jv_decimal_text(&area->least));
    else if (area->undecided < 1)
        printf("# area = %s to %s\n", jv_decimal_text(&area->least), jv_decimal_text(&area->most));
    else
        puts("# area = unknown");
    printf("# area-points = %ld\n", area->points);
}

// What is undecided belongs to the picture, but the area is the set's, whatever the limit and the
// kernel are.
static bool print_area(const JvScene *scene, const JvVerdict *verdict, JvJob *job, JvError *error) {
    [[gnu::cleanup(jv_area_clear)]] JvArea area = {0};
    if (scene->iterations == JV_AUTO && !jv_area_count(&area, job, scene, AREA_SECONDS, error))
        return false;
    printf("# undecided = %.4g\n", area.undecided);
    if (has_no_interior(scene, verdict)) {
        puts("# area = 0");
        return true;
    }
    JV_LOCAL_SCENE(settled);
    jv_scene_copy(&settled, scene);
    settled.iterations = JV_AUTO;
    settled.kernel = JV_KERNEL_AUTO;
    settled.arithmetic = JV_ARITHMETIC_AUTO;
    if (!jv_settings_same_picture(&settled, scene) &&
        !jv_area_count(&area, job, &settled, AREA_SECONDS, error))
        return false;
    if (area.dust)
        puts("# area = 0");
    else
        print_counted_area(&area);
    return true;
}

static bool print_mathematics(const JvScene *scene, JvJob *job, JvError *error) {
    JvClassifier *classifier = jv_classifier_create(error);
    if (!classifier)
        return false;
    jv_classifier_start(classifier, scene->power, &scene->c);
    const JvVerdict *verdict = jv_classifier_advance(classifier, INFINITY);
    print_verdict(verdict);
    print_fixed_points(scene);
    print_rays(scene);
    bool printed = print_area(scene, verdict, job, error);
    jv_classifier_destroy(classifier);
    return printed;
}

static bool print_analysis(const Request *request, JvError *error) {
    JvMachine machine = request->machine;
    if (machine.backend == JV_BACKEND_AUTO)
        machine.backend = JV_BACKEND_CPU; // Starting CUDA would take longer than planning does.
    JvJob *job = jv_job_open(&machine, JV_FALL_BACK_AT_OPEN, error);
    bool planned = job && jv_job_plan_all(job, &request->scene, false, nullptr, error);
    if (planned)
        print_choices(jv_job_choices(job));
    bool printed = planned && print_mathematics(&request->scene, job, error);
    jv_job_close(job);
    return printed;
}

int command_info(const Request *request) {
    JvError error;
    if (!print_scene(&request->scene, &error) || !print_analysis(request, &error))
        return report_error(&error);
    return JV_OK;
}
