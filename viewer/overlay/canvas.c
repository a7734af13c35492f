// Every box, line and glyph is an instance of one rectangle, so a frame needs few OpenGL calls.
#include "viewer/overlay/canvas.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <fontconfig/fontconfig.h>

#include "common/base/memory.h"
#include "viewer/gl/shader.h"
#include "viewer/overlay/font.h"

enum { BATCH = 8192, REPLACEMENT_CHARACTER = 0xfffd };

// In ems.
constexpr float CAPITAL_HEIGHT = 0.72f;
constexpr float LINE = 1.35f;

// The fields are the attributes of canvas.vert, in the same order.
typedef struct {
    Box box;
    Color color;
    float texel[2]; // The glyph's corner in the atlas.
    float rounding; // The radius of a box's corners. It is 0 for a glyph.
    float outline;  // The width of a box's outline, or 0 to fill the box.
    float turn[2];  // The cosine and sine of a rotation about the corner (x, y).
} Shape;

struct Canvas {
    Font *font;
    Typesetter *typesetter; // It is opened for the first caption.
    JvSize caption_size;
    Box region; // Its height is never negative here.
    float top;
    bool drawing; // It is true between canvas_begin and canvas_end.
    GLuint program, vertex_array, buffer;
    Shape shapes[BATCH];
    int count;
};

Box box_overlap(Box a, Box b) {
    float x = fmaxf(a.x, b.x);
    float y = fmaxf(a.y, b.y);
    return (Box){x, y, fminf(a.x + a.width, b.x + b.width) - x,
                 fminf(a.y + a.height, b.y + b.height) - y};
}

static void describe_shapes(const Canvas *canvas) {
    static const int FLOATS[] = {4, 4, 2, 1, 1, 2};
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    size_t offset = 0;
    for (GLuint i = 0; i < sizeof FLOATS / sizeof *FLOATS; i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
        glVertexAttribPointer(i, FLOATS[i], GL_FLOAT, GL_FALSE, sizeof(Shape), (void *)offset);
        glVertexAttribDivisor(i, 1);
        offset += FLOATS[i] * sizeof(float);
    }
}

Canvas *canvas_open(JvError *error) {
    Canvas *canvas = jv_allocate(sizeof *canvas, error);
    if (!canvas)
        return nullptr;
    canvas->font = font_open(error);
    if (canvas->font)
        canvas->program = shader_build(embedded_canvas_vert, embedded_canvas_frag, error);
    if (!canvas->program) {
        canvas_close(canvas);
        return nullptr;
    }
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    describe_shapes(canvas);
    return canvas;
}

void canvas_close(Canvas *canvas) {
    if (!canvas)
        return;
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteProgram(canvas->program);
    typesetter_close(canvas->typesetter);
    font_close(canvas->font);
    free(canvas);
}

