// Dives, on a clock of the test's own, steered by the CPU's surveys.
#include "tests/support/unit.h"

#include <math.h>

#include "common/render/dive.h"
#include "common/render/renderer.h"
#include "tests/support/scene_set.h"

constexpr double FRAME = 1.0 / 15;

static JvRenderer *renderer;
static JvScene scene;
static JvDive dive;
static JvSurvey survey;

static int open_renderer(void **state) {
    (void)state;
    JvError error;
    renderer = jv_renderer_open(&(JvMachine){.backend = JV_BACKEND_CPU, .threads = 1}, &error);
    return renderer == nullptr;
}

static int close_renderer(void **state) {
    (void)state;
    jv_renderer_close(renderer);
    return 0;
}

static int reset(void **state) {
    (void)state;
    jv_scene_default(&scene);
    scene_set(&scene, "size = 320x200");
    return 0;
}

static void take_survey(void) {
    JvError error;
    jv_renderer_set_scene(renderer, &scene, true);
    if (jv_renderer_plan(renderer, INFINITY, &error) != JV_PROGRESS_DONE)
        fail_msg("%s", error.message);
    jv_survey_lay_out(&survey, scene.size);
    jv_renderer_begin(renderer, &(JvPass){.output = JV_OUTPUT_COUNTS, .shrink = survey.shrink});
    JvTarget target = {survey.counts, survey.size.width * sizeof(double), false};
    assert_int_equal(jv_renderer_draw(renderer, target, INFINITY, &error), JV_PROGRESS_DONE);
}

static void dive_to(int exponent, JvPoint aim) {
    jv_dive_start(&dive, &scene, aim);
    for (int frame = 0; frame < 15 || jv_decimal_exponent(&scene.radius) >= exponent; frame++) {
        assert_true(frame < 1000);
        assert_true(jv_dive_advance(&dive, &scene, aim, FRAME));
        take_survey();
        jv_dive_steer(&dive, &scene, &survey, aim);
    }
}

// Returns the lowest count in view.
static double assert_detail_in_view(void) {
    double lowest = INFINITY;
    double highest = -INFINITY;
    int outside = 0;
    int cells = survey.size.width * survey.size.height;
    for (int i = 0; i < cells; i++) {
        if (isfinite(survey.counts[i])) {
            outside++;
            lowest = fmin(lowest, survey.counts[i]);
            highest = fmax(highest, survey.counts[i]);
        }
    }
    if (outside < cells / 8 || !(highest - lowest > 1))
        fail_msg("at c = %s, %d cells count from %g to %g", scene.c.re.text, outside, lowest,
                 highest);
    return lowest;
}

static void a_dive_at_the_disc_ends_on_the_unit_circle_near_the_aim(void **state) {
    (void)state;
    scene_set(&scene, "c = 0");
    scene_set(&scene, "radius = 1.5");
    dive_to(-8, (JvPoint){0.5, 0.5});
    double x = jv_decimal_to_double(&scene.center.re);
    double y = jv_decimal_to_double(&scene.center.im);
    assert_true(fabs(hypot(x, y) - 1) < 1e-8);
    assert_true(fabs(atan2(y, x) - M_PI / 4) < 0.2);
}

static void a_dive_finds_the_set_from_anywhere(void **state) {
    static const char *const CASES[][3] = {
        {"c = -0.8+0.156i", "center = 0", "radius = 1"},
        {"c = 3+2i", "center = 0", "radius = 1"},       // Thin dust.
        {"c = -1", "center = 0", "radius = 1e-6"},      // Deep in the interior.
        {"c = i", "center = 40+30i", "radius = 0.001"}, // Far outside.
        {"c = i", "center = 0", "radius = 1e6"},        // Far above.
        {"c = 0.25", "center = 0.5", "radius = 1"},     // A parabolic point.
        {"power = 5", "c = 0.8+0.6i", "radius = 1.2"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        reset(state);
        for (int line = 0; line < 3; line++)
            scene_set(&scene, CASES[i][line]);
        dive_to(-8, (JvPoint){0, 0});
        assert_detail_in_view();
    }
}

// Within 1e-8 of the cusp at 1/4, or of the neck at -3/4, counts are in the tens of thousands.
static void a_dive_in_the_mandelbrot_plane_keeps_out_of_parabolic_valleys(void **state) {
    static const char *const CENTERS[] = {"center = 0.25", "center = -0.75", "center = -0.2"};
    for (int i = 0; i < COUNT(CENTERS); i++) {
        reset(state);
        scene_set(&scene, "set = mandelbrot");
        scene_set(&scene, CENTERS[i]);
        dive_to(-8, (JvPoint){0, 0});
        assert_in_range(assert_detail_in_view(), 10, 3000);
    }
}

static void a_dive_waits_for_a_survey_that_does_not_come(void **state) {
    (void)state;
    jv_dive_start(&dive, &scene, (JvPoint){0, 0});
    for (int frame = 0; frame < 1000; frame++)
        jv_dive_advance(&dive, &scene, (JvPoint){0, 0}, FRAME);
    double radius = jv_decimal_to_double(&scene.radius);
    assert_true(radius > 0.1 && radius < 0.5);
}

static void a_survey_fits_its_cells_in_a_window_of_any_shape(void **state) {
    (void)state;
    static const JvSize SIZES[] = {{1, 1}, {16384, 1}, {40, 16384}, {3840, 2160}};
    for (int i = 0; i < COUNT(SIZES); i++) {
        jv_survey_lay_out(&survey, SIZES[i]);
        assert_in_range(survey.size.width * survey.size.height, 1, JV_SURVEY_MOST_CELLS);
        assert_true(survey.size.width * survey.shrink >= SIZES[i].width);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_dive_at_the_disc_ends_on_the_unit_circle_near_the_aim, reset),
        cmocka_unit_test(a_dive_finds_the_set_from_anywhere),
        cmocka_unit_test(a_dive_in_the_mandelbrot_plane_keeps_out_of_parabolic_valleys),
        cmocka_unit_test_setup(a_dive_waits_for_a_survey_that_does_not_come, reset),
        cmocka_unit_test(a_survey_fits_its_cells_in_a_window_of_any_shape),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
