// On every back end, the colourings `work` and `idle` show what the kernel did.
#include <math.h>
#include <stdlib.h>

#include "common/render/colors.h"
#include "tests/support/backend.h"
#include "tests/support/drawing.h"

enum { WARP = 32 };

static JvScene scene;

static Drawing draw(JvColoring coloring, JvOutput output) {
    scene.coloring = coloring;
    return drawing_of(backend_renderer(), &scene, (JvPass){.output = output});
}

static uint32_t word_at(const Drawing *drawing, int column, int row) {
    return *(uint32_t *)drawing_at(drawing, column, row);
}

static double level_at(const Drawing *records, int column, int row) {
    return (word_at(records, column, row) & 0xffffff) / (JV_PALETTE_SIZE - 1.0);
}

static double mean_level(JvColoring coloring) {
    Drawing records = draw(coloring, JV_OUTPUT_RECORDS);
    double sum = 0;
    for (int row = 0; row < records.height; row++)
        for (int column = 0; column < records.width; column++)
            sum += level_at(&records, column, row);
    free(records.pixels);
    return sum / records.width / records.height;
}

static double usual_steps(void) {
    return exp2(JV_WORK_SCALE_BITS * mean_level(JV_COLORING_WORK)) - 1;
}

static void expect_near(double actual, double expected, double tolerance) {
    if (fabs(actual - expected) <= tolerance)
        return;
    scene_print(&scene);
    fail_msg("%g is not within %g of %g", actual, tolerance, expected);
}

// Under z^2, 1.001 passes 256 at step 13, as 2^12 < ln 256 / ln 1.001 < 2^13.
static void work_is_the_number_of_steps(void **state) {
    (void)state;
    scene_from(&scene, "c = 0; center = 1.001; radius = 1e-5; size = 1x1");
    for (scene.kernel = JV_KERNEL_BOOK; scene.kernel <= JV_KERNEL_TUNED; scene.kernel++)
        expect_near(usual_steps(), 13, 0.1);
    Drawing colors = draw(JV_COLORING_WORK, JV_OUTPUT_RGBA);
    uint32_t expected = jv_counter_color(log2(14) / JV_WORK_SCALE_BITS);
    assert_in_range(drawing_color_gap(colors.pixels, (uint8_t *)&expected), 0, 1);
    free(colors.pixels);
}

static void shortcuts_save_work_inside_the_set(void **state) {
    (void)state;
    const char *const interiors[] = {
        "c = -1; center = 0.1",
        "power = 3; c = 0.1; center = 0.1",
        "set = mandelbrot; center = -0.12+0.75i",
        "set = mandelbrot; center = -0.1226+0.7449i; arithmetic = perturbed",
    };
    for (int i = 0; i < COUNT(interiors); i++) {
        scene_from(&scene, "radius = 0.001; size = 8x8; iterations = 50000; kernel = textbook");
        scene_change(&scene, "%s", interiors[i]);
        expect_near(usual_steps(), 50000, 500);
        scene.kernel = JV_KERNEL_TUNED;
        expect_near(usual_steps(), 0, 2000);
    }
}

// Near c = i a step magnifies by 2^1.25 on average, so these orbits are over 2600 steps long.
static void skipped_steps_are_no_work(void **state) {
    (void)state;
    scene_from(&scene, "c = i; center = i; radius = 1e-1000; size = 16x16");
    assert_true(usual_steps() < 200);
}

// The CPU's book and textbook kernels have a single lane.
static void the_books_kernel_uses_one_lane_of_each_warp(void **state) {
    (void)state;
    scene_from(&scene, "size = 16x8; radius = 0.5; kernel = book; iterations = 200");
    bool gpu = jv_renderer_on_gpu(backend_renderer());
    expect_near(mean_level(JV_COLORING_IDLE), gpu ? 1 - 1.0 / WARP : 0, 1e-3);
}

static double idle_share_of(const Drawing *steps, int first, int row, int lanes) {
    double sum = 0, most = 0;
    for (int column = first; column < first + lanes; column++) {
        sum += word_at(steps, column, row);
        most = fmax(most, word_at(steps, column, row));
    }
    return 1 - sum / (lanes * most);
}

static void a_row_of_lanes_waits_for_its_longest_orbit(void **state) {
    (void)state;
    scene_from(&scene, "size = 64x20; radius = 0.3; iterations = 3000; arithmetic = float");
    int lanes = WARP;
    if (jv_renderer_on_gpu(backend_renderer())) {
        scene_change(&scene, "kernel = textbook; block = 32x2");
    } else {
        scene.kernel = JV_KERNEL_UNROLLED;
        lanes =
            (int)strtol(strrchr(jv_renderer_describe(backend_renderer()), ',') + 1, nullptr, 10);
    }
    Drawing steps = draw(JV_COLORING_SMOOTH, JV_OUTPUT_STEPS);
    Drawing idle = draw(JV_COLORING_IDLE, JV_OUTPUT_RECORDS);
    for (int row = 0; row < idle.height; row++)
        for (int column = 0; column < idle.width; column++)
            expect_near(level_at(&idle, column, row),
                        idle_share_of(&steps, column - column % lanes, row, lanes), 1e-3);
    free(steps.pixels);
    free(idle.pixels);
}

// The picture is large enough for a GPU's warps to get many pixels each.
static void refilling_removes_most_of_the_waiting(void **state) {
    (void)state;
    scene_from(&scene, "c = -0.7269+0.1889i; center = 0.3+0.1i; radius = 0.2; kernel = unrolled");
    scene.size = jv_renderer_on_gpu(backend_renderer()) ? (JvSize){1920, 1080} : (JvSize){96, 64};
    double without = mean_level(JV_COLORING_IDLE);
    scene.kernel = JV_KERNEL_TUNED;
    double with = mean_level(JV_COLORING_IDLE);
    if (!(with < without / 2))
        fail_msg("idle %g with refilling, and %g without", with, without);
}

static void counts_are_the_same_with_counters(void **state) {
    (void)state;
    scene_from(&scene, "size = 40x24");
    Drawing counts = draw(JV_COLORING_SMOOTH, JV_OUTPUT_COUNTS);
    drawing_expect(&counts, draw(JV_COLORING_IDLE, JV_OUTPUT_COUNTS), &scene);
    free(counts.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_is_the_number_of_steps),
        cmocka_unit_test(shortcuts_save_work_inside_the_set),
        cmocka_unit_test(skipped_steps_are_no_work),
        cmocka_unit_test(the_books_kernel_uses_one_lane_of_each_warp),
        cmocka_unit_test(a_row_of_lanes_waits_for_its_longest_orbit),
        cmocka_unit_test(refilling_removes_most_of_the_waiting),
        cmocka_unit_test(counts_are_the_same_with_counters),
    };
    return backend_run_each(tests, COUNT(tests));
}
