// The settings table. To add a setting, add a field to JvScene, give it a default in
// jv_scene_default, and add a row here.
#include "common/settings/settings.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/values.h"

// What a setting decides: which part of which set is drawn, how it is drawn, or what lies over it.
typedef enum { VIEW, DRAWING, OVERLAY } Role;

struct JvSetting {
    const char *name;
    size_t offset, size; // Of its field in JvScene.
    Role role;
    const JvValueType *type;
    JvRange range;
    const char *help;
};

// Each list is in the order of its enum.
static const char *const SETS[] = {"julia", "mandelbrot", nullptr};
static const char *const COLORINGS[] = {"smooth", "distance", "bands", "binary",
                                        "book",   "work",     "idle",  nullptr};
static const char *const KERNELS[] = {"auto", "book", "textbook", "unrolled", "tuned", nullptr};
static const char *const ARITHMETICS[] = {"auto", "float", "double", "perturbed", nullptr};
const char *const JV_BACKEND_NAMES[] = {"auto", "cuda", "copy", "cpu", nullptr};
static const char *const ANSWERS[] = {"yes", "no", nullptr};
static const char *const AUTO[] = {"auto", nullptr};
static const char *const NONE[] = {"none", nullptr};

// A setting has the name of its field.
#define FIELD(name) #name, offsetof(JvScene, name), sizeof(JvScene){}.name
#define MAP_FIELD(name) "map-" #name, offsetof(JvScene, map_##name), sizeof(JvScene){}.map_##name

// clang-format off
static const JvSetting SETTINGS[] = {
    {FIELD(set), VIEW, &jv_word_type, {.words = SETS},
     "julia (the pixel is z) or mandelbrot (the pixel is c)"},
    {FIELD(power), VIEW, &jv_integer_type, {.min = JV_MIN_POWER, .max = JV_MAX_POWER},
     "the d in z^d + c, from 2 to 8"},
    {FIELD(c), VIEW, &jv_complex_type, {.min = -JV_MAX_COORDINATE, .max = JV_MAX_COORDINATE},
     "the c in z^d + c, or a name: rabbit, cardioid 2/5, bulb 1/3"},
    {FIELD(center), VIEW, &jv_complex_type, {.min = -JV_MAX_COORDINATE, .max = JV_MAX_COORDINATE},
     "the point in the middle of the view"},
    {FIELD(radius), VIEW, &jv_radius_type, {.max = JV_MAX_COORDINATE},
     "half the shorter side of the view"},
    {FIELD(rotation), VIEW, &jv_real_type, {.min = -JV_MAX_ANGLE, .max = JV_MAX_ANGLE},
     "degrees to turn the picture, counter-clockwise"},
    {FIELD(iterations), DRAWING, &jv_integer_type, {1, JV_MAX_ITERATIONS, AUTO},
     "the most steps that a point is given to escape"},
    {FIELD(bailout), DRAWING, &jv_real_type, {.min = JV_MIN_BAILOUT, .max = JV_MAX_BAILOUT},
     "the |z| beyond which a point has escaped"},
    {FIELD(coloring), DRAWING, &jv_word_type, {.words = COLORINGS},
     "smooth, distance, bands, binary, book, work or idle"},
    {FIELD(palette), DRAWING, &jv_palette_type, {.min = 0},
     "a name, a list of hex colours, or a .map, .par or .kfr file"},
    {FIELD(density), DRAWING, &jv_real_type, {.min = JV_MIN_DENSITY, .max = JV_MAX_DENSITY},
     "how fast the colours go by"},
    {FIELD(offset), DRAWING, &jv_real_type, {.min = -JV_MAX_ANGLE, .max = JV_MAX_ANGLE},
     "where in the palette the colours start, in turns"},
    {FIELD(samples), DRAWING, &jv_integer_type, {1, JV_MAX_SAMPLES, AUTO},
     "points averaged in each pixel, up to 64"},
    {FIELD(size), DRAWING, &jv_size_type, {.min = 1, .max = JV_MAX_SIDE},
     "width and height in pixels"},
    {FIELD(follow), DRAWING, &jv_word_type, {.words = ANSWERS},
     "yes or no: whether a zoomed view moves with the set when c changes"},
    {FIELD(show), OVERLAY, &jv_show_type, {.min = 0},
     "none, or any of map orbit rays labels grid status verdict timings"},
    {FIELD(point), OVERLAY, &jv_complex_type, {-JV_MAX_COORDINATE, JV_MAX_COORDINATE, NONE},
     "the point whose orbit is shown"},
    {FIELD(rays), OVERLAY, &jv_angles_type, {.min = 0},
     "the angles of external rays, in turns, such as 1/7 2/7 4/7"},
    {MAP_FIELD(center), OVERLAY, &jv_complex_type, {-JV_MAX_COORDINATE, JV_MAX_COORDINATE, AUTO},
     "the point in the middle of the map, which shows the other plane"},
    {MAP_FIELD(radius), OVERLAY, &jv_radius_type, {0, JV_MAX_COORDINATE, AUTO},
     "half the shorter side of the map"},
    {MAP_FIELD(rotation), OVERLAY, &jv_real_type, {.min = -JV_MAX_ANGLE, .max = JV_MAX_ANGLE},
     "degrees to turn the map, counter-clockwise"},
    {FIELD(caption), OVERLAY, &jv_caption_type, {.max = JV_MAX_CAPTION_BYTES},
     "a line of text to show with the picture"},
    {FIELD(kernel), DRAWING, &jv_word_type, {.words = KERNELS},
     "book, textbook, unrolled or tuned"},
    {FIELD(block), DRAWING, &jv_block_type, {.min = 1, .max = JV_MAX_BLOCK_THREADS},
     "threads in a block of the textbook kernel"},
    {FIELD(arithmetic), DRAWING, &jv_word_type, {.words = ARITHMETICS},
     "float, double or perturbed"},
};
// clang-format on

