// The scenes of juliaview.h.
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/api/fixture.h"

static void a_setting_comes_back_with_every_digit(void **state) {
    (void)state;
    expect_setting("c", "-0.8+0.156i");
    set("center", "(0.12345678901234567890123456789, -1)");
    expect_setting("center", "0.12345678901234567890123456789-1i");
}

static void a_preset_is_set_like_a_setting(void **state) {
    (void)state;
    set("preset", "basilica");
    expect_setting("c", "-1");
    expect_refusal(jv_scene_set(scene, "preset", "hare", &error), "rabbit");
}

static void doubles_become_their_shortest_decimals(void **state) {
    (void)state;
    assert_true(jv_scene_set_number(scene, "c", -0.4, 0.1 + 0.2, &error));
    expect_setting("c", "-0.4+0.30000000000000004i");
    assert_true(jv_scene_set_number(scene, "radius", 1e-300, 0, &error));
    expect_setting("radius", "1e-300");
    assert_true(jv_scene_set_number(scene, "iterations", 1e6, 0, &error));
    expect_setting("iterations", "1000000");
    assert_true(jv_scene_set_number(scene, "center", -0.0, -0.0, &error));
    expect_setting("center", "0");
}

static void a_refusal_names_the_cause_and_leaves_the_scene(void **state) {
    (void)state;
    expect_refusal(jv_scene_set(scene, "radios", "2", &error), "the nearest is 'radius'");
    expect_refusal(jv_scene_get(scene, "radios", &error), "the nearest is 'radius'");
    expect_refusal(jv_scene_set(scene, "radius", "-2", &error), "radius");
    expect_refusal(jv_scene_set_number(scene, "radius", 2, 1, &error), "radius");
    expect_refusal(jv_scene_set_number(scene, "radius", NAN, 0, &error), "not a finite number");
    expect_refusal(jv_scene_load(scene, "absent.scene", nullptr, &error), "absent.scene");
    expect_refusal(jv_scene_save(scene, "picture.png", &error), "ends in .scene");
    expect_setting("radius", "1");
}

static void null_is_refused_and_the_error_may_be_left_out(void **state) {
    (void)state;
    expect_refusal(jv_scene_set(nullptr, "c", "1", &error), "the scene is NULL");
    expect_refusal(jv_scene_set(scene, nullptr, "1", &error), "the name is NULL");
    expect_refusal(jv_scene_set(scene, "c", nullptr, &error), "the value is NULL");
    expect_refusal(jv_scene_load(scene, nullptr, nullptr, &error), "the path is NULL");
    assert_false(jv_scene_set(scene, "c", "nonsense", nullptr));
}

static void a_saved_scene_loads_whole(void **state) {
    (void)state;
    char folder[] = "/tmp/juliaview-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64];
    snprintf(path, sizeof path, "%s/deep.scene", folder);
    set("radius", "1.25e-400");
    assert_true(jv_scene_save(scene, path, &error));
    set("radius", "1");
    set("power", "3");
    assert_true(jv_scene_load(scene, path, nullptr, &error));
    expect_setting("radius", "1.25e-400");
    expect_setting("power", "2");
    assert_int_equal(remove(path) | rmdir(folder), 0);
}

static void another_viewers_file_loads_with_its_remarks(void **state) {
    (void)state;
    char *remarks = nullptr;
    assert_true(jv_scene_load(scene, "tests/fuzz/seeds/par/entries.par", &remarks, &error));
    assert_non_null(remarks);
    assert_contains(remarks, "entry");
    free(remarks);
}

static void an_engine_outlives_a_scene_with_long_values(void **state) {
    (void)state;
    char center[2000] = "0.";
    memset(center + 2, '3', sizeof center - 3);
    uint32_t pixels[2][8 * 8];
    for (int i = 0; i < 2; i++) {
        set("center", center);
        set("palette", "#102030 #ffcc00");
        set("caption", "A third");
        JvImage image = {.pixels = pixels[i], .width = 8, .height = 8};
        assert_true(jv_render(engine, scene, &image, nullptr, &error));
        expect_setting("center", center);
        jv_scene_destroy(scene);
        scene = jv_scene_create(&error);
    }
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_setting_comes_back_with_every_digit),
        API_TEST(a_preset_is_set_like_a_setting),
        API_TEST(doubles_become_their_shortest_decimals),
        API_TEST(a_refusal_names_the_cause_and_leaves_the_scene),
        API_TEST(null_is_refused_and_the_error_may_be_left_out),
        API_TEST(a_saved_scene_loads_whole),
        API_TEST(another_viewers_file_loads_with_its_remarks),
        API_TEST(an_engine_outlives_a_scene_with_long_values),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
