// The complex numbers of the host, and the function z^d + c on them. They are C's own, and the
// kernels' FloatExp with the precision of a double.
#pragma once

#include <assert.h>
#include <complex.h>

#define JV_ARITHMETIC double
#include "common/kernel/floatexp.h"
#include "common/kernel/plan.h"
#include "common/scene/scene.h"

// Returns a b. C's own product is slow, because it takes care of infinities.
static inline double complex jv_times(double complex a, double complex b) {
    return CMPLX(creal(a) * creal(b) - cimag(a) * cimag(b),
                 creal(a) * cimag(b) + cimag(a) * creal(b));
}

// Returns log2(2^a + 2^b).
static inline double jv_log2_sum(double a, double b) {
    double gap = fabs(a - b);
    return fmax(a, b) + (gap < 60 ? log2(1 + exp2(-gap)) : 0);
}

// Returns z^power.
static inline double complex jv_power(double complex z, int power) {
    assert(power >= 1);
    double complex product = z;
    for (int i = 1; i < power; i++)
        product = jv_times(product, z);
    return product;
}

// Returns |z|^2.
static inline double jv_norm(double complex z) {
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static inline FloatExp jv_floatexp(double complex z) {
    return floatexp_of(creal(z), cimag(z), 0);
}

// Returns log2 |z|. For 0 the result is very negative, but finite.
static inline double jv_floatexp_log2(FloatExp z) {
    double norm = z.re * z.re + z.im * z.im;
    return z.exponent + (norm > 0 ? log2(norm) / 2 : 0);
}

// Returns z in units of 2^exponent, or 0 if that is too small for a double.
static inline double complex jv_floatexp_in(FloatExp z, int exponent) {
    double factor = floatexp_factor(z, exponent);
    return CMPLX(z.re * factor, z.im * factor);
}

static inline JvFloatExp jv_floatexp_to_float(FloatExp z) {
    return (JvFloatExp){(float)z.re, (float)z.im, z.exponent};
}

static inline double complex jv_complex(JvPair z) {
    return CMPLX(z.re, z.im);
}

static inline JvPair jv_pair(double complex z) {
    return (JvPair){creal(z), cimag(z)};
}

// Returns the root of z^power = value that is nearest to `hint`.
static inline double complex jv_nearest_root(double complex value, int power, double complex hint) {
    if (power == 2) {
        double complex root = csqrt(value);
        return creal(jv_times(root, conj(hint))) < 0 ? -root : root;
    }
    double angle = carg(hint) + remainder(carg(value) - power * carg(hint), 2 * M_PI) / power;
    return pow(cabs(value), 1.0 / power) * CMPLX(cos(angle), sin(angle));
}

// This is jv_nearest_root with a quicker square root, which takes no care of infinities.
static inline double complex jv_nearest_root_quickly(double complex value, int power,
                                                     double complex hint) {
    if (power != 2 || value == 0)
        return jv_nearest_root(value, power, hint);
    double larger = sqrt((sqrt(jv_norm(value)) + fabs(creal(value))) / 2);
    double smaller = cimag(value) / (2 * larger);
    double complex root = creal(value) >= 0 ? CMPLX(larger, smaller) : CMPLX(smaller, larger);
    return creal(root) * creal(hint) + cimag(root) * cimag(hint) < 0 ? -root : root;
}

// The function f(z) = z^d + c, where d is the power.
typedef struct {
    int power;
    double complex c;
} JvFunction;

static inline double complex jv_function_value(JvFunction f, double complex z) {
    return jv_power(z, f.power) + f.c;
}

static inline double complex jv_function_derivative(JvFunction f, double complex z) {
    return f.power * jv_power(z, f.power - 1);
}

// Beyond this radius |z^d + c| > |z|, and every orbit goes to infinity.
static inline double jv_escape_radius(double complex c) {
    return fmax(2, cabs(c));
}
