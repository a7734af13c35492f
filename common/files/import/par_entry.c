// Reads one entry of a Fractint .par file: its formula, view, limits and colours.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <mpc.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/palette_file.h"

enum { MAX_VALUES = 10 };

// The value of a key, split at each slash.
typedef struct {
    int count; // It is 0 if the key is absent. It may be more than `values` holds.
    const char *values[MAX_VALUES];
} List;

// Fractint gives a view in one of two ways: with center-mag= or with corners=. We turn each into a
// centre, a radius and a rotation. The view should have the shape of a 4:3 screen, or the shape
// `aspect`, which is its height over its width. Any other shape is a stretch, which we leave out.

constexpr double SCREEN_ASPECT = 0.75;
constexpr double DEGREES_PER_RADIAN = 180 / M_PI;

// Corners were saved with few digits, so nearly every view is slightly distorted. We do not report
// a distortion smaller than this.
constexpr double UNSEEN_STRETCH = 0.02;

// `shape` is the view's height over its width, and is negative if the view is mirrored. The view
// leans sideways by `lean` times its height.
static void note_distortion(JvImportedScene *import, double shape, double lean, double aspect) {
    if (shape < 0)
        jv_import_leave_out(import, "a mirroring");
    if (fabs(fabs(shape) / SCREEN_ASPECT - 1) > UNSEEN_STRETCH &&
        fabs(fabs(shape) / aspect - 1) > UNSEEN_STRETCH)
        jv_import_leave_out(import, "a stretch");
    if (fabs(lean) > UNSEEN_STRETCH)
        jv_import_leave_out(import, "a skew");
}

static bool read_center_mag(JvImportedScene *import, const List *list, double aspect,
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
    long decimals; // The most decimals that any of their parts has.
} Corners;

// A bound on the decimals that a number has when it is written without an exponent.
static long decimals_of(const JvDecimal *number) {
    long decimals = (long)strcspn(jv_decimal_text(number), "e") - jv_decimal_exponent(number);
    return decimals < JV_MAX_DIGITS ? decimals : JV_MAX_DIGITS;
}

static void clear_numbers(JvDecimal (*numbers)[6]) {
    for (int i = 0; i < 6; i++)
        jv_decimal_clear(&(*numbers)[i]);
}

// The list is x0/x1/y0/y1, and then perhaps x3/y3. Clear `corners` only after a success.
static bool read_corners(Corners *corners, const List *list, JvError *error) {
    [[gnu::cleanup(clear_numbers)]] JvDecimal numbers[6] = {0};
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
    } points[] = {{corners->top_left, 0, 3},
                  {corners->bottom_right, 1, 2},
                  {corners->bottom_left, turned ? 4 : 0, turned ? 5 : 2}};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        mpc_init2(points[i].point, 4 * corners->decimals + 128);
        jv_decimal_to_mpfr(mpc_realref(points[i].point), &numbers[points[i].x]);
        jv_decimal_to_mpfr(mpc_imagref(points[i].point), &numbers[points[i].y]);
    }
    return true;
}

// Half of a sum needs at most one more decimal, so the centre is exact.
static void take_center(JvComplex *center, const Corners *corners) {
    mpc_t middle;
    mpc_init2(middle, mpc_get_prec(corners->top_left));
    mpc_add(middle, corners->top_left, corners->bottom_right, MPC_RNDNN);
    mpc_div_2ui(middle, middle, 1, MPC_RNDNN);
    jv_decimal_from_mpfr(&center->re, mpc_realref(middle), -corners->decimals - 1);
    jv_decimal_from_mpfr(&center->im, mpc_imagref(middle), -corners->decimals - 1);
    mpc_clear(middle);
}

