// The map is a small picture of the other plane, in a top corner of the main picture. This module
// places it, and draws its border and the mark of c. The caller renders the map's own picture.
#pragma once

#include "viewer/overlay/annotations.h"

// The map is at the right, except over the Mandelbrot set, which has more empty space at its left.
bool map_is_at_left(const JvScene *scene);

// Returns where the map's picture lies in the main picture, in whole pixels.
Box map_box(const JvScene *scene);

// Returns that box together with the border and the title.
Box map_outer_box(const JvScene *scene);

// Fills in the scene that the map shows.
void map_scene(JvScene *map, const JvScene *scene);

// Stores the map's view in the main scene, after the map was panned or zoomed. It changes `map`
// too.
void map_keep_view(JvScene *scene, JvScene *map);

// Converts a place in the main view to the place in the map's view that is on the same pixel.
JvPoint map_place(const JvScene *scene, JvPoint place);

// Whether the scene shows a map, and the place is on it.
bool map_holds(const JvScene *scene, JvPoint place);

// Call this before the map's picture is drawn.
void map_draw_border(Annotations *annotations);

// Call this after the map's picture is drawn. It draws the title and, if the map shows the
// Mandelbrot set, the mark of c.
void map_draw_marks(Annotations *annotations, const JvScene *map);

// Marks c in a main view of the Mandelbrot set.
void map_mark_c(Annotations *annotations, const JvComplex *c);
