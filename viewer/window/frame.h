// The way of a frame, from the kernel to the screen. frame.c explains it.
#pragma once

#include "common/render/job.h"
#include "viewer/overlay/overlay.h"
#include "viewer/window/display.h"
#include "viewer/window/pbo.h"

// What the kernel's pixels are wanted for.
typedef enum {
    SHOW_WHEN_DONE, // They are shown once the pass is done.
    SHOW_AT_ONCE,   // They are shown also if the pass is not done.
    SHOW_NEVER,     // They go to a texture only so that the copy can be timed.
} ShowRule;

// One slice of work on the pass that the job has begun.
typedef struct {
    const JvScene *scene;
    int shrink;     // Of the pass.
    double seconds; // How long the kernel may run.
    ShowRule show;
} Slice;

// Runs the kernel for the slice, and copies the pixels to one of the display's textures if they are
// wanted. It sets `copy_began` to the time at which that copy began. If the PBO cannot be mapped,
// the job falls back to another back end if it can; the result is then JV_PROGRESS_MORE.
JvProgress frame_render(JvJob *job, Pbo *pbo, Display *display, Slice slice, double *copy_began,
                        JvError *error);

// All that is on the screen in a frame.
typedef struct {
    const JvScene *scene;
    const Display *display; // NULL for a blank screen.
    Canvas *canvas;         // NULL if there is no font, and so no overlays.
    const Overlay *overlay;
    const Display *map; // NULL if no map is shown.
    bool timed;         // Wait for OpenGL after each part, so that the times are true.
} Frame;

// When the parts of frame_draw began and ended, on the clock of jv_seconds.
typedef struct {
    double began, picture_drawn, overlays_drawn;
} FrameClock;

FrameClock frame_draw(const Frame *frame);
