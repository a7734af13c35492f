// Draws the chart of timings. Each row has a name, a bar, and the times of the three parts of the
// bar.
#include "viewer/overlay/parts.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "viewer/overlay/map.h"
#include "viewer/overlay/theme.h"

// In ems. The chart makes its own em smaller if it would not fit.
constexpr float PADDING = 0.6f;
constexpr float ROW = 1.45f;
constexpr float GUTTER = 0.7f;
constexpr float BAR_LENGTH = 11;
constexpr float BAR_HEIGHT = 0.95f;
constexpr float COLUMN = 3.9f;

static const char *const PART_NAMES[] = {"kernel", "copy", "draw"};

// Its lengths are in pixels.
typedef struct {
    Canvas *canvas;
    float em;
    Box panel;
    float bars_x;
    double longest; // The time of the longest bar, in seconds.
} Layout;

static Color part_color(FramePart part) {
    return (Color[]){THEME_KERNEL, THEME_COPY, THEME_DRAW}[part];
}

static double total(FrameTime time) {
    return time.seconds[FRAME_KERNEL] + time.seconds[FRAME_COPY] + time.seconds[FRAME_DRAW];
}

// The chart goes in the top left corner, or further right if the map or the orbit's panel is there.
static Box room_for_chart(const Annotations *annotations, float status_bar_top) {
    const JvScene *scene = annotations->scene;
    float margin = PICTURE_MARGIN * annotations->em;
    float left = margin, right = scene->size.width - margin;
    if (scene->show & JV_SHOW_ORBIT)
        left = scene->size.width / 3.0f;
    if (scene->show & JV_SHOW_MAP) {
        Box map = map_outer_box(scene);
        if (map_is_at_left(scene))
            left = fmaxf(left, map.x + map.width + margin);
        else
            right = map.x - margin;
    }
    return (Box){left, margin, right - left, status_bar_top - margin};
}

static Layout lay_out(Canvas *canvas, const Chart *chart, Box room, float em) {
    Layout layout = {.canvas = canvas, .em = em};
    float names = 0;
    for (const Bar *bar = chart->bars; bar < chart->bars + chart->count; bar++) {
        TextStyle style = {.size = em, .bold = true};
        names = fmaxf(names, canvas_measure(canvas, style, bar->name));
        layout.longest = fmax(layout.longest, total(bar->time));
    }
    layout.bars_x = room.x + names + (PADDING + GUTTER) * em;
    float right = layout.bars_x + (BAR_LENGTH + FRAME_PARTS * COLUMN + PADDING) * em;
    layout.panel =
        (Box){room.x, room.y, right - room.x, (2 * PADDING + (chart->count + 1) * ROW) * em};
    return layout;
}

// Row 0 is the heading.
static float row_middle(const Layout *layout, int row) {
    return layout->panel.y + (PADDING + (row + 0.5f) * ROW) * layout->em;
}

static void write_name(const Layout *layout, int row, TextStyle style, const char *text) {
    canvas_text(layout->canvas, style, layout->panel.x + PADDING * layout->em,
                row_middle(layout, row), text);
}

static void write_cell(const Layout *layout, int row, FramePart part, const char *text) {
    TextStyle style = {layout->em, false, part_color(part)};
    float right = layout->bars_x + (BAR_LENGTH + (part + 1) * COLUMN) * layout->em;
    float x = right - canvas_measure(layout->canvas, style, text);
    canvas_text(layout->canvas, style, x, row_middle(layout, row), text);
}

static void draw_heading(const Layout *layout, JvSize size, int samples) {
    char text[80];
    int length = snprintf(text, sizeof text, "ms a frame, %d×%d", size.width, size.height);
    if (samples > 1)
        snprintf(text + length, sizeof text - (size_t)length, "×%d", samples);
    write_name(layout, 0, (TextStyle){layout->em, false, THEME_QUIET}, text);
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        write_cell(layout, 0, part, PART_NAMES[part]);
}

static void draw_time(const Layout *layout, int row, FrameTime time) {
    float em = layout->em;
    Box piece = {layout->bars_x, row_middle(layout, row) - BAR_HEIGHT * em / 2, 0, BAR_HEIGHT * em};
    for (FramePart part = 0; part < FRAME_PARTS; part++) {
        piece.x += piece.width;
        piece.width = roundf(BAR_LENGTH * em * (float)(time.seconds[part] / layout->longest));
        // The fastest bar may be a thousand times shorter than the slowest, but it must still show.
        piece.width = fmaxf(1, piece.width);
        canvas_box(layout->canvas, piece, 0, part_color(part));
        double ms = 1e3 * time.seconds[part];
        char figure[32];
        snprintf(figure, sizeof figure, "%.*f", ms < 1 ? 2 : ms < 100 ? 1 : 0, ms);
        write_cell(layout, row, part, figure);
    }
}

static void draw_bar(const Layout *layout, int row, const Bar *bar, bool live) {
    static const char WAITING[] = "measuring…";
    write_name(layout, row, (TextStyle){layout->em, live, live ? THEME_TEXT : THEME_QUIET},
               bar->name);
    if (bar->measured)
        draw_time(layout, row, bar->time);
    else
        canvas_text(layout->canvas, (TextStyle){layout->em, false, THEME_QUIET}, layout->bars_x,
                    row_middle(layout, row), WAITING);
}

void chart_draw(Annotations *annotations, const Chart *chart, float status_bar_top) {
    assert(chart->count >= 0 && chart->count <= CHART_MAX_BARS);
    Box room = room_for_chart(annotations, status_bar_top);
    Layout layout = lay_out(annotations->canvas, chart, room, annotations->em);
    float fit = fminf(room.width / layout.panel.width, room.height / layout.panel.height);
    if (fit < 1)
        layout =
            lay_out(annotations->canvas, chart, room, floorf(fmaxf(0.4f, fit) * annotations->em));
    annotate_panel(annotations, layout.panel, PADDING * layout.em);
    draw_heading(&layout, annotations->scene->size, chart->samples);
    for (int i = 0; i < chart->count; i++)
        draw_bar(&layout, i + 1, &chart->bars[i], i == chart->live);
}
