// Moves the view and c. The arithmetic is on the exact decimals, so it works at any depth.
#include "common/scene/view.h"

#include <math.h>
#include <string.h>

#include "common/scene/extent.h"

enum {
    PLACE_DIGITS = 6, // Numbers that move keep this many decimals past the radius's first digit,
    TIDY_DIGITS = 3,  // and a radius that has come to rest this many.
    LENGTH_BITS = 64, // Enough for a length, which needs MPFR only for the range of its exponent.
};

constexpr double RADIANS_PER_DEGREE = M_PI / 180;

static JvPoint turned(JvPoint point, double degrees) {
    double cosine = cos(degrees * RADIANS_PER_DEGREE);
    double sine = sin(degrees * RADIANS_PER_DEGREE);
    return (JvPoint){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static void init_length(mpfr_t length, const JvDecimal *number) {
    mpfr_init2(length, LENGTH_BITS);
    jv_decimal_to_mpfr(length, number);
}

static void keep_within_limits(mpfr_t value) {
    if (fabs(mpfr_get_d(value, MPFR_RNDA)) > JV_MAX_COORDINATE)
        mpfr_set_d(value, mpfr_sgn(value) * JV_MAX_COORDINATE, MPFR_RNDN);
}

// number += amount * unit, rounded to a multiple of 10^place.
static void move_part(JvDecimal *number, double amount, const mpfr_t unit, long place) {
    // Less than this is what rounding leaves of zero, as in the cosine of a right angle.
    if (fabs(amount) < 1e-12)
        return;
    mpfr_t sum;
    mpfr_t step;
    jv_decimal_init_mpfr(sum, number, -place);
    mpfr_init2(step, LENGTH_BITS);
    mpfr_mul_d(step, unit, amount, MPFR_RNDN);
    mpfr_add(sum, sum, step, MPFR_RNDN);
    keep_within_limits(sum);
    jv_decimal_from_mpfr(number, sum, place);
    mpfr_clears(sum, step, (mpfr_ptr) nullptr);
}

static void move(JvComplex *number, JvPoint amount, const mpfr_t unit, long place) {
    move_part(&number->re, amount.x, unit, place);
    move_part(&number->im, amount.y, unit, place);
}

static long finest_place(const JvScene *scene) {
    return jv_decimal_exponent(&scene->radius) - PLACE_DIGITS;
}

JvPoint jv_view_point(JvSize size, double column, double row) {
    double radius = fmin(size.width, size.height) / 2;
    return (JvPoint){(column - size.width / 2.0) / radius, (size.height / 2.0 - row) / radius};
}

void jv_view_pan(JvScene *scene, JvPoint place) {
    mpfr_t radius;
    init_length(radius, &scene->radius);
    move(&scene->center, turned(place, -scene->rotation), radius, finest_place(scene));
    mpfr_clear(radius);
}

static long decimal_exponent(const mpfr_t positive) {
    long binary_exponent = 0;
    double mantissa = mpfr_get_d_2exp(&binary_exponent, positive, MPFR_RNDN);
    return (long)floor(log10(mantissa) + (double)binary_exponent * log10(2));
}

// Returns false if the radius had to be larger.
static bool set_radius(JvScene *scene, mpfr_t radius, int digits) {
    keep_within_limits(radius);
    jv_decimal_from_mpfr(&scene->radius, radius, decimal_exponent(radius) - digits);
    if (jv_decimal_sign(&scene->radius) > 0 &&
        jv_decimal_exponent(&scene->radius) >= JV_MIN_RADIUS_EXPONENT)
        return true;
    snprintf(scene->radius.text, sizeof scene->radius.text, "1e%d", JV_MIN_RADIUS_EXPONENT);
    return false;
}

static bool zoom(JvScene *scene, double magnification, JvPoint fixed, int digits) {
    mpfr_t before;
    mpfr_t after;
    init_length(before, &scene->radius);
    mpfr_init2(after, LENGTH_BITS);
    mpfr_div_d(after, before, magnification, MPFR_RNDN);
    bool whole_way = set_radius(scene, after, digits);

    // center + fixed * radius may not change, so the centre makes up what the radius really lost.
    jv_decimal_to_mpfr(after, &scene->radius);
    mpfr_sub(before, before, after, MPFR_RNDN);
    if (!mpfr_zero_p(before))
        move(&scene->center, turned(fixed, -scene->rotation), before, finest_place(scene));
    mpfr_clears(before, after, (mpfr_ptr) nullptr);
    return whole_way;
}

bool jv_view_zoom(JvScene *scene, double magnification, JvPoint fixed) {
    return zoom(scene, magnification, fixed, PLACE_DIGITS);
}

void jv_view_end_zoom(JvScene *scene, JvPoint fixed) {
    zoom(scene, 1, fixed, TIDY_DIGITS);
}

void jv_view_rotate(JvScene *scene, double degrees) {
    double thousandths = round(1000 * remainder(scene->rotation + degrees, 360));
    scene->rotation = thousandths == 0 ? 0 : thousandths / 1000; // Never -0.
}

void jv_view_move_c(JvScene *scene, JvPoint by) {
    mpfr_t unit;
    init_length(unit, &scene->radius);
    long place = finest_place(scene);
    if (mpfr_cmp_ui(unit, 1) > 0) {
        mpfr_set_ui(unit, 1, MPFR_RNDN);
        place = -PLACE_DIGITS;
    }
    move(&scene->c, by, unit, place);
    mpfr_clear(unit);
}

// The step is rounded and the sum is not, so that a step back undoes it.
static void nudge_part(JvDecimal *number, double amount) {
    long digits = (long)strlen(number->text) - jv_decimal_exponent(number);
    long place = -(long)fmax(PLACE_DIGITS, (double)digits);
    mpfr_t sum;
    jv_decimal_init_mpfr(sum, number, -place);
    mpfr_mul_d(sum, sum, pow(10, PLACE_DIGITS), MPFR_RNDN);
    mpfr_add_d(sum, sum, round(amount * pow(10, PLACE_DIGITS)), MPFR_RNDN);
    mpfr_div_d(sum, sum, pow(10, PLACE_DIGITS), MPFR_RNDN);
    keep_within_limits(sum);
    jv_decimal_from_mpfr(number, sum, place);
    mpfr_clear(sum);
}

void jv_view_nudge_c(JvComplex *c, JvPoint by) {
    nudge_part(&c->re, by.x);
    nudge_part(&c->im, by.y);
}

void jv_view_place(JvScene *scene, const mpfr_t re, const mpfr_t im, double doublings) {
    mpfr_t radius;
    init_length(radius, &scene->radius);
    jv_decimal_scale_mpfr(radius, doublings);
    set_radius(scene, radius, PLACE_DIGITS);
    mpfr_clear(radius);
    jv_decimal_from_mpfr(&scene->center.re, re, finest_place(scene));
    jv_decimal_from_mpfr(&scene->center.im, im, finest_place(scene));
}

// The radius at which the set, seen from its middle, would touch the picture's edge.
static double tightest_radius(const JvScene *scene) {
    JvPoint extent = jv_extent_in_picture(scene);
    JvPoint corner = jv_view_point(scene->size, scene->size.width, 0);
    return fmax(extent.x / corner.x, extent.y / corner.y);
}

// Two digits are enough: rounding to them takes at most half of the margin.
static void leave_margin(JvScene *scene, double tightest) {
    mpfr_t radius;
    mpfr_init2(radius, LENGTH_BITS);
    mpfr_set_d(radius, fmax(1, 1.1 * tightest), MPFR_RNDN);
    set_radius(scene, radius, 1);
    mpfr_clear(radius);
}

static void widen_if_cut(JvScene *scene) {
    double tightest = tightest_radius(scene);
    if (1.02 * tightest > jv_decimal_to_double(&scene->radius))
        leave_margin(scene, tightest);
}

static void center_on_set(JvScene *scene) {
    JvPoint center = jv_extent_center(scene);
    jv_decimal_from_double(&scene->center.re, center.x);
    jv_decimal_from_double(&scene->center.im, center.y);
}

void jv_view_home(JvScene *scene) {
    center_on_set(scene);
    scene->rotation = 0;
    leave_margin(scene, tightest_radius(scene));
}

void jv_view_show_set(JvScene *scene) {
    center_on_set(scene);
    scene->radius = (JvDecimal){"1"};
    widen_if_cut(scene);
}

void jv_view_fit(JvScene *scene) {
    if (scene->coloring != JV_COLORING_BOOK) // The book's picture is as the book has it.
        widen_if_cut(scene);
}

// (a - b) / unit, right to within 10^place / unit.
static double difference(const JvDecimal *a, const JvDecimal *b, const mpfr_t unit, long place) {
    mpfr_t first;
    mpfr_t second;
    jv_decimal_init_mpfr(first, a, -place);
    jv_decimal_init_mpfr(second, b, -place);
    mpfr_sub(first, first, second, MPFR_RNDN);
    mpfr_div(first, first, unit, MPFR_RNDN);
    double result = mpfr_get_d(first, MPFR_RNDN);
    mpfr_clears(first, second, (mpfr_ptr) nullptr);
    return result;
}

JvViewMap jv_view_map(const JvScene *from, const JvScene *to) {
    mpfr_t ratio;
    mpfr_t unit;
    init_length(ratio, &from->radius);
    init_length(unit, &to->radius);
    mpfr_div(ratio, ratio, unit, MPFR_RNDN);
    JvPoint scale = {mpfr_get_d(ratio, MPFR_RNDN), 0};
    JvPoint offset = {difference(&from->center.re, &to->center.re, unit, finest_place(to)),
                      difference(&from->center.im, &to->center.im, unit, finest_place(to))};
    mpfr_clears(ratio, unit, (mpfr_ptr) nullptr);
    return (JvViewMap){turned(scale, to->rotation - from->rotation), turned(offset, to->rotation)};
}
