// Takes a scene through planning and its passes, a slice at a time, and into the Picture.
#include "viewer/window/painter.h"

#include <math.h>

#include "common/platform/platform.h"
#include "common/settings/settings.h"

constexpr double PLANNING_SLICE = 0.008;
constexpr double TIMED_SLICE = 0.020;

// A newer scene waits this long for the one in hand to show. If it pushed in at once, a scene that
// needs several slices would never show while c moves. During a motion the wait doubles with each
// scene that is dropped, so that pictures come however long they take.
constexpr double PATIENCE = 0.25;

// Better passes wait for this much stillness, or they would flicker between steps of a slow drag.
constexpr double STILLNESS = 0.06;

// Progress is shown this often, unless that would take more than this share of the time.
constexpr double PROGRESS_INTERVAL = 0.1;
constexpr double PROGRESS_SHARE = 0.2;

double painter_progress_interval(const Painter *painter) {
    return fmax(PROGRESS_INTERVAL,
                (painter->sending_seconds + painter->screen_seconds) / PROGRESS_SHARE);
}

static bool must_take(const Painter *painter, const JvScene *wanted) {
    if (!painter->has_scene)
        return true;
    double patience = ldexp(PATIENCE, painter->moving ? painter->dropped : 0);
    return !jv_settings_same_picture(wanted, &painter->scene) &&
           (painter->showing || jv_seconds() > painter->taken_at + patience);
}

double painter_next_work(const Painter *painter, const JvScene *wanted) {
    if (!painter->showing || must_take(painter, wanted))
        return 0;
    if (painter->progressive.stage == JV_STAGE_FINISHED)
        return INFINITY;
    return painter->taken_at + STILLNESS;
}

bool painter_has_finished(const Painter *painter, const JvScene *scene) {
    const Layer *whole = &painter->picture.whole;
    return painter_next_work(painter, scene) == INFINITY && whole->filled &&
           jv_settings_same_picture(&whole->scene, scene);
}

// The first timed frame goes before the samples, which a slow kernel would take long over. By then
// the kernel has drawn the picture, so its start-up is in no measurement.
bool painter_repeats(const Painter *painter, const JvScene *wanted) {
    JvStage stage = painter->progressive.stage;
    bool its_turn =
        stage == JV_STAGE_FINISHED || (stage == JV_STAGE_SAMPLING && !painter->repeated);
    return painter->timed && its_turn && painter->has_scene && !painter->planning &&
           painter->has_accepted && jv_settings_same_picture(&painter->accepted, &painter->scene) &&
           jv_settings_same_picture(wanted, &painter->scene);
}

int painter_frame_samples(const JvScene *scene) {
    return scene->samples == JV_AUTO ? 1 : scene->samples;
}

static void begin_pass(Painter *painter, const JvPass *pass) {
    jv_renderer_begin(backends_renderer(&painter->backends), pass);
    painter->repeating = false;
    painter->pass_seconds = 0;
}

static void take(Painter *painter, const JvScene *wanted) {
    painter->dropped = painter->showing || !painter->moving ? 0 : painter->dropped + 1;
    painter->scene = *wanted;
    painter->has_scene = painter->planning = true;
    painter->showing = painter->surveying = painter->repeating = painter->repeated = false;
    painter->taken_at = jv_seconds();
    if (painter->moving)
        jv_renderer_set_draft(backends_renderer(&painter->backends), wanted);
    else
        jv_renderer_set_scene(backends_renderer(&painter->backends), wanted);
}

static void begin_survey(Painter *painter) {
    jv_survey_lay_out(&painter->survey, painter->scene.size);
    JvPass pass = {.output = JV_OUTPUT_COUNTS,
                   .shrink = painter->survey.shrink,
                   .samples = 1,
                   .most_moves = jv_progressive_quick_moves(&painter->progressive)};
    begin_pass(painter, &pass);
    painter->surveying = true;
}

