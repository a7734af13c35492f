// The view and the bailout take in the set of a large c, however the window comes to it.
#include "common/scene/view.h"
#include "tests/support/scene_set.h"
#include "viewer/app/input.h"

// The set of c = -100000 reaches to the fixed point (1 + sqrt(1 - 4c)) / 2.
constexpr double TIP = 316.73;

static State shown;

static int reset(void **state) {
    (void)state;
    state_close(&shown);
    shown = (State){0};
    jv_scene_default(&shown.scene);
    return 0;
}

static void tap(int name) {
    static Input input;
    Key key = {name, 8 + name % 200};
    input_key_down(&input, &shown, key, (Modifiers){0}, 0);
    input_key_up(&input, key);
}

static void enter(const char *line) {
    tap(KEY_ENTER);
    for (; *line; line++)
        tap(*line);
    tap(KEY_ENTER);
    assert_false(shown.prompt.open);
}

static void assert_takes_in_set(void) {
    const JvScene *scene = &shown.scene;
    double half_width = jv_decimal_to_double(&scene->radius) * 16 / 9;
    assert_string_equal(scene->c.re.text, "-100000");
    assert_string_equal(scene->center.re.text, "0");
    assert_true(half_width > TIP && half_width < 1.2 * TIP);
    assert_true(scene->bailout > TIP);
}

static void typing_it_shows_its_set_and_typing_a_small_one_comes_back(void **state) {
    (void)state;
    enter("center = 0.5");
    enter("radius = 1e-9"); // Here a small change of c would be followed.
    enter("c = -100000");
    assert_takes_in_set();
    assert_false(shown.has_goal);
    enter("c = -1");
    assert_string_equal(shown.scene.radius.text, "1");
    assert_true(shown.scene.bailout == 256);
}

static void the_view_stays_among_connected_sets(void **state) {
    (void)state;
    static const char *const lines[] = {"c = 0", "c = -2", "c = 0", "set = mandelbrot",
                                        "power = 8"};
    enter("radius = 0.7");
    for (int i = 0; i < COUNT(lines); i++) {
        enter(lines[i]);
        assert_string_equal(shown.scene.radius.text, "0.7");
    }
}

static void a_bailout_that_was_typed_stays(void **state) {
    (void)state;
    enter("bailout = 10");
    enter("c = -100000");
    assert_true(shown.scene.bailout == 10);
    enter("bailout = 256");
    enter("density = 2");
    assert_true(shown.scene.bailout == 256);
}

static void home_takes_it_in_and_a_preset_leaves_no_trace_of_it(void **state) {
    (void)state;
    scene_set(&shown.scene, "c = -100000"); // As a file gives it.
    tap(KEY_HOME);
    assert_takes_in_set();
    tap('2');
    assert_true(shown.scene.bailout == 256);
}

static void swapping_the_planes_takes_it_in(void **state) {
    (void)state;
    enter("set = mandelbrot");
    enter("c = -100000");
    assert_true(shown.scene.bailout == 256);
    jv_planes_swap(&shown.scene);
    assert_takes_in_set();
    jv_planes_swap(&shown.scene);
    assert_true(shown.scene.bailout == 256);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(typing_it_shows_its_set_and_typing_a_small_one_comes_back, reset),
        cmocka_unit_test_teardown(the_view_stays_among_connected_sets, reset),
        cmocka_unit_test_teardown(a_bailout_that_was_typed_stays, reset),
        cmocka_unit_test_teardown(home_takes_it_in_and_a_preset_leaves_no_trace_of_it, reset),
        cmocka_unit_test_teardown(swapping_the_planes_takes_it_in, reset),
    };
    return cmocka_run_group_tests(tests, reset, nullptr);
}
