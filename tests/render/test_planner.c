// What `auto` comes to, and which scenes are refused.
#include <math.h>
#include <stdlib.h>

#include "tests/support/drawing.h"
#include "tests/support/truth.h"
#include "tests/support/unit.h"

static JvRenderer *renderer;
static JvScene scene;

static const char *const hard_scenes[] = {
    "c = 0.250001",
    "c = 0.113937978641625+0.595955967531393i; radius = 0.514",
    "c = -0.75+0.001i",
    "c = 0.356732602010023+0.328674678803577i; center = 0.908318-0.487483i; radius = 0.09",
    // NOLINTNEXTLINE(readability-redundant-parentheses): they show that no comma is missing.
    ("power = 5; c = 0.556904986630336+0.00586552588169215i; center = 0.792958-0.707231i; "
     "radius = 0.0367"),
    "set = mandelbrot; center = 0.2501; radius = 0.0001",
    "set = mandelbrot; center = -0.7436438870+0.1318259042i; radius = 1e-7",
    "set = mandelbrot; center = -0.75+0.02i; radius = 0.002",
    "set = mandelbrot; center = -0.6; radius = 1.2",
};

static JvChoices choices_for(const char *settings) {
    scene_from(&scene, settings);
    return drawing_plan(renderer, &scene);
}

static void the_default_scene_is_drawn_in_float_by_the_tuned_kernel(void **state) {
    (void)state;
    JvChoices choices = choices_for("");
    assert_int_equal(choices.arithmetic, JV_ARITHMETIC_FLOAT);
    assert_int_equal(choices.kernel, JV_KERNEL_TUNED);
    assert_true(choices.samples > 1);
}

static void forced_settings_are_kept(void **state) {
    (void)state;
    JvChoices choices =
        choices_for("iterations = 7; samples = 3; kernel = unrolled; arithmetic = double");
    assert_int_equal(choices.iterations, 7);
    assert_int_equal(choices.samples, 3);
    assert_int_equal(choices.kernel, JV_KERNEL_UNROLLED);
    assert_int_equal(choices.arithmetic, JV_ARITHMETIC_DOUBLE);
}

// Of 40 pixels in one row.
static int wrong_pixels(void) {
    const int row = 300;
    Drawing drawing = drawing_of(renderer, &scene,
                                 (JvPass){.output = JV_OUTPUT_COUNTS, .first_row = row, .rows = 1});
    int wrong = 0;
    for (int column = 5; column < drawing.width; column += drawing.width / 40)
        wrong += truth_refutes(&scene, scene.iterations, column, row,
                               drawing_count(&drawing, column, 0));
    free(drawing.pixels);
    return wrong;
}

static void auto_is_right_where_float_is_wrong(void **state) {
    (void)state;
    const char *const scenes[] = {
        "c = i; center = i; radius = 1e-7; iterations = 200",           // The grid is too fine.
        "c = i; radius = 1e-4; iterations = 200",                       // Orbits pass near 0.
        "c = 0.250001; center = 0.4; radius = 0.01; iterations = 4000", // c is rounded.
        "set = mandelbrot; center = i; radius = 1e-9; iterations = 200",
    };
    for (int i = 0; i < COUNT(scenes); i++) {
        assert_int_not_equal(choices_for(scenes[i]).arithmetic, JV_ARITHMETIC_FLOAT);
        assert_int_equal(wrong_pixels(), 0);
        scene.arithmetic = JV_ARITHMETIC_FLOAT;
        assert_true(wrong_pixels() > 1);
    }
}

static void a_simple_kernels_automatic_limit_does_not_depend_on_the_size(void **state) {
    (void)state;
    const JvSize sizes[] = {{1, 1}, {33, 700}, {7680, 4320}};
    for (int i = 0; i < COUNT(hard_scenes); i++) {
        scene_from(&scene, hard_scenes[i]);
        scene.kernel = JV_KERNEL_TEXTBOOK;
        int limit = drawing_plan(renderer, &scene).iterations;
        for (int k = 0; k < COUNT(sizes); k++) {
            scene.size = sizes[k];
            assert_int_equal(drawing_plan(renderer, &scene).iterations, limit);
        }
    }
}

