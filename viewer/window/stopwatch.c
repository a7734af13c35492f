// Turns the times of single frames into the chart's bars.
#include "viewer/window/stopwatch.h"

#include <string.h>

#include "common/settings/settings.h"
#include "viewer/window/painter.h"

constexpr double READING_INTERVAL = 0.4;

// A bar for this way of drawing. Its name holds all that tells it from the others.
static Bar bar_for(const JvScene *scene, const Backends *backends) {
    JvKernel kernel = scene->kernel == JV_KERNEL_AUTO ? JV_KERNEL_TUNED : scene->kernel;
    char block[32] = "";
    if (backends->current != JV_BACKEND_CPU && kernel == JV_KERNEL_TEXTBOOK)
        snprintf(block, sizeof block, " %d×%d", scene->block.width, scene->block.height);
    char arithmetic[16] = "";
    if (scene->arithmetic != JV_ARITHMETIC_AUTO)
        snprintf(arithmetic, sizeof arithmetic, ", %s", jv_arithmetic_name(scene->arithmetic));
    Bar bar = {0};
    snprintf(bar.name, sizeof bar.name, "%s%.14s%s, %s", jv_kernel_name(kernel), block, arithmetic,
             backends_name(backends));
    return bar;
}

static bool is_same_subject(JvScene *subject, const JvScene *scene) {
    subject->kernel = scene->kernel;
    subject->block = scene->block;
    subject->arithmetic = scene->arithmetic;
    subject->palette = scene->palette;
    subject->density = scene->density;
    subject->offset = scene->offset;
    return jv_settings_same_picture(subject, scene);
}

static void remove_bar(Chart *chart, int index) {
    chart->count--;
    memmove(&chart->bars[index], &chart->bars[index + 1],
            (size_t)(chart->count - index) * sizeof *chart->bars);
}

static void forget_laps(Stopwatch *stopwatch) {
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        stopwatch->laps[part].count = 0;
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
    forget_laps(stopwatch);
    stopwatch->read_at = 0;
}

void stopwatch_follow(Stopwatch *stopwatch, const JvScene *scene, const Backends *backends,
                      bool moving) {
    Chart *chart = &stopwatch->chart;
    Bar bar = bar_for(scene, backends);
    bool same_way = chart->count > 0 && strcmp(chart->bars[chart->live].name, bar.name) == 0;
    // In motion the scene is new in every frame, so the live bar runs on from one to the next. Such
    // a bar is no one scene's, and goes when the motion ends.
    if (chart->count == 0 || !is_same_subject(&stopwatch->subject, scene) ||
        (stopwatch->running_on && !moving)) {
        stopwatch->subject = *scene;
        Bar live = chart->bars[chart->live];
        same_way = same_way && moving;
        *chart = (Chart){{live}, .count = same_way, .samples = painter_frame_samples(scene)};
        stopwatch->running_on = same_way;
    }
    if (!same_way)
        make_live(stopwatch, &bar);
}

void stopwatch_add(Stopwatch *stopwatch, FrameTime frame, double now) {
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        timings_add(&stopwatch->laps[part], frame.seconds[part]);
    if (stopwatch->read_at == 0)
        stopwatch->read_at = now - frame.seconds[FRAME_KERNEL];
    if (now < stopwatch->read_at + READING_INTERVAL)
        return;
    Bar *bar = &stopwatch->chart.bars[stopwatch->chart.live];
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        bar->time.seconds[part] = timings_median(&stopwatch->laps[part]);
    bar->measured = true;
    stopwatch->read_at = now;
    forget_laps(stopwatch);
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
