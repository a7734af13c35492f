// Stores a tour's steps, and works out the views of those that follow the set.
#include "common/tour/tour.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/dynamics/follow.h"
#include "common/platform/platform.h"

typedef struct {
    JvStep own;
    double arrival;              // When the video reaches it, in seconds.
    JvSettingBits named, chosen; // Named by this step; and by it or an earlier one.
    JvSettingBits own_settings;  // It inherits the others from the step before.
    JvScene scene;      // Before its view is computed, this is the scene as the text gives it.
    bool follows, lost; // These are known once its view is computed.
} Step;

struct JvTour {
    Step *steps;
    int count, capacity;
    JvSettingBits fixed;      // These have the first step's value throughout.
    int computed;             // This many steps have their views computed.
    JvFollowPath follow_path; // For the next step, if that one follows.
    JvTransition transition;  // For the video. It leads to `transition_goal`, unless that is 0.
    int transition_goal;
    JvScene before, after; // Working space.
};

// Making a tour

JvTour *jv_tour_create(JvError *error) {
    JvTour *tour = jv_allocate(sizeof *tour, error);
    if (tour)
        tour->computed = 1;
    return tour;
}

void jv_tour_destroy(JvTour *tour) {
    if (!tour)
        return;
    for (int index = 0; index < tour->count; index++)
        jv_scene_clear(&tour->steps[index].scene);
    jv_follow_path_clear(&tour->follow_path);
    jv_transition_clear(&tour->transition);
    jv_scene_clear(&tour->before);
    jv_scene_clear(&tour->after);
    free(tour->steps);
    free(tour);
}

static void inherit(Step *step) {
    jv_settings_copy(&step->scene, &step[-1].scene, ~step->own_settings);
}

static bool make_room(JvTour *tour, JvError *error) {
    if (tour->count < tour->capacity)
        return true;
    int capacity = 2 * tour->capacity + 1;
    Step *steps = realloc(tour->steps, (size_t)capacity * sizeof *steps);
    if (!steps)
        return jv_fail(error, JV_FAILED, "out of memory");
    tour->steps = steps;
    tour->capacity = capacity;
    return true;
}

// Following the set turns the view, to keep the followed part upright. That turn means nothing in
// another part, so a step with a centre of its own does not inherit it.
static JvSettingBits not_inherited(JvSettingBits named) {
    return named & jv_setting_named("center") ? named | jv_setting_named("rotation") : named;
}

bool jv_tour_add(JvTour *tour, JvStep own, const JvScene *scene, JvSettingBits named,
                 JvError *error) {
    assert(tour->count < JV_MAX_STEPS);
    if (!make_room(tour, error))
        return false;
    bool first = tour->count == 0;
    double arrival = first ? 0 : jv_tour_length(tour) + own.seconds;
    Step *step = &tour->steps[tour->count++];
    *step = (Step){own, arrival, named, named, .own_settings = not_inherited(named)};
    jv_scene_copy(&step->scene, scene);
    if (!first) {
        step->chosen |= step[-1].chosen;
        inherit(step);
    }
    return true;
}

void jv_tour_fix(JvTour *tour, const JvScene *scene, JvSettingBits which) {
    assert(tour->count > 0 && tour->computed == 1);
    tour->fixed |= which;
    jv_settings_copy(&tour->steps[0].scene, scene, which);
}

// Its steps

int jv_tour_count(const JvTour *tour) {
    return tour->count;
}

JvStep jv_tour_step(const JvTour *tour, int index) {
    assert(index >= 0 && index < tour->count);
    return tour->steps[index].own;
}

JvSettingBits jv_tour_chosen(const JvTour *tour, int index) {
    assert(index >= 0 && index < tour->count);
    return tour->fixed | tour->steps[index].chosen;
}

static bool gives(const JvTour *tour, int index, const char *name) {
    return (tour->steps[index].named | tour->fixed) & jv_setting_named(name);
}

static void load_step(const JvTour *tour, int index, JvScene *scene) {
    assert(index >= 0 && index < tour->count);
    jv_scene_copy(scene, &tour->steps[index].scene);
    jv_settings_copy(scene, &tour->steps[0].scene, tour->fixed);
}

// Following the set

// If c is fixed for the whole tour, the path is ignored. Otherwise c would go round and come back.
static JvCPath path_to(const JvTour *tour, int index) {
    return tour->fixed & jv_setting_named("c") ? (JvCPath){0} : tour->steps[index].own.path;
}

// Whether the step follows the set. If so, `before` and `after` are left with the scenes of the
// step before it and of the step itself.
static bool must_follow(JvTour *tour, int index) {
    bool curved = path_to(tour, index).shape != JV_C_PATH_LINE;
    if (gives(tour, index, "center") || !(curved || gives(tour, index, "c")))
        return false;
    JvScene *before = &tour->before, *after = &tour->after;
    load_step(tour, index - 1, before);
    load_step(tour, index, after);
    before->follow = after->follow;
    return before->set == after->set && before->power == after->power &&
           (curved || !jv_complex_equal(&before->c, &after->c)) && jv_follow_applies(before);
}

