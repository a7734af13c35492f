// Finds the orbit of one point, to be shown in a view of any depth. It works a slice of time at a
// time.
#pragma once

#include "common/dynamics/verdict.h"
#include "common/scene/view.h"

enum { JV_ORBIT_LENGTH = 256 };

typedef enum {
    JV_ORBIT_UNDECIDED,
    JV_ORBIT_ESCAPES,
    JV_ORBIT_ATTRACTED,
    JV_ORBIT_REPEATS
} JvOrbitFate;

typedef struct {
    int count; // Fewer than JV_ORBIT_LENGTH if it escapes, or if rounding would show.
    double complex values[JV_ORBIT_LENGTH]; // z0, z1, ...
    // Where the values are on screen, in radii from the view's centre. One that is farther than
    // about 1e9 radii is brought in to that distance.
    JvPoint places[JV_ORBIT_LENGTH];
    JvOrbitFate fate;
    int steps;  // After how many steps the fate was sure, or else how far it was followed.
    int period; // Of the cycle that attracts it, or that it lands on exactly.
} JvOrbit;

typedef struct JvTracer JvTracer;

JvTracer *jv_tracer_create(JvError *error);
void jv_tracer_destroy(JvTracer *tracer); // NULL is allowed.

// In a Julia plane the orbit starts at `point`: 0 gives the critical orbit, and a verdict's
// `cycle_point` its cycle. In the Mandelbrot plane it starts at 0, and `point` is c.
// Drops any unfinished job, unless the function, the view and the point are the same.
void jv_tracer_start(JvTracer *tracer, const JvScene *scene, const JvComplex *point);

// Works for about `seconds` at most, which may be INFINITY, and says whether it is done.
bool jv_tracer_advance(JvTracer *tracer, double seconds);

// Returns the orbit as far as it is known. The values come first, and the fate may take longer.
const JvOrbit *jv_tracer_orbit(const JvTracer *tracer);

// Returns a sentence such as "It escapes after 12 steps."
JvSentence jv_orbit_sentence(const JvOrbit *orbit);
