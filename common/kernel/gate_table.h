// A gate as the kernels read it. docs/inside.md has the method.
//
// Beside a cycle whose multiplier is nearly e^(2 pi i p/q), orbits move very slowly. There we use a
// coordinate u in which q periods of the map depend on v = u^q alone, and take v to about
// v (1 + a - v) for a tiny a.
#pragma once

typedef struct {
    double re, im;
} JvPair;

enum {
    JV_MOST_PETALS = 256,
    JV_MOST_GATE_TERMS = 2 * JV_MOST_PETALS + 1,
    JV_JUMP_TERMS = 32,
    JV_MOST_JUMP_LEVELS = 31,
};

// Many steps at once: u becomes u + u h(v), while |v|^2 is at most `norm`.
typedef struct {
    double norm;
    JvPair h[JV_JUMP_TERMS];      // The coefficients of v^0, v^1, and so on.
    JvPair growth[JV_JUMP_TERMS]; // Those of the derivative of u h(v) by u.
} JvJump;

// The petals of a parabolic gate. There q periods add about 1 to W = 1 / v, so an orbit can get out
// only from a strip about the negative real axis, and only if it does not start too far along it.
typedef struct {
    double ahead;       // Re W is over this,
    double aside, bend; // or |Im W| is over aside + bend |W|^2,
    double behind;      // or |W| is over this. All are 0 if the gate is not parabolic.
} JvPetals;

typedef struct {
    JvPair center; // A point of the cycle.
    double radius; // Of the disc about it in which the series hold.
    int period, petals;
    JvPair multiplier;

    // No orbit escapes from the petals, nor from this disc of the v plane, whose norm may be 0.
    JvPetals petal_bounds;
    JvPair trap;
    double trap_norm;
    bool trap_has_petals; // It stands for q separate parts of the z plane.
    // If orbits go round the trap, they are nearest to it when Re v falls below `section`. Jumps
    // then shorten so as to land there.
    bool lands_on_section;
    double section;

    int levels; // Jump k takes petals * period * 2^k steps.
    JvJump jumps[JV_MOST_JUMP_LEVELS];

    // With z = center + scale x, these are the series of u / x in x, and of x / u in u.
    JvPair scale, per_scale;
    int terms;
    JvPair to_normal[JV_MOST_GATE_TERMS], from_normal[JV_MOST_GATE_TERMS];
} JvGate;

// What a kernel needs at every step, and the way to the rest.
typedef struct {
    JvPair center;
    double radius;
    const JvGate *table; // In the back end's memory. NULL if there is no gate.
} JvGateDisc;
