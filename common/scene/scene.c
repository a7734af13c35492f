// Makes and copies scenes, and the captions, palettes and angles that they hold.
#include "common/scene/scene.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

void jv_scene_default(JvScene *scene) {
    static const JvScene defaults = {
        .set = JV_SET_JULIA,
        .power = 2,
        .c = {{.text = "-0.8"}, {.text = "0.156"}},
        .center = {{.text = "0"}, {.text = "0"}},
        .radius = {.text = "1"},
        .rotation = 0,
        .iterations = JV_AUTO,
        .bailout = JV_DEFAULT_BAILOUT,
        .coloring = JV_COLORING_SMOOTH,
        .density = 1,
        .offset = 0,
        .samples = JV_AUTO,
        .size = {1280, 720},
        .show = JV_SHOW_AUTO,
        .kernel = JV_KERNEL_AUTO,
        .block = {16, 16},
        .arithmetic = JV_ARITHMETIC_AUTO,
    };
    jv_scene_copy(scene, &defaults);
    jv_palette_set_named(&scene->palette, 0);
}

void jv_scene_copy(JvScene *to, const JvScene *from) {
    jv_complex_copy(&to->c, &from->c);
    jv_complex_copy(&to->center, &from->center);
    jv_decimal_copy(&to->radius, &from->radius);
    jv_palette_copy(&to->palette, &from->palette);
    jv_complex_copy(&to->point, &from->point);
    jv_complex_copy(&to->map_center, &from->map_center);
    jv_decimal_copy(&to->map_radius, &from->map_radius);
    jv_shared_assign(&to->caption.shared, from->caption.shared);
    *to = *from; // Every shared part is counted now, so this is safe.
}

void jv_scene_clear(JvScene *scene) {
    jv_scene_copy(scene, &(JvScene){0});
}

void jv_caption_set(JvCaption *caption, const char *text) {
    caption->text = *text ? jv_shared_store(&caption->shared, text, strlen(text) + 1) : nullptr;
    if (!caption->text)
        jv_shared_assign(&caption->shared, nullptr);
}

// Palettes

void jv_palette_set(JvPalette *palette, const uint32_t *colors, int count) {
    assert(count > 0 && count <= JV_MAX_PALETTE_COLORS);
    palette->colors = jv_shared_store(&palette->shared, colors, (size_t)count * sizeof *colors);
    palette->count = count;
}

void jv_palette_copy(JvPalette *to, const JvPalette *from) {
    jv_shared_assign(&to->shared, from->shared);
    *to = *from;
}

void jv_palette_clear(JvPalette *palette) {
    jv_palette_copy(palette, &(JvPalette){0});
}

bool jv_palette_equal(const JvPalette *a, const JvPalette *b) {
    return a->count == b->count &&
           (a->count == 0 ||
            memcmp(a->colors, b->colors, (size_t)a->count * sizeof *a->colors) == 0);
}

enum { NAMED_PALETTE_COLORS = 10 };

