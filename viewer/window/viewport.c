// Takes a scene through planning and its passes, a slice at a time, and into the display.
#include "viewer/window/viewport.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/platform/platform.h"
#include "common/settings/settings.h"

constexpr double PLANNING_SLICE = 0.008;
constexpr double TIMED_SLICE = 0.020;

// A newer scene waits this long for the current one to show. If it took over at once, a scene that
// needs several slices would never show while c moves. During a motion the wait doubles with each
// scene that is dropped, so that pictures come however long they take.
constexpr double LONGEST_WAIT = 0.25;

// Better passes start only when the scene has not changed for this long. If they started at once,
// they would flicker between the steps of a slow drag.
constexpr double REFINING_DELAY = 0.06;

// Progress is shown this often, unless that would take more than this share of the time.
constexpr double PROGRESS_INTERVAL = 0.1;
constexpr double PROGRESS_SHARE = 0.2;

bool viewport_open(Viewport *viewport, JvError *error) {
    return display_open(&viewport->display, error);
}

void viewport_attach(Viewport *viewport, JvJob *job) {
    viewport->job = job;
}

void viewport_close(Viewport *viewport) {
    display_close(&viewport->display);
    pbo_close(&viewport->pbo);
    jv_scene_clear(&viewport->scene);
    jv_scene_clear(&viewport->accepted);
    memset(viewport, 0, sizeof *viewport);
}

// ---- Questions

static bool has_shown(const Viewport *viewport) {
    return viewport->state >= VIEWPORT_DRAFT_SHOWN;
}

// The job may fall back at any time, also because the other viewport's job has failed.
static bool has_new_backend(const Viewport *viewport) {
    return viewport->backend != jv_job_backend(viewport->job);
}

bool viewport_is_planning(const Viewport *viewport) {
    return viewport->state == VIEWPORT_PLANNING || viewport->state == VIEWPORT_REPLANNING;
}

bool viewport_shows(const Viewport *viewport, const JvScene *scene) {
    return has_shown(viewport) && !has_new_backend(viewport) &&
           jv_settings_same_picture(&viewport->scene, scene);
}

double viewport_next_work(const Viewport *viewport, const JvScene *wanted) {
    if (!viewport_shows(viewport, wanted))
        return 0;
    if (viewport->progressive.stage == JV_STAGE_FINISHED)
        return INFINITY;
    return viewport->taken_at + REFINING_DELAY;
}

bool viewport_has_finished(const Viewport *viewport, const JvScene *scene) {
    const Layer *whole = &viewport->display.layers[LAYER_WHOLE];
    return viewport_next_work(viewport, scene) == INFINITY && whole->filled &&
           jv_settings_same_picture(&whole->scene, scene);
}

// The first timed frame goes before the samples, which a slow kernel would take long over. By then
// the kernel has drawn the picture once, so the time to start it is in no measurement.
bool viewport_can_time(const Viewport *viewport, const JvScene *wanted) {
    bool before_samples = viewport->state == VIEWPORT_REFINING && viewport->timed_frames == 0 &&
                          viewport->progressive.stage == JV_STAGE_SAMPLING;
    return (before_samples || viewport->state == VIEWPORT_TIMING ||
            viewport->state == VIEWPORT_FINISHED) &&
           viewport_shows(viewport, wanted);
}

int viewport_timed_samples(const JvScene *scene) {
    return scene->samples == JV_AUTO ? 1 : scene->samples;
}

double viewport_progress_interval(const Viewport *viewport, double screen_seconds) {
    return fmax(PROGRESS_INTERVAL, (viewport->copy_seconds + screen_seconds) / PROGRESS_SHARE);
}

// ---- Changes of state

static void take_scene(Viewport *viewport, const ViewportRequest *request) {
    viewport->dropped = has_shown(viewport) || !request->moving ? 0 : viewport->dropped + 1;
    if (has_new_backend(viewport)) // What the last back end needed says nothing about this one.
        viewport->progressive.seconds_per_pixel = 0;
    viewport->backend = jv_job_backend(viewport->job);
    jv_scene_copy(&viewport->scene, request->scene);
    viewport->timed_frames = 0;
    viewport->taken_at = jv_seconds();
    jv_job_set_scene(viewport->job, request->scene, request->moving);
    viewport->state = VIEWPORT_PLANNING;
}

static bool must_take_scene(const Viewport *viewport, const ViewportRequest *request) {
    if (viewport->state == VIEWPORT_EMPTY || has_new_backend(viewport))
        return true;
    double wait = ldexp(LONGEST_WAIT, request->moving ? viewport->dropped : 0);
    return !jv_settings_same_picture(request->scene, &viewport->scene) &&
           (has_shown(viewport) || jv_seconds() > viewport->taken_at + wait);
}