// Takes the first step whose view is not computed yet. If it follows the set, this finds its view.
static JvProgress compute_next_view(JvTour *tour, double seconds, JvError *error) {
    int index = tour->computed;
    Step *step = &tour->steps[index];
    if (!step->follows) {
        if (!must_follow(tour, index))
            return JV_PROGRESS_DONE;
        jv_follow_path_start(&tour->follow_path, &tour->before, &tour->after, step->own.path,
                             gives(tour, index, "radius"));
        step->follows = true;
    }
    const JvScene *view = nullptr;
    JvProgress progress = jv_follow_path_view(&tour->follow_path, 1, &view, seconds, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    step->lost = tour->follow_path.lost;
    JvSettingBits moved =
        jv_setting_named("center") | jv_setting_named("radius") | jv_setting_named("rotation");
    jv_settings_copy(&step->scene, view, moved & ~step->named);
    step->own_settings |= moved;
    return JV_PROGRESS_DONE;
}

// Computes the views of all the steps up to this one.
static JvProgress compute_views(JvTour *tour, int index, double seconds, JvError *error) {
    double deadline = jv_seconds() + seconds;
    while (tour->computed <= index) {
        JvProgress progress = compute_next_view(tour, deadline - jv_seconds(), error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
        inherit(&tour->steps[tour->computed]); // A step before it may have a new view.
        if (++tour->computed <= index && jv_seconds() >= deadline)
            return JV_PROGRESS_MORE;
    }
    if (!tour->steps[index].lost)
        return JV_PROGRESS_DONE;
    jv_fail(error, JV_BAD_INPUT,
            "line %d: step %d cannot follow the set all the way to its c, as the zoom would be "
            "lost; give it a center, or follow = no",
            tour->steps[index].own.line, index + 1);
    return JV_PROGRESS_FAILED;
}

JvProgress jv_tour_scene(JvTour *tour, int index, JvScene *scene, double seconds, JvError *error) {
    assert(index >= 0 && index < tour->count);
    JvProgress progress = compute_views(tour, index, seconds, error);
    if (progress == JV_PROGRESS_DONE)
        load_step(tour, index, scene);
    return progress;
}

void jv_tour_first(const JvTour *tour, JvScene *scene) {
    load_step(tour, 0, scene);
}

bool jv_tour_as_written(JvTour *tour, int index, JvScene *scene) {
    load_step(tour, index, scene);
    for (int each = 1; each <= index; each++)
        if (must_follow(tour, each))
            return false;
    return true;
}

// Transitions

// The route to a step from the one before it.
static JvRoute route_to(const JvTour *tour, int index) {
    return (JvRoute){.path = path_to(tour, index),
                     .follows = tour->steps[index].follows,
                     .zooms = gives(tour, index, "radius"),
                     .whole_turns = true,
                     .short_rotation = !gives(tour, index, "rotation")};
}

// If the user has panned or zoomed but not changed c, the route keeps only the tour's path of c.
static JvRoute route_from(JvTour *tour, const JvScene *from, int last, int index) {
    if (abs(index - last) != 1 || last < 0 || last >= tour->count)
        return (JvRoute){0};
    int later = index > last ? index : last;
    JvRoute route = route_to(tour, later);
    route.backwards = later == last;
    load_step(tour, last, &tour->before);
    if (!jv_complex_equal(&from->c, &tour->before.c))
        return (JvRoute){0};
    if (later >= tour->computed || tour->steps[later].lost ||
        jv_settings_differing(from, &tour->before) & jv_settings_of_view())
        return (JvRoute){.path = route.path, .backwards = route.backwards};
    return route;
}

JvProgress jv_tour_start_transition(JvTour *tour, JvTransition *transition, const JvScene *from,
                                    int last, int index, double seconds, JvError *error) {
    JvProgress progress = jv_tour_scene(tour, index, &tour->after, seconds, error);
    if (progress == JV_PROGRESS_DONE)
        jv_transition_start(transition, from, &tour->after, route_from(tour, from, last, index));
    return progress;
}

// The tour as a video

static double departure(const JvTour *tour, int index) {
    return tour->steps[index].arrival + tour->steps[index].own.hold;
}

double jv_tour_length(const JvTour *tour) {
    assert(tour->count > 0);
    return departure(tour, tour->count - 1);
}

// The step that the video is at, or on its way to.
static int step_at(const JvTour *tour, double time) {
    assert(tour->count > 0);
    const double moment = 1e-9; // So that 0.1 + 0.2 is no later than 0.3.
    int low = 0, high = tour->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (time + moment < departure(tour, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool jv_tour_scene_at(JvTour *tour, double time, JvScene *scene, JvError *error) {
    int index = step_at(tour, time);
    const Step *step = &tour->steps[index];
    if (index == 0 || time >= step->arrival || step->own.seconds == 0)
        return jv_tour_scene(tour, index, scene, INFINITY, error) == JV_PROGRESS_DONE;
    if (tour->transition_goal != index) {
        if (jv_tour_scene(tour, index, &tour->after, INFINITY, error) != JV_PROGRESS_DONE)
            return false;
        load_step(tour, index - 1, &tour->before);
        jv_transition_start(&tour->transition, &tour->before, &tour->after, route_to(tour, index));
        tour->transition_goal = index;
    }
    double share = (time - departure(tour, index - 1)) / step->own.seconds;
    return jv_transition_scene(&tour->transition, share, scene, INFINITY, error) ==
           JV_PROGRESS_DONE;
}
