// All that the user can change from the window. Actions change it, and the window follows.
#pragma once

#include "common/scene/view.h"
#include "viewer/app/history.h"
#include "viewer/app/lesson.h"
#include "viewer/app/prompt.h"

enum { STATE_MAX_SAVES = 32 };

// A line that shows for a few seconds.
typedef struct {
    char text[sizeof(JvError)];
    bool warning;
    double until; // On the clock of jv_seconds.
} Notice;

// What waits to be saved as a picture.
typedef struct {
    JvScene scene;
    int orbit_length;
} Save;

typedef struct {
    JvScene scene;
    JvComplex goal; // Where c is to go once the view has followed the set there, if `has_goal`.
    bool has_goal;
    bool diving, snapping;
    int orbit_length;    // How many points of the orbit show, while it is being stepped; else 0.
    bool pointing;       // The pointer is in the window.
    bool pointer_parked; // It has not moved since a step began, and so chooses no orbit and no c.
    JvPoint pointer;     // The centre, when the pointer is outside the window.
    int planned_iterations; // The limit that `auto` last amounted to; 0 until a scene has planned.
    JvPalette own_palette;  // The user's list of colours, while the keys go round the named ones.
    History history;
    Lesson lesson;
    Save *saves[STATE_MAX_SAVES]; // The oldest first.
    int save_count;
    Prompt prompt;
    Notice notice;
    int text_size; // In steps from the usual size.
    bool help, text_hidden, blank, fullscreen;
    int backend_steps; // How many back ends the window has yet to move on by.
    bool wants_to_add_step, wants_to_quit;
} State;

[[gnu::format(printf, 2, 3)]]
void state_tell(State *state, const char *format, ...);

// As state_tell, but in the colour of trouble, and for longer.
void state_warn(State *state, const char *text);

void state_warn_of_deepest_zoom(State *state);

// Adds to c at once or, where the view has to follow the set, to the goal.
void state_move_c(State *state, JvPoint by);

// Sets c in the same way.
void state_set_c(State *state, const JvComplex *c);

// Takes up a scene that was typed. A new c for the same view becomes the goal, and new rays or a
// new point are shown.
void state_set_scene(State *state, const JvScene *scene);

// Puts the scene in line to be saved, and says so.
void state_add_save(State *state);

// Takes the first scene out of the line, which must not be empty. The caller frees it.
Save *state_take_save(State *state);

// Says that a save is under way.
void state_tell_of_saving(State *state);
