// Palettes: the named ones, lists of hex colours, and files.
#include "common/settings/palettes.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/palette_file.h"

// Each starts with the background, and comes round to it again.
static const struct {
    const char *name, *help, *colors;
} PALETTES[] = {
    {"lagoon", "night blue, white, gold and plum",
     "#010208 #050c2e #10398c #27a0e0 #eefaf6 #ffd04e #f7701a #bd1f55 #55116e #170732"},
    {"ember", "coals, flame and smoke",
     "#030101 #1c0508 #6b0d14 #e0470f #ffc94a #fffbe8 #86c5d4 #2a6287 #152749 #080a1a"},
    {"orchid", "violet, rose and jade",
     "#040108 #1a0733 #5c168a #d644b0 #ffe3ec #9df0cf #1fb59b #0b6878 #0c2b52 #060b24"},
    {"forest", "moss, sunlight and bark",
     "#010503 #041c16 #0c5535 #55b23d #f6f7b8 #eeb545 #b95a1e #66261c #2b1118 #0b0709"},
    {"glacier", "blues alone",
     "#01030a #06142b #144672 #58a9cf #f4fdff #a3b8f2 #5864c9 #2a2a7d #12113d #050619"},
    {"colorblind", "blue and yellow, which look different to nearly everyone",
     "#000208 #02123a #0b45a0 #63a8f2 #ffffff #ffe14a #c2950f #66500f #2b2718 #0b0c10"},
    {"projector", "bright and strong, for a washed-out screen",
     "#000000 #000030 #0040ff #00f0ff #ffffff #ffff00 #ff7000 #ff0090 #a020ff #3000a0"},
    {"print", "ink on white paper",
     "#ffffff #ffffff #ffffff #9cc8e8 #14306b #2a0f3d #a3173f #ee6a24 #fcc861 #fff6dc"},
    {"grey", "no colour at all",
     "#000000 #111111 #444444 #a0a0a0 #ffffff #c8c8c8 #808080 #484848 #202020 #080808"},
};

enum { PALETTE_COUNT = sizeof PALETTES / sizeof *PALETTES };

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
    JvPalette read = {0};
    for (const char *cursor = text; !jv_text_ends(cursor); read.count++) {
        const char *start = cursor;
        if (read.count == JV_MAX_PALETTE_COLORS)
            return jv_fail(error, JV_BAD_INPUT, "there can be at most %d colours", read.count);
        if (!take_color(&read.colors[read.count], &cursor))
            return jv_fail(error, JV_BAD_INPUT,
                           "'%s' will not do: a colour is written as in #ffcc00",
                           jv_text_excerpt(start).text);
        jv_text_skip_spaces(&cursor);
        jv_text_take_any(&cursor, ",;");
        jv_text_skip_spaces(&cursor);
    }
    if (read.count < 2)
        return jv_fail(error, JV_BAD_INPUT,
                       "a list needs two colours or more, as in #000000 #ffcc00");
    *palette = read;
    return true;
}

int jv_palette_count(void) {
    return PALETTE_COUNT;
}

const char *jv_palette_name(int index) {
    return PALETTES[index].name;
}

const char *jv_palette_help(int index) {
    return PALETTES[index].help;
}

JvPalette jv_palette_at(int index) {
    JvPalette palette = {0};
    JvError never;
    parse_colors(&palette, PALETTES[index].colors, &never);
    return palette;
}

static bool equal_palettes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(JvPalette)) == 0;
}

int jv_palette_index(const JvPalette *palette) {
    for (int i = 0; i < PALETTE_COUNT; i++) {
        JvPalette named = jv_palette_at(i);
        if (equal_palettes(palette, &named))
            return i;
    }
    return -1;
}

// The caller frees it; NULL if memory ran out.
static char *without_last_spaces(const char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        length--;
    return jv_text_format("%.*s", (int)length, text);
}

static bool parse_name_or_colors(JvPalette *value, const char *text, JvError *error) {
    char names[sizeof error->message / 2] = "";
    for (int i = 0; i < PALETTE_COUNT; i++) {
        if (jv_text_is(text, PALETTES[i].name))
            return parse_colors(value, PALETTES[i].colors, error);
        jv_text_list(names, sizeof names, PALETTES[i].name, i == PALETTE_COUNT - 1);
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

static bool parse_palette(void *value, const char *text, const JvRange *range, JvError *error) {
    (void)range;
    char *name = without_last_spaces(text);
    if (!name)
        return jv_fail(error, JV_FAILED, "out of memory");
    bool parsed =
        jv_palette_file_is_name(name)
            ? jv_palette_file_read(value, name, error) ||
                  jv_fail(error, error->status, "cannot read '%.200s': %s", name, error->message)
            : parse_name_or_colors(value, text, error);
    free(name);
    return parsed;
}

static void print_palette(char *text, const void *value, const JvRange *range) {
    (void)range;
    const JvPalette *palette = value;
    int index = jv_palette_index(palette);
    if (index >= 0) {
        snprintf(text, JV_VALUE_TEXT_SIZE, "%s", PALETTES[index].name);
        return;
    }
    for (int i = 0, length = 0; i < palette->count; i++)
        length += snprintf(text + length, (size_t)(JV_VALUE_TEXT_SIZE - length), "%s#%06x",
                           i ? " " : "", (unsigned)palette->colors[i]);
}

const JvValueType jv_palette_type = {parse_palette, print_palette, equal_palettes};
