// Draws everything that lies over the picture: the parts that the scene's `show` setting names, and
// the window's own text.
#pragma once

#include "viewer/overlay/analysis.h"
#include "viewer/overlay/canvas.h"

typedef enum { FRAME_KERNEL, FRAME_COPY, FRAME_DRAW, FRAME_PARTS } FramePart;

typedef struct {
    double seconds[FRAME_PARTS];
} FrameTime;

typedef struct {
    char name[64]; // An example is "textbook 16×16, CUDA".
    bool measured;
    FrameTime time;
} Bar;

enum { CHART_MAX_BARS = 12 };

// The chart of timings has a bar for each way in which the scene has been drawn.
typedef struct {
    Bar bars[CHART_MAX_BARS]; // They are in the order in which the user first tried them.
    int count;
    int live;    // The index of the bar that is being measured.
    int samples; // The number of samples in each pixel of a frame.
} Chart;

// One row of the help panel.
typedef struct {
    const char *keys; // The names of the keys, separated by ", ".
    const char *text;
} HelpRow;

// Work that the picture is waiting for.
typedef struct {
    const char *name;
    double share; // How much of it is done, from 0 to 1, or NAN if that is not known.
} Wait;

// What to draw. Any field from `text_size` on may be NULL or 0, and that part is then left out.
typedef struct {
    const JvScene *scene;
    const Analysis *analysis; // The analysis of that scene.
    const JvScene *map;       // The result of map_scene. It is needed only if the map is shown.
    int text_size;            // How many steps larger than usual the text is.
    int orbit_length;         // How many points of the orbit to show. 0 shows them all.
    const JvPoint *pointer;
    const JvComplex *chosen_c; // The c to mark while the scene's own c is only a preview.
    const char *backend;       // This and the next two fields are for the status line.
    Wait wait;
    double undecided; // The share of the pixels that are undecided.
    const Chart *chart;
    const char *step; // The step of a tour, such as "7/23".
    bool off_step;    // The user has changed the scene since that step.
    bool no_legend;
    const char *notice;
    bool warning; // Whether the notice is a warning.
    const char *prompt, *prompt_error;
    const HelpRow *help;
    int help_rows;
} Overlay;

// The map lies between two layers. So draw the lines, then put the map's picture at map_box, and
// then draw the text. `region` is the same as for canvas_begin.
void overlay_draw_lines(Canvas *canvas, const Overlay *overlay, Box region);
void overlay_draw_text(Canvas *canvas, const Overlay *overlay, Box region);

// Returns a y in the picture above which those two functions would draw nothing. It draws nothing
// itself.
float overlay_top(Canvas *canvas, const Overlay *overlay);

// Whether the scene gets a legend. It does if its colouring is `work` or `idle`, and it has a
// caption or shows some other overlay.
bool legend_applies(const JvScene *scene);
