// Keys and gestures, on a clock of the test's own and with no window.
#include "tests/support/unit.h"

#include <math.h>

#include "viewer/app/input.h"

static const Modifiers PLAIN = {0};
static const Modifiers SHIFT = {.shift = true};

static State shown;
static Input input;
static Keyboard keyboard;
static double now;

static int reset(void **state) {
    (void)state;
    state_close(&shown);
    shown = (State){0};
    jv_scene_default(&shown.scene);
    jv_complex_copy(&shown.scene.c, &JV_COMPLEX_ZERO);
    jv_decimal_from_double(&shown.scene.radius, 1);
    input = (Input){0};
    keyboard = (Keyboard){0};
    now = 100;
    return 0;
}

static Key key_named(int name) {
    return (Key){name, 8 + name % 200};
}

static void press(Key key, Modifiers modifiers) {
    keyboard.down[key.code] = true;
    keyboard.modifiers = modifiers;
    input_key_down(&input, &shown, key, modifiers, now);
}

static void release(Key key) {
    keyboard.down[key.code] = false;
    input_key_up(&input, key);
}

static void tap(int name, Modifiers modifiers) {
    press(key_named(name), modifiers);
    release(key_named(name));
}

static void type(const char *text) {
    for (; *text; text++)
        tap((unsigned char)*text, PLAIN);
}

static void run_frames(int count, double seconds_each) {
    for (int frame = 0; frame < count; frame++)
        input_advance(&input, &shown, &keyboard, now += seconds_each);
}

static void settle(void) {
    run_frames(30, 1.0 / 60);
    assert_false(input_active(&input));
}

static double real_part_of_c(void) {
    return jv_decimal_to_double(&shown.scene.c.re);
}

static void a_tap_glides_over_several_frames_to_an_exact_step(void **state) {
    (void)state;
    tap(KEY_RIGHT, PLAIN);
    run_frames(1, 0.001);
    assert_true(real_part_of_c() > 0 && real_part_of_c() < 0.001);
    settle();
    assert_string_equal(shown.scene.c.re.text, "0.002");
}

static void shift_is_ten_times_faster_and_ctrl_ten_times_slower(void **state) {
    (void)state;
    tap(KEY_UP, SHIFT);
    tap(KEY_LEFT, (Modifiers){.ctrl = true});
    settle();
    assert_true(real_part_of_c() == -0.0002);
    assert_string_equal(shown.scene.c.im.text, "0.02");
}

static void zooming_in_and_out_comes_back_to_the_same_radius(void **state) {
    (void)state;
    type("+");
    settle();
    assert_string_equal(shown.scene.radius.text, "0.8333");
    type("-");
    settle();
    assert_string_equal(shown.scene.radius.text, "1");
}

static double distance_in_two_seconds(int frames) {
    reset(nullptr);
    for (int frame = 0; frame < frames; frame++) {
        press(key_named(KEY_RIGHT), PLAIN); // The key repeats.
        run_frames(1, 2.0 / frames);
    }
    release(key_named(KEY_RIGHT));
    settle();
    return real_part_of_c();
}

static void a_held_key_moves_by_time_whatever_the_frame_and_repeat_rates(void **state) {
    (void)state;
    double at_5_hertz = distance_in_two_seconds(10);
    assert_true(at_5_hertz > 0.02);
    assert_true(fabs(distance_in_two_seconds(288) / at_5_hertz - 1) < 0.01);
}

static void motion_stops_though_the_release_was_never_sent(void **state) {
    (void)state;
    press(key_named(KEY_RIGHT), PLAIN);
    run_frames(60, 1.0 / 60);
    assert_true(input_active(&input));
    keyboard = (Keyboard){0};
    settle();
}

static void a_key_that_changes_its_name_while_held_is_still_one_gesture(void **state) {
    (void)state;
    press((Key){'R', 27}, SHIFT);
    press((Key){'r', 27}, PLAIN); // It repeats after Shift has come up.
    input_key_up(&input, (Key){'r', 27});
    settle();
    assert_true(shown.scene.rotation == -5);
}

static void caps_lock_does_not_change_what_a_letter_does(void **state) {
    (void)state;
    tap('R', PLAIN);
    settle();
    assert_true(shown.scene.rotation == 5);
    tap('r', SHIFT);
    tap('H', SHIFT);
    assert_true(shown.scene.rotation == 0 && shown.help);
}

static void a_held_toggle_acts_once(void **state) {
    (void)state;
    press(key_named('f'), PLAIN);
    press(key_named('f'), PLAIN);
    assert_true(shown.fullscreen);
}

static void a_preset_is_not_spoilt_by_a_glide_that_came_before(void **state) {
    (void)state;
    tap(KEY_RIGHT, SHIFT);
    type("3");
    settle();
    assert_true(real_part_of_c() == -1);
    assert_contains(shown.notice.text, "basilica");
}

static void iterations_start_from_the_planned_limit_and_stay_in_range(void **state) {
    (void)state;
    shown.planned_iterations = 100000;
    tap('I', SHIFT);
    assert_int_equal(shown.scene.iterations, 200000);
    shown.scene.iterations = JV_AUTO;
    type("ii");
    assert_int_equal(shown.scene.iterations, 512);
    for (int i = 0; i < 40; i++)
        tap('I', SHIFT);
    assert_int_equal(shown.scene.iterations, JV_MAX_ITERATIONS);
    for (int i = 0; i < 40; i++)
        type("i");
    assert_int_equal(shown.scene.iterations, 1);
}

