// Writes imported pictures as scene or tour text, with remarks for the user.
#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/scene_text.h"
#include "common/settings/settings.h"

enum { MAX_ENTRY_REMARKS = 100 };

static const char *const SETTINGS[] = {"set",      "power",    "c",          "center",
                                       "radius",   "rotation", "iterations", "bailout",
                                       "coloring", "palette",  "density",    "offset"};

// The buffer doubles when it is full, so the total time is linear in the length.
static void append(JvGrowingText *growing, const char *more) {
    size_t length = growing->length + strlen(more);
    if (length >= growing->room) {
        char *larger = realloc(growing->text, 2 * length + 1);
        if (!larger) {
            growing->failed = true;
            return;
        }
        growing->text = larger;
        growing->room = 2 * length + 1;
    }
    memcpy(growing->text + growing->length, more, strlen(more) + 1);
    growing->length = length;
}

// The value is also parsed back into `scratch`, which checks it against the setting's limits.
static bool append_setting(JvGrowingText *text, const char *name, const JvScene *scene,
                           JvScene *scratch, JvError *error) {
    const JvSetting *setting = jv_setting_find(name, error);
    char *value = jv_setting_print(setting, scene);
    if (!value)
        return jv_fail(error, JV_FAILED, "out of memory");
    append(text, name);
    append(text, " = ");
    append(text, value);
    append(text, "\n");
    bool valid = jv_setting_parse(setting, scratch, value, error);
    free(value);
    return valid;
}

static void append_step_heading(JvGrowingText *text, const char *entry) {
    char caption[JV_MAX_CAPTION_BYTES + 1];
    snprintf(caption, sizeof caption, "%s", entry);
    jv_utf8_sanitize(caption);
    char *line = jv_line_print("caption", caption);
    text->failed |= !line;
    append(text, "[step]\n");
    append(text, line ? line : "");
    free(line);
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
            append(text, "");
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
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    jv_utf8_sanitize(line);
    append(&writer->remarks, line);
    append(&writer->remarks, "\n");
}

bool jv_writer_finish(JvWriter *writer, JvTranslation *translation, JvError *error) {
    if (writer->remark_count > MAX_ENTRY_REMARKS)
        jv_writer_remark(writer, JV_ABOUT_FILE,
                         "%d more remarks are not shown: open one entry to see its own",
                         writer->remark_count - MAX_ENTRY_REMARKS);
    append(&writer->remarks, "");
    if (writer->text.failed || writer->remarks.failed)
        return jv_fail(error, JV_FAILED, "out of memory");
    *translation = (JvTranslation){writer->text.text, writer->is_tour, writer->remarks.text};
    *writer = (JvWriter){0};
    return true;
}

void jv_writer_free(JvWriter *writer) {
    free(writer->text.text);
    free(writer->remarks.text);
}
