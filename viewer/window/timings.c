// Keeps what the latest frames cost, and how long the user waited for them.
#include "viewer/window/timings.h"

#include "viewer/commands/median.h"

void timings_add(Series *series, double seconds) {
    series->seconds[series->count++ % TIMINGS_KEPT] = seconds;
}

static size_t kept(const Series *series) {
    return series->count < TIMINGS_KEPT ? series->count : TIMINGS_KEPT;
}

double timings_median(Series *series) {
    return median_of(series->seconds, kept(series));
}

static void print_spread(FILE *stream, const char *name, Series *series) {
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
    print_spread(stream, "render", &timings->render);
    print_spread(stream, "show", &timings->show);
    print_spread(stream, "overlays", &timings->overlays);
    print_spread(stream, "frame", &timings->frame);
    print_spread(stream, "input to screen", &timings->delay);
}
