// Messages for the user, a line each, on standard error.
#pragma once

#include "common/juliaview.h"

// Prints "juliaview: " and the text, with control characters made harmless.
[[gnu::format(printf, 1, 2)]]
void report(const char *format, ...);

// Prints the error, and returns the exit status that goes with it.
int report_error(const JvError *error);