void canvas_begin(Canvas *canvas, Box region) {
    assert(!canvas->drawing);
    canvas->region =
        (Box){region.x, region.y + fminf(0, region.height), region.width, fabsf(region.height)};
    canvas->top = INFINITY;
    canvas->drawing = true;
    glViewport(0, 0, (int)region.width, (int)fabsf(region.height));
    glUseProgram(canvas->program);
    shader_set_pair(canvas->program, "part_corner", region.x, region.y);
    shader_set_pair(canvas->program, "part_size", region.width, region.height);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    font_bind_atlas(canvas->font);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void flush(Canvas *canvas) {
    if (canvas->count == 0)
        return;
    GLsizeiptr bytes = canvas->count * (GLsizeiptr)sizeof(Shape);
    glBufferData(GL_ARRAY_BUFFER, bytes, canvas->shapes, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, canvas->count);
    canvas->count = 0;
}

void canvas_end(Canvas *canvas) {
    assert(canvas->drawing);
    flush(canvas);
    canvas->drawing = false;
}

float canvas_top(const Canvas *canvas) {
    return canvas->top;
}

static void note_top(Canvas *canvas, const Shape *shape) {
    float rise =
        fminf(0, shape->box.width * shape->turn[1]) + fminf(0, shape->box.height * shape->turn[0]);
    canvas->top = fminf(canvas->top, shape->box.y + rise - 1); // A smooth edge adds a pixel.
}

static void add(Canvas *canvas, Shape shape) {
    assert(canvas->drawing);
    note_top(canvas, &shape);
    if (canvas->count == BATCH)
        flush(canvas);
    canvas->shapes[canvas->count++] = shape;
}

void canvas_box(Canvas *canvas, Box box, float rounding, Color color) {
    Box sharp = {roundf(box.x), roundf(box.y), roundf(box.width), roundf(box.height)};
    add(canvas, (Shape){sharp, color, .rounding = fmaxf(rounding, 0.5f), .turn = {1, 0}});
}

// A line is a box that is rotated to lie along it, with fully rounded ends.
void canvas_line(Canvas *canvas, float complex from, float complex to, float width, Color color) {
    float length = cabsf(to - from);
    float complex turn = length > 0 ? (to - from) / length : 1;
    float complex corner = from - turn * (1 + I) * (width / 2);
    Box box = {crealf(corner), cimagf(corner), length + width, width};
    add(canvas, (Shape){box, color, .rounding = width / 2, .turn = {crealf(turn), cimagf(turn)}});
}

void canvas_circle(Canvas *canvas, float complex center, float radius, float width, Color color) {
    float outer = radius + width / 2;
    Box box = {crealf(center) - outer, cimagf(center) - outer, 2 * outer, 2 * outer};
    add(canvas, (Shape){box, color, .rounding = outer, .outline = width, .turn = {1, 0}});
}

// Returns the glyph of the character at `*cursor`, and moves the cursor past that character.
static const Glyph *take_glyph(Canvas *canvas, TextStyle style, const char **cursor,
                               const char *end) {
    FcChar32 character = 0;
    int bytes = FcUtf8ToUcs4((const FcChar8 *)*cursor, &character, (int)(end - *cursor));
    *cursor += bytes > 0 ? bytes : 1;
    if (bytes <= 0)
        character = REPLACEMENT_CHARACTER;
    int size = (int)fmaxf(1, fminf(style.size, FONT_MAX_SIZE));
    const Glyph *glyph = font_glyph(canvas->font, character, size, style.bold);
    if (glyph)
        return glyph;
    flush(canvas);
    font_clear_atlas(canvas->font);
    return font_glyph(canvas->font, character, size, style.bold);
}

float canvas_text_bytes(Canvas *canvas, TextStyle style, float x, float y, const char *text,
                        size_t length) {
    // Glyphs land on whole pixels, which keeps them sharp.
    float baseline = roundf(y + CAPITAL_HEIGHT * style.size / 2);
    float width = 0;
    for (const char *cursor = text; cursor < text + length;) {
        const Glyph *glyph = take_glyph(canvas, style, &cursor, text + length);
        Box box = {roundf(x) + width + glyph->left, baseline - glyph->top, glyph->width,
                   glyph->height};
        add(canvas, (Shape){box, style.color, {glyph->atlas_x, glyph->atlas_y}, .turn = {1, 0}});
        width += glyph->advance;
    }
    return width;
}

float canvas_measure_bytes(Canvas *canvas, TextStyle style, const char *text, size_t length) {
    float width = 0;
    for (const char *cursor = text; cursor < text + length;)
        width += take_glyph(canvas, style, &cursor, text + length)->advance;
    return width;
}

float canvas_text(Canvas *canvas, TextStyle style, float x, float y, const char *text) {
    return canvas_text_bytes(canvas, style, x, y, text, strlen(text));
}

float canvas_measure(Canvas *canvas, TextStyle style, const char *text) {
    return canvas_measure_bytes(canvas, style, text, strlen(text));
}

// Returns how many bytes of the text fit on a line of this width. The line ends before a space if
// it can, and it always has at least one character.
static size_t fit(Canvas *canvas, TextStyle style, const char *text, float width) {
    const char *end = text + strlen(text);
    const char *space = text;
    for (const char *cursor = text; cursor < end;) {
        const char *start = cursor;
        if (*start == ' ')
            space = start;
        width -= take_glyph(canvas, style, &cursor, end)->advance;
        if (width < 0 && start > text)
            return (size_t)((space > text ? space : start) - text);
    }
    return (size_t)(end - text);
}

Box canvas_paragraph(Canvas *canvas, TextStyle style, Box room, const char *text, bool draw) {
    Box used = {room.x, room.y, 0, 0};
    while (*text) {
        size_t length = fit(canvas, style, text, room.width);
        if (draw)
            canvas_text_bytes(canvas, style, used.x, used.y + used.height + LINE * style.size / 2,
                              text, length);
        used.width = fmaxf(used.width, canvas_measure_bytes(canvas, style, text, length));
        used.height += LINE * style.size;
        text += length + strspn(text + length, " ");
    }
    return used;
}

JvSize canvas_lay_out_caption(Canvas *canvas, float size, JvSize room, const char *text) {
    if (!canvas->typesetter)
        canvas->typesetter = typesetter_open();
    canvas->caption_size = typesetter_lay_out(canvas->typesetter, text, (int)fmaxf(1, size), room);
    return canvas->caption_size;
}

// The caption is drawn as one large glyph. On a poster it would be too large for a texture, so only
// the part inside the region is made.
void canvas_caption(Canvas *canvas, float x, float y, Color color) {
    assert(canvas->typesetter);
    Box block = {roundf(x), roundf(y), canvas->caption_size.width, canvas->caption_size.height};
    canvas->top = fminf(canvas->top, block.y);
    Box seen = box_overlap(block, canvas->region);
    if (seen.width <= 0 || seen.height <= 0)
        return;
    flush(canvas);
    typesetter_bind(canvas->typesetter,
                    (TextRegion){(int)(seen.x - block.x), (int)(seen.y - block.y), (int)seen.width,
                                 (int)seen.height});
    add(canvas, (Shape){seen, color, .turn = {1, 0}});
    flush(canvas);
    font_bind_atlas(canvas->font);
}
