// Makes the table of a gate, which common/kernel/gate.h reads. docs/inside.md has the method.
//
// Orbits move very slowly near a cycle whose multiplier is nearly e^(2 pi i p/q). That region is
// the gate. Its normal form is a coordinate u in which q periods depend only on v = u^q.
#pragma once

#include "common/dynamics/cycles.h"

// Tells how near a cycle's multiplier is to e^(2 pi i p/q).
typedef struct {
    int petals;       // This is q.
    double complex a; // q periods take v to about v (1 + a - v).
    double passage;   // About how many steps an orbit takes to get through.
    bool parabolic;   // No orbit gets through within the highest iteration limit.
} JvResonance;

JvResonance jv_resonance_at(const JvCycle *cycle, JvConvergent near);

// Returns the slowest resonance that is worth a gate, or one with no petals if none is. Without
// `jumps`, only a parabolic cycle is worth a gate, because its petals are a trap.
JvResonance jv_gate_resonance(const JvCycle *cycle, bool jumps);

// A parabolic gate gets its petals as its trap, and any other gate gets no trap. Returns false if
// the series do not reach far enough; `gate` may then have been overwritten.
bool jv_gate_make(JvGate *gate, JvFunction f, const JvCycle *cycle, JvResonance resonance,
                  bool jumps);

// Whether z is in the gate's trap. The gate must hold z.
bool jv_gate_traps(const JvGate *gate, double complex z);

// Returns the v of a point z in the gate's disc.
double complex jv_gate_v(const JvGate *gate, double complex z);

// Returns one of the q points z that have this v.
double complex jv_gate_z(const JvGate *gate, double complex v);
