// Turns characters into glyphs with FreeType, and keeps them in a texture, the atlas.
#include "viewer/overlay/font.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <GL/glew.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "common/base/error.h"

enum { ATLAS_SIDE = 2048, SLOTS = 2039 }; // A prime number spreads the keys well.

typedef struct {
    uint64_t key; // It is 0 in an empty slot.
    Glyph glyph;
} Slot;

// The atlas is filled by shelf packing: glyphs go from left to right in a row, which is called a
// shelf, and a new shelf starts below when that one is full.
typedef struct {
    int x, y, height;
} Shelf;

struct Font {
    FT_Library library;
    FT_Face regular, bold;
    GLuint atlas;
    Shelf shelf;
    Slot slots[SLOTS]; // This hash table is kept about half empty.
    int glyph_count;
};

static bool open_face(FT_Library library, const char *name, FT_Face *face) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    if (!wanted)
        return false;
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(nullptr, wanted, &result);
    FcPatternDestroy(wanted);
    if (!match)
        return false;
    FcChar8 *file = nullptr;
    int index = 0;
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    bool opened = FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                  FT_New_Face(library, (const char *)file, index, face) == 0;
    FcPatternDestroy(match);
    return opened;
}

static bool open_faces(Font *font) {
    return FT_Init_FreeType(&font->library) == 0 && FcInit() &&
           open_face(font->library, "sans-serif:scalable=true", &font->regular) &&
           open_face(font->library, "sans-serif:scalable=true:bold", &font->bold);
}

Font *font_open(JvError *error) {
    Font *font = calloc(1, sizeof *font);
    if (!font || !open_faces(font)) {
        jv_fail(error, JV_FAILED, "cannot load a font: install one, such as fonts-dejavu-core");
        font_close(font);
        return nullptr;
    }
    glGenTextures(1, &font->atlas);
    font_bind_atlas(font);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return font;
}

void font_close(Font *font) {
    if (!font)
        return;
    glDeleteTextures(1, &font->atlas);
    FT_Done_FreeType(font->library); // This frees its faces too.
    free(font);
}

void font_bind_atlas(const Font *font) {
    glBindTexture(GL_TEXTURE_2D, font->atlas);
}

static bool place_in_atlas(Shelf *shelf, Glyph *glyph) {
    if (shelf->x + glyph->width > ATLAS_SIDE)
        *shelf = (Shelf){.y = shelf->y + shelf->height};
    if (shelf->y + glyph->height > ATLAS_SIDE)
        return false;
    glyph->atlas_x = shelf->x;
    glyph->atlas_y = shelf->y;
    shelf->x += glyph->width;
    if (glyph->height > shelf->height)
        shelf->height = glyph->height;
    return true;
}

// Returns false if the atlas is full. A glyph that the font cannot draw is empty.
static bool render(Font *font, FT_Face face, uint32_t character, int size, Glyph *glyph) {
    *glyph = (Glyph){0};
    FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
    if (FT_Set_Pixel_Sizes(face, 0, size) != 0 || FT_Load_Char(face, character, flags) != 0)
        return true;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (bitmap->width > ATLAS_SIDE || bitmap->rows > ATLAS_SIDE)
        return true;
    *glyph = (Glyph){
        .width = (int)bitmap->width,
        .height = (int)bitmap->rows,
        .left = face->glyph->bitmap_left,
        .top = face->glyph->bitmap_top,
        .advance = (int)(face->glyph->advance.x + 32) / 64,
    };
    if (!place_in_atlas(&font->shelf, glyph))
        return false;
    font_bind_atlas(font);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, bitmap->pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->atlas_x, glyph->atlas_y, glyph->width, glyph->height,
                    GL_RED, GL_UNSIGNED_BYTE, bitmap->buffer);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return true;
}

const Glyph *font_glyph(Font *font, uint32_t character, int size, bool bold) {
    assert(size >= 1 && size <= FONT_MAX_SIZE);
    uint64_t key = (uint64_t)size << 33 | (uint64_t)bold << 32 | character;
    size_t index = key % SLOTS;
    while (font->slots[index].key && font->slots[index].key != key)
        index = (index + 1) % SLOTS;
    Slot *slot = &font->slots[index];
    if (!slot->key) {
        if (font->glyph_count > SLOTS / 2 ||
            !render(font, bold ? font->bold : font->regular, character, size, &slot->glyph))
            return nullptr;
        slot->key = key;
        font->glyph_count++;
    }
    return &slot->glyph;
}

void font_clear_atlas(Font *font) {
    memset(font->slots, 0, sizeof font->slots);
    font->glyph_count = 0;
    font->shelf = (Shelf){0};
}