// Finds the radius and the rotation. As complex numbers, the left edge divided by the bottom edge
// is shape · (lean + i).
static bool take_edges(JvImportedScene *import, const Corners *corners, double aspect) {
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

static bool read_corners_view(JvImportedScene *import, const List *list, double aspect,
                              JvError *error) {
    if (list->count != 4 && list->count != 6)
        return jv_fail(error, JV_BAD_INPUT, "corners: it needs 4 or 6 numbers, not %d",
                       list->count);
    Corners corners;
    if (!read_corners(&corners, list, error))
        return false;
    take_center(&import->scene.center, &corners);
    bool has_area = take_edges(import, &corners, aspect);
    mpc_clear(corners.top_left);
    mpc_clear(corners.bottom_right);
    mpc_clear(corners.bottom_left);
    return has_area || jv_fail(error, JV_BAD_INPUT, "corners: they enclose no area");
}

// The rest of an entry

// clang-format off
typedef enum {
    // An entry with none of the keys on this line is only a formula or a palette.
    RESET, TYPE, PARAMS, CORNERS, CENTER_MAG, MAXITER,
    BAILOUT, INVERT, INITORBIT, THREE_D, PASSES, VIEWWINDOWS, COLORS, MAP, LOGMAP,
    // The keys from here on choose colourings or escape tests that we do not have.
    INSIDE, OUTSIDE, DECOMP, DISTEST, POTENTIAL, BIOMORPH, FINATTRACT, RANGES, BAILOUTEST, SYMMETRY,
    KEY_COUNT
} Key;

static const char *const KEYS[KEY_COUNT] = {
    "reset", "type", "params", "corners", "center-mag", "maxiter",
    "bailout", "invert", "initorbit", "3d", "passes", "viewwindows", "colors", "map", "logmap",
    "inside", "outside", "decomp", "distest", "potential", "biomorph", "finattract", "ranges",
    "bailoutest", "symmetry"};
// clang-format on

// The values under which those last keys change nothing.
static const char *const PLAIN_VALUES[KEY_COUNT] = {
    [OUTSIDE] = "iter", [DECOMP] = "0",       [DISTEST] = "0",    [BIOMORPH] = "-1",
    [FINATTRACT] = "n", [BAILOUTEST] = "mod", [SYMMETRY] = "none"};

typedef struct {
    const char *name;
    JvSet set;
    int power;            // 0 if params= gives it.
    const char *a, *b;    // The default params=.
    const char *center_x; // The real part of the default centre.
} Type;

static const Type TYPES[] = {
    {"mandel", JV_SET_MANDELBROT, 2, "0", "0", "-0.5"},
    {"julia", JV_SET_JULIA, 2, "0.3", "0.6", "0"},
    {"mandel4", JV_SET_MANDELBROT, 4, "0", "0", "0"},
    {"julia4", JV_SET_JULIA, 4, "0.6", "0.55", "0"},
    {"manzpower", JV_SET_MANDELBROT, 0, "0", "0", "0"},
    {"julzpower", JV_SET_JULIA, 0, "0.3", "0.6", "0"},
};

typedef struct {
    List lists[KEY_COUNT];
    bool describes_a_view;
    const char *borrows; // A word such as @file/entry, which may bring another formula. Or NULL.
} Entry;

// Returns the value number `index` of a key, or `otherwise` if there is none.
static const char *value_of(const Entry *entry, Key key, int index, const char *otherwise) {
    return index < entry->lists[key].count ? entry->lists[key].values[index] : otherwise;
}

static List split(char *value, const char *separators) {
    List list = {0};
    for (; *value; list.count++) {
        const char *part = jv_text_split_off(&value, separators);
        if (list.count < MAX_VALUES)
            list.values[list.count] = part;
    }
    return list;
}

// A later word overrides an earlier one.
static void read_word(Entry *entry, char *word) {
    const char *name = jv_text_split_off(&word, "=");
    if (*name == '@')
        entry->borrows = name;
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!jv_text_is(name, KEYS[key]))
            continue;
        entry->describes_a_view |= key <= MAXITER;
        if ((key == CORNERS || key == CENTER_MAG) && *word)
            entry->lists[CORNERS].count = entry->lists[CENTER_MAG].count = 0;
        if (*word)
            entry->lists[key] = split(word, key == COLORS || key == MAP ? "" : "/");
    }
}

