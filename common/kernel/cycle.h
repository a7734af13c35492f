// Proves that a c of the Mandelbrot plane is inside the set. A formula does that at once in the
// largest components. Elsewhere we look for the attracting cycle with Newton's method, one lane at
// a time. Plain and perturbed arithmetic each supply these for the search:
//
//   Cycles                           the function z^d + c, and the steps that may still be spent
//   cycles_of(params, power, c, n)   starts a search among the periods up to n
//   cycles_next_period(cycles)       a period that is worth trying, or 0 when there are no more
//   cycles_return(cycles, p, z, &s)  where p steps take z, and their derivative s
#pragma once

#include "common/kernel/bla.h"
#include "common/kernel/params.h"

enum {
    FIRST_SEARCH = 1 << 14, // The step at which a pixel first looks for its cycle.
    MOST_NEWTON_ROUNDS = 40,
};

#if PERTURBED

// ---- For a c that is held as its distance from the reference orbit's

// Whether c is in a component that the host has found. JvComponent gives the formula.
JV_INLINE Mask component_holds(const KernelParams *params, const JvComponent *component,
                               Complex delta_c) {
    Complex x = complex_scale(
        delta_c, floatexp_factor(floatexp_of(1, 0, params->exponent), component->exponent));
    x = complex_of(x.re - component->origin.re, x.im - component->origin.im);
    Complex linear = complex_of(reals(component->linear.re), reals(component->linear.im));
    Complex quadratic = complex_of(reals(component->quadratic.re), reals(component->quadratic.im));
    Reals norm = complex_norm(x);
    Reals error = norm * (lanes_abs(x.re) + lanes_abs(x.im)) * component->cubic_bound;
    return (norm < 1) & (complex_multiply(complex_fma(quadratic, x, linear), x).re + error <
                         -component->constant);
}

typedef struct {
    int power;
    FloatExp delta_c;
    int longest, work;
    JvOrbitTables orbits;
    int tried; // Of the periods that the host has listed.
} Cycles;

// If the view's centre is drawn to a cycle then most pixels are too, so the search starts this many
// times sooner.
JV_INLINE int cycles_eagerness(const KernelParams *params) {
    return params->orbits.critical.repeat > 0 ? 32 : 1;
}

JV_INLINE Cycles cycles_of(const KernelParams *params, int power, Real re, Real im, int longest) {
    longest *= cycles_eagerness(params);
    Cycles cycles = {power, floatexp_of(re, im, params->exponent), longest, 0, params->orbits, 0};
    return cycles;
}

JV_INLINE int cycles_next_period(Cycles *cycles) {
    int period = cycles->tried < JV_MOST_PERIODS ? cycles->orbits.periods[cycles->tried++] : 0;
    return period <= cycles->longest ? period : 0;
}

// If the steps cannot be finished, this gives a derivative that ends the search.
JV_INLINE FloatExp cycles_return(Cycles *cycles, int period, FloatExp start, FloatExp *derivative) {
    const JvOrbitTables *orbits = &cycles->orbits;
    Deviation point = {start, orbits->critical.first, 0, 0, 0};
    *derivative = floatexp_of(1, 0, 0);
    for (; cycles->work > 0; cycles->work--) {
        deviation_go_round(&point, orbits);
        if (deviation_is_at_stop(&point, orbits))
            break;
        FloatExp z = deviation_rebase(&point, orbits);
        if (point.n == period)
            return z;
        if (z.exponent > 1)
            break;
        int length = deviation_longest_bla_step(&point, orbits, cycles->delta_c);
        while (length > period - point.n)
            length /= 2;
        if (length >= JV_SHORTEST_BLA_STEP) {
            const JvBlaStep *bla =
                deviation_bla_step(&point, orbits, length, cycles->delta_c, true);
            *derivative = floatexp_multiply(*derivative, floatexp_from_table(bla->a));
        } else {
            *derivative = floatexp_multiply(*derivative, floatexp_derivative(z, cycles->power));
            deviation_step(&point, orbits, cycles->power, z, &cycles->delta_c);
        }
    }
    *derivative = floatexp_of(2 * JV_WORST_GUESS, 0, 0);
    return start;
}

#else

// ---- For a c in plain float or double

// The Mandelbrot set's main cardioid and its disc of period 2, less a rim for rounding.
JV_INLINE Mask in_cardioid_or_disc(Complex c) {
    Reals x = c.re - (Real)0.25;
    Reals q = complex_norm(complex_of(x, c.im));
    return (q * (q + x) < (Real)0.2499 * c.im * c.im - (Real)1e-7 * q) |
           (complex_norm(complex_of(c.re + 1, c.im)) < (Real)0.06249);
}

