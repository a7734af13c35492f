// Saves the scenes that wait in the State as pictures, one at a time, and never holds up input.
//
// The pixels are the window's, once it has finished them. If the user moves on before that, the
// saver draws the scene itself, a slice at a time. It adds the overlays as `render` does, also in
// slices. Another thread compresses and writes.
#pragma once

#include <stdatomic.h>

#include "viewer/app/state.h"
#include "viewer/overlay/stamp.h"
#include "viewer/platform/platform.h"
#include "viewer/window/painter.h"

typedef enum {
    SAVER_IDLE,
    SAVER_WAITING,
    SAVER_PLANNING,
    SAVER_DRAWING,
    SAVER_PLANNING_OVERLAYS,
    SAVER_DRAWING_OVERLAYS,
    SAVER_WRITING,
} SaverStage;

// All zeros is idle.
typedef struct {
    SaverStage stage;
    Save *save;
    JvMachine machine; // For its renderers.
    uint8_t *rgba;
    JvRenderer *renderer;
    Stamp *stamp;
    Task writer;
    atomic_bool written;
    char *path; // The file, or NULL and the error.
    JvError error;
} Saver;

// Works for a slice at most. Returns true if it has put news in the state's notice. If the GPU
// fails, the painter falls to the CPU, and the save starts again there.
bool saver_advance(Saver *saver, State *state, Painter *painter);

// When saver_advance is next due, on the clock of jv_seconds, or INFINITY.
double saver_next_work(const Saver *saver, const State *state);

// Completes every save, however long that takes, unless a signal comes. It needs a GL context only
// if saver_needs_context.
void saver_finish(Saver *saver, State *state, const Backends *backends);

// Waits for the file that is being written, if any, so that it is whole or not there. Returns false
// if that leaves a save undone.
bool saver_wait_for_writer(Saver *saver, const State *state);

// Whether a save still has overlays to draw, and so must be finished before the window closes.
bool saver_needs_context(const Saver *saver, const State *state);
