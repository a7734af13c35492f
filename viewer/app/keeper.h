// Keeps the view on disk for --resume.
#pragma once

#include "viewer/app/first_view.h"
#include "viewer/app/script.h"

// All zeros has kept nothing.
typedef struct {
    JvScene scene;  // The last one that it tried to keep,
    StepLabel step; // its place in the tour,
    double at;      // and when it last looked.
    bool begun;     // The view on disk is this window's, and no longer an earlier one's.
    bool complained;
} Keeper;

// Writes the scene and the step, if new. The view of an earlier window stays until the user leaves
// the `first` view of this one. Only the first failure is told, and then it returns false.
bool keeper_keep(Keeper *keeper, const FirstView *first, const Script *script, State *state);
