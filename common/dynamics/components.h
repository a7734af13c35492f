// Finds the components of the Mandelbrot set that a deep view lies in or beside, and how their
// multipliers change across it. That proves pixels inside whose multiplier is too near to size 1
// for a float to tell.
#pragma once

#include "common/dynamics/newton.h"

enum { JV_COMPONENT_SAMPLES = 4 };

typedef enum { JV_COMPONENT_AT_ORIGIN, JV_COMPONENT_ASIDE, JV_COMPONENT_NEAR } JvComponentStage;

typedef struct {
    JvNewton newton;
    mpc_t origin, point, multiplier; // The series' origin, and the last cycle that was found there.
    int period;                      // Of that cycle, or 0.
    int exponent;                    // Distances in the view are in units of 2^this.
    int tried;                       // Of the periods.
    JvComponentStage stage;
    int samples; // Of the logarithm of the multiplier near the origin, less its value there.
    FloatExp changes[JV_COMPONENT_SAMPLES];
    bool open;
} JvComponentSearch;

// It tries the periods that the tables list, and fills in their components.
void jv_components_start(JvComponentSearch *search, const JvScene *scene, JvOrbitTables *tables);

// Takes one step of the map, while the search is open.
void jv_components_step(JvComponentSearch *search, JvOrbitTables *tables);

// Drops the search, if it is open.
void jv_components_close(JvComponentSearch *search);
