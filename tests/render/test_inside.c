// On `auto`, no pixel that escapes is painted as inside, on each back end.
// Long test: it follows orbits near parabolic points, on every back end.
#include <math.h>
#include <stdlib.h>

#include "common/render/colors.h"
#include "tests/support/backend.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/truth.h"

static JvScene scene;

// An undecided pixel's count is NaN. The caller frees the pixels.
static Drawing draw_counts(void) {
    return drawing_of(backend_renderer(), &scene,
                      (JvPass){.output = JV_OUTPUT_COUNTS, .mark_undecided = true});
}

typedef struct {
    double inside, undecided; // Shares of the pixels.
    double lowest, highest;   // Of the counts.
} Shares;

static Shares shares_of(const Drawing *drawing) {
    Shares shares = {.lowest = INFINITY};
    int pixels = drawing->width * drawing->height;
    for (int i = 0; i < pixels; i++) {
        double count = ((const double *)drawing->pixels)[i];
        shares.inside += isinf(count) != 0;
        shares.undecided += isnan(count) != 0;
        shares.lowest = fmin(shares.lowest, count);
        shares.highest = isfinite(count) ? fmax(shares.highest, count) : shares.highest;
    }
    shares.inside /= pixels;
    shares.undecided /= pixels;
    return shares;
}

static Shares shares_for(const char *settings) {
    scene_from(&scene, "size = 48x28");
    scene_change(&scene, "%s", settings);
    Drawing drawing = draw_counts();
    Shares shares = shares_of(&drawing);
    free(drawing.pixels);
    return shares;
}

static void dust_beside_a_parabolic_set_has_no_interior(void **state) {
    (void)state;
    const char *const scenes[] = {"c = -0.75+0.00001i",   "c = 0.2500000005",
                                  "c = 0.2500000001",     "c = -1.25+0.00001i",
                                  "c = 0.25000000000001", "power = 3; c = 0.38490018"};
    for (int i = 0; i < COUNT(scenes); i++) {
        Shares shares = shares_for(scenes[i]);
        assert_true(shares.inside == 0 && shares.undecided < 0.002 && shares.highest > 5e4);
    }
}

// Each c is just outside the cusp of a copy that is under 1e-10 across.
static void rounding_makes_no_interior_beside_a_small_copy(void **state) {
    (void)state;
    const char *const scenes[] = {"c = -1.99999647033416713798; radius = 9.2e-7",
                                  "c = -1.9239046214856092825105068718; radius = 1.1e-6"};
    for (int i = 0; i < COUNT(scenes); i++) {
        scene_from(&scene, scenes[i]);
        scene.size = (JvSize){12, 8};
        Drawing drawing = draw_counts();
        assert_true(shares_of(&drawing).inside == 0);
        drawing_expect_truth(drawing, &scene, 6, 100000);
    }
}

// The passage takes pi / 1e-6 steps, which is more than a pixel has moves.
static void a_view_too_small_to_jump_takes_bla_steps_through_the_gate(void **state) {
    (void)state;
    Shares shares = shares_for("c = -0.75+0.000001i; center = 0.1+0.1i; radius = 1e-14");
    assert_true(shares.inside + shares.undecided == 0 && fabs(shares.lowest - M_PI * 1e6) < 10);
}

static void a_draft_borrows_no_orbits_that_lack_what_a_gate_needs(void **state) {
    (void)state;
    const char *view = "c = 0.250000001; center = -0.5+1.000000000499999999875i; radius = 1e-13; "
                       "size = 24x14; iterations = 5000";
    JvRenderer *renderer = drawing_open(backend_machine());
    scene_from(&scene, view);
    drawing_plan(renderer, &scene);
    scene.iterations = JV_AUTO;
    drawing_plan_draft(renderer, &scene);
    Drawing drawing = drawing_of_planned(renderer, &scene, (JvPass){.output = JV_OUTPUT_COUNTS});
    assert_true(shares_of(&drawing).highest > 90000);
    free(drawing.pixels);
    jv_renderer_close(renderer);
}

// At -3/4 + ei the count is about pi / e, and at 1/4 + e about pi / sqrt(e).
static void deep_views_of_the_neck_and_the_cusp_have_the_counts_that_give_pi(void **state) {
    (void)state;
    Shares neck = shares_for("set = mandelbrot; center = -0.75+0.0001i; radius = 1e-14");
    assert_true(neck.inside + neck.undecided == 0);
    assert_true(neck.lowest > 31419.3 && neck.highest < 31419.5);
    Shares cusp = shares_for("set = mandelbrot; center = 0.25000001; radius = 1e-15");
    assert_true(cusp.inside + cusp.undecided == 0);
    assert_true(cusp.lowest > 31416.3 && cusp.highest < 31416.5);
}

