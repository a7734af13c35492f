// Draws the status bar: the stack of panels at the bottom of the picture. From the bottom up it has
// the caption, the status line, the verdict, the legend and a notice. While the user types, the
// prompt replaces all of them except the notice.
#include "viewer/overlay/parts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/render/colors.h"
#include "viewer/overlay/labels.h"
#include "viewer/overlay/theme.h"

// In ems.
constexpr float PADDING = 0.7f;
constexpr float GAP = 0.3f;
constexpr float BADGE_HEIGHT = 1.8f;
constexpr float VERDICT_TEXT = 0.85f;
constexpr float CAPTION_TEXT = 1.25f;
constexpr float CAPTION_MARGIN = 5.5f; // Each side leaves this much room for the step of a tour.

// The text of a caption shrinks if it would take more than this share of the picture's height.
constexpr float CAPTION_SHARE = 0.3f;

static const char PROMPT_HINT[] =
    "Type a setting, such as  c = -1,  radius = 0.01  or  preset = rabbit";

// A function that draws a part of the stack is given the y of its bottom edge, and returns the y
// for the bottom edge of the next part. A badge is a small panel with round ends.

static float draw_caption(Annotations *annotations, float bottom) {
    float em = annotations->em;
    const JvScene *scene = annotations->scene;
    float width =
        fmaxf(scene->size.width - 2 * (CAPTION_MARGIN + PADDING) * em, scene->size.width / 2.0f);
    JvSize room = {(int)ceilf(width), (int)(CAPTION_SHARE * scene->size.height)};
    JvSize block =
        canvas_lay_out_caption(annotations->canvas, CAPTION_TEXT * em, room, scene->caption.text);
    Box panel = {.width = block.width + 2 * PADDING * em, .height = block.height + 2 * GAP * em};
    panel.x = (scene->size.width - panel.width) / 2;
    panel.y = bottom - panel.height;
    annotate_panel(annotations, panel, PADDING * em);
    canvas_caption(annotations->canvas, panel.x + PADDING * em, panel.y + GAP * em, THEME_TEXT);
    return panel.y - GAP * em;
}

// The step of a tour goes in the bottom right corner, beside the stack. Returns its left edge.
static float draw_step(Annotations *annotations, const Overlay *overlay, float bottom) {
    float em = annotations->em;
    TextStyle style = {em, !overlay->off_step, overlay->off_step ? THEME_QUIET : THEME_ACCENT};
    Box badge = {.y = bottom - BADGE_HEIGHT * em, .height = BADGE_HEIGHT * em};
    badge.width = canvas_measure(annotations->canvas, style, overlay->step) + 2 * PADDING * em;
    badge.x = annotations->scene->size.width - PICTURE_MARGIN * em - badge.width;
    annotate_panel(annotations, badge, badge.height / 2);
    canvas_text(annotations->canvas, style, badge.x + PADDING * em, badge.y + badge.height / 2,
                overlay->step);
    return badge.x;
}

// A smaller share of undecided pixels than this cannot be seen, so it is not reported.
constexpr double LEAST_UNDECIDED = 1e-4;

// Draws a badge for each label, from the bottom left corner. A badge that would pass `right` starts
// a new row above.
static float draw_status(Annotations *annotations, const Overlay *overlay, float bottom,
                         float right) {
    Canvas *canvas = annotations->canvas;
    float em = annotations->em;
    Label labels[LABELS_MAX + 2];
    int count = labels_status(labels, overlay->scene, overlay->backend);
    if (overlay->undecided >= LEAST_UNDECIDED)
        labels[count++] = labels_undecided(overlay->undecided);
    if (overlay->wait.name)
        labels[count++] = labels_progress(overlay->wait.name, overlay->wait.share);
    Box badge = {PICTURE_MARGIN * em, bottom - BADGE_HEIGHT * em, 0, BADGE_HEIGHT * em};
    for (const Label *label = labels; label < labels + count; label++) {
        TextStyle name = {em, false, label->forced ? THEME_WARNING : THEME_QUIET};
        TextStyle value = {em, label == labels, label->forced ? THEME_WARNING : THEME_TEXT};
        float name_width = *label->name ? canvas_measure(canvas, name, label->name) + GAP * em : 0;
        badge.width = name_width + canvas_measure(canvas, value, label->value) + 2 * PADDING * em;
        if (label > labels && badge.x + badge.width > right) {
            badge.x = PICTURE_MARGIN * em;
            badge.y -= (BADGE_HEIGHT + GAP) * em;
        }
        float x = badge.x + PADDING * em;
        float y = badge.y + badge.height / 2;
        annotate_panel(annotations, badge, badge.height / 2);
        canvas_text(canvas, name, x, y, label->name);
        canvas_text(canvas, value, x + name_width, y, label->value);
        badge.x += badge.width + GAP * em;
    }
    return badge.y - GAP * em;
}

