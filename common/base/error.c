// Fills in a JvError.
#include "common/base/error.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

bool jv_fail(JvError *error, JvStatus status, const char *format, ...) {
    assert(error);
    // The arguments may point into `error`, so the message is put together in a copy.
    JvError filled = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *error = filled;
    return false;
}
