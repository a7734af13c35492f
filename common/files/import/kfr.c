// Reads Kalles Fraktaler's .kfr files: lines of `Key: value`.
#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/palette_file.h"

// clang-format off
typedef enum {
    RE, IM, ZOOM, ITERATIONS, POWER, IMAG_POINTS_UP, ROTATE_ANGLE,
    SMOOTH_METHOD, BAILOUT_PRESET, BAILOUT_CUSTOM, COLORS, COLOR_METHOD, ITER_DIV, COLOR_OFFSET,
    // We cannot draw a file that changes one of these,
    FRACTAL_TYPE, HYBRID, SEED_R, SEED_I,
    // and we leave these out.
    STRETCH, OLD_ROTATE, BAILOUT_NORM, BAILOUT_RE, BAILOUT_IM, SLOPES, MULTI_COLOR, TEXTURE, OPENGL,
    KEY_COUNT
} Key;

static const struct {
    const char *name;
    const char *usual;   // The value if the file has none.
    const char *meaning; // What any other value means, for a message.
} KEYS[KEY_COUNT] = {
    [RE]             = {"Re", nullptr, nullptr},
    [IM]             = {"Im", nullptr, nullptr},
    [ZOOM]           = {"Zoom", nullptr, nullptr},
    [ITERATIONS]     = {"Iterations", nullptr, nullptr},
    [POWER]          = {"Power", "2", nullptr},
    [IMAG_POINTS_UP] = {"ImagPointsUp", "0", nullptr},
    [ROTATE_ANGLE]   = {"RotateAngle", "0", nullptr},
    [SMOOTH_METHOD]  = {"SmoothMethod", "0", nullptr},
    [BAILOUT_PRESET] = {"BailoutRadiusPreset", nullptr, nullptr},
    [BAILOUT_CUSTOM] = {"BailoutRadiusCustom", "2", nullptr},
    [COLORS]         = {"Colors", nullptr, nullptr},
    [COLOR_METHOD]   = {"ColorMethod", "0", nullptr},
    [ITER_DIV]       = {"IterDiv", "1", nullptr},
    [COLOR_OFFSET]   = {"ColorOffset", "0", nullptr},
    [FRACTAL_TYPE]   = {"FractalType", "0", "another formula than z^d + c"},
    [HYBRID]         = {"UseHybridFormula", "0", "a hybrid formula"},
    [SEED_R]         = {"SeedR", "0", "another starting point than 0"},
    [SEED_I]         = {"SeedI", "0", "another starting point than 0"},
    [STRETCH]        = {"StretchAmount", "0", "a stretch"},
    [OLD_ROTATE]     = {"Rotate", "0", "an old version's rotation"},
    [BAILOUT_NORM]   = {"BailoutNormPreset", "1", "the bailout's shape"},
    [BAILOUT_RE]     = {"real", "1", "the bailout's width"},
    [BAILOUT_IM]     = {"imag", "1", "the bailout's height"},
    [SLOPES]         = {"Slopes", "0", "the shading of slopes"},
    [MULTI_COLOR]    = {"MultiColor", "0", "waves of colour"},
    [TEXTURE]        = {"TextureEnabled", "0", "a texture"},
    [OPENGL]         = {"UseOpenGL", "0", "a shader"},
};
// clang-format on

typedef struct {
    const char *values[KEY_COUNT];
} Location;

static Location read_lines(char *text) {
    Location location;
    for (Key key = 0; key < KEY_COUNT; key++)
        location.values[key] = KEYS[key].usual;
    while (*text) {
        char *line = jv_text_split_off(&text, "\n");
        const char *name = jv_text_split_off(&line, ":");
        for (Key key = 0; *line && key < KEY_COUNT; key++)
            if (jv_text_is(name, KEYS[key].name))
                location.values[key] = line + strspn(line, " ");
    }
    return location;
}

// Whether one of the keys that have a `meaning` has its usual value, which is 0 or 1.
static bool is_usual(const Location *location, Key key) {
    return jv_import_equals(location->values[key], jv_import_equals(KEYS[key].usual, 1));
}

static bool read_real(double *number, const Location *location, Key key, JvError *error) {
    return jv_import_real(number, KEYS[key].name, location->values[key], error);
}

static bool read_formula(JvScene *scene, const Location *location, JvError *error) {
    for (Key key = FRACTAL_TYPE; key <= SEED_I; key++)
        if (!is_usual(location, key))
            return jv_fail(error, JV_BAD_INPUT, "%s %s is %s", KEYS[key].name,
                           jv_text_excerpt(location->values[key]).text, KEYS[key].meaning);
    for (scene->power = JV_MIN_POWER; scene->power <= JV_MAX_POWER; scene->power++)
        if (jv_import_equals(location->values[POWER], scene->power))
            return true;
    return jv_fail(error, JV_BAD_INPUT, "Power %s cannot be drawn: it must be from %d to %d",
                   jv_text_excerpt(location->values[POWER]).text, JV_MIN_POWER, JV_MAX_POWER);
}

