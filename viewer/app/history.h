// The scenes that undo and redo go through. A scene's size is the window's, and no part of it.
#pragma once

#include "common/scene/scene.h"

enum { HISTORY_MAX_STEPS = 128 }; // Past this, the oldest step goes.

// All zeros is empty.
typedef struct {
    int tour_step; // Set by the caller. It is noted with each scene, and comes back with it.
    int tour_steps[HISTORY_MAX_STEPS];
    JvScene steps[HISTORY_MAX_STEPS]; // The oldest first.
    int done;                         // How many lead up to the present one, itself included.
    int count;
} History;

void history_close(History *history);

// Makes the scene the present step, unless it is that already. What was undone is then gone.
void history_note(History *history, const JvScene *scene);

// Notes the scene, and then changes it to the step before (-1) or after (1), if there is one.
bool history_step(History *history, JvScene *scene, int direction);

// Takes out the present step if it is this scene, which undo could otherwise never get past.
void history_drop_refused(History *history, const JvScene *scene);
