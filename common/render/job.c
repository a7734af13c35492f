// The render job: it takes a scene through a renderer, and replaces that renderer if it fails.
#include "common/render/job.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/settings/settings.h"

// Which rows of the table of back ends have failed. They are not tried again, because after its
// worst errors a GPU does not work until the program ends.
typedef struct {
    JvBackendChoice first_usable; // All the rows before it have failed.
    JvError why;                  // The latest failure.
    bool untold;                  // jv_job_take_fallback has not given that failure yet.
} Failures;

// How far the current renderer has got. A new renderer starts again from STAGE_SCENE_WAITS.
typedef enum {
    STAGE_NO_SCENE,
    STAGE_SCENE_WAITS, // The renderer has not been given the scene.
    STAGE_PLANNING,
    STAGE_PLANNED,
    STAGE_DRAWING,
} Stage;

struct JvJob {
    JvMachine machine;
    JvFallbackRule rule;
    Failures own_failures;
    Failures *failures; // Its own, or those of the job that it was opened beside.

    JvBackendChoice backend; // The current renderer's.
    // Each device's renderer, under the last row that has that device. One that is not in use is
    // kept, with its reference orbits.
    JvRenderer *renderers[JV_BACKEND_CPU + 1];
    Stage stage;
    JvScene scene;
    bool draft;
    JvPass pass;
};

// ---- The back end

static bool same_device(JvBackendChoice a, JvBackendChoice b) {
    return jv_backend_row(a)->backend == jv_backend_row(b)->backend;
}

static JvBackendChoice last_row_of_device(JvBackendChoice choice) {
    JvBackendChoice last = JV_BACKEND_CPU;
    while (last > JV_BACKEND_BEST && !same_device(last, choice))
        last--;
    return last;
}

static JvRenderer *renderer_of(const JvJob *job) {
    return job->renderers[last_row_of_device(job->backend)];
}

// The first row after this one that has another device.
static JvBackendChoice next_device(JvBackendChoice choice) {
    JvBackendChoice row = last_row_of_device(choice);
    assert(row < JV_BACKEND_CPU);
    return ++row;
}

static JvBackendChoice usable_from(const JvJob *job, JvBackendChoice choice) {
    if (choice < job->failures->first_usable)
        return job->failures->first_usable;
    return choice;
}

static void close_renderers_before(JvJob *job, int end_row) {
    for (int row = JV_BACKEND_BEST; row < end_row; row++) {
        jv_renderer_close(job->renderers[row]);
        job->renderers[row] = nullptr;
    }
}

// If the new renderer does not open, the old one stays.
static bool switch_to(JvJob *job, JvBackendChoice choice, JvError *error) {
    JvBackendChoice row = last_row_of_device(choice);
    JvMachine machine = job->machine;
    machine.backend = choice;
    JvRenderer *renderer = job->renderers[row];
    if (!renderer)
        renderer = jv_renderer_open(&machine, error);
    if (!renderer)
        return false;
    job->renderers[row] = renderer;
    if (job->stage != STAGE_NO_SCENE && !same_device(choice, job->backend))
        job->stage = STAGE_SCENE_WAITS;
    job->backend = choice;
    assert(choice >= job->failures->first_usable);
    close_renderers_before(job, job->failures->first_usable);
    return true;
}

static void give_up_rows_before(JvJob *job, JvBackendChoice next, const JvError *why) {
    job->failures->first_usable = usable_from(job, next);
    job->failures->why = *why;
}

// Opens the first row that works, from `choice` on. A wrong request, such as the number of a GPU
// that is not there, is no reason to try another.
static bool switch_or_fall_back(JvJob *job, JvBackendChoice choice, JvError *error) {
    JvError why;
    for (choice = usable_from(job, choice); !switch_to(job, choice, &why);) {
        if (choice == JV_BACKEND_CPU || why.status != JV_FAILED) {
            *error = why;
            return false;
        }
        choice = next_device(choice);
        give_up_rows_before(job, choice, &why);
        job->failures->untold = true;
    }
    return true;
}

