// The parts of the overlay, for overlay.c. Each part has a source file of its own.
//
// `status_bar_top` is the y where the text at the bottom of the picture begins. Panels stay above
// it if they can.
#pragma once

#include "viewer/overlay/annotations.h"
#include "viewer/overlay/overlay.h"

// Draws the status bar, and returns its top.
float status_bar_draw(Annotations *annotations, const Overlay *overlay);

// The grid's lines are at round numbers, at any depth and any rotation.
void grid_draw(Annotations *annotations);
void grid_label(Annotations *annotations);

// Writes the coordinates of a place beside it.
void grid_label_place(Annotations *annotations, JvPoint place);

// Draws the orbit of the scene's point, the critical orbit and the attracting cycle. Here and in
// the next two functions, `length` is how many points of the first orbit to show, or 0 for all.
void orbits_draw(Annotations *annotations, const Analysis *analysis, int length);

// Draws the panel at the left, which lists values of the orbit, says what becomes of the orbit, and
// explains the marks.
void orbits_draw_panel(Annotations *annotations, const Analysis *analysis, int length,
                       float status_bar_top);

// Puts a tag on each point that the panel lists.
void orbits_label(Annotations *annotations, const Analysis *analysis, int length);

// Draws the external rays and the equipotentials.
void rays_draw(Annotations *annotations, const Analysis *analysis);

// Writes each ray's angle where the ray comes into view.
void rays_label(Annotations *annotations, const JvRays *rays);

// Draws the chart of timings at the top of the picture.
void chart_draw(Annotations *annotations, const Chart *chart, float status_bar_top);

// Draws the help panel in the middle of the picture. Its text is `em` pixels high, or smaller if
// the panel would not fit.
void help_draw(Canvas *canvas, JvSize size, float em, const HelpRow *rows, int count);
