// How a function tells its caller what happened: a JvError, and for long work a JvProgress.
#pragma once

#include "common/juliaview.h"

// Fills in the error, with a message formatted as by printf. It always returns false, so that a
// function can end with `return jv_fail(...)`. To add to a message, pass the error's own message as
// one of the arguments.
[[gnu::format(printf, 3, 4)]]
bool jv_fail(JvError *error, JvStatus status, const char *format, ...);

// Long work is done in short slices of time, so that the window can read its input between them.
// This says how a slice ended. After JV_PROGRESS_MORE, call the same function again, and it goes on
// from where it stopped.
typedef enum { JV_PROGRESS_FAILED, JV_PROGRESS_MORE, JV_PROGRESS_DONE } JvProgress;