// Measures the panel for a paragraph. It begins at the left margin, and may be as wide as the
// picture.
static Box measure_panel(Annotations *annotations, TextStyle style, const char *text) {
    float em = annotations->em;
    Box room = {.width = annotations->scene->size.width - 2 * (PICTURE_MARGIN + PADDING) * em};
    Box used = canvas_paragraph(annotations->canvas, style, room, text, false);
    return (Box){PICTURE_MARGIN * em, 0, used.width + 2 * PADDING * em, used.height + 2 * GAP * em};
}

static void draw_panel(Annotations *annotations, TextStyle style, const char *text, Box panel) {
    float em = annotations->em;
    annotate_panel(annotations, panel, fminf(panel.height, BADGE_HEIGHT * em) / 2);
    Box room = {panel.x + PADDING * em, panel.y + GAP * em, panel.width - 2 * PADDING * em + 1, 0};
    canvas_paragraph(annotations->canvas, style, room, text, true);
}

// The status line names c only in the Julia plane, so in the Mandelbrot plane the verdict names it.
static float draw_verdict(Annotations *annotations, const JvVerdict *verdict, float bottom) {
    JvSentence sentence =
        verdict ? jv_verdict_sentence(verdict) : (JvSentence){"Following the orbit of 0…"};
    const JvScene *scene = annotations->scene;
    Label c = labels_c(scene, analysis_c(scene));
    char named[sizeof c + sizeof sentence];
    snprintf(named, sizeof named, "%s %s.  %s", c.name, c.value, sentence.text);
    const char *text = scene->set == JV_SET_MANDELBROT ? named : sentence.text;
    TextStyle style = {VERDICT_TEXT * annotations->em, false, verdict ? THEME_TEXT : THEME_QUIET};
    Box panel = measure_panel(annotations, style, text);
    panel.y = bottom - panel.height;
    draw_panel(annotations, style, text, panel);
    return panel.y - GAP * annotations->em;
}

// A notice goes at the top of the picture. If another panel may be there, it joins the stack.
static float draw_notice(Annotations *annotations, const Overlay *overlay, float bottom) {
    float em = annotations->em;
    TextStyle style = overlay->warning ? (TextStyle){em, false, THEME_WARNING}
                                       : (TextStyle){1.2f * em, true, THEME_TEXT};
    Box panel = measure_panel(annotations, style, overlay->notice);
    if (overlay->scene->show & (JV_SHOW_MAP | JV_SHOW_ORBIT | JV_SHOW_TIMINGS)) {
        panel.y = bottom - panel.height;
        bottom = panel.y - GAP * em;
    } else {
        panel.x = (overlay->scene->size.width - panel.width) / 2;
        panel.y = PICTURE_MARGIN * em;
    }
    draw_panel(annotations, style, overlay->notice, panel);
    return bottom;
}

// ---- The legend of the colourings `work` and `idle`

enum { RAMP_MARKS = 5 };

// In ems.
constexpr float LEGEND_PADDING = 0.5f;
constexpr float LEGEND_ROW = 1.1f;
constexpr float LEGEND_TEXT = 0.8f;
constexpr float RAMP_WIDTH = 13;
constexpr float RAMP_HEIGHT = 0.7f;
constexpr float RAMP_INSET = 1.9f;

bool legend_applies(const JvScene *scene) {
    return jv_coloring_needs_counters(scene->coloring) &&
           ((scene->show & ~(unsigned)(JV_SHOW_AUTO | JV_SHOW_TIMINGS)) || scene->caption.text);
}

static void write_legend_text(Annotations *annotations, float x, float y, const char *text,
                              Color color) {
    TextStyle style = {LEGEND_TEXT * annotations->em, false, color};
    float width = canvas_measure(annotations->canvas, style, text);
    canvas_text(annotations->canvas, style, x - width / 2, y, text);
}

static void draw_ramp(Canvas *canvas, Box ramp) {
    for (int column = 0; column < (int)ramp.width; column++) {
        uint32_t pixel = jv_counter_color((column + 0.5) / ramp.width);
        Color color = {(pixel & 0xff) / 255.0f, (pixel >> 8 & 0xff) / 255.0f,
                       (pixel >> 16 & 0xff) / 255.0f, 1};
        canvas_box(canvas, (Box){ramp.x + column, ramp.y, 1, ramp.height}, 0, color);
    }
}

