// The kernels' logarithms, in float, against the C library's.
#include <float.h>

#define JV_ARITHMETIC float
#include "common/kernel/lanes.h"
#include "tests/support/unit.h"

// The promised error is that of the method. Rounding the result to a float adds to it.
static void expect_near_log2(float actual, float x, double promised) {
    double exact = log2((double)x);
    if (!(fabs(actual - exact) <= promised + fabs(exact) * FLT_EPSILON / 2))
        fail_msg("log2(%.9g) is %.9g, not %.9g", x, exact, actual);
}

static void logarithms_are_as_good_as_promised_for_every_size(void **state) {
    (void)state;
    for (Int bits = real_bits(FLT_MIN); bits < real_bits(FLT_MAX); bits += 1999) {
        float x = real_from_bits(bits);
        expect_near_log2(lanes_log2(x), x, 2e-7);
        expect_near_log2(lanes_rough_log2(x), x, 3e-4);
        if (x >= 1)
            expect_near_log2(ldexpf(lanes_crude_log2(x), -CRUDE_LOG2_BITS), x, 0.008);
    }
}

static void powers_of_two_are_exact(void **state) {
    (void)state;
    for (int exponent = FLT_MIN_EXP - 1; exponent < FLT_MAX_EXP; exponent++) {
        assert_true(lanes_log2(ldexpf(1, exponent)) == (float)exponent);
        assert_true(lanes_rough_log2(ldexpf(1, exponent)) == (float)exponent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logarithms_are_as_good_as_promised_for_every_size),
        cmocka_unit_test(powers_of_two_are_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
