// Plays a tour in the window. It brings the scene to the step that the State names, and goes on to
// the next step by itself under --play. It also loads the tour's file again when that is saved, and
// adds steps to it.
#pragma once

#include "common/platform/platform.h"
#include "viewer/app/source.h"
#include "viewer/app/state.h"

// The file that the tour came from.
typedef struct {
    JvTour *loaded;              // NULL until the file has been loaded again.
    JvFileVersion version, seen; // When it was last loaded, and when it was last looked at.
    double looked_at;
    char *new_name; // Where new steps go if the open file cannot take them; or NULL.
} TourFile;

typedef struct {
    Source source;
    JvTour *tour; // Never NULL: a scene is a tour of one step.
    TourFile file;
    bool plays; // It goes from step to step by itself.

    JvTransition transition;
    double departed_at, seconds;
    JvScene moved;      // The scene as the transition last left it.
    JvSettingBits kept; // The settings that the user has changed during this transition.
    bool waiting;       // For the set to be followed.
    bool step_began;    // tour_player_advance has not said so yet.
    double shown_at;    // When the step's picture first showed, or 0.
} TourPlayer;

// Puts the state at that step, if the tour is more than a scene. The caller keeps `tour` until the
// player is closed.
void tour_player_open(TourPlayer *player, const Source *source, JvTour *tour, int step, bool plays,
                      State *state);
void tour_player_close(TourPlayer *player);

typedef struct {
    bool changed;    // The state may have changed.
    bool step_began; // The window should now use the step's back end.
} TourEvents;

// Works for a slice at most. Call it in every update of the window.
TourEvents tour_player_advance(TourPlayer *player, State *state, double now);

// Goes on to the next step if the player `plays` and the step has been held long enough. The hold
// starts when the scene's picture is `showing`. `used_at` is when the last input came.
void tour_player_play(TourPlayer *player, State *state, bool showing, double used_at, double now);

// When the player next has something to do while the tour rests, or INFINITY.
double tour_player_next_work(const TourPlayer *player, const State *state, double used_at);
