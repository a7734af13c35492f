// The scene as it is on screen: the state's own, with what the pointer and `auto` add to it.
#pragma once

#include "viewer/app/state.h"

// The overlays that the scene names or, if `show` is auto, those that the window chooses.
unsigned shown_overlays(const JvScene *scene);

// Sets `show`, to auto if that comes to the same.
void shown_set_overlays(JvScene *scene, unsigned show);

// Whether the pointer is in use, over the main view.
bool shown_heeds_pointer(const JvScene *shown, const State *state);

// The pointer gives `point` if none is pinned, and c while it tries Julia sets for the map.
void shown_scene(JvScene *shown, const State *state);

// The same for a saved picture, which has no status line or timings. If `auto` shows only
// text, it has nothing but the caption.
void shown_scene_to_save(JvScene *shown, const State *state);

// Whether a move of the pointer may change what is shown.
bool shown_follows_pointer(const State *state);
