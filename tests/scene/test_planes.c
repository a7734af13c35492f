// Tests of the main plane and the map.
#include <math.h>

#include "common/scene/view.h"
#include "common/settings/settings.h"
#include "tests/support/drawing.h"
#include "tests/support/unit.h"

static void each_plane_keeps_its_view_through_swaps(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    JV_LOCAL_SCENE(before);
    scene_from(&before,
               "center = 0.1; radius = 1e-9; rotation = 30; map-center = i; map-radius = 1e-500");
    jv_scene_copy(&scene, &before);
    jv_planes_swap(&scene);
    assert_true(scene.set == JV_SET_MANDELBROT && scene.rotation == 0);
    assert_string_equal(scene.radius.text, "1e-500");
    jv_planes_swap(&scene);
    assert_true(jv_settings_equal(&scene, &before));
}

static void the_map_shows_the_whole_set_unless_told(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    JV_LOCAL_SCENE(map);
    scene_from(&scene, "radius = 1e-9; iterations = 5");
    jv_planes_map(&map, &scene, (JvSize){300, 200});
    assert_true(map.set == JV_SET_MANDELBROT && map.iterations == JV_AUTO);
    assert_true(jv_decimal_to_double(&map.radius) > 1.12);
}

static void a_position_and_its_point_agree_at_any_depth(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    JV_LOCAL_COMPLEX(point);
    scene_from(&scene, "center = i; radius = 1e-500; rotation = 90");
    jv_planes_point_at(&point, &scene, (JvPoint){0, 0.5});
    assert_string_equal(point.re.text, "5e-501");
    JvPoint place = jv_planes_position_of(&scene, &point);
    assert_true(hypot(place.x, place.y - 0.5) < 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plane_keeps_its_view_through_swaps),
        cmocka_unit_test(the_map_shows_the_whole_set_unless_told),
        cmocka_unit_test(a_position_and_its_point_agree_at_any_depth),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
