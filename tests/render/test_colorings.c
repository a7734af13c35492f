// On every back end, each colouring shows what it says, whatever the arithmetic.
#include <math.h>
#include <stdlib.h>

#include "tests/support/backend.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"

static const JvPass colors = {.output = JV_OUTPUT_RGBA};
static const JvPass records = {.output = JV_OUTPUT_RECORDS};

static JvScene scene;

static uint32_t word_of_point(double complex z, JvPass pass) {
    scene_change(&scene, "size = 1x1; samples = 1; center = %.17g%+.17gi", creal(z), cimag(z));
    Drawing drawing = drawing_of(backend_renderer(), &scene, pass);
    uint32_t word = *(uint32_t *)drawing.pixels;
    free(drawing.pixels);
    return word;
}

static JvPart part_of(uint32_t record) {
    return (JvPart)((record >> 24) - 1);
}

static int gap_between(uint32_t a, uint32_t b) {
    return drawing_color_gap((uint8_t *)&a, (uint8_t *)&b);
}

static void no_colouring_has_a_seam_where_the_arithmetic_changes(void **state) {
    (void)state;
    const char *const views[] = {
        "c = i; center = -i; radius = 0.01",
        "c = -0.122561+0.744862i; center = -0.276+0.48i; radius = 0.02",
        "c = 0.25; center = 0.1+0.5i; radius = 0.4; iterations = 500",
        "power = 5; c = 0.8+0.4i",
        "set = mandelbrot; center = -0.16+1.035i; radius = 0.03; iterations = 500",
    };
    for (int i = 0; i < COUNT(views); i++)
        for (JvColoring coloring = 0; coloring <= JV_COLORING_BOOK; coloring++) {
            scene_from(&scene, "size = 40x24; samples = 1; arithmetic = double");
            scene_change(&scene, "%s", views[i]);
            scene.coloring = coloring;
            Drawing exact = drawing_of(backend_renderer(), &scene, colors);
            scene.arithmetic = JV_ARITHMETIC_FLOAT;
            drawing_expect_near(&exact, drawing_of(backend_renderer(), &scene, colors), &scene);
            scene.arithmetic = JV_ARITHMETIC_PERTURBED;
            drawing_expect_near(&exact, drawing_of(backend_renderer(), &scene, colors), &scene);
            free(exact.pixels);
        }
}

// The palette goes on by 0.15 of a turn for each unit of the level, and a count of 4 has level 1.
static double level_of_point(double complex z) {
    uint32_t record = word_of_point(z, records);
    assert_int_equal(part_of(record), JV_PART_MAIN);
    return ((double)(record & 0xffffff) - JV_POSITION_OF_ORIGIN) / JV_POSITION_ONE;
}

static void the_plane_between_the_pieces_of_dust_looks_like_the_background(void **state) {
    (void)state;
    const char *const values[] = {"0.26", "0.251", "0.2501", "0.2500000005", "-0.75+0.00001i"};
    for (int i = 0; i < COUNT(values); i++) {
        scene_from(&scene, "");
        scene_change(&scene, "c = %s", values[i]);
        assert_true(fabs(level_of_point(0.1) - level_of_point(1.5 + I)) < 0.8);
    }
}

static void each_petal_has_a_hue_of_its_own(void **state) {
    (void)state;
    const double complex fixed_point = cexp(2 * M_PI * I * 2 / 5) / 2;
    const char *const ways[] = {"", "iterations = 5000", "kernel = textbook",
                                "arithmetic = perturbed"};
    int first_hues[40];
    for (int way = 0; way < COUNT(ways); way++) {
        scene_from(&scene, "c = cardioid 2/5");
        scene_change(&scene, "%s", ways[way]);
        int hues[COUNT(first_hues)], changes = 0;
        for (int i = 0; i < COUNT(hues); i++) {
            uint32_t record =
                word_of_point(fixed_point + 0.02 * cexp(2 * M_PI * I * i / 40), records);
            assert_int_equal(part_of(record), JV_PART_INSIDE);
            hues[i] = (int)(record & 0xffffff) / JV_INSIDE_LEVELS;
            first_hues[i] = way == 0 ? hues[i] : first_hues[i];
            assert_int_equal(hues[i], first_hues[i]);
        }
        for (int i = 0; i < COUNT(hues); i++)
            changes += hues[i] != hues[(i + 1) % COUNT(hues)];
        assert_int_equal(changes, 5);
    }
}

// The fixed point -1/2 has a petal on either side, however soon an orbit is seen to be in one.
static void a_petal_has_one_hue_all_over(void **state) {
    (void)state;
    scene_from(&scene, "c = -0.75; center = -0.4; radius = 0.06; size = 24x24; samples = 1");
    Drawing drawing = drawing_of(backend_renderer(), &scene, records);
    uint32_t right = *(uint32_t *)drawing.pixels / JV_INSIDE_LEVELS;
    for (int i = 0; i < 24 * 24; i++)
        assert_int_equal(((uint32_t *)drawing.pixels)[i] / JV_INSIDE_LEVELS, right);
    free(drawing.pixels);
    scene_change(&scene, "center = -0.6");
    drawing = drawing_of(backend_renderer(), &scene, records);
    for (int i = 0; i < 24 * 24; i++)
        assert_int_equal(((uint32_t *)drawing.pixels)[i] / JV_INSIDE_LEVELS, right ^ 1);
    free(drawing.pixels);
}

