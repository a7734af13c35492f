// The truth that other tests rely on, held to what mathematics says.
#include <math.h>

#include "tests/support/drawing.h"
#include "tests/support/truth.h"
#include "tests/support/unit.h"

static JvScene scene;

// For c = i, the cycle of -i has the multiplier 4 + 4i, whose eighth power is 2^20.
static void the_dendrite_repeats_with_16_more_steps_at_any_depth(void **state) {
    (void)state;
    scene_from(&scene, "c = i; center = -i; size = 8x6; radius = 1e-1000");
    double count = truth_count(&scene, 10000, 1, 2);
    assert_in_range((int)count, 2650, 2680); // 16 / 20 steps for each of 3322 halvings.
    scene_change(&scene, "radius = 1048576e-1000");
    assert_true(fabs(truth_count(&scene, 10000, 1, 2) + 16 - count) < 1e-9);
}

static void a_rotation_turns_the_picture_counter_clockwise(void **state) {
    (void)state;
    scene_from(&scene, "set = mandelbrot; size = 3x3; radius = 1.5");
    double right = truth_count(&scene, 100, 2, 1); // c = 1
    assert_true(isfinite(right) && isinf(truth_count(&scene, 100, 0, 1)));
    scene.rotation = 90;
    assert_true(fabs(truth_count(&scene, 100, 1, 0) - right) < 1e-9);
}

static void only_a_steady_place_refutes_a_count(void **state) {
    (void)state;
    scene_from(&scene, "c = 0; center = 1; size = 1x1; radius = 0.5");
    assert_true(truth_refutes(&scene, 100, -0.1, 0, 5));
    assert_false(truth_refutes(&scene, 100, -0.1, 0, INFINITY));
    assert_true(truth_refutes(&scene, 100, 1, 0, 3.6)); // 2 to the power 2^3 is the bailout.
    assert_false(truth_refutes(&scene, 100, 1, 0, 3.4));
    assert_false(truth_is_steady(&scene, 100, -0.02, 0));
    assert_false(truth_refutes(&scene, 100, -0.02, 0, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dendrite_repeats_with_16_more_steps_at_any_depth),
        cmocka_unit_test(a_rotation_turns_the_picture_counter_clockwise),
        cmocka_unit_test(only_a_steady_place_refutes_a_count),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
