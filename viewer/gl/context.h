// Opens OpenGL 3.3 core contexts: one with the program's window, and others with no window.
#pragma once

#include "common/scene/scene.h"
#include "viewer/platform/platform.h"

// ---- The window's context

// Fails for a size that no window can have. It needs no context.
bool context_allows(JvSize size, JvError *error);

// Opens the program's one window. On success its context is current and GLEW is ready. A size of
// 0 x 0 asks for a window that covers most of the screen. After a failure the error says what the
// user can do. Do not try again, because GLUT cannot be started a second time.
bool context_open(JvSize size, bool visible, JvError *error);

// GLUT calls the window's close callback now, if there is one and it has not been called yet.
void context_close(void);

// Reduces a size to the largest that the current context can show.
JvSize context_limit(JvSize size);

// ---- A context with no window

// Opens a context that needs no display, and makes it current on the calling thread. It has no
// framebuffer of its own. Close it on the same thread, even if it failed to open.
bool offscreen_open(Offscreen *offscreen, JvError *error);
void offscreen_close(Offscreen *offscreen);

// ---- For either context

// Fails if an OpenGL call has failed since the last check. `doing` completes the message "OpenGL
// failed while ...".
bool context_check(const char *doing, JvError *error);
