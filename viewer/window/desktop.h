// What the window asks of the desktop: its size, full screen, its title, and no screen saver.
#pragma once

#include "viewer/app/state.h"

// What the desktop has last been told, or has told us.
typedef struct {
    JvSize size;
    bool fullscreen;
    double screen_saver_due; // When the screen saver has to be reset again, in full screen.
    char title[256];
} Desktop;

// Takes note of the size that the window has been given, and gives the scene that size.
void desktop_note_size(Desktop *desktop, State *state, JvSize size);

// Passes on what the state asks for. The scene's size is always the window's, so another size in
// the scene becomes a request to the window manager.
void desktop_follow(Desktop *desktop, State *state);

// When desktop_follow is next due, on the clock of jv_seconds, or INFINITY.
double desktop_next_work(const Desktop *desktop);

void desktop_set_title(Desktop *desktop, const State *state, const char *backend);