static void the_channel_between_the_petals_is_open(void **state) {
    (void)state;
    Shares shares = shares_for("c = 0.25; center = 0.5001; radius = 1e-6; size = 180x180");
    assert_true(shares.undecided == 0 && fabs(1 - shares.inside - 0.022) < 0.003);
}

static void counts_after_jumps_are_the_true_ones(void **state) {
    (void)state;
    const char *const scenes[] = {
        "c = 0.2500001", "c = -0.75+0.0003i", "c = -1.7499999; radius = 0.1",
        "c = cardioid 2/5; center = -0.391+0.29i; radius = 0.1", "power = 4; c = 0.4724705"};
    for (int i = 0; i < 2 * COUNT(scenes); i++) {
        scene_from(&scene, scenes[i / 2]);
        scene_change(&scene, "size = 24x14; arithmetic = %s", i % 2 ? "perturbed" : "double");
        drawing_expect_truth(draw_counts(), &scene, 12, 25000);
    }
}

static void every_kind_of_interior_is_proved(void **state) {
    (void)state;
    const char *const scenes[] = {
        "c = 0.25",
        "c = cardioid 2/5",
        "c = cardioid 34/89",
        "c = -1.75; radius = 0.1",
        "power = 5; c = cardioid 1/3",
        "c = siegel",
        "c = -0.7499999",
        "c = -0.7500001",
        "c = bulb 191/499",
        "c = 0.25; center = 0.1; radius = 1e-40",
        "c = siegel; center = 0.3+0.3i; radius = 1e-40",
        "set = mandelbrot; center = -1.75001; radius = 1e-6",
        "set = mandelbrot; power = 3; center = 0.3849; radius = 1e-8",
        "set = mandelbrot; center = -0.1+0.7i; radius = 1e-60",
        // Multipliers that a float cannot tell from size 1.
        "set = mandelbrot; center = -0.7499999; radius = 1e-14",
        "set = mandelbrot; center = -0.7500001; radius = 1e-14",
        "set = mandelbrot; center = -1.25; radius = 1e-12; arithmetic = perturbed; size = 8x2",
        // A bulb of a small copy of the set, and the Julia sets of two values in such a copy.
        "set = mandelbrot; center = -1.99999994484928155278+5.7527e-16i; radius = 1.6e-17",
        "c = -1.99999911758728607115+0.00000000000015778823i; radius = 2.3e-7",
        "c = -1.99999994484928155278+5.7527e-16i; radius = 1e-8",
    };
    for (int i = 0; i < COUNT(scenes); i++) {
        Shares shares = shares_for(scenes[i]);
        if (shares.inside < 0.1 || shares.undecided > 0.002)
            fail_msg("%s: %g inside, %g undecided", scenes[i], shares.inside, shares.undecided);
    }
}

// Every point of this view takes over 100,000,000 steps.
static const char *const UNSETTLED = "set = mandelbrot; center = 0.2500000000000005; "
                                     "radius = 1e-26; size = 4x2; samples = 1";

static void what_is_not_settled_is_grey_and_counted(void **state) {
    (void)state;
    scene_from(&scene, UNSETTLED);
    Drawing colors = drawing_of(backend_renderer(), &scene, (JvPass){0});
    assert_int_equal(jv_renderer_cost(backend_renderer()).undecided, 8);
    Drawing counts =
        drawing_of_planned(backend_renderer(), &scene, (JvPass){.output = JV_OUTPUT_COUNTS});
    for (int i = 0; i < 8; i++) {
        assert_int_equal(((uint32_t *)colors.pixels)[i], JV_UNDECIDED_COLOR);
        assert_true(isinf(((double *)counts.pixels)[i]));
    }
    free(colors.pixels);
    free(counts.pixels);
}

static void what_outlasts_a_forced_limit_is_inside(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        scene_from(&scene, UNSETTLED);
        scene_change(&scene, "iterations = 1000; kernel = %s; arithmetic = %s",
                     i % 2 ? "tuned" : "textbook", i / 2 ? "double" : "perturbed");
        Drawing drawing = draw_counts();
        assert_true(shares_of(&drawing).inside == 1);
        free(drawing.pixels);
    }
}

static void the_simple_kernels_prove_the_interior_too(void **state) {
    (void)state;
    Shares dust = shares_for("c = 0.25000000000001; kernel = unrolled; size = 12x8");
    assert_true(dust.inside == 0 && dust.undecided > 0.2);
    Shares petals = shares_for("c = -0.75; kernel = textbook");
    assert_true(petals.inside > 0.2 && petals.undecided == 0);
    Shares cubic = shares_for("set = mandelbrot; power = 3; kernel = unrolled");
    assert_true(cubic.inside > 0.2 && cubic.undecided < 0.01);
}

