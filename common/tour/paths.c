// Computes the zoom path, the path of c and the follow path.
#include "common/tour/paths.h"

#include <assert.h>
#include <math.h>

#include "common/base/text.h"
#include "common/dynamics/cycles.h"
#include "common/dynamics/numbers.h"
#include "common/platform/platform.h"
#include "common/scene/view.h"
#include "common/settings/values.h"

// The zoom path. Only its centre needs more digits than a double has.

// log2(sinh x), in a form that does not overflow.
static double log_sinh(double x) {
    return x * M_LOG2E + log2(-expm1(-2 * x) / 2);
}

// The hyperbolic length S of the path between the radii r and r', whose centres are d apart. It
// comes from sinh(S/2) = sqrt(d^2 + (r - r')^2) / (2 sqrt(r r')).
static double hyperbolic_length(double log_from, double log_to, double log_distance) {
    double log_rise = fmax(log_from, log_to) + log2(-expm1(-fabs(log_from - log_to) * M_LN2));
    double log_x = (jv_log2_sum(2 * log_distance, 2 * log_rise) - log_from - log_to) / 2 - 1;
    const double log_huge = 64; // Beyond this, asinh x is ln 2x to the precision of a double.
    return 2 * (log_x > log_huge ? (log_x + 1) * M_LN2 : asinh(exp2(log_x)));
}

// Along a hyperbolic line, 1/radius and center/radius are weighted sums of their values at the two
// ends. The weights are sinh((1 - share) S) / sinh S and sinh(share S) / sinh S.
JvZoomPathView jv_zoom_path_view(double log_from, double log_to, double log_distance,
                                 double share) {
    assert(share >= 0 && share <= 1);
    double length = hyperbolic_length(log_from, log_to, log_distance);
    if (length < 1e-9)
        return (JvZoomPathView){jv_mix_linear(share), log_from};
    double start = log_sinh((1 - share) * length) - log_sinh(length) - log_from;
    double goal = log_sinh(share * length) - log_sinh(length) - log_to;
    double log_radius = -jv_log2_sum(start, goal);
    return (JvZoomPathView){{goal > start, fmin(start, goal) + log_radius}, log_radius};
}

JvMix jv_mix_linear(double share) {
    return (JvMix){share > 0.5, log2(fmin(share, 1 - share))};
}

static long decimals_of(const JvComplex *a, const JvComplex *b) {
    return (long)fmax((double)jv_complex_decimals(a), (double)jv_complex_decimals(b));
}

static double log_difference(const JvDecimal *a, const JvDecimal *b, long decimals) {
    JV_LOCAL_MPFR(difference, a, jv_coordinate_bits(decimals));
    jv_decimal_subtract_from(difference, b);
    return jv_decimal_log2_of_mpfr(difference);
}

double jv_log_distance(const JvComplex *a, const JvComplex *b) {
    long decimals = decimals_of(a, b);
    double re = log_difference(&a->re, &b->re, decimals);
    double im = log_difference(&a->im, &b->im, decimals);
    return jv_log2_sum(2 * re, 2 * im) / 2;
}

// The decimal place that is a millionth of this length.
static long place_for(double log_length) {
    return (long)floor(log_length * log10(2)) - JV_VIEW_DIGITS;
}

// Computes near + (far - near) 2^log_share, to a millionth of 2^log_fineness.
static void mix_part(JvDecimal *part, const JvDecimal *near, const JvDecimal *far, long decimals,
                     double log_share, double log_fineness) {
    long place = place_for(log_fineness);
    JV_LOCAL_MPFR(sum, near, jv_coordinate_bits(decimals > -place ? decimals : -place));
    JV_LOCAL_MPFR(step, far, jv_coordinate_bits(decimals > -place ? decimals : -place));
    mpfr_sub(step, step, sum, MPFR_RNDN);
    if ((jv_decimal_log2_of_mpfr(step) + log_share) * log10(2) < (double)place) {
        jv_decimal_copy(part, near);
    } else {
        jv_decimal_scale_mpfr(step, log_share);
        mpfr_add(sum, sum, step, MPFR_RNDN);
        jv_decimal_from_mpfr(part, sum, place);
    }
}

