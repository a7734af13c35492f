// Opens the program's one window, with an OpenGL 3.3 core context.
#pragma once

#include "common/scene/scene.h"

// Fails for a size that no window can have. It needs no context.
bool context_allows(JvSize size, JvError *error);

// Cuts a size down to what the current context can show.
JvSize context_limit(JvSize size);

// On success the context is current and GLEW is ready. A size of 0 x 0 is most of the screen. A
// failure gives its cause and its cure, and is final: GLUT cannot be started a second time.
bool context_open(JvSize size, bool visible, JvError *error);

// Xlib cannot go on once it has lost the display or the window. It then calls `last_act`, from
// within any call of GL or GLUT. That must use neither, and must end the process.
void context_on_loss(void (*last_act)(void *argument, const JvError *why), void *argument);

// GLUT calls the window's close function, if it has one and has not called it yet.
void context_close(void);

// Fails if an OpenGL call has failed since the last check. `doing` completes "OpenGL failed
// while ...".
bool context_check(const char *doing, JvError *error);
