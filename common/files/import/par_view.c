// Turns Fractint's center-mag= and corners= into a centre, a radius and a rotation.
#include "common/files/import/par_view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <mpc.h>

#include "common/base/error.h"
#include "common/base/text.h"

constexpr double SCREEN_ASPECT = 0.75;
constexpr double DEGREES_PER_RADIAN = 180 / M_PI;

// Corners were saved with few digits, so nearly every frame is a little out of true.
constexpr double UNSEEN_STRETCH = 0.02;

// The view has `shape` as its height over its width, negative in a mirror, and leans by `lean`
// times its height.
static void note_distortion(JvImport *import, double shape, double lean, double aspect) {
    if (shape < 0)
        jv_import_leave_out(import, "a mirroring");
    if (fabs(fabs(shape) / SCREEN_ASPECT - 1) > UNSEEN_STRETCH &&
        fabs(fabs(shape) / aspect - 1) > UNSEEN_STRETCH)
        jv_import_leave_out(import, "a stretch");
    if (fabs(lean) > UNSEEN_STRETCH)
        jv_import_leave_out(import, "a skew");
}

bool jv_par_view_center_mag(JvImport *import, const JvParList *list, double aspect,
                            JvError *error) {
    enum { X, Y, MAG, X_MAG, ROTATION, SKEW, COUNT };
    const char *key = "center-mag";
    if (list->count <= MAG || list->count > COUNT)
        return jv_fail(error, JV_BAD_INPUT, "%s: it needs 3 to 6 numbers, not %d", key,
                       list->count);
    double extra[COUNT] = {0};
    for (int i = X_MAG; i < list->count; i++)
        if (!jv_import_real(&extra[i], key, list->values[i], error))
            return false;
    const char *mag = list->values[MAG];
    bool upside_down = jv_text_take(&mag, "-");
    if (!jv_import_decimal(&import->scene.center.re, key, list->values[X], error) ||
        !jv_import_decimal(&import->scene.center.im, key, list->values[Y], error) ||
        !jv_import_radius(import, key, mag, 1, -1, error))
        return false;
    jv_import_rotation(import, extra[ROTATION] + (upside_down ? 180 : 0));
    note_distortion(import, SCREEN_ASPECT * (extra[X_MAG] == 0 ? 1 : extra[X_MAG]),
                    tan(extra[SKEW] / DEGREES_PER_RADIAN), aspect);
    return true;
}

typedef struct {
    mpc_t top_left, bottom_right, bottom_left;
    long decimals; // The most that any of their parts has.
} Corners;

// A bound on the decimals that a number has when it is written without an exponent.
static long decimals_of(const JvDecimal *number) {
    long decimals = (long)strcspn(number->text, "e") - jv_decimal_exponent(number);
    return decimals < JV_MAX_DIGITS ? decimals : JV_MAX_DIGITS;
}

// The list is x0/x1/y0/y1, and then perhaps x3/y3. `corners` is to be cleared only on success.
static bool read_corners(Corners *corners, const JvParList *list, JvError *error) {
    JvDecimal numbers[6];
    corners->decimals = 0;
    for (int i = 0; i < list->count; i++) {
        if (!jv_import_decimal(&numbers[i], "corners", list->values[i], error))
            return false;
        if (labs(jv_decimal_exponent(&numbers[i])) > -JV_MIN_RADIUS_EXPONENT)
            return jv_fail(error, JV_BAD_INPUT, "corners: an exponent must be from %d to %d",
                           JV_MIN_RADIUS_EXPONENT, -JV_MIN_RADIUS_EXPONENT);
        if (decimals_of(&numbers[i]) > corners->decimals)
            corners->decimals = decimals_of(&numbers[i]);
    }
    bool turned = list->count == 6;
    const struct {
        mpc_ptr point;
        int x, y;
    } places[] = {{corners->top_left, 0, 3},
                  {corners->bottom_right, 1, 2},
                  {corners->bottom_left, turned ? 4 : 0, turned ? 5 : 2}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        mpc_init2(places[i].point, 4 * corners->decimals + 128);
        jv_decimal_to_mpfr(mpc_realref(places[i].point), &numbers[places[i].x]);
        jv_decimal_to_mpfr(mpc_imagref(places[i].point), &numbers[places[i].y]);
    }
    return true;
}

// Half of a sum has one decimal more, so this is exact.
static void take_center(JvComplex *center, const Corners *corners) {
    mpc_t middle;
    mpc_init2(middle, mpc_get_prec(corners->top_left));
    mpc_add(middle, corners->top_left, corners->bottom_right, MPC_RNDNN);
    mpc_div_2ui(middle, middle, 1, MPC_RNDNN);
    jv_decimal_from_mpfr(&center->re, mpc_realref(middle), -corners->decimals - 1);
    jv_decimal_from_mpfr(&center->im, mpc_imagref(middle), -corners->decimals - 1);
    mpc_clear(middle);
}

// As complex numbers, the left edge over the bottom edge is shape · (lean + i).
static bool take_frame(JvImport *import, const Corners *corners, double aspect) {
    enum { BITS = 128 }; // Enough for the edges, once the corners have been subtracted.
    mpc_t bottom, left;
    mpc_init2(bottom, BITS);
    mpc_init2(left, BITS);
    mpc_sub(bottom, corners->bottom_right, corners->bottom_left, MPC_RNDNN);
    mpc_sub(left, corners->top_left, corners->bottom_left, MPC_RNDNN);

    MPFR_DECL_INIT(angle, BITS);
    MPFR_DECL_INIT(radius, BITS);
    mpc_arg(angle, bottom, MPFR_RNDN);
    mpc_div(left, left, bottom, MPC_RNDNN);
    mpc_abs(radius, bottom, MPFR_RNDN);
    mpfr_mul(radius, radius, mpc_imagref(left), MPFR_RNDN);
    mpfr_div_si(radius, radius, mpfr_signbit(radius) ? -2 : 2, MPFR_RNDN);

    bool has_area = mpfr_regular_p(radius);
    if (has_area) {
        double shape = mpfr_get_d(mpc_imagref(left), MPFR_RNDN);
        jv_import_round(&import->scene.radius, radius, 0);
        jv_import_rotation(import, -mpfr_get_d(angle, MPFR_RNDN) * DEGREES_PER_RADIAN);
        note_distortion(import, shape, mpfr_get_d(mpc_realref(left), MPFR_RNDN) / shape, aspect);
    }
    mpc_clear(bottom);
    mpc_clear(left);
    return has_area;
}

bool jv_par_view_corners(JvImport *import, const JvParList *list, double aspect, JvError *error) {
    if (list->count != 4 && list->count != 6)
        return jv_fail(error, JV_BAD_INPUT, "corners: it needs 4 or 6 numbers, not %d",
                       list->count);
    Corners corners;
    if (!read_corners(&corners, list, error))
        return false;
    take_center(&import->scene.center, &corners);
    bool has_area = take_frame(import, &corners, aspect);
    mpc_clear(corners.top_left);
    mpc_clear(corners.bottom_right);
    mpc_clear(corners.bottom_left);
    return has_area || jv_fail(error, JV_BAD_INPUT, "corners: they enclose no area");
}
