// From exact decimals and MPFR's numbers to wide ones.
#include "common/dynamics/exact.h"

enum { WHOLE_BITS = 32 }; // Before the point, in any coordinate.

FloatExp jv_exact_along(const mpfr_t x, double complex direction) {
    long exponent = 0;
    double complex value = direction * mpfr_get_d_2exp(&exponent, x, MPFR_RNDN);
    return floatexp_of(creal(value), cimag(value), (int)exponent);
}

FloatExp jv_exact_from_parts(const mpfr_t re, const mpfr_t im) {
    return floatexp_add(jv_exact_along(re, 1), jv_exact_along(im, I));
}

static FloatExp real_difference(const JvDecimal *a, const JvDecimal *b, long bits) {
    mpfr_t x;
    mpfr_t y;
    mpfr_inits2(bits, x, y, (mpfr_ptr) nullptr);
    jv_decimal_to_mpfr(x, a);
    if (b) {
        jv_decimal_to_mpfr(y, b);
        mpfr_sub(x, x, y, MPFR_RNDN);
    }
    FloatExp difference = jv_exact_along(x, 1);
    mpfr_clears(x, y, (mpfr_ptr) nullptr);
    return difference;
}

FloatExp jv_exact_to_floatexp(const JvDecimal *x) {
    return real_difference(x, nullptr, MANTISSA_BITS + 1);
}

FloatExp jv_exact_difference(const JvComplex *a, const JvComplex *b, long place) {
    long bits = WHOLE_BITS + (place < 0 ? -place : 0);
    return floatexp_add(real_difference(&a->re, &b->re, bits),
                        floatexp_multiply(real_difference(&a->im, &b->im, bits), jv_floatexp(I)));
}
