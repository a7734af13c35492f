// What frames cost: the statistics that --stats prints, and the bars of the chart of timings.
#include "viewer/window/timings.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/settings/settings.h"
#include "viewer/platform/platform.h"
#include "viewer/window/viewport.h"

// ---- The statistics

// Input that is read this soon after an update has probably been waiting for it to end.
constexpr double QUEUED_INPUT_GAP = 0.002;

static void timings_add(Series *series, double seconds) {
    series->seconds[series->count++ % TIMINGS_KEPT] = seconds;
}

// GLUT does not say when an event came. If it has waited, we take it that it came just as the last
// update began, which is the worst case.
void timings_note_input(Timings *timings, UpdateClock last) {
    double now = jv_seconds();
    if (timings->input_at == 0)
        timings->input_at = now < last.ended + QUEUED_INPUT_GAP ? last.began : now;
}

void timings_add_frame(Timings *timings, const Frame *frame, UpdateClock update, FrameClock clock,
                       double launched_at) {
    if (frame->canvas && frame->display)
        timings_add(&timings->overlays,
                    update.overlay_seconds + clock.overlays_drawn - clock.picture_drawn);
    timings_add(&timings->render, update.rendered - update.began);
    timings_add(&timings->show, clock.overlays_drawn - update.rendered);
    timings_add(&timings->frame, clock.overlays_drawn - update.began);
    glFinish(); // Or the time of this swap would count towards the next frame.
    platform_wait_for_server();
    double swapped = jv_seconds();
    if (timings->input_at > 0)
        timings_add(&timings->delay, swapped - timings->input_at);
    timings->input_at = 0;
    if (timings->first_picture == 0 && frame->display && frame->display->layers[LAYER_WHOLE].filled)
        timings->first_picture = swapped - launched_at;
}

static size_t kept(const Series *series) {
    return series->count < TIMINGS_KEPT ? series->count : TIMINGS_KEPT;
}

// The series must not be empty. This sorts it.
static double timings_median(Series *series) {
    return median_of(series->seconds, kept(series));
}

static void print_series(FILE *stream, const char *name, Series *series) {
    size_t count = kept(series);
    if (count == 0)
        return;
    double median = timings_median(series);
    fprintf(stream, "# %s = %.2f ms median, %.2f ms worst\n", name, 1e3 * median,
            1e3 * series->seconds[count - 1]);
}

void timings_print(Timings *timings, FILE *stream) {
    if (timings->first_picture > 0)
        fprintf(stream, "# first picture = %.0f ms\n", 1e3 * timings->first_picture);
    fprintf(stream, "# frames = %zu\n", kept(&timings->frame));
    print_series(stream, "render", &timings->render);
    print_series(stream, "show", &timings->show);
    print_series(stream, "overlays", &timings->overlays);
    print_series(stream, "frame", &timings->frame);
    print_series(stream, "input to screen", &timings->delay);
}

// ---- The chart

constexpr double READING_INTERVAL = 0.4;

// A bar for this way of drawing. Its name holds all that tells it from the others.
static Bar bar_for(const JvScene *scene, JvBackendChoice backend) {
    JvKernel kernel = scene->kernel == JV_KERNEL_AUTO ? JV_KERNEL_TUNED : scene->kernel;
    char block[32] = "";
    if (jv_backend_row(backend)->backend->gpu && kernel == JV_KERNEL_TEXTBOOK)
        snprintf(block, sizeof block, " %d×%d", scene->block.width, scene->block.height);
    char arithmetic[16] = "";
    if (scene->arithmetic != JV_ARITHMETIC_AUTO)
        snprintf(arithmetic, sizeof arithmetic, ", %s", jv_arithmetic_name(scene->arithmetic));
    Bar bar = {0};
    snprintf(bar.name, sizeof bar.name, "%s%.14s%s, %s", jv_kernel_name(kernel), block, arithmetic,
             jv_backend_row(backend)->title);
    return bar;
}