// A passage takes from about 3,000 to 30,000 steps there.
static double complex near_parabolic_c(uint64_t *seed, int power, double *distance) {
    static const int roots[][2] = {{0, 1}, {1, 2}, {1, 3}, {1, 4}, {2, 5}, {3, 7}};
    const int *root = ONE_OF(seed, roots);
    double slowness = pow(10, random_between(seed, -4, -3));
    bool on_disc = power == 2 && root[0] > 0 && random_below(seed, 2);
    double complex c = on_disc ? cexp(2 * M_PI * I * root[0] / root[1]) / 4 - 1
                               : bulb_c(power, root[0], root[1], 0);
    *distance = root[0] == 0 ? slowness * slowness : slowness / root[1];
    return c + *distance * random_direction(seed);
}

static void choose_near_parabolic_view(uint64_t *seed, bool julia, bool deep) {
    int power = JV_MIN_POWER + (random_below(seed, 2) ? random_below(seed, 7) : 0);
    double distance = 0;
    double complex c = near_parabolic_c(seed, power, &distance);
    double complex center = julia ? random_point_of_set(seed, power, c) : c;
    double radius = deep ? 1e-14 : julia ? 0.5 : distance / 2;
    scene_from(&scene, julia ? "size = 32x20" : "set = mandelbrot; size = 12x8");
    scene_change(&scene, "power = %d; c = %.17g%+.17gi; center = %.17g%+.17gi; radius = %.3g",
                 power, creal(c), cimag(c), creal(center), cimag(center), radius);
}

// The ones that are most in doubt are beside a pixel that is not inside, so those go first.
static void expect_inside_never_escapes(const Drawing *drawing, int pixels, int horizon) {
    for (int i = 0; i < 2 * drawing->width * drawing->height && pixels > 0; i++) {
        int column = i % drawing->width, row = i / drawing->width % drawing->height;
        bool on_edge = column > 0 && !isinf(drawing_count(drawing, column - 1, row));
        if (!isinf(drawing_count(drawing, column, row)) ||
            on_edge != (i < drawing->width * drawing->height))
            continue;
        pixels--;
        if (!isinf(truth_count(&scene, horizon, column, row))) {
            scene_print(&scene);
            fail_msg("pixel (%d, %d) escapes", column, row);
        }
    }
}

static void expect_same_under_far_higher_limit(const Drawing *drawing) {
    int pixels = drawing->width * drawing->height;
    scene.iterations = (int)fmin(64 * fmax(shares_of(drawing).highest, 1000), JV_MAX_ITERATIONS);
    Drawing forced = draw_counts();
    int changed = 0;
    for (int i = 0; i < pixels; i++) {
        double before = ((double *)drawing->pixels)[i], after = ((double *)forced.pixels)[i];
        changed += isfinite(before) ? !(fabs(after - before) <= 0.5) : isfinite(after);
    }
    free(forced.pixels);
    if (changed >= 0.002 * pixels) {
        scene_print(&scene);
        fail_msg("%d of %d pixels change", changed, pixels);
    }
}

static void views_near_parabolic_points_are_right(void **state) {
    (void)state;
    uint64_t seed = 12;
    for (int i = 0; i < 32; i++) {
        choose_near_parabolic_view(&seed, i % 2, i / 2 % 2);
        Drawing drawing = draw_counts();
        expect_inside_never_escapes(&drawing, 2, 60000);
        expect_same_under_far_higher_limit(&drawing);
        free(drawing.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dust_beside_a_parabolic_set_has_no_interior),
        cmocka_unit_test(rounding_makes_no_interior_beside_a_small_copy),
        cmocka_unit_test(a_view_too_small_to_jump_takes_bla_steps_through_the_gate),
        cmocka_unit_test(a_draft_borrows_no_orbits_that_lack_what_a_gate_needs),
        cmocka_unit_test(deep_views_of_the_neck_and_the_cusp_have_the_counts_that_give_pi),
        cmocka_unit_test(the_channel_between_the_petals_is_open),
        cmocka_unit_test(counts_after_jumps_are_the_true_ones),
        cmocka_unit_test(every_kind_of_interior_is_proved),
        cmocka_unit_test(what_is_not_settled_is_grey_and_counted),
        cmocka_unit_test(what_outlasts_a_forced_limit_is_inside),
        cmocka_unit_test(the_simple_kernels_prove_the_interior_too),
        cmocka_unit_test(views_near_parabolic_points_are_right),
    };
    return backend_run_each(tests, COUNT(tests));
}
