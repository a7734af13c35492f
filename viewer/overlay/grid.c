// Draws the coordinate grid. Only one crossing is found exactly, and the lines count from there.
#include "viewer/overlay/grid.h"

#include <math.h>

#include "common/scene/complex.h"
#include "common/scene/planes.h"
#include "viewer/overlay/labels.h"
#include "viewer/overlay/theme.h"

// In ems. Labels get longer with depth, and need more room.
constexpr float SPACING = 4;
constexpr float DEEP_SPACING = 5.5f;
constexpr float LINE_WIDTH = 0.03f;
constexpr float AXIS_WIDTH = 0.06f;
constexpr float LABEL_REACH = 3.5f; // From the axis.

enum { DEEP_EXPONENT = -3, CIRCLE_SIDES = 128 };
enum { REAL, IMAGINARY, PARTS };

// Lines are step * 10^place apart.
typedef struct {
    long place;
    int step;
    JvComplex anchor; // A crossing near the centre.
    Spot anchor_spot;
    Spot strides[PARTS]; // From one line to the next, as that part grows.
    int reach;           // No line that is further from the anchor is in the picture.
} Grid;

static void round_to_place(JvDecimal *rounded, const JvDecimal *number, long place) {
    mpfr_t value;
    mpfr_init2(value, 128 + (mpfr_prec_t)(log2(10) * fmax(0, (double)-place)));
    jv_decimal_to_mpfr(value, number);
    jv_decimal_from_mpfr(rounded, value, place);
    mpfr_clear(value);
}

static void round_parts(JvComplex *rounded, const JvComplex *number, long place) {
    round_to_place(&rounded->re, &number->re, place);
    round_to_place(&rounded->im, &number->im, place);
}

// The power of ten that a pixel measures in the plane.
static double pixel_decades(const JvScene *scene) {
    return labels_decades(&scene->radius) - log10(fmin(scene->size.width, scene->size.height) / 2);
}

static void lay_out(Grid *grid, const Sheet *sheet) {
    const JvScene *scene = sheet->scene;
    bool deep = jv_decimal_exponent(&scene->radius) < DEEP_EXPONENT;
    double pixel = pixel_decades(scene);
    double least = pixel + log10f((deep ? DEEP_SPACING : SPACING) * sheet->em);
    double digit = pow(10, least - floor(least));
    grid->place = (long)floor(least) + (digit > 5);
    grid->step = digit > 5 ? 1 : digit > 2 ? 5 : 2;
    round_parts(&grid->anchor, &scene->center, grid->place + 1);
    grid->anchor_spot = sheet_spot_of_place(scene->size, jv_planes_place_of(scene, &grid->anchor));
    double pixels = grid->step * pow(10, (double)grid->place - pixel);
    grid->strides[REAL] = pixels * cexp(-I * scene->rotation * M_PI / 180);
    grid->strides[IMAGINARY] = -I * grid->strides[REAL];
    grid->reach = (int)(hypot(scene->size.width, scene->size.height) / 2 / pixels) + 7;
}

// The ends of the line on which `part` is `index` strides past the anchor's.
static bool find_line(const Grid *grid, const Sheet *sheet, int part, int index, Spot ends[2]) {
    Spot middle = grid->anchor_spot + index * grid->strides[part];
    ends[0] = middle - grid->reach * grid->strides[!part];
    ends[1] = middle + grid->reach * grid->strides[!part];
    return sheet_clip(sheet, &ends[0], &ends[1]);
}

static const JvDecimal *anchor_part(const Grid *grid, int part) {
    return part == REAL ? &grid->anchor.re : &grid->anchor.im;
}

// The index of the line on which `part` is 0. It may be infinite.
static double axis_index(const Grid *grid, int part) {
    const JvDecimal *anchor = anchor_part(grid, part);
    if (jv_decimal_sign(anchor) == 0)
        return 0;
    double units = pow(10, labels_decades(anchor) - (double)grid->place);
    return -jv_decimal_sign(anchor) * round(units / grid->step);
}

// Only the arc that may be in view, so that it stays round in a close one.
static void draw_unit_circle(Sheet *sheet) {
    JvSize size = sheet->scene->size;
    double half_arc = fmin(M_PI, M_PI / 2 * hypot(size.width, size.height) / cabs(sheet->unit));
    double middle = carg(jv_complex_to_double(&sheet->scene->center));
    Spot spots[CIRCLE_SIDES + 1];
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        double angle = middle + half_arc * (2.0 * i / CIRCLE_SIDES - 1);
        spots[i] = sheet_spot_of_point(sheet, cexp(I * angle));
    }
    sheet_path(sheet, spots, CIRCLE_SIDES + 1, (Ink){AXIS_WIDTH, THEME_AXIS});
}

void grid_draw(Sheet *sheet) {
    Grid grid;
    lay_out(&grid, sheet);
    for (int part = 0; part < PARTS; part++) {
        double axis = axis_index(&grid, part);
        for (int i = -grid.reach; i <= grid.reach; i++) {
            Ink ink = i == axis ? (Ink){AXIS_WIDTH, THEME_AXIS} : (Ink){LINE_WIDTH, THEME_GRID};
            Spot ends[2];
            if (find_line(&grid, sheet, part, i, ends))
                sheet_path(sheet, ends, 2, ink);
        }
    }
    if (sheet_reaches_plane(sheet->scene))
        draw_unit_circle(sheet);
}

// A line's label is beside the axis that crosses it or, if that is out of view, near its end.
static void label_lines(const Grid *grid, Sheet *sheet, int part) {
    Spot ends[2];
    double axis = axis_index(grid, !part);
    bool on_axis = fabs(axis) <= grid->reach && find_line(grid, sheet, !part, (int)axis, ends);
    for (int i = -grid->reach; i <= grid->reach; i++) {
        bool origin = on_axis && part == IMAGINARY && i == axis_index(grid, part);
        if (origin || !find_line(grid, sheet, part, i, ends))
            continue;
        Label label = labels_coordinate(anchor_part(grid, part), (long)i * grid->step, grid->place,
                                        part == IMAGINARY);
        if (on_axis) {
            Spot spot = grid->anchor_spot + i * grid->strides[part] + axis * grid->strides[!part];
            Spot aside =
                -LABEL_REACH * sheet->em * grid->strides[!part] / cabs(grid->strides[!part]);
            sheet_claim_spot(sheet, spot);
            sheet_tag_along(sheet, spot, spot + aside, label.value, THEME_QUIET);
        } else {
            sheet_tag_along(sheet, ends[0], (ends[0] + ends[1]) / 2, label.value, THEME_QUIET);
        }
    }
}

void grid_label(Sheet *sheet) {
    Grid grid;
    lay_out(&grid, sheet);
    label_lines(&grid, sheet, REAL);
    label_lines(&grid, sheet, IMAGINARY);
}

void grid_label_place(Sheet *sheet, JvPoint place) {
    JvComplex point;
    jv_planes_point_at(&point, sheet->scene, place);
    long last_place = (long)floor(pixel_decades(sheet->scene));
    round_parts(&point, &point, last_place);
    sheet_tag_beside(sheet, sheet_spot_of_place(sheet->scene->size, place),
                     labels_point(&point, last_place).value, THEME_TEXT);
}
