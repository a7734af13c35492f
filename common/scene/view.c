// Pans, zooms and turns the view, moves c, and swaps the two planes.
#include "common/scene/view.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// When a zoom ends, the radius keeps this many decimals past its first digit.
enum { FINAL_RADIUS_DIGITS = 3 };

constexpr double RADIANS_PER_DEGREE = M_PI / 180;

static JvPoint turned(JvPoint point, double degrees) {
    double cosine = cos(degrees * RADIANS_PER_DEGREE);
    double sine = sin(degrees * RADIANS_PER_DEGREE);
    return (JvPoint){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static void keep_within_limits(mpfr_t value) {
    if (fabs(mpfr_get_d(value, MPFR_RNDA)) > JV_MAX_COORDINATE)
        mpfr_set_d(value, mpfr_sgn(value) * JV_MAX_COORDINATE, MPFR_RNDN);
}

// number += amount * unit, rounded to a multiple of 10^place.
static void move_part(JvDecimal *number, double amount, const mpfr_t unit, long place) {
    // Such a tiny amount is really zero with a rounding error, like the cosine of a right angle.
    if (fabs(amount) < 1e-12)
        return;
    JV_LOCAL_MPFR(sum, number, jv_coordinate_bits(-place));
    MPFR_DECL_INIT(step, JV_LENGTH_BITS);
    mpfr_mul_d(step, unit, amount, MPFR_RNDN);
    mpfr_add(sum, sum, step, MPFR_RNDN);
    keep_within_limits(sum);
    jv_decimal_from_mpfr(number, sum, place);
}

static void move(JvComplex *number, JvPoint amount, const mpfr_t unit, long place) {
    move_part(&number->re, amount.x, unit, place);
    move_part(&number->im, amount.y, unit, place);
}

static long finest_place(const JvScene *scene) {
    return jv_decimal_exponent(&scene->radius) - JV_VIEW_DIGITS;
}

JvPoint jv_view_point(JvSize size, double column, double row) {
    double radius = fmin(size.width, size.height) / 2;
    return (JvPoint){(column - size.width / 2.0) / radius, (size.height / 2.0 - row) / radius};
}

void jv_view_pan(JvScene *scene, JvPoint position) {
    JV_LOCAL_MPFR(radius, &scene->radius, JV_LENGTH_BITS);
    move(&scene->center, turned(position, -scene->rotation), radius, finest_place(scene));
}

static long decimal_exponent(const mpfr_t positive) {
    long binary_exponent = 0;
    double mantissa = mpfr_get_d_2exp(&binary_exponent, positive, MPFR_RNDN);
    return (long)floor(log10(mantissa) + (double)binary_exponent * log10(2));
}

// Keeps `digits` decimals past the first digit. Returns false if the radius is below the limit, and
// then sets it to the limit.
static bool set_radius(JvScene *scene, mpfr_t radius, int digits) {
    keep_within_limits(radius);
    jv_decimal_from_mpfr(&scene->radius, radius, decimal_exponent(radius) - digits);
    if (jv_decimal_sign(&scene->radius) > 0 &&
        jv_decimal_exponent(&scene->radius) >= JV_MIN_RADIUS_EXPONENT)
        return true;
    jv_decimal_from_exponent(&scene->radius, JV_MIN_RADIUS_EXPONENT);
    return false;
}

static bool zoom(JvScene *scene, double magnification, JvPoint fixed, int digits) {
    JV_LOCAL_MPFR(before, &scene->radius, JV_LENGTH_BITS);
    MPFR_DECL_INIT(after, JV_LENGTH_BITS);
    mpfr_div_d(after, before, magnification, MPFR_RNDN);
    bool within_limit = set_radius(scene, after, digits);

    // The point center + fixed * radius must not move. So the centre moves by `fixed` times the
    // change of the radius, which is measured after the new radius was rounded.
    jv_decimal_to_mpfr(after, &scene->radius);
    mpfr_sub(before, before, after, MPFR_RNDN);
    if (!mpfr_zero_p(before))
        move(&scene->center, turned(fixed, -scene->rotation), before, finest_place(scene));
    return within_limit;
}

bool jv_view_zoom(JvScene *scene, double magnification, JvPoint fixed) {
    assert(magnification > 0);
    return zoom(scene, magnification, fixed, JV_VIEW_DIGITS);
}

void jv_view_end_zoom(JvScene *scene, JvPoint fixed) {
    zoom(scene, 1, fixed, FINAL_RADIUS_DIGITS);
}

void jv_view_rotate(JvScene *scene, double degrees) {
    double thousandths = round(1000 * remainder(scene->rotation + degrees, 360));
    scene->rotation = thousandths == 0 ? 0 : thousandths / 1000; // Never -0.
}

void jv_view_move_c(JvScene *scene, JvPoint by) {
    JV_LOCAL_MPFR(unit, &scene->radius, JV_LENGTH_BITS);
    long place = finest_place(scene);
    if (mpfr_cmp_ui(unit, 1) > 0) {
        mpfr_set_ui(unit, 1, MPFR_RNDN);
        place = -JV_VIEW_DIGITS;
    }
    move(&scene->c, by, unit, place);
}

// The step is rounded and the sum is exact, so that the opposite step undoes it exactly.
static void nudge_part(JvDecimal *number, double amount) {
    long digits = (long)strlen(jv_decimal_text(number)) - jv_decimal_exponent(number);
    long place = -(long)fmax(JV_VIEW_DIGITS, (double)digits);
    JV_LOCAL_MPFR(sum, number, jv_coordinate_bits(-place));
    mpfr_mul_d(sum, sum, pow(10, JV_VIEW_DIGITS), MPFR_RNDN);
    mpfr_add_d(sum, sum, round(amount * pow(10, JV_VIEW_DIGITS)), MPFR_RNDN);
    mpfr_div_d(sum, sum, pow(10, JV_VIEW_DIGITS), MPFR_RNDN);
    keep_within_limits(sum);
    jv_decimal_from_mpfr(number, sum, place);
}

void jv_view_nudge_c(JvComplex *c, JvPoint by) {
    nudge_part(&c->re, by.x);
    nudge_part(&c->im, by.y);
}

void jv_view_center_and_scale(JvScene *scene, const mpfr_t re, const mpfr_t im, double doublings) {
    JV_LOCAL_MPFR(radius, &scene->radius, JV_LENGTH_BITS);
    jv_decimal_scale_mpfr(radius, doublings);
    set_radius(scene, radius, JV_VIEW_DIGITS);
    jv_decimal_from_mpfr(&scene->center.re, re, finest_place(scene));
    jv_decimal_from_mpfr(&scene->center.im, im, finest_place(scene));
}

// The radius at which the set, seen from its middle, would touch the picture's edge.
static double tightest_radius(const JvScene *scene) {
    JvPoint extent = jv_extent_in_picture(scene);
    JvPoint corner = jv_view_point(scene->size, scene->size.width, 0);
    return fmax(extent.x / corner.x, extent.y / corner.y);
}

// Leaves a margin of 10%. The radius is rounded to two digits, which uses at most half of that.
static void leave_margin(JvScene *scene, double tightest) {
    MPFR_DECL_INIT(radius, JV_LENGTH_BITS);
    mpfr_set_d(radius, fmax(1, 1.1 * tightest), MPFR_RNDN);
    set_radius(scene, radius, 1);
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
    jv_decimal_from_double(&scene->radius, 1);
    widen_if_cut(scene);
}

void jv_view_fit(JvScene *scene) {
    if (scene->coloring != JV_COLORING_BOOK) // The book's picture keeps the book's view.
        widen_if_cut(scene);
}

// (a - b) / unit, right to within 10^place / unit.
static double difference(const JvDecimal *a, const JvDecimal *b, const mpfr_t unit, long place) {
    JV_LOCAL_MPFR(value, a, jv_coordinate_bits(-place));
    jv_decimal_subtract_from(value, b);
    mpfr_div(value, value, unit, MPFR_RNDN);
    return mpfr_get_d(value, MPFR_RNDN);
}

JvViewTransform jv_view_transform(const JvScene *from, const JvScene *to) {
    JV_LOCAL_MPFR(ratio, &from->radius, JV_LENGTH_BITS);
    JV_LOCAL_MPFR(unit, &to->radius, JV_LENGTH_BITS);
    mpfr_div(ratio, ratio, unit, MPFR_RNDN);
    JvPoint scale = {mpfr_get_d(ratio, MPFR_RNDN), 0};
    JvPoint offset = {difference(&from->center.re, &to->center.re, unit, finest_place(to)),
                      difference(&from->center.im, &to->center.im, unit, finest_place(to))};
    return (JvViewTransform){turned(scale, to->rotation - from->rotation),
                             turned(offset, to->rotation)};
}

// The two planes

static void switch_plane(JvScene *scene) {
    bool bailout_chosen = jv_bailout_is_chosen(scene);
    scene->set = scene->set == JV_SET_JULIA ? JV_SET_MANDELBROT : JV_SET_JULIA;
    if (!bailout_chosen)
        scene->bailout = jv_bailout_automatic(scene);
    if (!jv_complex_is_given(&scene->map_center) || !jv_decimal_is_given(&scene->map_radius))
        jv_view_home(scene);
    if (jv_complex_is_given(&scene->map_center))
        jv_complex_copy(&scene->center, &scene->map_center);
    if (jv_decimal_is_given(&scene->map_radius))
        jv_decimal_copy(&scene->radius, &scene->map_radius);
    scene->rotation = scene->map_rotation;
    jv_complex_clear(&scene->point);
}

void jv_planes_map(JvScene *map, const JvScene *scene, JvSize size) {
    assert(size.width > 0 && size.height > 0);
    jv_scene_copy(map, scene);
    map->size = size;
    map->iterations = JV_AUTO;
    map->samples = JV_AUTO;
    map->kernel = JV_KERNEL_AUTO;
    map->arithmetic = JV_ARITHMETIC_AUTO;
    switch_plane(map);
}

void jv_planes_set_map_view(JvScene *scene, const JvScene *map) {
    jv_complex_copy(&scene->map_center, &map->center);
    jv_decimal_copy(&scene->map_radius, &map->radius);
    scene->map_rotation = map->rotation;
}

void jv_planes_swap(JvScene *scene) {
    JV_LOCAL_SCENE(before);
    jv_scene_copy(&before, scene);
    switch_plane(scene);
    jv_planes_set_map_view(scene, &before);
}

void jv_planes_point_at(JvComplex *point, const JvScene *scene, JvPoint position) {
    JV_LOCAL_SCENE(moved);
    jv_scene_copy(&moved, scene);
    jv_view_pan(&moved, position);
    jv_complex_copy(point, &moved.center);
}

JvPoint jv_planes_position_of(const JvScene *scene, const JvComplex *point) {
    JV_LOCAL_SCENE(centered);
    jv_complex_copy(&centered.center, point);
    jv_decimal_copy(&centered.radius, &scene->radius);
    return jv_view_transform(&centered, scene).shift;
}

JvViewTransform jv_planes_to_screen(const JvScene *scene) {
    static const JvScene plane = {.center = {{.text = "0"}, {.text = "0"}},
                                  .radius = {.text = "1"}};
    return jv_view_transform(&plane, scene);
}
