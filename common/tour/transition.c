// Computes the scenes between the two ends of a transition.
#include "common/tour/transition.h"

#include <assert.h>
#include <math.h>

// In a Julia view smaller than this, a change of c moves the picture as much as a pan does.
constexpr double CLOSE_UP = 1.0 / 16;

void jv_transition_clear(JvTransition *transition) {
    jv_follow_path_clear(&transition->follow_path);
    jv_scene_clear(&transition->from);
    jv_scene_clear(&transition->to);
}

void jv_transition_start(JvTransition *transition, const JvScene *from, const JvScene *to,
                         JvRoute route) {
    jv_scene_copy(&transition->from, from);
    jv_scene_copy(&transition->to, to);
    transition->start = route.backwards ? &transition->to : &transition->from;
    transition->end = route.backwards ? &transition->from : &transition->to;
    transition->route = route;
    transition->unfinished = false;
    if (route.follows)
        jv_follow_path_start(&transition->follow_path, transition->start, transition->end,
                             route.path, route.zooms);
}

// Plain numbers

static double blend(double from, double to, double share) {
    return from + share * (to - from);
}

static double blend_ratio(double from, double to, double share) {
    return from * pow(to / from, share);
}

// Blends a number that repeats with the period `turn`.
static double blend_angle(double from, double to, double turn, bool whole_turns, double share) {
    double change = whole_turns ? to - from : remainder(to - from, turn);
    return fmax(-JV_MAX_ANGLE, fmin(JV_MAX_ANGLE, from + share * change));
}

static void blend_numbers(JvScene *scene, const JvTransition *transition, double share) {
    const JvScene *a = transition->start, *b = transition->end;
    bool whole = transition->route.whole_turns;
    scene->rotation = blend_angle(a->rotation, b->rotation, 360,
                                  whole && !transition->route.short_rotation, share);
    scene->map_rotation = blend_angle(a->map_rotation, b->map_rotation, 360, whole, share);
    scene->offset = blend_angle(a->offset, b->offset, 1, whole, share);
    scene->density = blend_ratio(a->density, b->density, share);
    if (a->iterations != JV_AUTO && b->iterations != JV_AUTO)
        scene->iterations = (int)round(blend_ratio(a->iterations, b->iterations, share));
}

// Takes the kernel and the arithmetic from the deeper scene. A simple kernel limits the iterations,
// and float limits the bailout, so those settings may have to come from the same scene.
static void choose_kernel(JvScene *scene, const JvTransition *transition) {
    const JvScene *from = &transition->from, *to = &transition->to;
    bool leaves_depth = jv_decimal_log2(&from->radius) < jv_decimal_log2(&to->radius);
    const JvScene *deeper = leaves_depth ? from : to;
    scene->kernel = deeper->kernel;
    scene->arithmetic = deeper->arithmetic;
    if (deeper->arithmetic == JV_ARITHMETIC_FLOAT)
        scene->bailout = deeper->bailout;
    if (from->iterations == JV_AUTO || to->iterations == JV_AUTO || from->kernel != to->kernel)
        scene->iterations = deeper->iterations;
}

// Views

// Sets the centre and the radius from the zoom path. It treats the two centres as at least
// 2^log_least apart.
static JvZoomPathView pan_and_zoom(JvComplex *center, JvDecimal *radius,
                                   const JvComplex *centers[2], const JvDecimal *radii[2],
                                   double log_least, double share) {
    double log_distance = fmax(log_least, jv_log_distance(centers[0], centers[1]));
    double log_from = jv_decimal_log2(radii[0]);
    JvZoomPathView view =
        jv_zoom_path_view(log_from, jv_decimal_log2(radii[1]), log_distance, share);
    if (view.log_radius == log_from)
        jv_decimal_copy(radius, radii[0]);
    else
        jv_radius_from_log(radius, view.log_radius);
    jv_mix_points(center, centers[0], centers[1], view.mix, view.log_radius);
    return view;
}

