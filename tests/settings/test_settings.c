// Tests of the settings table.
#include "common/settings/settings.h"
#include "tests/support/unit.h"

// The result lasts until the next call.
static const JvScene *scene_with(const char *line) {
    static JvScene scene;
    JvError error;
    jv_scene_default(&scene);
    if (!jv_settings_apply_line(&scene, line, &error))
        fail_msg("%s", error.message);
    return &scene;
}

static void assert_refused(const char *line, const char *reason) {
    JV_LOCAL_SCENE(scene);
    JV_LOCAL_SCENE(before);
    JvError error;
    jv_scene_default(&scene);
    jv_scene_copy(&before, &scene);
    if (jv_settings_apply_line(&scene, line, &error))
        fail_msg("'%s' was accepted", line);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, reason);
    assert_true(jv_settings_equal(&scene, &before));
}

static void each_word_sets_the_value_of_that_name(void **state) {
    (void)state;
    assert_int_equal(scene_with("set = mandelbrot")->set, JV_SET_MANDELBROT);
    assert_int_equal(scene_with("coloring = book")->coloring, JV_COLORING_BOOK);
    assert_int_equal(scene_with("kernel = book")->kernel, JV_KERNEL_BOOK);
    assert_int_equal(scene_with("kernel = textbook")->kernel, JV_KERNEL_TEXTBOOK);
    assert_int_equal(scene_with("kernel = unrolled")->kernel, JV_KERNEL_UNROLLED);
    assert_int_equal(scene_with("kernel = tuned")->kernel, JV_KERNEL_TUNED);
    assert_int_equal(scene_with("arithmetic = float")->arithmetic, JV_ARITHMETIC_FLOAT);
    assert_int_equal(scene_with("arithmetic = double")->arithmetic, JV_ARITHMETIC_DOUBLE);
    assert_int_equal(scene_with("iterations = auto")->iterations, JV_AUTO);
}

static void spaces_and_letter_case_do_not_matter(void **state) {
    (void)state;
    assert_int_equal(scene_with("\tSet=Mandelbrot \r\n")->set, JV_SET_MANDELBROT);
    assert_int_equal(scene_with("size = 640 X 480 ")->size.height, 480);
    assert_int_equal(scene_with("size=640\u00d7480")->size.width, 640);
}

static void values_at_the_limits_are_accepted(void **state) {
    (void)state;
    assert_int_equal(scene_with("iterations = 2e9")->iterations, 2000000000);
    assert_int_equal(scene_with("power = 8")->power, 8);
    assert_int_equal(scene_with("samples = 64")->samples, 64);
    assert_int_equal(scene_with("size = 65535x1")->size.width, 65535);
    assert_int_equal(scene_with("block = 1x1024")->block.height, 1024);
    assert_string_equal(scene_with("radius = 1e-10000")->radius.text, "1e-10000");
    assert_true(scene_with("bailout = 2")->bailout == 2);
}

static void a_wrong_value_is_refused_with_what_would_do(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"set = newton", "julia or mandelbrot"},
        {"power = 1", "from 2 to 8"},
        {"power = 9", "from 2 to 8"},
        {"power = 2.5", "whole number"},
        {"power = 25e-1", "whole number"},
        {"c = 2e9i", "to 1000000000"},
        {"center = -1e999", "to 1000000000"},
        {"radius = 0", "from 1e-10000"},
        {"radius = -1", "from 1e-10000"},
        {"radius = 9e-10001", "from 1e-10000"},
        {"radius = 1e400", "to 1000000000"},
        {"rotation = 1e400", "to 1000000000"},
        {"iterations = 0", "auto or a whole number from 1 to 2000000000"},
        {"iterations = -5", "from 1"},
        {"iterations = 2000000001", "to 2000000000"},
        {"iterations = 4294967297", "to 2000000000"},
        {"iterations = 5,000", "whole number"},
        {"iterations = 5.000", "whole number"},
        {"bailout = 1.9", "from 2 to 1e15"},
        {"density = 0", "from 1e-6"},
        {"samples = 65", "from 1 to 64"},
        {"size = 640", "1920x1080"},
        {"size = 0x10", "from 1 to 65535"},
        {"size = 10x65536", "from 1 to 65535"},
        {"size = 1x2x3", "1920x1080"},
        {"show = map maps", "'maps' will not do"},
        {"show = none map", "auto, none, or any of map, "},
        {"rays = 1/0", "from 1 to 1000000000"},
        {"rays = 1/1000000001", "from 1 to 1000000000"},
        {"rays = 0.5", "1/7 2/7 4/7"},
        {"rays = 90", "fractions of a turn"},
        {"point = auto", "or write none"},
        {"map-radius = 0", "or write auto"},
        {"c = hare", "rabbit"},
        {"c = bulb 1/1001", "from 1 to 1000"},
        {"block = 33x32", "from 1 to 1024"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void every_setting_refuses_nothing_and_nan_by_its_name(void **state) {
    (void)state;
    static const char *const values[] = {"", "nan", "inf"};
    for (int i = 0; i < jv_setting_count(); i++) {
        if (jv_setting_bit(jv_setting_at(i)) == jv_setting_named("caption"))
            continue; // Any text is a caption.
        for (int k = 0; k < COUNT(values); k++) {
            char line[64], name[64];
            snprintf(line, sizeof line, "%s = %s", jv_setting_name(jv_setting_at(i)), values[k]);
            snprintf(name, sizeof name, "%s: ", jv_setting_name(jv_setting_at(i)));
            assert_refused(line, name);
        }
    }
}

static void an_unknown_name_is_refused_with_the_nearest(void **state) {
    (void)state;
    assert_refused("centre = 0", "no setting 'centre'; the nearest is 'center'");
    assert_refused("colouring = book", "the nearest is 'coloring'");
    assert_refused("radius 2", "name = value");
    assert_refused("", "name = value");
}

static void a_change_shows_in_one_setting_alone(void **state) {
    (void)state;
    static const char *const lines[] = {"c = -0.8+0.15600000000000000000000001i", "offset = 1e-30",
                                        "radius = 1.00000000000000000000001", "size = 1280x721",
                                        "samples = 1"};
    JV_LOCAL_SCENE(usual);
    jv_scene_default(&usual);
    for (int k = 0; k < COUNT(lines); k++) {
        const JvScene *changed = scene_with(lines[k]);
        int differences = 0;
        for (int i = 0; i < jv_setting_count(); i++)
            differences += !jv_setting_equal(jv_setting_at(i), &usual, changed);
        assert_int_equal(differences, 1);
        assert_false(jv_settings_equal(&usual, changed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_word_sets_the_value_of_that_name),
        cmocka_unit_test(spaces_and_letter_case_do_not_matter),
        cmocka_unit_test(values_at_the_limits_are_accepted),
        cmocka_unit_test(a_wrong_value_is_refused_with_what_would_do),
        cmocka_unit_test(every_setting_refuses_nothing_and_nan_by_its_name),
        cmocka_unit_test(an_unknown_name_is_refused_with_the_nearest),
        cmocka_unit_test(a_change_shows_in_one_setting_alone),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
