// Draws finished pictures into memory, with their overlays and with no window. It is how `render`
// and `animate` draw.
//
//     for each picture: headless_prepare, then headless_draw for each band; then headless_close.
//
// All of that is on one thread. Under --backend auto, the CPU takes over if the GPU fails.
#pragma once

#include <stdatomic.h>

#include "viewer/overlay/composite.h"
#include "viewer/terminal/terminal.h"

// How long the progress bar and Ctrl+C may have to wait.
constexpr double HEADLESS_SLICE_SECONDS = 0.1;

// Fill in what applies of the first four, and leave the rest zero.
typedef struct {
    JvMachine machine;
    JvOutput output;
    Progress *progress;           // To show how much of the picture is drawn.
    const atomic_bool *cancelled; // If it becomes true, the work stops, as it does for Ctrl+C.

    const JvScene *scene;
    JvJob *job;
    Composite *composite;
    double points, undecided; // How many it has drawn, at most; and how many were left undecided.
} Headless;

// Plans the scene, which must last until its picture is done.
bool headless_prepare(Headless *headless, const JvScene *scene, JvError *error);

// `pixels` gets the picture's rows from `first_row` on, with no gaps.
bool headless_draw(Headless *headless, void *pixels, int first_row, int rows, JvError *error);

void headless_close(Headless *headless);

// If the job has fallen back to the CPU, this says why on standard error. However many jobs and
// threads there are, the line is printed once.
void report_fallback(JvJob *job);
