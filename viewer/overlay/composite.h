// Draws finished pictures into memory: first the scene through a render job, and then the overlays
// with the window's code. It is how `render`, `animate` and saving from the window draw.
//
//     for each picture: composite_set_scene, then composite_plan until it is done;
//     for each band: composite_begin, then composite_draw until it is done.
//
// All on one thread. Other threads may have composites of their own.
#pragma once

#include "common/render/job.h"

typedef struct Composite Composite;

// NVIDIA's EGL gives no context to a program that has a window, so the window lends its own.
typedef enum { COMPOSITE_OWN_CONTEXT, COMPOSITE_CURRENT_CONTEXT } CompositeContext;

// What a picture's pixels are made of.
typedef enum {
    COMPOSITE_COUNTS,        // The job's escape counts, which have no overlays.
    COMPOSITE_COLORS,        // The job's colours, and the overlays.
    COMPOSITE_OVERLAYS_ONLY, // The caller has the colours already. The scene must have overlays.
} CompositeParts;

// Whether the scene names any overlay. Only then does its picture need OpenGL.
bool composite_has_overlays(const JvScene *scene);

// `job` is the main picture's, and must stay open. A map is drawn by a job beside it. Returns NULL
// on failure.
Composite *composite_open(JvJob *job, CompositeContext context, JvError *error);
void composite_close(Composite *composite); // NULL is allowed.

// The scene must last until its picture is done. `orbit_length` is as in an Overlay.
void composite_set_scene(Composite *composite, const JvScene *scene, int orbit_length,
                         CompositeParts parts);

// Plans the scene and works out what its overlays show, for about `seconds` at most.
JvProgress composite_plan(Composite *composite, double seconds, JvError *error);

// `pixels` holds the picture's rows from `first_row` on, with no gaps.
void composite_begin(Composite *composite, void *pixels, int first_row, int rows);

// Draws the scene or its map for about `seconds` at most, or the overlays on one tile.
JvProgress composite_draw(Composite *composite, double seconds, JvError *error);
