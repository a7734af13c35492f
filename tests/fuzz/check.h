// What must hold of whatever a fuzzer's input turns into. A breach aborts.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "common/settings/scene_text.h"
#include "common/tour/tour.h"

static inline void fuzz_require(bool holds, const char *otherwise) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", otherwise);
    abort();
}

// The caller frees it.
static inline char *fuzz_text(const void *data, size_t size) {
    char *text = calloc(size + 1, 1);
    fuzz_require(text, "out of memory");
    return memcpy(text, data, size);
}

// NULL if the text is refused, which must be as the input's fault.
static inline JvTour *fuzz_read_tour(char *text, size_t size, JvError *error) {
    JV_LOCAL_SCENE(base);
    jv_scene_default(&base);
    JvTour *tour = jv_tour_text_read(&base, text, size, "", error);
    fuzz_require(tour || error->status == JV_BAD_INPUT, error->message);
    return tour;
}

// Any scene can be saved and opened again.
static inline void fuzz_check_scene(const JvScene *scene) {
    JV_LOCAL_SCENE(again);
    JvError error;
    char *text = jv_scene_text_print(scene, &error);
    fuzz_require(text, error.message);
    JvTour *tour = fuzz_read_tour(text, strlen(text), &error);
    fuzz_require(tour, error.message);
    jv_tour_first(tour, &again);
    fuzz_require(jv_settings_equal(scene, &again), "a scene came back changed from its text");
    jv_tour_destroy(tour);
    free(text);
}
