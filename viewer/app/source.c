// Loads the tour that a command line names: the preset, then the file, then the settings.
#include "viewer/app/source.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/files/last_view.h"
#include "common/files/scene_file.h"
#include "common/platform/platform.h"
#include "common/scene/scene.h"
#include "common/scene/view.h"
#include "common/settings/presets.h"
#include "common/settings/values.h"
#include "viewer/terminal/terminal.h"

extern const char embedded_julia_tour[], embedded_gpu_tour[], embedded_deep_tour[];

const char *const BUILT_IN_TOURS[] = {"julia", "gpu", "deep", nullptr};
static const char *const TEXTS[] = {embedded_julia_tour, embedded_gpu_tour, embedded_deep_tour};

JvSettingBits source_settings(const Source *source) {
    JvSettingBits bits = 0;
    for (int row = 0; row < jv_setting_count(); row++)
        if (source->settings[row])
            bits |= jv_setting_bit(jv_setting_at(row));
    return bits;
}

// Either the settings that go first, or the others.
static bool apply_settings(const Source *source, JvScene *scene, bool first, JvError *error) {
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        if (source->settings[row] && jv_setting_goes_first(setting) == first &&
            !jv_setting_parse(setting, scene, source->settings[row], error))
            return jv_fail(error, error->status, "--%s", error->message);
    }
    return true;
}

bool source_apply_settings(const Source *source, JvScene *scene, JvError *error) {
    return apply_settings(source, scene, true, error) &&
           apply_settings(source, scene, false, error);
}

bool source_base(const Source *source, JvScene *scene, JvError *error) {
    jv_scene_default(scene);
    if (source->preset) {
        const JvPreset *preset = jv_preset_find(source->preset, error);
        if (!preset)
            return false;
        jv_preset_apply(preset, scene);
    }
    return apply_settings(source, scene, true, error); // The file may give c by a name.
}

static bool gives_view(JvSettingBits given) {
    return given & (jv_setting_named("center") | jv_setting_named("radius"));
}

bool source_leaves_view_open(const Source *source) {
    return !source->file && !source->built_in && !source->preset &&
           !gives_view(source_settings(source));
}

void source_take_in_set(JvScene *scene, JvSettingBits given) {
    if (!gives_view(given))
        jv_view_show_set(scene);
    if (!(given & jv_setting_named("bailout")) && !jv_bailout_is_chosen(scene)) // As by a preset.
        scene->bailout = jv_bailout_automatic(scene);
}

// A file means the same whatever it leaves out, so only a scene without one is completed.
static bool complete(const Source *source, JvScene *scene, JvError *error) {
    if (source->file || source->built_in)
        return true;
    if (!source_apply_settings(source, scene, error))
        return false;
    JvSettingBits of_preset = source->preset ? jv_setting_named("radius") : 0;
    source_take_in_set(scene, source_settings(source) | of_preset);
    return true;
}

static const char *built_in_text(const char *name, JvError *error) {
    int index = 0;
    if (jv_word_type.parse(&index, name, &(JvRange){.words = BUILT_IN_TOURS}, error))
        return TEXTS[index];
    jv_fail(error, error->status, "--tour: %s; a tour file needs no --tour", error->message);
    return nullptr;
}

static JvTour *read_text(const char *text, const JvScene *base, JvError *error) {
    size_t size = strlen(text);
    JV_SCOPED_MEMORY char *copy = jv_allocate(size + 1, error);
    return copy ? jv_tour_text_read(base, memcpy(copy, text, size + 1), size, "", error) : nullptr;
}

static JvTour *read_file(const Source *source, const JvScene *base, JvError *error) {
    JvSceneFile file = {source->file, source->entry, source->every_entry, nullptr};
    JvTour *tour = jv_scene_file_read(&file, base, error);
    for (const char *line = file.remarks; line && *line; line = strchr(line, '\n') + 1)
        report("%.200s: %.*s", file.name, (int)strcspn(line, "\n"), line);
    free(file.remarks);
    return tour;
}

static JvTour *read_tour(const Source *source, const JvScene *base, JvError *error) {
    if (source->file)
        return read_file(source, base, error);
    const char *text = source->built_in ? built_in_text(source->built_in, error) : "";
    return text ? read_text(text, base, error) : nullptr;
}

JvTour *source_load(const Source *source, JvError *error) {
    JV_LOCAL_SCENE(scene);
    if (!source_base(source, &scene, error) || !complete(source, &scene, error))
        return nullptr;
    JvTour *tour = read_tour(source, &scene, error);
    if (!tour)
        return nullptr;
    jv_tour_first(tour, &scene);
    if (source_apply_settings(source, &scene, error)) {
        jv_tour_fix(tour, &scene, source_settings(source));
        return tour;
    }
    jv_tour_destroy(tour);
    return nullptr;
}

// ---- For --resume, the source and the step are kept as notes that are named after their options

// So that --resume works from any folder. The caller frees it.
static char *full_path(const char *name) {
    JV_SCOPED_MEMORY char *folder = name[0] == '/' ? nullptr : jv_path_current_folder();
    return folder ? jv_text_format("%s/%s", folder, name) : jv_text_format("%s", name);
}

static void add_notes(JvGrowingText *notes, const Source *source, const JvTour *tour, int step) {
    char value[JV_VALUE_TEXT_SIZE];
    snprintf(value, sizeof value, "%d", step + 1);
    JV_SCOPED_MEMORY char *path = source->file ? full_path(source->file) : nullptr;
    jv_last_view_add_note(notes, "file", path);
    jv_last_view_add_note(notes, "tour", source->built_in);
    jv_last_view_add_note(notes, "entry", source->entry);
    jv_last_view_add_note(notes, "step", value);
    jv_last_view_add_note(notes, "preset", source->preset);
    // As the settings came out, and not as they were typed: a palette's file may be gone by then.
    JV_LOCAL_SCENE(first);
    jv_tour_first(tour, &first);
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        if (source->settings[row])
            jv_last_view_add_note(notes, jv_setting_name(setting),
                                  jv_setting_print(value, setting, &first));
    }
}

bool source_keep(const Source *source, const JvTour *tour, int step, const JvScene *scene,
                 JvError *error) {
    if (!jv_last_view_save(scene, error))
        return false;
    JvGrowingText notes = {0};
    if (jv_tour_count(tour) > 1)
        add_notes(&notes, source, tour, step);
    return jv_last_view_save_notes(&notes, error);
}

static void recall(const char **text, const char *notes, const char *name) {
    if (!*text)
        *text = jv_last_view_note(notes, name);
}

char *source_recall(Source *source, int *step) {
    char *notes = jv_last_view_load_notes();
    if (!notes)
        return nullptr;
    recall(&source->file, notes, "file");
    recall(&source->built_in, notes, "tour");
    recall(&source->entry, notes, "entry");
    recall(&source->preset, notes, "preset");
    for (int row = 0; row < jv_setting_count(); row++)
        recall(&source->settings[row], notes, jv_setting_name(jv_setting_at(row)));
    source->every_entry = true;
    const char *number = jv_last_view_note(notes, "step");
    long kept = number ? strtol(number, nullptr, 10) : 1;
    *step = kept >= 1 && kept <= JV_MAX_STEPS ? (int)kept - 1 : 0;
    return notes;
}
