// jv_render: checks the caller's image, plans the scene if it is new, and draws it.
#include "common/juliaview.h"

#include <limits.h>
#include <math.h>

#include "common/api/call.h"
#include "common/api/engine.h"
#include "common/api/gpu.h"
#include "common/base/error.h"
#include "common/settings/settings.h"

constexpr double SLICE_SECONDS = 0.02;
constexpr double PLANNING_SHARE = 0.1; // Of the progress that is reported.

typedef struct {
    JvCall call;
    JvEngine *engine;
    JvRenderOptions options;
    double share;
} Job;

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
    if (!jv_renderer_on_gpu(engine->renderer))
        return jv_fail(error, JV_BAD_INPUT,
                       "the image is on a GPU, but the engine is on the %.400s",
                       engine->description);
    return jv_gpu_can_write(engine->device, target.pixels) ||
           jv_fail(error, JV_BAD_INPUT, "the image is on_device, but is not in GPU %d's memory",
                   engine->device);
}

// The caller's function runs outside the call, with the caller's own locale and device.
static bool may_go_on(Job *job, double share) {
    if (!job->options.progress)
        return true;
    job->share = fmax(job->share, fmin(share, 1)); // The renderer's estimate can step back.
    jv_call_leave(&job->call, true, nullptr);
    bool wanted = job->options.progress(job->share, job->options.user);
    job->call = jv_call_enter(job->call.uses_gpu);
    return wanted || jv_fail(&job->call.error, JV_CANCELLED, "the rendering was cancelled");
}

static double slice_seconds(const Job *job) {
    return job->options.progress ? SLICE_SECONDS : INFINITY;
}

// Takes the scene at this size, and says whether the last plan still serves.
static bool keeps_plan(Job *job, const JvScene *scene, JvSize size) {
    JvEngine *engine = job->engine;
    bool same_size =
        engine->scene.size.width == size.width && engine->scene.size.height == size.height;
    engine->scene.size = scene->size; // For the comparison, since the image overrides it.
    engine->planned = engine->planned && same_size &&
                      jv_settings_same_picture(&engine->scene, scene) &&
                      (job->options.draft || !jv_renderer_choices(engine->renderer).borrowed);
    if (!engine->planned)
        engine->scene = *scene;
    engine->scene.size = size;
    return engine->planned;
}

static bool plan(Job *job, const JvScene *scene, JvSize size) {
    if (keeps_plan(job, scene, size))
        return true;
    JvEngine *engine = job->engine;
    JvRenderer *renderer = engine->renderer;
    if (job->options.draft)
        jv_renderer_set_draft(renderer, &engine->scene);
    else
        jv_renderer_set_scene(renderer, &engine->scene);

    JvProgress progress;
    do
        progress = jv_renderer_plan(renderer, slice_seconds(job), &job->call.error);
    while (progress == JV_PROGRESS_MORE &&
           may_go_on(job, PLANNING_SHARE * jv_renderer_planned_share(renderer)));
    engine->planned = progress == JV_PROGRESS_DONE;
    return engine->planned;
}

static bool draw(Job *job, JvPixels format, JvTarget target) {
    JvRenderer *renderer = job->engine->renderer;
    jv_renderer_begin(renderer, &(JvPass){.output = output_for(format)});

    JvProgress progress;
    do
        progress = jv_renderer_draw(renderer, target, slice_seconds(job), &job->call.error);
    while (
        progress == JV_PROGRESS_MORE &&
        may_go_on(job, PLANNING_SHARE + (1 - PLANNING_SHARE) * jv_renderer_cost(renderer).share));
    return progress == JV_PROGRESS_DONE;
}

static bool render(Job *job, const JvScene *scene, const JvImage *image) {
    JvCall *call = &job->call;
    JvTarget target = {0};
    return jv_call_needs(call, job->engine, "the engine") &&
           jv_call_needs(call, scene, "the scene") && jv_call_needs(call, image, "the image") &&
           jv_call_needs(call, image->pixels, "the image's pointer to its pixels") &&
           find_target(&target, image, &call->error) &&
           (!target.on_device || check_device_memory(job->engine, target, &call->error)) &&
           may_go_on(job, 0) && plan(job, scene, (JvSize){image->width, image->height}) &&
           draw(job, image->format, target);
}

bool jv_render(JvEngine *engine, const JvScene *scene, const JvImage *image,
               const JvRenderOptions *options, JvError *error) {
    Job job = {
        .call = jv_call_enter(engine && jv_renderer_on_gpu(engine->renderer)),
        .engine = engine,
        .options = options ? *options : (JvRenderOptions){0},
    };
    return jv_call_leave(&job.call, render(&job, scene, image), error);
}
