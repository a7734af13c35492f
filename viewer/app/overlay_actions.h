// The actions of the map and the other overlays. Their keys are in the table in actions.c.
#pragma once

#include "viewer/app/actions.h"

void action_toggle_map(State *state, Stroke stroke);
void action_toggle_orbit(State *state, Stroke stroke);
void action_toggle_rays(State *state, Stroke stroke);
void action_toggle_grid(State *state, Stroke stroke);
void action_toggle_timings(State *state, Stroke stroke);
void action_toggle_words(State *state, Stroke stroke); // The labels, or the verdict.

void action_swap_planes(State *state, Stroke stroke);
void action_drag_on_map(State *state, Stroke stroke);
void action_pan_map(State *state, Stroke stroke);
void action_zoom_map(State *state, Stroke stroke);

void action_click(State *state, Stroke stroke);
void action_step_orbit(State *state, Stroke stroke);
void action_snap(State *state, Stroke stroke);
