// Keeps the view on disk, so that --resume can open it again.
#pragma once

#include "viewer/app/tour_player.h"

// All zeros has saved nothing yet.
typedef struct {
    JvScene scene;  // The last one that it tried to save,
    StepLabel step; // its position in the tour,
    double at;      // and when it last looked.
    bool begun;     // The view on disk is this window's, and no longer an earlier one's.
    bool complained;
} Autosave;

void autosave_close(Autosave *autosave);

// Writes the scene and the step, if they are new. The view of an earlier window stays until the
// user leaves the first view of this one. Only the first failure is reported, and it returns false.
bool autosave_write(Autosave *autosave, const TourPlayer *player, State *state);
