// Complex numbers in double for each lane, whatever the kernel's own arithmetic is. Nothing here is
// fused, so every back end rounds alike.
#pragma once

#include "common/kernel/gate_table.h"
#include "common/kernel/step.h"

typedef struct {
    Doubles re, im;
} Precise;

JV_INLINE Precise precise_of(Complex z) {
    Precise precise = {lanes_widen(z.re), lanes_widen(z.im)};
    return precise;
}

JV_INLINE Complex precise_rounded(Precise z) {
    return complex_of(lanes_narrow(z.re), lanes_narrow(z.im));
}

JV_INLINE Precise precise_add_pair(Precise a, JvPair b) {
    Precise sum = {a.re + b.re, a.im + b.im};
    return sum;
}

JV_INLINE Precise precise_less_pair(Precise a, JvPair b) {
    Precise difference = {a.re - b.re, a.im - b.im};
    return difference;
}

JV_INLINE Precise precise_constant(JvPair z) {
    return precise_add_pair(precise_of(complex_zero()), z);
}

JV_INLINE Precise precise_add(Precise a, Precise b) {
    Precise sum = {a.re + b.re, a.im + b.im};
    return sum;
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
    return lanes_narrow(z.re * z.re + z.im * z.im - bound);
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
    Precise sum = precise_of(complex_zero());
    JV_KEEP_LOOP for (int k = terms - 1; k >= 0; k--) {
        sum = precise_add_pair(precise_multiply(sum, x), coefficients[k]);
    }
    return sum;
}

// The same for a number of terms that 4 divides, as four series in x^4. Each of Horner's steps
// waits for the last, and a processor overlaps the four.
JV_INLINE Precise precise_series_in_fours(const JvPair *coefficients, int terms, Precise x) {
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
JV_INLINE Precise precise_series_slope(const JvPair *coefficients, int terms, Precise x) {
    Precise sum = precise_of(complex_zero());
    JV_KEEP_LOOP for (int k = terms - 1; k >= 0; k--) {
        JvPair term = {coefficients[k].re * (k + 1), coefficients[k].im * (k + 1)};
        sum = precise_add_pair(precise_multiply(sum, x), term);
    }
    return sum;
}
