// Tests of the command line that reopens a scene.
#include <stdlib.h>

#include "tests/support/scene_set.h"
#include "tests/support/tours.h"
#include "viewer/app/command_line.h"

static void assert_prints(const char *program, const JvScene *scene, const char *expected) {
    char *line;
    size_t size;
    FILE *stream = open_memstream(&line, &size);
    command_line_print(stream, program, scene);
    fclose(stream);
    assert_string_equal(line, expected);
    free(line);
}

static void it_names_only_what_is_not_at_its_default(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    assert_prints("build/juliaview", &scene, "build/juliaview\n");
    jv_complex_copy(&scene.c,
                    &(JvComplex){{.text = "-1"}, {.text = "1.0000000000000000000000001e-25"}});
    scene.iterations = 500;
    assert_prints("juliaview", &scene,
                  "juliaview -c -1+1.0000000000000000000000001e-25i --iterations 500\n");
}

static void it_names_a_default_view_that_cuts_off_the_set(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene_set(&scene, "c = -2"); // The set is the segment from -2 to 2.
    assert_prints("jv", &scene, "jv -c -2 --radius 1\n");
    scene_set(&scene, "set = mandelbrot");
    assert_prints("jv", &scene, "jv --set mandelbrot -c -2 --center 0 --radius 1\n");
}

static void it_names_a_default_bailout_that_the_set_is_beyond(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene_set(&scene, "c = -100000");
    assert_prints("jv", &scene, "jv -c -100000 --radius 1 --bailout 256\n");
}

static void the_programs_path_stays_one_word_for_the_shell(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    assert_prints("/it's $HOME/juliaview", &scene, "'/it'\\''s $HOME/juliaview'\n");
}

static void assert_step_prints(const char *file, const JvScene *scene, const char *expected) {
    const Source source = {.file = file, .settings = {"julia"}};
    JvTour *tour = tour_from("[step]\n[step]\nc = -1");
    char *line;
    size_t size;
    FILE *stream = open_memstream(&line, &size);
    command_line_print_step(stream, "jv", &source, tour, 1, scene);
    fclose(stream);
    assert_string_equal(line, expected);
    free(line);
    jv_tour_destroy(tour);
}

static void it_opens_the_tour_at_its_step_unless_the_view_has_wandered(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene_set(&scene, "c = -1");
    scene_set(&scene, "size = 90x60");
    assert_step_prints("-my lesson", &scene,
                       "jv ./'-my lesson' --step 2 --set julia --size 90x60\n");
    scene_set(&scene, "radius = 2");
    assert_step_prints("-my lesson", &scene, "jv -c -1 --radius 2 --size 90x60\n");
}

static void a_name_with_control_characters_is_not_printed(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene_set(&scene, "c = -1");
    assert_step_prints("a\nb.tour", &scene, "jv -c -1\n");
    assert_step_prints("\x1b[2J.tour", &scene, "jv -c -1\n");
    assert_step_prints("$(урок).tour", &scene, "jv '$(урок).tour' --step 2 --set julia\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_names_only_what_is_not_at_its_default),
        cmocka_unit_test(it_names_a_default_view_that_cuts_off_the_set),
        cmocka_unit_test(it_names_a_default_bailout_that_the_set_is_beyond),
        cmocka_unit_test(the_programs_path_stays_one_word_for_the_shell),
        cmocka_unit_test(it_opens_the_tour_at_its_step_unless_the_view_has_wandered),
        cmocka_unit_test(a_name_with_control_characters_is_not_printed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
