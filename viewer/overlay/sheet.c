// Draws lines, dots and tags over the picture.
#include "viewer/overlay/sheet.h"

#include <math.h>
#include <string.h>

#include "common/scene/planes.h"
#include "viewer/overlay/theme.h"

// The usual text is as large as a slide's: this many ems fill the picture.
constexpr float EMS_HIGH = 30;
constexpr float EMS_WIDE = 40;

// In pixels.
constexpr float SMALLEST_EM = 11;
constexpr float LARGEST_EM = 400;

constexpr float TEXT_SIZE_STEP = 1.2f;

constexpr double STRIP = 1; // In pixels. An arc then strays from its chord by a quarter of one.

// In ems.
constexpr float EDGE = 0.04f;
constexpr float MARK = 0.6f;
constexpr float TAG_HEIGHT = 1.05f;
constexpr float TAG_PADDING = 0.3f;
constexpr float TAG_GAP = 0.12f;
constexpr float TAG_STRIDE = 0.25f;

float sheet_em(JvSize size, int steps) {
    float usual = fmaxf(SMALLEST_EM, fminf(size.height / EMS_HIGH, size.width / EMS_WIDE));
    return fminf(LARGEST_EM, roundf(usual * powf(TEXT_SIZE_STEP, steps)));
}

bool sheet_reaches_plane(const JvScene *scene) {
    return jv_decimal_exponent(&scene->radius) >= SHEET_DEEPEST_PLANE;
}

void sheet_start(Sheet *sheet, Canvas *canvas, const JvScene *scene, int text_size) {
    JvViewMap map = jv_planes_to_screen(scene);
    *sheet = (Sheet){
        .canvas = canvas,
        .scene = scene,
        .em = sheet_em(scene->size, text_size),
        .origin = sheet_spot_of_place(scene->size, map.shift),
        .unit = CMPLX(map.factor.x, map.factor.y) * fmin(scene->size.width, scene->size.height) / 2,
    };
}

Spot sheet_spot_of_place(JvSize size, JvPoint place) {
    double radius = fmin(size.width, size.height) / 2;
    return CMPLX(size.width / 2.0 + place.x * radius, size.height / 2.0 - place.y * radius);
}

Spot sheet_spot_of_point(const Sheet *sheet, double complex z) {
    return sheet->origin + conj(sheet->unit * z);
}

static bool holds(const Sheet *sheet, Spot spot) {
    JvSize size = sheet->scene->size;
    return creal(spot) >= 0 && creal(spot) <= size.width && cimag(spot) >= 0 &&
           cimag(spot) <= size.height;
}

// Narrows the range of t to where start + t * step is between 0 and `end`.
static void narrow(double range[2], double start, double step, double end) {
    if (start >= 0 && start <= end && start + step >= 0 && start + step <= end)
        return;
    double first = -start / step;
    double second = (end - start) / step;
    range[0] = fmax(range[0], fmin(first, second));
    range[1] = fmin(range[1], fmax(first, second));
}

bool sheet_clip(const Sheet *sheet, Spot *from, Spot *to) {
    Spot step = *to - *from;
    double range[2] = {0, 1};
    narrow(range, creal(*from), creal(step), sheet->scene->size.width);
    narrow(range, cimag(*from), cimag(step), sheet->scene->size.height);
    *to = *from + range[1] * step;
    *from += range[0] * step;
    return range[0] <= range[1] && isfinite(creal(step) + cimag(step));
}

static float ink_pixels(const Sheet *sheet, Ink ink) {
    return fmaxf(1, ink.width * sheet->em);
}

static float edge_pixels(const Sheet *sheet) {
    return 2 * fmaxf(0.75f, EDGE * sheet->em);
}

// A curve has more points than the eye can tell apart, and each line costs time. So one line stands
// for all the points from `first` on that go ahead in a narrow strip. Returns the last of them.
static int straight_run(const Spot *spots, int first, int count) {
    Spot heading = spots[first + 1] - spots[first];
    double length_squared = creal(heading * conj(heading));
    double ahead = length_squared;
    int last = first + 1;
    for (; last + 1 < count; last++) {
        Spot next = (spots[last + 1] - spots[first]) * conj(heading);
        if (creal(next) <= ahead || cimag(next) * cimag(next) > STRIP * STRIP * length_squared)
            break;
        ahead = creal(next);
    }
    return last;
}

static bool is_near(Spot a, Spot b) {
    return fabs(creal(a - b)) + fabs(cimag(a - b)) < 2 * STRIP;
}

static void stroke(Sheet *sheet, const Spot *spots, int count, float width, Color color) {
    for (int first = 0, last = 0; first + 1 < count; first = last) {
        last = straight_run(spots, first, count);
        while (last + 1 < count && is_near(spots[first], spots[last + 1]))
            last++;
        Spot from = spots[first];
        Spot to = spots[last];
        if (sheet_clip(sheet, &from, &to))
            canvas_line(sheet->canvas, (float complex)from, (float complex)to, width, color);
    }
}

