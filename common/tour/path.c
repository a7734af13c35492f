// Reads a path's name, and finds the points of the curves.
#include "common/tour/path.h"

#include <math.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/dynamics/fixed_points.h"
#include "common/dynamics/numbers.h"
#include "common/settings/values.h"
#include "common/tour/glide.h"

static bool take_word(const char **cursor, const char *word) {
    jv_text_skip_spaces(cursor);
    return jv_text_take(cursor, word);
}

static bool parse_about(JvPath *path, const char *text, JvError *error) {
    JvComplex about;
    const JvRange range = {.min = -JV_MAX_COORDINATE, .max = JV_MAX_COORDINATE};
    if (!jv_complex_type.parse(&about, text, &range, error))
        return false;
    path->about = jv_complex_to_double(&about);
    return true;
}

bool jv_path_parse(JvPath *path, const char *text, JvError *error) {
    const char *cursor = text;
    JvPath read = {.shape = take_word(&cursor, "circle")     ? JV_PATH_CIRCLE
                            : take_word(&cursor, "cardioid") ? JV_PATH_CARDIOID
                                                             : JV_PATH_LINE};
    read.clockwise = take_word(&cursor, "clockwise");
    if (read.shape == JV_PATH_CIRCLE && take_word(&cursor, "about")) {
        if (!parse_about(&read, cursor, error))
            return false;
    } else if (read.shape == JV_PATH_LINE ? !jv_text_is(text, "line") : !jv_text_ends(cursor)) {
        return jv_fail(error, JV_BAD_INPUT,
                       "'%s' will not do: it must be line, circle or cardioid, or such as "
                       "'cardioid clockwise' or 'circle clockwise about -1'",
                       jv_text_excerpt(text).text);
    }
    *path = read;
    return true;
}

// Goes round 0, while the distance from it changes evenly.
static double complex orbit_zero(double complex from, double complex to, bool clockwise,
                                 double share) {
    const double no_angle = 1e-12;
    double sense = clockwise ? -1 : 1;
    double sweep = remainder(sense * (carg(to) - carg(from)), 2 * M_PI);
    if (sweep < no_angle)
        sweep += 2 * M_PI;
    double distance = cabs(from) + share * (cabs(to) - cabs(from));
    return distance * cexp(I * (carg(from) + sense * share * sweep));
}

static double complex calmest_fixed_point(int power, double complex c) {
    JvFixedPoint points[JV_MAX_POWER];
    jv_fixed_points(points, power, c);
    return points[0].point;
}

// On the cardioid the multiplier d z^(d-1) of a fixed point z has size 1, so z is on a circle, and
// c = z - z^d.
//
// On the cardioid itself the Julia set changes abruptly at every fraction of a turn. A forced limit
// hides that, but `auto` would show it as flicker. So there the multiplier keeps a little short of
// size 1, and comes up to it only at the ends.
static double complex cardioid_point(JvPath path, const JvScene *from, const JvScene *to,
                                     double share) {
    const double shortfall = 1e-3;
    int power = to->power;
    double complex first = calmest_fixed_point(power, jv_complex_to_double(&from->c));
    double complex last = calmest_fixed_point(power, jv_complex_to_double(&to->c));
    double complex z = orbit_zero(first, last, path.clockwise, share);
    if (from->iterations == JV_AUTO || to->iterations == JV_AUTO)
        z *= 1 - fmin(shortfall / (power - 1), fmin(cabs(z - first), cabs(z - last)));
    return z - jv_power(z, power);
}

static double complex circle_point(JvPath path, const JvScene *from, const JvScene *to,
                                   double share) {
    return path.about + orbit_zero(jv_complex_to_double(&from->c) - path.about,
                                   jv_complex_to_double(&to->c) - path.about, path.clockwise,
                                   share);
}

static void round_part(JvDecimal *part, double value) {
    enum { PLACE = -14 }; // About as fine as a double is.
    MPFR_DECL_INIT(exact, 53);
    mpfr_set_d(exact, fmax(-JV_MAX_COORDINATE, fmin(JV_MAX_COORDINATE, value)), MPFR_RNDN);
    jv_decimal_from_mpfr(part, exact, PLACE);
}

void jv_path_c(JvComplex *c, JvPath path, const JvScene *from, const JvScene *to, double share) {
    if (path.shape == JV_PATH_LINE || share == 0 || share == 1) {
        jv_glide_mix(c, &from->c, &to->c, jv_glide_even(share), 0);
        return;
    }
    double complex point = path.shape == JV_PATH_CIRCLE ? circle_point(path, from, to, share)
                                                        : cardioid_point(path, from, to, share);
    round_part(&c->re, creal(point));
    round_part(&c->im, cimag(point));
}
