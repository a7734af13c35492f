// The State is all that the user can change from the window. Actions change it, and the window
// then follows it. Nothing here knows of GLUT or OpenGL.
#pragma once

#include "common/scene/view.h"
#include "viewer/app/history.h"
#include "viewer/app/prompt.h"

// A line of text that shows for a few seconds.
typedef struct {
    char text[sizeof(JvError)];
    bool warning;
    double until; // On the clock of jv_seconds.
} Notice;

enum { STATE_MAX_SAVES = 32 };

// What waits to be saved as a picture.
typedef struct {
    JvScene scene;
    int orbit_length;
} Save;

typedef enum {
    TOUR_RESTING,
    TOUR_RECALLING, // The step's scene is being worked out, but the view stays where it is.
    TOUR_DEPARTING, // The same, and then the view goes there.
    TOUR_IN_TRANSITION,
} TourPhase;

// How long a transition takes: as long as the tour says, a short time, or no time.
typedef enum { PACE_NORMAL, PACE_RETURN, PACE_CUT } Pace;

// The lecturer's position in a tour. Keys move it, and the tour player then brings the scene there.
// All zeros is no tour.
typedef struct {
    int count; // Of steps.
    int step;  // The one that the view is at, has left, or is on its way to. The first is 0.
    int last;  // The one before the latest move.
    TourPhase phase;
    Pace pace;
    JvScene scene; // The step's, if `known`.
    bool known;
} TourPosition;

// What the window opened with.
typedef struct {
    JvScene scene;
    int step;               // Of the tour.
    JvDecimal least_radius; // It is given if the view is to show the whole set in any shape.
} FirstView;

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
    TourPosition tour;
    FirstView first_view;
    Save saves[STATE_MAX_SAVES]; // The oldest first.
    int save_count;
    Prompt prompt;
    Notice notice;
    int text_size; // In steps from the usual size.
    bool help, text_hidden, blank, fullscreen;
    int backend_steps; // How many back ends the window has yet to move on by.
    bool wants_to_add_step, wants_to_quit;
} State;

// Releases the scenes and the numbers that the state holds.
void state_close(State *state);

// ---- Notices

[[gnu::format(printf, 2, 3)]]
void state_tell(State *state, const char *format, ...);

// The same as state_tell, but in the colour of a warning, and for longer.
void state_warn(State *state, const char *text);

// Warns of a failure both in the window and on standard error.
[[gnu::format(printf, 2, 3)]]
void state_report(State *state, const char *format, ...);

void state_warn_of_deepest_zoom(State *state);

// ---- Changing the scene

// Adds to c at once. If the view has to follow the set, it adds to the goal instead.
void state_move_c(State *state, JvPoint by);

// Sets c in the same way.
void state_set_c(State *state, const JvComplex *c);

// Takes up a scene that was typed. A new c for the same view becomes the goal, and new rays or a
// new point are shown.
void state_set_scene(State *state, const JvScene *scene);

// Whether the scene is being moved by work that takes several frames. See navigation.h.
bool state_is_navigating(const State *state);

// ---- The scene as it is on screen: the state's own, with what the pointer and `auto` add to it

// The overlays that the scene names or, if `show` is auto, those that the window chooses.
unsigned shown_overlays(const JvScene *scene);

// Sets `show`, to auto if that comes to the same.
void shown_set_overlays(JvScene *scene, unsigned show);

// Whether the pointer is in use, over the main view.
bool shown_heeds_pointer(const JvScene *shown, const State *state);

// The pointer gives `point` if none is pinned, and c while it tries Julia sets for the map.
void shown_scene(JvScene *shown, const State *state);

// Whether a move of the pointer may change what is shown.
bool shown_follows_pointer(const State *state);

// ---- Saving

// Adds the scene to the queue of pictures to save, and says so.
void state_add_save(State *state);

// Moves the first entry of the queue, which must not be empty, to `save`.
void state_take_save(State *state, Save *save);

// Says that a picture is being saved.
void state_tell_of_saving(State *state);

// ---- The position in a tour

// Whether the lecturer has left the step. The size is the window's, and does not count.
bool tour_step_is_left(const TourPosition *position, const JvScene *scene);

void tour_go_to(TourPosition *position, int step, Pace pace);

// Takes the step as the present one, and leaves the view alone.
void tour_recall(TourPosition *position, int step);

// Goes on (1) or back (-1). A step that was left comes first on the way back, and is the way on
// where there is no other. Returns false if there is nowhere to go.
bool tour_move(TourPosition *position, const JvScene *scene, int direction);

// Such as "7/23", or empty if there is no tour.
typedef struct {
    char text[24];
} StepLabel;

StepLabel tour_step_label(const TourPosition *position);

// ---- The first view

// Takes the state as the first view. If it `shows_set`, the program may choose its radius.
void first_view_note(State *state, bool shows_set);

// Whether a setting or the step has changed. The size does not count, because a window manager may
// set it.
bool first_view_is_left(const State *state);

// Call this when the size has changed. Until the user leaves it, a first view of the whole set goes
// on showing all of the set, so that full screen on a narrower projector cuts nothing off.
void first_view_fit(State *state);
