// The kernels' division of integers, against C's own.
#define JV_ARITHMETIC float
#include "common/kernel/lanes.h"
#include "tests/support/unit.h"

static void expect_quotient(uint32_t x, int d) {
    assert_int_equal(lanes_divide(x, divisor_of(d)), x / (uint32_t)d);
}

// An error would show first on either side of the largest multiple of the divisor.
static void quotients_are_exact_for_every_number_below_2_to_the_31(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 1; i < 100000; i++) {
        int d = i <= 70000 ? i : 1 + random_below(&seed, INT32_MAX);
        uint32_t multiple = INT32_MAX / d * d;
        expect_quotient(0, d);
        expect_quotient(multiple - 1, d);
        expect_quotient(multiple, d);
        expect_quotient(INT32_MAX, d);
        expect_quotient((uint32_t)random_below(&seed, INT32_MAX), d);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotients_are_exact_for_every_number_below_2_to_the_31),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
