// Places the map, and draws its frame and the mark of c.
#include "viewer/overlay/map.h"

#include <math.h>
#include <string.h>

#include "common/scene/planes.h"
#include "viewer/overlay/labels.h"
#include "viewer/overlay/theme.h"

constexpr float SHARE_OF_HEIGHT = 0.32f;
constexpr float SHARE_OF_WIDTH = 0.24f;
constexpr float ASPECT = 1.25f;

// A view that was chosen for one Julia set in a wide window would cut off others in the map.
constexpr double JULIA_WIDENING = 1.25;

// In ems of the usual size: the map keeps its place when the text grows.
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
    float inset = roundf((SHEET_MARGIN + BORDER) * sheet_em(size, 0));
    float height = ceilf(fminf(SHARE_OF_HEIGHT * size.height, SHARE_OF_WIDTH * size.width));
    float width = roundf(ASPECT * height);
    return (Box){map_is_at_left(scene) ? inset : size.width - inset - width, inset, width, height};
}

void map_scene(JvScene *map, const JvScene *scene) {
    Box box = map_box(scene);
    jv_planes_map(map, scene, (JvSize){(int)box.width, (int)box.height});
    if (map->set == JV_SET_JULIA && scene->map_radius.given)
        jv_view_zoom(map, 1 / JULIA_WIDENING, (JvPoint){0, 0});
}

void map_keep_view(JvScene *scene, JvScene *map) {
    if (map->set == JV_SET_JULIA)
        jv_view_zoom(map, JULIA_WIDENING, (JvPoint){0, 0});
    jv_planes_keep_map(scene, map);
}

JvPoint map_place(const JvScene *scene, JvPoint place) {
    Box box = map_box(scene);
    Spot spot = sheet_spot_of_place(scene->size, place);
    return jv_view_point((JvSize){(int)box.width, (int)box.height}, creal(spot) - box.x,
                         cimag(spot) - box.y);
}

bool map_holds(const JvScene *scene, JvPoint place) {
    JvPoint inside = map_place(scene, place);
    return (scene->show & JV_SHOW_MAP) && fabs(inside.x) < ASPECT && fabs(inside.y) < 1;
}

Box map_frame(const JvScene *scene) {
    float em = sheet_em(scene->size, 0);
    float border = roundf(BORDER * em);
    float foot = scene->show & JV_SHOW_LABELS ? TITLE * em : border;
    Box box = map_box(scene);
    return (Box){box.x - border, box.y - border, box.width + 2 * border,
                 box.height + border + foot};
}

void map_draw_frame(Sheet *sheet) {
    float rounding = 1.5f * BORDER * sheet_em(sheet->scene->size, 0);
    canvas_box(sheet->canvas, map_frame(sheet->scene), rounding, THEME_SHEET);
}

static void draw_title(Sheet *sheet, const JvScene *map) {
    float em = sheet_em(sheet->scene->size, 0);
    Box box = map_box(sheet->scene);
    Label title = labels_map(map);
    size_t length = strlen(title.value);
    Pen pen = {SHEET_TAG_TEXT * em, false, THEME_QUIET};
    float width = canvas_measure(sheet->canvas, pen, title.value, length);
    pen.size *= fminf(1, 0.9f * box.width / width);
    width = canvas_measure(sheet->canvas, pen, title.value, length);
    canvas_text(sheet->canvas, pen, box.x + (box.width - width) / 2,
                box.y + box.height + TITLE * em / 2, title.value, length);
}

static void draw_mark(Sheet *sheet, Spot spot) {
    sheet_ring(sheet, spot, MARK_RADIUS, (Ink){MARK_WIDTH, THEME_C});
    sheet_dot(sheet, spot, (Ink){MARK_WIDTH, THEME_C});
}

void map_draw_marks(Sheet *sheet, const JvScene *map) {
    sheet_claim(sheet, map_frame(sheet->scene));
    if (sheet->scene->show & JV_SHOW_LABELS)
        draw_title(sheet, map);
    if (map->set != JV_SET_MANDELBROT)
        return;
    Box box = map_box(sheet->scene);
    Spot spot = sheet_spot_of_place(map->size, jv_planes_place_of(map, &sheet->scene->c));
    Spot held =
        CMPLX(fmax(0, fmin(creal(spot), box.width)), fmax(0, fmin(cimag(spot), box.height)));
    if (held == spot)
        draw_mark(sheet, CMPLX(box.x, box.y) + spot);
    else // A dot on the frame says which way c lies.
        sheet_dot(sheet, CMPLX(box.x, box.y) + held, (Ink){MARK_RADIUS, THEME_C});
}

void map_mark_c(Sheet *sheet, const JvComplex *c) {
    draw_mark(sheet, sheet_spot_of_place(sheet->scene->size, jv_planes_place_of(sheet->scene, c)));
}
