// Lays out a paragraph with Pango, and draws it into a texture.
#include "viewer/overlay/font.h"

#include <assert.h>
#include <string.h>

#include <GL/glew.h>
#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

constexpr double LEADING = 0.1; // The extra space between lines, in ems.
constexpr double SHRINKING = 0.88;

struct Typesetter {
    PangoFontMap *fonts;
    PangoContext *context;
    PangoLayout *layout;
    int em; // The size that was asked for. The text may have shrunk since.
    JvSize room;
    GLuint texture;
    TextRegion rasterized;      // The region that the texture holds.
    unsigned rasterized_serial; // The layout's serial number when the texture was drawn.
};

// Pango's FreeType renderer draws the glyphs of a colour font as huge grey pictures. So we hide
// those fonts. An emoji then comes from an outline font, or shows as an empty box.
static void leave_out_color_fonts(PangoFontMap *fonts) {
    static const FcChar8 RULE[] = "<fontconfig><selectfont><rejectfont><pattern>"
                                  "<patelt name='color'><bool>true</bool></patelt>"
                                  "</pattern></rejectfont></selectfont></fontconfig>";
    FcConfig *config = FcInitLoadConfig();
    if (!config)
        return;
    if (FcConfigParseAndLoadFromMemory(config, RULE, FcTrue) && FcConfigBuildFonts(config))
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts), config);
    FcConfigDestroy(config); // The font map keeps a reference of its own.
}

Typesetter *typesetter_open(void) {
    Typesetter *typesetter = g_new0(Typesetter, 1);
    typesetter->fonts = pango_ft2_font_map_new();
    leave_out_color_fonts(typesetter->fonts);
    typesetter->context = pango_font_map_create_context(typesetter->fonts);
    typesetter->layout = pango_layout_new(typesetter->context);
    pango_layout_set_alignment(typesetter->layout, PANGO_ALIGN_CENTER);
    pango_layout_set_wrap(typesetter->layout, PANGO_WRAP_WORD_CHAR);
    glGenTextures(1, &typesetter->texture);
    return typesetter;
}

void typesetter_close(Typesetter *typesetter) {
    if (!typesetter)
        return;
    glDeleteTextures(1, &typesetter->texture);
    g_object_unref(typesetter->layout);
    g_object_unref(typesetter->context);
    g_object_unref(typesetter->fonts);
    g_free(typesetter);
}

static void set_em(PangoLayout *layout, int em) {
    PangoFontDescription *font = pango_font_description_from_string("sans-serif");
    pango_font_description_set_absolute_size(font, em * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_spacing(layout, (int)(LEADING * em) * PANGO_SCALE);
}

// Returns the rectangle around both the lines and the letters. Letters can reach outside their
// lines, as a stack of accents does.
static PangoRectangle block_of(PangoLayout *layout) {
    PangoRectangle ink, lines;
    pango_layout_get_pixel_extents(layout, &ink, &lines);
    int left = MIN(ink.x, lines.x);
    int top = MIN(ink.y, lines.y);
    return (PangoRectangle){left, top, MAX(ink.x + ink.width, lines.x + lines.width) - left,
                            MAX(ink.y + ink.height, lines.y + lines.height) - top};
}

// Finds the smallest width that needs no extra lines. The lines are then of similar length, and the
// last one is not a single word.
static void balance(PangoLayout *layout, int width) {
    int lines = pango_layout_get_line_count(layout);
    for (int too_narrow = width / 2; lines > 1 && width - too_narrow > 1;) {
        int middle = (too_narrow + width) / 2;
        pango_layout_set_width(layout, middle * PANGO_SCALE);
        if (pango_layout_get_line_count(layout) > lines)
            too_narrow = middle;
        else
            width = middle;
    }
    pango_layout_set_width(layout, width * PANGO_SCALE);
}

static void fit(PangoLayout *layout, const char *text, int em, JvSize room) {
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_width(layout, room.width * PANGO_SCALE);
    set_em(layout, em);
    for (int size = em; block_of(layout).height > room.height && size > MAX(1, em / 2);) {
        size = (int)(SHRINKING * size);
        set_em(layout, size);
    }
    balance(layout, room.width);
}

JvSize typesetter_lay_out(Typesetter *typesetter, const char *text, int em, JvSize room) {
    assert(em >= 1);
    PangoLayout *layout = typesetter->layout;
    if (em != typesetter->em || room.width != typesetter->room.width ||
        room.height != typesetter->room.height || strcmp(text, pango_layout_get_text(layout)) != 0)
        fit(layout, text, em, room);
    typesetter->em = em;
    typesetter->room = room;
    PangoRectangle block = block_of(layout);
    return (JvSize){block.width, block.height};
}

static void rasterize(PangoLayout *layout, TextRegion region) {
    FT_Bitmap bitmap = {
        .rows = (unsigned)region.height,
        .width = (unsigned)region.width,
        .pitch = (region.width + 3) / 4 * 4, // OpenGL expects each row to be a multiple of 4 bytes.
        .num_grays = 256,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
    };
    bitmap.buffer = g_malloc0_n(bitmap.rows, (size_t)bitmap.pitch);
    PangoRectangle block = block_of(layout);
    pango_ft2_render_layout(&bitmap, layout, -block.x - region.x, -block.y - region.y);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, region.width, region.height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 bitmap.buffer);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    g_free(bitmap.buffer);
}

void typesetter_bind(Typesetter *typesetter, TextRegion region) {
    assert(region.width > 0 && region.height > 0);
    glBindTexture(GL_TEXTURE_2D, typesetter->texture);
    unsigned serial = pango_layout_get_serial(typesetter->layout);
    TextRegion old = typesetter->rasterized;
    if (serial == typesetter->rasterized_serial && old.x == region.x && old.y == region.y &&
        old.width == region.width && old.height == region.height)
        return;
    rasterize(typesetter->layout, region);
    typesetter->rasterized = region;
    typesetter->rasterized_serial = serial;
}
