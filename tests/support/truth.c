// True escape counts, by plain MPFR iteration.
#include "tests/support/truth.h"

#include <math.h>

typedef struct {
    mpfr_t re, im;
} Number;

// An orbit that passes near 0 needs `power` times the digits of the depth.
static mpfr_prec_t precision_for(const JvScene *scene) {
    double depth = fmax(0, -(double)jv_decimal_exponent(&scene->radius)) * log2(10);
    return 120 + (mpfr_prec_t)(scene->power * depth);
}

static void read_number(Number *number, const JvComplex *text) {
    mpfr_set_str(number->re, text->re.text, 10, MPFR_RNDN);
    mpfr_set_str(number->im, text->im.text, 10, MPFR_RNDN);
}

// `product` may be `a` or `b`.
static void multiply(Number *product, const Number *a, const Number *b, mpfr_t spare) {
    mpfr_fmms(spare, a->re, b->re, a->im, b->im, MPFR_RNDN);
    mpfr_fmma(product->im, a->re, b->im, a->im, b->re, MPFR_RNDN);
    mpfr_swap(product->re, spare);
}

static void add(Number *sum, const Number *a, const Number *b) {
    mpfr_add(sum->re, a->re, b->re, MPFR_RNDN);
    mpfr_add(sum->im, a->im, b->im, MPFR_RNDN);
}

// center + ((column + 0.5 - W/2) + i (H/2 - row - 0.5)) 2 radius / min(W, H) e^(-i rotation)
// Doubles will do for all but the radius and the centre: their error is a tiny part of a pixel.
static void locate(Number *point, const JvScene *scene, double column, double row, Number *offset) {
    double per_side = 2 / fmin(scene->size.width, scene->size.height);
    double x = (column + 0.5 - scene->size.width / 2.0) * per_side;
    double y = (scene->size.height / 2.0 - row - 0.5) * per_side;
    double angle = fmod(scene->rotation, 360) * M_PI / 180;
    mpfr_set_str(offset->re, scene->radius.text, 10, MPFR_RNDN);
    mpfr_mul_d(offset->im, offset->re, y * cos(angle) - x * sin(angle), MPFR_RNDN);
    mpfr_mul_d(offset->re, offset->re, x * cos(angle) + y * sin(angle), MPFR_RNDN);
    read_number(point, &scene->center);
    add(point, point, offset);
}

static double iterate(const JvScene *scene, int limit, Number *z, const Number *c, Number *power,
                      mpfr_t spare) {
    for (int n = 0; n <= limit; n++) {
        double size = hypot(mpfr_get_d(z->re, MPFR_RNDN), mpfr_get_d(z->im, MPFR_RNDN));
        if (size > scene->bailout)
            return n - log(log(size) / log(scene->bailout)) / log(scene->power);
        multiply(power, z, z, spare);
        for (int k = 2; k < scene->power; k++)
            multiply(power, power, z, spare);
        add(z, power, c);
    }
    return INFINITY;
}

double truth_count(const JvScene *scene, int limit, double column, double row) {
    Number z;
    Number c;
    Number work;
    mpfr_t spare;
    mpfr_inits2(precision_for(scene), z.re, z.im, c.re, c.im, work.re, work.im, spare, nullptr);
    if (scene->set == JV_SET_JULIA) {
        locate(&z, scene, column, row, &work);
        read_number(&c, &scene->c);
    } else {
        locate(&c, scene, column, row, &work);
        mpfr_set_zero(z.re, 1);
        mpfr_set_zero(z.im, 1);
    }
    double count = iterate(scene, limit, &z, &c, &work, spare);
    mpfr_clears(z.re, z.im, c.re, c.im, work.re, work.im, spare, nullptr);
    return count;
}

static bool within(double a, double b, double tolerance) {
    return a == b || fabs(a - b) <= tolerance;
}

// Looks at a spiral of points, from 1/32 of a pixel away inwards.
bool truth_is_steady(const JvScene *scene, int limit, double column, double row) {
    const int points = 12;
    const double golden_angle = 2.399963229728653;
    double count = truth_count(scene, limit, column, row);
    for (int i = 0; i < points; i++) {
        double reach = sqrt(1 - (double)i / points) / 32;
        double near = truth_count(scene, limit, column + reach * cos(i * golden_angle),
                                  row + reach * sin(i * golden_angle));
        if (!within(near, count, 0.25))
            return false;
    }
    return true;
}

bool truth_refutes(const JvScene *scene, int limit, double column, double row, double count) {
    return !within(count, truth_count(scene, limit, column, row), 0.5) &&
           truth_is_steady(scene, limit, column, row);
}
