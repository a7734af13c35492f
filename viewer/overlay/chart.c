// Draws the chart of timings, as a table: each way's name, its bar, and the bar's three parts.
#include "viewer/overlay/chart.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "viewer/overlay/map.h"
#include "viewer/overlay/theme.h"

// In the chart's own ems.
constexpr float PADDING = 0.6f;
constexpr float ROW = 1.45f;
constexpr float GUTTER = 0.7f;
constexpr float BAR_LENGTH = 11;
constexpr float BAR_HEIGHT = 0.95f;
constexpr float COLUMN = 3.9f;

static const char *const PART_NAMES[] = {"kernel", "copy", "draw"};

// In pixels.
typedef struct {
    Canvas *canvas;
    float em;
    Box panel;
    float bars_x;
    double longest; // The seconds that fill a bar's room.
} Table;

static Color part_color(FramePart part) {
    return (Color[]){THEME_KERNEL, THEME_COPY, THEME_DRAW}[part];
}

static double total(FrameTime time) {
    return time.seconds[FRAME_KERNEL] + time.seconds[FRAME_COPY] + time.seconds[FRAME_DRAW];
}

// It has the top left corner, unless the map or the orbit's panel does.
static Box room_for_chart(const Sheet *sheet, float foot) {
    const JvScene *scene = sheet->scene;
    float margin = SHEET_MARGIN * sheet->em;
    float left = margin, right = scene->size.width - margin;
    if (scene->show & JV_SHOW_ORBIT)
        left = scene->size.width / 3.0f;
    if (scene->show & JV_SHOW_MAP) {
        Box map = map_frame(scene);
        if (map_is_at_left(scene))
            left = fmaxf(left, map.x + map.width + margin);
        else
            right = map.x - margin;
    }
    return (Box){left, margin, right - left, foot - margin};
}

static Table lay_out(Canvas *canvas, const Chart *chart, Box room, float em) {
    Table table = {.canvas = canvas, .em = em};
    float names = 0;
    for (const Bar *bar = chart->bars; bar < chart->bars + chart->count; bar++) {
        Pen pen = {.size = em, .bold = true};
        names = fmaxf(names, canvas_measure(canvas, pen, bar->name, strlen(bar->name)));
        table.longest = fmax(table.longest, total(bar->time));
    }
    table.bars_x = room.x + names + (PADDING + GUTTER) * em;
    float right = table.bars_x + (BAR_LENGTH + FRAME_PARTS * COLUMN + PADDING) * em;
    table.panel =
        (Box){room.x, room.y, right - room.x, (2 * PADDING + (chart->count + 1) * ROW) * em};
    return table;
}

// Row 0 is the heading.
static float row_middle(const Table *table, int row) {
    return table->panel.y + (PADDING + (row + 0.5f) * ROW) * table->em;
}

static void write_name(const Table *table, int row, Pen pen, const char *text) {
    canvas_text(table->canvas, pen, table->panel.x + PADDING * table->em, row_middle(table, row),
                text, strlen(text));
}

static void write_cell(const Table *table, int row, FramePart part, const char *text) {
    Pen pen = {table->em, false, part_color(part)};
    float right = table->bars_x + (BAR_LENGTH + (part + 1) * COLUMN) * table->em;
    float x = right - canvas_measure(table->canvas, pen, text, strlen(text));
    canvas_text(table->canvas, pen, x, row_middle(table, row), text, strlen(text));
}

static void draw_heading(const Table *table, JvSize size, int samples) {
    char text[80];
    int length = snprintf(text, sizeof text, "ms a frame, %d×%d", size.width, size.height);
    if (samples > 1)
        snprintf(text + length, sizeof text - (size_t)length, "×%d", samples);
    write_name(table, 0, (Pen){table->em, false, THEME_QUIET}, text);
    for (FramePart part = 0; part < FRAME_PARTS; part++)
        write_cell(table, 0, part, PART_NAMES[part]);
}

static void draw_time(const Table *table, int row, FrameTime time) {
    float em = table->em;
    Box piece = {table->bars_x, row_middle(table, row) - BAR_HEIGHT * em / 2, 0, BAR_HEIGHT * em};
    for (FramePart part = 0; part < FRAME_PARTS; part++) {
        piece.x += piece.width;
        piece.width = roundf(BAR_LENGTH * em * (float)(time.seconds[part] / table->longest));
        piece.width = fmaxf(1, piece.width); // The fastest may be a thousandth of the slowest.
        canvas_box(table->canvas, piece, 0, part_color(part));
        double ms = 1e3 * time.seconds[part];
        char figure[32];
        snprintf(figure, sizeof figure, "%.*f", ms < 1 ? 2 : ms < 100 ? 1 : 0, ms);
        write_cell(table, row, part, figure);
    }
}

static void draw_bar(const Table *table, int row, const Bar *bar, bool live) {
    static const char WAITING[] = "measuring…";
    write_name(table, row, (Pen){table->em, live, live ? THEME_TEXT : THEME_QUIET}, bar->name);
    if (bar->measured)
        draw_time(table, row, bar->time);
    else
        canvas_text(table->canvas, (Pen){table->em, false, THEME_QUIET}, table->bars_x,
                    row_middle(table, row), WAITING, strlen(WAITING));
}

void chart_draw(Sheet *sheet, const Chart *chart, float foot) {
    Box room = room_for_chart(sheet, foot);
    Table table = lay_out(sheet->canvas, chart, room, sheet->em);
    float fit = fminf(room.width / table.panel.width, room.height / table.panel.height);
    if (fit < 1)
        table = lay_out(sheet->canvas, chart, room, floorf(fmaxf(0.4f, fit) * sheet->em));
    sheet_panel(sheet, table.panel, PADDING * table.em);
    draw_heading(&table, sheet->scene->size, chart->samples);
    for (int i = 0; i < chart->count; i++)
        draw_bar(&table, i + 1, &chart->bars[i], i == chart->live);
}
