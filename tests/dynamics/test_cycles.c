// The fate of 0 for famous values of c, and the traps about their cycles.
#include <float.h>
#include <math.h>

#include "common/dynamics/cycles.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

static void expect_cycle(int power, double complex c, int period, double complex multiplier) {
    JvFate fate = jv_critical_fate((JvFunction){power, c});
    assert_int_equal(fate.kind, JV_FATE_ATTRACTED);
    assert_int_equal(fate.cycle.period, period);
    assert_true(cabs(fate.cycle.multiplier - multiplier) < 1e-8);
    assert_int_equal(jv_cycle_trap((JvFunction){power, c}, &fate.cycle, DBL_EPSILON).period,
                     period);
}

static void famous_sets_have_their_known_cycles(void **state) {
    (void)state;
    expect_cycle(2, 0, 1, 0);
    expect_cycle(2, -0.5, 1, 1 - sqrt(3));
    expect_cycle(2, -1, 2, 0);
    expect_cycle(2, -0.122561166876654 + 0.744861766619744 * I, 3, 0);
    expect_cycle(2, -1.7548776662467, 3, 0);
    expect_cycle(3, I, 2, 0);
    expect_cycle(8, -1, 2, 0);
    assert_true(cabs(jv_critical_fate((JvFunction){2, -0.5}).cycle.point - (1 - sqrt(3)) / 2) <
                1e-12);
    assert_true(cabs(jv_critical_fate((JvFunction){2, -1.7548776662467}).cycle.point) < 1e-9);
}

static void the_cardioid_and_the_disc_have_the_multipliers_of_their_formulas(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        double size = 1 - pow(10, random_between(&seed, -3, 0));
        double complex multiplier = size * cexp(I * random_between(&seed, 0, 2 * M_PI));
        expect_cycle(2, multiplier / 2 - multiplier * multiplier / 4, 1, multiplier);
        expect_cycle(2, multiplier / 4 - 1, 2, multiplier);
    }
}

static void a_bulb_has_the_period_of_its_fraction(void **state) {
    (void)state;
    const int periods[] = {2, 3, 5, 16, 17, 32, 65};
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++)
        for (int i = 0; i < COUNT(periods); i++) {
            JvFate fate = jv_critical_fate((JvFunction){power, bulb_c(power, 1, periods[i], 0.5)});
            assert_int_equal(fate.kind, JV_FATE_ATTRACTED);
            assert_int_equal(fate.cycle.period, periods[i]);
        }
}

static void there_is_no_trap_without_an_attracting_cycle(void **state) {
    (void)state;
    const double complex values[] = {
        0.25, -0.75, -1.25, -0.3905408702184 - 0.5867879073470 * I, -1.4011551890920506, I, -2};
    for (int i = 0; i < COUNT(values); i++) {
        JvFate fate = jv_critical_fate((JvFunction){2, values[i]});
        assert_int_equal(fate.kind, JV_FATE_UNKNOWN);
        assert_int_equal(jv_cycle_trap((JvFunction){2, values[i]}, &fate.cycle, DBL_EPSILON).period,
                         0);
    }
}

// From 1/4 + e, the orbit takes about pi / sqrt(e) steps to get past 2.
static void zero_escapes_just_outside_the_cusp_after_the_known_time(void **state) {
    (void)state;
    JvFate fate = jv_critical_fate((JvFunction){2, 0.250001});
    assert_int_equal(fate.kind, JV_FATE_ESCAPES);
    assert_in_range(fate.steps, 3138, 3143);
    assert_int_equal(jv_cycle_trap((JvFunction){2, 0.250001}, &fate.cycle, DBL_EPSILON).period, 0);
    assert_int_equal(jv_critical_fate((JvFunction){2, -0.8 + 0.156 * I}).kind, JV_FATE_ESCAPES);
}

static double complex rounded(double complex z, double epsilon) {
    return epsilon == FLT_EPSILON ? (float complex)z : z;
}

// By the maximum principle, it is enough that the rim comes back inside.
static void expect_rim_returns(int power, double complex c, JvTrap trap, double epsilon) {
    double complex center = trap.center.re + trap.center.im * I;
    for (int i = 0; i < 32; i++) {
        double complex z = center + trap.radius * cexp(2 * M_PI * I * i / 32);
        for (int n = 0; n < trap.period; n++) {
            double complex product = z;
            for (int k = 1; k < power; k++)
                product = rounded(product * z, epsilon);
            z = rounded(product + rounded(c, epsilon), epsilon);
        }
        assert_true(cabs(z - center) < trap.radius);
    }
}

static void a_trap_maps_into_itself_rounding_included(void **state) {
    (void)state;
    const int trials = 400;
    uint64_t seed = 2;
    int traps = 0;
    for (int i = 0; i < trials; i++) {
        int power = JV_MIN_POWER + random_below(&seed, JV_MAX_POWER - 1);
        double depth = (i % 4 < 2 ? 1 : -1) * pow(10, random_between(&seed, -2, 0));
        double complex c = bulb_c(power, 1, 2 + random_below(&seed, 32), depth);
        double epsilon = i % 2 ? FLT_EPSILON : DBL_EPSILON;
        JvFate fate = jv_critical_fate((JvFunction){power, c});
        JvTrap trap = jv_cycle_trap((JvFunction){power, c}, &fate.cycle, epsilon);
        if (trap.period) {
            expect_rim_returns(power, c, trap, epsilon);
            traps++;
        }
    }
    assert_true(traps > trials / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(famous_sets_have_their_known_cycles),
        cmocka_unit_test(the_cardioid_and_the_disc_have_the_multipliers_of_their_formulas),
        cmocka_unit_test(a_bulb_has_the_period_of_its_fraction),
        cmocka_unit_test(there_is_no_trap_without_an_attracting_cycle),
        cmocka_unit_test(zero_escapes_just_outside_the_cusp_after_the_known_time),
        cmocka_unit_test(a_trap_maps_into_itself_rounding_included),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