static JvProgress plan(Painter *painter, JvError *error) {
    JvRenderer *renderer = backends_renderer(&painter->backends);
    JvProgress progress = jv_renderer_plan(renderer, PLANNING_SLICE, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    if (!backends_prepare(&painter->backends, painter->scene.size, error))
        return JV_PROGRESS_FAILED;
    painter->planning = false;
    painter->accepted = painter->scene;
    painter->has_accepted = true;
    JvChoices choices = jv_renderer_choices(renderer);
    if (painter->showing)
        jv_progressive_resume(&painter->progressive, choices);
    else
        jv_progressive_start(&painter->progressive, painter->scene.size, choices);
    if (painter->surveys && !painter->showing)
        begin_survey(painter);
    else
        begin_pass(painter, &painter->progressive.pass);
    return JV_PROGRESS_DONE;
}

static JvProgress survey(Painter *painter, JvError *error) {
    JvRenderer *renderer = backends_renderer(&painter->backends);
    JvTarget target = {painter->survey.counts, painter->survey.size.width * sizeof(double), false};
    JvProgress progress = jv_renderer_draw(renderer, target, PLANNING_SLICE, error);
    if (progress == JV_PROGRESS_DONE) {
        painter->surveying = false;
        painter->surveyed = true;
        begin_pass(painter, &painter->progressive.pass);
    }
    return progress;
}

// All that comes before a pass.
static JvProgress prepare(Painter *painter, JvError *error) {
    if (!painter->planning && painter->progressive.stage == JV_STAGE_REPLAN) {
        jv_renderer_set_scene(backends_renderer(&painter->backends), &painter->scene);
        painter->planning = true;
    }
    JvProgress progress = painter->planning ? plan(painter, error) : JV_PROGRESS_DONE;
    return progress == JV_PROGRESS_DONE && painter->surveying ? survey(painter, error) : progress;
}

static JvProgress draw_slice(Painter *painter, int shrink, double seconds, JvError *error) {
    double began = jv_seconds();
    int width = jv_pass_size(painter->scene.size, shrink).width;
    JvProgress progress = backends_draw(&painter->backends, width, seconds, error);
    painter->pass_seconds += jv_seconds() - began;
    return progress;
}

// Call it once a frame has been sent to a texture, which began at `sent_at`. All that the frame has
// taken but the kernel went on moving its pixels: mapping, any copy to the host, and the texture.
static void measure(Painter *painter, double sent_at) {
    glFinish(); // Until then GL has only queued the copy.
    double kernel = jv_renderer_cost(backends_renderer(&painter->backends)).seconds;
    double rest = fmax(0, painter->pass_seconds - kernel) + jv_seconds() - sent_at;
    painter->frame = (FrameTime){{[FRAME_KERNEL] = kernel, [FRAME_COPY] = rest}};
    painter->measured = true;
}

// It keeps no records, so the kernel does all its work each time. The screen keeps the finished
// picture, which has more samples: showing both in turn would flicker.
static PainterResult repeat_frame(Painter *painter, JvError *error) {
    if (!painter->repeating)
        begin_pass(painter, &(JvPass){.samples = painter_frame_samples(&painter->scene)});
    JvProgress progress = draw_slice(painter, 1, TIMED_SLICE, error);
    painter->repeating = progress == JV_PROGRESS_MORE;
    if (progress != JV_PROGRESS_DONE)
        return progress == JV_PROGRESS_MORE ? PAINTER_WORKED : PAINTER_FAILED;
    double sent_at = jv_seconds();
    picture_take_unseen(&painter->picture, painter->backends.buffer.name, &painter->scene);
    measure(painter, sent_at);
    painter->repeated = true;
    if (painter->progressive.stage == JV_STAGE_SAMPLING)
        begin_pass(painter, &painter->progressive.pass);
    return PAINTER_DREW;
}

// In motion no scene lasts long enough to be repeated, but its one pass may be a whole frame.
static bool is_frame_in_motion(const Painter *painter, JvPass pass) {
    bool settled = jv_renderer_cost(backends_renderer(&painter->backends)).undecided == 0;
    return painter->moving && painter->progressive.stage == JV_STAGE_QUICK && pass.shrink <= 1 &&
           (settled || pass.most_moves == 0) &&
           pass.samples == painter_frame_samples(&painter->scene);
}

static PainterResult draw(Painter *painter, JvError *error) {
    JvRenderer *renderer = backends_renderer(&painter->backends);
    JvProgressive *progressive = &painter->progressive;
    JvPass pass = progressive->pass;
    if (painter->repeating) // The timings were turned off in the middle of a frame.
        begin_pass(painter, &pass);
    bool watched =
        pass.clear && jv_seconds() > painter->drew_at + painter_progress_interval(painter);
    jv_renderer_show_slices(renderer, watched);
    JvProgress progress =
        draw_slice(painter, pass.shrink, jv_progressive_slice(progressive), error);
    if (progress == JV_PROGRESS_FAILED)
        return PAINTER_FAILED;

    bool done = progress == JV_PROGRESS_DONE;
    bool show = done || watched;
    if (show) {
        GLuint buffer = painter->backends.buffer.name;
        double sent_at = jv_seconds();
        picture_take(&painter->picture, buffer, &painter->scene, pass.shrink, done);
        if (done && painter->timed && is_frame_in_motion(painter, pass))
            measure(painter, sent_at);
        painter->drew_at = jv_seconds();
        painter->sending_seconds = painter->drew_at - sent_at;
    }
    painter->showing |= done;
    if (jv_progressive_advance(progressive, done, jv_renderer_cost(renderer)) &&
        progressive->stage != JV_STAGE_FINISHED && progressive->stage != JV_STAGE_REPLAN)
        begin_pass(painter, &progressive->pass);
    return show ? PAINTER_DREW : PAINTER_WORKED;
}

// An ordinary frame plans and draws in the one call.
static PainterResult plan_and_draw(Painter *painter, JvError *error) {
    JvProgress planned = prepare(painter, error);
    if (planned == JV_PROGRESS_DONE)
        return draw(painter, error);
    if (planned == JV_PROGRESS_MORE)
        return PAINTER_WORKED;
    if (error->status != JV_BAD_INPUT)
        return PAINTER_FAILED;
    painter->showing = true;
    painter->planning = false;
    painter->progressive.stage = JV_STAGE_FINISHED;
    return PAINTER_REFUSED;
}

// What the last back end needed says nothing about this one.
static void start_afresh(Painter *painter) {
    painter->has_scene = painter->showing = false;
    painter->progressive.seconds_per_pixel = 0;
}

PainterResult painter_work(Painter *painter, const JvScene *wanted, JvError *error) {
    if (painter->has_accepted && jv_settings_same_picture(wanted, &painter->accepted))
        painter->accepted = *wanted; // A retreat is to keep the latest overlays.
    bool repeats = painter_repeats(painter, wanted);
    if (!repeats && jv_seconds() < painter_next_work(painter, wanted))
        return PAINTER_WORKED;
    if (must_take(painter, wanted))
        take(painter, wanted);
    PainterResult result = (repeats ? repeat_frame : plan_and_draw)(painter, error);
    bool fell = result == PAINTER_FAILED &&
                painter_fall_to(painter, backends_fallback(&painter->backends), error);
    return fell ? PAINTER_WORKED : result;
}

bool painter_fall_to(Painter *painter, JvBackendChoice way, JvError *error) {
    bool fell = backends_fall_to(&painter->backends, way, error);
    if (fell)
        start_afresh(painter);
    return fell;
}

void painter_retreat(Painter *painter, JvScene *wanted) {
    painter->accepted.size = wanted->size;
    painter->has_accepted &= !jv_settings_same_picture(&painter->accepted, &painter->scene);
    if (painter->has_accepted) {
        *wanted = painter->accepted;
        painter->has_scene = false;
    }
}

bool painter_use_backend(Painter *painter, JvBackendChoice choice, JvError *error) {
    JvBackendChoice before = painter->backends.current;
    if (!backends_use(&painter->backends, choice, error))
        return false;
    if (painter->backends.current != before)
        start_afresh(painter);
    return true;
}