typedef struct {
    int power;
    RealPair c;
    int longest, work;
    // The orbit of 0, as far as it has been searched for periods.
    int n;
    RealPair z, derivative;
    Real nearest;
} Cycles;

JV_INLINE Cycles cycles_of(const KernelParams *params, int power, Real re, Real im, int longest) {
    (void)params;
    Cycles cycles = {power, {re, im}, longest, 0, 0, {re, im}, {1, 0}, INFINITY};
    return cycles;
}

JV_INLINE RealPair real_pair_multiply(RealPair a, RealPair b) {
    RealPair product = {real_fma(a.re, b.re, -a.im * b.im), real_fma(a.re, b.im, a.im * b.re)};
    return product;
}

JV_INLINE void cycles_step(Cycles *cycles, RealPair *z, RealPair *derivative) {
    RealPair lower = *z; // Becomes z^(d-1).
    for (int i = 2; i < cycles->power; i++)
        lower = real_pair_multiply(lower, *z);
    RealPair factor = {lower.re * (Real)cycles->power, lower.im * (Real)cycles->power};
    *derivative = real_pair_multiply(*derivative, factor);
    *z = real_pair_multiply(lower, *z);
    z->re += cycles->c.re;
    z->im += cycles->c.im;
    cycles->work--;
}

// If there is an attracting cycle, the orbit of 0 comes nearer to 0 than ever before at the step
// that is its period. The derivative of the orbit up to that step is a first guess at the
// multiplier.
JV_INLINE int cycles_next_period(Cycles *cycles) {
    while (cycles->n < cycles->longest && cycles->work > 0) {
        cycles->n++;
        Real norm = cycles->z.re * cycles->z.re + cycles->z.im * cycles->z.im;
        bool record = norm < cycles->nearest;
        cycles->nearest = record ? norm : cycles->nearest;
        cycles_step(cycles, &cycles->z, &cycles->derivative);
        RealPair derivative = cycles->derivative;
        if (record && derivative.re * derivative.re + derivative.im * derivative.im <
                          JV_WORST_GUESS * JV_WORST_GUESS)
            return cycles->n;
    }
    return 0;
}

JV_INLINE FloatExp cycles_return(Cycles *cycles, int period, FloatExp start, FloatExp *derivative) {
    RealPair z = {start.re * floatexp_factor(start, 0), start.im * floatexp_factor(start, 0)};
    RealPair product = {1, 0};
    for (int i = 0; i < period; i++)
        cycles_step(cycles, &z, &product);
    *derivative = floatexp_of(product.re, product.im, 0);
    return floatexp_of(z.re, z.im, 0);
}

#endif

// ---- The search

// Newton's method for a cycle of this period. The cycle attracts if its multiplier is below 1 in
// size. We ask that it be below 1 by far more than it changed in the last round, and by more than
// rounding can move it. Rounding is magnified where the multiplier is near +1.
JV_INLINE bool cycle_attracts(Cycles *cycles, int period) {
    const Real noise = 64 * real_power_of_two(-MANTISSA_BITS) * real_root((Real)period);
    const FloatExp one = floatexp_of(1, 0, 0);
    FloatExp z = floatexp_of(0, 0, 0);
    FloatExp last_derivative = floatexp_of(4, 0, 0);
    for (int round = 0; round < MOST_NEWTON_ROUNDS && cycles->work > 0; round++) {
        FloatExp derivative;
        FloatExp miss = floatexp_subtract(cycles_return(cycles, period, z, &derivative), z);
        Real margin = 1 - floatexp_size(derivative);
        Real change = floatexp_size(floatexp_subtract(derivative, last_derivative));
        Real gap = floatexp_size(floatexp_subtract(one, derivative));
        if (round > 1 && margin > 4 * change && floatexp_less(miss, floatexp_scale(z, (Real)0.01)))
            return margin * gap > noise;
        if (!(margin > -JV_WORST_GUESS) || gap == 0 || (round > 1 && -margin > 8 * change))
            return false;
        z = floatexp_add(z, floatexp_divide(miss, floatexp_subtract(one, derivative)));
        last_derivative = derivative;
    }
    return false;
}

// Whether any of the periods has an attracting cycle.
JV_OUTLINE bool cycles_attract(Cycles cycles) {
    for (int period = 0; cycles.work > 0 && (period = cycles_next_period(&cycles)) > 0;)
        if (cycle_attracts(&cycles, period))
            return true;
    return false;
}
