// Takes orbits through a gate in a few hundred jumps, or finds that they are in its trap.
#pragma once

#include "common/kernel/orbit_tables.h"
#include "common/kernel/step.h"

// ---- Complex numbers in double
//
// A gate needs double, whatever the kernel's own arithmetic is. Nothing here is fused, so every
// back end rounds alike.

typedef struct {
    Doubles re, im;
} Precise;

// A double for each lane may need two of a CPU's registers. The compiler is slow with so wide a
// vector in two cases: to fill it with one number, and to keep it during a loop. There we take it a
// register at a time.
// NOLINTNEXTLINE(bugprone-sizeof-expression,cert-arr39-c): with one lane, the two types are one.
enum { REGISTERS_IN_DOUBLES = sizeof(Doubles) / sizeof(DoubleRegister) };

JV_INLINE Precise precise_constant(JvPair z) {
    const DoubleRegister zero = {};
    DoubleRegister parts[2][REGISTERS_IN_DOUBLES];
    JV_UNROLL for (int i = 0; i < REGISTERS_IN_DOUBLES; i++) {
        parts[0][i] = z.re - zero;
        parts[1][i] = z.im - zero;
    }
    Precise constant;
    memcpy(&constant, parts, sizeof constant);
    return constant;
}

JV_INLINE Precise precise_of(Complex z) {
    Precise precise = {lanes_widen(z.re), lanes_widen(z.im)};
    return precise;
}

JV_INLINE Complex precise_rounded(Precise z) {
    return complex_of(lanes_narrow(z.re), lanes_narrow(z.im));
}

JV_INLINE Precise precise_add(Precise a, Precise b) {
    Precise sum = {a.re + b.re, a.im + b.im};
    return sum;
}

JV_INLINE Precise precise_add_pair(Precise a, JvPair b) {
    return precise_add(a, precise_constant(b));
}

JV_INLINE Precise precise_less_pair(Precise a, JvPair b) {
    JvPair opposite = {-b.re, -b.im};
    return precise_add_pair(a, opposite);
}

