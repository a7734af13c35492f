// On every back end, a picture does not depend on how the work is cut up, and a pass does what its
// fields say.
#include <math.h>
#include <stdlib.h>

#include "common/render/device.h"
#include "tests/support/backend.h"
#include "tests/support/drawing.h"

static JvScene scene;

static const struct {
    const char *settings;
    JvOutput output;
} cases[] = {
    {"size = 45x27; samples = 1", JV_OUTPUT_RGBA},
    {"size = 21x14", JV_OUTPUT_RGBA},
    {"size = 33x20; c = 0.25; iterations = 6000", JV_OUTPUT_COUNTS},
    {"size = 33x7; c = -1; center = 0.3+0.2i; rotation = 40; samples = 7", JV_OUTPUT_RGBA},
    {"size = 31x19; set = mandelbrot; center = -0.74+0.13i; radius = 0.02; iterations = 3000; "
     "arithmetic = double",
     JV_OUTPUT_COUNTS},
    {"size = 20x21; power = 3; c = 0.55+0.25i; samples = 4", JV_OUTPUT_RGBA},
    {"size = 35x18; kernel = book; iterations = 200; samples = 1", JV_OUTPUT_RGBA},
    {"size = 18x35; kernel = textbook; iterations = 200; samples = 5", JV_OUTPUT_RGBA},
    {"size = 35x18; kernel = unrolled; iterations = 200", JV_OUTPUT_COUNTS},
    {"size = 1x1", JV_OUTPUT_RGBA},
    {"size = 37x21; c = i; center = -i; radius = 1e-300; rotation = 10", JV_OUTPUT_COUNTS},
    {"size = 21x13; c = i; radius = 1e-40; coloring = distance; samples = 5", JV_OUTPUT_RGBA},
    {"size = 35x18; set = mandelbrot; center = i; radius = 1e-50; samples = 1", JV_OUTPUT_RGBA},
    {"size = 25x19; c = -1; arithmetic = perturbed; samples = 1", JV_OUTPUT_RGBA},
    {"size = 25x9; c = 0.25; iterations = 900; arithmetic = perturbed", JV_OUTPUT_COUNTS},
};

// Calls `check` with each case as the scene, and with its picture as drawn in one piece.
static void for_each_case(void (*check)(JvPass pass, const Drawing *whole)) {
    for (int i = 0; i < COUNT(cases); i++) {
        JvPass pass = {.output = cases[i].output};
        scene_from(&scene, cases[i].settings);
        Drawing whole = drawing_of(backend_renderer(), &scene, pass);
        check(pass, &whole);
        free(whole.pixels);
    }
}

// Returns whether there is more to draw.
static bool draw_slice(JvTarget target, double seconds) {
    JvError error;
    JvProgress progress = jv_renderer_draw(backend_renderer(), target, seconds, &error);
    if (progress == JV_PROGRESS_FAILED)
        fail_msg("%s", error.message);
    return progress == JV_PROGRESS_MORE;
}

static void expect_padding_untouched(const Drawing *drawing) {
    for (int row = 0; row < drawing->height; row++)
        for (int column = drawing->width; column * drawing->pixel_bytes < drawing->pitch; column++)
            assert_true(drawing_is_untouched(drawing, column, row));
}

static void check_threads(JvPass pass, const Drawing *whole) {
    const int threads[] = {7, 31};
    for (int i = 0; i < COUNT(threads); i++) {
        JvMachine machine = backend_machine();
        machine.threads = threads[i];
        JvRenderer *renderer = drawing_open(machine);
        drawing_expect(whole, drawing_of(renderer, &scene, pass), &scene);
        jv_renderer_close(renderer);
    }
}

static void a_new_renderer_with_more_threads_gives_the_same_picture(void **state) {
    (void)state;
    for_each_case(check_threads);
}

static void check_bands(JvPass pass, const Drawing *whole) {
    uint64_t seed = (uint64_t)whole->width;
    for (; pass.first_row < whole->height; pass.first_row += pass.rows) {
        pass.rows = 1 + random_below(&seed, (whole->height - pass.first_row + 1) / 2);
        Drawing band = *whole;
        band.pixels = drawing_at(whole, 0, pass.first_row);
        band.height = pass.rows;
        drawing_expect(&band, drawing_of(backend_renderer(), &scene, pass), &scene);
    }
}

static void bands_join_into_the_same_picture(void **state) {
    (void)state;
    for_each_case(check_bands);
}

