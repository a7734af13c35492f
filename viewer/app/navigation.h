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
    JvComplex goal; // That the follower is working towards.
    JvDive dive;
    bool diving;
    double dived_at;
    JvSnapper *snapper;
    bool snapping;
} Navigation;

bool navigation_open(Navigation *navigation, JvError *error);
void navigation_close(Navigation *navigation);

// Works for a slice at most. Call it in every frame while state_is_navigating.
void navigation_advance(Navigation *navigation, State *state, double now);

// If a dive is going on, this steers it by a new survey of the scene `surveyed`.
void navigation_steer(Navigation *navigation, const State *state, const JvScene *surveyed,
                      const JvSurvey *survey);
