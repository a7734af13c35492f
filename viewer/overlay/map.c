// Places the map, and draws its border, its title and the mark of c.
#include "viewer/overlay/map.h"

#include <math.h>

#include "common/scene/view.h"
#include "viewer/overlay/labels.h"
#include "viewer/overlay/theme.h"

constexpr float SHARE_OF_HEIGHT = 0.32f;
constexpr float SHARE_OF_WIDTH = 0.24f;
constexpr float ASPECT = 1.25f;

// A view that suits one Julia set in a wide window would cut off other Julia sets in the map. So
// the map's radius is this many times larger.
constexpr double JULIA_WIDENING = 1.25;

// These are in ems of the usual text size, so the map does not move when the text grows.
constexpr float BORDER = 0.2f;
constexpr float TITLE = 1.15f;

// In ems.
constexpr float MARK_RADIUS = 0.28f;
constexpr float MARK_WIDTH = 0.09f;

bool map_is_at_left(const JvScene *scene) {
    return scene->set == JV_SET_MANDELBROT;
}

Box map_box(const JvScene *scene) {
    JvSize size = scene->size;
    float inset = roundf((PICTURE_MARGIN + BORDER) * annotations_em(size, 0));
    float height = ceilf(fminf(SHARE_OF_HEIGHT * size.height, SHARE_OF_WIDTH * size.width));
    float width = roundf(ASPECT * height);
    return (Box){map_is_at_left(scene) ? inset : size.width - inset - width, inset, width, height};
}

void map_scene(JvScene *map, const JvScene *scene) {
    Box box = map_box(scene);
    jv_planes_map(map, scene, (JvSize){(int)box.width, (int)box.height});
    if (map->set == JV_SET_JULIA && jv_decimal_is_given(&scene->map_radius))
        jv_view_zoom(map, 1 / JULIA_WIDENING, (JvPoint){0, 0});
}

void map_keep_view(JvScene *scene, JvScene *map) {
    if (map->set == JV_SET_JULIA)
        jv_view_zoom(map, JULIA_WIDENING, (JvPoint){0, 0});
    jv_planes_set_map_view(scene, map);
}

JvPoint map_place(const JvScene *scene, JvPoint place) {
    Box box = map_box(scene);
    Position position = position_of_place(scene->size, place);
    return jv_view_point((JvSize){(int)box.width, (int)box.height}, creal(position) - box.x,
                         cimag(position) - box.y);
}

bool map_holds(const JvScene *scene, JvPoint place) {
    JvPoint inside = map_place(scene, place);
    return (scene->show & JV_SHOW_MAP) && fabs(inside.x) < ASPECT && fabs(inside.y) < 1;
}

Box map_outer_box(const JvScene *scene) {
    float em = annotations_em(scene->size, 0);
    float border = roundf(BORDER * em);
    float below = scene->show & JV_SHOW_LABELS ? TITLE * em : border;
    Box box = map_box(scene);
    return (Box){box.x - border, box.y - border, box.width + 2 * border,
                 box.height + border + below};
}

void map_draw_border(Annotations *annotations) {
    float rounding = 1.5f * BORDER * annotations_em(annotations->scene->size, 0);
    canvas_box(annotations->canvas, map_outer_box(annotations->scene), rounding, THEME_DARK_PANEL);
}

static void draw_title(Annotations *annotations, const JvScene *map) {
    float em = annotations_em(annotations->scene->size, 0);
    Box box = map_box(annotations->scene);
    Label title = labels_map(map);
    TextStyle style = {TAG_TEXT_SIZE * em, false, THEME_QUIET};
    float width = canvas_measure(annotations->canvas, style, title.value);
    style.size *= fminf(1, 0.9f * box.width / width);
    width = canvas_measure(annotations->canvas, style, title.value);
    canvas_text(annotations->canvas, style, box.x + (box.width - width) / 2,
                box.y + box.height + TITLE * em / 2, title.value);
}

static void draw_mark(Annotations *annotations, Position position) {
    annotate_circle(annotations, position, MARK_RADIUS, (LineStyle){MARK_WIDTH, THEME_C});
    annotate_dot(annotations, position, (LineStyle){MARK_WIDTH, THEME_C});
}

void map_draw_marks(Annotations *annotations, const JvScene *map) {
    annotations_reserve(annotations, map_outer_box(annotations->scene));
    if (annotations->scene->show & JV_SHOW_LABELS)
        draw_title(annotations, map);
    if (map->set != JV_SET_MANDELBROT)
        return;
    Box box = map_box(annotations->scene);
    Position position =
        position_of_place(map->size, jv_planes_position_of(map, &annotations->scene->c));
    Position clamped = CMPLX(fmax(0, fmin(creal(position), box.width)),
                             fmax(0, fmin(cimag(position), box.height)));
    if (clamped == position)
        draw_mark(annotations, CMPLX(box.x, box.y) + position);
    else // c is out of view, so a dot on the border shows in which direction it lies.
        annotate_dot(annotations, CMPLX(box.x, box.y) + clamped, (LineStyle){MARK_RADIUS, THEME_C});
}

void map_mark_c(Annotations *annotations, const JvComplex *c) {
    draw_mark(annotations, position_of_place(annotations->scene->size,
                                             jv_planes_position_of(annotations->scene, c)));
}
