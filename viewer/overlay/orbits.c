// Draws orbits as dots and lines, and lists their values.
#include "viewer/overlay/orbits.h"

#include <math.h>
#include <string.h>

#include "viewer/overlay/labels.h"
#include "viewer/overlay/map.h"
#include "viewer/overlay/theme.h"

enum { LISTED = 5, VALUE_DIGITS = 4, MOST_LINES = 64 };

// In ems.
constexpr float LINE_WIDTH = 0.07f;
constexpr float DOT = 0.24f;
constexpr float LEADING_DOT = 0.42f;
constexpr float CRITICAL_DOT = 0.2f;
constexpr float CYCLE_RADIUS = 0.3f;
constexpr float PANEL_WIDTH = 11.4f;
constexpr float PADDING = 0.5f;
constexpr float TEXT = 0.7f;
constexpr float ROW = 0.98f;
constexpr float INDENT = 1.8f;

// The points from `first` up to `end` are listed: the first few, or those up to the step in hand.
typedef struct {
    int first, end;
} Listing;

static int shown_count(const JvOrbit *orbit, int length) {
    if (!orbit)
        return 0;
    return length > 0 && length < orbit->count ? length : orbit->count;
}

static Listing listing_of(const JvOrbit *orbit, int length) {
    int end = shown_count(orbit, length > 0 ? length : LISTED);
    return (Listing){end > LISTED ? end - LISTED : 0, end};
}

static Spot spot_of(const Sheet *sheet, const JvOrbit *orbit, int index) {
    return sheet_spot_of_place(sheet->scene->size, orbit->places[index]);
}

// Only the first lines are drawn, or the latest when stepping: more would hide the picture.
static void draw_orbit(Sheet *sheet, const JvOrbit *orbit, int length) {
    Spot spots[JV_ORBIT_LENGTH] = {0};
    int count = shown_count(orbit, length);
    if (count <= 0)
        return;
    for (int i = 0; i < count; i++)
        spots[i] = spot_of(sheet, orbit, i);
    int joined = count < MOST_LINES ? count : MOST_LINES;
    sheet_path(sheet, spots + (length > 0 ? count - joined : 0), joined,
               (Ink){LINE_WIDTH, THEME_ORBIT});
    for (int i = 0; i < count; i++)
        sheet_dot(sheet, spots[i], (Ink){DOT, THEME_ORBIT});
    sheet_dot(sheet, spots[length > 0 ? count - 1 : 0], (Ink){LEADING_DOT, THEME_ORBIT});
}

static void mark(Sheet *sheet, OrbitKind kind, Spot spot) {
    if (kind == ORBIT_OF_ZERO)
        sheet_dot(sheet, spot, (Ink){CRITICAL_DOT, THEME_CRITICAL});
    else
        sheet_ring(sheet, spot, CYCLE_RADIUS, (Ink){LINE_WIDTH, THEME_CYCLE});
}

void orbits_draw(Sheet *sheet, const Findings *findings, int length) {
    draw_orbit(sheet, findings->orbits[ORBIT_OF_POINT], length);
    for (OrbitKind kind = ORBIT_OF_ZERO; kind < ORBIT_KINDS; kind++) {
        const JvOrbit *orbit = findings->orbits[kind];
        int most = kind == ORBIT_OF_CYCLE && orbit ? findings->verdict->period : 0;
        for (int i = 0; i < shown_count(orbit, most); i++)
            mark(sheet, kind, spot_of(sheet, orbit, i));
    }
}

static void write_row(Sheet *sheet, float x, float y, const char *text, Color color) {
    canvas_text(sheet->canvas, (Pen){TEXT * sheet->em, false, color}, x, y + ROW * sheet->em / 2,
                text, strlen(text));
}

static Label value_label(const JvOrbit *orbit, int index) {
    return labels_number(jv_verdict_number(orbit->values[index], VALUE_DIGITS).text);
}

