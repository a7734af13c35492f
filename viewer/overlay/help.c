// Draws the help panel, which lists the keys and what they do.
#include "viewer/overlay/parts.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "viewer/overlay/theme.h"

enum { MAX_COLUMNS = 2 };

// In ems.
constexpr float ROW = 1.75f;
constexpr float HEADING = 2.6f;
constexpr float PADDING = 1.2f;
constexpr float GUTTER = 0.7f;
constexpr float COLUMN_GAP = 1.6f;
constexpr float CAP_TEXT = 0.9f;
constexpr float CAP_HEIGHT = 1.4f;
constexpr float CAP_PADDING = 0.42f;
constexpr float CAP_GAP = 0.22f;

// Its lengths are in pixels.
typedef struct {
    float em;
    int columns, rows_per_column;
    float keys_width[MAX_COLUMNS], text_width[MAX_COLUMNS];
    float width, height;
} Layout;

// Returns the width of a row of key caps, which has one cap for each key. It draws them too if
// `corner` is not NULL: its x is the row's left end, and its y is the row's middle.
static float key_caps(Canvas *canvas, float em, const char *keys, const Box *corner) {
    TextStyle style = {CAP_TEXT * em, true, THEME_TEXT};
    float width = 0;
    while (*keys) {
        size_t length = strcspn(keys, ",");
        float text = canvas_measure_bytes(canvas, style, keys, length);
        float cap = fmaxf(text + 2 * CAP_PADDING * em, CAP_HEIGHT * em);
        if (corner) {
            Box box = {corner->x + width, corner->y - CAP_HEIGHT * em / 2, cap, CAP_HEIGHT * em};
            canvas_box(canvas, box, 0.3f * em, THEME_KEY);
            canvas_text_bytes(canvas, style, box.x + (cap - text) / 2, corner->y, keys, length);
        }
        width += cap + CAP_GAP * em;
        keys += length + strspn(keys + length, ", ");
    }
    return width;
}

static Layout lay_out(Canvas *canvas, float em, int columns, const HelpRow *rows, int count) {
    Layout layout = {.em = em, .columns = columns};
    layout.rows_per_column = (count + columns - 1) / columns;
    for (int i = 0; i < count; i++) {
        int column = i / layout.rows_per_column;
        float keys = key_caps(canvas, em, rows[i].keys, nullptr);
        float text = canvas_measure(canvas, (TextStyle){.size = em}, rows[i].text);
        layout.keys_width[column] = fmaxf(layout.keys_width[column], keys);
        layout.text_width[column] = fmaxf(layout.text_width[column], text);
    }
    layout.width = (2 * PADDING + columns * GUTTER + (columns - 1) * COLUMN_GAP) * em;
    for (int column = 0; column < columns; column++)
        layout.width += layout.keys_width[column] + layout.text_width[column];
    layout.height = (2 * PADDING + HEADING + layout.rows_per_column * ROW) * em;
    return layout;
}

// Chooses the number of columns that allows the largest text.
static Layout best_layout(Canvas *canvas, JvSize size, float em, const HelpRow *rows, int count) {
    float best_em = 0;
    int best_columns = 1;
    for (int columns = 1; columns <= MAX_COLUMNS; columns++) {
        Layout layout = lay_out(canvas, em, columns, rows, count);
        float room = 0.96f * fminf(size.width / layout.width, size.height / layout.height);
        float fitting_em = floorf(em * fminf(1, room));
        if (fitting_em > best_em) {
            best_em = fitting_em;
            best_columns = columns;
        }
    }
    return lay_out(canvas, best_em, best_columns, rows, count);
}

static void draw_heading(Canvas *canvas, Box panel, float em) {
    static const char NAME[] = "juliaview";
    static const char SUBJECT[] = "   the Julia sets of z² + c";
    float x = panel.x + PADDING * em;
    float y = panel.y + (PADDING + 0.8f) * em;
    x += canvas_text(canvas, (TextStyle){1.4f * em, true, THEME_ACCENT}, x, y, NAME);
    canvas_text(canvas, (TextStyle){1.4f * em, false, THEME_QUIET}, x, y, SUBJECT);
}

void help_draw(Canvas *canvas, JvSize size, float em, const HelpRow *rows, int count) {
    assert(count > 0);
    Layout layout = best_layout(canvas, size, em, rows, count);
    em = layout.em;
    Box panel = {(size.width - layout.width) / 2, (size.height - layout.height) / 2, layout.width,
                 layout.height};
    canvas_box(canvas, panel, 0.9f * em, THEME_DARK_PANEL);
    draw_heading(canvas, panel, em);
    float x = panel.x + PADDING * em;
    for (int i = 0; i < count; i++) {
        int column = i / layout.rows_per_column;
        int row = i % layout.rows_per_column;
        if (column > 0 && row == 0)
            x += layout.keys_width[column - 1] + layout.text_width[column - 1] +
                 (GUTTER + COLUMN_GAP) * em;
        float y = panel.y + (PADDING + HEADING + (row + 0.5f) * ROW) * em;
        float keys_end = x + layout.keys_width[column];
        Box keys = {.x = keys_end - key_caps(canvas, em, rows[i].keys, nullptr), .y = y};
        key_caps(canvas, em, rows[i].keys, &keys);
        canvas_text(canvas, (TextStyle){em, false, THEME_TEXT}, keys_end + GUTTER * em, y,
                    rows[i].text);
    }
}
