// On every back end, what a renderer keeps from earlier scenes saves time, and changes no finished
// picture.
#include <math.h>
#include <stdlib.h>

#include "common/scene/view.h"
#include "tests/support/backend.h"
#include "tests/support/deep_scene.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"

static const JvPass colors = {.output = JV_OUTPUT_RGBA};
static const JvPass recording = {.output = JV_OUTPUT_RGBA, .record = true};

static JvScene scene;

static void expect_fresh_picture(JvPass pass) {
    Drawing fresh = drawing_afresh(backend_machine(), &scene, colors);
    drawing_expect(&fresh, drawing_of(backend_renderer(), &scene, pass), &scene);
    assert_false(jv_renderer_choices(backend_renderer()).borrowed);
    free(fresh.pixels);
}

static void move_a_little(uint64_t *seed) {
    jv_view_pan(&scene, (JvPoint){random_between(seed, -1, 1), random_between(seed, -1, 1)});
    jv_view_zoom(&scene, exp2(random_between(seed, -2, 2)), (JvPoint){0, 0});
}

static void a_draft_borrows_orbits_and_looks_like_the_finished_picture(void **state) {
    (void)state;
    const int scenes = 4 * DEEP_KINDS;
    JvRenderer *renderer = backend_renderer();
    uint64_t seed = 1;
    int borrowed = 0;
    for (int i = 0; i < scenes; i++) {
        deep_scene(&scene, &seed, (DeepKind)(i % DEEP_KINDS), 2 + i % 3, 20 + i);
        drawing_plan(renderer, &scene);
        move_a_little(&seed);
        borrowed += drawing_plan_draft(renderer, &scene).borrowed;
        Drawing draft = drawing_of_planned(renderer, &scene, colors);
        Drawing finished = drawing_of(renderer, &scene, colors);
        drawing_expect_near(&finished, draft, &scene);
        free(finished.pixels);
    }
    assert_in_range(borrowed, scenes * 3 / 4, scenes);
}

// Plans some other scene, as a draft or not, wholly or in part.
static void wander(uint64_t *seed) {
    static const char *const changes[] = {
        "iterations = 30", "iterations = 9000",   "iterations = auto", "rotation = 5",
        "bailout = 20",    "coloring = distance", "offset = 0.3"};
    JvRenderer *renderer = backend_renderer();
    if (random_below(seed, 2))
        move_a_little(seed);
    scene_change(&scene, "%s", ONE_OF(seed, changes));
    JvError error;
    jv_renderer_set_scene(renderer, &scene, random_below(seed, 3) != 0);
    if (jv_renderer_plan(renderer, random_below(seed, 3) ? INFINITY : 0, &error) ==
        JV_PROGRESS_DONE)
        free(drawing_of_planned(renderer, &scene, recording).pixels);
}

static void a_finished_picture_does_not_depend_on_earlier_scenes(void **state) {
    (void)state;
    static JvScene first;
    uint64_t seed = 2;
    for (int i = 0; i < 4 * DEEP_KINDS; i++) {
        deep_scene(&scene, &seed, (DeepKind)(i % DEEP_KINDS), 2 + i % 2, 20);
        jv_scene_copy(&first, &scene);
        for (int k = 0; k < 4; k++) {
            wander(&seed);
            wander(&seed);
            if (k == 0)
                jv_scene_copy(&scene, &first);
            expect_fresh_picture(k % 2 ? recording : colors);
        }
    }
}

static const char *const recorded_scenes[] = {
    "",
    "c = -0.122561+0.744862i; coloring = bands",
    "c = i; center = -i; radius = 1e-50; coloring = distance",
    "set = mandelbrot; center = -0.6; coloring = binary",
    "c = -1; coloring = book",
};

static void record(int index) {
    scene_from(&scene, "size = 37x21; samples = 1");
    scene_change(&scene, "%s", recorded_scenes[index]);
    expect_fresh_picture(recording);
}

static void recolouring_the_records_equals_drawing_afresh(void **state) {
    (void)state;
    const char *const changes[] = {"palette = #102030,#f0e0d0,#ff0000", "density = 7",
                                   "offset = -0.3"};
    for (int i = 0; i < COUNT(recorded_scenes); i++) {
        record(i);
        for (int k = 0; k < COUNT(changes); k++) {
            scene_change(&scene, "%s", changes[k]);
            assert_true(drawing_plan(backend_renderer(), &scene).recorded);
            expect_fresh_picture(recording);
        }
    }
}

static void any_other_change_drops_the_records(void **state) {
    (void)state;
    const char *const changes[] = {"size = 21x37", "iterations = 9", "rotation = 1", "power = 3",
                                   "bailout = 3"};
    for (int i = 0; i < COUNT(changes); i++) {
        record(i % COUNT(recorded_scenes));
        scene_change(&scene, "%s", changes[i]);
        assert_false(drawing_plan(backend_renderer(), &scene).recorded);
        expect_fresh_picture(recording);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draft_borrows_orbits_and_looks_like_the_finished_picture),
        cmocka_unit_test(a_finished_picture_does_not_depend_on_earlier_scenes),
        cmocka_unit_test(recolouring_the_records_equals_drawing_afresh),
        cmocka_unit_test(any_other_change_drops_the_records),
    };
    return backend_run_each(tests, COUNT(tests));
}
