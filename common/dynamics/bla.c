// Builds the table of BLA steps along a reference orbit.
#include "common/dynamics/bla.h"

#include <float.h>

constexpr double UNBOUNDED = 1e9;

// A linear step leaves out a term that is (d - 1) delta / 2Z times the term that it keeps. We let
// that be a few times the rounding of a float.
static JvSpan span_of_step(int power, FloatExp z) {
    return (JvSpan){
        .a = floatexp_derivative(z, power),
        .b = floatexp_of(1, 0, 0),
        .log_r = jv_floatexp_log2(floatexp_scale(z, 2.0 / (power - 1))) - FLT_MANT_DIG + 4,
        .log_s = UNBOUNDED,
    };
}

// Returns -log2(2^-x + 2^-y).
static double log_harmonic(double x, double y) {
    return fmin(x, y) - log2(1 + exp2(-fmin(fabs(x - y), 64)));
}

static JvSpan span_join(const JvSpan *first, const JvSpan *second, bool mandelbrot) {
    JvSpan both = {
        .a = floatexp_multiply(second->a, first->a),
        .log_r = fmin(first->log_r, second->log_r - jv_floatexp_log2(first->a)),
        .log_s = UNBOUNDED,
    };
    if (mandelbrot) {
        both.b = floatexp_add(floatexp_multiply(second->a, first->b), second->b);
        both.log_s = fmin(first->log_s,
                          log_harmonic(second->log_r - jv_floatexp_log2(first->b), second->log_s));
    }
    return both;
}

// Returns the largest exponent that keeps a number within half of the bound. The other half is for
// the other of delta and delta_c. A FloatExp of exponent e is smaller than 2^(e + 1.5).
static int most_exponent(double log_bound) {
    return (int)floor(fmax(log_bound - 2.5, -UNBOUNDED));
}

void jv_bla_add(JvBlaBuilder *builder, JvBlaStep *table, int m, FloatExp z) {
    assert(m > builder->steps);
    JvSpan span = span_of_step(builder->power, z);
    int level = 0;
    for (; builder->steps >> level & 1; level++) {
        span = span_join(&builder->waiting[level], &span, builder->mandelbrot);
        int length = 2 << level;

        table[JV_BLA_INDEX(m + 1 - length, length)] =
            (JvBlaStep){jv_floatexp_to_float(span.a), most_exponent(span.log_r),
                        jv_floatexp_to_float(span.b), most_exponent(span.log_s)};
    }
    builder->waiting[level] = span;
    builder->steps++;
}
