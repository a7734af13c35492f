// Puts a scene into the few words of the title, the status line and the overlays.
#pragma once

#include <stddef.h>

#include "common/scene/scene.h"

typedef struct {
    const char *name; // May be empty.
    char value[96];   // UTF-8.
    bool forced;      // The user has overruled `auto`, or that has done harm.
} Label;

enum { LABELS_MAX = 14 };

// Such as "c = -0.8+0.156i  radius = 1.2  CUDA", in ASCII.
void labels_title(char *title, size_t size, const JvScene *scene, const char *backend);

// The share of the pixels that were neither seen to escape nor proved inside.
Label labels_undecided(double share);

// Fills in the status line, most important first, and returns the number of labels. The back
// end may be NULL.
int labels_status(Label labels[LABELS_MAX], const JvScene *scene, const char *backend);

// A value of c, to as many decimals as matter in the scene's view.
Label labels_c(const JvScene *scene, const JvComplex *c);

// Such as "preparing 40%", for a share of 0.4, or "preparing …" for NAN.
Label labels_progress(const char *name, double share);

// Sets a number such as "-1+2i" as a book would.
Label labels_number(const char *number);

// Such as "z₁₂".
Label labels_orbit_point(int index);

// The title of a map of this scene.
Label labels_map(const JvScene *map);

// The number that is `units` times 10^place more than `base`, itself a multiple of 10^place. A long
// one keeps only its last digits, which are those that change in the view: "…4350e−101".
Label labels_coordinate(const JvDecimal *base, long units, long place, bool imaginary);

// Both parts, in that way.
Label labels_point(const JvComplex *point, long place);

// log10 |number|, also for a number that is too small for a double.
double labels_decades(const JvDecimal *number);
