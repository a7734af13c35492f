// Tests of counting areas, on each back end.
#include <math.h>

#include "common/render/area.h"
#include "tests/support/backend.h"
#include "tests/support/drawing.h"

// The result lasts until the next call.
static const JvArea *area_of(const char *settings, double seconds) {
    static JvScene scene;
    static JvArea area;
    JvError error;
    scene_from(&scene, settings);
    JvMachine machine = backend_machine();
    JvJob *job = jv_job_open(&machine, JV_FALL_BACK_AT_OPEN, &error);
    assert_non_null(job);
    assert_true(jv_area_count(&area, job, &scene, seconds, &error));
    jv_job_close(job);
    return &area;
}

static void known_sets_have_their_areas(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        double area;
    } cases[] = {{"c = 0; radius = 1.2", M_PI},
                 {"c = -0.5", 2.704},
                 {"c = -1", 1.414},
                 {"c = rabbit; radius = 1.2", 1.307}};
    for (int i = 0; i < COUNT(cases); i++) {
        const JvArea *area = area_of(cases[i].settings, INFINITY);
        assert_true(fabs(jv_decimal_to_double(&area->least) - cases[i].area) < 0.003);
    }
}

static void an_area_may_be_too_small_for_a_double(void **state) {
    (void)state;
    assert_string_equal(
        area_of("c = -0.5; radius = 1e-200; size = 9x9; iterations = 9", INFINITY)->least.text,
        "4e-400");
}

static void with_no_time_only_the_coarsest_grid_is_counted(void **state) {
    (void)state;
    assert_in_range(area_of("c = 0", 0)->points, 100, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_sets_have_their_areas),
        cmocka_unit_test(an_area_may_be_too_small_for_a_double),
        cmocka_unit_test(with_no_time_only_the_coarsest_grid_is_counted),
    };
    return backend_run_each(tests, COUNT(tests));
}
