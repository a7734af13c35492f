// Finds out from a reference orbit which pixels of a deep view are inside the set.
// docs/inside.md has the method.
#pragma once

#include "common/dynamics/newton.h"

// Attraction: the derivative along an orbit shrinks without end only if a cycle attracts the orbit.

// Every `log_` is a logarithm to base 2.
typedef struct {
    int power;
    double log_nearest;         // The least |z| so far.
    double log_derivative;      // The derivative along the orbit.
    double log_view_derivative; // In the Mandelbrot plane, a bound on that for the whole view.
} JvAttraction;

JvAttraction jv_attraction_start(int power);

// Takes the next point of an orbit in the Julia plane, and returns whether a cycle attracts it.
bool jv_attraction_of_point(JvAttraction *attraction, double log_z);

// Does the same in the Mandelbrot plane, for a view that has the size `log_view` at this step, and
// returns whether all of the view is attracted. It also lists the periods that the kernel will try.
bool jv_attraction_of_view(JvAttraction *attraction, JvOrbitTables *tables, int steps, double log_z,
                           double log_view);

// Adds a period to the tables' list. A full list keeps its first few periods and its last few.
void jv_attraction_list_period(JvOrbitTables *tables, int period);

// If an orbit of the Mandelbrot plane has settled on a cycle, returns a multiple of its period,
// which pixels can go back by. Otherwise it returns 0.
int jv_attraction_repeat(const JvAttraction *attraction, const JvOrbitTables *tables, int steps);

// Components: a float cannot tell a multiplier such as 0.999999 from 1. So we find the components
// of the Mandelbrot set that the view lies in or beside, and give the kernel a Taylor series in c
// for the logarithm of each one's multiplier. The series comes from the cycle at an origin beside
// the view's centre, and at four neighbours of that origin.

enum { JV_COMPONENT_NEIGHBORS = 4 };

typedef enum {
    JV_COMPONENT_AT_ORIGIN,   // Newton's method looks for the cycle at the origin,
    JV_COMPONENT_SECOND_TRY,  // or does so again from another start,
    JV_COMPONENT_AT_NEIGHBOR, // or follows that cycle to a neighbour.
} JvComponentStage;

typedef struct {
    JvNewton newton;
    mpc_t origin;
    mpc_t point, multiplier; // Of the last cycle that was found at the origin.
    int period;              // Of that cycle, or 0.
    int exponent;            // Distances in the view are in units of 2^this.
    int tried;               // How many of the listed periods have been tried.
    JvComponentStage stage;
    int neighbors; // How many are done.
    // The logarithm of the multiplier at each neighbour, less its value at the origin.
    FloatExp changes[JV_COMPONENT_NEIGHBORS];
    bool open;
} JvComponentSearch;

// The search tries the periods that the tables list, and fills in the tables' components.
void jv_components_start(JvComponentSearch *search, const JvScene *scene, JvOrbitTables *tables);

// Takes one step of the function. The search must be open, and closes itself when it is done.
void jv_components_step(JvComponentSearch *search, JvOrbitTables *tables);

// Drops the search, if it is open.
void jv_components_close(JvComponentSearch *search);
