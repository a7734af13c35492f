// Draws lines, dots, panels and tags over the picture.
#include "viewer/overlay/annotations.h"

#include <assert.h>
#include <math.h>

#include "viewer/overlay/theme.h"

// The usual text is as large as the text on a slide. The picture is at least this many ems high and
// wide.
constexpr float EMS_HIGH = 30;
constexpr float EMS_WIDE = 40;

// In pixels.
constexpr float SMALLEST_EM = 11;
constexpr float LARGEST_EM = 400;

constexpr float TEXT_SIZE_STEP = 1.2f;

// A curve is drawn as one straight line while it stays within this many pixels of its first
// direction. An arc is then at most a quarter of a pixel from the line that replaces it.
constexpr double STRIP = 1;

// In ems.
constexpr float EDGE = 0.04f;
constexpr float MARK = 0.6f;
constexpr float TAG_HEIGHT = 1.05f;
constexpr float TAG_PADDING = 0.3f;
constexpr float TAG_GAP = 0.12f;
constexpr float TAG_STRIDE = 0.25f;

float annotations_em(JvSize size, int steps) {
    float usual = fmaxf(SMALLEST_EM, fminf(size.height / EMS_HIGH, size.width / EMS_WIDE));
    return fminf(LARGEST_EM, roundf(usual * powf(TEXT_SIZE_STEP, steps)));
}

bool annotations_doubles_suffice(const JvScene *scene) {
    return jv_decimal_exponent(&scene->radius) >= DEEPEST_EXPONENT_FOR_DOUBLES;
}

void annotations_start(Annotations *annotations, Canvas *canvas, const JvScene *scene,
                       int text_size) {
    assert(scene->size.width > 0 && scene->size.height > 0);
    JvViewTransform to_screen = jv_planes_to_screen(scene);
    *annotations = (Annotations){
        .canvas = canvas,
        .scene = scene,
        .em = annotations_em(scene->size, text_size),
        .origin = position_of_place(scene->size, to_screen.shift),
        .unit = CMPLX(to_screen.factor.x, to_screen.factor.y) *
                fmin(scene->size.width, scene->size.height) / 2,
    };
}

Position position_of_place(JvSize size, JvPoint place) {
    double radius = fmin(size.width, size.height) / 2;
    return CMPLX(size.width / 2.0 + place.x * radius, size.height / 2.0 - place.y * radius);
}

Position position_of_point(const Annotations *annotations, double complex z) {
    return annotations->origin + conj(annotations->unit * z);
}

static bool is_in_picture(const Annotations *annotations, Position position) {
    JvSize size = annotations->scene->size;
    return creal(position) >= 0 && creal(position) <= size.width && cimag(position) >= 0 &&
           cimag(position) <= size.height;
}

// Narrows the range of t to the values for which start + t * step is between 0 and `end`.
static void narrow(double range[2], double start, double step, double end) {
    if (start >= 0 && start <= end && start + step >= 0 && start + step <= end)
        return;
    double first = -start / step;
    double second = (end - start) / step;
    range[0] = fmax(range[0], fmin(first, second));
    range[1] = fmin(range[1], fmax(first, second));
}

bool annotations_clip(const Annotations *annotations, Position *from, Position *to) {
    Position step = *to - *from;
    double range[2] = {0, 1};
    narrow(range, creal(*from), creal(step), annotations->scene->size.width);
    narrow(range, cimag(*from), cimag(step), annotations->scene->size.height);
    *to = *from + range[1] * step;
    *from += range[0] * step;
    return range[0] <= range[1] && isfinite(creal(step) + cimag(step));
}

static float line_pixels(const Annotations *annotations, LineStyle style) {
    return fmaxf(1, style.width * annotations->em);
}

static float edge_pixels(const Annotations *annotations) {
    return 2 * fmaxf(0.75f, EDGE * annotations->em);
}

// A curve has more points than the eye can tell apart, and each line costs time. So one line
// replaces all the points from `first` on that keep moving forward inside a narrow strip. Returns
// the index of the last such point.
static int straight_run(const Position *positions, int first, int count) {
    Position heading = positions[first + 1] - positions[first];
    double length_squared = creal(heading * conj(heading));
    double ahead = length_squared;
    int last = first + 1;
    for (; last + 1 < count; last++) {
        Position next = (positions[last + 1] - positions[first]) * conj(heading);
        if (creal(next) <= ahead || cimag(next) * cimag(next) > STRIP * STRIP * length_squared)
            break;
        ahead = creal(next);
    }
    return last;
}

static bool is_near(Position a, Position b) {
    return fabs(creal(a - b)) + fabs(cimag(a - b)) < 2 * STRIP;
}

static void draw_path(Annotations *annotations, const Position *positions, int count, float width,
                      Color color) {
    for (int first = 0, last = 0; first + 1 < count; first = last) {
        last = straight_run(positions, first, count);
        while (last + 1 < count && is_near(positions[first], positions[last + 1]))
            last++;
        Position from = positions[first];
        Position to = positions[last];
        if (annotations_clip(annotations, &from, &to))
            canvas_line(annotations->canvas, (float complex)from, (float complex)to, width, color);
    }
}

