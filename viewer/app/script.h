// The open tour and its file: loads it again when it is saved, and adds steps to it.
#pragma once

#include "viewer/app/source.h"
#include "viewer/app/state.h"
#include "viewer/platform/platform.h"

typedef struct {
    Source source;
    JvTour *tour;              // Never NULL: a scene is a tour of one step.
    JvTour *loaded;            // That tour, unless it is still the command line's.
    FileVersion version, seen; // Of the file: when it was last loaded, and last looked at.
    double looked_at;
    char *new_file; // Where steps go, if the open file is no place for them; or NULL.
} Script;

// Puts the state's lesson at that step, if the tour is more than a scene.
void script_open(Script *script, const Source *source, JvTour *tour, int step, State *state);
void script_close(Script *script);

// When script_advance is next due, on the clock of jv_seconds, or INFINITY.
double script_next_look(const Script *script);

// Adds the step that the state asks for, and looks at the file. Returns true if there is news.
bool script_advance(Script *script, State *state, double now);
