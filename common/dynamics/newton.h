// Newton's method for the cycles of z^d + c, at any precision.
//
// One round of the method follows a whole period, which can take long. So the caller asks for one
// step of the function at a time, and may stop in between.
#pragma once

#include "common/dynamics/multiprecision.h"

typedef enum {
    JV_GOAL_CYCLE,      // Moves `point` until it is periodic.
    JV_GOAL_CENTER,     // Moves `c` until 0 is periodic.
    JV_GOAL_MULTIPLIER, // Moves both until the cycle has the multiplier `wanted`.
} JvGoal;

typedef enum { JV_NEWTON_WORKING, JV_NEWTON_FOUND, JV_NEWTON_LOST } JvNewtonState;

typedef struct {
    mpc_t point, c, wanted; // The caller sets those that the goal needs, before it starts.
    mpc_t multiplier;       // The derivative along the period, in the last whole round.
    int least_period;       // The true period of a centre that was found. It divides `period`.
    JvNewtonState state;

    JvGoal goal;
    int power, period;
    double tolerance;        // log2 of a correction that is small enough to stop at.
    double least_correction; // log2 of the smallest correction so far.
    int step, round;
    int bad_rounds;              // Rounds whose correction was not the smallest so far.
    mpc_t z, dz, dc, dzdz, dzdc; // The orbit, and its derivatives by `point` and by `c`.
    mpc_t work[3];
} JvNewton;

// Results will be right to well beyond this many decimals.
void jv_newton_open(JvNewton *newton, int power, long decimals);
void jv_newton_close(JvNewton *newton);

// Sets `wanted` to e^(2 pi i rotation).
void jv_newton_want_rotation(JvNewton *newton, JvAngle rotation);

void jv_newton_start(JvNewton *newton, JvGoal goal, int period);

// Takes one step of the function. The state must be JV_NEWTON_WORKING.
void jv_newton_step(JvNewton *newton);

// Takes all the steps that are left, and returns whether the goal was found.
bool jv_newton_solve(JvNewton *newton);

// The bulbs on the main component of the Mandelbrot set are named by their rotation numbers. The
// next two functions give 30 decimals, and leave `c` unchanged if Newton's method fails.

enum { JV_MAX_BULB_PERIOD = 1000 };

// Finds where a bulb is attached: the c at which a fixed point has the multiplier
// e^(2 pi i rotation).
bool jv_bulb_root(JvComplex *c, int power, JvAngle rotation, JvError *error);

// Finds the c in a bulb at which 0 is periodic.
bool jv_bulb_center(JvComplex *c, int power, JvAngle rotation, JvError *error);
