// Brings the scene to the step that the State's Lesson names, a slice of work at a time, and turns
// the pages itself in unattended play.
#pragma once

#include "common/tour/tour.h"
#include "viewer/app/state.h"

// Set `plays`, and keep `tour` current. The rest starts as zeros.
typedef struct {
    JvTour *tour; // Not the guide's to free.
    bool plays;
    JvTravel *travel;
    double departed_at, seconds;
    JvScene flown;      // The scene as the flight last left it.
    JvSettingBits kept; // The settings that the user has changed during this flight.
    bool waiting;       // For the set to be followed.
    bool wants_backend; // The step has begun, and asks for its back end. The caller clears this.
    double shown_at;    // When the step's picture first showed, or 0.
} Guide;

bool guide_open(Guide *guide, JvError *error);
void guide_close(Guide *guide);

// Works for a slice at most. It is due in every frame until the lesson rests.
void guide_advance(Guide *guide, State *state, double now);

// When guide_play will go on to the next step, or INFINITY. `used_at` is when the last input came.
double guide_next_turn(const Guide *guide, const State *state, double used_at);

// `showing` says whether the scene's picture is on screen: a hold counts from then.
void guide_play(Guide *guide, State *state, bool showing, double used_at, double now);
