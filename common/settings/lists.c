// Reads, prints and compares the values that are lists: of overlays, of angles and of colours.
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/settings/palette_file.h"
#include "common/settings/values.h"

// In the order of their bits.
static const char *const OVERLAYS[] = {"map",  "orbit",  "rays",    "labels",
                                       "grid", "status", "verdict", "timings"};

enum { OVERLAY_COUNT = sizeof OVERLAYS / sizeof *OVERLAYS };

// Moves past the separator after an item. Returns false if the item has not ended there.
static bool take_separator(const char **cursor) {
    const char *start = *cursor;
    jv_text_skip_spaces(cursor);
    jv_text_take_any(cursor, ",;");
    jv_text_skip_spaces(cursor);
    return *cursor > start || **cursor == '\0';
}

static void append_item(char *text, const char *item) {
    size_t length = strlen(text);
    snprintf(text + length, JV_VALUE_TEXT_SIZE - length, "%s%s", length ? " " : "", item);
}

// Overlays

static bool take_overlay(unsigned *show, const char **cursor) {
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        if (jv_text_take(cursor, OVERLAYS[i])) {
            *show |= 1U << i;
            return take_separator(cursor);
        }
    }
    return false;
}

static bool parse_show(void *value, const char *text, const JvRange *, JvError *error) {
    unsigned show = jv_text_is(text, "auto") ? JV_SHOW_AUTO : 0;
    for (bool more = !show && !jv_text_is(text, "none"); more; more = !jv_text_ends(text)) {
        const char *item = text;
        if (take_overlay(&show, &text))
            continue;
        char names[sizeof error->message / 2] = "";
        for (int i = 0; i < OVERLAY_COUNT; i++)
            jv_text_list(names, sizeof names, OVERLAYS[i], i == OVERLAY_COUNT - 1);
        return jv_fail(error, JV_BAD_INPUT, "'%s' will not do: it must be auto, none, or any of %s",
                       jv_text_excerpt(item).text, names);
    }
    *(unsigned *)value = show;
    return true;
}

static void print_show(char *text, const void *value, const JvRange *) {
    unsigned show = *(const unsigned *)value;
    *text = '\0';
    for (int i = 0; i < OVERLAY_COUNT; i++)
        if (show & 1U << i)
            append_item(text, OVERLAYS[i]);
    if (!*text)
        append_item(text, show ? "auto" : "none");
}

const JvValueType jv_show_type = {parse_show, print_show, nullptr};

// Angles

static bool add_angle(JvAngles *list, JvAngle angle, JvError *error) {
    for (int i = 0; i < list->count; i++)
        if (jv_angle_equal(list->angles[i], angle))
            return true;
    if (list->count == JV_MAX_RAYS)
        return jv_fail(error, JV_BAD_INPUT, "there can be at most %d angles", JV_MAX_RAYS);
    list->angles[list->count++] = angle;
    return true;
}

static bool parse_angles(void *value, const char *text, const JvRange *, JvError *error) {
    JvAngles list = {0};
    for (bool more = !jv_text_is(text, "none"); more; more = !jv_text_ends(text)) {
        const char *item = text;
        JvAngle angle;
        if (!jv_angle_take(&angle, &text) || !take_separator(&text))
            return jv_fail(error, JV_BAD_INPUT,
                           "'%s' will not do: it must be none, or fractions of a turn such as "
                           "1/7 2/7 4/7, with denominators from 1 to %d",
                           jv_text_excerpt(item).text, JV_MAX_DENOMINATOR);
        if (!add_angle(&list, angle, error))
            return false;
    }
    *(JvAngles *)value = list;
    return true;
}

static void print_angles(char *text, const void *value, const JvRange *) {
    const JvAngles *list = value;
    *text = '\0';
    for (int i = 0; i < list->count; i++)
        append_item(text, jv_angle_text(list->angles[i]).text);
    if (!*text)
        append_item(text, "none");
}

const JvValueType jv_angles_type = {parse_angles, print_angles, nullptr};

// Palettes

// Takes #rrggbb or #rgb. The # may be left out.
static bool take_color(uint32_t *color, const char **cursor) {
    jv_text_take(cursor, "#");
    size_t digits = strspn(*cursor, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 6)
        return false;
    char text[7] = "";
    for (size_t i = 0; i < 6; i++)
        text[i] = (*cursor)[i * digits / 6];
    *color = (uint32_t)strtoul(text, nullptr, 16);
    *cursor += digits;
    return true;
}

static bool parse_colors(JvPalette *palette, const char *text, JvError *error) {
    uint32_t colors[JV_MAX_PALETTE_COLORS];
    int count = 0;
    for (const char *cursor = text; !jv_text_ends(cursor); count++) {
        const char *start = cursor;
        if (count == JV_MAX_PALETTE_COLORS)
            return jv_fail(error, JV_BAD_INPUT, "there can be at most %d colours", count);
        if (!take_color(&colors[count], &cursor))
            return jv_fail(error, JV_BAD_INPUT,
                           "'%s' will not do: a colour is written as in #ffcc00",
                           jv_text_excerpt(start).text);
        take_separator(&cursor);
    }
    if (count < 2)
        return jv_fail(error, JV_BAD_INPUT,
                       "a list needs two colours or more, as in #000000 #ffcc00");
    jv_palette_set(palette, colors, count);
    return true;
}

static bool equal_palettes(const void *a, const void *b) {
    return jv_palette_equal(a, b);
}

// The caller frees the copy. Returns NULL if memory ran out.
static char *without_last_spaces(const char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        length--;
    return jv_text_format("%.*s", (int)length, text);
}

static bool parse_name_or_colors(JvPalette *value, const char *text, JvError *error) {
    char names[sizeof error->message / 2] = "";
    for (int i = 0; i < jv_palette_count(); i++) {
        if (jv_text_is(text, jv_palette_name(i))) {
            jv_palette_set_named(value, i);
            return true;
        }
        jv_text_list(names, sizeof names, jv_palette_name(i), i == jv_palette_count() - 1);
    }
    uint32_t first = 0;
    const char *cursor = text;
    if (*text == '#' || take_color(&first, &cursor))
        return parse_colors(value, text, error);
    return jv_fail(error, JV_BAD_INPUT,
                   "'%s' will not do: it must be %s, or colours such as '#000000 #ffcc00', "
                   "or a .map, .par or .kfr file",
                   jv_text_excerpt(text).text, names);
}

static bool parse_palette(void *value, const char *text, const JvRange *, JvError *error) {
    JV_SCOPED_MEMORY char *name = without_last_spaces(text);
    if (!name)
        return jv_fail(error, JV_FAILED, "out of memory");
    if (!jv_palette_file_is_name(name))
        return parse_name_or_colors(value, text, error);
    return jv_palette_file_read(value, name, error) ||
           jv_fail(error, error->status, "cannot read '%.200s': %s", name, error->message);
}

static void print_palette(char *text, const void *value, const JvRange *) {
    const JvPalette *palette = value;
    int index = jv_palette_index(palette);
    if (index >= 0) {
        snprintf(text, JV_VALUE_TEXT_SIZE, "%s", jv_palette_name(index));
        return;
    }
    for (int i = 0, length = 0; i < palette->count; i++)
        length += snprintf(text + length, (size_t)(JV_VALUE_TEXT_SIZE - length), "%s#%06x",
                           i ? " " : "", (unsigned)palette->colors[i]);
}

const JvValueType jv_palette_type = {parse_palette, print_palette, equal_palettes};
