// Tests of how `bench` compares the counts of two kernels.
#include <math.h>

#include "tests/support/unit.h"
#include "viewer/commands/bench.h"

enum { LIMIT = 1000 };

static void counts_may_differ_by_a_hundredth_of_a_step(void **) {
    assert_true(counts_match(17.5, 17.5, LIMIT));
    assert_true(counts_match(17.509, 17.5, LIMIT));
    assert_true(counts_match(17.491, 17.5, LIMIT));
    assert_false(counts_match(17.511, 17.5, LIMIT));
    assert_false(counts_match(17.489, 17.5, LIMIT));
}

static void an_infinite_count_matches_only_a_count_at_the_limit(void **) {
    assert_true(counts_match(INFINITY, INFINITY, LIMIT));
    assert_true(counts_match(INFINITY, 999.995, LIMIT));
    assert_true(counts_match(1000.005, INFINITY, LIMIT));
    assert_false(counts_match(INFINITY, 999.98, LIMIT));
    assert_false(counts_match(999.98, INFINITY, LIMIT));
    assert_false(counts_match(1000.02, INFINITY, LIMIT));
    assert_false(counts_match(1003, 1000, LIMIT));
}

static void what_is_not_a_number_matches_nothing(void **) {
    assert_false(counts_match(NAN, INFINITY, LIMIT));
    assert_false(counts_match(LIMIT, NAN, LIMIT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_may_differ_by_a_hundredth_of_a_step),
        cmocka_unit_test(an_infinite_count_matches_only_a_count_at_the_limit),
        cmocka_unit_test(what_is_not_a_number_matches_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
