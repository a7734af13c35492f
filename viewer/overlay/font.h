// Turns characters into glyphs with FreeType, and keeps them in a texture, the atlas.
#pragma once

#include <stdint.h>

#include "common/juliaview.h"

typedef struct Font Font;

enum { FONT_MAX_SIZE = 512 };

// In pixels.
typedef struct {
    int atlas_x, atlas_y, width, height;
    int left, top; // From the pen to the top left corner, rightwards and upwards.
    int advance;
} Glyph;

// The system's sans-serif font. Needs a GL context. Returns NULL on failure.
Font *font_open(JvError *error);
void font_close(Font *font); // NULL is allowed.

void font_bind_atlas(const Font *font);

// Returns NULL if the atlas is full: draw what needs it, call font_forget, and ask again.
const Glyph *font_glyph(Font *font, uint32_t character, int size, bool bold);
void font_forget(Font *font);
