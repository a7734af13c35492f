// Floatexp: complex numbers with an exponent of their own, for sizes far below a double's 1e-308.
#pragma once

#include "common/kernel/real.h"

enum {
    EXPONENT_BIAS = (1 << (REAL_BITS - MANTISSA_BITS - 2)) - 1,
    FLOATEXP_ZERO_EXPONENT = -(1 << 28)
};

// (re + i im) 2^exponent. The larger part is from 1 up to 2 in size, unless both are 0.
typedef struct {
    Real re, im;
    int exponent;
} FloatExp;

// 2^exponent, or 0 if that is too small for a Real. It must not be too large.
JV_INLINE Real real_power_of_two(int exponent) {
    Int biased = exponent > -EXPONENT_BIAS ? exponent + EXPONENT_BIAS : 0;
    return real_from_bits(biased << MANTISSA_BITS);
}

// The e for which 2^e <= |x| < 2^(e+1); -EXPONENT_BIAS for 0.
JV_INLINE int real_exponent(Real x) {
    return (int)(real_bits(x) >> MANTISSA_BITS & (2 * EXPONENT_BIAS + 1)) - EXPONENT_BIAS;
}

JV_INLINE int int_max(int a, int b) {
    return a > b ? a : b;
}

JV_INLINE FloatExp floatexp_of(Real re, Real im, int exponent) {
    const Int field = (Int)(2 * EXPONENT_BIAS + 1) << MANTISSA_BITS;
    Int re_size = real_bits(re) & field;
    Int im_size = real_bits(im) & field;
    Int size = re_size > im_size ? re_size : im_size;
    Real scale = real_from_bits(((Int)(2 * EXPONENT_BIAS) << MANTISSA_BITS) - size);
    exponent += (int)(size >> MANTISSA_BITS) - EXPONENT_BIAS;
    FloatExp z = {re * scale, im * scale,
                  size ? int_max(exponent, FLOATEXP_ZERO_EXPONENT) : FLOATEXP_ZERO_EXPONENT};
    return z;
}

JV_INLINE FloatExp floatexp_scale(FloatExp z, Real factor) {
    return floatexp_of(z.re * factor, z.im * factor, z.exponent);
}

JV_INLINE FloatExp floatexp_multiply(FloatExp a, FloatExp b) {
    return floatexp_of(real_fma(a.re, b.re, -a.im * b.im), real_fma(a.re, b.im, a.im * b.re),
                       a.exponent + b.exponent);
}

JV_INLINE FloatExp floatexp_add(FloatExp a, FloatExp b) {
    int exponent = int_max(a.exponent, b.exponent);
    Real scale_a = real_power_of_two(a.exponent - exponent);
    Real scale_b = real_power_of_two(b.exponent - exponent);
    return floatexp_of(real_fma(a.re, scale_a, b.re * scale_b),
                       real_fma(a.im, scale_a, b.im * scale_b), exponent);
}

// For a power of 1 or more.
JV_INLINE FloatExp floatexp_power(FloatExp z, int power) {
    FloatExp product = z;
    for (int i = 1; i < power; i++)
        product = floatexp_multiply(product, z);
    return product;
}

// |a| < |b|
JV_INLINE bool floatexp_less(FloatExp a, FloatExp b) {
    int gap = a.exponent - b.exponent;
    if (gap > 1 || gap < -1)
        return gap < 0;
    return (a.re * a.re + a.im * a.im) * real_power_of_two(2 * gap) < b.re * b.re + b.im * b.im;
}

// What the parts must be multiplied by to be in units of 2^exponent, short of overflow.
JV_INLINE Real floatexp_factor(FloatExp z, int exponent) {
    int shift = z.exponent - exponent;
    return real_power_of_two(shift < EXPONENT_BIAS - 1 ? shift : EXPONENT_BIAS - 1);
}

// d z^(d-1)
JV_INLINE FloatExp floatexp_derivative(FloatExp z, int power) {
    return floatexp_scale(floatexp_power(z, power - 1), (Real)power);
}

// |z| as a plain number, which may be 0 or very large.
JV_INLINE Real floatexp_size(FloatExp z) {
    return real_root(z.re * z.re + z.im * z.im) * floatexp_factor(z, 0);
}

JV_INLINE FloatExp floatexp_subtract(FloatExp a, FloatExp b) {
    return floatexp_add(a, floatexp_scale(b, -1));
}

JV_INLINE FloatExp floatexp_divide(FloatExp a, FloatExp b) {
    Real norm = b.re * b.re + b.im * b.im;
    return floatexp_multiply(a, floatexp_of(b.re / norm, -b.im / norm, -b.exponent));
}