static void check_padding(JvPass pass, const Drawing *whole) {
    for (int clear = 0; clear < 2; clear++) {
        pass.clear = clear;
        Drawing padded = drawing_blank(&scene, pass, 3);
        jv_renderer_begin(backend_renderer(), &pass);
        assert_false(draw_slice(drawing_target(&padded), INFINITY));
        expect_padding_untouched(&padded);
        drawing_expect(whole, padded, &scene);
    }
}

static void padding_after_each_row_is_left_alone(void **state) {
    (void)state;
    for_each_case(check_padding);
}

// Draws the next slice in the back end's own memory, as into a mapped buffer. The drawing goes
// there before and comes back after.
static bool draw_slice_in(JvBuffer *buffer, const JvDevice *device, const Drawing *drawing) {
    JvError error;
    size_t bytes = drawing->pitch * (size_t)drawing->height;
    assert_true(jv_buffer_reserve(buffer, device, bytes, &error));
    JvTarget target = {buffer->memory, drawing->pitch, device->backend->gpu != nullptr};
    assert_true(device->backend->copy(device->state, target, drawing_target(drawing),
                                      drawing->pitch, drawing->height, &error));
    bool more = draw_slice(target, 0);
    assert_true(device->backend->copy(device->state, drawing_target(drawing), target,
                                      drawing->pitch, drawing->height, &error));
    return more;
}

static void check_slices(JvPass pass, const Drawing *whole) {
    JvMachine machine = backend_machine();
    JvDevice device;
    JvError error;
    assert_true(jv_device_open(&device, &machine, &error));
    jv_renderer_set_scene(backend_renderer(), &scene, false);
    while (jv_renderer_plan(backend_renderer(), 0, &error) == JV_PROGRESS_MORE)
        continue;

    JvBuffer buffers[2] = {{0}};
    Drawing sliced = drawing_blank(&scene, pass, 5);
    jv_renderer_begin(backend_renderer(), &pass);
    for (int slice = 0; draw_slice_in(&buffers[slice % 2], &device, &sliced); slice++)
        continue;
    expect_padding_untouched(&sliced);
    drawing_expect(whole, sliced, &scene);
    for (int i = 0; i < COUNT(buffers); i++)
        jv_buffer_release(&buffers[i], &device);
    jv_device_close(&device);
}

static void slices_of_no_time_into_a_moving_target_give_the_same_picture(void **state) {
    (void)state;
    for_each_case(check_slices);
}

// Leaves a pass unfinished, in a target that is then freed.
static void drop_pass(const JvScene *dropped, JvPass pass) {
    drawing_plan(backend_renderer(), dropped);
    Drawing drawing = drawing_blank(dropped, pass, 0);
    jv_renderer_begin(backend_renderer(), &pass);
    draw_slice(drawing_target(&drawing), 0);
    free(drawing.pixels);
}

static void check_dropped_work(JvPass pass, const Drawing *whole) {
    static JvScene other;
    scene_from(&other, "c = -0.75; size = 50x30; iterations = 100000; coloring = book");
    drop_pass(&other, (JvPass){0});
    drawing_expect(whole, drawing_of(backend_renderer(), &scene, pass), &scene);

    JvError error;
    scene_from(&other, "set = mandelbrot; center = 0.25; radius = 0.001");
    jv_renderer_set_scene(backend_renderer(), &other, false);
    for (int i = 0; i < 3; i++)
        jv_renderer_plan(backend_renderer(), 0, &error);
    drop_pass(&scene, (JvPass){.shrink = 2, .most_moves = 50});
    Drawing again = drawing_blank(&scene, pass, 0);
    jv_renderer_begin(backend_renderer(), &pass);
    assert_false(draw_slice(drawing_target(&again), INFINITY));
    drawing_expect(whole, again, &scene);
}

static void dropped_plans_and_passes_leave_no_trace(void **state) {
    (void)state;
    for_each_case(check_dropped_work);
}

// The pass over the scene `from` gives the finished picture of the scene that `change` makes of it.
static void expect_pass_is_like(const char *from, JvPass pass, const char *change) {
    scene_from(&scene, from);
    Drawing actual = drawing_of(backend_renderer(), &scene, pass);
    scene_change(&scene, "%s", change);
    Drawing expected = drawing_of(backend_renderer(), &scene, (JvPass){.output = pass.output});
    drawing_expect(&expected, actual, &scene);
    free(expected.pixels);
}

