// The count at which the palette starts, during a zoom.
#include "common/dynamics/base.h"
#include "tests/support/unit.h"

static double base_of(JvSet set, double complex z, double complex c, double log_radius) {
    JvBase base = jv_base_start(set, 2, jv_floatexp(exp2(log_radius)));
    while (!jv_base_is_known(&base)) {
        assert_true(base.steps < 100000);
        jv_base_step(&base, jv_floatexp(z));
        z = z * z + c;
    }
    return jv_base_value(&base);
}

static void on_the_unit_circle_the_base_grows_by_a_step_for_each_halving(void **state) {
    (void)state;
    double first = base_of(JV_SET_JULIA, 1, 0, -30);
    for (int tenths = 1; tenths <= 25; tenths++) {
        double base = base_of(JV_SET_JULIA, 1, 0, -30 - tenths / 10.0);
        assert_true(fabs(base - first - tenths / 10.0) < 1e-3);
    }
}

// On the way, the view passes a small copy of the Mandelbrot set, at a radius of about 2^-18.
static void the_base_glides_where_the_counts_leap(void **state) {
    (void)state;
    const double complex c = CMPLX(-0.743643887037158705, 0.131825904205311970);
    double first = base_of(JV_SET_MANDELBROT, 0, c, -18);
    double leap = base_of(JV_SET_MANDELBROT, 0, c, -19) - first;
    assert_true(leap > 100);
    for (int frame = 1; frame < 16; frame++) {
        double base = base_of(JV_SET_MANDELBROT, 0, c, -18 - frame / 16.0);
        assert_true(fabs(base - first - leap * frame / 16) < 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_unit_circle_the_base_grows_by_a_step_for_each_halving),
        cmocka_unit_test(the_base_glides_where_the_counts_leap),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