static const Type *find_type(const Entry *entry, JvError *error) {
    const char *name = value_of(entry, TYPE, 0, "mandel");
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (jv_text_is(name, TYPES[i].name))
            return &TYPES[i];
    bool has_slash = entry->lists[TYPE].count > 1; // As sqr(1/fn) has.
    jv_fail(error, JV_BAD_INPUT, "type=%s%s%s is another formula than z^d + c",
            jv_text_excerpt(name).text, has_slash ? "/" : "",
            jv_text_excerpt(value_of(entry, TYPE, 1, "")).text);
    return nullptr;
}

static bool read_power(int *power, const Entry *entry, const Type *type, JvError *error) {
    const char *re = value_of(entry, PARAMS, 2, "2"), *im = value_of(entry, PARAMS, 3, "0");
    for (*power = JV_MIN_POWER; *power <= JV_MAX_POWER; ++*power)
        if (type->power ? *power == type->power
                        : jv_import_equals(re, *power) && jv_import_equals(im, 0))
            return true;
    return jv_fail(error, JV_BAD_INPUT,
                   "type=%s has the exponent %s/%s, but the power must be a whole real number from "
                   "%d to %d",
                   type->name, jv_text_excerpt(re).text, jv_text_excerpt(im).text, JV_MIN_POWER,
                   JV_MAX_POWER);
}

static bool check_start(const Entry *entry, Key key, JvError *error) {
    const char *re = value_of(entry, key, 0, "0"), *im = value_of(entry, key, 1, "0");
    return (jv_import_equals(re, 0) && jv_import_equals(im, 0)) ||
           (key == INITORBIT && jv_text_is(re, "pixel")) ||
           jv_fail(error, JV_BAD_INPUT, "%s=%s/%s gives z another starting point than 0", KEYS[key],
                   jv_text_excerpt(re).text, jv_text_excerpt(im).text);
}

static bool read_formula(JvScene *scene, const Entry *entry, const Type *type, JvError *error) {
    scene->set = type->set;
    if (!read_power(&scene->power, entry, type, error))
        return false;
    if (type->set == JV_SET_MANDELBROT)
        return check_start(entry, PARAMS, error) && check_start(entry, INITORBIT, error);
    const char *missing_b = entry->lists[PARAMS].count > 0 ? "0" : type->b;
    return jv_import_decimal(&scene->c.re, "params", value_of(entry, PARAMS, 0, type->a), error) &&
           jv_import_decimal(&scene->c.im, "params", value_of(entry, PARAMS, 1, missing_b), error);
}

// Fractint reads only the first letter of these values.
static bool starts_with(const Entry *entry, Key key, const char *letter) {
    const char *value = value_of(entry, key, 0, "");
    return jv_text_take(&value, letter);
}

static bool check_plane(const Entry *entry, JvError *error) {
    if (!jv_import_equals(value_of(entry, INVERT, 0, "0"), 0))
        return jv_fail(error, JV_BAD_INPUT, "invert= shows another plane, turned inside out");
    if (entry->lists[THREE_D].count > 0 && !starts_with(entry, THREE_D, "n"))
        return jv_fail(error, JV_BAD_INPUT, "3d= makes a landscape of another picture");
    return !starts_with(entry, PASSES, "o") ||
           jv_fail(error, JV_BAD_INPUT, "passes=o plots the orbits, and not the set");
}

static bool read_view(JvImportedScene *import, const Entry *entry, const Type *type,
                      JvError *error) {
    double aspect;
    if (!jv_import_real(&aspect, "", value_of(entry, VIEWWINDOWS, 1, ""), error))
        aspect = 0; // Then only the screen's own shape counts as undistorted.
    if (entry->lists[CORNERS].count > 0)
        return read_corners_view(import, &entry->lists[CORNERS], aspect, error);
    if (entry->lists[CENTER_MAG].count > 0)
        return read_center_mag(import, &entry->lists[CENTER_MAG], aspect, error);
    jv_decimal_from_double(&import->scene.radius, 1.5);
    return jv_decimal_parse(&import->scene.center.re, type->center_x, error);
}