// This and the next return the height that they need.
static float list_values(Sheet *sheet, Box room, const JvOrbit *orbit, int length, bool draw) {
    if (!orbit)
        return 0;
    float em = sheet->em;
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; draw && i < listing.end; i++) {
        float y = room.y + (i - listing.first) * ROW * em;
        write_row(sheet, room.x, y, labels_orbit_point(i).value, THEME_QUIET);
        write_row(sheet, room.x + INDENT * em, y, value_label(orbit, i).value, THEME_TEXT);
    }
    float rows = (listing.end - listing.first + 0.2f) * ROW * em;
    room.y += rows;
    Pen pen = {TEXT * em, false, THEME_ACCENT};
    return rows +
           canvas_paragraph(sheet->canvas, pen, room, jv_orbit_sentence(orbit).text, draw).height;
}

static float list_marks(Sheet *sheet, Box room, const Findings *findings, bool draw) {
    static const char *const MEANINGS[] = {[ORBIT_OF_ZERO] = "the orbit of 0",
                                           [ORBIT_OF_CYCLE] = "the cycle that it nears"};
    float em = sheet->em;
    float y = room.y;
    for (OrbitKind kind = ORBIT_OF_ZERO; kind < ORBIT_KINDS && findings->orbits[kind]; kind++) {
        if (draw) {
            mark(sheet, kind, CMPLX(room.x + 0.4f * em, y + ROW * em / 2));
            write_row(sheet, room.x + 1.1f * em, y, MEANINGS[kind], THEME_QUIET);
        }
        y += ROW * em;
    }
    return y - room.y;
}

// The usual width, unless a value needs more.
static float room_width(Sheet *sheet, const JvOrbit *orbit, int length) {
    float em = sheet->em;
    Pen pen = {TEXT * em, false, THEME_TEXT};
    float width = (PANEL_WIDTH - 2 * PADDING) * em;
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; i < listing.end; i++) {
        Label label = value_label(orbit, i);
        float needed = canvas_measure(sheet->canvas, pen, label.value, strlen(label.value));
        width = fmaxf(width, INDENT * em + needed);
    }
    return width;
}

// Where the map has the corner, the panel goes under it: if there is room, also under the middle
// of the picture, where the Mandelbrot set has its antenna.
static float panel_top(const Sheet *sheet, float height, float foot) {
    const JvScene *scene = sheet->scene;
    float margin = SHEET_MARGIN * sheet->em;
    if (!(scene->show & JV_SHOW_MAP) || !map_is_at_left(scene))
        return margin;
    Box map = map_frame(scene);
    float under_middle = scene->size.height / 2.0f + margin;
    return fmaxf(map.y + map.height + margin, fminf(under_middle, foot - height));
}

void orbits_draw_panel(Sheet *sheet, const Findings *findings, int length, float foot) {
    const JvOrbit *orbit = findings->orbits[ORBIT_OF_POINT];
    float padding = PADDING * sheet->em;
    Box room = {.width = room_width(sheet, orbit, length)};
    float values = list_values(sheet, room, orbit, length, false);
    float height = values + list_marks(sheet, room, findings, false) + 2 * padding;
    Box panel = {SHEET_MARGIN * sheet->em, panel_top(sheet, height, foot), room.width + 2 * padding,
                 height};
    sheet_panel(sheet, panel, padding);
    room.x = panel.x + padding;
    room.y = panel.y + padding;
    list_values(sheet, room, orbit, length, true);
    room.y += values;
    list_marks(sheet, room, findings, true);
}

void orbits_label(Sheet *sheet, const Findings *findings, int length) {
    const JvOrbit *orbit = findings->orbits[ORBIT_OF_POINT];
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; i < listing.end; i++)
        sheet_claim_spot(sheet, spot_of(sheet, orbit, i));
    for (int i = listing.first; i < listing.end; i++)
        sheet_tag_beside(sheet, spot_of(sheet, orbit, i), labels_orbit_point(i).value, THEME_ORBIT);
}