constexpr int SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS;
static_assert(SETTING_COUNT <= JV_MAX_SETTINGS, "raise JV_MAX_SETTINGS");

int jv_setting_count(void) {
    return SETTING_COUNT;
}

const JvSetting *jv_setting_at(int index) {
    assert(index >= 0 && index < SETTING_COUNT);
    return &SETTINGS[index];
}

static const JvSetting *find(const char *name) {
    for (const JvSetting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        if (jv_text_is(name, setting->name))
            return setting;
    return nullptr;
}

const JvSetting *jv_setting_find(const char *name, JvError *error) {
    const JvSetting *found = find(name), *nearest = SETTINGS;
    if (found)
        return found;
    for (const JvSetting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        if (jv_text_distance(name, setting->name) < jv_text_distance(name, nearest->name))
            nearest = setting;
    jv_fail(error, JV_BAD_INPUT, "there is no setting '%s'; the nearest is '%s'",
            jv_text_excerpt(name).text, nearest->name);
    return nullptr;
}

JvSettingBits jv_setting_bit(const JvSetting *setting) {
    assert(setting >= SETTINGS && setting < SETTINGS + SETTING_COUNT);
    return (JvSettingBits)1 << (setting - SETTINGS);
}

JvSettingBits jv_setting_named(const char *name) {
    const JvSetting *setting = find(name);
    return setting ? jv_setting_bit(setting) : 0;
}

static JvSettingBits settings_with(Role role) {
    JvSettingBits bits = 0;
    for (int i = 0; i < SETTING_COUNT; i++)
        if (SETTINGS[i].role == role)
            bits |= jv_setting_bit(&SETTINGS[i]);
    return bits;
}

JvSettingBits jv_settings_of_view(void) {
    return settings_with(VIEW);
}

const char *jv_setting_name(const JvSetting *setting) {
    return setting->name;
}

const char *jv_setting_help(const JvSetting *setting) {
    return setting->help;
}

const char *const *jv_setting_words(const JvSetting *setting) {
    return setting->range.words;
}

bool jv_setting_goes_first(const JvSetting *setting) {
    return setting->offset == offsetof(JvScene, power);
}

static const void *value_in(const JvScene *scene, const JvSetting *setting) {
    return (const char *)scene + setting->offset;
}

bool jv_setting_parse(const JvSetting *setting, JvScene *scene, const char *text, JvError *error) {
    jv_text_skip_spaces(&text);
    bool named = setting->offset == offsetof(JvScene, c) && jv_named_c_is_name(text);
    bool parsed =
        named ? jv_named_c_parse(&scene->c, text, scene->power, error)
              : setting->type->parse((char *)scene + setting->offset, text, &setting->range, error);
    return parsed || jv_fail(error, error->status, "%s: %s", setting->name, error->message);
}

char *jv_setting_print(char text[JV_VALUE_TEXT_SIZE], const JvSetting *setting,
                       const JvScene *scene) {
    setting->type->print(text, value_in(scene, setting), &setting->range);
    return text;
}

bool jv_setting_equal(const JvSetting *setting, const JvScene *a, const JvScene *b) {
    const void *x = value_in(a, setting), *y = value_in(b, setting);
    return setting->type->equal ? setting->type->equal(x, y) : memcmp(x, y, setting->size) == 0;
}

void jv_settings_copy(JvScene *to, const JvScene *from, JvSettingBits which) {
    JvScene mixed = *to; // It only borrows from the two scenes, so it is not counted or cleared.
    for (const JvSetting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        if (which & jv_setting_bit(setting))
            memcpy((char *)&mixed + setting->offset, value_in(from, setting), setting->size);
    jv_scene_copy(to, &mixed);
}

bool jv_settings_refuse_line(const char *line, JvError *error) {
    return jv_fail(error, JV_BAD_INPUT, "'%s' is not of the form name = value, such as c = -1",
                   jv_text_excerpt(line).text);
}

bool jv_settings_apply_line(JvScene *scene, const char *line, JvError *error) {
    jv_text_skip_spaces(&line);
    const char *value = line + strcspn(line, "= \t");
    JvExcerpt name = jv_text_excerpt(line);
    name.text[strcspn(name.text, "= \t")] = '\0';
    jv_text_skip_spaces(&value);
    if (!jv_text_take(&value, "="))
        return jv_settings_refuse_line(line, error);
    const JvSetting *setting = jv_setting_find(name.text, error);
    return setting && jv_setting_parse(setting, scene, value, error);
}

JvSettingBits jv_settings_differing(const JvScene *a, const JvScene *b) {
    JvSettingBits bits = 0;
    for (int i = 0; i < SETTING_COUNT; i++)
        if (!jv_setting_equal(&SETTINGS[i], a, b))
            bits |= jv_setting_bit(&SETTINGS[i]);
    return bits;
}

bool jv_settings_equal(const JvScene *a, const JvScene *b) {
    return !jv_settings_differing(a, b);
}

bool jv_settings_same_picture(const JvScene *a, const JvScene *b) {
    JvSettingBits unseen = settings_with(OVERLAY);
    if (a->set == JV_SET_MANDELBROT)
        unseen |= jv_setting_named("c");
    return !(jv_settings_differing(a, b) & ~unseen);
}

const char *jv_kernel_name(JvKernel kernel) {
    assert((size_t)kernel < sizeof KERNELS / sizeof *KERNELS - 1);
    return KERNELS[kernel];
}

const char *jv_arithmetic_name(JvArithmetic arithmetic) {
    assert((size_t)arithmetic < sizeof ARITHMETICS / sizeof *ARITHMETICS - 1);
    return ARITHMETICS[arithmetic];
}

bool jv_backend_parse(JvBackendChoice *backend, const char *text, JvError *error) {
    return jv_word_type.parse(backend, text, &(JvRange){.words = JV_BACKEND_NAMES}, error);
}
