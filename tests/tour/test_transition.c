// Tests of the transition between two scenes.
#include <complex.h>

#include "common/scene/decimal.h"
#include "common/scene/view.h"
#include "tests/support/scene_set.h"
#include "tests/support/tours.h"

static JvScene scene, other, start, goal;

// A tour whose transition takes one second.
static JvTour *two_steps(const char *from, const char *to) {
    char *text = jv_text_format("[step]\n%s\n[step]\nseconds = 1\n%s", from, to);
    JvTour *tour = tour_from(text);
    free(text);
    tour_get(tour, 0, &start);
    tour_get(tour, 1, &goal);
    return tour;
}

static void half_way(const char *from, const char *to) {
    JvTour *tour = two_steps(from, to);
    tour_at(tour, 0.5, &scene);
    jv_tour_destroy(tour);
}

static double radii_from(const JvScene *view, const JvComplex *point) {
    JvPoint place = jv_planes_position_of(view, point);
    return hypot(place.x, place.y);
}

static void a_zoom_keeps_its_centre_and_is_even_in_the_logarithm(void **state) {
    (void)state;
    half_way("center = 0.123456789123456789", "radius = 1e-10000");
    assert_string_equal(scene.radius.text, "1e-5000");
    assert_string_equal(scene.center.re.text, "0.123456789123456789");
}

static void a_pan_goes_over_a_half_circle(void **state) {
    (void)state;
    half_way("center = -4\nradius = 3", "center = 4");
    assert_string_equal(scene.radius.text, "5");
    assert_string_equal(scene.center.re.text, "0");
}

static void one_end_is_always_in_view_and_nothing_jumps_at_any_depth(void **state) {
    (void)state;
    enum { FRAMES = 400 };
    static const char *const ends[][2] = {
        {"radius = 2", "center = 0.3-0.7i\nradius = 1e-1000"},
        {"center = -1.3+1e-990i\nradius = 1e-1000", "center = 0.1+0.9i\nradius = 1e-700"},
        {"center = 1e-990\nradius = 1e-1000", "center = -3e-990i"},
    };
    for (int i = 0; i < COUNT(ends); i++) {
        JvTour *tour = two_steps(ends[i][0], ends[i][1]);
        double doublings = -jv_decimal_log2(&start.radius) - jv_decimal_log2(&goal.radius) + 9;
        double last = jv_decimal_log2(&start.radius);
        for (int frame = 1; frame <= FRAMES; frame++) {
            tour_at(tour, (double)frame / FRAMES, &scene);
            assert_true(fmin(radii_from(&scene, &start.center), radii_from(&scene, &goal.center)) <
                        1.001);
            assert_true(fabs(jv_decimal_log2(&scene.radius) - last) < 1.5 * doublings / FRAMES);
            last = jv_decimal_log2(&scene.radius);
        }
        assert_true(jv_settings_equal(&scene, &goal));
        jv_tour_destroy(tour);
    }
}

static void c_has_arrived_to_within_the_view_on_the_way_down(void **state) {
    (void)state;
    JvTour *tour = two_steps("c = -1\ncenter = 1\nradius = 1e-300", "c = i\ncenter = i");
    tour_at(tour, 0.7, &scene);
    assert_true(jv_decimal_exponent(&scene.radius) < -100);
    jv_complex_copy(&scene.center, &scene.c);
    assert_true(radii_from(&scene, &goal.c) < 1);
    jv_tour_destroy(tour);
}

static void c_keeps_to_its_path(void **state) {
    (void)state;
    const struct {
        const char *from, *to;
        double complex middle;
    } cases[] = {
        {"c = -1", "c = i", -0.5 + 0.5 * I},
        {"c = 0.7", "path = circle", -0.7},
        {"c = 1", "c = -1\npath = circle", I},
        {"c = 1", "c = -3\npath = Circle clockwise", -2 * I},
        {"c = -0.75", "path = circle about -1", -1.25},
        {"iterations = 99\nc = 0.25", "path = cardioid", -0.75},
        {"iterations = 99\nc = 0.25", "c = -0.75\npath = cardioid", 0.25 + 0.5 * I},
        {"iterations = 99\nc = 0.25", "c = -0.75\npath = cardioid clockwise", 0.25 - 0.5 * I},
        {"iterations = 99\npower = 3\nc = cardioid 1/2", "path = cardioid", -4 * I / sqrt(27)},
        // On `auto` the multiplier m is 0.001 short, and c = m / 2 - m^2 / 4.
        {"c = 0.25", "path = cardioid", -0.999 / 2 - 0.999 * 0.999 / 4},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        half_way(cases[i].from, cases[i].to);
        assert_true(cabs(jv_complex_to_double(&scene.c) - cases[i].middle) < 1e-6);
        assert_string_equal(scene.radius.text, "1");
    }
}