static float draw_legend(Annotations *annotations, float bottom) {
    float em = annotations->em;
    bool work = annotations->scene->coloring == JV_COLORING_WORK;
    float height = (2 * LEGEND_PADDING + 2 * LEGEND_ROW + RAMP_HEIGHT) * em;
    Box panel = {PICTURE_MARGIN * em, bottom - height, (RAMP_WIDTH + 2 * RAMP_INSET) * em, height};
    Box ramp = {roundf(panel.x + RAMP_INSET * em), panel.y + (LEGEND_PADDING + LEGEND_ROW) * em,
                roundf(RAMP_WIDTH * em), RAMP_HEIGHT * em};
    annotate_panel(annotations, panel, LEGEND_PADDING * em);
    write_legend_text(annotations, panel.x + panel.width / 2, ramp.y - 0.65f * LEGEND_ROW * em,
                      work ? "moves spent on the pixel" : "share of lanes waiting", THEME_TEXT);
    draw_ramp(annotations->canvas, ramp);
    for (int i = 0; i < RAMP_MARKS; i++) {
        float level = i / (RAMP_MARKS - 1.0f);
        char mark[32];
        // The level is the logarithm of 1 + steps. The extra 1 matters only at the first mark.
        if (work)
            snprintf(mark, sizeof mark, "%.0f", i == 0 ? 0 : exp2f(level * JV_WORK_SCALE_BITS));
        else
            snprintf(mark, sizeof mark, "%.0f%%", 100 * level);
        write_legend_text(annotations, ramp.x + level * ramp.width,
                          ramp.y + ramp.height + 0.65f * LEGEND_ROW * em, mark, THEME_QUIET);
    }
    return panel.y;
}

// ---- The prompt

// Returns as much of the end of the text as fits in `width`. The end is where the user types.
static const char *tail_that_fits(Canvas *canvas, TextStyle style, const char *text, float width) {
    const char *tail = text + strlen(text);
    while (tail > text) {
        const char *start = tail - 1;
        while (start > text && (*start & 0xc0) == 0x80) // This byte continues a character.
            start--;
        width -= canvas_measure_bytes(canvas, style, start, (size_t)(tail - start));
        if (width < 0)
            break;
        tail = start;
    }
    return tail;
}

static float draw_prompt(Annotations *annotations, const Overlay *overlay, float bottom) {
    Canvas *canvas = annotations->canvas;
    float em = annotations->em;
    JvSize size = overlay->scene->size;
    const char *note = overlay->prompt_error ? overlay->prompt_error : PROMPT_HINT;
    TextStyle note_style = {0.85f * em, false, overlay->prompt_error ? THEME_WARNING : THEME_QUIET};
    TextStyle style = {1.25f * em, false, THEME_TEXT};
    float inset = (PICTURE_MARGIN + PADDING) * em;
    float line_height = BADGE_HEIGHT * style.size;

    Box room = {.x = inset, .width = size.width - 2 * inset};
    room.y = bottom - line_height - canvas_paragraph(canvas, note_style, room, note, false).height;
    float top = room.y - 0.5f * em;
    Box panel = {PICTURE_MARGIN * em, top, size.width - 2 * PICTURE_MARGIN * em, bottom - top};
    canvas_box(canvas, panel, PADDING * em, THEME_DARK_PANEL);
    annotations_reserve(annotations, panel);
    canvas_paragraph(canvas, note_style, room, note, true);

    float y = bottom - line_height / 2 - 0.1f * em;
    const char *tail = tail_that_fits(canvas, style, overlay->prompt, room.width);
    float x = inset + canvas_text(canvas, style, inset, y, tail);
    Box caret = {x + 0.05f * em, y - 0.6f * style.size, fmaxf(1, 0.1f * em), 1.2f * style.size};
    canvas_box(canvas, caret, 0, THEME_ACCENT);
    return top - GAP * em;
}

// ---- The whole bar

// Draws the parts that the prompt replaces.
static float draw_description(Annotations *annotations, const Overlay *overlay, float bottom) {
    const JvScene *scene = overlay->scene;
    float right = scene->size.width - PICTURE_MARGIN * annotations->em;
    float step_edge =
        overlay->step ? draw_step(annotations, overlay, bottom) - GAP * annotations->em : right;
    if (scene->caption.text)
        bottom = draw_caption(annotations, bottom);
    if (scene->show & JV_SHOW_STATUS)
        bottom = draw_status(annotations, overlay, bottom, scene->caption.text ? right : step_edge);
    else if (overlay->step && !scene->caption.text)
        bottom -= (BADGE_HEIGHT + GAP) * annotations->em;
    if (scene->show & JV_SHOW_VERDICT)
        bottom = draw_verdict(annotations, overlay->analysis->verdict, bottom);
    if (legend_applies(scene) && !overlay->no_legend)
        bottom = draw_legend(annotations, bottom) - GAP * annotations->em;
    return bottom;
}

float status_bar_draw(Annotations *annotations, const Overlay *overlay) {
    float bottom = overlay->scene->size.height - PICTURE_MARGIN * annotations->em;
    bottom = (overlay->prompt ? draw_prompt : draw_description)(annotations, overlay, bottom);
    return overlay->notice ? draw_notice(annotations, overlay, bottom) : bottom;
}
