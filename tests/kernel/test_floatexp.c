// Floatexp numbers, with a float's mantissa, against MPC.
#include <float.h>

#include <mpc.h>

#define JV_ARITHMETIC float
#include "common/kernel/floatexp.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

enum { PRECISION = 200, TRIALS = 1000 };

static mpc_t a, b, exact;

static void set_number(mpc_t number, double re, double im, int exponent) {
    mpc_set_d_d(number, re, im, MPC_RNDNN);
    mpc_mul_2si(number, number, exponent, MPC_RNDNN);
}

// Also sets `same` to it.
static FloatExp random_floatexp(uint64_t *seed, int exponent, mpc_t same) {
    float re = (float)(random_between(seed, -1, 1) * exp2(random_between(seed, -20, 20)));
    float im = (float)(random_between(seed, -1, 1) * exp2(random_between(seed, -20, 20)));
    set_number(same, re, im, exponent);
    return floatexp_of(re, im, exponent);
}

// The error may be so many roundings of a number of size 2^exponent.
static void expect_exact(FloatExp z, int exponent, double roundings) {
    float larger = fmaxf(fabsf(z.re), fabsf(z.im));
    assert_true(larger >= 1 && larger < 2);
    mpc_mul_2si(exact, exact, -exponent, MPC_RNDNN);
    double re = mpfr_get_d(mpc_realref(exact), MPFR_RNDN) - ldexp(z.re, z.exponent - exponent);
    double im = mpfr_get_d(mpc_imagref(exact), MPFR_RNDN) - ldexp(z.im, z.exponent - exponent);
    assert_true(hypot(re, im) <= roundings * FLT_EPSILON);
}

static void products_and_powers_are_right_far_beyond_the_range_of_a_double(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        FloatExp x = random_floatexp(&seed, random_below(&seed, 80000) - 40000, a);
        FloatExp y = random_floatexp(&seed, random_below(&seed, 80000) - 40000, b);
        FloatExp z = floatexp_multiply(x, y);
        mpc_mul(exact, a, b, MPC_RNDNN);
        expect_exact(z, z.exponent, 4);

        int power = 1 + i % 8;
        z = floatexp_power(x, power);
        mpc_pow_si(exact, a, power, MPC_RNDNN);
        expect_exact(z, z.exponent, 4 * (power - 1));

        z = floatexp_scale(x, -7);
        mpc_mul_si(exact, a, -7, MPC_RNDNN);
        expect_exact(z, z.exponent, 2);
    }
}

static void sums_are_right_however_far_apart_the_sizes_are(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        int gap = i % 2 ? 10 : 400;
        FloatExp x = random_floatexp(&seed, -30000, a);
        FloatExp y = random_floatexp(&seed, -30000 + random_below(&seed, 2 * gap) - gap, b);
        mpc_add(exact, a, b, MPC_RNDNN);
        expect_exact(floatexp_add(x, y), x.exponent > y.exponent ? x.exponent : y.exponent, 2);
    }
}

static void zero_adds_nothing_and_stays_zero(void **state) {
    (void)state;
    FloatExp tiny = floatexp_of(1.5F, -1, -100000);
    FloatExp zeros[] = {floatexp_of(0, 0, 50), floatexp_add(tiny, floatexp_scale(tiny, -1)),
                        floatexp_power(floatexp_of(0, 0, 0), 8),
                        floatexp_multiply(tiny, floatexp_of(0, 0, 0))};
    for (int i = 0; i < COUNT(zeros); i++) {
        assert_true(zeros[i].re == 0 && zeros[i].im == 0);
        FloatExp sum = floatexp_add(zeros[i], tiny);
        assert_true(sum.re == 1.5F && sum.im == -1 && sum.exponent == -100000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_and_powers_are_right_far_beyond_the_range_of_a_double),
        cmocka_unit_test(sums_are_right_however_far_apart_the_sizes_are),
        cmocka_unit_test(zero_adds_nothing_and_stays_zero),
    };
    mpc_init2(a, PRECISION);
    mpc_init2(b, PRECISION);
    mpc_init2(exact, PRECISION);
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    mpc_clear(a);
    mpc_clear(b);
    mpc_clear(exact);
    return failures;
}
