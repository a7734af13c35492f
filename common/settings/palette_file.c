// Parses other viewers' lists of colours, and finds and reads the files that hold them.
#include "common/settings/palette_file.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/platform.h"
#include "common/settings/scene_text.h"

// Lists of colours

enum { FRACTINT_COLORS = 256, CHANNELS = 3 };

static const char DIGITS[] = "0123456789";

// Each channel is taken modulo 256.
static uint32_t color_of(unsigned long red, unsigned long green, unsigned long blue) {
    return (uint32_t)(red % 256 << 16 | green % 256 << 8 | blue % 256);
}

// The colours that have been read so far.
typedef struct {
    int count;
    uint32_t colors[JV_MAX_PALETTE_COLORS];
} ColorList;

static bool accept_colors(JvPalette *palette, const ColorList *read, JvError *error) {
    if (read->count < 2)
        return jv_fail(error, JV_BAD_INPUT, "it has fewer than two colours");
    jv_palette_set(palette, read->colors, read->count);
    return true;
}

static bool starts_with_number(const char *text) {
    text += strspn(text, " ");
    jv_text_take_any(&text, "+-");
    return jv_text_take_any(&text, DIGITS);
}

// Takes three whole numbers, each followed by any of the `separators`.
static bool take_channels(unsigned long channels[CHANNELS], const char **cursor,
                          const char *separators) {
    for (int i = 0; i < CHANNELS; i++) {
        if (!starts_with_number(*cursor))
            return false;
        char *end;
        channels[i] = strtoul(*cursor, &end, 10);
        *cursor = end + strspn(end, separators);
    }
    return true;
}

bool jv_colors_parse_map_file(JvPalette *palette, const char *text, JvError *error) {
    ColorList read = {0};
    for (int line = 1; *text && read.count < FRACTINT_COLORS; line++) {
        if (starts_with_number(text)) { // Any other line is blank, or a comment.
            unsigned long rgb[CHANNELS];
            if (!take_channels(rgb, &text, " "))
                return jv_fail(error, JV_BAD_INPUT,
                               "line %d: a colour is three whole numbers, as in 255 128 0", line);
            read.colors[read.count++] = color_of(rgb[0], rgb[1], rgb[2]);
        }
        text += strcspn(text, "\n");
        jv_text_take(&text, "\n");
    }
    return accept_colors(palette, &read, error);
}

// Takes one of the `digits`, and returns its index among them. Returns -1 if none comes next.
static int take_digit(const char **cursor, const char *digits) {
    const char *digit = strchr(digits, **cursor);
    return jv_text_take_any(cursor, digits) ? (int)(digit - digits) : -1;
}

// Takes two hex digits in either letter case, and returns their value. Returns -1 on failure.
static int take_hex_byte(const char **cursor) {
    int value = 0;
    for (int i = 0; i < 2; i++) {
        int digit = take_digit(cursor, "0123456789abcdefABCDEF");
        if (digit < 0)
            return -1;
        value = 16 * value + (digit < 16 ? digit : digit - 6);
    }
    return value;
}

// Fractint writes a colour as three digits in base 64. Its successor, Iterated Dynamics, can also
// write #rrggbb.
static bool take_packed_color(int rgb[CHANNELS], const char **cursor) {
    static const char base_64[] =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
    bool hex = jv_text_take(cursor, "#");
    for (int i = 0; i < CHANNELS; i++) {
        rgb[i] = hex ? take_hex_byte(cursor) : take_digit(cursor, base_64);
        if (rgb[i] < 0)
            return false;
    }
    return true;
}

// "<n>" between two colours stands for n colours that blend from one to the other. This takes it
// and returns n, or returns 0 if it does not come next.
static long take_gap(const char **cursor) {
    if (**cursor != '<' || !strspn(*cursor + 1, DIGITS))
        return 0;
    char *end;
    long gap = strtol(*cursor + 1, &end, 10);
    if (*end != '>')
        return 0;
    *cursor = end + 1;
    return gap;
}

bool jv_colors_parse_packed(JvPalette *palette, const char *text, JvError *error) {
    int scale = strchr(text, '#') ? 1 : 4; // A digit in base 64 has six bits, and we need eight.
    ColorList read = {0};
    int from[CHANNELS] = {0}, to[CHANNELS];
    while (*text) {
        long gap = read.count > 0 ? take_gap(&text) : 0;
        if (!take_packed_color(to, &text))
            return jv_fail(error, JV_BAD_INPUT, "the list is damaged after %d colours", read.count);
        if (gap >= FRACTINT_COLORS - read.count)
            return jv_fail(error, JV_BAD_INPUT, "the list has over %d colours", FRACTINT_COLORS);
        for (long step = 1, steps = gap + 1; step <= steps; step++) {
            unsigned long rgb[CHANNELS];
            for (int i = 0; i < CHANNELS; i++)
                rgb[i] = scale * ((from[i] * (steps - step) + to[i] * step + steps / 2) / steps);
            read.colors[read.count++] = color_of(rgb[0], rgb[1], rgb[2]);
        }
        memcpy(from, to, sizeof from);
    }
    return accept_colors(palette, &read, error);
}

bool jv_colors_parse_kfr(JvPalette *palette, const char *text, JvError *error) {
    ColorList read = {0};
    while (*text && read.count < JV_MAX_PALETTE_COLORS) {
        unsigned long bgr[CHANNELS];
        if (!take_channels(bgr, &text, ", "))
            return jv_fail(error, JV_BAD_INPUT, "the list is damaged after %d colours", read.count);
        read.colors[read.count++] = color_of(bgr[2], bgr[1], bgr[0]);
    }
    return accept_colors(palette, &read, error);
}

