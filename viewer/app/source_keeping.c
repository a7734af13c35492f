// Keeps a tour's source and step for --resume, as notes that are named after their options.
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/last_view.h"
#include "common/platform/platform.h"
#include "viewer/app/source.h"

enum { SOURCE_NOTES = 5 }; // Besides the settings.

// So that --resume works from any folder. The caller frees it.
static char *full_path(const char *name) {
    char *folder = name[0] == '/' ? nullptr : jv_path_current_folder();
    char *path = folder ? jv_text_format("%s/%s", folder, name) : jv_text_format("%s", name);
    free(folder);
    return path;
}

static bool keep_notes(const Source *source, const JvTour *tour, int step, JvError *error) {
    char number[16];
    snprintf(number, sizeof number, "%d", step + 1);
    char *path = source->file ? full_path(source->file) : nullptr;
    JvNote notes[SOURCE_NOTES + JV_MAX_SETTINGS] = {
        {"file", path},   {"tour", source->built_in}, {"entry", source->entry},
        {"step", number}, {"preset", source->preset},
    };
    // As the settings came out, and not as they were typed: a palette's file may be gone by then.
    char *values[JV_MAX_SETTINGS] = {0};
    JvScene first;
    jv_tour_first(tour, &first);
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        values[row] = source->settings[row] ? jv_setting_print(setting, &first) : nullptr;
        notes[SOURCE_NOTES + row] = (JvNote){jv_setting_name(setting), values[row]};
    }
    bool kept = jv_last_view_keep_notes(notes, SOURCE_NOTES + jv_setting_count(), error);
    for (int row = 0; row < jv_setting_count(); row++)
        free(values[row]);
    free(path);
    return kept;
}

bool source_keep(const Source *source, const JvTour *tour, int step, const JvScene *scene,
                 JvError *error) {
    return jv_last_view_keep(scene, error) &&
           (jv_tour_count(tour) > 1 ? keep_notes(source, tour, step, error)
                                    : jv_last_view_keep_notes(nullptr, 0, error));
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
