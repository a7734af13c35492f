// On every back end, every kernel gives the counts of plain iteration.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/backend.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/truth.h"

static const JvPass counts = {.output = JV_OUTPUT_COUNTS};
static const JvPass colors = {.output = JV_OUTPUT_RGBA};

static JvScene scene;

// Each of these takes a short cut, or comes near to one.
static const char *const special_scenes[] = {
    "c = 0",
    "c = -1",
    "c = -0.122561+0.744862i",
    "c = -1.7548776662467; radius = 0.1",
    "c = -1.3969453597; radius = 0.2", // Period 16.
    "c = -1.4002530812; radius = 0.2", // Period 32.
    "c = 0.2499",
    "c = 0.25",
    "c = 0.2501",
    "c = -0.7499",
    "c = i",
    "c = -2; bailout = 2",
    "c = -3; bailout = 2; radius = 2", // An orbit can leave the bailout and come back.
    "c = -6; bailout = 2.5; radius = 1.5",
    "c = -9; power = 3; bailout = 2; center = 2; radius = 0.2",
    "c = 0.8+0.4i; power = 8; bailout = 1e15",
    "radius = 1000", // Most pixels start beyond the bailout.
    "set = mandelbrot; center = -0.6; radius = 1.2",
    "set = mandelbrot; center = 0.25; radius = 0.001",
    "set = mandelbrot; center = -0.75; radius = 0.05",
    "set = mandelbrot; center = -1.25; radius = 0.02",
    "set = mandelbrot; center = -2; radius = 0.1; bailout = 2",
    "set = mandelbrot; power = 3; radius = 1.2",
};

static void special_scene(int index) {
    scene_from(&scene, "size = 33x17; samples = 1");
    scene_change(&scene, "%s", special_scenes[index]);
}

static void expect_true_counts(int pixels, int horizon) {
    drawing_expect_truth(drawing_of(backend_renderer(), &scene, counts), &scene, pixels, horizon);
}

static void random_scenes_agree_with_plain_iteration(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 80; i++) {
        random_scene(&scene, &seed);
        expect_true_counts(12, 400);
    }
}

static void special_scenes_agree_with_plain_iteration(void **state) {
    (void)state;
    for (int i = 0; i < COUNT(special_scenes); i++) {
        special_scene(i);
        expect_true_counts(24, 200);
    }
}

static void the_book_kernel_agrees_with_plain_iteration(void **state) {
    (void)state;
    const char *const views[] = {"center = 0.3+0.1i; rotation = 30", "set = mandelbrot",
                                 "power = 3; c = 0.55+0.25i"};
    for (int i = 0; i < COUNT(views); i++) {
        scene_from(&scene, "kernel = book; iterations = 60; size = 19x11");
        scene_change(&scene, "%s", views[i]);
        expect_true_counts(19 * 11, 0);
    }
}

// For c = 0, z_n is z to the power d^n. So the count is log_d(log B / log |z|).
static void counts_outside_the_disc_follow_its_formula(void **state) {
    (void)state;
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++) {
        scene_from(&scene, "c = 0; center = 2; radius = 0.01; size = 99x1");
        scene.power = power;
        Drawing drawing = drawing_of(backend_renderer(), &scene, counts);
        for (int column = 0; column < drawing.width; column++) {
            double z = 2 + 0.02 * (column - 49);
            double count = log(log(256) / log(z)) / log(power);
            assert_true(fabs(drawing_count(&drawing, column, 0) - count) < 1e-4);
            assert_true(fabs(truth_count(&scene, 100, column, 0) - count) < 1e-12);
        }
        free(drawing.pixels);
    }
}

static void an_orbit_escapes_at_the_limit_but_not_after_it(void **state) {
    (void)state;
    for (int n = 2; n <= 40; n++)
        for (JvKernel kernel = JV_KERNEL_TEXTBOOK; kernel <= JV_KERNEL_TUNED; kernel++)
            for (int limit = n - 1; limit <= n; limit++) {
                scene_from(&scene, "c = 0; size = 1x1; arithmetic = double");
                scene_change(&scene, "center = %.17g", pow(256, exp2(0.5 - n)));
                scene.kernel = kernel;
                scene.iterations = limit;
                Drawing drawing = drawing_of(backend_renderer(), &scene, counts);
                double count = drawing_count(&drawing, 0, 0);
                assert_true(limit == n ? fabs(count - (n - 0.5)) < 0.01 : count == INFINITY);
                free(drawing.pixels);
            }
}

