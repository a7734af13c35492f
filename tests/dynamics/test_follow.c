// Following the set. Expected views come from the formula for a fixed point and its multiplier.
#include "tests/support/unit.h"

#include <math.h>

#include <mpc.h>

#include "common/dynamics/follow.h"
#include "common/scene/decimal.h"
#include "common/scene/view.h"
#include "tests/support/scene_set.h"

enum { BITS = 4000 };

static JvScene scene;
static JvFollower *follower;
static JvError error;

static int set_up(void **state) {
    (void)state;
    jv_scene_default(&scene);
    follower = jv_follower_create(&error);
    return follower == nullptr;
}

static int tear_down(void **state) {
    (void)state;
    jv_follower_destroy(follower);
    return 0;
}

static void read_number(mpc_t z, const JvComplex *number) {
    mpc_init2(z, BITS);
    jv_decimal_to_mpfr(mpc_realref(z), &number->re);
    jv_decimal_to_mpfr(mpc_imagref(z), &number->im);
}

// Centres a view on the root of z^d - z + c that Newton's method finds from its centre. Returns the
// multiplier d z^(d-1), as its log10 length and its angle in degrees.
static JvPoint center_on_fixed_point(JvScene *view) {
    mpc_t z, c, derivative, miss;
    read_number(z, &view->center);
    read_number(c, &view->c);
    mpc_init2(derivative, BITS);
    mpc_init2(miss, BITS);
    double multiplier[2];
    for (int i = 0; i < 20; i++) {
        mpc_pow_ui(derivative, z, view->power - 1, MPC_RNDNN);
        mpc_fma(miss, derivative, z, c, MPC_RNDNN);
        mpc_sub(miss, miss, z, MPC_RNDNN);
        mpc_mul_ui(derivative, derivative, view->power, MPC_RNDNN);
        multiplier[0] = mpfr_get_d(mpc_realref(derivative), MPFR_RNDN);
        multiplier[1] = mpfr_get_d(mpc_imagref(derivative), MPFR_RNDN);
        mpc_sub_ui(derivative, derivative, 1, MPC_RNDNN);
        mpc_div(miss, miss, derivative, MPC_RNDNN);
        mpc_sub(z, z, miss, MPC_RNDNN);
    }
    jv_decimal_from_mpfr(&view->center.re, mpc_realref(z), -1100);
    jv_decimal_from_mpfr(&view->center.im, mpc_imagref(z), -1100);
    mpc_clear(z), mpc_clear(c), mpc_clear(derivative), mpc_clear(miss);
    return (JvPoint){log10(hypot(multiplier[0], multiplier[1])),
                     atan2(multiplier[1], multiplier[0]) * 180 / M_PI};
}

static JvPoint go_to_spiral(const char *radius) {
    scene_set(&scene, "center = -0.5");
    scene_set(&scene, radius);
    return center_on_fixed_point(&scene);
}

static bool follow_to(const char *text) {
    JV_LOCAL_COMPLEX(c);
    assert_true(jv_complex_parse(&c, text, &error));
    return jv_follow(follower, &scene, &c, &error);
}

static JvPoint assert_centered_on_fixed_point(void) {
    JV_LOCAL_SCENE(expected);
    jv_scene_copy(&expected, &scene);
    JvPoint multiplier = center_on_fixed_point(&expected);
    JvPoint miss = jv_view_transform(&scene, &expected).shift;
    if (!(hypot(miss.x, miss.y) < 1e-3))
        fail_msg("the fixed point is (%g, %g) radii away", miss.x, miss.y);
    return multiplier;
}

static double log_radius(void) {
    MPFR_DECL_INIT(radius, 53);
    jv_decimal_to_mpfr(radius, &scene.radius);
    mpfr_log10(radius, radius, MPFR_RNDN);
    return mpfr_get_d(radius, MPFR_RNDN);
}

static void the_view_scales_and_turns_by_a_whole_power_of_the_multipliers_ratio(void **state) {
    (void)state;
    JvPoint before = go_to_spiral("radius = 1e-100");
    assert_true(follow_to("-0.79+0.156i"));
    JvPoint after = assert_centered_on_fixed_point();
    double steps = (log_radius() + 100) / (before.x - after.x);
    assert_true(fabs(steps - round(steps)) < 0.01);
    assert_true(fabs(steps * before.x - 99) < 1); // They magnify the view to about size 1.
    assert_true(fabs(remainder(scene.rotation - round(steps) * (after.y - before.y), 360)) < 0.01);
}

