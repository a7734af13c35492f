// The window: the parts that it is made of, and the order in which they work in each update.
#pragma once

#include "viewer/app/autosave.h"
#include "viewer/app/input.h"
#include "viewer/app/navigation.h"
#include "viewer/window/desktop.h"
#include "viewer/window/export_queue.h"
#include "viewer/window/overlays.h"
#include "viewer/window/timings.h"

// When things last happened, on the clock of jv_seconds, and what is due because of them.
typedef struct {
    double launched_at;
    UpdateClock update;    // The current update, or the last one.
    double frame_at;       // When the last frame went to the screen,
    double screen_seconds; // and how long it took to draw.
    double used_at;        // When the last input came.
    double resized_at;     // Or 0, once the screen has been redrawn for a size that has settled.
    double busy_since;     // When the current wait for a picture began, or INFINITY.
    bool stale;            // The screen no longer shows the state.
    bool unsettled;        // The last gesture has yet to be noted for undo and saved for --resume.
    bool maps_turn;        // When both viewports have work, each has every other update.
    bool progress_shown, notice_shown;
} Schedule;

// Each part is changed by its own module alone, except for the state, which is there to be changed.
typedef struct {
    // These change the state.
    State state;
    Input input;
    Navigation navigation;
    TourPlayer player;
    // These follow it.
    JvJob *job; // For the main picture.
    Viewport viewport;
    Overlays overlays;
    Desktop desktop;
    ExportQueue exports;
    Autosave autosave;

    Schedule schedule;
    Timings timings;               // For --stats.
    Stopwatch stopwatch;           // For `show = timings`.
    JvBackendChoice steps_backend; // What the last step of the tour asked for.
    JvError failure;               // What closed the window, or JV_OK.
} Window;

// Before this, set the state's scene, open `player`, and set `timings.wanted`; leave the rest as
// zeros. It needs the GL context, but not `job`, which may still be opening on another thread.
// Close the window even if it failed to open.
bool window_open(Window *window, double launched_at, JvError *error);

// Gives the window its job, once both have opened. The caller closes the job, after the window.
void window_attach(Window *window, JvJob *job);

// Closes all that needs the GL context.
void window_close(Window *window);

// Moves the scene, works for a slice, and redraws the screen if need be. Returns false when it is
// time to close.
bool window_update(Window *window);

// When the next update is due, on the clock of jv_seconds: INFINITY if only input can make it so.
double window_next_update(const Window *window);

// Each event from GLUT calls one of these three. The first is for the keyboard and the mouse.
void window_note_input(Window *window);
void window_resize(Window *window, JvSize size);
void window_invalidate(Window *window);

// The GLUT loop, in main_loop.c. It runs an open window until that closes. The GL context is gone
// afterwards.
void main_loop_run(Window *opened);