// Strides are the one difference between `textbook` and the later kernels. These pictures have
// none.
static bool takes_single_steps(JvPass pass) {
    bool needs_step = scene.coloring == JV_COLORING_BANDS || scene.coloring == JV_COLORING_BINARY;
    return (needs_step && pass.output == JV_OUTPUT_RGBA) || scene.iterations < 128 ||
           (scene.power == 2 && scene.bailout < 3 && scene.set == JV_SET_MANDELBROT);
}

// A count that comes from a later z than the first one past the bailout B is off by about
// |c| / B^power. A colour may come from an earlier z too.
static void expect_near_textbook(const Drawing *textbook, const Drawing *drawing, JvPass pass) {
    double tolerance = scene.bailout >= JV_DEFAULT_BAILOUT ? 1e-4 : 0.005;
    int gap = scene.coloring == JV_COLORING_DISTANCE ? 6 : 2; // Its colours change fastest.
    for (int row = 0; row < drawing->height; row++)
        for (int column = 0; column < drawing->width; column++) {
            const void *a = drawing_at(textbook, column, row);
            const void *b = drawing_at(drawing, column, row);
            if (memcmp(a, b, drawing->pixel_bytes) == 0 ||
                (!takes_single_steps(pass) &&
                 (pass.output == JV_OUTPUT_RGBA
                      ? drawing_color_gap(a, b) <= gap
                      : fabs(*(const double *)a - *(const double *)b) <= tolerance)))
                continue;
            scene_print(&scene);
            fail_msg("pixel (%d, %d) is not as the textbook kernel has it", column, row);
        }
}

static void expect_kernel_versions_agree(JvPass pass) {
    scene.kernel = JV_KERNEL_TEXTBOOK;
    Drawing textbook = drawing_of(backend_renderer(), &scene, pass);
    scene.kernel = JV_KERNEL_UNROLLED;
    Drawing unrolled = drawing_of(backend_renderer(), &scene, pass);
    expect_near_textbook(&textbook, &unrolled, pass);
    scene.kernel = JV_KERNEL_TUNED;
    drawing_expect(&unrolled, drawing_of(backend_renderer(), &scene, pass), &scene);
    free(textbook.pixels);
    free(unrolled.pixels);
}

static void expect_kernel_versions_agree_in_float_and_double(int limit) {
    // Float is refused for a large bailout.
    bool float_will_do = scene.bailout <= (scene.power == 2 ? 1e9 : 256);
    scene.iterations = limit;
    for (scene.arithmetic = float_will_do ? JV_ARITHMETIC_FLOAT : JV_ARITHMETIC_DOUBLE;
         scene.arithmetic <= JV_ARITHMETIC_DOUBLE; scene.arithmetic++) {
        expect_kernel_versions_agree(counts);
        expect_kernel_versions_agree(colors);
    }
}

static void kernel_versions_agree_on_random_scenes(void **state) {
    (void)state;
    const int limits[] = {1, 15, 16, 17, 32, 33, 64, 65, 80, 81, 128, 131, 300, 1000, 3000};
    uint64_t seed = 4;
    for (int i = 0; i < 5 * COUNT(limits); i++) {
        random_scene(&scene, &seed);
        expect_kernel_versions_agree_in_float_and_double(limits[i % COUNT(limits)]);
    }
}

static void kernel_versions_agree_where_there_are_short_cuts(void **state) {
    (void)state;
    for (int i = 0; i < COUNT(special_scenes); i++) {
        special_scene(i);
        expect_kernel_versions_agree_in_float_and_double(600);
    }
}

// Each view has many orbits that escape within a few steps of these limits.
static void strides_do_not_change_which_orbits_escape_by_the_limit(void **state) {
    (void)state;
    const char *const views[] = {
        "center = 0.1+0.05i; radius = 0.1",
        "center = 0.1+0.05i; radius = 0.1; bailout = 1e9",
        "center = 0.1+0.05i; radius = 0.1; bailout = 1e15",
        "center = 0.1+0.05i; radius = 0.1; bailout = 12",
        "power = 5; c = -0.5255+0.70599i; center = 0.1; radius = 0.3",
        "set = mandelbrot; center = -0.75+0.023i; radius = 0.004",
    };
    for (int i = 0; i < COUNT(views); i++)
        for (int limit = 126; limit <= 143; limit++) {
            scene_from(&scene, "size = 40x12; samples = 1");
            scene_change(&scene, "%s", views[i]);
            expect_kernel_versions_agree_in_float_and_double(limit);
        }
}

