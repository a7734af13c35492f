// The tables that the host computes for the kernels: reference orbits, BLA steps and gates.
#pragma once

typedef struct {
    double re, im;
} JvPair;

// ---- Perturbation
//
// docs/deep-zoom.md has the method.

typedef struct {
    alignas(8) float re;
    float im;
} JvFloatPair;

// (re + i im) 2^exponent
typedef struct {
    float re, im;
    int exponent;
} JvFloatExp;

// A BLA (bilinear approximation) step does the work of many steps at once: delta becomes a delta +
// b delta_c. That is as good as the steps themselves while the exponents of delta and of delta_c
// are at most most_delta and most_delta_c.
typedef struct {
    alignas(16) JvFloatExp a;
    int most_delta;
    JvFloatExp b;
    int most_delta_c;
} JvBlaStep;

enum {
    JV_SHORTEST_BLA_STEP = 2,
    JV_CUT_MARGIN = 64, // More than the steps that the fast path takes at a time.
    JV_MOST_PERIODS = 16,
    JV_MOST_COMPONENTS = 3,
    JV_WORST_GUESS = 64, // A period is not tried if its multiplier seems to be larger than this.
};

// One orbit's part of the tables. If the orbit was cut short, a pixel may not rebase at its end.
// Such a pixel is over from `stop` on, which is JV_CUT_MARGIN points before the end. For any other
// orbit, `stop` is past the end.
typedef struct {
    int first, last, stop;
    int inside_below; // A pixel at the stop is inside if the exponent of its delta is below this.
    // If this is not 0, the orbit has become periodic, and a pixel at the stop goes back by this
    // many points.
    int repeat;
} JvOrbitRange;

// A component of the Mandelbrot set. With x = delta_c / 2^exponent - origin, a pixel is in it if
// |x| < 1 and constant + Re(linear x + quadratic x^2) + cubic_bound |x|^3 is negative.
typedef struct {
    JvFloatPair origin, linear, quadratic;
    float constant, cubic_bound;
    int exponent;
} JvComponent;

// The pointers are to the back end's memory.
typedef struct {
    const JvFloatPair *points;
    const JvFloatExp *floatexp_points; // The same, for those that are too small for a float.
    const JvBlaStep *bla_steps;
    const JvPair *precise_points; // The same in double, if there is a gate.
    JvOrbitRange center;          // Pixels start on this orbit,
    JvOrbitRange critical; // and rebase onto this one, from 0. The Mandelbrot plane has only one.
    // For the Mandelbrot plane:
    int periods[JV_MOST_PERIODS]; // Of cycles that may attract near the centre; then zeros.
    JvComponent components[JV_MOST_COMPONENTS];
    int component_count;
} JvOrbitTables;

// The length of a BLA step is a power of two, and the step starts a multiple of that length after
// the orbit's second point. No two steps have the same middle, so the middle is the index in the
// table.
#define JV_BLA_INDEX(start, length) ((start) + (length) / 2)

// ---- Gates
//
// Beside a cycle whose multiplier is nearly e^(2 pi i p/q), orbits move very slowly. That place is
// a gate, and docs/inside.md has the method for it. We use a coordinate u in which q periods of the
// function depend only on v = u^q, and take v to about v (1 + a - v) for a tiny a.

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

// The petals of a parabolic gate. There q periods add about 1 to W = 1 / v. So an orbit can get out
// only from a strip about the negative real axis, and only if it does not start too far along that
// strip. An orbit is in a petal if any of these three holds.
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

// What a kernel needs of the gate at every step, and a pointer to the rest.
typedef struct {
    JvPair center;
    double radius;
    const JvGate *table; // In the back end's memory. NULL if there is no gate.
} JvGateDisc;
