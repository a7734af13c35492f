// What a command tells the user on standard error: messages of one line, and a progress bar.
#pragma once

#include "viewer/platform/platform.h"

// Prints "juliaview: " and the text. Control characters in the text are made harmless.
[[gnu::format(printf, 1, 2)]]
void report(const char *format, ...);

// Prints the error, and returns the exit status that goes with it.
int report_error(const JvError *error);

// Fails if an interrupt was recorded since platform_defer_interrupts.
bool terminal_check_interrupt(JvError *error);

// Ends a command that has failed. It is the same as report_error, except that it does not return if
// an interrupt was recorded: see platform_exit_if_interrupted.
int terminal_give_up(const JvError *error);

// A progress bar with the time that is left. It shows only if standard error is a terminal.
typedef struct {
    double began, next_showing; // Times from jv_seconds. The second is infinite with no terminal.
    bool shown;
    int part, parts;
} Progress;

Progress progress_begin(void);

// Divides the work into equal parts. From now on, progress_show reports on the one numbered `part`,
// counting from 0.
void progress_enter_part(Progress *progress, int part, int parts);

// `share` goes from 0 to 1. Nothing is shown for work that ends within half a second.
void progress_show(Progress *progress, double share);

// Erases the bar.
void progress_end(const Progress *progress);
