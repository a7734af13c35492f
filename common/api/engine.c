// The engines of juliaview.h, and jv_render. An engine is a render job with checks on the caller.
#include "common/juliaview.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/api/call.h"
#include "common/base/error.h"
#include "common/render/job.h"

constexpr double SLICE_SECONDS = 0.02;
constexpr double PLANNING_SHARE = 0.1; // Of the progress that is reported.

struct JvEngine {
    JvJob *job;
    char description[1024];
};

static bool choose_machine(JvMachine *machine, JvEngineOptions options, JvError *error) {
    static const JvBackendChoice BACKENDS[] = {
        [JV_ENGINE_AUTO] = JV_BACKEND_AUTO,
        [JV_ENGINE_GPU] = JV_BACKEND_BEST,
        [JV_ENGINE_CPU] = JV_BACKEND_CPU,
    };
    if ((unsigned)options.kind > JV_ENGINE_CPU)
        return jv_fail(error, JV_BAD_INPUT, "%d is not a JvEngineKind", (int)options.kind);
    if (options.threads < 0 || options.threads > JV_MAX_THREADS)
        return jv_fail(error, JV_BAD_INPUT, "threads: %d is not from 0 to %d", options.threads,
                       JV_MAX_THREADS);
    *machine = (JvMachine){
        .backend = BACKENDS[options.kind], .device = options.device, .threads = options.threads};
    return true;
}

static JvEngine *create(JvEngineOptions options, JvError *error) {
    JvMachine machine;
    JvJob *job = choose_machine(&machine, options, error)
                     ? jv_job_open(&machine, JV_FALL_BACK_AT_OPEN, error)
                     : nullptr;
    if (!job)
        return nullptr;
    JvEngine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        jv_job_close(job);
        jv_fail(error, JV_FAILED, "there is not enough memory for an engine");
        return nullptr;
    }
    engine->job = job;
    JvError fallback = {JV_OK, ""};
    jv_job_take_fallback(job, &fallback);
    snprintf(engine->description, sizeof engine->description, "%s: %s%s%s",
             jv_job_on_gpu(job) ? "GPU" : "CPU", jv_job_describe(job),
             fallback.status == JV_OK ? "" : "; ", fallback.message);
    return engine;
}

JvEngine *jv_engine_create(const JvEngineOptions *options, JvError *error) {
    JvEngineOptions chosen = options ? *options : (JvEngineOptions){0};
    JvCall call = jv_call_enter(chosen.kind != JV_ENGINE_CPU);
    JvEngine *engine = create(chosen, &call.error);
    jv_call_leave(&call, engine != nullptr, error);
    return engine;
}

void jv_engine_destroy(JvEngine *engine) {
    if (!engine)
        return;
    JvCall call = jv_call_enter(jv_job_on_gpu(engine->job));
    jv_job_close(engine->job);
    free(engine);
    // What MPFR has cached for this thread would be lost when the thread ends.
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    jv_call_leave(&call, true, nullptr);
}

const char *jv_engine_describe(const JvEngine *engine) {
    return engine->description;
}

static JvOutput output_for(JvPixels format) {
    return format == JV_PIXELS_COUNTS ? JV_OUTPUT_COUNTS : JV_OUTPUT_RGBA;
}

// Finds where the image's rows are, and refuses an image that drawing would write outside of.
static bool find_target(JvTarget *target, const JvImage *image, JvError *error) {
    if ((unsigned)image->format > JV_PIXELS_COUNTS)
        return jv_fail(error, JV_BAD_INPUT, "%d is not a JvPixels", (int)image->format);
    if (image->width < 1 || image->width > JV_MAX_SIDE || image->height < 1 ||
        image->height > JV_MAX_SIDE)
        return jv_fail(error, JV_BAD_INPUT, "the image is %dx%d, and a side must be from 1 to %d",
                       image->width, image->height, JV_MAX_SIDE);

    size_t pixel_bytes = jv_output_pixel_bytes(output_for(image->format));
    size_t row_bytes = (size_t)image->width * pixel_bytes;
    size_t pitch = image->pitch ? image->pitch : row_bytes;
    if (pitch < row_bytes || pitch > INT_MAX)
        return jv_fail(error, JV_BAD_INPUT, "the pitch is in bytes, from %zu to %d, and not %zu",
                       row_bytes, INT_MAX, pitch);
    if (pitch % pixel_bytes != 0 || (uintptr_t)image->pixels % pixel_bytes != 0)
        return jv_fail(error, JV_BAD_INPUT,
                       "the image's address and pitch must be multiples of %zu bytes", pixel_bytes);
    *target = (JvTarget){image->pixels, pitch, image->on_device};
    return true;
}

