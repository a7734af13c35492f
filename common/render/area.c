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
    JvJob *job;
    double *band;
    double deadline;
    long points, inside, undecided;
} Tally;

static JvProgress count_grid(Tally *tally, JvSize size, int shrink, JvError *error) {
    JvSize shrunk = jv_pass_size(size, shrink);
    int width = shrunk.width, height = shrunk.height;
    JvPass pass = {.output = JV_OUTPUT_COUNTS, .shrink = shrink, .mark_undecided = true};
    JvTarget target = {.pixels = tally->band, .pitch = (size_t)width * sizeof *tally->band};
    tally->points = (long)width * height;
    tally->inside = tally->undecided = 0;
    for (; pass.first_row < height; pass.first_row += pass.rows) {
        pass.rows = (int)fmin(floor((double)BAND_POINTS / width), height - pass.first_row);
        jv_job_begin(tally->job, &pass);
        JvProgress progress = JV_PROGRESS_MORE;
        while (progress == JV_PROGRESS_MORE && jv_seconds() < tally->deadline)
            progress = jv_job_draw(tally->job, target, tally->deadline - jv_seconds(), error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
        for (int i = 0; i < width * pass.rows; i++) {
            tally->inside += isinf(tally->band[i]) != 0;
            tally->undecided += isnan(tally->band[i]) != 0;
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

void jv_area_clear(JvArea *area) {
    jv_decimal_clear(&area->least);
    jv_decimal_clear(&area->most);
}

bool jv_area_count(JvArea *area, JvJob *job, const JvScene *scene, double seconds, JvError *error) {
    JV_LOCAL_SCENE(grid);
    jv_scene_copy(&grid, scene);
    grid.size = grid_for(scene->size);
    if (!jv_job_plan_all(job, &grid, false, nullptr, error))
        return false;
    area->dust = jv_job_choices(job).dust;
    Tally tally = {.job = job, .band = malloc(BAND_POINTS * sizeof(double)), .deadline = INFINITY};
    if (!tally.band)
        return jv_fail(error, JV_FAILED, "out of memory");
    double deadline = jv_seconds() + seconds;
    JvProgress progress = JV_PROGRESS_DONE;
    for (int shrink = COARSEST_SHRINK; shrink >= 1; shrink /= 4) {
        progress = count_grid(&tally, grid.size, shrink, error);
        if (progress != JV_PROGRESS_DONE)
            break;
        // Of a pixel, in radii.
        double side = 2.0 * shrink / fmin(grid.size.width, grid.size.height);
        set_area(&area->least, (double)tally.inside * side * side, &scene->radius);
        set_area(&area->most, (double)(tally.inside + tally.undecided) * side * side,
                 &scene->radius);
        area->inside = (double)tally.inside / (double)tally.points;
        area->undecided = (double)tally.undecided / (double)tally.points;
        area->points = tally.points;
        tally.deadline = deadline;
    }
    free(tally.band);
    return progress != JV_PROGRESS_FAILED;
}
