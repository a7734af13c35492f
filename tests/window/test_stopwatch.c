// The bars of the chart of timings, on a clock of the test's own.
#include "tests/support/unit.h"

#include "tests/support/scene_set.h"
#include "viewer/window/timings.h"

static Stopwatch stopwatch;
static JvScene scene;
static JvBackendChoice backend;
static double now;

static int reset(void **state) {
    (void)state;
    stopwatch_close(&stopwatch);
    stopwatch = (Stopwatch){0};
    jv_scene_default(&scene);
    backend = JV_BACKEND_CUDA;
    now = 100;
    return 0;
}

static void draw_frames(int count, double kernel_seconds, bool moving) {
    for (int i = 0; i < count; i++) {
        stopwatch_follow(&stopwatch, &scene, backend, moving);
        stopwatch_add(&stopwatch, (FrameTime){{kernel_seconds}}, now += 0.1);
    }
}

static void try_setting(const char *line, double kernel_seconds) {
    scene_set(&scene, line);
    draw_frames(6, kernel_seconds, false);
}

static void assert_bar(int index, const char *name, double kernel_seconds) {
    assert_string_equal(stopwatch.chart.bars[index].name, name);
    assert_true(stopwatch.chart.bars[index].time.seconds[FRAME_KERNEL] == kernel_seconds);
}

static void blocks_and_back_ends_have_their_own_bars_and_auto_is_tuned(void **state) {
    (void)state;
    try_setting("block = 8x8", 0.001);
    try_setting("kernel = textbook", 0.002);
    try_setting("block = 32x1", 0.003);
    try_setting("kernel = tuned", 0.004);
    backend = JV_BACKEND_CPU;
    try_setting("kernel = textbook", 0.005);
    backend = JV_BACKEND_CUDA;
    try_setting("kernel = unrolled", 0.006); // It has a shape of its own.
    assert_int_equal(stopwatch.chart.count, 5);
    assert_bar(0, "tuned, CUDA", 0.004);
    assert_bar(1, "textbook 8×8, CUDA", 0.002);
    assert_bar(2, "textbook 32×1, CUDA", 0.003);
    assert_bar(3, "textbook, CPU", 0.005);
    assert_bar(4, "unrolled, CUDA", 0.006);
}

static void one_slow_frame_does_not_show(void **state) {
    (void)state;
    draw_frames(1, 0.05, false);
    assert_false(stopwatch.chart.bars[0].measured);
    draw_frames(5, 0.001, false);
    assert_bar(0, "tuned, CUDA", 0.001);
}

static void a_way_that_was_only_passed_through_leaves_no_bar(void **state) {
    (void)state;
    scene_set(&scene, "kernel = book");
    draw_frames(1, 0.001, false);
    try_setting("kernel = tuned", 0.002);
    assert_int_equal(stopwatch.chart.count, 1);
    assert_bar(0, "tuned, CUDA", 0.002);
}

static void a_full_chart_drops_its_oldest_bar(void **state) {
    (void)state;
    scene_set(&scene, "kernel = textbook");
    for (int width = 1; width <= CHART_MAX_BARS + 1; width++) {
        scene.block = (JvSize){width, 1};
        draw_frames(6, 0.001, false);
    }
    assert_int_equal(stopwatch.chart.count, CHART_MAX_BARS);
    assert_bar(0, "textbook 2×1, CUDA", 0.001);
    assert_int_equal(stopwatch.chart.live, CHART_MAX_BARS - 1);
}

static void a_bar_runs_on_through_a_motion_and_starts_afresh_at_rest(void **state) {
    (void)state;
    for (int frame = 1; frame <= 6; frame++) {
        scene.rotation = frame;
        draw_frames(1, 0.001, true);
    }
    assert_bar(0, "tuned, CUDA", 0.001);
    draw_frames(1, 0.002, false);
    assert_false(stopwatch.chart.bars[0].measured);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(blocks_and_back_ends_have_their_own_bars_and_auto_is_tuned, reset),
        cmocka_unit_test_setup(one_slow_frame_does_not_show, reset),
        cmocka_unit_test_setup(a_way_that_was_only_passed_through_leaves_no_bar, reset),
        cmocka_unit_test_setup(a_full_chart_drops_its_oldest_bar, reset),
        cmocka_unit_test_setup(a_bar_runs_on_through_a_motion_and_starts_afresh_at_rest, reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