static void a_far_c_is_reached_at_1e_minus_1000(void **state) {
    (void)state;
    go_to_spiral("radius = 1e-1000");
    assert_true(follow_to("-0.7+0.3i"));
    assert_centered_on_fixed_point();
}

static void every_power_keeps_its_fixed_point_in_the_middle(void **state) {
    (void)state;
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++) {
        scene.power = power;
        scene_set(&scene, "c = -0.3+0.4i");
        scene_set(&scene, "center = 1.2");
        scene_set(&scene, "radius = 1e-400");
        center_on_fixed_point(&scene);
        assert_true(follow_to("-0.35+0.45i"));
        assert_centered_on_fixed_point();
        assert_true(log_radius() < -300);
    }
}

static void there_and_back_is_the_very_same_view(void **state) {
    (void)state;
    go_to_spiral("radius = 1e-100");
    JV_LOCAL_SCENE(start);
    jv_scene_copy(&start, &scene);
    assert_true(follow_to("-0.79+0.156i") && follow_to("-0.81+0.2i") && follow_to("-0.8+0.156i"));
    assert_true(jv_settings_equal(&scene, &start));
}

static void there_and_back_needs_no_memory_of_the_way(void **state) {
    (void)state;
    go_to_spiral("radius = 1e-100");
    jv_view_pan(&scene, (JvPoint){0.3, 0.4});
    JV_LOCAL_SCENE(start);
    jv_scene_copy(&start, &scene);
    assert_true(follow_to("-0.79+0.16i"));
    jv_follower_destroy(follower);
    follower = jv_follower_create(&error);
    assert_true(follow_to("-0.8+0.156i"));
    JvViewTransform map = jv_view_transform(&start, &scene);
    assert_true(hypot(map.shift.x, map.shift.y) < 0.01);
    assert_true(hypot(map.factor.x - 1, map.factor.y) < 0.01);
}

static void slices_and_a_dropped_job_do_not_change_the_result(void **state) {
    (void)state;
    go_to_spiral("radius = 1e-50");
    JV_LOCAL_SCENE(sliced);
    jv_scene_copy(&sliced, &scene);
    assert_true(follow_to("-0.79+0.156i"));
    jv_follower_start(follower, &sliced, &(JvComplex){{.text = "-0.9"}, {.text = "0.2"}});
    for (int i = 0; i < 500; i++)
        assert_int_equal(jv_follower_advance(follower, &sliced, 0, &error), JV_PROGRESS_MORE);
    jv_follower_start(follower, &sliced, &scene.c);
    while (jv_follower_advance(follower, &sliced, 0, &error) == JV_PROGRESS_MORE)
        assert_true(jv_follower_share(follower) >= 0 && jv_follower_share(follower) <= 1);
    assert_true(jv_settings_equal(&sliced, &scene));
}

static void c_is_held_before_the_fixed_point_stops_repelling(void **state) {
    (void)state;
    go_to_spiral("radius = 1e-100");
    assert_false(follow_to("-0.5+0.156i")); // Inside the main cardioid.
    assert_contains(error.message, "repelling");
    JvPoint multiplier = assert_centered_on_fixed_point();
    assert_true(multiplier.x > 0 && multiplier.x < log10(1.02));
    assert_true(follow_to("-0.8+0.156i"));
    assert_string_equal(scene.radius.text, "1e-100");
}

static void a_view_stays_still_if_there_is_nothing_to_follow(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"radius = 1", "center = 0.5"},
        {"follow = no", "center = -0.5275+0.0759i"},
        {"set = mandelbrot", "center = -0.5275+0.0759i"},
        {"c = 0.1", "center = 0.2"}, // Deep in the interior.
        {"c = i", "center = 0"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        jv_scene_default(&scene);
        scene_set(&scene, "radius = 1e-30");
        scene_set(&scene, CASES[i][0]);
        scene_set(&scene, CASES[i][1]);
        JV_LOCAL_SCENE(expected);
        jv_scene_copy(&expected, &scene);
        scene_set(&expected, "c = 0.11");
        assert_true(follow_to("0.11"));
        assert_true(jv_settings_equal(&scene, &expected));
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_view_scales_and_turns_by_a_whole_power_of_the_multipliers_ratio),
        TEST(a_far_c_is_reached_at_1e_minus_1000),
        TEST(every_power_keeps_its_fixed_point_in_the_middle),
        TEST(there_and_back_is_the_very_same_view),
        TEST(there_and_back_needs_no_memory_of_the_way),
        TEST(slices_and_a_dropped_job_do_not_change_the_result),
        TEST(c_is_held_before_the_fixed_point_stops_repelling),
        TEST(a_view_stays_still_if_there_is_nothing_to_follow),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