static void shrink_widens_pixels_about_the_same_centre(void **state) {
    (void)state;
    const char *from = "size = 45x32; center = 0.1+0.2i; iterations = 99; arithmetic = double";
    JvPass pass = {.output = JV_OUTPUT_COUNTS, .shrink = 4};
    expect_pass_is_like(from, pass, "size = 12x8");
    pass.shrink = 3;
    expect_pass_is_like(from, pass, "size = 15x11; radius = 1.03125"); // 33 / 32
    pass.shrink = 64;
    expect_pass_is_like(from, pass, "size = 1x1");
}

static void a_pass_can_lower_the_limit_but_not_raise_it(void **state) {
    (void)state;
    const char *from = "size = 32x18; iterations = 100; arithmetic = float";
    expect_pass_is_like(from, (JvPass){.output = JV_OUTPUT_COUNTS, .most_moves = 30},
                        "iterations = 30");
    expect_pass_is_like(from, (JvPass){.output = JV_OUTPUT_COUNTS, .most_moves = 500}, "");
}

static void a_pass_can_replace_the_samples(void **state) {
    (void)state;
    expect_pass_is_like("size = 32x18", (JvPass){.samples = 1}, "samples = 1");
    expect_pass_is_like("size = 32x18; samples = 1", (JvPass){.samples = 9}, "samples = 9");
}

static void counts_are_of_the_centres_whatever_the_samples(void **state) {
    (void)state;
    expect_pass_is_like("size = 32x18; samples = 4", (JvPass){.output = JV_OUTPUT_COUNTS},
                        "samples = 1");
}

static const char *const heavy_scene =
    "c = 0.2500000001; size = 16x9; samples = 1; iterations = 300000; arithmetic = double";

static void after_a_clear_each_pixel_is_blank_or_finished(void **state) {
    (void)state;
    scene_from(&scene, heavy_scene);
    JvPass pass = {.clear = true};
    Drawing whole = drawing_of(backend_renderer(), &scene, pass);
    Drawing part = drawing_blank(&scene, pass, 0);
    jv_renderer_begin(backend_renderer(), &pass);
    int blanks = 0;
    while (draw_slice(drawing_target(&part), 0))
        for (int i = 0; i < part.width * part.height; i++) {
            uint32_t color = ((uint32_t *)part.pixels)[i];
            blanks += color == 0;
            assert_true(color == 0 || color == ((uint32_t *)whole.pixels)[i]);
        }
    assert_true(blanks > 0);
    drawing_expect(&whole, part, &scene);
    free(whole.pixels);
}

static void slices_that_are_not_shown_leave_their_records_uncoloured(void **state) {
    (void)state;
    scene_from(&scene, heavy_scene);
    JvPass pass = {.clear = true, .record = true};
    Drawing whole = drawing_of(backend_renderer(), &scene, (JvPass){0});
    Drawing part = drawing_blank(&scene, pass, 0);
    jv_renderer_begin(backend_renderer(), &pass);
    jv_renderer_show_slices(backend_renderer(), false);
    while (draw_slice(drawing_target(&part), 0))
        assert_true(drawing_is_untouched(&part, 0, 0));
    drawing_expect(&whole, part, &scene);
    free(whole.pixels);
}

static void the_cost_starts_at_nothing_and_grows_to_the_whole(void **state) {
    (void)state;
    JvRenderer *renderer = backend_renderer();
    const char *const scenes[] = {heavy_scene, "size = 48x27"};
    for (int i = 0; i < COUNT(scenes); i++) {
        scene_from(&scene, scenes[i]);
        drawing_plan(renderer, &scene);
        jv_renderer_begin(renderer, &(JvPass){0});
        JvCost cost = jv_renderer_cost(renderer);
        assert_true(cost.seconds == 0 && cost.share == 0);
        for (bool more = true; more;) {
            more = draw_slice((JvTarget){0}, 0);
            JvCost before = cost;
            cost = jv_renderer_cost(renderer);
            assert_true(cost.seconds >= before.seconds);
            assert_true(cost.share >= before.share && cost.share <= 1);
        }
        assert_true(cost.seconds > 0 && cost.share == 1);
    }
}

static void steps_show_that_the_trap_ends_orbits_early(void **state) {
    (void)state;
    JvPass pass = {.output = JV_OUTPUT_STEPS};
    scene_from(&scene, "c = -1; center = 0.1; size = 1x1; iterations = 5000; kernel = textbook");
    Drawing textbook = drawing_of(backend_renderer(), &scene, pass);
    scene.kernel = JV_KERNEL_TUNED;
    Drawing tuned = drawing_of(backend_renderer(), &scene, pass);
    assert_int_equal(*(uint32_t *)textbook.pixels, 5000);
    assert_in_range(*(uint32_t *)tuned.pixels, 0, 500);
    free(textbook.pixels);
    free(tuned.pixels);
}