static void blend_overlays(JvScene *scene, const JvScene *a, const JvScene *b, double share) {
    if (jv_complex_is_given(&a->point) && jv_complex_is_given(&b->point))
        jv_mix_points(&scene->point, &a->point, &b->point, jv_mix_linear(share), 0);
    if (jv_complex_is_given(&a->map_center) && jv_complex_is_given(&b->map_center) &&
        jv_decimal_is_given(&a->map_radius) && jv_decimal_is_given(&b->map_radius))
        pan_and_zoom(&scene->map_center, &scene->map_radius,
                     (const JvComplex *[]){&a->map_center, &b->map_center},
                     (const JvDecimal *[]){&a->map_radius, &b->map_radius}, -INFINITY, share);
}

// Between close views, c must change during the part of the zoom path where the view is wide.
// Otherwise the set would be out of sight until the last frame. So c moves in step with the centre,
// unless the view is meant to stay where it is.
static bool c_goes_with_center(const JvScene *a, const JvScene *b, JvCPath path) {
    bool still =
        jv_complex_equal(&a->center, &b->center) && jv_decimal_equal(&a->radius, &b->radius);
    double radius = fmin(jv_decimal_to_double(&a->radius), jv_decimal_to_double(&b->radius));
    return a->set == JV_SET_JULIA && path.shape == JV_C_PATH_LINE && !still && radius < CLOSE_UP;
}

static void move_directly(JvScene *scene, const JvScene *a, const JvScene *b, JvCPath path,
                          double share) {
    bool together = c_goes_with_center(a, b, path);
    JvZoomPathView view =
        pan_and_zoom(&scene->center, &scene->radius, (const JvComplex *[]){&a->center, &b->center},
                     (const JvDecimal *[]){&a->radius, &b->radius},
                     together ? jv_log_distance(&a->c, &b->c) : -INFINITY, share);
    if (together)
        jv_mix_points(&scene->c, &a->c, &b->c, view.mix, view.log_radius);
    else
        jv_c_path_point(&scene->c, path, a, b, share);
}

// `views` holds the follow path's first view, its last one, and the one at `share`. The ends of the
// transition may have another radius or rotation than the path's. That difference is blended in.
static void follow(JvScene *scene, const JvTransition *transition, const JvScene *views[3],
                   double share) {
    const JvScene *first = views[0], *last = views[1], *view = views[2];
    double zoom =
        blend(jv_decimal_log2(&transition->start->radius) - jv_decimal_log2(&first->radius),
              jv_decimal_log2(&transition->end->radius) - jv_decimal_log2(&last->radius), share);
    jv_complex_copy(&scene->c, &view->c);
    jv_complex_copy(&scene->center, &view->center);
    jv_radius_from_log(&scene->radius, jv_decimal_log2(&view->radius) + zoom);
    scene->rotation =
        view->rotation + share * remainder(transition->end->rotation - last->rotation, 360);
}

// The whole scene

// Starts and stops gently.
static double eased(double share) {
    return share * share * (3 - 2 * share);
}

static JvProgress find_scene(JvTransition *transition, double share, JvScene *scene, double seconds,
                             JvError *error) {
    const double shares[] = {0, 1, share};
    const JvScene *views[3];
    for (int i = 0; transition->route.follows && i < 3; i++) {
        JvProgress progress =
            jv_follow_path_view(&transition->follow_path, shares[i], &views[i], seconds, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    jv_scene_copy(scene, &transition->to);
    blend_numbers(scene, transition, share);
    choose_kernel(scene, transition);
    blend_overlays(scene, transition->start, transition->end, share);
    if (transition->route.follows)
        follow(scene, transition, views, share);
    else
        move_directly(scene, transition->start, transition->end, transition->route.path, share);
    return JV_PROGRESS_DONE;
}

JvProgress jv_transition_scene(JvTransition *transition, double share, JvScene *scene,
                               double seconds, JvError *error) {
    assert(transition->start);
    const double moment = 1e-7; // This is more than the rounding error of a share.
    bool cut = transition->from.set != transition->to.set ||
               transition->from.power != transition->to.power;
    if (share < moment || share > 1 - moment || cut) {
        jv_scene_copy(scene, share < moment ? &transition->from : &transition->to);
        transition->unfinished = false;
        return JV_PROGRESS_DONE;
    }
    if (!transition->unfinished)
        transition->share = eased(transition->route.backwards ? 1 - share : share);
    JvProgress progress = find_scene(transition, transition->share, scene, seconds, error);
    transition->unfinished = progress == JV_PROGRESS_MORE;
    return progress;
}
