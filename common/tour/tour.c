// A tour keeps the text of the settings that each step changes, which is far less than a scene.
#include "common/tour/tour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/dynamics/follow.h"
#include "common/platform/platform.h"
#include "common/scene/complex.h"
#include "common/tour/trail.h"

typedef struct {
    JvStep own;
    double arrival;                // In film time.
    JvSettingBits named, chosen;   // By this step, and by it or an earlier one.
    char *values[JV_MAX_SETTINGS]; // By their rows in the table. NULL where one is inherited.
    int givers[JV_MAX_SETTINGS];   // The last step, up to this one, that has each value.
    bool follows, lost;            // Known once it is settled.
} Step;

struct JvTour {
    Step *steps;
    int count, capacity;
    JvSettingBits fixed; // These have the first step's value throughout.
    int settled;         // So many steps have their views.
    JvTrail *trail;      // For the next step, if that one follows.
    JvTravel *film;      // The travel to the step `filmed`, unless that is 0.
    int filmed;
    JvScene before, after; // Room to work in.
};

// Making one

JvTour *jv_tour_create(JvError *error) {
    JvTour *tour = calloc(1, sizeof *tour);
    if (tour)
        tour->settled = 1;
    else
        jv_fail(error, JV_FAILED, "out of memory");
    return tour;
}

void jv_tour_destroy(JvTour *tour) {
    if (!tour)
        return;
    for (int index = 0; index < tour->count; index++)
        for (int row = 0; row < jv_setting_count(); row++)
            free(tour->steps[index].values[row]);
    jv_trail_destroy(tour->trail);
    jv_travel_destroy(tour->film);
    free(tour->steps);
    free(tour);
}

static bool store(Step *step, const JvScene *scene, JvSettingBits which, JvError *error) {
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        if (!(which & jv_setting_bit(setting)))
            continue;
        char *value = jv_setting_print(setting, scene);
        if (!value)
            return jv_fail(error, JV_FAILED, "out of memory");
        free(step->values[row]);
        step->values[row] = value;
    }
    return true;
}

