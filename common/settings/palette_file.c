// Finds and reads the files that a palette may come from.
#include "common/settings/palette_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/platform/platform.h"
#include "common/settings/foreign_colors.h"
#include "common/settings/foreign_text.h"
#include "common/settings/scene_text.h"

enum { MAX_MAP_BYTES = 256 << 10 }; // Each entry of a .par may name one.

static char *read_stream(FILE *stream, size_t limit, JvError *error) {
    char *bytes = malloc(limit + 1), *text = nullptr;
    size_t size = bytes ? fread(bytes, 1, limit + 1, stream) : 0;
    if (!bytes)
        jv_fail(error, JV_FAILED, "out of memory");
    else if (ferror(stream))
        jv_fail(error, JV_BAD_INPUT, "%s", strerror(errno));
    else if (size > limit)
        jv_fail(error, JV_BAD_INPUT, "it is larger than %zu KiB", limit >> 10);
    else
        text = jv_foreign_text_clean(bytes, size, error);
    free(bytes);
    return text;
}

// The file's clean text, which the caller frees. NULL on failure.
static char *read_text(const char *name, size_t limit, JvError *error) {
    bool special = jv_path_is_special(name); // Just to open a pipe would wait for its writer.
    FILE *stream = special ? nullptr : fopen(name, "rb");
    if (!stream) {
        jv_fail(error, JV_BAD_INPUT, "%s", special ? "it is no ordinary file" : strerror(errno));
        return nullptr;
    }
    char *text = read_stream(stream, limit, error);
    fclose(stream);
    return text;
}

static bool read_map(JvPalette *palette, const char *name, JvError *error) {
    char *text = read_text(name, MAX_MAP_BYTES, error);
    bool read = text && jv_foreign_colors_map(palette, text, error);
    free(text);
    return read;
}

// What follows the last of the `separators`.
static const char *after_last(const char *text, const char *separators) {
    const char *end = text + strlen(text);
    while (end > text && !strchr(separators, end[-1]))
        end--;
    return end;
}

// DOS ignores letter case, so the file may be spelt as it is named, or all in either case.
typedef enum { AS_NAMED, LOWER_CASE, UPPER_CASE, SPELLINGS } Spelling;

static void respell(char *name, Spelling spelling) {
    for (; *name; name++)
        if (spelling == LOWER_CASE && *name >= 'A' && *name <= 'Z')
            *name += 'a' - 'A';
        else if (spelling == UPPER_CASE && *name >= 'a' && *name <= 'z')
            *name -= 'a' - 'A';
}

// Any folder in `map_name` was on its author's disk, and is dropped.
bool jv_palette_file_par_map(JvPalette *palette, const char *map_name, const char *par_name,
                             JvError *error) {
    static const char *const folders[] = {"", "../map/"};
    const char *name = after_last(map_name, "/\\:");
    const char *extension = strchr(name, '.') ? "" : ".map";
    int par_folder = (int)(after_last(par_name, "/") - par_name);
    for (size_t i = 0; i < sizeof folders / sizeof *folders * SPELLINGS; i++) {
        char *path = jv_text_format("%.*s%s%s%s", par_folder, par_name, folders[i / SPELLINGS],
                                    name, extension);
        if (!path)
            return jv_fail(error, JV_FAILED, "out of memory");
        respell(path + strlen(path) - strlen(name) - strlen(extension), i % SPELLINGS);
        bool found = jv_path_exists(path);
        bool read = found && read_map(palette, path, error);
        free(path);
        if (found)
            return read || jv_fail(error, error->status, "%s%s: %s", jv_text_excerpt(name).text,
                                   extension, error->message);
    }
    return jv_fail(error, JV_BAD_INPUT, "%s%s is neither beside the file nor in ../map",
                   jv_text_excerpt(name).text, extension);
}

bool jv_palette_file_par_colors(JvPalette *palette, const char *value, const char *par_name,
                                JvError *error) {
    return jv_text_take(&value, "@") ? jv_palette_file_par_map(palette, value, par_name, error)
                                     : jv_foreign_colors_packed(palette, value, error);
}

static bool read_par(JvPalette *palette, char *text, const char *name, JvError *error) {
    jv_foreign_text_join(text);
    while (*text) {
        const char *word = jv_foreign_text_take(&text, " \n{}");
        if (jv_text_take(&word, "colors="))
            return jv_palette_file_par_colors(palette, word, name, error);
    }
    return jv_fail(error, JV_BAD_INPUT, "none of its entries has colors=");
}

static bool read_kfr(JvPalette *palette, char *text, JvError *error) {
    while (*text) {
        char *line = jv_foreign_text_take(&text, "\n");
        if (jv_text_is(jv_foreign_text_take(&line, ":"), "Colors"))
            return jv_foreign_colors_kfr(palette, line, error);
    }
    return jv_fail(error, JV_BAD_INPUT, "it has no line of Colors");
}

bool jv_palette_file_is_name(const char *text) {
    return jv_text_has_extension(text, ".map") || jv_text_has_extension(text, ".par") ||
           jv_text_has_extension(text, ".kfr");
}

bool jv_palette_file_read(JvPalette *palette, const char *name, JvError *error) {
    if (jv_text_has_extension(name, ".map"))
        return read_map(palette, name, error);
    char *text = read_text(name, JV_MAX_SCENE_BYTES, error);
    bool read = text && (jv_text_has_extension(name, ".par") ? read_par(palette, text, name, error)
                                                             : read_kfr(palette, text, error));
    free(text);
    return read;
}