void jv_mix_points(JvComplex *point, const JvComplex *from, const JvComplex *to, JvMix mix,
                   double log_radius) {
    if (jv_complex_equal(from, to)) {
        jv_complex_copy(point, to);
        return;
    }
    const JvComplex *near = mix.from_goal ? to : from, *far = mix.from_goal ? from : to;
    long decimals = decimals_of(from, to);
    double log_fineness = fmin(log_radius, jv_log_distance(from, to));
    mix_part(&point->re, &near->re, &far->re, decimals, mix.log_share, log_fineness);
    mix_part(&point->im, &near->im, &far->im, decimals, mix.log_share, log_fineness);
}

void jv_radius_from_log(JvDecimal *radius, double log_radius) {
    log_radius = fmax(JV_MIN_RADIUS_EXPONENT * log2(10), fmin(log_radius, log2(JV_MAX_COORDINATE)));
    MPFR_DECL_INIT(value, JV_LENGTH_BITS);
    mpfr_set_ui(value, 1, MPFR_RNDN);
    jv_decimal_scale_mpfr(value, log_radius);
    jv_decimal_from_mpfr(radius, value, place_for(log_radius));
}

// The path of c

static bool take_word(const char **cursor, const char *word) {
    jv_text_skip_spaces(cursor);
    return jv_text_take(cursor, word);
}

static bool parse_about(JvCPath *path, const char *text, JvError *error) {
    JV_LOCAL_COMPLEX(about);
    const JvRange range = {.min = -JV_MAX_COORDINATE, .max = JV_MAX_COORDINATE};
    if (!jv_complex_type.parse(&about, text, &range, error))
        return false;
    path->about = jv_complex_to_double(&about);
    return true;
}

bool jv_c_path_parse(JvCPath *path, const char *text, JvError *error) {
    const char *cursor = text;
    JvCPath read = {.shape = take_word(&cursor, "circle")     ? JV_C_PATH_CIRCLE
                             : take_word(&cursor, "cardioid") ? JV_C_PATH_CARDIOID
                                                              : JV_C_PATH_LINE};
    read.clockwise = take_word(&cursor, "clockwise");
    if (read.shape == JV_C_PATH_CIRCLE && take_word(&cursor, "about")) {
        if (!parse_about(&read, cursor, error))
            return false;
    } else if (read.shape == JV_C_PATH_LINE ? !jv_text_is(text, "line") : !jv_text_ends(cursor)) {
        return jv_fail(error, JV_BAD_INPUT,
                       "'%s' will not do: it must be line, circle or cardioid, or such as "
                       "'cardioid clockwise' or 'circle clockwise about -1'",
                       jv_text_excerpt(text).text);
    }
    *path = read;
    return true;
}

// Goes round 0 from one point to the other, while the distance from 0 changes at a constant speed.
static double complex go_round_zero(double complex from, double complex to, bool clockwise,
                                    double share) {
    const double no_angle = 1e-12;
    double sense = clockwise ? -1 : 1;
    double angle = remainder(sense * (carg(to) - carg(from)), 2 * M_PI);
    if (angle < no_angle)
        angle += 2 * M_PI;
    double distance = cabs(from) + share * (cabs(to) - cabs(from));
    return distance * cexp(I * (carg(from) + sense * share * angle));
}

// The fixed point whose multiplier is the smallest.
static double complex most_stable_fixed_point(int power, double complex c) {
    JvFixedPoint points[JV_MAX_POWER];
    jv_fixed_points(points, power, c);
    return points[0].point;
}

// On the cardioid the multiplier d z^(d-1) of a fixed point z has size 1, so z is on a circle, and
// c = z - z^d.
//
// Exactly on the cardioid, the Julia set changes abruptly at every rational angle. A fixed limit of
// iterations hides that, but with `auto` the video would flicker. So with `auto` we keep the size
// of the multiplier a little below 1, and let it reach 1 only at the two ends.
static double complex cardioid_point(JvCPath path, const JvScene *from, const JvScene *to,
                                     double share) {
    const double shortfall = 1e-3;
    int power = to->power;
    double complex first = most_stable_fixed_point(power, jv_complex_to_double(&from->c));
    double complex last = most_stable_fixed_point(power, jv_complex_to_double(&to->c));
    double complex z = go_round_zero(first, last, path.clockwise, share);
    if (from->iterations == JV_AUTO || to->iterations == JV_AUTO)
        z *= 1 - fmin(shortfall / (power - 1), fmin(cabs(z - first), cabs(z - last)));
    return z - jv_power(z, power);
}

