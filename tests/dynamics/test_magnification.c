// How views grow along orbits whose derivatives are known, and where their palettes start.
#include "common/dynamics/magnification.h"
#include "tests/support/unit.h"

// Follows a view of radius 2^exponent until its magnification is known.
static JvMagnification magnification_of(JvSet set, int power, double complex z, double complex c,
                                        int exponent) {
    JvMagnification magnification = jv_magnification_start(set, power, floatexp_of(1, 0, exponent));
    while (!jv_magnification_is_known(&magnification)) {
        assert_true(magnification.steps < 100000);
        jv_magnification_step(&magnification, jv_floatexp(z));
        z = jv_power(z, power) + c;
    }
    return magnification;
}

static double palette_origin_of(JvSet set, int power, double complex z, double complex c,
                                double log_radius) {
    JvPaletteOrigin origin = jv_palette_origin_start(
        set, power, floatexp_of(exp2(log_radius - floor(log_radius)), 0, (int)floor(log_radius)));
    while (!jv_palette_origin_is_known(&origin)) {
        assert_true(origin.steps < 100000);
        jv_palette_origin_step(&origin, jv_floatexp(z));
        z = jv_power(z, power) + c;
    }
    return jv_palette_origin_value(&origin);
}

static void on_the_unit_circle_each_step_magnifies_by_the_power(void **state) {
    (void)state;
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++) {
        JvMagnification magnification = magnification_of(JV_SET_JULIA, power, 1, 0, -5000);
        assert_true(fabs(magnification.log_size - (magnification.steps * log2(power) - 5000)) <
                    1e-6);
        assert_true(fabs(magnification.log_size) <= 3);
        assert_true(fabs(palette_origin_of(JV_SET_JULIA, power, 1, 0, -5000) - 5000 / log2(power)) <
                    5);
    }
}

// For c = i, the cycle of -i magnifies by 2^20 in 16 steps.
static void the_dendrite_repeats_with_16_more_steps(void **state) {
    (void)state;
    double origin = palette_origin_of(JV_SET_JULIA, 2, -I, I, -100);
    assert_true(fabs(palette_origin_of(JV_SET_JULIA, 2, -I, I, -120) - origin - 16) < 1e-6);
    origin = palette_origin_of(JV_SET_MANDELBROT, 2, 0, I, -100);
    assert_true(fabs(palette_origin_of(JV_SET_MANDELBROT, 2, 0, I, -120) - origin - 16) < 1e-6);
}

// The errors count as 1 + 1/2 + 1/4 + ... of one in the first step.
static void sensitivity_adds_up_the_errors_of_all_steps(void **state) {
    (void)state;
    assert_true(fabs(magnification_of(JV_SET_JULIA, 2, 1, 0, -40).sensitivity / exp2(41) - 1) <
                1e-6);
}

static void a_view_about_zero_is_squared_and_so_twice_as_deep(void **state) {
    (void)state;
    JvMagnification magnification = magnification_of(JV_SET_JULIA, 2, 0, I, -40);
    assert_true(fabs(log2(magnification.sensitivity) - 80) < 2);
    assert_true(fabs(palette_origin_of(JV_SET_JULIA, 2, 0, I, -40) - 80 * 16.0 / 20) < 4);
}

static void a_view_inside_the_set_is_never_magnified(void **state) {
    (void)state;
    assert_true(palette_origin_of(JV_SET_JULIA, 2, 0.1, -0.5, -30) < 1);
    assert_true(palette_origin_of(JV_SET_MANDELBROT, 2, 0, 0.2, -30) < 10);
}

static void the_palette_origin_changes_smoothly_with_the_radius(void **state) {
    (void)state;
    double before = 0;
    for (int i = 0; i < 400; i++) {
        double origin = palette_origin_of(JV_SET_JULIA, 2, 1, 0, -i / 20.0);
        assert_true(origin >= before && origin < before + 0.2);
        before = origin;
    }
}

static void on_the_unit_circle_the_palette_origin_grows_by_a_step_for_each_halving(void **state) {
    (void)state;
    double first = palette_origin_of(JV_SET_JULIA, 2, 1, 0, -30);
    for (int tenths = 1; tenths <= 25; tenths++) {
        double origin = palette_origin_of(JV_SET_JULIA, 2, 1, 0, -30 - tenths / 10.0);
        assert_true(fabs(origin - first - tenths / 10.0) < 1e-3);
    }
}

// On the way, the view passes a small copy of the Mandelbrot set, at a radius of about 2^-18.
static void the_palette_origin_moves_evenly_where_the_counts_change_suddenly(void **state) {
    (void)state;
    const double complex c = CMPLX(-0.743643887037158705, 0.131825904205311970);
    double first = palette_origin_of(JV_SET_MANDELBROT, 2, 0, c, -18);
    double gap = palette_origin_of(JV_SET_MANDELBROT, 2, 0, c, -19) - first;
    assert_true(gap > 100);
    for (int frame = 1; frame < 16; frame++) {
        double origin = palette_origin_of(JV_SET_MANDELBROT, 2, 0, c, -18 - frame / 16.0);
        assert_true(fabs(origin - first - gap * frame / 16) < 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_unit_circle_each_step_magnifies_by_the_power),
        cmocka_unit_test(the_dendrite_repeats_with_16_more_steps),
        cmocka_unit_test(sensitivity_adds_up_the_errors_of_all_steps),
        cmocka_unit_test(a_view_about_zero_is_squared_and_so_twice_as_deep),
        cmocka_unit_test(a_view_inside_the_set_is_never_magnified),
        cmocka_unit_test(the_palette_origin_changes_smoothly_with_the_radius),
        cmocka_unit_test(on_the_unit_circle_the_palette_origin_grows_by_a_step_for_each_halving),
        cmocka_unit_test(the_palette_origin_moves_evenly_where_the_counts_change_suddenly),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
