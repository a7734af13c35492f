// Finds what a kernel needs to settle the orbits of a Julia set: the trap, which proves an orbit
// inside, and the gate, which an orbit may jump through. docs/inside.md has the method.
#pragma once

#include "common/dynamics/gates.h"

// The orbit of 0 is followed for at most this many steps.
enum { JV_MOST_TRAP_WORK = 1 << 23 };

typedef struct {
    int power;
    bool jumps; // Whether the gate may have jumps.
    long work;  // How many steps may be spent on the orbit of 0.
} JvTrapRequest;

typedef enum { JV_TRAPS_SEARCHING, JV_TRAPS_MEASURING, JV_TRAPS_FOUND } JvTrapStage;

// Measures the trap about a cycle that attracts slowly or not at all, as that of a Siegel disc
// does.
//
// Near such a cycle the function is a rotation in some coordinate. That holds out to a rim, on
// which the orbit of 0 lies. So a disc that stops short of that orbit is within the rim, and it
// crosses nearly all of the curves on which other orbits go round.
typedef struct {
    JvConvergent goal; // The orbit is being followed for this convergent's q periods.
    JvCycle cycle;
    double norm;   // The least |z - point|^2 so far, where `point` is the cycle's.
    double radius; // The radius of the largest safe disc so far.
    JvCriticalOrbit orbit;
    // This is 0 for a disc in the z plane. For a disc in the gate, distances in that disc go with
    // this power of z - point.
    int petals;
    bool done;
} JvRim;

typedef struct {
    // The state of the search.
    JvTrapRequest request;
    JvComplex c;
    JvTrapStage stage;
    JvCriticalOrbit orbit;
    JvResonance resonance; // The gate's resonance.
    JvResonance first;     // The first resonance that is near enough to slow orbits down.
    JvRim rim;

    // What it has found.
    JvTrap trap;
    JvGate gate;
    bool has_gate;
    bool dust; // The orbit of 0 escapes.
    JvPassage passage;
    // An error of e in every step of the orbit of 0 is as bad as moving its first value by up to e
    // times this. It is infinite if we have not seen that orbit escape or be attracted.
    double sensitivity;
    // The most steps that a cycle takes to move orbits e times nearer or farther, of those found.
    double slowest_cycle;
    bool needs_double; // Rounding in float would move orbits by more than the slow dynamics do.
    bool needs_digits; // Double is too coarse for a cycle that the orbit of 0 comes near.
    bool cut_short;    // More work might have found more.
} JvTraps;

void jv_traps_start(JvTraps *traps, const JvComplex *c, const JvTrapRequest *request);

// The traps are all zeros before their first start, and must be cleared at the end.
void jv_traps_clear(JvTraps *traps);

// Works for about a millisecond, as a rule. Returns whether the search is over.
bool jv_traps_advance(JvTraps *traps);

// Whether z is well inside the trap, or in the gate's trap.
bool jv_traps_hold(const JvTraps *traps, double complex z);
