// The analysis of a scene is the mathematics that the overlays show: the verdict on c, the orbits
// and the rays. It is computed a slice of time at a time, and kept until its inputs change.
#pragma once

#include "common/dynamics/orbit.h"
#include "common/dynamics/rays.h"

typedef enum { ORBIT_OF_POINT, ORBIT_OF_ZERO, ORBIT_OF_CYCLE, ORBIT_KINDS } OrbitKind;

// The inputs from which the rays and the equipotentials are computed.
typedef struct {
    JvSet set;
    int power;
    double complex c;
    double resolution;
    JvAngles angles;
} RayInputs;

// It is closed when it is all zeros. The first four fields are the results. A verdict or an orbit
// is NULL if it is not shown or not yet known.
typedef struct {
    const JvVerdict *verdict;
    const JvOrbit *orbits[ORBIT_KINDS];
    JvRays rays;
    JvEquipotential equipotentials[JV_EQUIPOTENTIALS];

    JvClassifier *classifier;
    JvTracer *tracers[ORBIT_KINDS];
    RayInputs traced;
} Analysis;

// Close it even if it failed to open.
bool analysis_open(Analysis *analysis, JvError *error);
void analysis_close(Analysis *analysis);

// Returns the c that the verdict is about. That is the scene's c, except in the Mandelbrot plane
// while an orbit is shown: there the chosen point is itself a value of c.
const JvComplex *analysis_c(const JvScene *scene);

// Works for about `seconds`, which may be INFINITY, on what the scene's `show` setting names.
// Returns true when all of it is known.
bool analysis_advance(Analysis *analysis, const JvScene *scene, double seconds);