static void the_prompt_takes_every_key_and_keeps_a_wrong_line_for_mending(void **state) {
    (void)state;
    type("\rpower = 3b\xe9\r");
    assert_true(shown.prompt.open && !shown.blank);
    assert_string_equal(shown.prompt.text, "power = 3bé");
    assert_contains(shown.prompt.error.message, "power");
    type("\b\b\r");
    assert_false(shown.prompt.open);
    assert_int_equal(shown.scene.power, 3);
}

static void the_prompt_takes_a_preset_and_esc_drops_a_line(void **state) {
    (void)state;
    type("\rpreset=basilica\r\rc = 5\x1b");
    assert_true(real_part_of_c() == -1 && !shown.prompt.open);
}

static void esc_backs_out_one_thing_at_a_time_and_never_quits(void **state) {
    (void)state;
    type("fhb\x1b");
    assert_true(!shown.blank && shown.help);
    type("\x1b");
    assert_true(!shown.help && shown.fullscreen);
    type("\x1b\x1b");
    assert_false(shown.fullscreen || shown.wants_to_quit);
    assert_contains(shown.notice.text, "Ctrl+Q");
}

static void no_key_has_two_actions(void **state) {
    (void)state;
    for (int i = 0; i < action_count(); i++)
        for (int choice = 0; choice < ACTION_MAX_KEYS && action_at(i)->keys[choice]; choice++)
            assert_ptr_equal(action_find(action_at(i)->keys[choice], &(Stroke){0}), action_at(i));
}

static void the_key_table_in_the_manual_is_the_actions_table(void **state) {
    (void)state;
    FILE *manual = fopen("docs/window.md", "r");
    require(manual != nullptr);
    char line[256];
    do {
        require(fgets(line, sizeof line, manual));
    } while (strcmp(line, "| Input | Action |\n") != 0);
    require(fgets(line, sizeof line, manual)); // The rule under the heading.
    for (int i = 0; i <= action_count(); i++) {
        char row[sizeof line] = "\n";
        if (i < action_count())
            snprintf(row, sizeof row, "| %s | %s |\n", action_at(i)->label, action_at(i)->help);
        require(fgets(line, sizeof line, manual));
        assert_string_equal(line, row);
    }
    fclose(manual);
}

static void in_a_zoomed_view_c_gets_a_goal_a_whole_step_away_and_esc_drops_it(void **state) {
    (void)state;
    type("\rcenter = 1\r\rradius = 1e-100\r");
    tap(KEY_RIGHT, PLAIN);
    settle();
    assert_true(shown.has_goal && real_part_of_c() == 0);
    assert_string_equal(shown.goal.re.text, "0.002");
    type("\rc = 0.1\r");
    assert_string_equal(shown.goal.re.text, "0.1");
    type("\x1b");
    assert_true(!shown.has_goal && real_part_of_c() == 0);
}

static void any_key_stops_a_dive_and_space_or_esc_does_nothing_more(void **state) {
    (void)state;
    type("f ");
    assert_true(shown.diving);
    type(" ");
    assert_false(shown.diving);
    type(" \x1b");
    assert_true(!shown.diving && shown.fullscreen);
    type(" h");
    assert_true(!shown.diving && shown.help);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_tap_glides_over_several_frames_to_an_exact_step, reset),
        cmocka_unit_test_setup(shift_is_ten_times_faster_and_ctrl_ten_times_slower, reset),
        cmocka_unit_test_setup(zooming_in_and_out_comes_back_to_the_same_radius, reset),
        cmocka_unit_test_setup(a_held_key_moves_by_time_whatever_the_frame_and_repeat_rates, reset),
        cmocka_unit_test_setup(motion_stops_though_the_release_was_never_sent, reset),
        cmocka_unit_test_setup(a_key_that_changes_its_name_while_held_is_still_one_gesture, reset),
        cmocka_unit_test_setup(caps_lock_does_not_change_what_a_letter_does, reset),
        cmocka_unit_test_setup(a_held_toggle_acts_once, reset),
        cmocka_unit_test_setup(a_preset_is_not_spoilt_by_a_glide_that_came_before, reset),
        cmocka_unit_test_setup(iterations_start_from_the_planned_limit_and_stay_in_range, reset),
        cmocka_unit_test_setup(the_prompt_takes_every_key_and_keeps_a_wrong_line_for_mending,
                               reset),
        cmocka_unit_test_setup(the_prompt_takes_a_preset_and_esc_drops_a_line, reset),
        cmocka_unit_test_setup(esc_backs_out_one_thing_at_a_time_and_never_quits, reset),
        cmocka_unit_test_setup(no_key_has_two_actions, reset),
        cmocka_unit_test_setup(the_key_table_in_the_manual_is_the_actions_table, reset),
        cmocka_unit_test_setup(in_a_zoomed_view_c_gets_a_goal_a_whole_step_away_and_esc_drops_it,
                               reset),
        cmocka_unit_test_setup(any_key_stops_a_dive_and_space_or_esc_does_nothing_more, reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
