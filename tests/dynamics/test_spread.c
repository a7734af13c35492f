// How views grow along orbits whose derivatives are known.
#include "common/dynamics/spread.h"
#include "tests/support/unit.h"

// Follows a view of radius 2^exponent until its spread is known.
static JvSpread spread_of(JvSet set, int power, double complex z, double complex c, int exponent) {
    JvSpread spread = jv_spread_start(set, power, floatexp_of(1, 0, exponent));
    while (!jv_spread_is_known(&spread)) {
        assert_true(spread.steps < 100000);
        jv_spread_step(&spread, jv_floatexp(z));
        z = jv_power(z, power) + c;
    }
    return spread;
}

static void on_the_unit_circle_each_step_magnifies_by_the_power(void **state) {
    (void)state;
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++) {
        JvSpread spread = spread_of(JV_SET_JULIA, power, 1, 0, -5000);
        assert_true(fabs(spread.log_size - (spread.steps * log2(power) - 5000)) < 1e-6);
        assert_true(fabs(spread.log_size) <= 3);
        assert_true(fabs(spread.base - 5000 / log2(power)) < 5);
    }
}

// For c = i, the cycle of -i magnifies by 2^20 in 16 steps.
static void the_dendrite_repeats_with_16_more_steps(void **state) {
    (void)state;
    double base = spread_of(JV_SET_JULIA, 2, -I, I, -100).base;
    assert_true(fabs(spread_of(JV_SET_JULIA, 2, -I, I, -120).base - base - 16) < 1e-6);
    base = spread_of(JV_SET_MANDELBROT, 2, 0, I, -100).base;
    assert_true(fabs(spread_of(JV_SET_MANDELBROT, 2, 0, I, -120).base - base - 16) < 1e-6);
}

// The errors count as 1 + 1/2 + 1/4 + ... of one in the first step.
static void sensitivity_adds_up_the_errors_of_all_steps(void **state) {
    (void)state;
    assert_true(fabs(spread_of(JV_SET_JULIA, 2, 1, 0, -40).sensitivity / exp2(41) - 1) < 1e-6);
}

static void a_view_about_zero_is_squared_and_so_twice_as_deep(void **state) {
    (void)state;
    JvSpread spread = spread_of(JV_SET_JULIA, 2, 0, I, -40);
    assert_true(fabs(log2(spread.sensitivity) - 80) < 2);
    assert_true(fabs(spread.base - 80 * 16.0 / 20) < 4);
}

static void a_view_inside_the_set_is_never_magnified(void **state) {
    (void)state;
    assert_true(spread_of(JV_SET_JULIA, 2, 0.1, -0.5, -30).base < 1);
    assert_true(spread_of(JV_SET_MANDELBROT, 2, 0, 0.2, -30).base < 10);
}

static void the_base_changes_smoothly_with_the_radius(void **state) {
    (void)state;
    double before = 0;
    for (int i = 0; i < 400; i++) {
        JvSpread spread = jv_spread_start(JV_SET_JULIA, 2, jv_floatexp(exp2(-i / 20.0)));
        while (!jv_spread_is_known(&spread))
            jv_spread_step(&spread, jv_floatexp(1));
        assert_true(spread.base >= before && spread.base < before + 0.2);
        before = spread.base;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_unit_circle_each_step_magnifies_by_the_power),
        cmocka_unit_test(the_dendrite_repeats_with_16_more_steps),
        cmocka_unit_test(sensitivity_adds_up_the_errors_of_all_steps),
        cmocka_unit_test(a_view_about_zero_is_squared_and_so_twice_as_deep),
        cmocka_unit_test(a_view_inside_the_set_is_never_magnified),
        cmocka_unit_test(the_base_changes_smoothly_with_the_radius),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