static void begin_pass(Viewport *viewport, const JvPass *pass, ViewportState state) {
    jv_job_begin(viewport->job, pass);
    viewport->pass_seconds = 0;
    viewport->state = state;
}

// For a scene that is on screen: goes on to whatever the progressive stage now is.
static void refine(Viewport *viewport) {
    if (viewport->progressive.stage == JV_STAGE_FINISHED)
        viewport->state = VIEWPORT_FINISHED;
    else if (viewport->progressive.stage == JV_STAGE_REPLAN)
        viewport->state = VIEWPORT_DRAFT_SHOWN;
    else
        begin_pass(viewport, &viewport->progressive.pass, VIEWPORT_REFINING);
}

void viewport_revert(Viewport *viewport, JvScene *wanted) {
    assert(viewport->state == VIEWPORT_REFUSED);
    viewport->accepted.size = wanted->size;
    viewport->has_accepted &= !jv_settings_same_picture(&viewport->accepted, &viewport->scene);
    if (!viewport->has_accepted)
        return;
    jv_scene_copy(wanted, &viewport->accepted);
    viewport->state = VIEWPORT_EMPTY; // So that the refused scene would be refused again.
}

// ---- The work of each state

// This costs nothing if the PBO is ready already.
static JvProgress prepare_pbo(Viewport *viewport, JvError *error) {
    const JvBackendRow *row = jv_backend_row(viewport->backend);
    const JvInterop *interop = row->uses_interop ? row->backend->gpu->interop : nullptr;
    JvSize size = viewport->scene.size;
    size_t bytes = (size_t)size.width * (size_t)size.height * sizeof(uint32_t);
    if ((viewport->pbo.bytes == bytes && viewport->pbo.interop == interop) ||
        pbo_open(&viewport->pbo, bytes, interop, jv_job_machine(viewport->job)->device, error))
        return JV_PROGRESS_DONE;
    return jv_job_fall_back(viewport->job, error) ? JV_PROGRESS_MORE : JV_PROGRESS_FAILED;
}

