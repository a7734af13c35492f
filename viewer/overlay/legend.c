// Draws the legend of the colourings `work` and `idle`.
#include "viewer/overlay/legend.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/render/meter.h"
#include "viewer/overlay/theme.h"

enum { MARKS = 5 };

// In ems.
constexpr float PADDING = 0.5f;
constexpr float ROW = 1.1f;
constexpr float TEXT = 0.8f;
constexpr float RAMP_WIDTH = 13;
constexpr float RAMP_HEIGHT = 0.7f;
constexpr float RAMP_INSET = 1.9f;

bool legend_applies(const JvScene *scene) {
    return (scene->coloring == JV_COLORING_WORK || scene->coloring == JV_COLORING_IDLE) &&
           ((scene->show & ~(unsigned)(JV_SHOW_AUTO | JV_SHOW_TIMINGS)) || scene->caption[0]);
}

static void write_centered(Sheet *sheet, float x, float y, const char *text, Color color) {
    Pen pen = {TEXT * sheet->em, false, color};
    float width = canvas_measure(sheet->canvas, pen, text, strlen(text));
    canvas_text(sheet->canvas, pen, x - width / 2, y, text, strlen(text));
}

static void draw_ramp(Canvas *canvas, Box ramp) {
    for (int column = 0; column < (int)ramp.width; column++) {
        uint32_t pixel = jv_meter_color((column + 0.5) / ramp.width);
        Color color = {(pixel & 0xff) / 255.0f, (pixel >> 8 & 0xff) / 255.0f,
                       (pixel >> 16 & 0xff) / 255.0f, 1};
        canvas_box(canvas, (Box){ramp.x + column, ramp.y, 1, ramp.height}, 0, color);
    }
}

float legend_draw(Sheet *sheet, float bottom) {
    float em = sheet->em;
    bool work = sheet->scene->coloring == JV_COLORING_WORK;
    float height = (2 * PADDING + 2 * ROW + RAMP_HEIGHT) * em;
    Box panel = {SHEET_MARGIN * em, bottom - height, (RAMP_WIDTH + 2 * RAMP_INSET) * em, height};
    Box ramp = {roundf(panel.x + RAMP_INSET * em), panel.y + (PADDING + ROW) * em,
                roundf(RAMP_WIDTH * em), RAMP_HEIGHT * em};
    sheet_panel(sheet, panel, PADDING * em);
    write_centered(sheet, panel.x + panel.width / 2, ramp.y - 0.65f * ROW * em,
                   work ? "moves spent on the pixel" : "share of lanes waiting", THEME_TEXT);
    draw_ramp(sheet->canvas, ramp);
    for (int i = 0; i < MARKS; i++) {
        float level = i / (MARKS - 1.0f);
        char mark[32];
        if (work) // The scale counts from 1 + steps, which only its first mark shows.
            snprintf(mark, sizeof mark, "%.0f", i == 0 ? 0 : exp2f(level * JV_METER_WORK_BITS));
        else
            snprintf(mark, sizeof mark, "%.0f%%", 100 * level);
        write_centered(sheet, ramp.x + level * ramp.width, ramp.y + ramp.height + 0.65f * ROW * em,
                       mark, THEME_QUIET);
    }
    return panel.y;
}
