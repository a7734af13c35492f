// Draws orbits as dots and lines, and lists their values in a panel.
#include "viewer/overlay/parts.h"

#include <math.h>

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

// The panel lists the points from `first` up to, but not including, `end`. These are the first few
// points or, while the user steps along the orbit, the latest few.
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

static Position position_of(const Annotations *annotations, const JvOrbit *orbit, int index) {
    return position_of_place(annotations->scene->size, orbit->places[index]);
}

// Too many lines would hide the picture. So only the first ones are drawn or, while the user steps
// along the orbit, the latest ones.
static void draw_orbit(Annotations *annotations, const JvOrbit *orbit, int length) {
    Position positions[JV_ORBIT_LENGTH] = {0};
    int count = shown_count(orbit, length);
    if (count <= 0)
        return;
    for (int i = 0; i < count; i++)
        positions[i] = position_of(annotations, orbit, i);
    int joined = count < MOST_LINES ? count : MOST_LINES;
    annotate_path(annotations, positions + (length > 0 ? count - joined : 0), joined,
                  (LineStyle){LINE_WIDTH, THEME_ORBIT});
    for (int i = 0; i < count; i++)
        annotate_dot(annotations, positions[i], (LineStyle){DOT, THEME_ORBIT});
    annotate_dot(annotations, positions[length > 0 ? count - 1 : 0],
                 (LineStyle){LEADING_DOT, THEME_ORBIT});
}

static void mark(Annotations *annotations, OrbitKind kind, Position position) {
    if (kind == ORBIT_OF_ZERO)
        annotate_dot(annotations, position, (LineStyle){CRITICAL_DOT, THEME_CRITICAL});
    else
        annotate_circle(annotations, position, CYCLE_RADIUS, (LineStyle){LINE_WIDTH, THEME_CYCLE});
}

void orbits_draw(Annotations *annotations, const Analysis *analysis, int length) {
    draw_orbit(annotations, analysis->orbits[ORBIT_OF_POINT], length);
    for (OrbitKind kind = ORBIT_OF_ZERO; kind < ORBIT_KINDS; kind++) {
        const JvOrbit *orbit = analysis->orbits[kind];
        int most = kind == ORBIT_OF_CYCLE && orbit ? analysis->verdict->period : 0;
        for (int i = 0; i < shown_count(orbit, most); i++)
            mark(annotations, kind, position_of(annotations, orbit, i));
    }
}

static void write_row(Annotations *annotations, float x, float y, const char *text, Color color) {
    canvas_text(annotations->canvas, (TextStyle){TEXT * annotations->em, false, color}, x,
                y + ROW * annotations->em / 2, text);
}

static Label value_label(const JvOrbit *orbit, int index) {
    return labels_number(jv_verdict_number(orbit->values[index], VALUE_DIGITS).text);
}

// This function and the next return the height that they need. They draw only if `draw` is set.
static float list_values(Annotations *annotations, Box room, const JvOrbit *orbit, int length,
                         bool draw) {
    if (!orbit)
        return 0;
    float em = annotations->em;
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; draw && i < listing.end; i++) {
        float y = room.y + (i - listing.first) * ROW * em;
        write_row(annotations, room.x, y, labels_orbit_point(i).value, THEME_QUIET);
        write_row(annotations, room.x + INDENT * em, y, value_label(orbit, i).value, THEME_TEXT);
    }
    float rows = (listing.end - listing.first + 0.2f) * ROW * em;
    room.y += rows;
    TextStyle style = {TEXT * em, false, THEME_ACCENT};
    return rows +
           canvas_paragraph(annotations->canvas, style, room, jv_orbit_sentence(orbit).text, draw)
               .height;
}

static float list_marks(Annotations *annotations, Box room, const Analysis *analysis, bool draw) {
    static const char *const MEANINGS[] = {[ORBIT_OF_ZERO] = "the orbit of 0",
                                           [ORBIT_OF_CYCLE] = "the cycle that it nears"};
    float em = annotations->em;
    float y = room.y;
    for (OrbitKind kind = ORBIT_OF_ZERO; kind < ORBIT_KINDS && analysis->orbits[kind]; kind++) {
        if (draw) {
            mark(annotations, kind, CMPLX(room.x + 0.4f * em, y + ROW * em / 2));
            write_row(annotations, room.x + 1.1f * em, y, MEANINGS[kind], THEME_QUIET);
        }
        y += ROW * em;
    }
    return y - room.y;
}

// Returns the usual width, or more if a value needs it.
static float room_width(Annotations *annotations, const JvOrbit *orbit, int length) {
    float em = annotations->em;
    TextStyle style = {TEXT * em, false, THEME_TEXT};
    float width = (PANEL_WIDTH - 2 * PADDING) * em;
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; i < listing.end; i++) {
        Label label = value_label(orbit, i);
        float needed = canvas_measure(annotations->canvas, style, label.value);
        width = fmaxf(width, INDENT * em + needed);
    }
    return width;
}

// If the map is in the top left corner, the panel goes under it. If there is room it goes lower
// still, under the middle of the picture, so that it does not hide the Mandelbrot set's antenna.
static float panel_top(const Annotations *annotations, float height, float status_bar_top) {
    const JvScene *scene = annotations->scene;
    float margin = PICTURE_MARGIN * annotations->em;
    if (!(scene->show & JV_SHOW_MAP) || !map_is_at_left(scene))
        return margin;
    Box map = map_outer_box(scene);
    float under_middle = scene->size.height / 2.0f + margin;
    return fmaxf(map.y + map.height + margin, fminf(under_middle, status_bar_top - height));
}

void orbits_draw_panel(Annotations *annotations, const Analysis *analysis, int length,
                       float status_bar_top) {
    const JvOrbit *orbit = analysis->orbits[ORBIT_OF_POINT];
    float padding = PADDING * annotations->em;
    Box room = {.width = room_width(annotations, orbit, length)};
    float values = list_values(annotations, room, orbit, length, false);
    float height = values + list_marks(annotations, room, analysis, false) + 2 * padding;
    Box panel = {PICTURE_MARGIN * annotations->em, panel_top(annotations, height, status_bar_top),
                 room.width + 2 * padding, height};
    annotate_panel(annotations, panel, padding);
    room.x = panel.x + padding;
    room.y = panel.y + padding;
    list_values(annotations, room, orbit, length, true);
    room.y += values;
    list_marks(annotations, room, analysis, true);
}

void orbits_label(Annotations *annotations, const Analysis *analysis, int length) {
    const JvOrbit *orbit = analysis->orbits[ORBIT_OF_POINT];
    Listing listing = listing_of(orbit, length);
    for (int i = listing.first; i < listing.end; i++)
        annotations_reserve_around(annotations, position_of(annotations, orbit, i));
    for (int i = listing.first; i < listing.end; i++)
        annotate_tag_beside(annotations, position_of(annotations, orbit, i),
                            labels_orbit_point(i).value, THEME_ORBIT);
}