static void numbers_blend_and_the_rest_is_the_goals(void **state) {
    (void)state;
    half_way("iterations = 10\npoint = 0",
             "rotation = 720\ndensity = 4\noffset = 3\niterations = 1000\npoint = 1\n"
             "coloring = bands\ncaption = there");
    assert_true(scene.rotation == 360 && scene.density == 2 && scene.offset == 1.5);
    assert_int_equal(scene.iterations, 100);
    assert_string_equal(scene.point.re.text, "0.5");
    assert_int_equal(scene.coloring, JV_COLORING_BANDS);
    assert_string_equal(scene.caption.text, "there");
    half_way("radius = 1e-30", "radius = 1\narithmetic = float\niterations = 5");
    assert_true(scene.arithmetic == JV_ARITHMETIC_AUTO && scene.iterations == JV_AUTO);
    half_way("radius = 0.1\narithmetic = float", "radius = 1\narithmetic = auto\nbailout = 1e15");
    assert_true(scene.arithmetic == JV_ARITHMETIC_FLOAT && scene.bailout == 256);
    half_way("radius = 1e-30", "set = mandelbrot\nradius = 1");
    assert_true(jv_settings_equal(&scene, &goal));
}

static void a_followed_fixed_point_stays_in_the_middle(void **state) {
    (void)state;
    JvTour *tour = two_steps("c = -0.96\ncenter = -0.6\nradius = 1e-6", "path = circle about -1");
    for (int frame = 0; frame <= 10; frame++) {
        tour_at(tour, frame / 10.0, &scene);
        double complex fixed = (1 - csqrt(1 - 4 * jv_complex_to_double(&scene.c))) / 2;
        assert_true(cabs(jv_complex_to_double(&scene.center) - fixed) <
                    jv_decimal_to_double(&scene.radius) / 10);
    }
    jv_tour_destroy(tour);
}

static void depart(JvTour *tour, const JvScene *from, int last, int index, double share) {
    JvError error;
    JvTransition transition = {0};
    assert_int_equal(
        jv_tour_start_transition(tour, &transition, from, last, index, INFINITY, &error),
        JV_PROGRESS_DONE);
    while (jv_transition_scene(&transition, share, &other, 1e-5, &error) == JV_PROGRESS_MORE)
        share = 0.5; // The first one is to be finished.
    jv_transition_clear(&transition);
}

static void going_back_retraces_the_route_unless_the_view_was_moved(void **state) {
    (void)state;
    JvTour *tour = two_steps("c = i\ncenter = i\nradius = 1e-30", "c = -0.02+i\npath = circle");
    tour_at(tour, 0.25, &scene);
    depart(tour, &start, 0, 1, 0.25);
    assert_true(jv_settings_equal(&other, &scene));
    depart(tour, &goal, 1, 0, 0.75);
    assert_true(jv_settings_equal(&other, &scene));
    jv_scene_copy(&scene, &start);
    scene_set(&scene, "c = -i");
    scene_set(&scene, "rotation = 350");
    depart(tour, &scene, 1, 0, 0.5);
    assert_string_equal(other.c.im.text, "0");
    assert_true(other.rotation == 355);
    jv_tour_destroy(tour);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoom_keeps_its_centre_and_is_even_in_the_logarithm),
        cmocka_unit_test(a_pan_goes_over_a_half_circle),
        cmocka_unit_test(one_end_is_always_in_view_and_nothing_jumps_at_any_depth),
        cmocka_unit_test(c_has_arrived_to_within_the_view_on_the_way_down),
        cmocka_unit_test(c_keeps_to_its_path),
        cmocka_unit_test(numbers_blend_and_the_rest_is_the_goals),
        cmocka_unit_test(a_followed_fixed_point_stays_in_the_middle),
        cmocka_unit_test(going_back_retraces_the_route_unless_the_view_was_moved),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
