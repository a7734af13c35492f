// Draws all that lies over the picture: what the scene's `show` names, and the window's own text.
#pragma once

#include "viewer/overlay/chart.h"
#include "viewer/overlay/findings.h"
#include "viewer/overlay/help.h"

// Work that the picture is waiting for.
typedef struct {
    const char *name;
    double share; // That is done, from 0 to 1, or NAN if there is no telling.
} Wait;

// From `text_size` on, whatever is NULL or 0 is left out.
typedef struct {
    const JvScene *scene;
    const Findings *findings; // For that scene.
    const JvScene *map;       // From map_scene, if it shows a map.
    int text_size;            // In steps from the usual size.
    int orbit_length;         // How many points of the orbit to show, in place of all.
    const JvPoint *pointer;
    const JvComplex *chosen_c; // To mark, while the scene's c is only being tried.
    const char *backend;       // For the status line.
    Wait wait;                 // Also for the status line,
    double undecided;          // as is this share of the pixels.
    const Chart *chart;
    const char *step; // Of a tour, as in "7/23".
    bool off_step;    // The scene is no longer that step's.
    bool no_legend;
    const char *notice;
    bool warning; // Whether the notice is one.
    const char *prompt, *prompt_error;
    const HelpRow *help;
    int help_rows;
} Overlay;

// Draw the lines, then put the map's picture at map_box, then draw the text. `part` is as for
// canvas_begin.
void overlay_draw_lines(Canvas *canvas, const Overlay *overlay, Box part);
void overlay_draw_text(Canvas *canvas, const Overlay *overlay, Box part);

// Draws nothing, and returns a height in the picture above which those two would draw nothing.
float overlay_top(Canvas *canvas, const Overlay *overlay);
