// Makes the short texts of the window's title, the status line and the overlays.
#pragma once

#include <stddef.h>

#include "common/scene/scene.h"

typedef struct {
    const char *name; // It may be empty.
    char value[96];   // It is UTF-8.
    bool forced; // It is shown as a warning: the user overruled `auto`, or the picture has a flaw.
} Label;

enum { LABELS_MAX = 14 };

// Writes an ASCII title such as "c = -0.8+0.156i  radius = 1.2  CUDA".
void labels_title(char *title, size_t size, const JvScene *scene, const char *backend);

// Describes the share of the pixels that were neither seen to escape nor proved to be inside.
Label labels_undecided(double share);

// Fills in the labels of the status line, with the most important first, and returns their number.
// `backend` may be NULL.
int labels_status(Label labels[LABELS_MAX], const JvScene *scene, const char *backend);

// Writes c with as many decimals as matter in the scene's view.
Label labels_c(const JvScene *scene, const JvComplex *c);

// Gives "preparing 40%" for the name "preparing" and a share of 0.4, and "preparing …" for NAN.
Label labels_progress(const char *name, double share);

// Writes a number such as "-1+2i" as a book prints it: "−1 + 2i".
Label labels_number(const char *number);

// Names a point of an orbit, such as "z₁₂". The index must not be negative.
Label labels_orbit_point(int index);

// Gives the title for a map that shows the scene `map`.
Label labels_map(const JvScene *map);

// Writes base + units * 10^place, where `base` must be a multiple of 10^place. A long number keeps
// only its last digits, as in "…4350e−101", because only those change across the view.
Label labels_coordinate(const JvDecimal *base, long units, long place, bool imaginary);

// Writes both parts of a complex number in the same way.
Label labels_point(const JvComplex *point, long place);

// Returns log10 |number|, even if the number is too small for a double.
double labels_decades(const JvDecimal *number);
