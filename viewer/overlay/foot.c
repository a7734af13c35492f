// Draws the stack of text at the foot of the picture.
#include "viewer/overlay/foot.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "viewer/overlay/labels.h"
#include "viewer/overlay/legend.h"
#include "viewer/overlay/theme.h"

// In ems.
constexpr float PADDING = 0.7f;
constexpr float GAP = 0.3f;
constexpr float PILL = 1.8f;
constexpr float VERDICT_TEXT = 0.85f;
constexpr float CAPTION_TEXT = 1.25f;
constexpr float CAPTION_MARGIN = 5.5f; // At each side: room for the step, shown or not.

// A caption that would take more of the picture's height than this is set smaller.
constexpr float CAPTION_SHARE = 0.3f;

static const char PROMPT_HINT[] =
    "Type a setting, such as  c = -1,  radius = 0.01  or  preset = rabbit";

static float text_width(Canvas *canvas, Pen pen, const char *text) {
    return canvas_measure(canvas, pen, text, strlen(text));
}

// Each part of the stack stands on `bottom`, and returns that of the next.

static float draw_caption(Sheet *sheet, float bottom) {
    float em = sheet->em;
    const JvScene *scene = sheet->scene;
    float width =
        fmaxf(scene->size.width - 2 * (CAPTION_MARGIN + PADDING) * em, scene->size.width / 2.0f);
    JvSize room = {(int)ceilf(width), (int)(CAPTION_SHARE * scene->size.height)};
    JvSize block = canvas_set_prose(sheet->canvas, CAPTION_TEXT * em, room, scene->caption);
    Box panel = {.width = block.width + 2 * PADDING * em, .height = block.height + 2 * GAP * em};
    panel.x = (scene->size.width - panel.width) / 2;
    panel.y = bottom - panel.height;
    sheet_panel(sheet, panel, PADDING * em);
    canvas_prose(sheet->canvas, panel.x + PADDING * em, panel.y + GAP * em, THEME_TEXT);
    return panel.y - GAP * em;
}

// In the corner, beside the stack. Returns its left edge.
static float draw_step(Sheet *sheet, const Overlay *overlay, float bottom) {
    float em = sheet->em;
    Pen pen = {em, !overlay->off_step, overlay->off_step ? THEME_QUIET : THEME_ACCENT};
    Box pill = {.y = bottom - PILL * em, .height = PILL * em};
    pill.width = text_width(sheet->canvas, pen, overlay->step) + 2 * PADDING * em;
    pill.x = sheet->scene->size.width - SHEET_MARGIN * em - pill.width;
    sheet_panel(sheet, pill, pill.height / 2);
    canvas_text(sheet->canvas, pen, pill.x + PADDING * em, pill.y + pill.height / 2, overlay->step,
                strlen(overlay->step));
    return pill.x;
}

// Fewer undecided pixels than this share cannot be seen.
constexpr double LEAST_UNDECIDED = 1e-4;

// A pill for each label, from the bottom left corner. What would pass `right` goes on a row above.
static float draw_status(Sheet *sheet, const Overlay *overlay, float bottom, float right) {
    Canvas *canvas = sheet->canvas;
    float em = sheet->em;
    Label labels[LABELS_MAX + 2];
    int count = labels_status(labels, overlay->scene, overlay->backend);
    if (overlay->undecided >= LEAST_UNDECIDED)
        labels[count++] = labels_undecided(overlay->undecided);
    if (overlay->wait.name)
        labels[count++] = labels_progress(overlay->wait.name, overlay->wait.share);
    Box pill = {SHEET_MARGIN * em, bottom - PILL * em, 0, PILL * em};
    for (const Label *label = labels; label < labels + count; label++) {
        Pen name = {em, false, label->forced ? THEME_WARNING : THEME_QUIET};
        Pen value = {em, label == labels, label->forced ? THEME_WARNING : THEME_TEXT};
        float name_width = *label->name ? text_width(canvas, name, label->name) + GAP * em : 0;
        pill.width = name_width + text_width(canvas, value, label->value) + 2 * PADDING * em;
        if (label > labels && pill.x + pill.width > right) {
            pill.x = SHEET_MARGIN * em;
            pill.y -= (PILL + GAP) * em;
        }
        float x = pill.x + PADDING * em;
        float y = pill.y + pill.height / 2;
        sheet_panel(sheet, pill, pill.height / 2);
        canvas_text(canvas, name, x, y, label->name, strlen(label->name));
        canvas_text(canvas, value, x + name_width, y, label->value, strlen(label->value));
        pill.x += pill.width + GAP * em;
    }
    return pill.y - GAP * em;
}

// The panel of a paragraph that may be as wide as the picture, at the left margin.
static Box measure_panel(Sheet *sheet, Pen pen, const char *text) {
    float em = sheet->em;
    Box room = {.width = sheet->scene->size.width - 2 * (SHEET_MARGIN + PADDING) * em};
    Box used = canvas_paragraph(sheet->canvas, pen, room, text, false);
    return (Box){SHEET_MARGIN * em, 0, used.width + 2 * PADDING * em, used.height + 2 * GAP * em};
}

static void draw_panel(Sheet *sheet, Pen pen, const char *text, Box panel) {
    float em = sheet->em;
    sheet_panel(sheet, panel, fminf(panel.height, PILL * em) / 2);
    Box room = {panel.x + PADDING * em, panel.y + GAP * em, panel.width - 2 * PADDING * em + 1, 0};
    canvas_paragraph(sheet->canvas, pen, room, text, true);
}

