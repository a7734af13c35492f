// Counts the points of the view that are inside or undecided, a band of rows at a time.
#include "common/render/area.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/platform/platform.h"

enum { FINEST_POINTS = 1000000, COARSEST_SHRINK = 64, BAND_POINTS = 1 << 18, DIGITS = 4 };

// The same shape, with about FINEST_POINTS pixels. Its sides are even, so that no row of points
// lies on the real axis, where a set with no area may yet have many.
static JvSize grid_for(JvSize size) {
    double aspect = fmax(size.width, size.height) / fmin(size.width, size.height);
    int shorter =
        (int)fmax(1, fmin(round(sqrt(FINEST_POINTS / aspect)), floor(JV_MAX_SIDE / aspect)));
    int longer = (int)round(shorter * aspect);
    shorter += shorter % 2;
    longer += longer % 2 && longer < JV_MAX_SIDE;
    return size.width > size.height ? (JvSize){longer, shorter} : (JvSize){shorter, longer};
}

typedef struct {
    JvRenderer *renderer;
    double *band;
    double deadline;
    long points, inside, undecided;
} Census;

static JvProgress count_grid(Census *census, JvSize size, int shrink, JvError *error) {
    JvSize shrunk = jv_pass_size(size, shrink);
    int width = shrunk.width, height = shrunk.height;
    JvPass pass = {.output = JV_OUTPUT_COUNTS, .shrink = shrink, .mark_undecided = true};
    JvTarget target = {.pixels = census->band, .pitch = (size_t)width * sizeof *census->band};
    census->points = (long)width * height;
    census->inside = census->undecided = 0;
    for (; pass.first_row < height; pass.first_row += pass.rows) {
        pass.rows = (int)fmin(floor((double)BAND_POINTS / width), height - pass.first_row);
        jv_renderer_begin(census->renderer, &pass);
        JvProgress progress = JV_PROGRESS_MORE;
        while (progress == JV_PROGRESS_MORE && jv_seconds() < census->deadline)
            progress =
                jv_renderer_draw(census->renderer, target, census->deadline - jv_seconds(), error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
        for (int i = 0; i < width * pass.rows; i++) {
            census->inside += isinf(census->band[i]) != 0;
            census->undecided += isnan(census->band[i]) != 0;
        }
    }
    return JV_PROGRESS_DONE;
}

// area = share * radius^2
static void set_area(JvDecimal *area, double share, const JvDecimal *radius) {
    MPFR_DECL_INIT(value, 64);
    jv_decimal_to_mpfr(value, radius);
    mpfr_sqr(value, value, MPFR_RNDN);
    mpfr_mul_d(value, value, share, MPFR_RNDN);
    jv_decimal_from_mpfr(area, value, 2 * jv_decimal_exponent(radius) - 20);
    jv_decimal_from_mpfr(area, value, jv_decimal_exponent(area) - (DIGITS - 1));
}

bool jv_area_count(JvArea *area, JvRenderer *renderer, const JvScene *scene, double seconds,
                   JvError *error) {
    JvScene grid = *scene;
    grid.size = grid_for(scene->size);
    jv_renderer_set_scene(renderer, &grid);
    if (jv_renderer_plan(renderer, INFINITY, error) != JV_PROGRESS_DONE)
        return false;
    area->dust = jv_renderer_choices(renderer).dust;
    Census census = {
        .renderer = renderer, .band = malloc(BAND_POINTS * sizeof(double)), .deadline = INFINITY};
    if (!census.band)
        return jv_fail(error, JV_FAILED, "out of memory");
    double deadline = jv_seconds() + seconds;
    JvProgress progress = JV_PROGRESS_DONE;
    for (int shrink = COARSEST_SHRINK; shrink >= 1; shrink /= 4) {
        progress = count_grid(&census, grid.size, shrink, error);
        if (progress != JV_PROGRESS_DONE)
            break;
        // Of a pixel, in radii.
        double side = 2.0 * shrink / fmin(grid.size.width, grid.size.height);
        set_area(&area->least, (double)census.inside * side * side, &scene->radius);
        set_area(&area->most, (double)(census.inside + census.undecided) * side * side,
                 &scene->radius);
        area->inside = (double)census.inside / (double)census.points;
        area->undecided = (double)census.undecided / (double)census.points;
        area->points = census.points;
        census.deadline = deadline;
    }
    free(census.band);
    return progress != JV_PROGRESS_FAILED;
}