void jv_par_join_lines(char *text) {
    char *out = text;
    for (const char *next = text; *next;) {
        if (*next == ';')
            next += strcspn(next, "\n");
        else if (*next == '\\' && next[1 + strspn(next + 1, " ")] == '\n')
            next += 1 + strspn(next + 1, " \n");
        else
            *out++ = *next++;
    }
    *out = '\0';
}

// Files

// The limit is low, because each entry of a .par file may name a .map file to be read.
enum { MAX_MAP_FILE_BYTES = 256 << 10 };

// Returns the file's normalized text, which the caller frees, or NULL on failure.
static char *read_text(const char *name, size_t limit, JvError *error) {
    bool special = jv_path_is_special(name); // Even opening a pipe would wait for a writer.
    FILE *stream = special ? nullptr : fopen(name, "rb");
    if (!stream) {
        jv_fail(error, JV_BAD_INPUT, "%s", special ? "it is no ordinary file" : strerror(errno));
        return nullptr;
    }
    char *bytes = malloc(limit + 1), *text = nullptr;
    size_t size = bytes ? fread(bytes, 1, limit + 1, stream) : 0;
    if (!bytes)
        jv_fail(error, JV_FAILED, "out of memory");
    else if (ferror(stream))
        jv_fail(error, JV_BAD_INPUT, "%s", strerror(errno));
    else if (size > limit)
        jv_fail(error, JV_BAD_INPUT, "it is larger than %zu KiB", limit >> 10);
    else
        text = jv_text_normalize(bytes, size, error);
    free(bytes);
    fclose(stream);
    return text;
}

static bool read_map_file(JvPalette *palette, const char *name, JvError *error) {
    JV_SCOPED_MEMORY char *text = read_text(name, MAX_MAP_FILE_BYTES, error);
    return text && jv_colors_parse_map_file(palette, text, error);
}

// What follows the last of the `separators`.
static const char *after_last(const char *text, const char *separators) {
    const char *end = text + strlen(text);
    while (end > text && !strchr(separators, end[-1]))
        end--;
    return end;
}

// DOS ignores letter case. So we try the name as it is given, in lower case, and in upper case.
typedef enum { AS_NAMED, LOWER_CASE, UPPER_CASE, SPELLINGS } Spelling;

static void respell(char *name, Spelling spelling) {
    for (; *name; name++)
        if (spelling == LOWER_CASE && *name >= 'A' && *name <= 'Z')
            *name += 'a' - 'A';
        else if (spelling == UPPER_CASE && *name >= 'a' && *name <= 'z')
            *name -= 'a' - 'A';
}

// A folder in `map_name` was on its author's disk, so we ignore it.
bool jv_palette_file_par_map(JvPalette *palette, const char *map_name, const char *par_name,
                             JvError *error) {
    static const char *const folders[] = {"", "../map/"};
    const char *name = after_last(map_name, "/\\:");
    const char *extension = strchr(name, '.') ? "" : ".map";
    int par_folder = (int)(after_last(par_name, "/") - par_name);
    for (size_t i = 0; i < sizeof folders / sizeof *folders * SPELLINGS; i++) {
        JV_SCOPED_MEMORY char *path = jv_text_format("%.*s%s%s%s", par_folder, par_name,
                                                     folders[i / SPELLINGS], name, extension);
        if (!path)
            return jv_fail(error, JV_FAILED, "out of memory");
        respell(path + strlen(path) - strlen(name) - strlen(extension), i % SPELLINGS);
        if (jv_path_exists(path))
            return read_map_file(palette, path, error) ||
                   jv_fail(error, error->status, "%s%s: %s", jv_text_excerpt(name).text, extension,
                           error->message);
    }
    return jv_fail(error, JV_BAD_INPUT, "%s%s is neither beside the file nor in ../map",
                   jv_text_excerpt(name).text, extension);
}

bool jv_palette_file_par_colors(JvPalette *palette, const char *value, const char *par_name,
                                JvError *error) {
    return jv_text_take(&value, "@") ? jv_palette_file_par_map(palette, value, par_name, error)
                                     : jv_colors_parse_packed(palette, value, error);
}

static bool read_par(JvPalette *palette, char *text, const char *name, JvError *error) {
    jv_par_join_lines(text);
    while (*text) {
        const char *word = jv_text_split_off(&text, " \n{}");
        if (jv_text_take(&word, "colors="))
            return jv_palette_file_par_colors(palette, word, name, error);
    }
    return jv_fail(error, JV_BAD_INPUT, "none of its entries has colors=");
}

static bool read_kfr(JvPalette *palette, char *text, JvError *error) {
    while (*text) {
        char *line = jv_text_split_off(&text, "\n");
        if (jv_text_is(jv_text_split_off(&line, ":"), "Colors"))
            return jv_colors_parse_kfr(palette, line, error);
    }
    return jv_fail(error, JV_BAD_INPUT, "it has no line of Colors");
}

bool jv_palette_file_is_name(const char *text) {
    return jv_text_has_extension(text, ".map") || jv_text_has_extension(text, ".par") ||
           jv_text_has_extension(text, ".kfr");
}

bool jv_palette_file_read(JvPalette *palette, const char *name, JvError *error) {
    assert(jv_palette_file_is_name(name));
    if (jv_text_has_extension(name, ".map"))
        return read_map_file(palette, name, error);
    JV_SCOPED_MEMORY char *text = read_text(name, JV_MAX_SCENE_BYTES, error);
    return text && (jv_text_has_extension(name, ".par") ? read_par(palette, text, name, error)
                                                        : read_kfr(palette, text, error));
}
