// Finds what a kernel needs to settle the orbits of a Julia set: the trap that proves one inside,
// and the gate that it may jump through. docs/inside.md has the method.
#pragma once

#include "common/dynamics/gates.h"
#include "common/dynamics/rim.h"

// The steps for which the orbit of 0 is followed at most.
enum { JV_MOST_TRAP_WORK = 1 << 23 };

typedef struct {
    int power;
    JvComplex c;
    bool jumps; // Whether the gate may have any.
    long work;
} JvTrapOrder;

typedef enum { JV_TRAPS_SEARCHING, JV_TRAPS_MEASURING, JV_TRAPS_FOUND } JvTrapStage;

typedef struct {
    JvTrapOrder order;
    JvTrapStage stage;
    JvCriticalOrbit orbit;
    JvResonance resonance; // The gate's.
    JvResonance first;     // The first that is near enough to slow orbits down.
    JvRim rim;

    JvTrap trap;
    JvGate gate;
    bool has_gate;
    bool dust; // 0 escapes.
    JvPassage passage;
    bool needs_double; // Float would move orbits by more than the slow dynamics do.
    bool needs_digits; // Double is too coarse for a cycle that 0 comes near.
    bool cut_short;    // More work might have found more.
} JvTraps;

void jv_traps_start(JvTraps *traps, const JvTrapOrder *order);

// Does a millisecond's work, as a rule. Returns whether all is found.
bool jv_traps_advance(JvTraps *traps);

// Whether z is well inside the trap, or the gate's.
bool jv_traps_hold(const JvTraps *traps, double complex z);
