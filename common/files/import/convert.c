// Converts other viewers' numbers, and puts them into a scene.
#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"

void jv_import_start(JvImportedScene *import) {
    jv_scene_default(&import->scene);
    import->scene.set = JV_SET_MANDELBROT;
    import->left_out[0] = '\0';
}

void jv_import_clear(JvImportedScene *import) {
    jv_scene_clear(&import->scene);
}

void jv_import_leave_out(JvImportedScene *import, const char *format, ...) {
    char item[sizeof import->left_out / 2];
    JV_PRINT_ARGUMENTS(item, format);
    size_t used = strlen(import->left_out);
    snprintf(import->left_out + used, sizeof import->left_out - used, "%s%s", used ? ", " : "",
             item);
}

bool jv_import_decimal(JvDecimal *number, const char *key, const char *text, JvError *error) {
    return jv_decimal_parse(number, text, error) ||
           jv_fail(error, error->status, "%s: %s", key, error->message);
}

bool jv_import_real(double *number, const char *key, const char *text, JvError *error) {
    JV_LOCAL_DECIMAL(exact);
    if (!jv_import_decimal(&exact, key, text, error))
        return false;
    *number = jv_decimal_to_double(&exact);
    return isfinite(*number) ||
           jv_fail(error, JV_BAD_INPUT, "%s: %s is too large", key, jv_text_excerpt(text).text);
}

bool jv_import_equals(const char *text, int value) {
    JV_LOCAL_DECIMAL(number);
    JV_LOCAL_DECIMAL(wanted);
    JvError ignored;
    jv_decimal_from_double(&wanted, value);
    return jv_decimal_parse(&number, text, &ignored) && jv_decimal_equal(&number, &wanted);
}

void jv_import_conjugate(JvComplex *number) {
    JV_LOCAL_DECIMAL(old);
    jv_decimal_copy(&old, &number->im);
    bool negative = jv_decimal_sign(&old) < 0;
    const char *digits = jv_decimal_text(&old) + negative;
    JvError never;
    jv_decimal_take(&number->im, &digits, !negative, ".", &never);
}

void jv_import_round(JvDecimal *number, const mpfr_t value, size_t digits) {
    char first[8];
    mpfr_exp_t exponent; // MPFR gives the number as 0.dd × 10^exponent.
    mpfr_get_str(first, &exponent, 10, 2, value, MPFR_RNDZ);
    long kept = digits > DBL_DECIMAL_DIG ? (long)digits : DBL_DECIMAL_DIG;
    jv_decimal_from_mpfr(number, value, exponent - kept);
}

bool jv_import_radius(JvImportedScene *import, const char *key, const char *text, double factor,
                      int exponent, JvError *error) {
    JV_LOCAL_DECIMAL(size);
    if (!jv_import_decimal(&size, key, text, error))
        return false;
    if (jv_decimal_sign(&size) <= 0)
        return jv_fail(error, JV_BAD_INPUT, "%s: the view's scale must be above 0", key);
    size_t digits = strlen(jv_decimal_text(&size)) + 1;
    JV_LOCAL_MPFR(radius, &size, 4 * (mpfr_prec_t)(digits + DBL_DECIMAL_DIG));
    mpfr_pow_si(radius, radius, exponent, MPFR_RNDN);
    mpfr_mul_d(radius, radius, factor, MPFR_RNDN);
    jv_import_round(&import->scene.radius, radius, digits);
    return true;
}

void jv_import_rotation(JvImportedScene *import, double degrees) {
    assert(isfinite(degrees));
    // Subtracting whole turns leaves small errors in the last digits, which this rounds away.
    double reduced = round(remainder(degrees, 360) * 1e12) / 1e12;
    import->scene.rotation = reduced == -180 ? 180 : reduced;
}

bool jv_import_iterations(JvImportedScene *import, const char *key, const char *text,
                          JvError *error) {
    double limit;
    if (!jv_import_real(&limit, key, text, error))
        return false;
    if (limit < 1)
        return jv_fail(error, JV_BAD_INPUT, "%s: it must be 1 or more", key);
    if (limit > JV_MAX_ITERATIONS)
        jv_import_leave_out(import, "iterations past %d", JV_MAX_ITERATIONS);
    import->scene.iterations = (int)fmin(limit, JV_MAX_ITERATIONS);
    return true;
}

void jv_import_bailout(JvImportedScene *import, double bailout) {
    import->scene.bailout = fmin(fmax(bailout, JV_MIN_BAILOUT), JV_MAX_BAILOUT);
    if (import->scene.bailout != bailout)
        jv_import_leave_out(import, "a bailout %s",
                            bailout > JV_MAX_BAILOUT ? "above 1e15" : "below 2");
}
