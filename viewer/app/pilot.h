// Moves the scene in the ways that take more than a frame: following the set, diving and snapping.
#pragma once

#include "common/dynamics/follow.h"
#include "common/dynamics/snap.h"
#include "common/render/dive.h"
#include "viewer/app/state.h"

// All zeros is closed.
typedef struct {
    JvFollower *follower;
    bool following;
    JvComplex goal; // Of the follower's job.
    JvDive dive;
    bool diving;
    double dived_at;
    JvSnapper *snapper;
    bool snapping;
} Pilot;

bool pilot_open(Pilot *pilot, JvError *error);
void pilot_close(Pilot *pilot);

// Whether the state asks for pilot_advance in every frame.
bool pilot_wanted(const State *state);

// Works for a slice at most.
void pilot_advance(Pilot *pilot, State *state, double now);
