// The host's complex numbers: C's own, and the kernels' Wide with a double's precision.
#pragma once

#include <complex.h>

#define JV_ARITHMETIC double
#include "common/kernel/floatexp.h"
#include "common/kernel/plan.h"
#include "common/scene/scene.h"

// C's own product is slow, for the sake of infinities.
static inline double complex jv_times(double complex a, double complex b) {
    return CMPLX(creal(a) * creal(b) - cimag(a) * cimag(b),
                 creal(a) * cimag(b) + cimag(a) * creal(b));
}

// log2(2^a + 2^b)
static inline double jv_log2_sum(double a, double b) {
    double gap = fabs(a - b);
    return fmax(a, b) + (gap < 60 ? log2(1 + exp2(-gap)) : 0);
}

// For a power of 1 or more.
static inline double complex jv_power(double complex z, int power) {
    double complex product = z;
    for (int i = 1; i < power; i++)
        product = jv_times(product, z);
    return product;
}

static inline double jv_norm(double complex z) {
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static inline FloatExp jv_floatexp(double complex z) {
    return floatexp_of(creal(z), cimag(z), 0);
}

// log2 |z|. That of 0 is very negative, but finite.
static inline double jv_floatexp_log2(FloatExp z) {
    double norm = z.re * z.re + z.im * z.im;
    return z.exponent + (norm > 0 ? log2(norm) / 2 : 0);
}

// In units of 2^exponent. It is 0 if it is too small for a double.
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
