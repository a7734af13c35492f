// Makes the table of a gate, for common/kernel/gate.h. docs/inside.md has the method.
#pragma once

#include "common/dynamics/cycles.h"

// How a cycle's multiplier is nearly e^(2 pi i p/q).
typedef struct {
    int petals;       // q
    double complex a; // q periods take v to about v (1 + a - v).
    double passage;   // About the steps that an orbit takes to get through.
    bool parabolic;   // No orbit gets through within the highest limit.
} JvResonance;

JvResonance jv_resonance_at(const JvCycle *cycle, JvConvergent near);

// The slowest one that is worth a gate, or one with no petals. Without `jumps`, only a parabolic
// cycle's gate is worth having, for its trap.
JvResonance jv_gate_resonance(const JvCycle *cycle, bool jumps);

// A parabolic gate gets its petals as its trap, and any other none. Returns false, and may have
// spoilt the gate, if the series do not reach far enough.
bool jv_gate_make(JvGate *gate, JvMap map, const JvCycle *cycle, JvResonance resonance, bool jumps);

bool jv_gate_holds(const JvGate *gate, double complex z);

// Whether a z that it holds is in its trap.
bool jv_gate_traps(const JvGate *gate, double complex z);

// From a z that it holds to v, and from v to one of the q points that have it.
double complex jv_gate_v(const JvGate *gate, double complex z);
double complex jv_gate_z(const JvGate *gate, double complex v);