static double complex circle_point(JvCPath path, const JvScene *from, const JvScene *to,
                                   double share) {
    return path.about + go_round_zero(jv_complex_to_double(&from->c) - path.about,
                                      jv_complex_to_double(&to->c) - path.about, path.clockwise,
                                      share);
}

static void round_part(JvDecimal *part, double value) {
    enum { PLACE = -14 }; // A double has about this many decimals.
    MPFR_DECL_INIT(exact, 53);
    mpfr_set_d(exact, fmax(-JV_MAX_COORDINATE, fmin(JV_MAX_COORDINATE, value)), MPFR_RNDN);
    jv_decimal_from_mpfr(part, exact, PLACE);
}

void jv_c_path_point(JvComplex *c, JvCPath path, const JvScene *from, const JvScene *to,
                     double share) {
    assert(share >= 0 && share <= 1);
    if (path.shape == JV_C_PATH_LINE || share == 0 || share == 1) {
        jv_mix_points(c, &from->c, &to->c, jv_mix_linear(share), 0);
        return;
    }
    double complex point = path.shape == JV_C_PATH_CIRCLE ? circle_point(path, from, to, share)
                                                          : cardioid_point(path, from, to, share);
    round_part(&c->re, creal(point));
    round_part(&c->im, cimag(point));
}

// The follow path

// Each view gets a new follower. A used one would round differently, and then a view would depend
// on those before it.
static void drop_follower(JvFollowPath *path) {
    jv_follower_destroy(path->follower);
    path->follower = nullptr;
}

void jv_follow_path_clear(JvFollowPath *path) {
    drop_follower(path);
    jv_scene_clear(&path->goal);
    jv_scene_clear(&path->between);
    for (int i = 0; i <= JV_CURVE_SEGMENTS; i++)
        jv_scene_clear(&path->corners[i]);
}

void jv_follow_path_start(JvFollowPath *path, const JvScene *from, const JvScene *to,
                          JvCPath c_path, bool zooms) {
    drop_follower(path);
    path->c_path = c_path;
    path->segments = c_path.shape == JV_C_PATH_LINE ? 1 : JV_CURVE_SEGMENTS;
    jv_scene_copy(&path->goal, to);
    jv_scene_copy(&path->corners[0], from);
    path->corners[0].follow = JV_YES;
    if (zooms && jv_decimal_log2(&to->radius) < jv_decimal_log2(&from->radius))
        jv_decimal_copy(&path->corners[0].radius, &to->radius);
    path->last_known = 0;
    path->lost = false;
}

// Follows the set from a corner to `share`, which is on the segment after it.
static JvProgress follow_segment(JvFollowPath *path, int corner, double share, JvScene *view,
                                 double deadline, JvError *error) {
    if (!path->follower || path->share != share) {
        drop_follower(path);
        path->follower = jv_follower_create(error);
        if (!path->follower)
            return JV_PROGRESS_FAILED;
        path->share = share;
        jv_scene_copy(view, &path->corners[corner]);
        jv_c_path_point(&view->c, path->c_path, &path->corners[0], &path->goal, share);
        jv_follower_start(path->follower, &path->corners[corner], &view->c);
    }
    JvProgress progress = jv_follower_advance(path->follower, view, deadline - jv_seconds(), error);
    if (progress != JV_PROGRESS_MORE) {
        path->lost |= jv_follower_obstacle(path->follower) != nullptr;
        drop_follower(path);
    }
    return progress;
}

JvProgress jv_follow_path_view(JvFollowPath *path, double share, const JvScene **view,
                               double seconds, JvError *error) {
    assert(path->segments > 0);
    assert(share >= 0 && share <= 1);
    double deadline = jv_seconds() + seconds;
    int corner = (int)(share * path->segments);
    for (; path->last_known < corner; path->last_known++) {
        int next = path->last_known + 1;
        JvProgress progress = follow_segment(path, path->last_known, (double)next / path->segments,
                                             &path->corners[next], deadline, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    bool at_corner = corner == share * path->segments;
    *view = at_corner ? &path->corners[corner] : &path->between;
    return at_corner ? JV_PROGRESS_DONE
                     : follow_segment(path, corner, share, &path->between, deadline, error);
}
