// Copies of a scene share its numbers, its palette and its caption. The sanitizers find any of
// these that is freed too soon, or never.
#include <pthread.h>

#include "tests/support/scene_set.h"

static const char *const LINES[] = {
    "c = 0.1+0.2i",          "center = 0.3+0.4i", "radius = 0.5",     "point = 0.6+0.7i",
    "map-center = 0.8+0.9i", "map-radius = 1.1",  "caption = Shared", "palette = #102030 #ffcc00",
};

static void fill(JvScene *scene) {
    jv_scene_default(scene);
    for (int i = 0; i < COUNT(LINES); i++)
        scene_set(scene, LINES[i]);
}

static void assert_filled(const JvScene *scene) {
    JV_LOCAL_SCENE(expected);
    fill(&expected);
    assert_true(jv_settings_equal(scene, &expected));
}

static void a_copy_keeps_its_values_when_the_original_changes_or_goes(void **state) {
    (void)state;
    JV_LOCAL_SCENE(original);
    JV_LOCAL_SCENE(copy);
    fill(&original);
    jv_scene_copy(&copy, &original);
    assert_ptr_equal(copy.center.re.text, original.center.re.text);
    scene_set(&original, "center = 1");
    scene_set(&original, "caption =");
    assert_filled(&copy);
    jv_scene_clear(&original);
    assert_filled(&copy);
}

static void a_value_may_be_set_from_itself(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    fill(&scene);
    jv_scene_copy(&scene, &scene);
    jv_caption_set(&scene.caption, scene.caption.text);
    jv_palette_set(&scene.palette, scene.palette.colors, scene.palette.count);
    assert_filled(&scene);
}

static void single_settings_may_be_copied(void **state) {
    (void)state;
    JvSettingBits which = jv_setting_named("center") | jv_setting_named("caption");
    JV_LOCAL_SCENE(from);
    JV_LOCAL_SCENE(to);
    fill(&from);
    fill(&to);
    scene_set(&to, "center = 1");
    scene_set(&to, "caption = Replaced");
    scene_set(&from, "radius = 2");
    jv_settings_copy(&to, &from, which);
    jv_scene_clear(&from);
    assert_filled(&to);
    jv_settings_copy(&to, &to, JV_ALL_SETTINGS);
    assert_filled(&to);
}

static void *copy_often(void *scene) {
    for (int i = 0; i < 20000; i++) {
        JV_LOCAL_SCENE(copy);
        jv_scene_copy(&copy, scene);
    }
    return nullptr;
}

static void several_threads_may_copy_one_scene(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    fill(&scene);
    pthread_t threads[4];
    for (int i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, copy_often, &scene), 0);
    for (int i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
    assert_filled(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_keeps_its_values_when_the_original_changes_or_goes),
        cmocka_unit_test(a_value_may_be_set_from_itself),
        cmocka_unit_test(single_settings_may_be_copied),
        cmocka_unit_test(several_threads_may_copy_one_scene),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
