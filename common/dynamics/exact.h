// From exact decimals and MPFR's numbers to wide ones, which can be as small as a deep view.
#pragma once

#include "common/dynamics/numbers.h"

FloatExp jv_exact_to_floatexp(const JvDecimal *x);

// x times a direction, such as I, and re + i im. Both round to a double's digits.
FloatExp jv_exact_along(const mpfr_t x, double complex direction);
FloatExp jv_exact_from_parts(const mpfr_t re, const mpfr_t im);

// a - b, wrong by less than 2^place and by a double's rounding.
FloatExp jv_exact_difference(const JvComplex *a, const JvComplex *b, long place);