static bool may_fall_back(const JvJob *job) {
    return job->rule == JV_FALL_BACK_ALWAYS ||
           (job->rule == JV_FALL_BACK_IF_AUTO && job->machine.backend == JV_BACKEND_AUTO);
}

static JvJob *create(const JvMachine *machine, JvFallbackRule rule, JvError *error) {
    JvJob *job = calloc(1, sizeof *job);
    if (!job) {
        jv_fail(error, JV_FAILED, "there is not enough memory to draw");
        return nullptr;
    }
    job->machine = *machine;
    job->rule = rule;
    job->own_failures.first_usable = JV_BACKEND_BEST;
    job->failures = &job->own_failures;
    return job;
}

JvJob *jv_job_open(const JvMachine *machine, JvFallbackRule rule, JvError *error) {
    JvJob *job = create(machine, rule, error);
    if (!job)
        return nullptr;
    if (machine->backend == JV_BACKEND_AUTO ? switch_or_fall_back(job, JV_BACKEND_BEST, error)
                                            : switch_to(job, machine->backend, error))
        return job;
    jv_job_close(job);
    return nullptr;
}

bool jv_job_follow(JvJob *job, const JvJob *first, JvError *error) {
    assert(job->failures == first->failures);
    JvBackendChoice choice = jv_job_backend(first);
    return may_fall_back(job) ? switch_or_fall_back(job, choice, error)
                              : switch_to(job, choice, error);
}

JvJob *jv_job_open_beside(JvJob *first, JvError *error) {
    JvJob *job = create(&first->machine, first->rule, error);
    if (!job)
        return nullptr;
    job->failures = first->failures;
    if (jv_job_follow(job, first, error))
        return job;
    jv_job_close(job);
    return nullptr;
}

void jv_job_close(JvJob *job) {
    if (!job)
        return;
    close_renderers_before(job, JV_BACKEND_CPU + 1);
    jv_scene_clear(&job->scene);
    free(job);
}

JvBackendChoice jv_job_backend(const JvJob *job) {
    return usable_from(job, job->backend);
}

const JvMachine *jv_job_machine(const JvJob *job) {
    return &job->machine;
}

bool jv_job_on_gpu(const JvJob *job) {
    return jv_renderer_on_gpu(renderer_of(job));
}

const char *jv_job_describe(const JvJob *job) {
    return jv_renderer_describe(renderer_of(job));
}

bool jv_job_use_backend(JvJob *job, JvBackendChoice choice, JvError *error) {
    if (choice == JV_BACKEND_AUTO)
        return switch_or_fall_back(job, JV_BACKEND_BEST, error);
    JvBackendChoice usable = usable_from(job, choice);
    if (!same_device(usable, choice)) {
        *error = job->failures->why;
        return false;
    }
    if (switch_to(job, usable, error))
        return true;
    if (usable != JV_BACKEND_CPU)
        give_up_rows_before(job, next_device(usable), error);
    return false;
}

// The renderer is replaced at the next slice, because the caller may still have a buffer mapped.
static bool fall_back(JvJob *job, bool device_failed, const JvError *why) {
    JvBackendChoice current = jv_job_backend(job);
    if (!may_fall_back(job) || current == JV_BACKEND_CPU || why->status != JV_FAILED)
        return false;
    give_up_rows_before(job, device_failed ? next_device(current) : current + 1, why);
    job->failures->untold = true;
    return true;
}

bool jv_job_fall_back(JvJob *job, const JvError *why) {
    return fall_back(job, false, why);
}

bool jv_job_take_fallback(JvJob *job, JvError *why) {
    bool untold = job->failures->untold;
    if (untold)
        *why = job->failures->why;
    job->failures->untold = false;
    return untold;
}

// If the renderer's slice has failed but another device can take over, there is only more to do.
static JvProgress survive(JvJob *job, JvProgress progress, const JvError *error) {
    return progress == JV_PROGRESS_FAILED && fall_back(job, true, error) ? JV_PROGRESS_MORE
                                                                         : progress;
}

// ---- Planning

