// The actions of the map and the other overlays.
#include "viewer/app/overlay_actions.h"

#include <math.h>

#include "common/scene/planes.h"
#include "viewer/app/shown.h"
#include "viewer/overlay/map.h"

constexpr double UNPINNING_DISTANCE = 0.03; // In radii.

static void toggle(State *state, JvShow overlay) {
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) ^ overlay);
}

static void turn_on(State *state, JvShow overlay) {
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) | overlay);
}

void action_toggle_map(State *state, Stroke stroke) {
    (void)stroke;
    toggle(state, JV_SHOW_MAP);
}

void action_toggle_orbit(State *state, Stroke stroke) {
    (void)stroke;
    toggle(state, JV_SHOW_ORBIT);
    state->orbit_length = 0;
}

void action_toggle_rays(State *state, Stroke stroke) {
    (void)stroke;
    toggle(state, JV_SHOW_RAYS);
    if ((state->scene.show & JV_SHOW_RAYS) && !sheet_reaches_plane(&state->scene))
        state_tell(state, "Rays show in views down to a radius of 1e%d", SHEET_DEEPEST_PLANE);
}

void action_toggle_grid(State *state, Stroke stroke) {
    (void)stroke;
    toggle(state, JV_SHOW_GRID);
}

void action_toggle_timings(State *state, Stroke stroke) {
    (void)stroke;
    toggle(state, JV_SHOW_TIMINGS);
}

void action_toggle_words(State *state, Stroke stroke) {
    toggle(state, stroke.choice == 0 ? JV_SHOW_LABELS : JV_SHOW_VERDICT);
}

void action_swap_planes(State *state, Stroke stroke) {
    (void)stroke;
    turn_on(state, JV_SHOW_MAP);
    jv_planes_swap(&state->scene);
    state->has_goal = false;
}

void action_pan_map(State *state, Stroke stroke) {
    JvScene map;
    map_scene(&map, &state->scene);
    JvPoint from = map_place(&state->scene, (JvPoint){0, 0});
    JvPoint to = map_place(&state->scene, stroke.drag);
    jv_view_pan(&map, (JvPoint){from.x - to.x, from.y - to.y});
    map_keep_view(&state->scene, &map);
}

// c goes to the pointer, as far as the map's edge. A Julia set has no c to choose, so it pans.
void action_drag_on_map(State *state, Stroke stroke) {
    if (state->scene.set == JV_SET_MANDELBROT) {
        action_pan_map(state, stroke);
        return;
    }
    JvScene map;
    map_scene(&map, &state->scene);
    JvPoint place = map_place(&state->scene, stroke.place);
    JvPoint corner = jv_view_point(map.size, map.size.width, 0);
    place.x = fmax(-corner.x, fmin(place.x, corner.x));
    place.y = fmax(-corner.y, fmin(place.y, corner.y));
    JvComplex c;
    jv_planes_point_at(&c, &map, place);
    state_set_c(state, &c);
}

void action_zoom_map(State *state, Stroke stroke) {
    JvScene map;
    map_scene(&map, &state->scene);
    stroke.place = map_place(&state->scene, stroke.place);
    action_zoom_view(state, &map, stroke);
    map_keep_view(&state->scene, &map);
}

static bool is_pinned_at(const JvScene *scene, JvPoint place) {
    if (!scene->point.given)
        return false;
    JvPoint pin = jv_planes_place_of(scene, &scene->point.value);
    return hypot(pin.x - place.x, pin.y - place.y) < UNPINNING_DISTANCE;
}

void action_click(State *state, Stroke stroke) {
    JvScene *scene = &state->scene;
    unsigned show = shown_overlays(scene);
    if (scene->set == JV_SET_MANDELBROT && (show & JV_SHOW_MAP))
        jv_planes_point_at(&scene->c, scene, stroke.place);
    if (show & JV_SHOW_ORBIT) {
        scene->show = show;
        scene->point.given = !is_pinned_at(scene, stroke.place);
        jv_planes_point_at(&scene->point.value, scene, stroke.place);
    }
}

// Going back from the first point shows the whole orbit again.
void action_step_orbit(State *state, Stroke stroke) {
    turn_on(state, JV_SHOW_ORBIT);
    int length = state->orbit_length + (stroke.choice == 0 ? 1 : -1);
    state->orbit_length = length > 0 ? length : 0;
}

void action_snap(State *state, Stroke stroke) {
    (void)stroke;
    state->snapping = true;
    state->has_goal = false;
}
