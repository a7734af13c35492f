// Planning for perturbation: when it is chosen, when it is refused, and where its colours start.
#include <math.h>
#include <stdlib.h>

#include "common/dynamics/references.h"
#include "common/render/backend.h"
#include "common/render/planner.h"
#include "common/scene/view.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

static JvScene scene;

static JvPlanner *create_planner(bool avoids_double) {
    JvError error;
    JvPlanner *planner = jv_planner_create(avoids_double, &error);
    assert_non_null(planner);
    return planner;
}

static const JvPlan *plan_scene(JvPlanner *planner, bool draft) {
    JvError error;
    jv_planner_start(planner, &scene, draft);
    if (jv_planner_advance(planner, INFINITY, &error) != JV_PROGRESS_DONE) {
        scene_print(&scene);
        fail_msg("%s", error.message);
    }
    return jv_planner_plan(planner);
}

static Drawing counts_of(const JvPlan *plan) {
    Drawing drawing = drawing_blank(&scene, (JvPass){.output = JV_OUTPUT_COUNTS}, 0);
    JvDispatch dispatch = {.plan = *plan,
                           .tile = {.columns = drawing.width,
                                    .rows = drawing.height,
                                    .samples = 1,
                                    .output = JV_OUTPUT_COUNTS,
                                    .results = drawing.pixels,
                                    .pitch = drawing.width}};
    JvDeviceFacts facts;
    JvError error;
    void *cpu = jv_cpu_backend.open(&(JvMachine){.threads = 1}, &facts, &error);
    assert_non_null(cpu);
    assert_int_equal(jv_cpu_backend.draw(cpu, &dispatch, true, INFINITY, &(JvCost){0}, &error),
                     JV_PROGRESS_DONE);
    jv_cpu_backend.close(cpu);
    return drawing;
}

static void
a_device_that_is_slow_at_double_gets_it_only_for_slow_cycles_and_is_right(void **state) {
    (void)state;
    JvPlanner *planner = create_planner(true);
    uint64_t seed = 1;
    int perturbed = 0;
    for (int i = 0; i < 120; i++) {
        random_scene(&scene, &seed);
        scene.iterations = i % 4 ? 400 : JV_AUTO;
        const JvPlan *plan = plan_scene(planner, false);
        bool slow = plan->gate.table || (plan->trap.period && plan->trap.shrinkage == 0);
        assert_true(plan->arithmetic != JV_ARITHMETIC_DOUBLE || slow);
        perturbed += plan->arithmetic == JV_ARITHMETIC_PERTURBED;
        drawing_expect_truth(counts_of(plan), &scene, 10, 400);
    }
    assert_true(perturbed >= 10);
    scene_from(&scene, "arithmetic = double");
    assert_int_equal(plan_scene(planner, false)->arithmetic, JV_ARITHMETIC_DOUBLE);
    jv_planner_destroy(planner);
}

// A sudden change of the palette origin changes every colour at once. A zoom of 4% is one frame of
// a fast dive.
static void the_palette_origin_changes_smoothly_along_a_zoom(void **state) {
    (void)state;
    const char *const views[] = {"c = i; center = -i", "c = i", "set = mandelbrot; center = i"};
    JvPlanner *planner = create_planner(false);
    for (int i = 0; i < COUNT(views); i++) {
        scene_from(&scene, "radius = 0.1; iterations = 400");
        scene_change(&scene, "%s", views[i]);
        double last = plan_scene(planner, true)->shading.palette_origin;
        for (int frame = 0; frame < 1100; frame++) {
            jv_view_zoom(&scene, 1.04, (JvPoint){0, 0});
            double origin = plan_scene(planner, frame % 50 != 0)->shading.palette_origin;
            if (!(fabs(origin - last) < 0.5)) {
                scene_print(&scene);
                fail_msg("the palette origin jumps from %g to %g", last, origin);
            }
            last = origin;
        }
        assert_true(last > 40);
    }
    jv_planner_destroy(planner);
}

// The orbit is told that it has filled its room, which saves the time and the memory to do so.
static void an_orbit_too_long_for_memory_is_refused(void **state) {
    (void)state;
    static JvReferences references;
    JvError error;
    scene_from(&scene, "set = mandelbrot; center = -0.1; radius = 1e-30; iterations = 2000000000");
    jv_references_init(&references);
    jv_references_start(&references, &scene, nullptr, scene.bailout, false);
    references.tables.center.last = JV_MOST_REFERENCE_POINTS - 1;
    assert_int_equal(jv_references_advance(&references, INFINITY, &error), JV_PROGRESS_FAILED);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, "too long for memory");
    jv_references_clear(&references);
}

static void a_deep_view_across_the_tip_is_refused_a_bailout_of_2(void **state) {
    (void)state;
    static const struct {
        const char *view;
        JvProgress progress;
    } cases[] = {{"set = mandelbrot; center = -2", JV_PROGRESS_FAILED},
                 {"set = mandelbrot; center = -2.00000000000000000005", JV_PROGRESS_FAILED},
                 {"set = mandelbrot; center = -1.99999999999999999995", JV_PROGRESS_DONE},
                 {"c = -2; center = 2", JV_PROGRESS_FAILED},
                 {"c = -2; center = 0", JV_PROGRESS_FAILED},
                 {"c = -2; center = 0.3", JV_PROGRESS_DONE}};
    for (int i = 0; i < COUNT(cases); i++) {
        static JvReferences references;
        JvError error;
        scene_from(&scene, "radius = 1e-20; bailout = 2; iterations = 300");
        scene_change(&scene, "%s", cases[i].view);
        references = (JvReferences){0};
        jv_references_init(&references);
        jv_references_start(&references, &scene, nullptr, scene.bailout, false);
        assert_int_equal(jv_references_advance(&references, INFINITY, &error), cases[i].progress);
        jv_references_clear(&references);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_that_is_slow_at_double_gets_it_only_for_slow_cycles_and_is_right),
        cmocka_unit_test(the_palette_origin_changes_smoothly_along_a_zoom),
        cmocka_unit_test(an_orbit_too_long_for_memory_is_refused),
        cmocka_unit_test(a_deep_view_across_the_tip_is_refused_a_bailout_of_2),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
