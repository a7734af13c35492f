// Prints messages for the user.
#include "viewer/terminal/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/utf8.h"

void report(const char *format, ...) {
    char line[8192]; // Room for a long path.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    jv_utf8_disarm(line);
    fprintf(stderr, "juliaview: %s\n", line);
}

int report_error(const JvError *error) {
    report("%s", error->message);
    return (int)error->status;
}
