// What the calling program has set neither changes the library's results, nor is changed by it.
#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include <mpfr.h>

#include "common/platform/parallel.h"
#include "tests/api/fixture.h"

enum { SIDE = 24 };

typedef struct {
    double at[SIDE][SIDE];
} Counts;

// At a depth that needs MPFR, on a new engine. `check` is also called from inside the call.
static Counts deep_counts(bool (*check)(double, void *)) {
    set("c", "i");
    set("center", "i");
    set("radius", "2.5e-40");
    set("rotation", "12.3");
    Counts counts;
    JvEngine *fresh = jv_engine_create(&(JvEngineOptions){JV_ENGINE_CPU, .threads = 1}, nullptr);
    JvImage image = {&counts, SIDE, SIDE, .format = JV_PIXELS_COUNTS};
    assert_true(jv_render(fresh, scene, &image, &(JvRenderOptions){.progress = check}, nullptr));
    jv_engine_destroy(fresh);
    return counts;
}

static void expect_unmoved(const Counts *expected, bool (*check)(double, void *)) {
    Counts actual = deep_counts(check);
    assert_true(check(1, nullptr));
    assert_memory_equal(expected, &actual, sizeof actual);
}

static bool prints_a_comma(double share, void *user) {
    (void)share, (void)user;
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    return strcmp(text, "0,5") == 0;
}

static void a_german_locale(void **state) {
    (void)state;
    Counts expected = deep_counts(nullptr);
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        skip();
    expect_unmoved(&expected, prints_a_comma);
    assert_true(jv_scene_set_number(scene, "density", 0.285, 0, &error));
    expect_setting("density", "0.285");
    expect_refusal(jv_scene_set_number(scene, "c", 0.5, INFINITY, &error), "0.5+infi");
    setlocale(LC_ALL, "C");
}

static bool mpfr_is_narrow(double share, void *user) {
    (void)share, (void)user;
    return mpfr_get_emin() == -20 && mpfr_get_emax() == 20 && mpfr_get_default_prec() == 7 &&
           mpfr_get_default_rounding_mode() == MPFR_RNDU && mpfr_flags_save() == MPFR_FLAGS_DIVBY0;
}

static void a_narrow_mpfr_range(void **state) {
    (void)state;
    Counts expected = deep_counts(nullptr);
    mpfr_set_emin(-20);
    mpfr_set_emax(20);
    mpfr_set_default_prec(7);
    mpfr_set_default_rounding_mode(MPFR_RNDU);
    mpfr_flags_restore(MPFR_FLAGS_DIVBY0, MPFR_FLAGS_ALL);
    expect_unmoved(&expected, mpfr_is_narrow);
}

static bool rounds_upward(double share, void *user) {
    (void)share, (void)user;
    return fegetround() == FE_UPWARD;
}

static void another_rounding_mode(void **state) {
    (void)state;
    Counts expected = deep_counts(nullptr);
    fesetround(FE_UPWARD);
    expect_unmoved(&expected, rounds_upward);
    fesetround(FE_TONEAREST);
}

static void draw_on_an_own_engine(void *counts, int item) {
    JvEngine *own = jv_engine_create(&ON_CPU, nullptr);
    JvImage image = {(Counts *)counts + item, SIDE, SIDE, .format = JV_PIXELS_COUNTS};
    jv_render(own, scene, &image, nullptr, nullptr);
    jv_engine_destroy(own);
}

static void calls_from_inside_a_parallel_loop(void **state) {
    (void)state;
    enum { CALLS = 4 };
    Counts expected = deep_counts(nullptr);
    Counts actual[CALLS] = {0};
    jv_parallel_for(CALLS, CALLS, draw_on_an_own_engine, actual);
    for (int i = 0; i < CALLS; i++)
        assert_memory_equal(&expected, &actual[i], sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_german_locale),
        API_TEST(a_narrow_mpfr_range),
        API_TEST(another_rounding_mode),
        API_TEST(calls_from_inside_a_parallel_loop),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
