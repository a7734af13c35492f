// Tests of the presets.
#include "common/scene/decimal.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "tests/support/unit.h"

static void apply(const char *name, JvScene *scene) {
    JvError error;
    const JvPreset *preset = jv_preset_find(name, &error);
    assert_non_null(preset);
    jv_preset_apply(preset, scene);
}

static void a_preset_is_the_default_scene_changed_by_all_its_lines(void **state) {
    (void)state;
    for (int i = 0; i < jv_preset_count(); i++) {
        JV_LOCAL_SCENE(applied);
        JV_LOCAL_SCENE(expected);
        JvError error;
        jv_scene_default(&applied);
        jv_scene_default(&expected);
        jv_preset_apply(jv_preset_at(i), &applied);
        char lines[1024];
        snprintf(lines, sizeof lines, "%s", jv_preset_at(i)->settings);
        for (char *line = strtok(lines, "\n"); line; line = strtok(nullptr, "\n"))
            if (!jv_settings_apply_line(&expected, line, &error))
                fail_msg("%s", error.message);
        assert_true(jv_settings_equal(&applied, &expected));
    }
}

static void the_first_nine_have_keys(void **state) {
    (void)state;
    JvError error;
    assert_ptr_equal(jv_preset_find("2", &error), jv_preset_find("Rabbit", &error));
    assert_ptr_equal(jv_preset_find("9", &error), jv_preset_at(8));
    assert_null(jv_preset_find("0", &error));
    assert_null(jv_preset_find(":", &error));
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, "spirals, rabbit, ");
}

static void key_one_comes_back_to_the_default_scene_from_any_preset(void **state) {
    (void)state;
    for (int i = 0; i < jv_preset_count(); i++) {
        JV_LOCAL_SCENE(scene);
        JV_LOCAL_SCENE(usual);
        jv_scene_default(&usual);
        jv_scene_copy(&scene, &usual);
        jv_preset_apply(jv_preset_at(i), &scene);
        apply("1", &scene);
        usual.size = scene.size;
        assert_true(jv_settings_equal(&scene, &usual));
    }
}

static void a_preset_undoes_what_was_forced_and_keeps_the_colours(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene.rotation = 30;
    scene.iterations = 7;
    scene.arithmetic = JV_ARITHMETIC_DOUBLE;
    scene.offset = 0.25;
    scene.size = (JvSize){640, 480};
    apply("basilica", &scene);
    assert_true(jv_complex_equal(&scene.c, &(JvComplex){{.text = "-1"}, {.text = "0"}}));
    assert_true(scene.rotation == 0);
    assert_int_equal(scene.iterations, JV_AUTO);
    assert_int_equal(scene.arithmetic, JV_ARITHMETIC_AUTO);
    assert_true(scene.offset == 0.25);
    assert_int_equal(scene.size.width, 640);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_is_the_default_scene_changed_by_all_its_lines),
        cmocka_unit_test(the_first_nine_have_keys),
        cmocka_unit_test(key_one_comes_back_to_the_default_scene_from_any_preset),
        cmocka_unit_test(a_preset_undoes_what_was_forced_and_keeps_the_colours),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
