// Draws the coordinate grid and the unit circle. To work at any depth, it computes only one
// crossing of two lines exactly, and finds the other lines by counting from there.
#include "viewer/overlay/parts.h"

#include <math.h>

#include "common/scene/view.h"
#include "viewer/overlay/labels.h"
#include "viewer/overlay/theme.h"

// In ems. In a deep view the labels are longer, so the lines are further apart.
constexpr float SPACING = 4;
constexpr float DEEP_SPACING = 5.5f;
constexpr float LINE_WIDTH = 0.03f;
constexpr float AXIS_WIDTH = 0.06f;
constexpr float LABEL_REACH = 3.5f; // A label is at most this far from its axis.

enum { DEEP_EXPONENT = -3, CIRCLE_SIDES = 128 };
enum { REAL, IMAGINARY, PARTS };

// The lines are step * 10^place apart in the plane.
typedef struct {
    long place;
    int step;
    JvComplex anchor; // The exact crossing of two lines near the centre.
    Position anchor_position;
    Position strides[PARTS]; // The move on screen to the next line, for each part of z.
    int reach;               // Lines more than this many strides from the anchor are out of view.
} Grid;

static void clear_grid(Grid *grid) {
    jv_complex_clear(&grid->anchor);
}

// Rounds to a multiple of 10^place. A number exactly halfway, such as 0.15, has no binary form, so
// the number of bits used here decides which way it rounds.
static void round_parts(JvComplex *rounded, const JvComplex *number, long place) {
    jv_decimal_round(&rounded->re, &number->re, place);
    jv_decimal_round(&rounded->im, &number->im, place);
}

// Returns log10 of the width of a pixel in the plane.
static double pixel_decades(const JvScene *scene) {
    return labels_decades(&scene->radius) - log10(fmin(scene->size.width, scene->size.height) / 2);
}

static void lay_out(Grid *grid, const Annotations *annotations) {
    const JvScene *scene = annotations->scene;
    bool deep = jv_decimal_exponent(&scene->radius) < DEEP_EXPONENT;
    double pixel = pixel_decades(scene);
    double least = pixel + log10f((deep ? DEEP_SPACING : SPACING) * annotations->em);
    double digit = pow(10, least - floor(least));
    grid->place = (long)floor(least) + (digit > 5);
    grid->step = digit > 5 ? 1 : digit > 2 ? 5 : 2;
    round_parts(&grid->anchor, &scene->center, grid->place + 1);
    grid->anchor_position =
        position_of_place(scene->size, jv_planes_position_of(scene, &grid->anchor));
    double pixels = grid->step * pow(10, (double)grid->place - pixel);
    grid->strides[REAL] = pixels * cexp(-I * scene->rotation * M_PI / 180);
    grid->strides[IMAGINARY] = -I * grid->strides[REAL];
    grid->reach = (int)(hypot(scene->size.width, scene->size.height) / 2 / pixels) + 7;
}

// Finds the ends of the line that is `index` strides from the anchor. `part` is the part of z that
// is constant along the line. Returns false if the line is out of view.
static bool find_line(const Grid *grid, const Annotations *annotations, int part, int index,
                      Position ends[2]) {
    Position middle = grid->anchor_position + index * grid->strides[part];
    ends[0] = middle - grid->reach * grid->strides[!part];
    ends[1] = middle + grid->reach * grid->strides[!part];
    return annotations_clip(annotations, &ends[0], &ends[1]);
}

static const JvDecimal *anchor_part(const Grid *grid, int part) {
    return part == REAL ? &grid->anchor.re : &grid->anchor.im;
}

// Returns the index of the line on which `part` is 0. It may be infinite.
static double axis_index(const Grid *grid, int part) {
    const JvDecimal *anchor = anchor_part(grid, part);
    if (jv_decimal_sign(anchor) == 0)
        return 0;
    double units = pow(10, labels_decades(anchor) - (double)grid->place);
    return -jv_decimal_sign(anchor) * round(units / grid->step);
}

// Only the arc that may be in view is drawn, so that the circle stays round in a close view.
static void draw_unit_circle(Annotations *annotations) {
    JvSize size = annotations->scene->size;
    double half_arc =
        fmin(M_PI, M_PI / 2 * hypot(size.width, size.height) / cabs(annotations->unit));
    double middle = carg(jv_complex_to_double(&annotations->scene->center));
    Position positions[CIRCLE_SIDES + 1];
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        double angle = middle + half_arc * (2.0 * i / CIRCLE_SIDES - 1);
        positions[i] = position_of_point(annotations, cexp(I * angle));
    }
    annotate_path(annotations, positions, CIRCLE_SIDES + 1, (LineStyle){AXIS_WIDTH, THEME_AXIS});
}

void grid_draw(Annotations *annotations) {
    [[gnu::cleanup(clear_grid)]] Grid grid = {0};
    lay_out(&grid, annotations);
    for (int part = 0; part < PARTS; part++) {
        double axis = axis_index(&grid, part);
        for (int i = -grid.reach; i <= grid.reach; i++) {
            LineStyle style = i == axis ? (LineStyle){AXIS_WIDTH, THEME_AXIS}
                                        : (LineStyle){LINE_WIDTH, THEME_GRID};
            Position ends[2];
            if (find_line(&grid, annotations, part, i, ends))
                annotate_path(annotations, ends, 2, style);
        }
    }
    if (annotations_doubles_suffice(annotations->scene))
        draw_unit_circle(annotations);
}

// A line's label goes beside the axis that crosses the line. If that axis is out of view, it goes
// near the line's end.
static void label_lines(const Grid *grid, Annotations *annotations, int part) {
    Position ends[2];
    double axis = axis_index(grid, !part);
    bool on_axis =
        fabs(axis) <= grid->reach && find_line(grid, annotations, !part, (int)axis, ends);
    for (int i = -grid->reach; i <= grid->reach; i++) {
        bool origin = on_axis && part == IMAGINARY && i == axis_index(grid, part);
        if (origin || !find_line(grid, annotations, part, i, ends))
            continue;
        Label label = labels_coordinate(anchor_part(grid, part), (long)i * grid->step, grid->place,
                                        part == IMAGINARY);
        if (on_axis) {
            Position position =
                grid->anchor_position + i * grid->strides[part] + axis * grid->strides[!part];
            Position aside =
                -LABEL_REACH * annotations->em * grid->strides[!part] / cabs(grid->strides[!part]);
            annotations_reserve_around(annotations, position);
            annotate_tag_along(annotations, position, position + aside, label.value, THEME_QUIET);
        } else {
            annotate_tag_along(annotations, ends[0], (ends[0] + ends[1]) / 2, label.value,
                               THEME_QUIET);
        }
    }
}

void grid_label(Annotations *annotations) {
    [[gnu::cleanup(clear_grid)]] Grid grid = {0};
    lay_out(&grid, annotations);
    label_lines(&grid, annotations, REAL);
    label_lines(&grid, annotations, IMAGINARY);
}

void grid_label_place(Annotations *annotations, JvPoint place) {
    JV_LOCAL_COMPLEX(point);
    jv_planes_point_at(&point, annotations->scene, place);
    long last_place = (long)floor(pixel_decades(annotations->scene));
    round_parts(&point, &point, last_place);
    annotate_tag_beside(annotations, position_of_place(annotations->scene->size, place),
                        labels_point(&point, last_place).value, THEME_TEXT);
}
