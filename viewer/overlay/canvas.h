// Draws boxes, lines and text over the picture with OpenGL. Coordinates are in pixels from the top
// left corner of the picture.
#pragma once

#include <complex.h>
#include <stddef.h>

#include "common/scene/scene.h"

typedef struct Canvas Canvas;

typedef struct {
    float red, green, blue, alpha;
} Color;

typedef struct {
    float x, y, width, height;
} Box;

typedef struct {
    float size; // The height of the font in pixels. This length is called the em.
    bool bold;
    Color color;
} TextStyle;

// Returns the part that two boxes share. If they do not meet, its width or height is 0 or less.
Box box_overlap(Box a, Box b);

// It needs an OpenGL context. Returns NULL on failure.
Canvas *canvas_open(JvError *error);
void canvas_close(Canvas *canvas); // NULL is allowed.

// Draw only between these two calls. The shapes are sent to OpenGL together, and each covers the
// earlier ones. `region` is the part of the picture that the framebuffer holds. A negative height
// turns it upside down.
void canvas_begin(Canvas *canvas, Box region);
void canvas_end(Canvas *canvas);

// Returns a y that is above every shape since canvas_begin, including shapes outside the region.
float canvas_top(const Canvas *canvas);

// `rounding` is the radius of the corners.
void canvas_box(Canvas *canvas, Box box, float rounding, Color color);

// A point is the complex number x + iy. A line has round ends, so a line of length 0 is a dot.
void canvas_line(Canvas *canvas, float complex from, float complex to, float width, Color color);
void canvas_circle(Canvas *canvas, float complex center, float radius, float width, Color color);

// Writes one line of UTF-8 text that begins at `x`, and returns its width. Digits and capital
// letters are centred on `y`.
float canvas_text(Canvas *canvas, TextStyle style, float x, float y, const char *text);

// Returns the same width, and draws nothing.
float canvas_measure(Canvas *canvas, TextStyle style, const char *text);

// These two do the same for the first `length` bytes of the text.
float canvas_text_bytes(Canvas *canvas, TextStyle style, float x, float y, const char *text,
                        size_t length);
float canvas_measure_bytes(Canvas *canvas, TextStyle style, const char *text, size_t length);

// Breaks the text into lines that are no wider than `room`, and returns the box that they fill. It
// draws them only if `draw` is set.
Box canvas_paragraph(Canvas *canvas, TextStyle style, Box room, const char *text, bool draw);

// The functions above are for the program's own words. A caption is the user's, and may be in any
// language. First lay it out, which returns its size as typesetter_lay_out does. Then draw it with
// its top left corner at (x, y).
JvSize canvas_lay_out_caption(Canvas *canvas, float size, JvSize room, const char *text);
void canvas_caption(Canvas *canvas, float x, float y, Color color);
