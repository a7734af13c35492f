// Builds the table of skips along a reference orbit.
#include "common/dynamics/bla.h"

#include <float.h>

constexpr double UNBOUNDED = 1e9;

// The term that a linear step leaves out is (d - 1) delta / 2Z of the one that it keeps. It may be
// a few times a float's rounding.
static JvSpan span_of_step(int power, FloatExp z) {
    return (JvSpan){
        .a = floatexp_derivative(z, power),
        .b = floatexp_of(1, 0, 0),
        .log_r = jv_floatexp_log2(floatexp_scale(z, 2.0 / (power - 1))) - FLT_MANT_DIG + 4,
        .log_s = UNBOUNDED,
    };
}

// -log2(2^-x + 2^-y)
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

// A number of exponent e is smaller than 2^(e + 1.5), and may use half of the room.
static int most_exponent(double log_bound) {
    return (int)floor(fmax(log_bound - 2.5, -UNBOUNDED));
}

void jv_bla_add(JvBlaBuilder *maker, JvBlaStep *table, int m, FloatExp z) {
    JvSpan span = span_of_step(maker->power, z);
    int level = 0;
    for (; maker->steps >> level & 1; level++) {
        span = span_join(&maker->waiting[level], &span, maker->mandelbrot);
        int length = 2 << level;

        table[JV_BLA_INDEX(m + 1 - length, length)] =
            (JvBlaStep){jv_floatexp_to_float(span.a), most_exponent(span.log_r),
                        jv_floatexp_to_float(span.b), most_exponent(span.log_s)};
    }
    maker->waiting[level] = span;
    maker->steps++;
}
