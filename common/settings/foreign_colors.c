// Reads Fractint's and Kalles Fraktaler's lists of colours.
#include "common/settings/foreign_colors.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum { FRACTINT_COLORS = 256, CHANNELS = 3 };

static const char DIGITS[] = "0123456789";

// Each channel counts modulo 256.
static uint32_t color_of(unsigned long red, unsigned long green, unsigned long blue) {
    return (uint32_t)(red % 256 << 16 | green % 256 << 8 | blue % 256);
}

static bool keep(JvPalette *palette, const JvPalette *read, JvError *error) {
    if (read->count < 2)
        return jv_fail(error, JV_BAD_INPUT, "it has fewer than two colours");
    *palette = *read;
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

bool jv_foreign_colors_map(JvPalette *palette, const char *text, JvError *error) {
    JvPalette read = {0};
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
    return keep(palette, &read, error);
}

// Takes one of the `digits`, and returns its index among them, or else -1.
static int take_digit(const char **cursor, const char *digits) {
    const char *digit = strchr(digits, **cursor);
    return jv_text_take_any(cursor, digits) ? (int)(digit - digits) : -1;
}

// Takes two digits in either letter case, and returns their value, or else -1.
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

// Fractint has three digits in base 64. Iterated Dynamics, its successor, also has #rrggbb.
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

// Takes "<n>", if that comes next, and returns n. Otherwise it returns 0.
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

bool jv_foreign_colors_packed(JvPalette *palette, const char *text, JvError *error) {
    int scale = strchr(text, '#') ? 1 : 4; // To eight bits.
    JvPalette read = {0};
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
    return keep(palette, &read, error);
}

bool jv_foreign_colors_kfr(JvPalette *palette, const char *text, JvError *error) {
    JvPalette read = {0};
    while (*text && read.count < JV_MAX_PALETTE_COLORS) {
        unsigned long bgr[CHANNELS];
        if (!take_channels(bgr, &text, ", "))
            return jv_fail(error, JV_BAD_INPUT, "the list is damaged after %d colours", read.count);
        read.colors[read.count++] = color_of(bgr[2], bgr[1], bgr[0]);
    }
    return keep(palette, &read, error);
}
