// The scenes of juliaview.h: the settings table and the scene files that the program uses.
#include "common/juliaview.h"

#include <math.h>
#include <stdlib.h>

#include "common/api/call.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/scene_file.h"
#include "common/scene/decimal.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"

const char *jv_version(void) {
    return JV_VERSION;
}

JvScene *jv_scene_create(JvError *error) {
    JvCall call = jv_call_enter(false);
    JvScene *scene = calloc(1, sizeof *scene);
    if (scene)
        jv_scene_default(scene);
    else
        jv_fail(&call.error, JV_FAILED, "there is not enough memory for a scene");
    jv_call_leave(&call, scene != nullptr, error);
    return scene;
}

void jv_scene_destroy(JvScene *scene) {
    if (scene)
        jv_scene_clear(scene);
    free(scene);
}

static const JvSetting *find_setting(JvCall *call, const JvScene *scene, const char *name) {
    return jv_call_needs(call, scene, "the scene") && jv_call_needs(call, name, "the name")
               ? jv_setting_find(name, &call->error)
               : nullptr;
}

static bool set_preset(JvCall *call, JvScene *scene, const char *name) {
    const JvPreset *preset = jv_preset_find(name, &call->error);
    if (preset)
        jv_preset_apply(preset, scene);
    return preset != nullptr;
}

static bool set_text(JvCall *call, JvScene *scene, const char *name, const char *value) {
    if (scene && name && jv_text_is(name, "preset"))
        return set_preset(call, scene, value);
    const JvSetting *setting = find_setting(call, scene, name);
    return setting && jv_setting_parse(setting, scene, value, &call->error);
}

bool jv_scene_set(JvScene *scene, const char *name, const char *value, JvError *error) {
    JvCall call = jv_call_enter(false);
    bool set = jv_call_needs(&call, value, "the value") && set_text(&call, scene, name, value);
    return jv_call_leave(&call, set, error);
}

static bool set_number(JvCall *call, JvScene *scene, const char *name, double re, double im) {
    if (!isfinite(re) || !isfinite(im))
        return jv_fail(&call->error, JV_BAD_INPUT, "%g%+gi is not a finite number", re, im);
    JV_LOCAL_COMPLEX(number);
    jv_decimal_from_double(&number.re, re);
    jv_decimal_from_double(&number.im, im);
    char text[JV_COMPLEX_TEXT_SIZE];
    jv_complex_print(text, sizeof text, &number);
    return set_text(call, scene, name, text);
}

bool jv_scene_set_number(JvScene *scene, const char *name, double re, double im, JvError *error) {
    JvCall call = jv_call_enter(false);
    return jv_call_leave(&call, set_number(&call, scene, name, re, im), error);
}

char *jv_scene_get(const JvScene *scene, const char *name, JvError *error) {
    JvCall call = jv_call_enter(false);
    const JvSetting *setting = find_setting(&call, scene, name);
    char text[JV_VALUE_TEXT_SIZE];
    char *value = setting ? jv_text_format("%s", jv_setting_print(text, setting, scene)) : nullptr;
    if (setting && !value)
        jv_fail(&call.error, JV_FAILED, "there is not enough memory for the value");
    jv_call_leave(&call, value != nullptr, error);
    return value;
}

static bool needs_scene_and_path(JvCall *call, const JvScene *scene, const char *path) {
    return jv_call_needs(call, scene, "the scene") && jv_call_needs(call, path, "the path");
}

bool jv_scene_load(JvScene *scene, const char *path, char **remarks, JvError *error) {
    JvCall call = jv_call_enter(false);
    JvSceneFile file = {.name = path};
    JvTour *tour = needs_scene_and_path(&call, scene, path)
                       ? jv_scene_file_read(&file, scene, &call.error)
                       : nullptr;
    bool loaded = tour != nullptr;
    if (loaded)
        jv_tour_first(tour, scene);
    jv_tour_destroy(tour);
    if (remarks)
        *remarks = file.remarks;
    else
        free(file.remarks);
    return jv_call_leave(&call, loaded, error);
}

// Under another name, such as that of the picture it came from, the text would not open again.
static bool is_scene_name(const char *path, JvError *error) {
    return jv_text_has_extension(path, ".scene") ||
           jv_fail(error, JV_BAD_INPUT, "cannot write '%.400s': a scene file's name ends in .scene",
                   path);
}

bool jv_scene_save(const JvScene *scene, const char *path, JvError *error) {
    JvCall call = jv_call_enter(false);
    bool saved = needs_scene_and_path(&call, scene, path) && is_scene_name(path, &call.error) &&
                 jv_scene_file_write(scene, path, &call.error);
    return jv_call_leave(&call, saved, error);
}
