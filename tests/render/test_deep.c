// On every back end, perturbation gives the counts of plain iteration at any depth.
#include <math.h>
#include <stdlib.h>

#include "tests/support/backend.h"
#include "tests/support/deep_scene.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/truth.h"

static const JvPass counts = {.output = JV_OUTPUT_COUNTS};
static const JvPass colors = {.output = JV_OUTPUT_RGBA};

static JvScene scene;

// A flat picture would be right whatever the engine did with a pixel's place.
static bool has_detail(const Drawing *drawing) {
    const double *all = drawing->pixels;
    for (int i = 1; i < drawing->width * drawing->height; i++)
        if (fabs(all[i] - all[0]) > 2)
            return true;
    return false;
}

// Returns whether the picture has detail.
static bool expect_true_counts(int pixels, bool automatic) {
    int limit = scene.iterations;
    if (automatic)
        scene.iterations = JV_AUTO;
    Drawing drawing = drawing_of(backend_renderer(), &scene, counts);
    bool detailed = has_detail(&drawing);
    drawing_expect_truth(drawing, &scene, pixels, limit);
    return detailed;
}

static void expect_kind_is_true(DeepKind kind) {
    const int scenes = 12;
    uint64_t seed = kind;
    int detailed = 0;
    for (int i = 0; i < scenes; i++) {
        deep_scene_at_random(&scene, &seed, kind);
        detailed += expect_true_counts(8, i % 4 == 0);
    }
    assert_in_range(detailed, scenes * 2 / 3, scenes);
}

static void deep_julia_sets_agree_with_plain_iteration(void **state) {
    (void)state;
    expect_kind_is_true(DEEP_JULIA);
}

static void orbits_that_pass_near_zero_agree_with_plain_iteration(void **state) {
    (void)state;
    expect_kind_is_true(DEEP_CRITICAL);
}

static void small_copies_of_julia_sets_agree_with_plain_iteration(void **state) {
    (void)state;
    expect_kind_is_true(DEEP_SMALL_JULIA);
}

static void the_deep_mandelbrot_plane_agrees_with_plain_iteration(void **state) {
    (void)state;
    expect_kind_is_true(DEEP_BRANCH_POINT);
    expect_kind_is_true(DEEP_ISLAND);
}

static void views_too_small_for_a_double_agree_with_plain_iteration(void **state) {
    (void)state;
    const struct {
        DeepKind kind;
        int power, digits;
    } views[] = {{DEEP_JULIA, 2, 1000},        {DEEP_JULIA, 5, 330},        {DEEP_CRITICAL, 2, 330},
                 {DEEP_BRANCH_POINT, 2, 1000}, {DEEP_BRANCH_POINT, 3, 400}, {DEEP_ISLAND, 2, 320}};
    uint64_t seed = 7;
    for (int i = 0; i < COUNT(views); i++) {
        deep_scene(&scene, &seed, views[i].kind, views[i].power, views[i].digits);
        assert_true(expect_true_counts(3, false));
    }
}

static void perturbation_is_right_in_shallow_views_too(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (int i = 0; i < 60; i++) {
        random_scene(&scene, &seed);
        scene_change(&scene, "arithmetic = perturbed; iterations = 300");
        expect_true_counts(10, false);
    }
}

// The arithmetic changes twice on the way, and squares leave a float's range.
static void the_dendrite_is_right_at_every_radius(void **state) {
    (void)state;
    const char *const views[] = {"center = 0", "center = -i", "set = mandelbrot; center = i"};
    for (int i = 0; i < COUNT(views); i++)
        for (int digits = 3; digits <= 40; digits++) {
            scene_from(&scene, "c = i; size = 40x23");
            scene_change(&scene, "%s; radius = 1e-%d", views[i], digits);
            drawing_expect_truth(drawing_of(backend_renderer(), &scene, counts), &scene, 8, 400);
        }
}

// For c = i, -i has period 2 and the multiplier 4 + 4i, whose eighth power is 2^20.
static Drawing draw_repeat(int repeats) {
    mpfr_t radius;
    mpfr_init2(radius, 64);
    mpfr_set_ui_2exp(radius, 1, -20L * repeats, MPFR_RNDN);
    char text[64];
    mpfr_snprintf(text, sizeof text, "%.15Re", radius);
    mpfr_clear(radius);
    scene_from(&scene, "c = i; center = -i; size = 32x18");
    scene_change(&scene, "radius = %s", text);
    return drawing_of(backend_renderer(), &scene, counts);
}

