// Joins a planner to a device.
#include "common/render/renderer.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/render/planner.h"
#include "common/settings/settings.h"

// What a pass has to do with the records: a word for each pixel, from which its colour follows.
typedef enum { RECORDS_UNUSED, RECORDS_TO_MAKE, RECORDS_TO_COLOR } RecordsUse;

struct JvRenderer {
    JvDevice device;
    JvScene scene;
    JvPlanner *planner;
    JvPlan plan; // Pointing at the device's tables.
    JvTables tables;
    JvPassState drawing;
    JvBuffer staging;   // Where a GPU draws for a target on the host.
    bool shown_in_part; // The target is wanted before the pass is done.
    JvBuffer records;
    bool recorded; // They are whole, and are the scene's.
    RecordsUse records_use;
};

JvRenderer *jv_renderer_open(const JvMachine *machine, JvError *error) {
    JvRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        jv_fail(error, JV_FAILED, "there is not enough memory to draw");
        return nullptr;
    }
    if (jv_device_open(&renderer->device, machine, error))
        renderer->planner = jv_planner_create(renderer->device.facts.slow_at_double, error);
    if (renderer->planner)
        return renderer;
    jv_renderer_close(renderer);
    return nullptr;
}

void jv_renderer_close(JvRenderer *renderer) {
    if (!renderer)
        return;
    jv_tables_release(&renderer->tables, &renderer->device);
    jv_buffer_release(&renderer->records, &renderer->device);
    jv_buffer_release(&renderer->staging, &renderer->device);
    jv_buffer_release(&renderer->drawing.samples, &renderer->device);
    jv_planner_destroy(renderer->planner);
    jv_device_close(&renderer->device);
    jv_scene_clear(&renderer->scene);
    free(renderer);
}

bool jv_renderer_on_gpu(const JvRenderer *renderer) {
    return renderer->device.backend->gpu != nullptr;
}

const char *jv_renderer_describe(const JvRenderer *renderer) {
    return renderer->device.facts.name;
}

// If only the colours are new, the plan and the records still hold.
void jv_renderer_set_scene(JvRenderer *renderer, const JvScene *scene, bool draft) {
    JvScene *own = &renderer->scene;
    jv_palette_copy(&own->palette, &scene->palette);
    own->density = scene->density;
    own->offset = scene->offset;
    renderer->recorded = renderer->recorded && jv_settings_same_picture(own, scene) &&
                         (draft || !jv_planner_borrowed(renderer->planner));
    if (renderer->recorded)
        return;
    jv_scene_copy(own, scene);
    jv_planner_start(renderer->planner, own, draft);
}

double jv_renderer_planned_share(const JvRenderer *renderer) {
    return jv_planner_share(renderer->planner);
}