void jv_job_set_scene(JvJob *job, const JvScene *scene, bool draft) {
    jv_scene_copy(&job->scene, scene);
    job->draft = draft;
    job->stage = STAGE_SCENE_WAITS;
}

bool jv_job_has_plan(const JvJob *job, const JvScene *scene, bool draft) {
    return job->stage >= STAGE_PLANNED && jv_settings_same_picture(&job->scene, scene) &&
           (draft || !jv_renderer_choices(renderer_of(job)).borrowed);
}

JvProgress jv_job_plan(JvJob *job, double seconds, JvError *error) {
    assert(job->stage != STAGE_NO_SCENE);
    if (job->backend != jv_job_backend(job) && !switch_or_fall_back(job, job->backend, error))
        return JV_PROGRESS_FAILED;
    if (job->stage >= STAGE_PLANNED)
        return JV_PROGRESS_DONE;
    if (job->stage == STAGE_SCENE_WAITS)
        jv_renderer_set_scene(renderer_of(job), &job->scene, job->draft);
    JvProgress progress = jv_renderer_plan(renderer_of(job), seconds, error);
    job->stage = progress == JV_PROGRESS_DONE ? STAGE_PLANNED : STAGE_PLANNING;
    return survive(job, progress, error);
}

double jv_job_planned_share(const JvJob *job) {
    return job->stage < STAGE_PLANNING ? 0 : jv_renderer_planned_share(renderer_of(job));
}

// ---- Drawing

JvChoices jv_job_choices(const JvJob *job) {
    assert(job->stage >= STAGE_PLANNED);
    return jv_renderer_choices(renderer_of(job));
}

void jv_job_begin(JvJob *job, const JvPass *pass) {
    assert(job->stage != STAGE_NO_SCENE);
    job->pass = *pass;
    if (job->stage < STAGE_PLANNED) // A new renderer is still planning the scene again.
        return;
    jv_renderer_begin(renderer_of(job), pass);
    job->stage = STAGE_DRAWING;
}

JvProgress jv_job_draw(JvJob *job, JvTarget target, double seconds, JvError *error) {
    // There is planning to do here only after a change of device.
    JvProgress planned = jv_job_plan(job, seconds, error);
    if (planned != JV_PROGRESS_DONE)
        return planned;
    if (job->stage == STAGE_PLANNED)
        jv_job_begin(job, &job->pass);
    assert(!target.on_device || jv_job_on_gpu(job));
    return survive(job, jv_renderer_draw(renderer_of(job), target, seconds, error), error);
}

void jv_job_show_slices(JvJob *job, bool shown) {
    jv_renderer_show_slices(renderer_of(job), shown);
}

JvCost jv_job_cost(const JvJob *job) {
    return jv_renderer_cost(renderer_of(job));
}

double jv_job_measure_peak(JvJob *job, JvArithmetic arithmetic, JvError *error) {
    return jv_renderer_measure_peak(renderer_of(job), arithmetic, error);
}

// ---- Waiting until it is done

static double slice_for(const JvWatcher *watcher) {
    return watcher ? watcher->seconds : INFINITY;
}

static bool may_go_on(const JvWatcher *watcher, double share, JvError *error) {
    return !watcher || watcher->go_on(watcher->user, share, error);
}

bool jv_job_plan_all(JvJob *job, const JvScene *scene, bool draft, const JvWatcher *watcher,
                     JvError *error) {
    jv_job_set_scene(job, scene, draft);
    JvProgress progress;
    do
        progress = jv_job_plan(job, slice_for(watcher), error);
    while (progress == JV_PROGRESS_MORE && may_go_on(watcher, jv_job_planned_share(job), error));
    return progress == JV_PROGRESS_DONE;
}

bool jv_job_draw_all(JvJob *job, const JvPass *pass, JvTarget target, const JvWatcher *watcher,
                     JvError *error) {
    jv_job_begin(job, pass);
    JvProgress progress;
    do
        progress = jv_job_draw(job, target, slice_for(watcher), error);
    while (progress == JV_PROGRESS_MORE && may_go_on(watcher, jv_job_cost(job).share, error));
    return progress == JV_PROGRESS_DONE;
}
