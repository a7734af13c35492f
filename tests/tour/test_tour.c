// Reading tours, and the scenes and times of their steps.
#include "common/scene/decimal.h"
#include "common/settings/scene_text.h"
#include "common/settings/values.h"
#include "tests/support/scene_set.h"
#include "tests/support/tours.h"

static JvScene scene, other;

// The centre is the fixed point (1 - sqrt(1 - 4c)) / 2, which is -0.6 for c = -0.96.
#define AT_FIXED_POINT "c = -0.8525\ncenter = -0.55\nradius = 1e-9\n"

static void a_step_inherits_settings_and_the_back_end_but_not_times_or_paths(void **state) {
    (void)state;
    JvTour *tour = tour_from("hold = 7\nc = -1\n[step]\n[STEP] # a = b\nradius = 2\nseconds = 5\n"
                             "hold = 1\npath = circle\nbackend = cpu\ncaption = x\n[step]\nc = i");
    assert_int_equal(jv_tour_count(tour), 3);
    tour_get(tour, 2, &scene);
    assert_string_equal(scene.radius.text, "2");
    assert_string_equal(scene.caption.text, "x");
    tour_get(tour, 0, &scene);
    assert_string_equal(scene.c.re.text, "-1");
    assert_string_equal(scene.radius.text, "1");
    JvStep last = jv_tour_step(tour, 2);
    assert_true(last.seconds == 2 && last.hold == 7 && last.path.shape == JV_C_PATH_LINE);
    assert_int_equal(last.backend, JV_BACKEND_CPU);
    assert_int_equal(jv_tour_step(tour, 0).backend, JV_BACKEND_AUTO);
    assert_true(jv_tour_length(tour) == 7 + 5 + 1 + 2 + 7);
    jv_tour_destroy(tour);
}

