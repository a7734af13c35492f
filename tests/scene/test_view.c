// Moving the view and c. Expected values are worked out by hand from the formula for a pixel.
#include "tests/support/unit.h"

#include <math.h>

#include "common/scene/view.h"
#include "common/settings/settings.h"
#include "tests/support/scene_set.h"

static JvScene scene;

static int reset(void **state) {
    (void)state;
    jv_scene_default(&scene);
    scene_set(&scene, "c = 0.25+0.5i");
    scene_set(&scene, "radius = 1");
    return 0;
}

static void assert_complex(const JvComplex *number, const char *re, const char *im) {
    assert_string_equal(number->re.text, re);
    assert_string_equal(number->im.text, im);
}

static void assert_near(JvPoint point, double x, double y, double tolerance) {
    if (!(hypot(point.x - x, point.y - y) <= tolerance))
        fail_msg("(%g, %g) is not (%g, %g)", point.x, point.y, x, y);
}

static JvPoint transformed(JvViewTransform transform, JvPoint p) {
    return (JvPoint){transform.factor.x * p.x - transform.factor.y * p.y + transform.shift.x,
                     transform.factor.x * p.y + transform.factor.y * p.x + transform.shift.y};
}

static void the_shorter_side_is_two_radii_and_y_points_up(void **state) {
    (void)state;
    assert_near(jv_view_point((JvSize){400, 200}, 0, 0), -2, 1, 0);
    assert_near(jv_view_point((JvSize){200, 400}, 200, 400), 1, -2, 0);
}

static void a_pan_keeps_every_digit_of_the_part_that_it_does_not_move(void **state) {
    (void)state;
    scene_set(&scene, "center = 0.123456789123456789+0.987654321987654321i");
    jv_view_pan(&scene, (JvPoint){0.5, 0});
    assert_complex(&scene.center, "0.623457", "0.987654321987654321");
}

static void after_a_quarter_turn_the_right_of_the_screen_is_minus_i(void **state) {
    (void)state;
    scene_set(&scene, "center = 0.123456789123456789");
    scene_set(&scene, "rotation = 90");
    jv_view_pan(&scene, (JvPoint){0.5, 0});
    assert_complex(&scene.center, "0.123456789123456789", "-0.5");
}

static void a_zoom_at_the_centre_changes_the_radius_alone(void **state) {
    (void)state;
    scene_set(&scene, "center = 0.123456789123456789+1e-300i");
    JV_LOCAL_COMPLEX(center);
    jv_complex_copy(&center, &scene.center);
    jv_view_zoom(&scene, 3, (JvPoint){0, 0});
    assert_string_equal(scene.radius.text, "0.3333333");
    jv_view_end_zoom(&scene, (JvPoint){0, 0});
    assert_string_equal(scene.radius.text, "0.3333");
    assert_complex(&scene.center, center.re.text, center.im.text);
}

static void a_zoom_at_a_point_draws_the_centre_towards_it(void **state) {
    (void)state;
    jv_view_zoom(&scene, 4, (JvPoint){1, -0.5});
    assert_string_equal(scene.radius.text, "0.25");
    assert_complex(&scene.center, "0.75", "-0.375");
}

static void moves_are_exact_at_a_radius_of_5e_minus_10000(void **state) {
    (void)state;
    scene_set(&scene, "center = i");
    scene_set(&scene, "radius = 1e-9999");
    jv_view_zoom(&scene, 2, (JvPoint){1, 1});
    assert_string_equal(scene.radius.text, "5e-10000");
    char one_and_a_bit[10004];
    snprintf(one_and_a_bit, sizeof one_and_a_bit, "1.%010000d", 5);
    assert_complex(&scene.center, "5e-10000", one_and_a_bit);
    jv_view_pan(&scene, (JvPoint){-1, -1});
    assert_complex(&scene.center, "0", "1");
}

static void nothing_moves_past_the_limits_of_a_scene(void **state) {
    (void)state;
    jv_view_zoom(&scene, 1e-30, (JvPoint){0, 0});
    jv_view_pan(&scene, (JvPoint){-5, 5});
    assert_true(jv_decimal_to_double(&scene.radius) == JV_MAX_COORDINATE);
    assert_true(jv_decimal_to_double(&scene.center.re) == -JV_MAX_COORDINATE);
    assert_true(jv_decimal_to_double(&scene.center.im) == JV_MAX_COORDINATE);
}

static void c_moves_less_in_a_close_view_but_no_more_in_a_wide_one(void **state) {
    (void)state;
    scene_set(&scene, "radius = 50");
    jv_view_move_c(&scene, (JvPoint){0.002, 0});
    assert_complex(&scene.c, "0.252", "0.5");
    scene_set(&scene, "radius = 1e-20");
    jv_view_move_c(&scene, (JvPoint){0, 0.002});
    assert_complex(&scene.c, "0.252", "0.50000000000000000000002");
}

static void a_whole_turn_in_small_steps_is_no_rotation(void **state) {
    (void)state;
    for (int i = 0; i < 3600; i++)
        jv_view_rotate(&scene, -0.1);
    assert_true(scene.rotation == 0 && !signbit(scene.rotation));
}

static void home_keeps_c_and_has_room_for_the_set(void **state) {
    (void)state;
    scene_set(&scene,
              "c = 2"); // The set reaches up to the fixed point (1 + sqrt(7) i) / 2, and beyond.
    scene_set(&scene, "center = 3+4i");
    scene_set(&scene, "rotation = 30");
    jv_view_home(&scene);
    assert_complex(&scene.c, "2", "0");
    assert_complex(&scene.center, "0", "0");
    assert_true(scene.rotation == 0);
    double radius = jv_decimal_to_double(&scene.radius);
    assert_true(radius > sqrt(3) && radius < 2.3); // The points nearest to +-i sqrt(2 + |z|).
}