// Each palette starts with the colour of the background, and comes round to it again.
static const struct {
    const char *name, *help;
    uint32_t colors[NAMED_PALETTE_COLORS];
} PALETTES[] = {
    {"lagoon",
     "night blue, white, gold and plum",
     {0x010208, 0x050c2e, 0x10398c, 0x27a0e0, 0xeefaf6, 0xffd04e, 0xf7701a, 0xbd1f55, 0x55116e,
      0x170732}},
    {"ember",
     "coals, flame and smoke",
     {0x030101, 0x1c0508, 0x6b0d14, 0xe0470f, 0xffc94a, 0xfffbe8, 0x86c5d4, 0x2a6287, 0x152749,
      0x080a1a}},
    {"orchid",
     "violet, rose and jade",
     {0x040108, 0x1a0733, 0x5c168a, 0xd644b0, 0xffe3ec, 0x9df0cf, 0x1fb59b, 0x0b6878, 0x0c2b52,
      0x060b24}},
    {"forest",
     "moss, sunlight and bark",
     {0x010503, 0x041c16, 0x0c5535, 0x55b23d, 0xf6f7b8, 0xeeb545, 0xb95a1e, 0x66261c, 0x2b1118,
      0x0b0709}},
    {"glacier",
     "blues alone",
     {0x01030a, 0x06142b, 0x144672, 0x58a9cf, 0xf4fdff, 0xa3b8f2, 0x5864c9, 0x2a2a7d, 0x12113d,
      0x050619}},
    {"colorblind",
     "blue and yellow, which look different to nearly everyone",
     {0x000208, 0x02123a, 0x0b45a0, 0x63a8f2, 0xffffff, 0xffe14a, 0xc2950f, 0x66500f, 0x2b2718,
      0x0b0c10}},
    {"projector",
     "bright and strong, for a washed-out screen",
     {0x000000, 0x000030, 0x0040ff, 0x00f0ff, 0xffffff, 0xffff00, 0xff7000, 0xff0090, 0xa020ff,
      0x3000a0}},
    {"print",
     "ink on white paper",
     {0xffffff, 0xffffff, 0xffffff, 0x9cc8e8, 0x14306b, 0x2a0f3d, 0xa3173f, 0xee6a24, 0xfcc861,
      0xfff6dc}},
    {"grey",
     "no colour at all",
     {0x000000, 0x111111, 0x444444, 0xa0a0a0, 0xffffff, 0xc8c8c8, 0x808080, 0x484848, 0x202020,
      0x080808}},
};

enum { PALETTE_COUNT = sizeof PALETTES / sizeof *PALETTES };

int jv_palette_count(void) {
    return PALETTE_COUNT;
}

const char *jv_palette_name(int index) {
    assert(index >= 0 && index < PALETTE_COUNT);
    return PALETTES[index].name;
}

const char *jv_palette_help(int index) {
    assert(index >= 0 && index < PALETTE_COUNT);
    return PALETTES[index].help;
}

void jv_palette_set_named(JvPalette *palette, int index) {
    assert(index >= 0 && index < PALETTE_COUNT);
    jv_palette_copy(palette, &(JvPalette){NAMED_PALETTE_COLORS, PALETTES[index].colors, nullptr});
}

int jv_palette_index(const JvPalette *palette) {
    for (int i = 0; palette->count == NAMED_PALETTE_COLORS && i < PALETTE_COUNT; i++)
        if (memcmp(palette->colors, PALETTES[i].colors, sizeof PALETTES[i].colors) == 0)
            return i;
    return -1;
}

// Angles

JvAngle jv_angle_of(int64_t numerator, int64_t denominator) {
    assert(numerator >= 0 && denominator >= 1 && denominator <= JV_MAX_DENOMINATOR);
    numerator %= denominator;
    int64_t divisor = denominator; // Euclid's algorithm finds the greatest common divisor.
    for (int64_t rest = numerator; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (JvAngle){(int)(numerator / divisor), (int)(denominator / divisor)};
}

static bool take_whole(int64_t *number, const char **cursor) {
    size_t digits = strspn(*cursor, "0123456789");
    *number = strtoll(*cursor, nullptr, 10);
    *cursor += digits;
    return digits > 0 && *number <= JV_MAX_DENOMINATOR;
}

bool jv_angle_take(JvAngle *angle, const char **cursor) {
    int64_t numerator = 0, denominator = 1;
    if (!take_whole(&numerator, cursor))
        return false;
    // A whole number above 1 is refused. It is probably meant as degrees, or is the 5 in "0,5".
    if (jv_text_take(cursor, "/") ? !take_whole(&denominator, cursor) || denominator == 0
                                  : numerator > 1)
        return false;
    *angle = jv_angle_of(numerator, denominator);
    return true;
}

JvAngleText jv_angle_text(JvAngle angle) {
    JvAngleText spelt = {"0"};
    if (angle.numerator != 0)
        snprintf(spelt.text, sizeof spelt.text, "%d/%d", angle.numerator, angle.denominator);
    return spelt;
}

bool jv_angle_equal(JvAngle a, JvAngle b) {
    return a.numerator == b.numerator && a.denominator == b.denominator;
}