static bool read_limits(JvImportedScene *import, const Entry *entry, JvError *error) {
    double bailout_norm;
    if (!jv_import_real(&bailout_norm, "bailout", value_of(entry, BAILOUT, 0, "4"), error))
        return false;
    jv_import_bailout(import, sqrt(fabs(bailout_norm)));
    return jv_import_iterations(import, "maxiter", value_of(entry, MAXITER, 0, "150"), error);
}

// Without logmap=, each step takes the next colour. With it, the counts up to the limit share one
// turn: by their logarithm past n for logmap=n, and by their square root for logmap=-n.
static JvRamp ramp_of(const Entry *entry, const JvScene *scene) {
    // Fractint starts a Mandelbrot orbit at c, and so counts a step fewer.
    JvRamp ramp = {.colors = scene->palette.count,
                   .first = scene->set == JV_SET_MANDELBROT ? 0.5 : -0.5,
                   .rate = 1,
                   .gain = 1,
                   .exponent = 1};
    double logmap;
    JvError not_a_number;
    if (!jv_import_real(&logmap, "", value_of(entry, LOGMAP, 0, "0"), &not_a_number))
        logmap = !starts_with(entry, LOGMAP, "n");
    if (logmap == 0)
        return ramp;
    ramp.first += fabs(logmap) > 1 ? fabs(logmap) : 0;
    double span = fmax(scene->iterations - ramp.first, 2);
    ramp.exponent = logmap < -1 ? 0.5 : 0;
    ramp.gain = 255 / (logmap < -1 ? sqrt(span) : log(span));
    return ramp;
}

static bool read_colors(JvImportedScene *import, const Entry *entry, const char *file_name,
                        JvError *error) {
    const char *colors = value_of(entry, COLORS, 0, nullptr),
               *map = value_of(entry, MAP, 0, nullptr);
    if (!colors && !map)
        return true;
    JvPalette *palette = &import->scene.palette;
    if (colors ? !jv_palette_file_par_colors(palette, colors, file_name, error)
               : !jv_palette_file_par_map(palette, map, file_name, error)) {
        jv_import_leave_out(import, "its palette (%s)", error->message);
        return error->status == JV_BAD_INPUT;
    }
    JvRamp ramp = ramp_of(entry, &import->scene);
    jv_ramp_fit(&import->scene, &ramp);
    return true;
}

static bool changes_nothing(const Entry *entry, Key key) {
    const char *value = value_of(entry, key, 0, nullptr);
    if (!value)
        return true;
    if (key == INSIDE) // A plain colour is the usual case, and is not worth a remark.
        return jv_text_take_any(&value, "0123456789") || jv_text_is(value, "maxiter");
    return PLAIN_VALUES[key] && jv_text_is(value, PLAIN_VALUES[key]);
}

bool jv_par_entry_read(JvImportedScene *import, char *words, const char *file_name,
                       JvError *error) {
    Entry entry = {0};
    while (*words)
        read_word(&entry, jv_text_split_off(&words, " \n"));
    if (entry.borrows)
        return jv_fail(error, JV_BAD_INPUT, "%s takes a part of it from another file",
                       jv_text_excerpt(entry.borrows).text);
    if (!entry.describes_a_view)
        return jv_fail(error, JV_BAD_INPUT, "it has no type= and no view");
    const Type *type = find_type(&entry, error);
    if (!type || !read_formula(&import->scene, &entry, type, error) ||
        !check_plane(&entry, error) || !read_view(import, &entry, type, error) ||
        !read_limits(import, &entry, error) || !read_colors(import, &entry, file_name, error))
        return false;
    for (Key key = INSIDE; key < KEY_COUNT; key++)
        if (!changes_nothing(&entry, key))
            jv_import_leave_out(import, "%s=%s%s", KEYS[key],
                                jv_text_excerpt(value_of(&entry, key, 0, "")).text,
                                entry.lists[key].count > 1 ? "/..." : "");
    return true;
}
