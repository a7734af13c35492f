// Draws the progress bar.
#include "viewer/terminal/progress.h"

#include <math.h>
#include <stdio.h>

#include "common/platform/platform.h"
#include "viewer/terminal/terminal.h"

constexpr double SECONDS_BEFORE_SHOWING = 0.5;
constexpr double SECONDS_BETWEEN_SHOWINGS = 0.1;
static const char BAR[] = "##############################";
enum { BAR_WIDTH = sizeof BAR - 1, LINE_WIDTH = 60 };

Progress progress_begin(void) {
    double now = jv_seconds();
    return (Progress){
        .began = now,
        .next_showing = terminal_is_watching() ? now + SECONDS_BEFORE_SHOWING : INFINITY,
        .parts = 1,
    };
}

void progress_enter_part(Progress *progress, int part, int parts) {
    progress->part = part;
    progress->parts = parts;
}

static void describe_time_left(char *text, size_t size, double seconds) {
    if (!isfinite(seconds))
        text[0] = '\0';
    else if (seconds < 100)
        snprintf(text, size, "%.0f s left", ceil(seconds));
    else if (seconds < 100 * 60)
        snprintf(text, size, "%.0f min left", seconds / 60);
    else
        snprintf(text, size, "%.1f h left", seconds / 3600);
}

void progress_show(Progress *progress, double share) {
    double now = jv_seconds();
    if (now < progress->next_showing)
        return;
    progress->next_showing = now + SECONDS_BETWEEN_SHOWINGS;
    progress->shown = true;
    share = (progress->part + share) / progress->parts;
    char left[20];
    describe_time_left(left, sizeof left, (now - progress->began) * (1 - share) / share);
    fprintf(stderr, "\r[%-*.*s] %3d%%  %-20s", BAR_WIDTH, (int)(share * BAR_WIDTH), BAR,
            (int)(100 * share), left);
}

void progress_end(const Progress *progress) {
    if (progress->shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
