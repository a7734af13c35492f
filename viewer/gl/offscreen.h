// An OpenGL 3.3 core context that needs no display, through EGL.
#pragma once

#include "common/juliaview.h"

// All zeros is closed.
typedef struct {
    void *display, *context;
} Offscreen;

// Makes it the calling thread's context. It has no framebuffer of its own. Close it, on that
// thread, even if it failed to open.
bool offscreen_open(Offscreen *offscreen, JvError *error);
void offscreen_close(Offscreen *offscreen);
