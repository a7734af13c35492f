// The way from one scene to another.
#include "common/tour/travel.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/scene/complex.h"
#include "common/tour/glide.h"
#include "common/tour/trail.h"

// In a Julia view smaller than this, a change of c moves the picture as much as a pan does.
constexpr double CLOSE_UP = 1.0 / 16;

struct JvTravel {
    JvScene from, to;
    const JvScene *start, *end; // The same two, in the order of the route.
    JvRoute route;
    JvTrail *trail;
    bool unfinished;
    double share; // Of the call that was left unfinished.
};

JvTravel *jv_travel_create(JvError *error) {
    JvTravel *travel = calloc(1, sizeof *travel);
    if (travel)
        travel->trail = jv_trail_create(error);
    if (travel && travel->trail)
        return travel;
    free(travel);
    jv_fail(error, JV_FAILED, "out of memory");
    return nullptr;
}

void jv_travel_destroy(JvTravel *travel) {
    if (travel)
        jv_trail_destroy(travel->trail);
    free(travel);
}

void jv_travel_start(JvTravel *travel, const JvScene *from, const JvScene *to, JvRoute route) {
    travel->from = *from;
    travel->to = *to;
    travel->start = route.backwards ? &travel->to : &travel->from;
    travel->end = route.backwards ? &travel->from : &travel->to;
    travel->route = route;
    travel->unfinished = false;
    if (route.follows)
        jv_trail_start(travel->trail, travel->start, travel->end, route.path, route.zooms);
}

// Plain numbers

static double blend(double from, double to, double share) {
    return from + share * (to - from);
}

static double blend_ratio(double from, double to, double share) {
    return from * pow(to / from, share);
}

// For a number that comes round again after `turn`.
static double blend_angle(double from, double to, double turn, bool whole_turns, double share) {
    double change = whole_turns ? to - from : remainder(to - from, turn);
    return fmax(-JV_MAX_ANGLE, fmin(JV_MAX_ANGLE, from + share * change));
}

static void blend_numbers(JvScene *scene, const JvTravel *travel, double share) {
    const JvScene *a = travel->start, *b = travel->end;
    bool whole = travel->route.whole_turns;
    scene->rotation =
        blend_angle(a->rotation, b->rotation, 360, whole && !travel->route.short_rotation, share);
    scene->map_rotation = blend_angle(a->map_rotation, b->map_rotation, 360, whole, share);
    scene->offset = blend_angle(a->offset, b->offset, 1, whole, share);
    scene->density = blend_ratio(a->density, b->density, share);
    if (a->iterations != JV_AUTO && b->iterations != JV_AUTO)
        scene->iterations = (int)round(blend_ratio(a->iterations, b->iterations, share));
}

