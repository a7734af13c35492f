// The window's overlays: it keeps their mathematics and the map up to date, and says what they
// show.
#pragma once

#include "viewer/app/actions.h"
#include "viewer/window/viewport.h"

// All zeros is closed.
typedef struct {
    JvScene shown; // See shown_scene.
    Analysis analysis;
    bool complete;     // The analysis has nothing more to work out.
    Viewport map;      // It opens when a map is first shown.
    JvScene map_scene; // Of use while `shown` has a map.
    Canvas *canvas;    // NULL without a font.
    bool font_sought;
    HelpRow help[ACTION_MAX_COUNT];
    StepLabel step;
} Overlays;

// These two need the GL context. Close the overlays even if they failed to open.
bool overlays_open(Overlays *overlays, JvError *error);
void overlays_close(Overlays *overlays);

// Looks for a font, unless it has done so before. Each of the three functions from here on returns
// true if the screen has to be drawn again.
bool overlays_seek_font(Overlays *overlays);

// Catches up with the state, and works on the mathematics for a slice. The map uses the same back
// end as `main_job`. If the map cannot be opened, this warns the user and hides it.
bool overlays_follow(Overlays *overlays, State *state, JvJob *main_job, bool moving);

// Works on the map for a slice, if any work is due.
bool overlays_work_on_map(Overlays *overlays, State *state, bool moving, double screen_seconds);

// As viewport_next_work.
double overlays_next_map_work(const Overlays *overlays);

// Fills in the frame's canvas and map, and those parts of the overlay that come from the state.
void overlays_describe(const Overlays *overlays, const State *state, Frame *frame,
                       Overlay *overlay);
