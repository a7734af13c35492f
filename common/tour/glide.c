// The smoothest pan and zoom between two views. Only the centre needs more digits than a double's.
#include "common/tour/glide.h"

#include <math.h>

#include "common/dynamics/numbers.h"
#include "common/scene/complex.h"

enum { PLACE_DIGITS = 6, LENGTH_BITS = 64 };

static double log_sinh(double x) {
    return x * M_LOG2E + log2(-expm1(-2 * x) / 2);
}

// The hyperbolic length S of the way, from sinh(S/2) = sqrt(d^2 + (r - r')^2) / (2 sqrt(r r')).
static double length_of_way(double log_from, double log_to, double log_distance) {
    double log_rise = fmax(log_from, log_to) + log2(-expm1(-fabs(log_from - log_to) * M_LN2));
    double log_x = (jv_log2_sum(2 * log_distance, 2 * log_rise) - log_from - log_to) / 2 - 1;
    return 2 * (log_x > LENGTH_BITS ? (log_x + 1) * M_LN2 : asinh(exp2(log_x)));
}

// Along such a line, 1/radius and center/radius are sums of those at its ends, with the weights
// sinh((1 - share) S) / sinh S and sinh(share S) / sinh S.
JvGlide jv_glide(double log_from, double log_to, double log_distance, double share) {
    double length = length_of_way(log_from, log_to, log_distance);
    if (length < 1e-9)
        return (JvGlide){jv_glide_even(share), log_from};
    double start = log_sinh((1 - share) * length) - log_sinh(length) - log_from;
    double goal = log_sinh(share * length) - log_sinh(length) - log_to;
    double log_radius = -jv_log2_sum(start, goal);
    return (JvGlide){{goal > start, fmin(start, goal) + log_radius}, log_radius};
}

JvMix jv_glide_even(double share) {
    return (JvMix){share > 0.5, log2(fmin(share, 1 - share))};
}

static long decimals_of(const JvComplex *a, const JvComplex *b) {
    return (long)fmax((double)jv_complex_decimals(a), (double)jv_complex_decimals(b));
}

static double log_difference(const JvDecimal *a, const JvDecimal *b, long decimals) {
    mpfr_t first, second;
    jv_decimal_init_mpfr(first, a, decimals);
    jv_decimal_init_mpfr(second, b, decimals);
    mpfr_sub(first, first, second, MPFR_RNDN);
    double result = jv_decimal_log2_of_mpfr(first);
    mpfr_clears(first, second, (mpfr_ptr) nullptr);
    return result;
}

double jv_glide_log_distance(const JvComplex *a, const JvComplex *b) {
    long decimals = decimals_of(a, b);
    double re = log_difference(&a->re, &b->re, decimals);
    double im = log_difference(&a->im, &b->im, decimals);
    return jv_log2_sum(2 * re, 2 * im) / 2;
}

static long place_for(double log_length) {
    return (long)floor(log_length * log10(2)) - PLACE_DIGITS;
}

// near + (far - near) 2^log_share
static void mix_part(JvDecimal *part, const JvDecimal *near, const JvDecimal *far, long decimals,
                     double log_share, double log_fineness) {
    long place = place_for(log_fineness);
    mpfr_t sum, step;
    jv_decimal_init_mpfr(sum, near, decimals > -place ? decimals : -place);
    jv_decimal_init_mpfr(step, far, decimals > -place ? decimals : -place);
    mpfr_sub(step, step, sum, MPFR_RNDN);
    if ((jv_decimal_log2_of_mpfr(step) + log_share) * log10(2) < (double)place) {
        *part = *near;
    } else {
        jv_decimal_scale_mpfr(step, log_share);
        mpfr_add(sum, sum, step, MPFR_RNDN);
        jv_decimal_from_mpfr(part, sum, place);
    }
    mpfr_clears(sum, step, (mpfr_ptr) nullptr);
}

void jv_glide_mix(JvComplex *point, const JvComplex *from, const JvComplex *to, JvMix mix,
                  double log_radius) {
    if (jv_complex_equal(from, to)) {
        *point = *to;
        return;
    }
    const JvComplex *near = mix.from_goal ? to : from, *far = mix.from_goal ? from : to;
    long decimals = decimals_of(from, to);
    double log_fineness = fmin(log_radius, jv_glide_log_distance(from, to));
    mix_part(&point->re, &near->re, &far->re, decimals, mix.log_share, log_fineness);
    mix_part(&point->im, &near->im, &far->im, decimals, mix.log_share, log_fineness);
}

void jv_glide_radius(JvDecimal *radius, double log_radius) {
    log_radius = fmax(JV_MIN_RADIUS_EXPONENT * log2(10), fmin(log_radius, log2(JV_MAX_COORDINATE)));
    MPFR_DECL_INIT(value, LENGTH_BITS);
    mpfr_set_ui(value, 1, MPFR_RNDN);
    jv_decimal_scale_mpfr(value, log_radius);
    jv_decimal_from_mpfr(radius, value, place_for(log_radius));
}
