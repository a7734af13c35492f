// Reads and prints lists of overlays and of angles.
#include "common/settings/lists.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

// In the order of their bits.
static const char *const OVERLAYS[] = {"map",  "orbit",  "rays",    "labels",
                                       "grid", "status", "verdict", "timings"};

enum { OVERLAY_COUNT = sizeof OVERLAYS / sizeof *OVERLAYS };

// Takes what parts an item from the next one, and says whether the item has ended.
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

static bool parse_show(void *value, const char *text, const JvRange *range, JvError *error) {
    (void)range;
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

static void print_show(char *text, const void *value, const JvRange *range) {
    (void)range;
    unsigned show = *(const unsigned *)value;
    *text = '\0';
    for (int i = 0; i < OVERLAY_COUNT; i++)
        if (show & 1U << i)
            append_item(text, OVERLAYS[i]);
    if (!*text)
        append_item(text, show ? "auto" : "none");
}

static bool equal_shows(const void *a, const void *b) {
    return *(const unsigned *)a == *(const unsigned *)b;
}

const JvValueType jv_show_type = {parse_show, print_show, equal_shows};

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

static bool parse_angles(void *value, const char *text, const JvRange *range, JvError *error) {
    (void)range;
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

static void print_angles(char *text, const void *value, const JvRange *range) {
    (void)range;
    const JvAngles *list = value;
    *text = '\0';
    for (int i = 0; i < list->count; i++)
        append_item(text, jv_angle_text(list->angles[i]).text);
    if (!*text)
        append_item(text, "none");
}

static bool equal_angles(const void *a, const void *b) {
    return memcmp(a, b, sizeof(JvAngles)) == 0;
}

const JvValueType jv_angles_type = {parse_angles, print_angles, equal_angles};
