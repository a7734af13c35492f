// Changes the window's back end when a key or a step of a tour asks, and tells the user of it.
#pragma once

#include "common/render/job.h"
#include "viewer/app/state.h"

// Such as "CUDA".
const char *backend_title(const JvJob *job);

// Goes on to the next row of the table of back ends, and from the last row to the first.
void backend_use_next(JvJob *job, State *state);

// Uses the back end that the tour's current step has `asked` for. A tour is given on all kinds of
// machine, so it is no fault if that one is not there. The user is then told, but not again if the
// step before asked for the same.
void backend_use_for_step(JvJob *job, State *state, JvBackendChoice asked,
                          JvBackendChoice asked_before);

// Warns the user if the job has fallen back, and then returns true. A dead GPU may at first seem
// only to share no buffers, so the warning about copying waits until the job `drew` a picture.
bool backend_tell_of_fallback(JvJob *job, State *state, bool drew);
