// The steps of undo and redo.
#include "tests/support/unit.h"

#include "viewer/app/history.h"

static JvScene scene;

static void note_limits(History *history, int last) {
    jv_scene_default(&scene);
    for (int limit = 1; limit <= last; limit++) {
        scene.iterations = limit;
        history_note(history, &scene);
    }
}

static void only_the_latest_steps_are_kept(void **state) {
    (void)state;
    History history = {0};
    note_limits(&history, 1000);
    for (int limit = 999; limit >= 1000 - 127; limit--) {
        assert_true(history_step(&history, &scene, -1));
        assert_int_equal(scene.iterations, limit);
    }
    assert_false(history_step(&history, &scene, -1));
    history_close(&history);
}

static void undo_gets_past_a_refused_scene(void **state) {
    (void)state;
    History history = {0};
    note_limits(&history, 3);
    history_drop_refused(&history, &scene);
    scene.iterations = 2;
    assert_true(history_step(&history, &scene, -1));
    assert_int_equal(scene.iterations, 1);
    history_close(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_latest_steps_are_kept),
        cmocka_unit_test(undo_gets_past_a_refused_scene),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