JvProgress jv_renderer_plan(JvRenderer *renderer, double seconds, JvError *error) {
    JvProgress progress = jv_planner_advance(renderer->planner, seconds, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    renderer->plan = *jv_planner_plan(renderer->planner);
    return jv_tables_attach(&renderer->tables, &renderer->device, &renderer->scene, &renderer->plan,
                            jv_planner_orbits_version(renderer->planner), error)
               ? JV_PROGRESS_DONE
               : JV_PROGRESS_FAILED;
}

// Further samples would be drawn by other warps than those whose work the picture is to show.
static int choose_samples(const JvScene *scene) {
    if (scene->samples != JV_AUTO)
        return scene->samples;
    return jv_coloring_needs_counters(scene->coloring) ? 1 : JV_DEFAULT_SAMPLES;
}

JvChoices jv_renderer_choices(const JvRenderer *renderer) {
    return (JvChoices){
        .iterations = renderer->plan.iterations,
        .most_moves = (int)fmin(renderer->plan.most_moves, renderer->plan.iterations),
        .base = renderer->plan.shading.palette_origin,
        .samples = choose_samples(&renderer->scene),
        .kernel = renderer->plan.kernel,
        .arithmetic = renderer->plan.arithmetic,
        .dust = jv_planner_found_dust(renderer->planner),
        .jumps = jv_planner_has_jumps(renderer->planner),
        .borrowed = jv_planner_borrowed(renderer->planner),
        .recorded = renderer->recorded,
    };
}

void jv_renderer_begin(JvRenderer *renderer, const JvPass *pass) {
    JvPassState *drawing = &renderer->drawing;
    const JvPlan *plan = &renderer->plan;
    jv_pass_start(drawing, plan, jv_renderer_choices(renderer).samples,
                  jv_tables_gamma(&renderer->tables), *pass);
    renderer->shown_in_part = pass->clear;

    bool plain = pass->output == JV_OUTPUT_RGBA && drawing->pass.samples == 1 &&
                 pass->shrink <= 1 && drawing->pass.rows == plan->grid.height &&
                 drawing->dispatch.plan.most_moves == plan->most_moves;
    renderer->records_use = !plain || !pass->record ? RECORDS_UNUSED
                            : renderer->recorded    ? RECORDS_TO_COLOR
                                                    : RECORDS_TO_MAKE;
    if (renderer->records_use == RECORDS_TO_MAKE)
        drawing->pass.output = JV_OUTPUT_RECORDS;
}

void jv_renderer_show_slices(JvRenderer *renderer, bool shown) {
    renderer->shown_in_part = shown;
}

static bool is_wanted(const JvRenderer *renderer, JvProgress progress) {
    return progress == JV_PROGRESS_DONE ||
           (progress == JV_PROGRESS_MORE && renderer->shown_in_part);
}

// Gives the pass a buffer of its own to draw into.
static bool reserve_for_pass(JvRenderer *renderer, JvBuffer *buffer, JvTarget *target,
                             JvError *error) {
    size_t row_bytes = jv_pass_row_bytes(&renderer->drawing);
    bool reserved = jv_buffer_reserve(buffer, &renderer->device,
                                      row_bytes * (size_t)renderer->drawing.pass.rows, error);
    *target = (JvTarget){buffer->memory, row_bytes, jv_renderer_on_gpu(renderer)};
    return reserved;
}

static JvProgress draw_on_device(JvRenderer *renderer, JvTarget target, double seconds,
                                 JvError *error) {
    const JvDevice *device = &renderer->device;
    if (renderer->records_use == RECORDS_UNUSED)
        return jv_pass_advance(&renderer->drawing, device, target, seconds, error);

    JvTarget records;
    if (!reserve_for_pass(renderer, &renderer->records, &records, error))
        return JV_PROGRESS_FAILED;
    JvProgress progress =
        renderer->records_use == RECORDS_TO_COLOR
            ? JV_PROGRESS_DONE
            : jv_pass_advance(&renderer->drawing, device, records, seconds, error);
    renderer->recorded = progress == JV_PROGRESS_DONE;
    JvRecoloring recoloring = {renderer->plan.shading.colors, records.pixels, renderer->scene.size,
                               target.pixels, (int)(target.pitch / sizeof(uint32_t))};
    if (is_wanted(renderer, progress) &&
        !device->backend->recolor(device->state, &recoloring, error))
        return JV_PROGRESS_FAILED;
    return progress;
}

JvProgress jv_renderer_draw(JvRenderer *renderer, JvTarget target, double seconds, JvError *error) {
    const JvDevice *device = &renderer->device;
    if (target.pixels && target.on_device == jv_renderer_on_gpu(renderer))
        return draw_on_device(renderer, target, seconds, error);

    JvTarget staging;
    if (!reserve_for_pass(renderer, &renderer->staging, &staging, error))
        return JV_PROGRESS_FAILED;
    JvProgress progress = draw_on_device(renderer, staging, seconds, error);
    if (is_wanted(renderer, progress) && target.pixels &&
        !device->backend->copy(device->state, target, staging, staging.pitch,
                               renderer->drawing.pass.rows, error))
        return JV_PROGRESS_FAILED;
    return progress;
}

JvCost jv_renderer_cost(const JvRenderer *renderer) {
    return renderer->drawing.cost;
}

double jv_renderer_measure_peak(JvRenderer *renderer, JvArithmetic arithmetic, JvError *error) {
    return renderer->device.backend->measure_peak(renderer->device.state, arithmetic, error);
}
