// Prints messages and the progress bar on standard error.
#include "viewer/terminal/terminal.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/platform/platform.h"

void report(const char *format, ...) {
    char line[8192]; // This leaves room for a long path.
    JV_PRINT_ARGUMENTS(line, format);
    jv_utf8_sanitize(line);
    fprintf(stderr, "juliaview: %s\n", line);
}

int report_error(const JvError *error) {
    report("%s", error->message);
    return (int)error->status;
}

bool terminal_check_interrupt(JvError *error) {
    return !platform_was_interrupted() || jv_fail(error, JV_FAILED, "interrupted");
}

int terminal_give_up(const JvError *error) {
    int status = report_error(error);
    platform_exit_if_interrupted();
    return status;
}

// ---- The progress bar

constexpr double SECONDS_BEFORE_SHOWING = 0.5;
constexpr double SECONDS_BETWEEN_SHOWINGS = 0.1;
static const char BAR[] = "##############################";
enum { BAR_WIDTH = sizeof BAR - 1, LINE_WIDTH = 60 };

Progress progress_begin(void) {
    double now = jv_seconds();
    return (Progress){
        .began = now,
        .next_showing = platform_stderr_is_terminal() ? now + SECONDS_BEFORE_SHOWING : INFINITY,
        .parts = 1,
    };
}

void progress_enter_part(Progress *progress, int part, int parts) {
    assert(part >= 0 && part < parts);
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
