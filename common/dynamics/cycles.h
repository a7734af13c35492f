// The cycles of z^d + c, and the orbit of the critical point 0 that finds them, in double.
//
// The orbit of 0 decides what kind of Julia set c has. If it escapes, the set is dust. If there is
// an attracting cycle, 0 is drawn to it.
#pragma once

#include "common/dynamics/numbers.h"

// Fixed points

typedef struct {
    double complex point, multiplier;
} JvFixedPoint;

// Finds all `power` of them, with the smallest multiplier first. A double root comes twice.
void jv_fixed_points(JvFixedPoint points[JV_MAX_POWER], int power, double complex c);

// Cycles

typedef struct {
    int period;
    double complex point; // The point of the cycle that is nearest to 0.
    double complex multiplier;
    // About how far rounding moves an orbit in one period, as a share of the cycle's scale.
    double noise;
    // The multiplier's logarithm is growth + 2 pi i turn, and the turn is from 0 to 1.
    long double growth, turn;
} JvCycle;

// Runs Newton's method from `start`, to find a cycle whose period divides `steps`. Adds the steps
// that it takes to `work`.
bool jv_cycle_find(JvCycle *cycle, JvFunction f, double complex start, int steps, long *work);

// Works the cycle out again from all the digits of c. Returns false if it is not found there.
bool jv_cycle_refine(JvCycle *cycle, int power, const JvComplex *c);

// Returns the largest disc about the cycle's point that we can prove to come back into itself, if
// each operation may be wrong by `epsilon` of its result. The trap's period is 0 if there is no
// such disc, or if the cycle's own period is 0.
JvTrap jv_cycle_trap(JvFunction f, const JvCycle *cycle, double epsilon);

// If an orbit keeps to whole numbers a + bi, doubles are exact, and can prove that it repeats.
// Returns its period, or 0 if there is no such proof. It reaches the cycle after `*steps` steps.
int jv_whole_number_period(int power, const JvComplex *c, const JvComplex *start, int *steps);

// The convergents of a continued fraction are the fractions p / q that come ever nearer to a turn.
typedef struct {
    double p, q;
    double next_p, next_q; // next_q is infinite after the last convergent.
    long double rest;      // What is left of the continued fraction.
} JvConvergent;

JvConvergent jv_convergent_first(long double turn);
JvConvergent jv_convergent_next(JvConvergent last);

// The critical orbit

typedef struct {
    JvFunction f;
    const JvGate *gate; // A gate to jump through, or nullptr.
    double complex z;
    double complex derivative; // Of z by the first value c. Set it to 0 if it is not wanted.
    int steps;
    long work;             // In steps. A jump counts as several.
    long search_work;      // The steps that Newton's method has taken.
    double sensitivity;    // The sum of 1 / |derivative| over the points that were searched.
    double nearest;        // The least |z|^2 so far.
    double gate_clearance; // The least clearance of any passage so far.
} JvCriticalOrbit;

// The orbit starts at step 1, where z is c.
JvCriticalOrbit jv_critical_start(JvFunction f);

bool jv_critical_has_escaped(const JvCriticalOrbit *orbit);

// Takes a step, or a passage through the gate, but does not go past step `last`.
void jv_critical_move(JvCriticalOrbit *orbit, int last);

// Whether it is useless to follow the orbit further in search of a cycle.
bool jv_critical_is_lost(const JvCriticalOrbit *orbit);

// Takes one move. If the number of steps before it may be a period, it also looks for that cycle,
// and returns whether it found one.
bool jv_critical_search(JvCriticalOrbit *orbit, JvCycle *cycle);

// Returns the steps that an escaped orbit took, with a fraction that is continuous in c.
double jv_critical_count(JvCriticalOrbit orbit);

typedef enum { JV_FATE_UNKNOWN, JV_FATE_ESCAPES, JV_FATE_ATTRACTED } JvFateKind;

typedef struct {
    JvFateKind kind;
    int steps;     // If 0 escapes, it has done so after this many steps.
    JvCycle cycle; // The cycle that attracts 0. Its period is 0 if there is none.
} JvFate;

// Finds what becomes of the orbit of 0. It gives up after a fraction of a millisecond.
JvFate jv_critical_fate(JvFunction f);

// Whether z is in the gate's disc.
static inline bool jv_gate_holds(const JvGate *gate, double complex z) {
    return jv_norm(z - jv_complex(gate->center)) < gate->radius * gate->radius;
}
