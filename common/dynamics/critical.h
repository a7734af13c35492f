// The orbit of the critical point 0, which decides what kind of Julia set c has: if 0 escapes the
// set is dust, and if there is an attracting cycle then 0 is drawn to it.
#pragma once

#include "common/dynamics/cycles.h"

// It is followed in double.
typedef struct {
    JvMap map;
    const JvGate *gate; // To jump through, or NULL.
    double complex z;
    double complex slope; // Of z by the critical value c.
    int steps;
    long work;             // In steps. A jump counts as several.
    long search_work;      // The steps that Newton's method has taken.
    double nearest;        // The least |z|^2 that there has been,
    double gate_clearance; // and the least clearance of any passage.
} JvCriticalOrbit;

// It starts at step 1, where z is c.
JvCriticalOrbit jv_critical_start(JvMap map);

bool jv_critical_has_escaped(const JvCriticalOrbit *orbit);

// Takes a step, or a passage through the gate, but does not go past step `last`.
void jv_critical_move(JvCriticalOrbit *orbit, int last);

// Whether there is no point in following it further in search of a cycle.
bool jv_critical_is_lost(const JvCriticalOrbit *orbit);

// Takes a move, and looks for a cycle if the step that it leaves may be the period of one.
bool jv_critical_search(JvCriticalOrbit *orbit, JvCycle *cycle);

// For an orbit that has escaped: the steps that it took, with a fraction that is continuous in c.
double jv_critical_count(JvCriticalOrbit orbit);

typedef enum { JV_FATE_UNKNOWN, JV_FATE_ESCAPES, JV_FATE_ATTRACTED } JvFateKind;

typedef struct {
    JvFateKind kind;
    int steps; // After which 0 is sure to escape.
    int period;
    double complex point; // The cycle's point that is nearest to 0.
    double complex multiplier;
} JvFate;

// Gives up after a fraction of a millisecond.
JvFate jv_critical_fate(int power, double complex c);

// The largest disc about the cycle's point that we can prove to come back into itself, when each
// operation may be wrong by `epsilon` of its result.
JvTrap jv_critical_trap(int power, double complex c, const JvFate *fate, double epsilon);
