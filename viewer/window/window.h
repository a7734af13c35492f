// The window's state, and what happens in a frame.
#pragma once

#include "viewer/app/first_view.h"
#include "viewer/app/guide.h"
#include "viewer/app/input.h"
#include "viewer/app/keeper.h"
#include "viewer/app/pilot.h"
#include "viewer/overlay/overlay.h"
#include "viewer/window/inset.h"
#include "viewer/window/painter.h"
#include "viewer/window/saver.h"
#include "viewer/window/stopwatch.h"
#include "viewer/window/timings.h"

// Set `state`, `guide.plays` and `launched_at`, note `first_view`, open `script` and
// `painter.backends`, and leave the rest as zeros.
typedef struct {
    State state;
    FirstView first_view;
    Input input;
    Pilot pilot;
    Script script;
    Guide guide;
    JvBackendChoice asked_backend; // By the last step of the tour.
    Painter painter;
    JvScene shown; // See shown_scene.
    Inset inset;
    Findings findings;
    double overlay_seconds; // Of this update, so far.
    Saver saver;
    Keeper keeper;
    Canvas *canvas; // NULL without a font.
    HelpRow help[ACTION_MAX_COUNT];
    JvSize size;
    double resized_at;       // Or 0, once the screen has been redrawn for a size that has settled.
    double screen_saver_due; // When it has to be reset again, in full screen.
    double busy_since;       // When the wait for following or planning began, or INFINITY.
    char title[256];
    double frame_at; // When the last frame went to the screen.
    double launched_at;
    double update_began_at, update_ended_at;
    double used_at;  // When the last input came.
    double input_at; // When the oldest input came that the screen has not answered, or INFINITY.
    Timings timings; // For --stats.
    Stopwatch stopwatch; // For `show = timings`.
    JvError failure;     // What closed the window, or JV_OK.

    bool insets_turn; // When both painters have work, each has every other update.
    bool found;       // The findings are complete.
    bool unsettled;   // The last gesture has yet to be noted for undo and kept for --resume.
    bool font_sought;
    bool fullscreen;
    bool progress_shown;
    bool stale; // The screen no longer shows the state.
    bool notice_shown;
    bool timed;
} Window;

// These three need the context. Close the window even if it failed to open.
bool window_open(Window *window, JvError *error);
void window_close(Window *window);

// Moves, works for a slice, and redraws the screen if need be. Returns false when it is time to
// close.
bool window_update(Window *window);

// When the next update is due, on the clock of jv_seconds: INFINITY if only input can make it so.
double window_next_update(const Window *window);

void window_resize(Window *window, JvSize size);

// Call it for each event from the keyboard or the mouse.
void window_note_input(Window *window);
