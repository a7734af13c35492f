// Writes imported pictures as scene or tour text, with remarks for the user.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/scene_text.h"
#include "common/settings/settings.h"

enum { MAX_ENTRY_REMARKS = 100 };

static const char *const SETTINGS[] = {"set",      "power",    "c",          "center",
                                       "radius",   "rotation", "iterations", "bailout",
                                       "coloring", "palette",  "density",    "offset"};

// The value is also parsed back into `scratch`, which checks it against the setting's limits.
static bool append_setting(JvGrowingText *text, const char *name, const JvScene *scene,
                           JvScene *scratch, JvError *error) {
    const JvSetting *setting = jv_setting_find(name, error);
    char value[JV_VALUE_TEXT_SIZE];
    jv_line_append(text, name, jv_setting_print(value, setting, scene));
    return jv_setting_parse(setting, scratch, value, error);
}

static void append_step_heading(JvGrowingText *text, const char *entry) {
    char caption[JV_MAX_CAPTION_BYTES + 1];
    snprintf(caption, sizeof caption, "%s", entry);
    jv_utf8_sanitize(caption);
    jv_text_append(text, "[step]\n");
    jv_line_append(text, "caption", caption);
}

bool jv_writer_add(JvWriter *writer, const JvImportedScene *import, const char *entry,
                   JvError *error) {
    assert(entry || !writer->is_tour);
    JvGrowingText *text = &writer->text;
    size_t old_length = text->length;
    if (writer->is_tour)
        append_step_heading(text, entry);
    JV_LOCAL_SCENE(scratch);
    jv_scene_copy(&scratch, &import->scene);
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        if (!append_setting(text, SETTINGS[i], &import->scene, &scratch, error)) {
            text->length = old_length;
            return false;
        }
    }
    if (*import->left_out && entry)
        jv_writer_remark(writer, JV_ABOUT_ENTRY, "left out of entry '%s': %s",
                         jv_text_excerpt(entry).text, import->left_out);
    else if (*import->left_out)
        jv_writer_remark(writer, JV_ABOUT_FILE, "left out: %s", import->left_out);
    return true;
}

bool jv_writer_add_palette(JvWriter *writer, const JvImportedScene *import, JvError *error) {
    JV_LOCAL_SCENE(scratch);
    jv_scene_copy(&scratch, &import->scene);
    return append_setting(&writer->text, "palette", &import->scene, &scratch, error);
}

void jv_writer_remark(JvWriter *writer, JvRemarkKind kind, const char *format, ...) {
    if (kind == JV_ABOUT_ENTRY && ++writer->remark_count > MAX_ENTRY_REMARKS)
        return;
    char line[sizeof(JvError) + 2 * sizeof(JvExcerpt)];
    JV_PRINT_ARGUMENTS(line, format);
    jv_utf8_sanitize(line);
    jv_text_append(&writer->remarks, "%s\n", line);
}

bool jv_writer_finish(JvWriter *writer, JvTranslation *translation, JvError *error) {
    if (writer->remark_count > MAX_ENTRY_REMARKS)
        jv_writer_remark(writer, JV_ABOUT_FILE,
                         "%d more remarks are not shown: open one entry to see its own",
                         writer->remark_count - MAX_ENTRY_REMARKS);
    *translation = (JvTranslation){jv_text_finish(&writer->text, error), writer->is_tour,
                                   jv_text_finish(&writer->remarks, error)};
    if (translation->text && translation->remarks)
        return true;
    jv_translation_free(translation);
    return false;
}

void jv_writer_free(JvWriter *writer) {
    free(writer->text.text);
    free(writer->remarks.text);
}

void jv_translation_free(JvTranslation *translation) {
    free(translation->text);
    free(translation->remarks);
    *translation = (JvTranslation){0};
}