static bool read_view(JvImportedScene *import, const Location *location, JvError *error) {
    for (Key key = RE; key <= ZOOM; key++)
        if (!location->values[key])
            return jv_fail(error, JV_BAD_INPUT,
                           "it has no %s, and a location needs Re, Im and Zoom", KEYS[key].name);
    JvComplex *center = &import->scene.center;
    double angle, points_up;
    if (!jv_import_decimal(&center->re, "Re", location->values[RE], error) ||
        !jv_import_decimal(&center->im, "Im", location->values[IM], error) ||
        !jv_import_radius(import, "Zoom", location->values[ZOOM], 2, -1, error) ||
        !read_real(&angle, location, ROTATE_ANGLE, error) ||
        !read_real(&points_up, location, IMAG_POINTS_UP, error))
        return false;
    if (points_up == 0)
        jv_import_conjugate(center);
    jv_import_rotation(import, angle);
    return true;
}

static bool read_limits(JvImportedScene *import, const Location *location, JvError *error) {
    enum { TWO = 1, LOWEST = 2, CUSTOM = 3 };
    // Before there were presets, the method of smoothing chose among the same ones.
    const char *preset =
        location->values[location->values[BAILOUT_PRESET] ? BAILOUT_PRESET : SMOOTH_METHOD];
    double bailout = 10000;
    if (jv_import_equals(preset, TWO))
        bailout = 2;
    else if (jv_import_equals(preset, LOWEST))
        bailout = exp2(1.0 / (import->scene.power - 1));
    else if (jv_import_equals(preset, CUSTOM) &&
             !read_real(&bailout, location, BAILOUT_CUSTOM, error))
        return false;
    jv_import_bailout(import, bailout);
    return !location->values[ITERATIONS] ||
           jv_import_iterations(import, "Iterations", location->values[ITERATIONS], error);
}

// The position in a palette of 1024 is f(count) / IterDiv + ColorOffset, and ColorMethod chooses f.
static bool read_coloring(JvImportedScene *import, const Location *location, JvError *error) {
    static const struct {
        int number;
        JvColoring coloring;
        double exponent; // As in a JvRamp.
    } methods[] = {{0, JV_COLORING_SMOOTH, 1},       {1, JV_COLORING_SMOOTH, 1.0 / 2},
                   {2, JV_COLORING_SMOOTH, 1.0 / 3}, {11, JV_COLORING_SMOOTH, 1.0 / 4},
                   {3, JV_COLORING_SMOOTH, 0},       {5, JV_COLORING_DISTANCE, 0},
                   {7, JV_COLORING_DISTANCE, 0},     {8, JV_COLORING_DISTANCE, 0}};
    double divisor, offset;
    if (!read_real(&divisor, location, ITER_DIV, error) ||
        !read_real(&offset, location, COLOR_OFFSET, error))
        return false;
    JvRamp ramp = {.colors = 1024, .start = offset, .rate = 1 / divisor, .gain = 1 / divisor};
    import->scene.offset = fmod(offset / ramp.colors, 1);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        if (!jv_import_equals(location->values[COLOR_METHOD], methods[i].number))
            continue;
        import->scene.coloring = methods[i].coloring;
        ramp.exponent = methods[i].exponent;
        if (methods[i].coloring == JV_COLORING_SMOOTH)
            jv_ramp_fit(&import->scene, &ramp);
        return true;
    }
    jv_import_leave_out(import, "ColorMethod %s",
                        jv_text_excerpt(location->values[COLOR_METHOD]).text);
    return true;
}

bool jv_kfr_read(JvImportedScene *import, char *text, JvError *error) {
    Location location = read_lines(text);
    if (!read_formula(&import->scene, &location, error) || !read_view(import, &location, error) ||
        !read_limits(import, &location, error))
        return false;
    for (Key key = STRETCH; key < KEY_COUNT; key++)
        if (!is_usual(&location, key))
            jv_import_leave_out(import, "%s (%s)", KEYS[key].meaning, KEYS[key].name);
    if (!location.values[COLORS])
        return true;
    if (jv_colors_parse_kfr(&import->scene.palette, location.values[COLORS], error))
        return read_coloring(import, &location, error);
    jv_import_leave_out(import, "its palette (%s)", error->message);
    return true;
}
