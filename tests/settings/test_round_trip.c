// Whatever is printed parses back the same: seeded scenes and tours.
#include "common/settings/scene_text.h"
#include "tests/support/tours.h"

enum { MOST_STEPS = 6 };

static double random_fraction(uint64_t *seed) {
    return (1.0 + random_below(seed, 1000000)) / 1000003;
}

static void randomise_complex(JvComplex *number, uint64_t *seed) {
    for (int part = 0; part < 2; part++) {
        double sign = random_below(seed, 3) - 1;
        double value = sign * random_fraction(seed);
        jv_decimal_from_double(part ? &number->im : &number->re,
                               ldexp(value, 20 - random_below(seed, 90)));
    }
}

static void randomise(JvScene *scene, uint64_t *seed) {
    randomise_complex(&scene->c, seed);
    randomise_complex(&scene->center, seed);
    jv_decimal_from_double(&scene->radius, ldexp(random_fraction(seed), -random_below(seed, 900)));
    scene->set = (JvSet)random_below(seed, 2);
    scene->power = 2 + random_below(seed, 7);
    scene->rotation = 720 * random_fraction(seed) - 360;
    scene->iterations = random_below(seed, 2) * random_below(seed, JV_MAX_ITERATIONS);
    scene->bailout = 2 / random_fraction(seed);
    scene->coloring = (JvColoring)random_below(seed, JV_COLORING_COUNT);
    uint32_t colors[JV_MAX_PALETTE_COLORS];
    int count = 2 + random_below(seed, JV_MAX_PALETTE_COLORS - 1);
    for (int i = 0; i < count; i++)
        colors[i] = (uint32_t)random_below(seed, 1 << 24);
    jv_palette_set(&scene->palette, colors, count);
    scene->show = (unsigned)random_below(seed, JV_SHOW_AUTO + 1);
    static const JvComplex none;
    jv_complex_copy(&scene->point, random_below(seed, 2) ? &scene->c : &none);
    jv_complex_copy(&scene->map_center, random_below(seed, 2) ? &scene->center : &none);
    jv_decimal_copy(&scene->map_radius, random_below(seed, 2) ? &scene->radius : &none.re);
    scene->map_rotation = 360 * random_fraction(seed);
    scene->rays = (JvAngles){.count = random_below(seed, JV_MAX_RAYS + 1)};
    for (int i = 0; i < scene->rays.count; i++)
        scene->rays.angles[i] = (JvAngle){1, JV_MAX_DENOMINATOR - i};
    char caption[32];
    snprintf(caption, sizeof caption, "\"z²\" = #%d ", random_below(seed, 100));
    jv_caption_set(&scene->caption, caption);
    scene->follow = (JvAnswer)random_below(seed, 2);
    scene->density = 10 * random_fraction(seed);
    scene->offset = -random_fraction(seed);
    scene->samples = random_below(seed, 65);
    scene->size = (JvSize){1 + random_below(seed, 65535), 1 + random_below(seed, 65535)};
    scene->kernel = (JvKernel)random_below(seed, 5);
    scene->block = (JvSize){1 + random_below(seed, 32), 1 + random_below(seed, 32)};
    scene->arithmetic = (JvArithmetic)random_below(seed, 4);
}

static void each_setting_comes_back_from_its_value(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        JV_LOCAL_SCENE(scene);
        JV_LOCAL_SCENE(copy);
        JvError error;
        randomise(&scene, &seed);
        jv_scene_default(&copy);
        for (int i = 0; i < jv_setting_count(); i++) {
            char text[JV_VALUE_TEXT_SIZE];
            jv_setting_print(text, jv_setting_at(i), &scene);
            assert_true(jv_setting_parse(jv_setting_at(i), &copy, text, &error));
        }
        assert_true(jv_settings_equal(&scene, &copy));
        assert_true(copy.rotation == scene.rotation && copy.bailout == scene.bailout);
        assert_string_equal(copy.center.im.text, scene.center.im.text);
    }
}

static void a_scene_comes_back_from_its_text(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int trial = 0; trial < 200; trial++) {
        JV_LOCAL_SCENE(scene);
        JV_LOCAL_SCENE(copy);
        JvError error;
        randomise(&scene, &seed);
        char *text = jv_scene_text_print(&scene, &error);
        tour_first_from(text, &copy);
        assert_int_equal(jv_settings_differing(&scene, &copy), 0);
        free(text);
    }
}

// A step as the test meant it: it names some of its scene's settings.
typedef struct {
    JvScene scene;
    JvSettingBits named;
    double seconds, hold;
} Step;

// Frees the old text, and returns the longer one.
static char *add_random_step(char *text, Step *step, bool first, uint64_t *seed) {
    randomise(&step->scene, seed);
    step->named = first ? JV_ALL_SETTINGS : (JvSettingBits)random_below(seed, 1 << 30);
    if (step->named & jv_setting_named("c")) // Or the view would follow the set.
        step->named |= jv_setting_named("center");
    step->seconds = 100 * random_fraction(seed);
    step->hold = random_below(seed, 3);
    JvError error;
    JvGrowingText settings = {0};
    jv_scene_text_append(&settings, &step->scene, step->named);
    char *lines = jv_text_finish(&settings, &error);
    char *longer = jv_text_format("%s[step]\nseconds = %.17g\n%shold = %g\n", text, step->seconds,
                                  lines, step->hold);
    free(lines);
    free(text);
    return longer;
}

static void assert_step_is(JvTour *tour, const Step *steps, int index) {
    JV_LOCAL_SCENE(scene);
    tour_get(tour, index, &scene);
    for (int row = 0; row < jv_setting_count(); row++) {
        const Step *giver = &steps[index];
        while (!(giver->named & jv_setting_bit(jv_setting_at(row))))
            giver--;
        assert_true(jv_setting_equal(jv_setting_at(row), &scene, &giver->scene));
    }
    assert_true(jv_tour_step(tour, index).seconds == steps[index].seconds);
    assert_true(jv_tour_step(tour, index).hold == steps[index].hold);
}

static void each_step_of_a_tour_has_the_values_that_were_named_last(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (int trial = 0; trial < 100; trial++) {
        static Step steps[MOST_STEPS];
        int count = 1 + random_below(&seed, MOST_STEPS);
        char *text = jv_text_format("# A tour\n");
        for (int index = 0; index < count; index++)
            text = add_random_step(text, &steps[index], index == 0, &seed);
        JvTour *tour = tour_from(text);
        assert_int_equal(jv_tour_count(tour), count);
        for (int visit = 0; visit < count; visit++)
            assert_step_is(tour, steps, random_below(&seed, count));
        jv_tour_destroy(tour);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_setting_comes_back_from_its_value),
        cmocka_unit_test(a_scene_comes_back_from_its_text),
        cmocka_unit_test(each_step_of_a_tour_has_the_values_that_were_named_last),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