// A stride that starts just inside the escape radius ends at the largest z that a kernel meets.
// These views reach from the set to beyond the bailout, so they have strides of every size.
static void strides_do_not_overflow_at_any_power(void **state) {
    (void)state;
    const char *const looks[] = {"coloring = smooth", "coloring = distance", "samples = 4"};
    const double radii[] = {2, 20, 150, 400};
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++)
        for (int i = 0; i < 2 * COUNT(looks) * COUNT(radii); i++) {
            scene_from(&scene, "c = 0.9+0.7i; center = 0.1; size = 64x9; samples = 1");
            scene_change(&scene, "radius = %g; %s", radii[i / 2 % COUNT(radii)] / 7,
                         looks[i / 2 / COUNT(radii)]);
            scene.set = i % 2 ? JV_SET_MANDELBROT : JV_SET_JULIA;
            scene.power = power;
            expect_kernel_versions_agree_in_float_and_double(200);
        }
}

static void symmetry_changes_no_bit_with_any_samples(void **state) {
    (void)state;
    const int samples[] = {1, 2, 3, 4, 5, 9, 16, 17};
    for (int i = 0; i < 4 * COUNT(samples); i++) {
        scene_from(&scene, "iterations = 100; arithmetic = float; rotation = 20");
        scene.size = (JvSize){18 + i % 2, 8 + i / 2 % 2};
        scene.samples = samples[i / 4];
        expect_kernel_versions_agree(colors);
    }
}

static void symmetry_changes_no_bit_beyond_the_bailout(void **state) {
    (void)state;
    for (JvColoring coloring = 0; coloring <= JV_COLORING_BOOK; coloring++) {
        scene_from(&scene, "iterations = 100; bailout = 2; radius = 4; size = 24x14; samples = 1");
        scene.coloring = coloring;
        expect_kernel_versions_agree_in_float_and_double(100);
    }
}

static void the_shape_of_a_block_changes_nothing(void **state) {
    (void)state;
    const JvSize blocks[] = {{1, 1}, {32, 1}, {1, 32}, {7, 3}, {32, 32}, {1024, 1}, {1, 1024}};
    scene_from(&scene, "kernel = textbook; size = 37x35; iterations = 100; samples = 5");
    Drawing usual = drawing_of(backend_renderer(), &scene, colors);
    for (int i = 0; i < COUNT(blocks); i++) {
        scene.block = blocks[i];
        drawing_expect(&usual, drawing_of(backend_renderer(), &scene, colors), &scene);
    }
    free(usual.pixels);
}

static void back_ends_that_fuse_give_the_same_bytes(void **state) {
    (void)state;
    JvRenderer *cpu = backend_open_twin();
    uint64_t seed = 3;
    for (int i = 0; i < 40; i++) {
        random_scene(&scene, &seed);
        scene.iterations = 1000;
        scene.samples = i % 4 == 1 ? JV_AUTO : 1;
        // `auto` may choose by the device, and by the host's own rounding.
        scene.arithmetic = drawing_plan(cpu, &scene).arithmetic;
        Drawing expected = drawing_of(cpu, &scene, i % 2 ? colors : counts);
        drawing_expect(&expected, drawing_of(backend_renderer(), &scene, i % 2 ? colors : counts),
                       &scene);
        free(expected.pixels);
    }
    jv_renderer_close(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_agree_with_plain_iteration),
        cmocka_unit_test(special_scenes_agree_with_plain_iteration),
        cmocka_unit_test(the_book_kernel_agrees_with_plain_iteration),
        cmocka_unit_test(counts_outside_the_disc_follow_its_formula),
        cmocka_unit_test(an_orbit_escapes_at_the_limit_but_not_after_it),
        cmocka_unit_test(kernel_versions_agree_on_random_scenes),
        cmocka_unit_test(kernel_versions_agree_where_there_are_short_cuts),
        cmocka_unit_test(strides_do_not_change_which_orbits_escape_by_the_limit),
        cmocka_unit_test(strides_do_not_overflow_at_any_power),
        cmocka_unit_test(symmetry_changes_no_bit_with_any_samples),
        cmocka_unit_test(symmetry_changes_no_bit_beyond_the_bailout),
        cmocka_unit_test(the_shape_of_a_block_changes_nothing),
        cmocka_unit_test(back_ends_that_fuse_give_the_same_bytes),
    };
    return backend_run_each(tests, COUNT(tests));
}