static void a_mistake_is_given_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[step]\r\n\r\nseconds = -1", "line 3: seconds: '-1' will not do"},
        {"[step]\nsecond = 1", "'seconds'"},
        {"[step]\n[stop]", "line 2: '[stop]'"},
        {"[step]\n[step]\npath = square", "line 3: path"},
        {"path = circle\n[step]", "line 1: path"},
        {"[step]\npath = line clockwise", "line 2: path"},
        {"[step]\npath = circle about", "line 2: path"},
        {"backend = vulkan", "line 1: backend"},
        {"[step]\ncaption = caf\xe9", "line 2: caption: it is not UTF-8"},
        {"caption = \x1b[2J", "control"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        JvError error;
        assert_null(tour_try(cases[i][0], &error));
        assert_int_equal(error.status, JV_BAD_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
}

static void the_most_steps_are_read_and_one_more_is_refused(void **state) {
    (void)state;
    static char text[(JV_MAX_STEPS + 1) * sizeof "[step]"];
    for (size_t i = 0; i < sizeof text - 1; i++)
        text[i] = "[step]\n"[i % sizeof "[step]"];
    JvError error;
    assert_null(tour_try(text, &error));
    assert_contains(error.message, "at most 100000 steps");
    JvTour *tour = tour_from(text + sizeof "[step]");
    tour_get(tour, JV_MAX_STEPS - 1, &scene);
    assert_string_equal(scene.c.im.text, "0.156");
    jv_tour_destroy(tour);
}

static void any_caption_comes_back_from_its_text(void **state) {
    (void)state;
    static const char *const pieces[] = {"\"",
                                         "'",
                                         "\u201c",
                                         "\u201d",
                                         "#",
                                         " ",
                                         "=",
                                         "a",
                                         "\\n",
                                         "\u05e9",
                                         "\U0001f407",
                                         "[step]",
                                         "# scene-format = 9"};
    uint64_t seed = 7;
    for (int trial = 0; trial < 300; trial++) {
        char line[256] = "caption = ";
        for (int left = random_below(&seed, 6); left > 0; left--)
            snprintf(line + strlen(line), 32, "%s", pieces[random_below(&seed, COUNT(pieces))]);
        jv_scene_default(&scene);
        scene_set(&scene, line);
        JvError error;
        char *text = jv_scene_text_print(&scene, &error);
        JvTour *tour = tour_from(text);
        tour_get(tour, 0, &other);
        assert_true(jv_caption_type.equal(&other.caption, &scene.caption));
        jv_tour_destroy(tour);
        free(text);
    }
}

static void a_step_with_a_new_c_and_no_center_follows_the_set(void **state) {
    (void)state;
    JvTour *tour =
        tour_from(AT_FIXED_POINT "[step]\n[step]\nc = -0.96\n[step]\n[step]\nc = -1\n"
                                 "follow = no\n[step]\nfollow = yes\nc = -1.1\ncenter = 3");
    for (int index = 3; index > 0; index--) {
        tour_get(tour, index, &scene);
        double radius = jv_decimal_to_double(&scene.radius);
        assert_true(radius < 1e-9);
        assert_true(fabs(jv_decimal_to_double(&scene.center.re) + 0.6) < radius / 100 + 1e-16);
    }
    tour_get(tour, 4, &scene);
    assert_string_equal(scene.center.re.text, "3");
    jv_tour_destroy(tour);
}

static void a_step_that_would_lose_the_zoom_fails_alone(void **state) {
    (void)state;
    JvTour *tour = tour_from(AT_FIXED_POINT "[step]\n[step]\nc = -0.5\n[step]\ncenter = 0");
    JvError error;
    assert_int_equal(jv_tour_scene(tour, 1, &scene, INFINITY, &error), JV_PROGRESS_FAILED);
    assert_contains(error.message, "line 5: step 2");
    tour_get(tour, 2, &scene);
    assert_string_equal(scene.c.re.text, "-0.5");
    jv_tour_destroy(tour);
}

// Following turns this view as well as moving it.
#define TURNING "c = i\ncenter = i\nradius = 1e-9\n[step]\n[step]\nc = 0.02+i\n"

static double rotation_at(JvTour *tour, int index) {
    tour_get(tour, index, &scene);
    return scene.rotation;
}

static void the_turn_of_following_lasts_until_a_step_gives_a_center(void **state) {
    (void)state;
    JvTour *tour = tour_from("rotation = 20\n" TURNING "[step]\nradius = 1e-12\n"
                             "[step]\ncenter = 0\nradius = 1.5\n[step]\n");
    double turned = rotation_at(tour, 1);
    assert_true(fabs(turned - 20) > 1);
    assert_true(rotation_at(tour, 2) == turned);
    assert_true(rotation_at(tour, 3) == 20);
    assert_true(rotation_at(tour, 4) == 20);
    jv_tour_destroy(tour);
}

static void a_rotation_that_is_written_after_following_is_inherited(void **state) {
    (void)state;
    JvTour *tour = tour_from(TURNING "rotation = 50\n[step]\nc = 0.03+i\n[step]\ncenter = 0\n"
                                     "[step]\ncenter = 1\nrotation = -10");
    assert_true(rotation_at(tour, 1) == 50);
    assert_true(rotation_at(tour, 2) != 50);
    assert_true(rotation_at(tour, 3) == 50);
    assert_true(rotation_at(tour, 4) == -10);
    jv_tour_destroy(tour);
}

static void the_turn_of_following_is_taken_back_the_short_way(void **state) {
    (void)state;
    JvTour *tour = tour_from("rotation = 720\n" TURNING "[step]\ncenter = 0");
    double turn = remainder(rotation_at(tour, 1), 360);
    tour_at(tour, 3, &scene); // Half way to the last step.
    assert_true(fabs(remainder(scene.rotation - turn / 2, 360)) < 1e-9);
    tour_at(tour, 2.5, &scene);
    assert_true(fabs(remainder(scene.rotation, 360)) < fabs(turn));
    jv_tour_destroy(tour);
}

static const char FOLLOWING[] = "c = i\ncenter = i\nradius = 1e-40\n[step]\n[step]\nc = 0.02+i\n"
                                "radius = 1e-50\n[step]\npath = circle about i";

static void slices_of_time_give_the_same_step(void **state) {
    (void)state;
    JvTour *whole = tour_from(FOLLOWING), *sliced = tour_from(FOLLOWING);
    tour_get(whole, 2, &scene);
    JvError error;
    int slices = 1;
    while (jv_tour_scene(sliced, 2, &other, slices % 2 ? 0 : 1e-5, &error) == JV_PROGRESS_MORE)
        slices++;
    assert_true(slices > 1);
    assert_true(jv_settings_equal(&scene, &other));
    jv_tour_destroy(whole);
    jv_tour_destroy(sliced);
}

static void a_frame_does_not_depend_on_those_before_it(void **state) {
    (void)state;
    JvTour *used = tour_from(FOLLOWING);
    uint64_t seed = 3;
    for (int trial = 0; trial < 12; trial++) {
        double time = random_below(&seed, 130) / 30.0;
        JvTour *fresh = tour_from(FOLLOWING);
        tour_at(used, time, &scene);
        tour_at(fresh, time, &other);
        assert_true(jv_settings_equal(&scene, &other));
        jv_tour_destroy(fresh);
    }
    jv_tour_destroy(used);
}

static void a_video_holds_moves_and_cuts_on_time(void **state) {
    (void)state;
    JvTour *tour =
        tour_from("[step]\nseconds = 9\nhold = 0.1\nc = 0\n[step]\nseconds = 0.2\nc = 1\n"
                  "[step]\nseconds = 0\nhold = 1\nc = 2\n[step]\nc = 3");
    static const struct {
        double time;
        const char *c;
    } frames[] = {{0, "0"},   {0.1, "0"},   {0.2, "0.5"}, {0.3, "2"},
                  {1.3, "2"}, {2.3, "2.5"}, {3.3, "3"},   {99, "3"}};
    for (int i = 0; i < COUNT(frames); i++) {
        tour_at(tour, frames[i].time, &scene);
        assert_string_equal(scene.c.re.text, frames[i].c);
        assert_string_equal(scene.radius.text, "1");
    }
    jv_tour_destroy(tour);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_inherits_settings_and_the_back_end_but_not_times_or_paths),
        cmocka_unit_test(a_mistake_is_given_with_its_line),
        cmocka_unit_test(the_most_steps_are_read_and_one_more_is_refused),
        cmocka_unit_test(any_caption_comes_back_from_its_text),
        cmocka_unit_test(a_step_with_a_new_c_and_no_center_follows_the_set),
        cmocka_unit_test(a_step_that_would_lose_the_zoom_fails_alone),
        cmocka_unit_test(the_turn_of_following_lasts_until_a_step_gives_a_center),
        cmocka_unit_test(a_rotation_that_is_written_after_following_is_inherited),
        cmocka_unit_test(the_turn_of_following_is_taken_back_the_short_way),
        cmocka_unit_test(slices_of_time_give_the_same_step),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_video_holds_moves_and_cuts_on_time),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