// So that no step has to search all those before it.
static void find_givers(JvTour *tour, int index) {
    Step *step = &tour->steps[index];
    for (int row = 0; row < jv_setting_count(); row++)
        step->givers[row] = step->values[row] ? index : step[-1].givers[row];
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

// Following the set turns the view, to keep the followed place upright. That turn means nothing at
// another place, so a step with a centre of its own does not inherit it.
static JvSettingBits not_inherited(JvSettingBits named) {
    return named & jv_setting_named("center") ? named | jv_setting_named("rotation") : named;
}

bool jv_tour_add(JvTour *tour, JvStep own, const JvScene *scene, JvSettingBits named,
                 JvError *error) {
    if (!make_room(tour, error))
        return false;
    bool first = tour->count == 0;
    double arrival = first ? 0 : jv_tour_length(tour) + own.seconds;
    Step *step = &tour->steps[tour->count++];
    *step = (Step){.own = own, .arrival = arrival, .named = named};
    step->chosen = named | (first ? 0 : step[-1].chosen);
    if (!store(step, scene, first ? JV_ALL_SETTINGS : not_inherited(named), error))
        return false;
    find_givers(tour, tour->count - 1);
    return true;
}

bool jv_tour_fix(JvTour *tour, const JvScene *scene, JvSettingBits which, JvError *error) {
    tour->fixed |= which;
    return store(&tour->steps[0], scene, which, error);
}

// Its steps

int jv_tour_count(const JvTour *tour) {
    return tour->count;
}

JvStep jv_tour_step(const JvTour *tour, int index) {
    return tour->steps[index].own;
}

JvSettingBits jv_tour_chosen(const JvTour *tour, int index) {
    return tour->fixed | tour->steps[index].chosen;
}

static bool gives(const JvTour *tour, int index, const char *name) {
    return (tour->steps[index].named | tour->fixed) & jv_setting_named(name);
}

static void recall(const JvTour *tour, int index, JvScene *scene) {
    memset(scene, 0, sizeof *scene);
    for (int row = 0; row < jv_setting_count(); row++) {
        const JvSetting *setting = jv_setting_at(row);
        int giver = tour->fixed & jv_setting_bit(setting) ? 0 : tour->steps[index].givers[row];
        JvError never; // What a setting prints, it can parse.
        jv_setting_parse(setting, scene, tour->steps[giver].values[row], &never);
    }
}

// Following the set

// A c that is the same for every step does not go round and come back.
static JvPath path_to(const JvTour *tour, int index) {
    return tour->fixed & jv_setting_named("c") ? (JvPath){0} : tour->steps[index].own.path;
}

// Leaves the scenes of the step and of the one before it in the tour's room, if it does.
static bool must_follow(JvTour *tour, int index) {
    bool curved = path_to(tour, index).shape != JV_PATH_LINE;
    if (gives(tour, index, "center") || !(curved || gives(tour, index, "c")))
        return false;
    JvScene *before = &tour->before, *after = &tour->after;
    recall(tour, index - 1, before);
    recall(tour, index, after);
    before->follow = after->follow;
    return before->set == after->set && before->power == after->power &&
           (curved || !jv_complex_equal(&before->c, &after->c)) && jv_follow_applies(before);
}

// Gives the first step that is not settled the view that it gets by following, if it does.
static JvProgress settle_next(JvTour *tour, double seconds, JvError *error) {
    int index = tour->settled;
    Step *step = &tour->steps[index];
    if (!step->follows) {
        if (!must_follow(tour, index))
            return JV_PROGRESS_DONE;
        if (!tour->trail)
            tour->trail = jv_trail_create(error);
        if (!tour->trail)
            return JV_PROGRESS_FAILED;
        jv_trail_start(tour->trail, &tour->before, &tour->after, step->own.path,
                       gives(tour, index, "radius"));
        step->follows = true;
    }
    const JvScene *view = nullptr;
    JvProgress progress = jv_trail_view(tour->trail, 1, &view, seconds, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    step->lost = jv_trail_is_lost(tour->trail);
    JvSettingBits moved =
        jv_setting_named("center") | jv_setting_named("radius") | jv_setting_named("rotation");
    return store(step, view, moved & ~step->named, error) ? JV_PROGRESS_DONE : JV_PROGRESS_FAILED;
}

static JvProgress settle(JvTour *tour, int index, double seconds, JvError *error) {
    double deadline = jv_seconds() + seconds;
    while (tour->settled <= index) {
        JvProgress progress = settle_next(tour, deadline - jv_seconds(), error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
        find_givers(tour, tour->settled); // It, or one before it, may have got a view.
        if (++tour->settled <= index && jv_seconds() >= deadline)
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
    JvProgress progress = settle(tour, index, seconds, error);
    if (progress == JV_PROGRESS_DONE)
        recall(tour, index, scene);
    return progress;
}

void jv_tour_first(const JvTour *tour, JvScene *scene) {
    recall(tour, 0, scene);
}

bool jv_tour_as_written(JvTour *tour, int index, JvScene *scene) {
    recall(tour, index, scene);
    for (int each = 1; each <= index; each++)
        if (must_follow(tour, each))
            return false;
    return true;
}

// Travelling

// From the step before it.
static JvRoute route_to(const JvTour *tour, int index) {
    return (JvRoute){.path = path_to(tour, index),
                     .follows = tour->steps[index].follows,
                     .zooms = gives(tour, index, "radius"),
                     .whole_turns = true,
                     .short_rotation = !gives(tour, index, "rotation")};
}

// A lecturer who has only panned or zoomed still gets the path of c.
static JvRoute route_from(JvTour *tour, const JvScene *from, int last, int index) {
    if (abs(index - last) != 1 || last < 0 || last >= tour->count)
        return (JvRoute){0};
    int later = index > last ? index : last;
    JvRoute route = route_to(tour, later);
    route.backwards = later == last;
    recall(tour, last, &tour->before);
    if (!jv_complex_equal(&from->c, &tour->before.c))
        return (JvRoute){0};
    if (later >= tour->settled || tour->steps[later].lost ||
        jv_settings_differing(from, &tour->before) & jv_settings_of_view())
        return (JvRoute){.path = route.path, .backwards = route.backwards};
    return route;
}

JvProgress jv_tour_depart(JvTour *tour, JvTravel *travel, const JvScene *from, int last, int index,
                          double seconds, JvError *error) {
    JvProgress progress = jv_tour_scene(tour, index, &tour->after, seconds, error);
    if (progress == JV_PROGRESS_DONE)
        jv_travel_start(travel, from, &tour->after, route_from(tour, from, last, index));
    return progress;
}

// The film

static double departure(const JvTour *tour, int index) {
    return tour->steps[index].arrival + tour->steps[index].own.hold;
}

double jv_tour_length(const JvTour *tour) {
    return departure(tour, tour->count - 1);
}

// The step that the film is at, or on its way to.
static int step_at(const JvTour *tour, double time) {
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
    if (tour->filmed != index) {
        if (!tour->film)
            tour->film = jv_travel_create(error);
        if (!tour->film)
            return false;
        if (jv_tour_scene(tour, index, &tour->after, INFINITY, error) != JV_PROGRESS_DONE)
            return false;
        recall(tour, index - 1, &tour->before);
        jv_travel_start(tour->film, &tour->before, &tour->after, route_to(tour, index));
        tour->filmed = index;
    }
    double share = (time - departure(tour, index - 1)) / step->own.seconds;
    return jv_travel_scene(tour->film, share, scene, INFINITY, error) == JV_PROGRESS_DONE;
}