// The set of c = -100000 is four specks, two at each of +-316.
static void dust_that_is_thinner_than_a_pixel_shows_as_points(void **state) {
    (void)state;
    scene_from(&scene, "c = -100000; bailout = 1e5; radius = 200; size = 321x181");
    Drawing drawing = drawing_of(backend_renderer(), &scene, colors);
    const uint8_t *background = drawing_at(&drawing, 160, 10);
    assert_true(drawing_color_gap(drawing_at(&drawing, 160 + 143, 90), background) > 150);
    assert_true(drawing_color_gap(drawing_at(&drawing, 160 - 143, 90), background) > 150);
    assert_true(drawing_color_gap(drawing_at(&drawing, 160 + 120, 90), background) < 20);
    free(drawing.pixels);
}

// A line is as wide as the picture's one pixel.
static void expect_distance(double complex z, double distance) {
    scene_change(&scene, "radius = %.17g", distance / 8);
    for (scene.arithmetic = JV_ARITHMETIC_FLOAT; scene.arithmetic <= JV_ARITHMETIC_PERTURBED;
         scene.arithmetic++) {
        double position = (double)(word_of_point(z, records) & 0xffffff) - JV_POSITION_OF_ORIGIN;
        double lines = sqrt((exp2(position / JV_POSITION_ONE) - 1) / JV_DISTANCE_SCALE);
        if (!(fabs(lines - 4) < 0.1))
            fail_msg("%g%+gi is %g lines from the set, not 4", creal(z), cimag(z), lines);
    }
}

// The estimate is G / |G'| for the potential G = ln |w|. For c = 0, w is z; for c = -2, z = w +
// 1/w.
static void the_distance_estimate_follows_its_formula(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 14; i++) {
        double size = 1 + pow(10, random_between(&seed, -2, 0));
        double complex w = size * random_direction(&seed);
        scene_from(&scene, "c = 0; coloring = distance");
        scene.power = 2 + i % 7;
        expect_distance(w, size * log(size));
        scene_from(&scene, "c = -2; coloring = distance");
        expect_distance(w + 1 / w, cabs(w - 1 / w) * log(size));
    }
}

// For c = 0, the size of a point that escapes at step n. `within` is from 0 to 1.
static double size_in_band(int n, double within) {
    return pow(256, exp2(within - n));
}

static void a_band_has_one_colour_and_the_next_has_another(void **state) {
    (void)state;
    scene_from(&scene, "c = 0; coloring = bands");
    uint32_t last = 0;
    for (int n = 3; n < 10; n++) {
        uint32_t color = word_of_point(size_in_band(n, 0.1), colors);
        assert_int_equal(word_of_point(size_in_band(n, 0.9) * I, colors), color);
        assert_true(gap_between(color, last) > 4);
        last = color;
    }
}

static void binary_shades_the_points_that_escape_below_the_real_axis(void **state) {
    (void)state;
    scene_from(&scene, "c = 0; coloring = binary");
    for (int n = 1; n < 4; n++)
        for (int cell = 0; cell < 2 << n; cell++) {
            double complex z = size_in_band(n, 0.5) * cexp(I * M_PI * (cell + 0.5) / (1 << n));
            assert_int_equal(part_of(word_of_point(z, records)),
                             cell % 2 ? JV_PART_SHADED : JV_PART_MAIN);
        }
}

static void the_rabbits_three_ears_differ(void **state) {
    (void)state;
    const double complex c = -0.122561 + 0.744862 * I;
    const double complex cycle[] = {0, c, c * c + c};
    scene_from(&scene, "c = -0.122561+0.744862i");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(part_of(word_of_point(cycle[i], records)), JV_PART_INSIDE);
        assert_true(gap_between(word_of_point(cycle[i], colors),
                                word_of_point(cycle[(i + 1) % 3], colors)) > 24);
    }
}

// At the lowest density, every count has the colour at the offset.
static void a_palette_passes_through_its_colours_and_joins_its_ends(void **state) {
    (void)state;
    const uint32_t pixels[] = {0xff302080, 0xff40c060, 0xffd09070, 0xffa0a0a0};
    scene_from(&scene, "density = 1e-6; palette = #802030,#60c040,#7090d0,#a0a0a0");
    for (int quarters = -4; quarters <= 4; quarters++)
        for (int side = -1; side <= 1; side++) {
            scene.offset = quarters / 4.0 + side * 1e-4;
            assert_in_range(gap_between(word_of_point(3, colors), pixels[quarters & 3]), 0, 2);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plane_between_the_pieces_of_dust_looks_like_the_background),
        cmocka_unit_test(each_petal_has_a_hue_of_its_own),
        cmocka_unit_test(a_petal_has_one_hue_all_over),
        cmocka_unit_test(dust_that_is_thinner_than_a_pixel_shows_as_points),
        cmocka_unit_test(no_colouring_has_a_seam_where_the_arithmetic_changes),
        cmocka_unit_test(the_distance_estimate_follows_its_formula),
        cmocka_unit_test(a_band_has_one_colour_and_the_next_has_another),
        cmocka_unit_test(binary_shades_the_points_that_escape_below_the_real_axis),
        cmocka_unit_test(the_rabbits_three_ears_differ),
        cmocka_unit_test(a_palette_passes_through_its_colours_and_joins_its_ends),
    };
    return backend_run_each(tests, COUNT(tests));
}