void sheet_path(Sheet *sheet, const Spot *spots, int count, Ink ink) {
    Color edge = THEME_EDGE;
    edge.alpha *= ink.color.alpha;
    stroke(sheet, spots, count, ink_pixels(sheet, ink) + edge_pixels(sheet), edge);
    stroke(sheet, spots, count, ink_pixels(sheet, ink), ink.color);
}

void sheet_ring(Sheet *sheet, Spot center, float radius_in_ems, Ink ink) {
    if (!holds(sheet, center))
        return;
    float radius = radius_in_ems * sheet->em;
    float width = ink_pixels(sheet, ink);
    canvas_ring(sheet->canvas, (float complex)center, radius, width + edge_pixels(sheet),
                THEME_EDGE);
    canvas_ring(sheet->canvas, (float complex)center, radius, width, ink.color);
}

void sheet_dot(Sheet *sheet, Spot center, Ink ink) {
    if (holds(sheet, center))
        sheet_path(sheet, (Spot[]){center, center}, 2, ink);
}

static Box box_about(Spot center, float width, float height) {
    return (Box){(float)creal(center) - width / 2, (float)cimag(center) - height / 2, width,
                 height};
}

void sheet_claim(Sheet *sheet, Box box) {
    if (sheet->claim_count < SHEET_MAX_CLAIMS)
        sheet->claims[sheet->claim_count++] = box;
}

void sheet_claim_spot(Sheet *sheet, Spot spot) {
    if (holds(sheet, spot))
        sheet_claim(sheet, box_about(spot, MARK * sheet->em, MARK * sheet->em));
}

void sheet_panel(Sheet *sheet, Box box, float rounding) {
    canvas_box(sheet->canvas, box, rounding, THEME_PANEL);
    sheet_claim(sheet, box);
}

static bool is_free(const Sheet *sheet, Box box) {
    float gap = TAG_GAP * sheet->em;
    float left = box.x - gap, right = box.x + box.width + gap;
    float top = box.y - gap, bottom = box.y + box.height + gap;
    for (const Box *taken = sheet->claims; taken < sheet->claims + sheet->claim_count; taken++)
        if (left < taken->x + taken->width && right > taken->x && top < taken->y + taken->height &&
            bottom > taken->y)
            return false;
    return sheet->claim_count < SHEET_MAX_CLAIMS && holds(sheet, CMPLX(left - gap, top - gap)) &&
           holds(sheet, CMPLX(right + gap, bottom + gap));
}

static Pen tag_pen(const Sheet *sheet, Color color) {
    return (Pen){SHEET_TAG_TEXT * sheet->em, false, color};
}

static float tag_width(Sheet *sheet, const char *text) {
    return canvas_measure(sheet->canvas, tag_pen(sheet, THEME_TEXT), text, strlen(text)) +
           2 * TAG_PADDING * sheet->em;
}

static bool try_tag(Sheet *sheet, Spot center, float width, const char *text, Color color) {
    Box box = box_about(center, width, TAG_HEIGHT * sheet->em);
    if (!holds(sheet, center) || !is_free(sheet, box))
        return false;
    sheet_panel(sheet, box, TAG_PADDING * sheet->em);
    canvas_text(sheet->canvas, tag_pen(sheet, color), box.x + TAG_PADDING * sheet->em,
                (float)cimag(center), text, strlen(text));
    return true;
}

void sheet_tag_beside(Sheet *sheet, Spot spot, const char *text, Color color) {
    static const JvPoint SIDES[] = {{1, -1}, {-1, -1}, {1, 1},  {-1, 1},
                                    {1, 0},  {-1, 0},  {0, -1}, {0, 1}};
    if (!holds(sheet, spot))
        return;
    float width = tag_width(sheet, text);
    for (const JvPoint *side = SIDES; side < SIDES + sizeof SIDES / sizeof *SIDES; side++) {
        double gap = (side->x * side->y != 0 ? 0.75 : 1) * MARK * sheet->em;
        Spot offset =
            CMPLX(side->x * (width / 2 + gap), side->y * (TAG_HEIGHT * sheet->em / 2 + gap));
        if (try_tag(sheet, spot + offset, width, text, color))
            return;
    }
}

bool sheet_tag_along(Sheet *sheet, Spot from, Spot to, const char *text, Color color) {
    if (!sheet_clip(sheet, &from, &to))
        return false;
    float width = tag_width(sheet, text);
    double length = cabs(to - from);
    double stride = TAG_STRIDE * sheet->em;
    for (int i = 0; i * stride < length; i++)
        if (try_tag(sheet, from + (to - from) * (i * stride / length), width, text, color))
            return true;
    return false;
}
