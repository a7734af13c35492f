// Saves the scenes that wait in the State as pictures, one at a time, and never holds up input.
//
// The pixels come from the viewport, once it has finished them. If the user moves on before that,
// a render job of the queue's own draws the scene, a slice at a time. The overlays are added as
// `render` adds them, also in slices. Another thread compresses the picture and writes the file.
#pragma once

#include <stdatomic.h>

#include "common/platform/platform.h"
#include "viewer/app/state.h"
#include "viewer/overlay/composite.h"
#include "viewer/window/viewport.h"

typedef enum {
    EXPORT_IDLE,
    EXPORT_WAITING,
    EXPORT_PLANNING,
    EXPORT_DRAWING,
    EXPORT_WRITING
} ExportStage;

// All zeros is idle.
typedef struct {
    ExportStage stage;
    Save save;
    uint8_t *rgba;
    JvJob *job;
    Composite *composite;
    JvThread writer;
    atomic_bool written;
    char *path; // The file, or NULL and the error.
    JvError error;
} ExportQueue;

// Works for a slice at most. Returns true if it has changed the state's notice.
bool export_queue_advance(ExportQueue *queue, State *state, const Viewport *viewport);

// When export_queue_advance is next due, on the clock of jv_seconds, or INFINITY.
double export_queue_next_work(const ExportQueue *queue, const State *state);

// Completes every save, however long that takes, unless a signal comes. It needs a GL context only
// if export_queue_needs_context.
void export_queue_finish(ExportQueue *queue, State *state, JvJob *window_job);

// Waits for the file that is being written, if any, so that it is whole or not there. Returns false
// if that leaves a save undone.
bool export_queue_wait_for_writer(ExportQueue *queue, const State *state);

// Whether a save still has overlays to draw, and so must be finished before the window closes.
bool export_queue_needs_context(const ExportQueue *queue, const State *state);
