// The step z -> z^d + c.
#pragma once

#include "common/kernel/lanes.h"

typedef struct {
    Reals re, im;
} Complex;

JV_INLINE Complex complex_of(Reals re, Reals im) {
    Complex z = {re, im};
    return z;
}

JV_INLINE Complex complex_zero(void) {
    return complex_of(reals(0), reals(0));
}

JV_INLINE Complex complex_add(Complex a, Complex b) {
    return complex_of(a.re + b.re, a.im + b.im);
}

JV_INLINE Complex complex_scale(Complex z, Real factor) {
    return complex_of(z.re * factor, z.im * factor);
}

JV_INLINE Complex complex_select(Mask mask, Complex a, Complex b) {
    return complex_of(lanes_select(mask, a.re, b.re), lanes_select(mask, a.im, b.im));
}

// |z|^2
JV_INLINE Reals complex_norm(Complex z) {
    return lanes_fma(z.re, z.re, z.im * z.im);
}

// a b + c
JV_INLINE Complex complex_fma(Complex a, Complex b, Complex c) {
    return complex_of(lanes_fma(a.re, b.re, lanes_fma(-a.im, b.im, c.re)),
                      lanes_fma(a.re, b.im, lanes_fma(a.im, b.re, c.im)));
}

JV_INLINE Complex complex_multiply(Complex a, Complex b) {
    return complex_of(lanes_fma(a.re, b.re, -a.im * b.im), lanes_fma(a.re, b.im, a.im * b.re));
}

JV_INLINE Complex complex_square(Complex z) {
    return complex_of(lanes_fma(z.re, z.re, -z.im * z.im), (z.re + z.re) * z.im);
}

// z^2 + c, in four instructions.
JV_INLINE Complex step_square(Complex z, Complex c) {
    return complex_of(lanes_fma(z.re, z.re, lanes_fma(-z.im, z.im, c.re)),
                      lanes_fma(z.re, z.im + z.im, c.im));
}

// Two such steps, in seven instructions. The first step leaves its imaginary part halved, which
// saves its doubling. The second makes up for that in the doubling that it needs anyway.
// Multiplying by a power of two does not round, so the result has the same bits.
JV_INLINE Complex step_square_twice(Complex z, Complex c, Reals half_c_im) {
    Reals re = lanes_fma(z.re, z.re, lanes_fma(-z.im, z.im, c.re));
    Reals half_im = lanes_fma(z.re, z.im, half_c_im);
    Reals twice_im = half_im * (Real)4;
    return complex_of(lanes_fma(re, re, lanes_fma(-half_im, twice_im, c.re)),
                      lanes_fma(re, twice_im, c.im));
}

// z^power + c. An even power starts by squaring, so z and -z give the same bits.
JV_INLINE Complex step(int power, Complex z, Complex c) {
    if (power == 2)
        return step_square(z, c);
    Complex half = complex_square(z); // Becomes z^(power / 2), rounded down.
    if (power == 3)
        return complex_fma(half, z, c);
    if (power == 8)
        half = complex_square(half);
    else if (power >= 6)
        half = complex_multiply(half, z);
    return power % 2 ? complex_fma(complex_square(half), z, c) : step_square(half, c);
}

// The chain rule for that step: power z^(power-1) derivative + added.
JV_INLINE Complex step_derivative(int power, Complex z, Complex derivative, Real added) {
    Complex lower = z; // Becomes z^(power - 1).
    if (power > 2)
        lower = complex_square(z);
    if (power > 6)
        lower = complex_multiply(lower, z);
    if (power > 4)
        lower = complex_square(lower);
    if (power > 2 && power % 2 == 0)
        lower = complex_multiply(lower, z);
    return complex_fma(derivative, complex_scale(lower, (Real)power),
                       complex_of(reals(added), reals(0)));
}

// The step as CUDA by Example writes it, with no fused multiply-add. Each product is rounded, which
// changes a few hundred pixels of the book's picture.
JV_INLINE Complex step_book(Complex z, Complex c) {
    return complex_of(z.re * z.re - z.im * z.im + c.re, z.im * z.re + z.re * z.im + c.im);
}
