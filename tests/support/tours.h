// Makes tours from text in a test.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/tour/tour.h"
#include "tests/support/unit.h"

// NULL if the text is wrong.
static inline JvTour *tour_try(const char *text, JvError *error) {
    JV_LOCAL_SCENE(defaults);
    jv_scene_default(&defaults);
    char *copy = jv_text_format("%s", text);
    JvTour *tour = jv_tour_text_read(&defaults, copy, strlen(text), "", error);
    free(copy);
    return tour;
}

static inline JvTour *tour_from(const char *text) {
    JvError error;
    JvTour *tour = tour_try(text, &error);
    if (!tour)
        fail_msg("%s", error.message);
    return tour;
}

static inline void tour_get(JvTour *tour, int index, JvScene *scene) {
    JvError error;
    if (jv_tour_scene(tour, index, scene, INFINITY, &error) != JV_PROGRESS_DONE)
        fail_msg("%s", error.message);
}

static inline void tour_at(JvTour *tour, double time, JvScene *scene) {
    JvError error;
    if (!jv_tour_scene_at(tour, time, scene, &error))
        fail_msg("%s", error.message);
}

static inline void tour_first_from(const char *text, JvScene *scene) {
    JvTour *tour = tour_from(text);
    jv_tour_first(tour, scene);
    jv_tour_destroy(tour);
}
