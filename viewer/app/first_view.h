// What the window opened with: whether the user has left it, and fitting it to the window's shape.
#pragma once

#include "viewer/app/state.h"

typedef struct {
    JvScene scene;
    int step;                       // Of the tour.
    JvOptionalDecimal least_radius; // Given if the view is to show the whole set in any shape.
} FirstView;

// Takes the state as the first view. If it `shows_set`, its radius is the program's to choose.
void first_view_note(FirstView *first, const State *state, bool shows_set);

// Whether a setting or the step has changed. The size does not count, as a window manager may set
// it.
bool first_view_is_left(const FirstView *first, const State *state);

// For a state with a new size. Until it is left, a view of the whole set goes on showing all of it,
// so full screen on a narrower projector cuts nothing off.
void first_view_fit(FirstView *first, State *state);
