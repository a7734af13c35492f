// The part of a Plan that follows from the scene by plain conversion.
#include "common/render/geometry.h"

#include <float.h>

#include "common/dynamics/multiprecision.h"
#include "common/scene/decimal.h"

// A line of the distance colouring is a pixel wide, but no less than this part of the radius.
constexpr double THINNEST_LINE = 1.0 / 500;

// Returns e^(-i rotation), which is exact for whole quarter turns.
static double complex turn_of(double degrees) {
    int quarters = 0;
    double rest = remquo(degrees, 90, &quarters) * (M_PI / 180);
    double complex turn = CMPLX(cos(rest), -sin(rest));
    for (int i = 0; i < (quarters & 3); i++)
        turn = CMPLX(cimag(turn), -creal(turn));
    return turn;
}

// The centre and the radius are in units of 2^exponent.
static void set_grid(JvPlan *plan, const JvScene *scene, JvPair center, double radius,
                     int exponent) {
    double complex turned = radius * turn_of(scene->rotation);
    double pixel = 2 / fmin(scene->size.width, scene->size.height);
    plan->grid = (JvGrid){scene->size.width,       scene->size.height, center,
                          jv_pair(turned * pixel), jv_pair(turned),    exponent};
    // For a large c the set is dust of a few points, and the distance estimate is too large by the
    // logarithm of the set's size. We widen the line by that factor, and by some more so that the
    // points can be seen.
    double log_size =
        scene->set == JV_SET_JULIA ? log(hypot(plan->c.re, plan->c.im)) / plan->power : 0;
    double widening = pow(fmax(1, 1.5 * log_size), 1.5);
    plan->shading.line_width = fmax(radius * fmax(pixel, THINNEST_LINE) * widening, DBL_MIN);
}

// For an even power, z and -z have the same orbit from the first step on. But a point that starts
// beyond the bailout takes no step, and a colouring such as `binary` then tells z from -z.
static bool is_symmetric(const JvScene *scene, double radius) {
    JvSize size = scene->size;
    double corner = radius * hypot(size.width, size.height) / fmin(size.width, size.height);
    bool all_take_a_step = corner < fmin(scene->bailout, jv_geometry_float_bailout(scene->power));
    bool ignores_angle =
        scene->coloring == JV_COLORING_SMOOTH || scene->coloring == JV_COLORING_BOOK;
    return scene->set == JV_SET_JULIA && scene->power % 2 == 0 &&
           jv_decimal_sign(&scene->center.re) == 0 && jv_decimal_sign(&scene->center.im) == 0 &&
           (all_take_a_step || ignores_angle);
}

JvPlan jv_geometry_plan(const JvScene *scene) {
    double radius = jv_decimal_to_double(&scene->radius);
    bool book = scene->kernel == JV_KERNEL_BOOK;
    JvPlan plan = {
        .set = scene->set,
        .power = scene->power,
        .c = jv_pair(jv_complex_to_double(&scene->c)),
        .center = jv_pair(jv_complex_to_double(&scene->center)),
        .symmetric = is_symmetric(scene, radius),
        .bailout = scene->bailout,
        .iterations = scene->iterations,
        // The glow is worked out in plain numbers from only a few steps. So it fades out before the
        // view would need more, between radii of 1/16 and 1/256.
        .shading = {.coloring = scene->coloring, .glow = fmin(1, fmax(0, log2(radius) / 4 + 2))},
        .kernel = scene->kernel == JV_KERNEL_AUTO ? JV_KERNEL_TUNED : scene->kernel,
        .block = scene->block,
        .arithmetic = book && scene->arithmetic == JV_ARITHMETIC_AUTO ? JV_ARITHMETIC_FLOAT
                                                                      : scene->arithmetic,
    };
    set_grid(&plan, scene, plan.center, radius, 0);
    return plan;
}

void jv_geometry_perturb(JvPlan *plan, const JvScene *scene, FloatExp offset) {
    FloatExp radius = jv_decimal_to_floatexp(&scene->radius);
    set_grid(plan, scene, jv_pair(jv_floatexp_in(offset, radius.exponent)), radius.re,
             radius.exponent);
    plan->arithmetic = JV_ARITHMETIC_PERTURBED;
    plan->symmetric = plan->symmetric && offset.re == 0 && offset.im == 0;

    // Perturbation works in float, so it may need a lower bailout. So far out, a step only raises
    // |z| to its power, and we know how much the rest would have added to the count.
    plan->bailout = fmin(scene->bailout, jv_geometry_float_bailout(plan->power));
    plan->count_shift = log(log(scene->bailout) / log(plan->bailout)) / log(plan->power);
}

// The first z past the bailout B can be as large as B^d. The kernel squares that, or for d > 2
// squares z / B, and the result must fit in a float.
double jv_geometry_float_bailout(int power) {
    return pow(FLT_MAX / 4, 1 / fmax(4, 2 * power - 2));
}