static bool check_device_memory(const JvEngine *engine, JvTarget target, JvError *error) {
    const JvGpuFunctions *gpu = jv_backend_row(jv_job_backend(engine->job))->backend->gpu;
    if (!gpu)
        return jv_fail(error, JV_BAD_INPUT,
                       "the image is on a GPU, but the engine is on the %.400s",
                       engine->description);
    int device = jv_job_machine(engine->job)->device;
    return gpu->can_write(device, target.pixels) ||
           jv_fail(error, JV_BAD_INPUT, "the image is on_device, but is not in GPU %d's memory",
                   device);
}

// One call of jv_render.
typedef struct {
    JvCall call;
    JvRenderOptions options;
    double share; // The last that was reported.
} Rendering;

// The caller's function runs outside the call, with the caller's own locale and device.
static bool report_progress(Rendering *rendering, double share, JvError *error) {
    if (!rendering->options.progress)
        return true;
    rendering->share = fmax(rendering->share, fmin(share, 1)); // The job's estimate can step back.
    jv_call_leave(&rendering->call, true, nullptr);
    bool wanted = rendering->options.progress(rendering->share, rendering->options.user);
    rendering->call = jv_call_enter(rendering->call.uses_gpu);
    return wanted || jv_fail(error, JV_CANCELLED, "the rendering was cancelled");
}

static bool watch_planning(void *rendering, double share, JvError *error) {
    return report_progress(rendering, PLANNING_SHARE * share, error);
}

static bool watch_drawing(void *rendering, double share, JvError *error) {
    return report_progress(rendering, PLANNING_SHARE + (1 - PLANNING_SHARE) * share, error);
}

static bool plan_and_draw(Rendering *rendering, JvJob *job, const JvScene *scene,
                          const JvImage *image, JvTarget target) {
    JvError *error = &rendering->call.error;
    JV_LOCAL_SCENE(sized);
    jv_scene_copy(&sized, scene);
    sized.size = (JvSize){image->width, image->height};
    bool draft = rendering->options.draft;
    double slice = rendering->options.progress ? SLICE_SECONDS : INFINITY;
    JvWatcher planning = {slice, watch_planning, rendering};
    JvWatcher drawing = {slice, watch_drawing, rendering};
    JvPass pass = {.output = output_for(image->format)};
    return (jv_job_has_plan(job, &sized, draft) ||
            jv_job_plan_all(job, &sized, draft, &planning, error)) &&
           jv_job_draw_all(job, &pass, target, &drawing, error);
}

bool jv_render(JvEngine *engine, const JvScene *scene, const JvImage *image,
               const JvRenderOptions *options, JvError *error) {
    Rendering rendering = {
        .call = jv_call_enter(engine && jv_job_on_gpu(engine->job)),
        .options = options ? *options : (JvRenderOptions){0},
    };
    JvCall *call = &rendering.call;
    JvTarget target = {0};
    bool drawn = jv_call_needs(call, engine, "the engine") &&
                 jv_call_needs(call, scene, "the scene") &&
                 jv_call_needs(call, image, "the image") &&
                 jv_call_needs(call, image->pixels, "the image's pointer to its pixels") &&
                 find_target(&target, image, &call->error) &&
                 (!target.on_device || check_device_memory(engine, target, &call->error)) &&
                 report_progress(&rendering, 0, &call->error) &&
                 plan_and_draw(&rendering, engine->job, scene, image, target);
    return jv_call_leave(call, drawn, error);
}
