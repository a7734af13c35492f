// When the planner takes float without the precision check, and that the check would agree.
#include "common/dynamics/cycles.h"
#include "common/render/planner.h"
#include "common/render/test_points.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

static JvPlanner *planner;
static JvTestPoints points;
static JvScene scene;
static bool checked;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
// NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them.
typeof(jv_precision_check_start) __wrap_jv_precision_check_start, __real_jv_precision_check_start;

void __wrap_jv_precision_check_start(JvTestPoints *own_points, const JvPlan *plan) {
    checked = true;
    __real_jv_precision_check_start(own_points, plan);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static bool takes_float_unchecked(bool draft) {
    JvError error;
    checked = false;
    jv_planner_start(planner, &scene, draft);
    assert_int_equal(jv_planner_advance(planner, INFINITY, &error), JV_PROGRESS_DONE);
    return !checked && jv_planner_plan(planner)->arithmetic == JV_ARITHMETIC_FLOAT;
}

static JvArithmetic check_the_plan(void) {
    JvPlan plan = *jv_planner_plan(planner);
    plan.arithmetic = JV_ARITHMETIC_AUTO;
    jv_precision_check_start(&points, &plan);
    JvArithmetic enough = JV_ARITHMETIC_AUTO;
    while (enough == JV_ARITHMETIC_AUTO)
        enough = jv_precision_check_advance(&points, INFINITY);
    return enough;
}

static void an_ordinary_view_needs_no_check_and_its_draft_is_final(void **) {
    const char *const scenes[] = {"", "c = -1", "c = -0.12+0.74i; center = 0.3; radius = 0.2",
                                  "c = -0.4+0.6i; center = 0.2-0.15i; radius = 0.5"};
    for (int i = 0; i < COUNT(scenes); i++) {
        scene_from(&scene, scenes[i]);
        scene.size = (JvSize){1920, 1080};
        assert_true(takes_float_unchecked(true));
        assert_false(jv_planner_borrowed(planner));
        assert_true(takes_float_unchecked(false));
    }
}

// In each of these, only the check finds that float is wrong.
static void slow_dynamics_and_high_powers_are_still_checked(void **) {
    const char *const scenes[] = {
        "c = -1.19686-0.15521i; center = 0.206945-0.149711i; radius = 0.1612; size = 8000x8000",
        "c = -0.70307-0.24579i; center = -0.47914+0.194688i; radius = 0.7321; size = 3840x2160",
        "power = 7; c = -0.9246-0.54306i; center = 0.5691539+0.8378377i; radius = 0.0178"};
    for (int i = 0; i < COUNT(scenes); i++) {
        scene_from(&scene, scenes[i]);
        assert_false(takes_float_unchecked(false));
        assert_true(checked);
        assert_int_equal(jv_planner_plan(planner)->arithmetic, JV_ARITHMETIC_DOUBLE);
    }
}

// A view on the Julia set, for a c on either side of the Mandelbrot set's edge.
static void choose_scene(uint64_t *seed) {
    double complex c = 0;
    for (JvFate fate = {0}; fate.steps < 30 && fate.cycle.period < 3;
         fate = jv_critical_fate((JvFunction){2, c}))
        c = CMPLX(random_between(seed, -2, 0.5), random_between(seed, 0, 1.2));
    double complex z = 2;
    for (int i = 0; i < 40; i++)
        z = (random_below(seed, 2) ? 1 : -1) * csqrt(z - c);
    scene_from(&scene, "");
    scene_change(&scene, "c = %.9f%+.9fi; center = %.6f%+.6fi; radius = %.4f", creal(c), cimag(c),
                 creal(z), cimag(z), pow(10, random_between(seed, -1.5, 0)));
}

// Each scene gets about the largest size at which it is not checked, where float has least to
// spare. The check allows one wrong point in 1600, so by chance it now and then finds two.
static void the_check_agrees_where_it_is_left_out(void **) {
    enum { SCENES = 400 };
    uint64_t seed = 1;
    int unchecked = 0, refuted = 0;
    for (int i = 0; i < SCENES; i++) {
        choose_scene(&seed);
        for (int side = 16000; side > 100; side = side * 3 / 4) {
            scene.size = (JvSize){side, side};
            if (!takes_float_unchecked(false))
                continue;
            unchecked++;
            refuted += check_the_plan() != JV_ARITHMETIC_FLOAT;
            break;
        }
    }
    assert_in_range(unchecked, SCENES * 3 / 4, SCENES);
    assert_in_range(refuted, 0, SCENES / 100);
}

static int open_planner(void **) {
    JvError error;
    planner = jv_planner_create(false, &error);
    return !planner || !jv_test_points_open(&points, &error);
}

static int close_planner(void **) {
    jv_test_points_close(&points);
    jv_planner_destroy(planner);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_view_needs_no_check_and_its_draft_is_final),
        cmocka_unit_test(slow_dynamics_and_high_powers_are_still_checked),
        cmocka_unit_test(the_check_agrees_where_it_is_left_out),
    };
    return cmocka_run_group_tests(tests, open_planner, close_planner);
}
