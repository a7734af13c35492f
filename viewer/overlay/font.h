// Turns text into textures for canvas.c, in two ways. A Font (font.c) is fast and draws one
// character at a time, which is enough for the program's own words. A Typesetter (typesetter.c) is
// for captions, which the user may write in any language. Both need an OpenGL context.
#pragma once

#include <stdint.h>

#include "common/scene/scene.h"

// A font draws glyphs with FreeType, and keeps them in one texture, which is called the atlas.
typedef struct Font Font;

enum { FONT_MAX_SIZE = 512 };

// The picture of one character. All its lengths are in pixels.
typedef struct {
    int atlas_x, atlas_y, width, height;
    int left, top; // How far its top left corner is to the right of, and above, its baseline point.
    int advance;   // How far to the right the next glyph begins.
} Glyph;

// Opens the system's sans-serif font. Returns NULL on failure.
Font *font_open(JvError *error);
void font_close(Font *font); // NULL is allowed.

void font_bind_atlas(const Font *font);

// `size` goes from 1 to FONT_MAX_SIZE. Returns NULL if the atlas is full. In that case, first draw
// everything that uses the atlas, then call font_clear_atlas, and then ask again.
const Glyph *font_glyph(Font *font, uint32_t character, int size, bool bold);
void font_clear_atlas(Font *font);

// A typesetter lays out a paragraph with Pango. Pango joins letters, orders right-to-left text,
// knows where a line may break, and finds a font for each character.
typedef struct Typesetter Typesetter;

// A rectangle of pixels, measured from the top left corner of the paragraph.
typedef struct {
    int x, y, width, height;
} TextRegion;

// It cannot fail. If memory runs out it ends the program, as all of GLib does.
Typesetter *typesetter_open(void);
void typesetter_close(Typesetter *typesetter); // NULL is allowed.

// Lays out UTF-8 text in centred lines, and returns the size of the paragraph. The paragraph is
// never wider than `room`. If it is too tall, the text shrinks, but only to about half of `em`. A
// second call with the same arguments costs almost nothing.
JvSize typesetter_lay_out(Typesetter *typesetter, const char *text, int em, JvSize room);

// Binds a texture that says how much of each pixel of the region the letters cover.
void typesetter_bind(Typesetter *typesetter, TextRegion region);