static void home_brings_back_the_default_view(void **state) {
    (void)state;
    JV_LOCAL_SCENE(usual);
    jv_scene_default(&usual);
    jv_scene_copy(&scene, &usual);
    jv_view_zoom(&scene, 100, (JvPoint){1, 1});
    jv_view_home(&scene);
    assert_true(jv_settings_equal(&scene, &usual));
}

static void the_transform_between_views_follows_a_point_of_the_plane(void **state) {
    (void)state;
    JV_LOCAL_SCENE(from);
    jv_scene_copy(&from, &scene);
    scene_set(&scene, "center = 1");
    scene_set(&scene, "radius = 0.5");
    scene_set(&scene, "rotation = 90");
    // The point 2 is two radii along the real axis from the new centre, and that axis points up.
    assert_near(transformed(jv_view_transform(&from, &scene), (JvPoint){2, 0}), 0, 2, 1e-12);
}

static void a_random_zoom_leaves_its_point_in_place_at_any_depth(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 100; trial++) {
        char line[32];
        snprintf(line, sizeof line, "radius = 3e-%d", random_below(&seed, 2000));
        scene_set(&scene, line);
        scene.rotation = random_below(&seed, 360);
        JvPoint fixed = {random_below(&seed, 400) / 100.0 - 2,
                         random_below(&seed, 200) / 100.0 - 1};
        JV_LOCAL_SCENE(before);
        jv_scene_copy(&before, &scene);
        jv_view_zoom(&scene, (1 + random_below(&seed, 400)) / 100.0, fixed);
        assert_near(transformed(jv_view_transform(&before, &scene), fixed), fixed.x, fixed.y, 1e-6);
    }
}

static void home_and_fit_leave_room_for_the_tips_in_any_shape(void **state) {
    (void)state;
    scene_set(&scene, "c = -2"); // The set is the segment from -2 to 2.
    static const JvSize SIZES[] = {{1600, 900}, {1024, 768}, {500, 500}, {300, 900}};
    for (int i = 0; i < 2 * COUNT(SIZES); i++) {
        scene.size = SIZES[i / 2];
        scene_set(&scene, "radius = 1");
        (i % 2 ? jv_view_home : jv_view_fit)(&scene);
        double reach =
            jv_view_point(scene.size, scene.size.width, 0).x * jv_decimal_to_double(&scene.radius);
        assert_true(reach > 2 && reach < 2.4);
    }
}

static void a_zoom_stops_at_the_smallest_radius_and_comes_back_at_once(void **state) {
    (void)state;
    scene_set(&scene, "radius = 3e-10000");
    assert_true(jv_view_zoom(&scene, 2, (JvPoint){0, 0}));
    assert_false(jv_view_zoom(&scene, 1e9, (JvPoint){1, 0}));
    assert_string_equal(scene.radius.text, "1e-10000");
    assert_string_equal(scene.center.re.text, "5e-10001");
    assert_true(jv_view_zoom(&scene, 0.5, (JvPoint){0, 0}));
    assert_string_equal(scene.radius.text, "2e-10000");
}

static void a_nudge_of_c_keeps_its_digits_and_can_be_undone(void **state) {
    (void)state;
    scene_set(&scene, "c = -0.1234567890123456789012345678901+1e-30i");
    jv_view_nudge_c(&scene.c, (JvPoint){0.002, 1});
    assert_complex(&scene.c, "-0.1214567890123456789012345678901",
                   "1.000000000000000000000000000001");
    jv_view_nudge_c(&scene.c, (JvPoint){-0.002, -1});
    assert_complex(&scene.c, "-0.1234567890123456789012345678901", "1e-30");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_shorter_side_is_two_radii_and_y_points_up, reset),
        cmocka_unit_test_setup(a_pan_keeps_every_digit_of_the_part_that_it_does_not_move, reset),
        cmocka_unit_test_setup(after_a_quarter_turn_the_right_of_the_screen_is_minus_i, reset),
        cmocka_unit_test_setup(a_zoom_at_the_centre_changes_the_radius_alone, reset),
        cmocka_unit_test_setup(a_zoom_at_a_point_draws_the_centre_towards_it, reset),
        cmocka_unit_test_setup(moves_are_exact_at_a_radius_of_5e_minus_10000, reset),
        cmocka_unit_test_setup(nothing_moves_past_the_limits_of_a_scene, reset),
        cmocka_unit_test_setup(c_moves_less_in_a_close_view_but_no_more_in_a_wide_one, reset),
        cmocka_unit_test_setup(a_whole_turn_in_small_steps_is_no_rotation, reset),
        cmocka_unit_test_setup(home_keeps_c_and_has_room_for_the_set, reset),
        cmocka_unit_test_setup(home_brings_back_the_default_view, reset),
        cmocka_unit_test_setup(the_transform_between_views_follows_a_point_of_the_plane, reset),
        cmocka_unit_test_setup(a_random_zoom_leaves_its_point_in_place_at_any_depth, reset),
        cmocka_unit_test_setup(home_and_fit_leave_room_for_the_tips_in_any_shape, reset),
        cmocka_unit_test_setup(a_zoom_stops_at_the_smallest_radius_and_comes_back_at_once, reset),
        cmocka_unit_test_setup(a_nudge_of_c_keeps_its_digits_and_can_be_undone, reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