static JvProgress plan(Viewport *viewport, const ViewportRequest *request, JvError *error) {
    JvProgress progress = jv_job_plan(viewport->job, PLANNING_SLICE, error);
    if (progress == JV_PROGRESS_DONE)
        progress = has_new_backend(viewport) ? JV_PROGRESS_MORE : prepare_pbo(viewport, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    jv_scene_copy(&viewport->accepted, &viewport->scene);
    viewport->has_accepted = true;

    JvProgressive *progressive = &viewport->progressive;
    if (viewport->state == VIEWPORT_REPLANNING) {
        jv_progressive_resume(progressive, jv_job_choices(viewport->job));
        refine(viewport);
        return progress;
    }
    jv_progressive_start(progressive, viewport->scene.size, jv_job_choices(viewport->job));
    if (!request->survey) {
        begin_pass(viewport, &progressive->pass, VIEWPORT_PREVIEWING);
        return progress;
    }
    jv_survey_lay_out(&viewport->survey, viewport->scene.size);
    JvPass pass = {.output = JV_OUTPUT_COUNTS,
                   .shrink = viewport->survey.shrink,
                   .samples = 1,
                   .most_moves = jv_progressive_quick_moves(progressive)};
    begin_pass(viewport, &pass, VIEWPORT_SURVEYING);
    return progress;
}

static JvProgress survey(Viewport *viewport, ViewportResult *result, JvError *error) {
    JvSurvey *counts = &viewport->survey;
    JvTarget target = {.pixels = counts->counts, .pitch = counts->size.width * sizeof(double)};
    JvProgress progress = jv_job_draw(viewport->job, target, PLANNING_SLICE, error);
    result->surveyed = progress == JV_PROGRESS_DONE;
    if (result->surveyed)
        begin_pass(viewport, &viewport->progressive.pass, VIEWPORT_PREVIEWING);
    return progress;
}

// If the pass ends in this slice and is `timed`, the result gets its times. All that it has taken
// but the kernel counts as copying: mapping the PBO, any copy to the host, and the texture.
static JvProgress render_slice(Viewport *viewport, Slice slice, bool timed, ViewportResult *result,
                               JvError *error) {
    double began = jv_seconds();
    double copy_began = INFINITY;
    JvProgress progress =
        frame_render(viewport->job, &viewport->pbo, &viewport->display, slice, &copy_began, error);
    if (progress == JV_PROGRESS_FAILED || has_new_backend(viewport))
        return progress;
    viewport->pass_seconds += copy_began - began;
    bool done = progress == JV_PROGRESS_DONE;
    if (done && timed) {
        glFinish(); // Until then OpenGL has only queued the copy.
        double kernel = jv_job_cost(viewport->job).seconds;
        double copy = fmax(0, viewport->pass_seconds - kernel) + jv_seconds() - copy_began;
        result->time = (FrameTime){{[FRAME_KERNEL] = kernel, [FRAME_COPY] = copy}};
        result->measured = true;
    }
    if (done || slice.show == SHOW_AT_ONCE) {
        result->outcome = OUTCOME_DREW;
        if (slice.show != SHOW_NEVER) {
            viewport->drew_at = jv_seconds();
            viewport->copy_seconds = viewport->drew_at - copy_began;
        }
    }
    return progress;
}

static JvProgress draw(Viewport *viewport, const ViewportRequest *request, ViewportResult *result,
                       JvError *error) {
    JvProgressive *progressive = &viewport->progressive;
    JvPass pass = progressive->pass;
    double show_due =
        viewport->drew_at + viewport_progress_interval(viewport, request->screen_seconds);
    Slice slice = {&viewport->scene, pass.shrink, jv_progressive_slice(progressive),
                   pass.clear && jv_seconds() > show_due ? SHOW_AT_ONCE : SHOW_WHEN_DONE};
    // In motion no scene lasts long enough to be drawn again, so its one pass is timed instead.
    // That counts only if the pass is as good as a timed frame.
    bool timed = request->timed && request->moving && progressive->stage == JV_STAGE_QUICK &&
                 pass.shrink <= 1 && pass.samples == viewport_timed_samples(&viewport->scene);
    JvProgress progress = render_slice(viewport, slice, timed, result, error);
    if (progress == JV_PROGRESS_FAILED || has_new_backend(viewport))
        return progress;

    JvCost cost = jv_job_cost(viewport->job);
    result->measured &= cost.undecided == 0 || pass.most_moves == 0;
    bool done = progress == JV_PROGRESS_DONE;
    if (jv_progressive_advance(progressive, done, cost)) {
        if (done)
            refine(viewport);
        else // The pass was too slow, and a coarser one takes its place.
            begin_pass(viewport, &progressive->pass, viewport->state);
    }
    return progress;
}

// This pass keeps no records, so the kernel does all its work each time. The screen keeps the
// finished picture, which has more samples. To show the two in turn would flicker.
static JvProgress time_frame(Viewport *viewport, ViewportResult *result, JvError *error) {
    if (viewport->state != VIEWPORT_TIMING)
        begin_pass(viewport, &(JvPass){.samples = viewport_timed_samples(&viewport->scene)},
                   VIEWPORT_TIMING);
    Slice slice = {&viewport->scene, 1, TIMED_SLICE, SHOW_NEVER};
    JvProgress progress = render_slice(viewport, slice, true, result, error);
    if (progress == JV_PROGRESS_DONE) {
        viewport->timed_frames++;
        refine(viewport);
    }
    return progress;
}

// An ordinary scene is planned and drawn in the one call.
static JvProgress plan_and_draw(Viewport *viewport, const ViewportRequest *request,
                                ViewportResult *result, JvError *error) {
    if (viewport->state == VIEWPORT_TIMING) // The timings were turned off half way.
        refine(viewport);
    if (viewport->state == VIEWPORT_DRAFT_SHOWN) {
        jv_job_set_scene(viewport->job, &viewport->scene, false);
        viewport->state = VIEWPORT_REPLANNING;
    }
    JvProgress progress = JV_PROGRESS_DONE;
    if (viewport_is_planning(viewport))
        progress = plan(viewport, request, error);
    if (progress == JV_PROGRESS_DONE && viewport->state == VIEWPORT_SURVEYING)
        progress = survey(viewport, result, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    assert(viewport->state == VIEWPORT_PREVIEWING || viewport->state == VIEWPORT_REFINING);
    return draw(viewport, request, result, error);
}

ViewportResult viewport_work(Viewport *viewport, const ViewportRequest *request, JvError *error) {
    ViewportResult result = {.outcome = OUTCOME_NOTHING_NEW};
    const JvScene *wanted = request->scene;
    // This is so that viewport_revert keeps the latest overlays.
    if (viewport->has_accepted && jv_settings_same_picture(wanted, &viewport->accepted))
        jv_scene_copy(&viewport->accepted, wanted);
    bool timing = request->timed && viewport_can_time(viewport, wanted);
    if (!timing && jv_seconds() < viewport_next_work(viewport, wanted))
        return result;
    if (must_take_scene(viewport, request))
        take_scene(viewport, request);

    JvProgress progress = timing ? time_frame(viewport, &result, error)
                                 : plan_and_draw(viewport, request, &result, error);
    if (progress != JV_PROGRESS_FAILED)
        return result;
    if (error->status != JV_BAD_INPUT)
        return (ViewportResult){.outcome = OUTCOME_FAILED};
    viewport->state = VIEWPORT_REFUSED;
    viewport->progressive.stage = JV_STAGE_FINISHED;
    return (ViewportResult){.outcome = OUTCOME_REFUSED};
}
