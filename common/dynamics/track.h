// An orbit at high precision, with a bound on how far rounding has taken it from the true one.
#pragma once

#include "common/dynamics/precise.h"

typedef struct {
    JvWalker walker; // The caller opens and closes it.
    long bits;
    double escape_radius; // Beyond it, every orbit goes to infinity.
    int steps;
    FloatExp z;
    double log_size, log_error; // log2 |z|, and log2 of the bound.
} JvTrack;

// Has bits to spare for numbers with this many decimals. It reads `c` for as long as it is used.
void jv_track_start(JvTrack *track, int power, const JvComplex *c, const JvComplex *start,
                    long decimals);

void jv_track_step(JvTrack *track);

// Whether rounding may have moved z by a millionth, so that it means little.
bool jv_track_is_lost(const JvTrack *track);

bool jv_track_has_escaped(const JvTrack *track);

// How many steps to take at this precision, for about as much work as `short_steps` with few
// digits.
int jv_track_affordable_steps(const JvTrack *track, int short_steps);

// The radius beyond which |z^d + c| > |z|.
double jv_escape_radius(double complex c);

// If the orbit keeps to whole numbers a + bi, doubles are exact, and can show that it repeats.
// Returns the period, or 0. `steps` is how many it takes to get on the cycle.
int jv_exact_period(int power, const JvComplex *c, const JvComplex *start, int *steps);