static void the_dendrite_repeats_with_16_more_steps_down_to_the_deepest_zoom(void **state) {
    (void)state;
    const int repeats[] = {3, 4, 7, 8, 26, 52, 166, 1660};
    static JvScene shallow;
    Drawing first = draw_repeat(2);
    jv_scene_copy(&shallow, &scene);
    for (int i = 0; i < COUNT(repeats); i++) {
        Drawing later = draw_repeat(repeats[i]);
        for (int row = 0; row < first.height; row++)
            for (int column = 0; column < first.width; column++) {
                double more =
                    drawing_count(&later, column, row) - drawing_count(&first, column, row);
                if (!(fabs(more - 16 * (repeats[i] - 2)) < 0.25) &&
                    truth_is_steady(&shallow, 400, column, row))
                    fail_msg("after %d repeats, pixel (%d, %d) has %g more steps than its %g",
                             repeats[i], column, row, more, drawing_count(&first, column, row));
            }
        free(later.pixels);
    }
    free(first.pixels);
}

// The view shrinks to radius^d, so a double's error escapes before the view is large again.
static void a_high_power_about_zero_is_not_left_to_double(void **state) {
    (void)state;
    uint64_t seed = 14;
    for (int power = 5; power <= JV_MAX_POWER; power++)
        for (int digits = 6; digits <= 12; digits++) {
            deep_scene(&scene, &seed, DEEP_CRITICAL, power, digits);
            expect_true_counts(6, false);
        }
}

static void a_view_that_grows_back_slowly_is_not_left_to_double(void **state) {
    (void)state;
    scene_from(&scene, "c = -0.7436438870371587047521915061148+0.1318259042053119704931320563851i; "
                       "radius = 3e-9; iterations = 12000; size = 32x18");
    assert_true(expect_true_counts(6, false));
}

// About 0 the view is squared, and takes thousands of steps to grow back.
static void the_automatic_limit_waits_for_a_view_that_has_been_squared(void **state) {
    (void)state;
    scene_from(&scene, "c = i; radius = 1e-2000; size = 8x6");
    Drawing drawing = drawing_of(backend_renderer(), &scene, counts);
    const double steps = 2 * 2000 * log2(10) * 16 / 20;
    assert_true(fabs(drawing_count(&drawing, 0, 0) - steps) < 50);
    assert_true(fabs(jv_renderer_choices(backend_renderer()).base - steps) < 50);
    free(drawing.pixels);
}

static void perturbed_kernel_versions_give_the_same_bits(void **state) {
    (void)state;
    uint64_t seed = 12;
    for (int i = 0; i < 4 * DEEP_KINDS; i++) {
        deep_scene_at_random(&scene, &seed, (DeepKind)(i % DEEP_KINDS));
        scene_change(&scene, "arithmetic = perturbed; kernel = textbook");
        scene.coloring = i % 4 == 1 ? JV_COLORING_DISTANCE : JV_COLORING_SMOOTH;
        JvPass pass = i % 2 ? colors : counts;
        Drawing textbook = drawing_of(backend_renderer(), &scene, pass);
        for (scene.kernel = JV_KERNEL_UNROLLED; scene.kernel <= JV_KERNEL_TUNED; scene.kernel++)
            drawing_expect(&textbook, drawing_of(backend_renderer(), &scene, pass), &scene);
        free(textbook.pixels);
    }
}

static void back_ends_that_fuse_give_the_same_perturbed_bytes(void **state) {
    (void)state;
    JvRenderer *cpu = backend_open_twin();
    uint64_t seed = 13;
    for (int i = 0; i < 4 * DEEP_KINDS; i++) {
        deep_scene_at_random(&scene, &seed, (DeepKind)(i % DEEP_KINDS));
        scene.arithmetic = JV_ARITHMETIC_PERTURBED;
        scene.coloring = (JvColoring)(i % JV_COLORING_BOOK);
        JvPass pass = i % 3 ? colors : counts;
        Drawing expected = drawing_of(cpu, &scene, pass);
        drawing_expect(&expected, drawing_of(backend_renderer(), &scene, pass), &scene);
        free(expected.pixels);
    }
    jv_renderer_close(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_julia_sets_agree_with_plain_iteration),
        cmocka_unit_test(orbits_that_pass_near_zero_agree_with_plain_iteration),
        cmocka_unit_test(small_copies_of_julia_sets_agree_with_plain_iteration),
        cmocka_unit_test(the_deep_mandelbrot_plane_agrees_with_plain_iteration),
        cmocka_unit_test(views_too_small_for_a_double_agree_with_plain_iteration),
        cmocka_unit_test(perturbation_is_right_in_shallow_views_too),
        cmocka_unit_test(the_dendrite_is_right_at_every_radius),
        cmocka_unit_test(the_dendrite_repeats_with_16_more_steps_down_to_the_deepest_zoom),
        cmocka_unit_test(a_high_power_about_zero_is_not_left_to_double),
        cmocka_unit_test(a_view_that_grows_back_slowly_is_not_left_to_double),
        cmocka_unit_test(the_automatic_limit_waits_for_a_view_that_has_been_squared),

        cmocka_unit_test(perturbed_kernel_versions_give_the_same_bits),
        cmocka_unit_test(back_ends_that_fuse_give_the_same_perturbed_bytes),
    };
    return backend_run_each(tests, COUNT(tests));
}
