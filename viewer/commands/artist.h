// Draws finished pictures into memory, with their overlays: the one way in which `render` and
// `animate` draw.
//
//     for each picture: artist_prepare, then artist_draw for each band; artist_close.
//
// All on one thread. Under --backend auto, an artist whose GPU fails goes on with the CPU. However
// many there are, one line on standard error says so.
#pragma once

#include <stdatomic.h>

#include "common/render/renderer.h"
#include "viewer/overlay/stamp.h"
#include "viewer/terminal/progress.h"

// How long the progress bar and Ctrl+C may have to wait.
#define ARTIST_SLICE_SECONDS 0.1

// Fill in what applies of the first four, and leave the rest zero.
typedef struct {
    JvMachine machine;
    JvOutput output;
    Progress *progress;           // To show how much of the picture is drawn.
    const atomic_bool *dismissed; // Stops the work in hand, as an interrupt does.

    const JvScene *scene;
    JvRenderer *renderer;
    Stamp *stamp;             // Opened for the first scene that has overlays.
    double points, undecided; // That it has drawn, at most; and those that were left undecided.
} Artist;

// Plans the scene, which must last until its picture is done.
bool artist_prepare(Artist *artist, const JvScene *scene, JvError *error);

// `pixels` gets the picture's rows from `first_row` on, with no gaps.
bool artist_draw(Artist *artist, void *pixels, int first_row, int rows, JvError *error);

void artist_close(Artist *artist);