void annotate_path(Annotations *annotations, const Position *positions, int count,
                   LineStyle style) {
    Color edge = THEME_EDGE;
    edge.alpha *= style.color.alpha;
    draw_path(annotations, positions, count,
              line_pixels(annotations, style) + edge_pixels(annotations), edge);
    draw_path(annotations, positions, count, line_pixels(annotations, style), style.color);
}

void annotate_circle(Annotations *annotations, Position center, float radius_in_ems,
                     LineStyle style) {
    if (!is_in_picture(annotations, center))
        return;
    float radius = radius_in_ems * annotations->em;
    float width = line_pixels(annotations, style);
    canvas_circle(annotations->canvas, (float complex)center, radius,
                  width + edge_pixels(annotations), THEME_EDGE);
    canvas_circle(annotations->canvas, (float complex)center, radius, width, style.color);
}

void annotate_dot(Annotations *annotations, Position center, LineStyle style) {
    if (is_in_picture(annotations, center))
        annotate_path(annotations, (Position[]){center, center}, 2, style);
}

static Box box_about(Position center, float width, float height) {
    return (Box){(float)creal(center) - width / 2, (float)cimag(center) - height / 2, width,
                 height};
}

void annotations_reserve(Annotations *annotations, Box box) {
    if (annotations->reserved_count < MAX_RESERVED_BOXES)
        annotations->reserved[annotations->reserved_count++] = box;
}

void annotations_reserve_around(Annotations *annotations, Position position) {
    if (is_in_picture(annotations, position))
        annotations_reserve(annotations,
                            box_about(position, MARK * annotations->em, MARK * annotations->em));
}

void annotate_panel(Annotations *annotations, Box box, float rounding) {
    canvas_box(annotations->canvas, box, rounding, THEME_PANEL);
    annotations_reserve(annotations, box);
}

static bool is_free(const Annotations *annotations, Box box) {
    float gap = TAG_GAP * annotations->em;
    float left = box.x - gap, right = box.x + box.width + gap;
    float top = box.y - gap, bottom = box.y + box.height + gap;
    for (const Box *taken = annotations->reserved;
         taken < annotations->reserved + annotations->reserved_count; taken++)
        if (left < taken->x + taken->width && right > taken->x && top < taken->y + taken->height &&
            bottom > taken->y)
            return false;
    return annotations->reserved_count < MAX_RESERVED_BOXES &&
           is_in_picture(annotations, CMPLX(left - gap, top - gap)) &&
           is_in_picture(annotations, CMPLX(right + gap, bottom + gap));
}

static TextStyle tag_style(const Annotations *annotations, Color color) {
    return (TextStyle){TAG_TEXT_SIZE * annotations->em, false, color};
}

static float tag_width(Annotations *annotations, const char *text) {
    return canvas_measure(annotations->canvas, tag_style(annotations, THEME_TEXT), text) +
           2 * TAG_PADDING * annotations->em;
}

static bool try_tag(Annotations *annotations, Position center, float width, const char *text,
                    Color color) {
    Box box = box_about(center, width, TAG_HEIGHT * annotations->em);
    if (!is_in_picture(annotations, center) || !is_free(annotations, box))
        return false;
    annotate_panel(annotations, box, TAG_PADDING * annotations->em);
    canvas_text(annotations->canvas, tag_style(annotations, color),
                box.x + TAG_PADDING * annotations->em, (float)cimag(center), text);
    return true;
}

void annotate_tag_beside(Annotations *annotations, Position position, const char *text,
                         Color color) {
    static const JvPoint SIDES[] = {{1, -1}, {-1, -1}, {1, 1},  {-1, 1},
                                    {1, 0},  {-1, 0},  {0, -1}, {0, 1}};
    if (!is_in_picture(annotations, position))
        return;
    float width = tag_width(annotations, text);
    for (const JvPoint *side = SIDES; side < SIDES + sizeof SIDES / sizeof *SIDES; side++) {
        double gap = (side->x * side->y != 0 ? 0.75 : 1) * MARK * annotations->em;
        Position offset =
            CMPLX(side->x * (width / 2 + gap), side->y * (TAG_HEIGHT * annotations->em / 2 + gap));
        if (try_tag(annotations, position + offset, width, text, color))
            return;
    }
}

bool annotate_tag_along(Annotations *annotations, Position from, Position to, const char *text,
                        Color color) {
    if (!annotations_clip(annotations, &from, &to))
        return false;
    float width = tag_width(annotations, text);
    double length = cabs(to - from);
    double stride = TAG_STRIDE * annotations->em;
    for (int i = 0; i * stride < length; i++)
        if (try_tag(annotations, from + (to - from) * (i * stride / length), width, text, color))
            return true;
    return false;
}
