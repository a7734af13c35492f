// Adding steps to a tour file, and keeping a tour for --resume.
#include <unistd.h>

#include "common/files/atomic_file.h"
#include "common/files/scene_file.h"
#include "tests/support/scene_set.h"
#include "tests/support/tours.h"
#include "viewer/app/source.h"

static char folder[] = "/tmp/juliaview-test-XXXXXX";
static const char NAME[] = "a\n.tour";
static JvScene scene, loaded;
static JvError error;

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) || setenv("XDG_STATE_HOME", folder, 1);
}

static int remove_folder(void **state) {
    (void)state;
    remove(NAME);
    remove("juliaview/last.scene");
    remove("juliaview/last.notes");
    return remove("juliaview") || remove(folder);
}

static void start_with(const char *text) {
    jv_scene_default(&scene);
    remove(NAME);
    assert_true(!text || jv_atomic_file_save(NAME, text, strlen(text), &error));
}

static void assert_file_is(const char *expected) {
    size_t size = 0;
    char *text = jv_scene_file_get_text(NAME, &size, &error);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_appends_as(int expected) {
    int index = -1;
    if (!jv_tour_file_append(NAME, &scene, &index, &error))
        fail_msg("%s", error.message);
    assert_int_equal(index, expected);
    JvTour *tour = source_load(&(Source){.file = NAME}, &error);
    assert_int_equal(jv_tour_count(tour), expected + 1);
    tour_get(tour, index, &loaded);
    assert_true(jv_settings_equal(&loaded, &scene));
    jv_tour_destroy(tour);
}

static void each_added_step_reopens_as_its_view(void **state) {
    (void)state;
    static const char *const changes[] = {
        "size = 640x480",    "center = 0.5+0.1i", "radius = 1e-30", "c = -0.81+0.15i",
        "caption = 'a' # b", "caption =",         "power = 3",      "power = 3"};
    start_with(nullptr);
    for (int i = 0; i < COUNT(changes); i++) {
        scene_set(&scene, changes[i]);
        assert_appends_as(i);
    }
}

static void after_a_step_that_follows_the_set_the_whole_view_is_written(void **state) {
    (void)state;
    start_with("c = i\ncenter = i\nradius = 1e-9\n[step]\n[step]\nc = 0.001+i\n");
    scene_set(&scene, "c = 0.001+i");
    scene_set(&scene, "center = i"); // As written, but not where following leads.
    scene_set(&scene, "radius = 1e-9");
    assert_appends_as(2);
}

static void the_users_text_stays_and_only_what_differs_is_added(void **state) {
    (void)state;
    start_with("\ufeff# Mine\r\nRADIUS=2 # wide");
    scene_set(&scene, "radius = 2");
    scene_set(&scene, "density = 3");
    assert_appends_as(1);
    assert_file_is(
        "\ufeff# Mine\r\nRADIUS=2 # wide\r\n\r\n[step]\r\n\r\n[step]\r\ndensity = 3\r\n");
    start_with("");
    assert_appends_as(0);
}

static void a_file_that_is_wrong_or_no_tour_is_left_alone(void **state) {
    (void)state;
    int index = 0;
    start_with("[step]\nradius = none\n");
    assert_false(jv_tour_file_append(NAME, &scene, &index, &error));
    assert_contains(error.message, "line 2");
    assert_file_is("[step]\nradius = none\n");
    assert_false(jv_tour_file_append("a.png", &scene, &index, &error));
    assert_false(jv_tour_file_append("a.par", &scene, &index, &error));
}

static void keep(const Source *source, int step) {
    JvTour *tour = source_load(source, &error);
    assert_true(source_keep(source, tour, step, &scene, &error));
    jv_tour_destroy(tour);
}

static void the_tour_is_recalled_from_anywhere_until_a_lone_view_is_kept(void **state) {
    (void)state;
    start_with("[step]\n[step]\n[step]\n");
    Source kept = {.file = NAME, .preset = "rabbit", .settings = {"mandelbrot"}}, recalled = {0};
    keep(&kept, 2);
    int step = 0;
    char *notes = source_recall(&recalled, &step);
    assert_int_equal(step, 2);
    assert_true(recalled.file[0] == '/' && access(recalled.file, R_OK) == 0);
    assert_string_equal(recalled.preset, "rabbit");
    assert_string_equal(recalled.settings[0], "mandelbrot");
    free(notes);
    keep(&(Source){0}, 0);
    assert_null(source_recall(&recalled, &step));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_added_step_reopens_as_its_view),
        cmocka_unit_test(after_a_step_that_follows_the_set_the_whole_view_is_written),
        cmocka_unit_test(the_users_text_stays_and_only_what_differs_is_added),
        cmocka_unit_test(a_file_that_is_wrong_or_no_tour_is_left_alone),
        cmocka_unit_test(the_tour_is_recalled_from_anywhere_until_a_lone_view_is_kept),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
