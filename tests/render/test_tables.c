// The tables on a device whose copies can fail.
#include "common/base/error.h"
#include "common/render/device.h"
#include "tests/support/unit.h"

static bool fail_to_copy(void *device, JvTarget to, JvTarget from, size_t row_bytes, int rows,
                         JvError *error) {
    (void)device, (void)to, (void)from, (void)row_bytes, (void)rows;
    return jv_fail(error, JV_FAILED, "the copy failed");
}

static void colors_that_did_not_arrive_are_sent_again(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    static JvTables tables;
    JvBackend failing = jv_cpu_backend;
    failing.copy = fail_to_copy;
    JvDevice device = {.backend = &jv_cpu_backend}, broken = {.backend = &failing};
    JvPlan plan = {0};
    JvError error;
    jv_scene_default(&scene);
    assert_true(jv_tables_attach(&tables, &device, &scene, &plan, 0, &error));

    scene.coloring = JV_COLORING_BOOK;
    assert_false(jv_tables_attach(&tables, &broken, &scene, &plan, 0, &error));
    assert_true(jv_tables_attach(&tables, &device, &scene, &plan, 0, &error));
    const uint32_t red = 0xff0000ff;
    assert_int_equal(color_of(&plan.shading.colors, JV_PART_INSIDE, 0), red);
    jv_tables_release(&tables, &device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_that_did_not_arrive_are_sent_again),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
