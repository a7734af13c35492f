// The map's live picture: a second painter, on the same back end as the main one.
#pragma once

#include "viewer/app/state.h"
#include "viewer/window/painter.h"

// All zeros is closed. It opens when a map is first shown.
typedef struct {
    Painter painter;
    JvScene scene;
    bool shown; // There is a map, and `scene` is its scene.
    bool open;
} Inset;

void inset_close(Inset *inset);

// Takes up the map of the scene that is on screen. If it cannot, it warns and hides the map.
void inset_follow(Inset *inset, State *state, JvScene *shown, Painter *main);

// As painter_next_work.
double inset_next_work(const Inset *inset);

// Works for a slice, if any is due. Returns true if the screen needs drawing again. If the map
// falls to another back end, so does the main picture.
bool inset_work(Inset *inset, State *state, Painter *main, bool moving);

// Draws it into a window of this size.
void inset_draw(const Inset *inset, const JvScene *shown);
