// The search of cycle.h, for a c in plain float or double.
#pragma once

#include "common/kernel/floatexp.h"
#include "common/kernel/params.h"

typedef struct {
    int power;
    Constant c;
    int longest, work;
    // The orbit of 0, as far as it has been searched for periods.
    int n;
    Constant z, slope;
    Real nearest;
} Cycles;

JV_INLINE Cycles cycles_of(const KernelParams *params, int power, Real re, Real im, int longest) {
    (void)params;
    Cycles cycles = {power, {re, im}, longest, 0, 0, {re, im}, {1, 0}, INFINITY};
    return cycles;
}

JV_INLINE Constant constant_multiply(Constant a, Constant b) {
    Constant product = {real_fma(a.re, b.re, -a.im * b.im), real_fma(a.re, b.im, a.im * b.re)};
    return product;
}

JV_INLINE void cycles_step(Cycles *cycles, Constant *z, Constant *slope) {
    Constant lower = *z; // Becomes z^(d-1).
    for (int i = 2; i < cycles->power; i++)
        lower = constant_multiply(lower, *z);
    Constant derivative = {lower.re * (Real)cycles->power, lower.im * (Real)cycles->power};
    *slope = constant_multiply(*slope, derivative);
    *z = constant_multiply(lower, *z);
    z->re += cycles->c.re;
    z->im += cycles->c.im;
    cycles->work--;
}

// An attracting cycle draws 0 nearer to itself than ever before at the step that is its period. The
// slope of the orbit up to there is a first guess at the multiplier.
JV_INLINE int cycles_next_period(Cycles *cycles) {
    while (cycles->n < cycles->longest && cycles->work > 0) {
        cycles->n++;
        Real norm = cycles->z.re * cycles->z.re + cycles->z.im * cycles->z.im;
        bool record = norm < cycles->nearest;
        cycles->nearest = record ? norm : cycles->nearest;
        cycles_step(cycles, &cycles->z, &cycles->slope);
        Constant slope = cycles->slope;
        if (record && slope.re * slope.re + slope.im * slope.im < JV_WORST_GUESS * JV_WORST_GUESS)
            return cycles->n;
    }
    return 0;
}

JV_INLINE FloatExp cycles_return(Cycles *cycles, int period, FloatExp start, FloatExp *slope) {
    Constant z = {start.re * floatexp_factor(start, 0), start.im * floatexp_factor(start, 0)};
    Constant product = {1, 0};
    for (int i = 0; i < period; i++)
        cycles_step(cycles, &z, &product);
    *slope = floatexp_of(product.re, product.im, 0);
    return floatexp_of(z.re, z.im, 0);
}