static int interior_pixels(void) {
    Drawing drawing = drawing_of(renderer, &scene, (JvPass){.output = JV_OUTPUT_COUNTS});
    int interior = 0;
    for (int i = 0; i < drawing.width * drawing.height; i++)
        interior += isinf(((double *)drawing.pixels)[i]) != 0;
    free(drawing.pixels);
    return interior;
}

static void a_far_higher_limit_finds_hardly_any_more_escapes(void **state) {
    (void)state;
    for (int i = 0; i < COUNT(hard_scenes); i++) {
        scene_from(&scene, hard_scenes[i]);
        scene.size = (JvSize){48, 27};
        int interior = interior_pixels();
        scene_change(&scene, "arithmetic = double; iterations = %d", 16 * JV_MOST_MOVES);
        if (interior - interior_pixels() > 48 * 27 / 500)
            fail_msg("%s has false interior", hard_scenes[i]);
    }
}

// A slice of no time does one bounded piece of work.
static void a_view_on_the_cusp_is_planned_in_few_slices(void **state) {
    (void)state;
    JvError error;
    scene_from(&scene, "set = mandelbrot; center = 0.25; radius = 1e-10; iterations = 16");
    jv_renderer_set_scene(renderer, &scene, false);
    for (int slices = 0; jv_renderer_plan(renderer, 0, &error) == JV_PROGRESS_MORE; slices++)
        assert_in_range(slices, 0, 1000);
}

static void planning_in_slices_makes_the_same_choices(void **state) {
    (void)state;
    for (int i = 0; i < COUNT(hard_scenes); i++) {
        JvChoices whole = choices_for(hard_scenes[i]);
        JvError error;
        jv_renderer_set_scene(renderer, &scene, false);
        int slices = 1;
        while (jv_renderer_plan(renderer, 0, &error) == JV_PROGRESS_MORE)
            slices++;
        assert_true(slices > 1);
        assert_int_equal(jv_renderer_choices(renderer).iterations, whole.iterations);
        assert_int_equal(jv_renderer_choices(renderer).arithmetic, whole.arithmetic);
    }
}

static void expect_refusal(const char *settings, const char *cause) {
    JvError error;
    scene_from(&scene, settings);
    jv_renderer_set_scene(renderer, &scene, false);
    assert_int_equal(jv_renderer_plan(renderer, INFINITY, &error), JV_PROGRESS_FAILED);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, cause);
}

static void simple_kernels_refuse_a_limit_that_the_tuned_kernel_takes(void **state) {
    (void)state;
    expect_refusal("kernel = book; iterations = 1000001", "book");
    expect_refusal("kernel = textbook; iterations = 1000001", "textbook");
    expect_refusal("kernel = unrolled; iterations = 1000001", "1000000");
    assert_int_equal(choices_for("kernel = textbook; iterations = 1000000").iterations, 1000000);
    assert_int_equal(choices_for("iterations = 2000000000").iterations, JV_MAX_ITERATIONS);
}

static void float_is_not_used_for_a_bailout_that_would_overflow_it(void **state) {
    (void)state;
    expect_refusal("power = 8; bailout = 1e6; arithmetic = float", "bailout");
    assert_int_equal(choices_for("power = 8; bailout = 1e6").arithmetic, JV_ARITHMETIC_DOUBLE);
}

static int open_renderer(void **state) {
    (void)state;
    renderer = drawing_open((JvMachine){.backend = JV_BACKEND_CPU, .threads = 1});
    return 0;
}

static int close_renderer(void **state) {
    (void)state;
    jv_renderer_close(renderer);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_scene_is_drawn_in_float_by_the_tuned_kernel),
        cmocka_unit_test(forced_settings_are_kept),
        cmocka_unit_test(auto_is_right_where_float_is_wrong),
        cmocka_unit_test(a_simple_kernels_automatic_limit_does_not_depend_on_the_size),
        cmocka_unit_test(a_far_higher_limit_finds_hardly_any_more_escapes),
        cmocka_unit_test(a_view_on_the_cusp_is_planned_in_few_slices),
        cmocka_unit_test(planning_in_slices_makes_the_same_choices),
        cmocka_unit_test(simple_kernels_refuse_a_limit_that_the_tuned_kernel_takes),
        cmocka_unit_test(float_is_not_used_for_a_bailout_that_would_overflow_it),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
