// The actions table: key, function, help. Input, the help panel and the manual come from it.
#pragma once

#include "common/scene/view.h"
#include "viewer/app/state.h"
#include "viewer/platform/platform.h"

// What the user did to run an action.
typedef struct {
    int key;
    int choice;    // Which of the action's keys that is, from 0.
    double taps;   // How much of a motion: 1 is one tap of a key or one click of the wheel.
    bool last;     // The motion comes to rest with this stroke.
    JvPoint place; // Where the mouse acted; the centre, for a key.
    JvPoint drag;  // How far a drag went since the last stroke.
} Stroke;

typedef enum {
    ACTION_ONCE,    // Once for each press.
    ACTION_REPEATS, // Again at each repeat of a held key.
    ACTION_MOVES,   // A little in every frame, for as long as its gesture lasts.
} ActionKind;

enum { ACTION_MAX_KEYS = 9, ACTION_MAX_COUNT = 48 };

typedef struct {
    const char *label; // The keys, as people read them, with ", " between them.
    const char *help;
    void (*run)(State *state, Stroke stroke);
    ActionKind kind;
    int keys[ACTION_MAX_KEYS];
} Action;

int action_count(void);
const Action *action_at(int index);

// The action of a key, or NULL. Sets the stroke's key and choice.
const Action *action_find(int key, Stroke *stroke);

// Runs an action. Any but blanking and Esc also brings a blank screen back.
void action_run(const Action *action, State *state, Stroke stroke);
