// Where in a pixel its samples lie, for every number of them.
#include <math.h>

#include "common/render/pass.h"
#include "tests/support/unit.h"

static JvPair offsets[JV_MAX_SAMPLES];

static int samples_near(int count, double re, double im, double reach) {
    int found = 0;
    for (int i = 0; i < count; i++)
        found += hypot(offsets[i].re - re, offsets[i].im - im) <= reach;
    return found;
}

static void a_square_number_is_a_square_grid(void **state) {
    (void)state;
    for (int side = 1; side * side <= JV_MAX_SAMPLES; side++) {
        jv_samples_place(offsets, side * side);
        for (int row = 0; row < side; row++)
            for (int column = 0; column < side; column++)
                assert_int_equal(samples_near(side * side, (column + 0.5) / side - 0.5,
                                              (row + 0.5) / side - 0.5, 1e-12),
                                 1);
    }
}

static void samples_lie_inside_the_pixel_and_keep_apart(void **state) {
    (void)state;
    for (int samples = 1; samples <= JV_MAX_SAMPLES; samples++) {
        jv_samples_place(offsets, samples);
        for (int i = 0; i < samples; i++) {
            JvPair at = offsets[i];
            assert_true(fabs(at.re) < 0.5 && fabs(at.im) < 0.5);
            assert_int_equal(samples_near(samples, at.re, at.im, 0.5 / sqrt(samples)), 1);
        }
    }
}

static void half_a_turn_keeps_the_pattern_and_its_first_samples(void **state) {
    (void)state;
    for (int samples = 1; samples <= JV_MAX_SAMPLES; samples++) {
        jv_samples_place(offsets, samples);
        for (int i = 0; i < samples; i++) {
            int among =
                i < JV_FIRST_SAMPLES && samples > JV_FIRST_SAMPLES ? JV_FIRST_SAMPLES : samples;
            assert_int_equal(samples_near(among, -offsets[i].re, -offsets[i].im, 0), 1);
        }
    }
}

static void the_first_samples_lie_far_apart(void **state) {
    (void)state;
    for (int samples = JV_FIRST_SAMPLES; samples <= JV_MAX_SAMPLES; samples++) {
        jv_samples_place(offsets, samples);
        for (int i = 0; i < JV_FIRST_SAMPLES; i++)
            assert_int_equal(samples_near(JV_FIRST_SAMPLES, offsets[i].re, offsets[i].im, 1.0 / 3),
                             1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_number_is_a_square_grid),
        cmocka_unit_test(samples_lie_inside_the_pixel_and_keep_apart),
        cmocka_unit_test(half_a_turn_keeps_the_pattern_and_its_first_samples),
        cmocka_unit_test(the_first_samples_lie_far_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