// What suits the deeper end suits the whole way. The limit of a simple kernel goes with it, and so
// does a bailout that float can hold.
static void choose_forced(JvScene *scene, const JvTravel *travel) {
    const JvScene *from = &travel->from, *to = &travel->to;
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

// Pans and zooms over a way that is at least 2^log_least long.
static JvGlide glide(JvComplex *center, JvDecimal *radius, const JvComplex *centers[2],
                     const JvDecimal *radii[2], double log_least, double share) {
    double log_distance = fmax(log_least, jv_glide_log_distance(centers[0], centers[1]));
    double log_from = jv_decimal_log2(radii[0]);
    JvGlide view = jv_glide(log_from, jv_decimal_log2(radii[1]), log_distance, share);
    if (view.log_radius == log_from)
        *radius = *radii[0];
    else
        jv_glide_radius(radius, view.log_radius);
    jv_glide_mix(center, centers[0], centers[1], view.mix, view.log_radius);
    return view;
}

static void blend_overlays(JvScene *scene, const JvScene *a, const JvScene *b, double share) {
    if (a->point.given && b->point.given)
        jv_glide_mix(&scene->point.value, &a->point.value, &b->point.value, jv_glide_even(share),
                     0);
    if (a->map_center.given && b->map_center.given && a->map_radius.given && b->map_radius.given)
        glide(&scene->map_center.value, &scene->map_radius.value,
              (const JvComplex *[]){&a->map_center.value, &b->map_center.value},
              (const JvDecimal *[]){&a->map_radius.value, &b->map_radius.value}, -INFINITY, share);
}

// Close up, c must change while the view is wide, or the set would be out of sight until the last
// frame. So it goes with the centre, unless the view is meant to stay where it is.
static bool c_goes_with_center(const JvScene *a, const JvScene *b, JvPath path) {
    bool still =
        jv_complex_equal(&a->center, &b->center) && jv_decimal_equal(&a->radius, &b->radius);
    double radius = fmin(jv_decimal_to_double(&a->radius), jv_decimal_to_double(&b->radius));
    return a->set == JV_SET_JULIA && path.shape == JV_PATH_LINE && !still && radius < CLOSE_UP;
}

static void fly(JvScene *scene, const JvScene *a, const JvScene *b, JvPath path, double share) {
    bool together = c_goes_with_center(a, b, path);
    JvGlide view =
        glide(&scene->center, &scene->radius, (const JvComplex *[]){&a->center, &b->center},
              (const JvDecimal *[]){&a->radius, &b->radius},
              together ? jv_glide_log_distance(&a->c, &b->c) : -INFINITY, share);
    if (together)
        jv_glide_mix(&scene->c, &a->c, &b->c, view.mix, view.log_radius);
    else
        jv_path_c(&scene->c, path, a, b, share);
}

// Where the ends of the journey differ from the trail's, they zoom and turn it.
static void follow(JvScene *scene, const JvTravel *travel, const JvScene *trail[3], double share) {
    const JvScene *first = trail[0], *last = trail[1], *view = trail[2];
    double zoom =
        blend(jv_decimal_log2(&travel->start->radius) - jv_decimal_log2(&first->radius),
              jv_decimal_log2(&travel->end->radius) - jv_decimal_log2(&last->radius), share);
    scene->c = view->c;
    scene->center = view->center;
    jv_glide_radius(&scene->radius, jv_decimal_log2(&view->radius) + zoom);
    scene->rotation =
        view->rotation + share * remainder(travel->end->rotation - last->rotation, 360);
}

// The journey

// Starts and stops gently.
static double eased(double share) {
    return share * share * (3 - 2 * share);
}

static JvProgress find_scene(JvTravel *travel, double share, JvScene *scene, double seconds,
                             JvError *error) {
    const double shares[] = {0, 1, share};
    const JvScene *trail[3];
    for (int i = 0; travel->route.follows && i < 3; i++) {
        JvProgress progress = jv_trail_view(travel->trail, shares[i], &trail[i], seconds, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    *scene = travel->to;
    blend_numbers(scene, travel, share);
    choose_forced(scene, travel);
    blend_overlays(scene, travel->start, travel->end, share);
    if (travel->route.follows)
        follow(scene, travel, trail, share);
    else
        fly(scene, travel->start, travel->end, travel->route.path, share);
    return JV_PROGRESS_DONE;
}

JvProgress jv_travel_scene(JvTravel *travel, double share, JvScene *scene, double seconds,
                           JvError *error) {
    const double moment = 1e-7; // More than what the rounding of times leaves.
    bool cut = travel->from.set != travel->to.set || travel->from.power != travel->to.power;
    if (share < moment || share > 1 - moment || cut) {
        *scene = share < moment ? travel->from : travel->to;
        travel->unfinished = false;
        return JV_PROGRESS_DONE;
    }
    if (!travel->unfinished)
        travel->share = eased(travel->route.backwards ? 1 - share : share);
    JvProgress progress = find_scene(travel, travel->share, scene, seconds, error);
    travel->unfinished = progress == JV_PROGRESS_MORE;
    return progress;
}
