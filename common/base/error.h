// Fills in a JvError.
#pragma once

#include "common/juliaview.h"

// Always returns false, so that a function can end with `return jv_fail(...)`. An argument may be
// the error's own message, to add to it.
[[gnu::format(printf, 3, 4)]]
bool jv_fail(JvError *error, JvStatus status, const char *format, ...);