static bool is_same_subject(JvScene *subject, const JvScene *scene) {
    subject->kernel = scene->kernel;
    subject->block = scene->block;
    subject->arithmetic = scene->arithmetic;
    jv_palette_copy(&subject->palette, &scene->palette);
    subject->density = scene->density;
    subject->offset = scene->offset;
    return jv_settings_same_picture(subject, scene);
}

static void remove_bar(Chart *chart, int index) {
    chart->count--;
    memmove(&chart->bars[index], &chart->bars[index + 1],
            (size_t)(chart->count - index) * sizeof *chart->bars);
}

static void forget_frames(Stopwatch *stopwatch) {
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        stopwatch->frames[part].count = 0;
}

// Where there is no room for a new bar, the oldest goes.
static void make_live(Stopwatch *stopwatch, const Bar *bar) {
    Chart *chart = &stopwatch->chart;
    if (chart->count > 0 && !chart->bars[chart->live].measured)
        remove_bar(chart, chart->live);
    int index = 0;
    while (index < chart->count && strcmp(chart->bars[index].name, bar->name) != 0)
        index++;
    if (index == CHART_MAX_BARS) {
        remove_bar(chart, 0);
        index--;
    }
    if (index == chart->count)
        chart->bars[chart->count++] = *bar;
    chart->live = index;
    forget_frames(stopwatch);
    stopwatch->read_at = 0;
}

void stopwatch_close(Stopwatch *stopwatch) {
    jv_scene_clear(&stopwatch->subject);
}

void stopwatch_follow(Stopwatch *stopwatch, const JvScene *scene, JvBackendChoice backend,
                      bool moving) {
    Chart *chart = &stopwatch->chart;
    Bar bar = bar_for(scene, backend);
    bool same_way = chart->count > 0 && strcmp(chart->bars[chart->live].name, bar.name) == 0;
    // In motion the scene is new in every frame, so the live bar runs on from one to the next. Such
    // a bar is no one scene's, and goes when the motion ends.
    if (chart->count == 0 || !is_same_subject(&stopwatch->subject, scene) ||
        (stopwatch->running_on && !moving)) {
        jv_scene_copy(&stopwatch->subject, scene);
        Bar live = chart->bars[chart->live];
        same_way = same_way && moving;
        *chart = (Chart){{live}, .count = same_way, .samples = viewport_timed_samples(scene)};
        stopwatch->running_on = same_way;
    }
    if (!same_way)
        make_live(stopwatch, &bar);
}

void stopwatch_add(Stopwatch *stopwatch, FrameTime frame, double now) {
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        timings_add(&stopwatch->frames[part], frame.seconds[part]);
    if (stopwatch->read_at == 0)
        stopwatch->read_at = now - frame.seconds[FRAME_KERNEL];
    if (now < stopwatch->read_at + READING_INTERVAL)
        return;
    Bar *bar = &stopwatch->chart.bars[stopwatch->chart.live];
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        bar->time.seconds[part] = timings_median(&stopwatch->frames[part]);
    bar->measured = true;
    stopwatch->read_at = now;
    forget_frames(stopwatch);
}

void stopwatch_print(const Stopwatch *stopwatch, FILE *stream) {
    const Chart *chart = &stopwatch->chart;
    for (const Bar *bar = chart->bars; bar < chart->bars + chart->count; bar++) {
        const double *seconds = bar->time.seconds;
        if (bar->measured)
            fprintf(stream, "# %s = %.3f ms kernel, %.3f ms copy, %.3f ms draw\n", bar->name,
                    1e3 * seconds[FRAME_KERNEL], 1e3 * seconds[FRAME_COPY],
                    1e3 * seconds[FRAME_DRAW]);
    }
}

static int compare_seconds(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median_of(double *seconds, size_t count) {
    assert(count > 0);
    qsort(seconds, count, sizeof *seconds, compare_seconds);
    return seconds[count / 2];
}