static double light_of(int level) {
    double srgb = level / 255.0;
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static double level_of(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

static int channel_at(const Drawing *drawing, int column, int row, int channel) {
    return ((const uint8_t *)drawing_at(drawing, column, row))[channel];
}

static double average_level(const Drawing *large, int side, int column, int row, int channel) {
    double light = 0;
    for (int i = 0; i < side * side; i++)
        light +=
            light_of(channel_at(large, column * side + i % side, row * side + i / side, channel));
    return level_of(light / (side * side));
}

// While this is set, every pixel gets all its samples, also where the first few agree.
static bool takes_every_sample;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
// NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them.
typeof(jv_pass_start) __wrap_jv_pass_start, __real_jv_pass_start;

void __wrap_jv_pass_start(JvPassState *state, const JvPlan *plan, int samples, const JvGamma *gamma,
                          JvPass pass) {
    __real_jv_pass_start(state, plan, samples, gamma, pass);
    if (takes_every_sample)
        state->blend.tolerance = -1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static Drawing drawing_with_every_sample(JvPass pass) {
    takes_every_sample = true;
    Drawing drawing = drawing_of(backend_renderer(), &scene, pass);
    takes_every_sample = false;
    return drawing;
}

static void a_square_of_samples_is_the_larger_picture_averaged_in_linear_light(void **state) {
    (void)state;
    const int sides[] = {2, 3, 4, 8};
    for (int k = 0; k < COUNT(sides); k++) {
        int side = sides[k];
        // A Julia set would have its outline in only one of the two.
        scene_from(
            &scene,
            "set = mandelbrot; size = 21x12; center = -0.5; iterations = 60; arithmetic = double");
        scene.samples = side * side;
        Drawing small = drawing_with_every_sample((JvPass){0});
        scene_change(&scene, "samples = 1; size = %dx%d", 21 * side, 12 * side);
        Drawing large = drawing_of(backend_renderer(), &scene, (JvPass){0});
        for (int row = 0; row < small.height; row++)
            for (int column = 0; column < small.width; column++)
                for (int channel = 0; channel < 4; channel++)
                    assert_true(fabs(channel_at(&small, column, row, channel) -
                                     average_level(&large, side, column, row, channel)) < 1.5);
        free(small.pixels);
        free(large.pixels);
    }
}

static void adaptive_samples_look_like_all_of_them(void **state) {
    (void)state;
    int pixels = 0;
    int visible = 0;
    scene_from(&scene, "samples = 16");
    for (JvPass pass = {.first_row = 20, .rows = 1}; pass.first_row < 360; pass.first_row += 45) {
        Drawing adaptive = drawing_of(backend_renderer(), &scene, pass);
        Drawing full = drawing_with_every_sample(pass);
        for (int column = 0; column < full.width; column++, pixels++) {
            bool differs = false;
            for (int k = 0; k < 4; k++)
                differs |=
                    abs(channel_at(&adaptive, column, 0, k) - channel_at(&full, column, 0, k)) > 4;
            visible += differs;
        }
        free(adaptive.pixels);
        free(full.pixels);
    }
    assert_in_range(visible, 0, pixels / 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_renderer_with_more_threads_gives_the_same_picture),
        cmocka_unit_test(bands_join_into_the_same_picture),
        cmocka_unit_test(padding_after_each_row_is_left_alone),
        cmocka_unit_test(slices_of_no_time_into_a_moving_target_give_the_same_picture),
        cmocka_unit_test(dropped_plans_and_passes_leave_no_trace),
        cmocka_unit_test(shrink_widens_pixels_about_the_same_centre),
        cmocka_unit_test(a_pass_can_lower_the_limit_but_not_raise_it),
        cmocka_unit_test(a_pass_can_replace_the_samples),
        cmocka_unit_test(counts_are_of_the_centres_whatever_the_samples),
        cmocka_unit_test(after_a_clear_each_pixel_is_blank_or_finished),
        cmocka_unit_test(slices_that_are_not_shown_leave_their_records_uncoloured),
        cmocka_unit_test(the_cost_starts_at_nothing_and_grows_to_the_whole),
        cmocka_unit_test(steps_show_that_the_trap_ends_orbits_early),
        cmocka_unit_test(a_square_of_samples_is_the_larger_picture_averaged_in_linear_light),
        cmocka_unit_test(adaptive_samples_look_like_all_of_them),
    };
    return backend_run_each(tests, COUNT(tests));
}
