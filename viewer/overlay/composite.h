// Draws the overlays onto pictures that are in memory, with the window's code but with no window.
//
//     for each picture: composite_set_overlay, then composite_plan until it is done;
//     for each band: composite_begin, then composite_draw until it is done.
//
// All on one thread. Other threads may have composites of their own.
#pragma once

#include <stdint.h>

#include "common/render/job.h"
#include "viewer/overlay/overlay.h"

typedef struct Composite Composite;

// NVIDIA's EGL gives no context to a program that has a window, so the window lends its own.
typedef enum { COMPOSITE_OWN_CONTEXT, COMPOSITE_CURRENT_CONTEXT } CompositeContext;

// Whether the scene names anything to draw.
bool composite_needed(const JvScene *scene);

// `job` is the main picture's, and must stay open. A map is drawn by a job beside it. Returns NULL
// on failure.
Composite *composite_open(JvJob *job, CompositeContext context, JvError *error);
void composite_close(Composite *composite); // NULL is allowed.

// The composite supplies `analysis` and `map`; whatever else the overlay points to must last until
// the picture is done.
void composite_set_overlay(Composite *composite, const Overlay *overlay);

// Works out what the overlay's scene shows, for about `seconds` at most.
JvProgress composite_plan(Composite *composite, double seconds, JvError *error);

// `rgba` holds the picture's rows from `first_row` on, with no gaps.
void composite_begin(Composite *composite, uint8_t *rgba, int first_row, int rows);

// Draws the map for about `seconds` at most, or the overlays on one tile.
JvProgress composite_draw(Composite *composite, double seconds, JvError *error);
