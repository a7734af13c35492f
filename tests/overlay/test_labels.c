// The words of the title and the status line.
#include "tests/support/unit.h"

#include "tests/support/scene_set.h"
#include "viewer/overlay/labels.h"

static JvScene scene;

static int reset(void **state) {
    (void)state;
    jv_scene_default(&scene);
    scene_set(&scene, "c = -0.8+0.156i");
    scene_set(&scene, "radius = 1.2");
    return 0;
}

static void the_title_has_c_the_radius_and_the_back_end(void **state) {
    (void)state;
    char title[256];
    labels_title(title, sizeof title, &scene, "CUDA");
    assert_string_equal(title, "c = -0.8+0.156i  radius = 1.2  CUDA");
}

static void a_title_with_thousands_of_digits_still_ends_in_the_back_end(void **state) {
    (void)state;
    char line[9000];
    snprintf(line, sizeof line, "c = 1.%04000d-1.%04000di", 1, 1);
    scene_set(&scene, line);
    char title[256];
    labels_title(title, sizeof title, &scene, "CPU");
    assert_contains(title, "00...i  radius = 1.2  CPU");
}

static void a_shortened_number_says_so_and_keeps_its_exponent(void **state) {
    (void)state;
    scene_set(&scene, "c = -0.123456789-0.5i");
    Label labels[LABELS_MAX];
    labels_status(labels, &scene, "CPU");
    assert_string_equal(labels[0].value, "−0.1234… − 0.5i");
    scene_set(&scene, "radius = 1.2345e-100");
    labels_status(labels, &scene, "CPU");
    assert_string_equal(labels[0].value, "−0.123456789 − 0.5i");
    assert_string_equal(labels[1].value, "1.23e−100");
}

static void only_what_the_user_forced_is_marked(void **state) {
    (void)state;
    scene_set(&scene, "kernel = textbook");
    Label labels[LABELS_MAX];
    int count = labels_status(labels, &scene, "CPU");
    require(count > 0);
    for (int i = 0; i < count; i++)
        assert_int_equal(labels[i].forced, i == count - 1);
    assert_string_equal(labels[count - 1].value, "textbook");
}

static void the_depth_is_told_by_how_wide_the_set_would_be(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"radius = 1", "CPU"},
        {"radius = 1e-5", "wider than a city"},                      // 200 km.
        {"radius = 2e-7", "wider than the Moon"},                    // 10,000 km.
        {"radius = 1e-7", "wider than the Earth"},                   // 20,000 km.
        {"radius = 1e-27", "wider than the observable universe"},    // 210 billion light-years.
        {"radius = 1e-1000", "universe to proton, 24.0 times over"}, // Each is 41.7 powers of ten.
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        scene_set(&scene, CASES[i][0]);
        Label labels[LABELS_MAX];
        labels_status(labels, &scene, "CPU");
        assert_string_equal(labels[2].value, CASES[i][1]);
    }
}

static void a_forced_format_shows_its_step_beside_the_pixel(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"arithmetic = float", "2.4e−3  >  float's step 1.2e−7"}, // 2^-23, from 1 to 2.
        {"radius = 1e-5", "2.0e−8  <  float's step 6.0e−8"},      // 2^-24, from 1/2 to 1.
        {"arithmetic = double", "2.0e−8  >  double's step 1.1e−16"},
        {"radius = 4.999e-400", "1.0e−402  <  double's step 1.1e−16"},
    };
    scene_set(&scene, "size = 2000x1000");
    scene_set(&scene, "center = 0.1-0.7i");
    for (int i = 0; i < COUNT(CASES); i++) {
        scene_set(&scene, CASES[i][0]);
        Label labels[LABELS_MAX];
        const Label *last = &labels[labels_status(labels, &scene, "CPU") - 1];
        assert_string_equal(last->value, CASES[i][1]);
        assert_int_equal(last->forced, i % 2);
    }
}

static void a_coordinate_is_round_and_a_long_one_keeps_its_last_digits(void **state) {
    (void)state;
    assert_string_equal(labels_coordinate(&(JvDecimal){.text = "-1"}, 5, -1, false).value, "−0.5");
    assert_string_equal(labels_coordinate(&(JvDecimal){.text = "0"}, -1, 0, true).value, "−i");
    assert_string_equal(labels_coordinate(&(JvDecimal){.text = "0.02"}, -20, -3, true).value, "0");
    assert_string_equal(labels_coordinate(&(JvDecimal){.text = "0"}, 2, -500, false).value,
                        "2e−500");
    assert_string_equal(labels_coordinate(&(JvDecimal){.text = "-1"}, 2, -40, false).value,
                        "−…9998e−40");
    JvDecimal base = {.text = "0.00123456789012"};
    assert_string_equal(labels_coordinate(&base, 5, -15, true).value, "…0125e−15i");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_title_has_c_the_radius_and_the_back_end, reset),
        cmocka_unit_test_setup(a_title_with_thousands_of_digits_still_ends_in_the_back_end, reset),
        cmocka_unit_test_setup(a_shortened_number_says_so_and_keeps_its_exponent, reset),
        cmocka_unit_test_setup(only_what_the_user_forced_is_marked, reset),
        cmocka_unit_test_setup(the_depth_is_told_by_how_wide_the_set_would_be, reset),
        cmocka_unit_test_setup(a_forced_format_shows_its_step_beside_the_pixel, reset),
        cmocka_unit_test(a_coordinate_is_round_and_a_long_one_keeps_its_last_digits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
