// Reads one entry of a Fractint .par file: its formula, view, limits and colours.
#include "common/files/import/par_entry.h"

#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/par_view.h"
#include "common/files/import/ramp.h"
#include "common/settings/foreign_text.h"
#include "common/settings/palette_file.h"

// clang-format off
typedef enum {
    // An entry with none of these, up to MAXITER, is a formula or a palette.
    RESET, TYPE, PARAMS, CORNERS, CENTER_MAG, MAXITER,
    BAILOUT, INVERT, INITORBIT, THREE_D, PASSES, VIEWWINDOWS, COLORS, MAP, LOGMAP,
    // From here on, they colour or test in ways that we do not.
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
    const char *center_x; // Of the default view.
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
    JvParList lists[KEY_COUNT];
    bool describes_a_view;
    const char *borrows; // A word such as @file/entry, which may bring another formula. Or NULL.
} Entry;

// Value number `index` of a key, or else `otherwise`.
static const char *value_of(const Entry *entry, Key key, int index, const char *otherwise) {
    return index < entry->lists[key].count ? entry->lists[key].values[index] : otherwise;
}

static JvParList split(char *value, const char *separators) {
    JvParList list = {0};
    for (; *value; list.count++) {
        const char *part = jv_foreign_text_take(&value, separators);
        if (list.count < JV_PAR_MAX_VALUES)
            list.values[list.count] = part;
    }
    return list;
}

// A later word overrides an earlier one.
static void read_word(Entry *entry, char *word) {
    const char *name = jv_foreign_text_take(&word, "=");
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
        if (type->power ? *power == type->power : jv_import_is(re, *power) && jv_import_is(im, 0))
            return true;
    return jv_fail(error, JV_BAD_INPUT,
                   "type=%s has the exponent %s/%s, but the power must be a whole real number from "
                   "%d to %d",
                   type->name, jv_text_excerpt(re).text, jv_text_excerpt(im).text, JV_MIN_POWER,
                   JV_MAX_POWER);
}

static bool check_start(const Entry *entry, Key key, JvError *error) {
    const char *re = value_of(entry, key, 0, "0"), *im = value_of(entry, key, 1, "0");
    return (jv_import_is(re, 0) && jv_import_is(im, 0)) ||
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
    if (!jv_import_is(value_of(entry, INVERT, 0, "0"), 0))
        return jv_fail(error, JV_BAD_INPUT, "invert= shows another plane, turned inside out");
    if (entry->lists[THREE_D].count > 0 && !starts_with(entry, THREE_D, "n"))
        return jv_fail(error, JV_BAD_INPUT, "3d= makes a landscape of another picture");
    return !starts_with(entry, PASSES, "o") ||
           jv_fail(error, JV_BAD_INPUT, "passes=o plots the orbits, and not the set");
}

static bool read_view(JvImport *import, const Entry *entry, const Type *type, JvError *error) {
    double aspect;
    if (!jv_import_real(&aspect, "", value_of(entry, VIEWWINDOWS, 1, ""), error))
        aspect = 0; // Then only the screen's own shape is true.
    if (entry->lists[CORNERS].count > 0)
        return jv_par_view_corners(import, &entry->lists[CORNERS], aspect, error);
    if (entry->lists[CENTER_MAG].count > 0)
        return jv_par_view_center_mag(import, &entry->lists[CENTER_MAG], aspect, error);
    import->scene.radius = (JvDecimal){"1.5"};
    return jv_decimal_parse(&import->scene.center.re, type->center_x, error);
}

static bool read_limits(JvImport *import, const Entry *entry, JvError *error) {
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

static bool read_colors(JvImport *import, const Entry *entry, const char *file_name,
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

bool jv_par_entry_read(JvImport *import, char *words, const char *file_name, JvError *error) {
    Entry entry = {0};
    while (*words)
        read_word(&entry, jv_foreign_text_take(&words, " \n"));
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