// The status line names c only in a Julia plane, so in the other the verdict does.
static float draw_verdict(Sheet *sheet, const JvVerdict *verdict, float bottom) {
    JvSentence sentence =
        verdict ? jv_verdict_sentence(verdict) : (JvSentence){"Following the orbit of 0…"};
    const JvScene *scene = sheet->scene;
    Label c = labels_c(scene, findings_c(scene));
    char named[sizeof c + sizeof sentence];
    snprintf(named, sizeof named, "%s %s.  %s", c.name, c.value, sentence.text);
    const char *text = scene->set == JV_SET_MANDELBROT ? named : sentence.text;
    Pen pen = {VERDICT_TEXT * sheet->em, false, verdict ? THEME_TEXT : THEME_QUIET};
    Box panel = measure_panel(sheet, pen, text);
    panel.y = bottom - panel.height;
    draw_panel(sheet, pen, text, panel);
    return panel.y - GAP * sheet->em;
}

// It goes at the top, unless a panel may be there.
static float draw_notice(Sheet *sheet, const Overlay *overlay, float bottom) {
    float em = sheet->em;
    Pen pen =
        overlay->warning ? (Pen){em, false, THEME_WARNING} : (Pen){1.2f * em, true, THEME_TEXT};
    Box panel = measure_panel(sheet, pen, overlay->notice);
    if (overlay->scene->show & (JV_SHOW_MAP | JV_SHOW_ORBIT | JV_SHOW_TIMINGS)) {
        panel.y = bottom - panel.height;
        bottom = panel.y - GAP * em;
    } else {
        panel.x = (overlay->scene->size.width - panel.width) / 2;
        panel.y = SHEET_MARGIN * em;
    }
    draw_panel(sheet, pen, overlay->notice, panel);
    return bottom;
}

// The end of the text, where the typing is: as much as fits in `width`.
static const char *tail_that_fits(Canvas *canvas, Pen pen, const char *text, float width) {
    const char *tail = text + strlen(text);
    while (tail > text) {
        const char *start = tail - 1;
        while (start > text && (*start & 0xc0) == 0x80) // Inside a character of several bytes.
            start--;
        width -= canvas_measure(canvas, pen, start, (size_t)(tail - start));
        if (width < 0)
            break;
        tail = start;
    }
    return tail;
}

static float draw_prompt(Sheet *sheet, const Overlay *overlay, float bottom) {
    Canvas *canvas = sheet->canvas;
    float em = sheet->em;
    JvSize size = overlay->scene->size;
    const char *note = overlay->prompt_error ? overlay->prompt_error : PROMPT_HINT;
    Pen note_pen = {0.85f * em, false, overlay->prompt_error ? THEME_WARNING : THEME_QUIET};
    Pen pen = {1.25f * em, false, THEME_TEXT};
    float inset = (SHEET_MARGIN + PADDING) * em;
    float line_height = PILL * pen.size;

    Box room = {.x = inset, .width = size.width - 2 * inset};
    room.y = bottom - line_height - canvas_paragraph(canvas, note_pen, room, note, false).height;
    float top = room.y - 0.5f * em;
    Box panel = {SHEET_MARGIN * em, top, size.width - 2 * SHEET_MARGIN * em, bottom - top};
    canvas_box(canvas, panel, PADDING * em, THEME_SHEET);
    sheet_claim(sheet, panel);
    canvas_paragraph(canvas, note_pen, room, note, true);

    float y = bottom - line_height / 2 - 0.1f * em;
    const char *tail = tail_that_fits(canvas, pen, overlay->prompt, room.width);
    float x = inset + canvas_text(canvas, pen, inset, y, tail, strlen(tail));
    Box caret = {x + 0.05f * em, y - 0.6f * pen.size, fmaxf(1, 0.1f * em), 1.2f * pen.size};
    canvas_box(canvas, caret, 0, THEME_ACCENT);
    return top - GAP * em;
}

// What the prompt takes the place of.
static float draw_description(Sheet *sheet, const Overlay *overlay, float bottom) {
    const JvScene *scene = overlay->scene;
    float right = scene->size.width - SHEET_MARGIN * sheet->em;
    float step_edge = overlay->step ? draw_step(sheet, overlay, bottom) - GAP * sheet->em : right;
    if (scene->caption[0])
        bottom = draw_caption(sheet, bottom);
    if (scene->show & JV_SHOW_STATUS)
        bottom = draw_status(sheet, overlay, bottom, scene->caption[0] ? right : step_edge);
    else if (overlay->step && !scene->caption[0])
        bottom -= (PILL + GAP) * sheet->em;
    if (scene->show & JV_SHOW_VERDICT)
        bottom = draw_verdict(sheet, overlay->findings->verdict, bottom);
    if (legend_applies(scene) && !overlay->no_legend)
        bottom = legend_draw(sheet, bottom) - GAP * sheet->em;
    return bottom;
}

float foot_draw(Sheet *sheet, const Overlay *overlay) {
    float bottom = overlay->scene->size.height - SHEET_MARGIN * sheet->em;
    bottom = (overlay->prompt ? draw_prompt : draw_description)(sheet, overlay, bottom);
    return overlay->notice ? draw_notice(sheet, overlay, bottom) : bottom;
}
