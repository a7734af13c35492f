// The actions that change the colours. Their keys are in the table in actions.c.
#pragma once

#include "viewer/app/actions.h"

void action_change_coloring(State *state, Stroke stroke);
void action_change_palette(State *state, Stroke stroke);
void action_change_density(State *state, Stroke stroke);
void action_change_offset(State *state, Stroke stroke);
