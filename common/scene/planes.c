// Swaps the two planes, and goes between their points and places on screen.
#include "common/scene/planes.h"

#include "common/scene/bailout.h"

static void turn_to_other_plane(JvScene *scene) {
    bool bailout_chosen = jv_bailout_is_chosen(scene);
    scene->set = scene->set == JV_SET_JULIA ? JV_SET_MANDELBROT : JV_SET_JULIA;
    if (!bailout_chosen)
        scene->bailout = jv_bailout_automatic(scene);
    if (!scene->map_center.given || !scene->map_radius.given)
        jv_view_home(scene);
    if (scene->map_center.given)
        scene->center = scene->map_center.value;
    if (scene->map_radius.given)
        scene->radius = scene->map_radius.value;
    scene->rotation = scene->map_rotation;
    scene->point.given = false;
}

void jv_planes_map(JvScene *map, const JvScene *scene, JvSize size) {
    *map = *scene;
    map->size = size;
    map->iterations = JV_AUTO;
    map->samples = JV_AUTO;
    map->kernel = JV_KERNEL_AUTO;
    map->arithmetic = JV_ARITHMETIC_AUTO;
    turn_to_other_plane(map);
}

void jv_planes_keep_map(JvScene *scene, const JvScene *map) {
    scene->map_center = (JvOptionalComplex){true, map->center};
    scene->map_radius = (JvOptionalDecimal){true, map->radius};
    scene->map_rotation = map->rotation;
}

void jv_planes_swap(JvScene *scene) {
    JvScene before = *scene;
    turn_to_other_plane(scene);
    jv_planes_keep_map(scene, &before);
}

void jv_planes_point_at(JvComplex *point, const JvScene *scene, JvPoint place) {
    JvScene moved = *scene;
    jv_view_pan(&moved, place);
    *point = moved.center;
}

JvPoint jv_planes_place_of(const JvScene *scene, const JvComplex *point) {
    return jv_view_map(&(JvScene){.center = *point, .radius = scene->radius}, scene).shift;
}

JvViewMap jv_planes_to_screen(const JvScene *scene) {
    static const JvScene plane = {.center = {{"0"}, {"0"}}, .radius = {"1"}};
    return jv_view_map(&plane, scene);
}
