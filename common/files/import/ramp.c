// Fits a density and an offset to another viewer's way of colouring.
#include <stdlib.h>

#include "common/dynamics/magnification.h"
#include "common/files/import/readers.h"
#include "common/kernel/color.h"
#include "common/render/colors.h"

enum { COLUMNS = 8, ROWS = 6, TEST_POINTS = COLUMNS * ROWS, MAX_TEST_STEPS = 10000 };

// Below this, doubles cannot tell the test points apart.
constexpr double SMALLEST_TESTED_RADIUS = 1e-14;

// Most counts of the picture lie between `low` and `high`. The first number is the palette origin,
// which is the count at which our palette starts (see docs/colors.md).
typedef struct {
    double base, low, high;
} Counts;

// Returns the n at which the point's orbit escapes, or 0 if it takes too long. If the last argument
// is not NULL, the palette origin is also computed along the orbit.
static int escape_count(const JvScene *scene, double complex c, double complex point,
                        JvPaletteOrigin *base) {
    bool julia = scene->set == JV_SET_JULIA;
    double complex z = julia ? point : 0;
    for (int n = 1; n <= MAX_TEST_STEPS && n <= scene->iterations; n++) {
        if (base && !jv_palette_origin_is_known(base))
            jv_palette_origin_step(base, jv_floatexp(z));
        z = jv_power(z, scene->power) + (julia ? c : point);
        if (jv_norm(z) > scene->bailout * scene->bailout)
            return n;
    }
    return 0;
}

static int compare_counts(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static bool measure_counts(Counts *counts, const JvScene *scene) {
    double radius = jv_decimal_to_double(&scene->radius);
    if (radius < SMALLEST_TESTED_RADIUS)
        return false;
    double complex c = jv_complex_to_double(&scene->c);
    double complex center = jv_complex_to_double(&scene->center);
    int found[TEST_POINTS], escapes = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double complex position = CMPLX(2 * column + 1 - COLUMNS, 2 * row + 1 - ROWS) / ROWS;
            found[escapes] = escape_count(scene, c, center + radius * position, nullptr);
            escapes += found[escapes] > 0;
        }
    }
    if (escapes == 0)
        return false;
    qsort(found, (size_t)escapes, sizeof *found, compare_counts);
    JvPaletteOrigin base = jv_palette_origin_start(scene->set, scene->power, jv_floatexp(radius));
    escape_count(scene, c, center, &base);
    int low = found[escapes / 10], high = found[escapes * 9 / 10];
    *counts =
        (Counts){jv_palette_origin_value(&base), low - 1, high}; // A count is from n - 1 to n.
    return true;
}

// People raise the limit until the picture is complete, so it tells roughly where the counts lie.
// The square root is a rule of thumb from published deep views.
static Counts guess_counts(const JvScene *scene) {
    double base = scene->iterations / 8.0;
    return (Counts){base, base, base + 2 * sqrt(scene->iterations)};
}

static double their_turns(const JvRamp *ramp, double count) {
    double x = fmax(count - ramp->first, 0);
    double curved = ramp->exponent > 0 ? pow(x, ramp->exponent) : log(fmax(x, 1));
    return (ramp->start + fmin(ramp->rate * x, ramp->gain * curved)) / ramp->colors;
}

// Our palette position at density 1 and offset 0. The formula is that of docs/colors.md.
static double our_turns(double above_base) {
    return copysign(JV_TURNS_PER_DOUBLING * log2(1 + fabs(above_base) / JV_SOFTNESS_STEPS),
                    above_base);
}

static double to_four_decimals(double value) {
    return round(value * 1e4) / 1e4;
}

void jv_ramp_fit(JvScene *scene, const JvRamp *ramp) {
    Counts counts;
    if (!measure_counts(&counts, scene))
        counts = guess_counts(scene);
    double their_low = their_turns(ramp, counts.low), our_low = our_turns(counts.low - counts.base);
    double density = (their_turns(ramp, counts.high) - their_low) /
                     (our_turns(counts.high - counts.base) - our_low);
    density = to_four_decimals(density);
    double offset = their_low - density * our_low;
    if (density > 0 && density <= JV_MAX_DENSITY && isfinite(offset)) {
        scene->density = density;
        scene->offset = to_four_decimals(offset - floor(offset));
    }
}