JV_INLINE Precise precise_multiply(Precise a, Precise b) {
    Precise product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

JV_INLINE Precise precise_scale(Precise z, Reals factor) {
    Precise product = {z.re * lanes_widen(factor), z.im * lanes_widen(factor)};
    return product;
}

// z in the given lanes, and 0 in the others. It must be finite.
JV_INLINE Precise precise_only(Precise z, Mask lanes) {
    return precise_scale(z, lanes_select(lanes, reals(1), reals(0)));
}

// |z|^2 - bound. The subtraction comes before the rounding, so the sign is right.
JV_INLINE Reals precise_norm_less(Precise z, double bound) {
    JvPair pair = {bound, 0};
    return lanes_narrow(z.re * z.re + z.im * z.im - precise_constant(pair).re);
}

// For a power of 1 or more, by repeated squaring.
JV_INLINE Precise precise_power(Precise z, int power) {
    int top = 1;
    while (top <= power / 2)
        top *= 2;
    Precise product = z;
    for (int bit = top / 2; bit > 0; bit /= 2) {
        product = precise_multiply(product, product);
        if (power & bit)
            product = precise_multiply(product, z);
    }
    return product;
}

// The sum of coefficients[k] x^k, by Horner's rule.
JV_INLINE Precise precise_series(const JvPair *coefficients, int terms, Precise x) {
    constexpr int parts = REGISTERS_IN_DOUBLES;
    DoubleRegister x_re[parts], x_im[parts], re[parts] = {}, im[parts] = {};
    memcpy(x_re, &x.re, sizeof x_re);
    memcpy(x_im, &x.im, sizeof x_im);
    JV_KEEP_LOOP for (int k = terms - 1; k >= 0; k--) {
        JV_UNROLL for (int i = 0; i < parts; i++) {
            DoubleRegister next_re = re[i] * x_re[i] - im[i] * x_im[i] + coefficients[k].re;
            im[i] = re[i] * x_im[i] + im[i] * x_re[i] + coefficients[k].im;
            re[i] = next_re;
        }
    }
    Precise sum;
    memcpy(&sum.re, re, sizeof re);
    memcpy(&sum.im, im, sizeof im);
    return sum;
}

// The same for the series of a jump, as four series in x^4. Each of Horner's steps waits for the
// one before it, and a processor can overlap the four.
JV_OUTLINE_ON_CPU Precise precise_series_in_fours(const JvPair *coefficients, Precise x) {
    constexpr int terms = JV_JUMP_TERMS;
    static_assert(terms % 4 == 0, "the four series must be equally long");
    Precise square = precise_multiply(x, x);
    Precise fourth = precise_multiply(square, square);
    Precise sums[4];
    JV_UNROLL for (int i = 0; i < 4; i++) {
        sums[i] = precise_constant(coefficients[terms - 4 + i]);
        JV_UNROLL for (int k = terms - 8 + i; k >= 0; k -= 4) {
            sums[i] = precise_add_pair(precise_multiply(sums[i], fourth), coefficients[k]);
        }
    }
    Precise low = precise_add(sums[0], precise_multiply(sums[1], x));
    Precise high = precise_add(sums[2], precise_multiply(sums[3], x));
    return precise_add(low, precise_multiply(high, square));
}

// The derivative of x times the series.
JV_INLINE Precise precise_series_derivative(const JvPair *coefficients, int terms, Precise x) {
    Precise sum = precise_of(complex_zero());
    JV_KEEP_LOOP for (int k = terms - 1; k >= 0; k--) {
        JvPair term = {coefficients[k].re * (k + 1), coefficients[k].im * (k + 1)};
        sum = precise_add_pair(precise_multiply(sum, x), term);
    }
    return sum;
}

// ---- The passage

enum { MOST_JUMPS_IN_PASSAGE = 1024 };

// One passage through a gate. The caller sets the first four fields. In a lane that takes no steps,
// z and its derivative are left with no meaning.
typedef struct {
    Precise z, derivative;
    Ints room;            // The most steps that the lane may take.
    bool with_derivative; // Whether the derivative is wanted.

    Ints steps, jumps;
    Reals clearance; // The least that |v - trap|^2 - trap_norm has been. Negative if trapped.
    Ints turns;      // The periods that take a trapped orbit to the first petal.
} Passage;

// A point during a passage, in the gate's own coordinates.
typedef struct {
    Precise u, v;
    Reals norm;   // |v|^2
    Ints ceiling; // The highest level that the lane may use.
} GatePoint;

JV_INLINE Mask gate_is_in_petal(const JvGate *gate, const GatePoint *point) {
    const JvPetals *bounds = &gate->petal_bounds;
    Complex v = precise_rounded(point->v);
    return (v.re > (Real)bounds->ahead * point->norm) |
           (lanes_abs(v.im) > (Real)bounds->aside * point->norm + (Real)bounds->bend) |
           (point->norm * (Real)(bounds->behind * bounds->behind) < 1);
}

// Works out v for a new u, and notes how near that is to the trap.
JV_INLINE void gate_check_trap(const JvGate *gate, GatePoint *point, Passage *passage) {
    point->v = precise_power(point->u, gate->petals);
    point->norm = precise_norm_less(point->v, 0);
    Reals clearance = precise_norm_less(precise_less_pair(point->v, gate->trap), gate->trap_norm);
    if (gate->petal_bounds.ahead > 0)
        clearance = lanes_select(gate_is_in_petal(gate, point), reals(-1), reals(1));
    passage->clearance =
        lanes_select(clearance < passage->clearance, clearance, passage->clearance);
}

JV_INLINE int gate_jump_length(const JvGate *gate, int level) {
    return gate->petals * gate->period << level;
}

JV_INLINE Mask gate_jump_fits(const JvGate *gate, const GatePoint *point, const Passage *passage,
                              int level) {
    if (level >= gate->levels)
        return lanes_all(false);
    return (point->norm <= (Real)gate->jumps[level].norm) & (point->ceiling >= level) &
           (passage->room - passage->steps >= gate_jump_length(gate, level));
}

JV_INLINE Mask gate_goes_on(const JvGate *gate, const GatePoint *point, const Passage *passage) {
    return gate_jump_fits(gate, point, passage, 0) & (passage->clearance >= 0) &
           (passage->jumps < (Int)MOST_JUMPS_IN_PASSAGE);
}

// Of the lanes that would land at `u`, returns those that may. Only the shortest jump may cross the
// section, so a lane that would overshoot it tries the next level down.
JV_INLINE Mask gate_may_land(const JvGate *gate, GatePoint *point, Precise u, int level,
                             Mask lanes) {
    Mask crosses = lanes & (lanes_narrow(point->v.re - gate->section) > 0) &
                   (lanes_narrow(precise_power(u, gate->petals).re - gate->section) <= 0);
    point->ceiling =
        lanes_select_ints(crosses, ints(level > 0 ? level - 1 : gate->levels), point->ceiling);
    return level > 0 ? lanes & lanes_not(crosses) : lanes;
}

JV_INLINE void gate_jump(const JvGate *gate, GatePoint *point, Passage *passage, int level,
                         Mask lanes) {
    const JvPair *h = gate->jumps[level].h;
    Precise v = precise_only(point->v, lanes);
    Precise move = precise_multiply(point->u, precise_series_in_fours(h, v));
    passage->jumps = lanes_select_ints(lanes, passage->jumps + 1, passage->jumps);
    if (gate->lands_on_section)
        lanes = gate_may_land(gate, point, precise_add(point->u, move), level, lanes);
    if (passage->with_derivative) {
        Precise growth = precise_series_in_fours(gate->jumps[level].growth, v);
        passage->derivative =
            precise_add(passage->derivative,
                        precise_multiply(passage->derivative, precise_only(growth, lanes)));
    }
    point->u = precise_add(point->u, precise_only(move, lanes));
    passage->steps += lanes_select_ints(lanes, ints(gate_jump_length(gate, level)), ints(0));
    gate_check_trap(gate, point, passage);
}

// Each lane takes the longest jump that fits. The jumps grow as the orbit goes into the gate, and
// shrink as it comes out. So we go up and down the levels, and the lanes that jump together all
// read the same series.
JV_INLINE void gate_jump_through(const JvGate *gate, GatePoint *point, Passage *passage,
                                 Mask lanes) {
    int way = 1;
    for (int level = 0; lanes_go_on(lanes & gate_goes_on(gate, point, passage)); level += way) {
        for (;;) {
            Mask here = lanes & gate_goes_on(gate, point, passage) &
                        gate_jump_fits(gate, point, passage, level) &
                        lanes_not(gate_jump_fits(gate, point, passage, level + 1));
            if (!lanes_go_on(here))
                break;
            gate_jump(gate, point, passage, level, here);
        }
        way = level == 0 ? 1 : level >= gate->levels - 1 ? -1 : way;
    }
}

// A period turns u by the multiplier, and the first petal lies along the positive real axis.
JV_INLINE Ints gate_turns_to_first_petal(const JvGate *gate, Precise u) {
    Ints turns = ints(0);
    Reals farthest = lanes_narrow(u.re);
    for (int i = 1; i < gate->petals; i++) {
        u = precise_multiply(u, precise_constant(gate->multiplier));
        Mask farther = lanes_narrow(u.re) > farthest;
        turns = lanes_select_ints(farther, ints(i), turns);
        farthest = lanes_select(farther, lanes_narrow(u.re), farthest);
    }
    return turns;
}

// Changes coordinates: gives x s(x) for the series s, and applies the chain rule to the derivative.
JV_OUTLINE_ON_CPU Precise gate_convert(const JvGate *gate, const JvPair *series, Precise x,
                                       Passage *passage) {
    if (passage->with_derivative)
        passage->derivative = precise_multiply(passage->derivative,
                                               precise_series_derivative(series, gate->terms, x));
    return precise_multiply(x, precise_series(series, gate->terms, x));
}

// Makes the passage in the given lanes, which must be in the gate's disc. The other lanes must hold
// a finite z.
JV_OUTLINE void gate_pass(const JvGate *gate, Passage *passage, Mask lanes) {
    Precise x = precise_multiply(precise_only(precise_less_pair(passage->z, gate->center), lanes),
                                 precise_constant(gate->per_scale));
    passage->steps = passage->jumps = passage->turns = ints(0);
    passage->clearance = reals(INFINITY);
    GatePoint point;
    point.u = gate_convert(gate, gate->to_normal, x, passage);
    point.ceiling = ints(gate->levels);
    gate_check_trap(gate, &point, passage);
    gate_jump_through(gate, &point, passage, lanes);
    if (gate->trap_has_petals && lanes_go_on(lanes & (passage->clearance < 0)))
        passage->turns = gate_turns_to_first_petal(gate, point.u);
    if (!lanes_go_on(passage->steps > 0))
        return;
    x = gate_convert(gate, gate->from_normal, point.u, passage);
    passage->z = precise_add_pair(precise_multiply(x, precise_constant(gate->scale)), gate->center);
}
