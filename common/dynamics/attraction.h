// Watches a reference orbit for signs that it is drawn to a cycle.
#pragma once

#include "common/dynamics/numbers.h"

// All are logarithms to base 2.
typedef struct {
    int power;
    double log_nearest;    // The orbit's least size.
    double log_slope;      // The slope along it,
    double log_view_slope; // and in the Mandelbrot plane a bound on that for the whole view.
} JvAttraction;

JvAttraction jv_attraction_start(int power);

// Takes note of a Julia orbit's next point, and returns whether the orbit is drawn to a cycle.
bool jv_attraction_of_point(JvAttraction *attraction, double log_z);

// The same for a Mandelbrot view that has this size at this step, and whether all of it is drawn
// in. It lists the periods that common/kernel/cycle.h is to try.
bool jv_attraction_of_view(JvAttraction *attraction, JvOrbitTables *tables, int steps, double log_z,
                           double log_view);

// The list keeps the first few periods and the last few.
void jv_attraction_list_period(JvOrbitTables *tables, int period);

// If a Mandelbrot orbit has settled on a cycle, returns a multiple of its period that pixels can go
// back by. Otherwise returns 0.
int jv_attraction_repeat(const JvAttraction *attraction, const JvOrbitTables *tables, int steps);
