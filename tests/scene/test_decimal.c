// Tests of exact decimal numbers.
#include <float.h>
#include <locale.h>
#include <stdlib.h>

#include "common/scene/decimal.h"
#include "tests/support/unit.h"

// The result lasts until the next call.
static const JvDecimal *parsed(const char *text) {
    static JvDecimal number;
    JvError error;
    if (!jv_decimal_parse(&number, text, &error))
        fail_msg("%s", error.message);
    return &number;
}

static void assert_refused(const char *text, const char *reason) {
    JvDecimal number = {.text = "7"};
    JvError error;
    if (jv_decimal_parse(&number, text, &error))
        fail_msg("'%.40s' was read as %.40s", text, number.text);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, reason);
    assert_string_equal(number.text, "7");
}

static void each_number_has_one_spelling(void **state) {
    (void)state;
    // clang-format off
    static const char *const cases[][2] = {
        {"0", "0"}, {"-0.000", "0"}, {"0e999999999999999999999", "0"}, {"+007", "7"},
        {"1.", "1"}, {".5", "0.5"}, {" -.80 ", "-0.8"}, {"\u22121,5", "-1.5"}, {"0,285", "0.285"},
        {"1200", "1200"}, {"12.5E1", "125"}, {"2e9", "2000000000"}, {"20e9", "2e10"},
        {"1e-5", "0.00001"}, {"0.0000012", "1.2e-6"}, {"150e\u2212102", "1.5e-100"},
    };
    // clang-format on
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(parsed(cases[i][0])->text, cases[i][1]);
}

static void what_is_no_number_is_refused(void **state) {
    (void)state;
    static const char *const cases[] = {"",    " ",   ".",    "-",     "nan", "inf", "1e", "e5",
                                        "1e+", "1 2", "0x10", "1.2.3", "--1", "1,",  ",5", "1i"};
    for (int i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i], "not a number");
}

static void a_comma_that_may_group_thousands_is_refused(void **state) {
    (void)state;
    assert_refused("10,000", "ambiguous");
    assert_string_equal(parsed("10,0001")->text, "10.0001");
}

static void huge_exponents_are_refused(void **state) {
    (void)state;
    assert_string_equal(parsed("1e-100000")->text, "1e-100000");
    assert_refused("0.1e-100000", "exponent");
    assert_refused("1e100001", "exponent");
    assert_refused("1e-99999999999999999999999999", "exponent");
    assert_refused("1e18446744073709551617", "exponent"); // 2^64 + 1
}

static void every_digit_is_kept_up_to_the_limit(void **state) {
    (void)state;
    static char text[2 * JV_MAX_DIGITS] = "-0.0000";
    char *digits = text + strlen(text);
    memset(digits, '7', JV_MAX_DIGITS);
    assert_string_equal(parsed(text)->text, text);

    JV_LOCAL_DECIMAL(longest);
    jv_decimal_copy(&longest, parsed(text));
    memset(digits + JV_MAX_DIGITS, '0', 1000);
    assert_string_equal(parsed(text)->text, longest.text);
    digits[JV_MAX_DIGITS + 500] = '1';
    assert_refused(text, "24000 digits");
}

static void the_exponent_is_that_of_the_first_digit(void **state) {
    (void)state;
    for (int exponent = -30; exponent <= 30; exponent++) {
        char text[32];
        snprintf(text, sizeof text, "%se%d", exponent % 3 ? "-9.75" : "1", exponent);
        JV_LOCAL_DECIMAL(number);
        jv_decimal_copy(&number, parsed(text));
        assert_int_equal(jv_decimal_exponent(&number), exponent);
    }
    assert_int_equal(jv_decimal_exponent(&(JvDecimal){.text = "0"}), 0);
}

static void random_numbers_keep_their_value_and_their_spelling(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%s%0*d.%0*de%d", i % 2 ? "-" : "", random_below(&seed, 5),
                 random_below(&seed, 200), random_below(&seed, 12), random_below(&seed, 100000),
                 random_below(&seed, 60) - 30);
        JV_LOCAL_DECIMAL(number);
        jv_decimal_copy(&number, parsed(text));
        assert_true(jv_decimal_to_double(&number) == strtod(text, nullptr));
        assert_string_equal(parsed(number.text)->text, number.text);
    }
}

static void a_double_gets_its_shortest_spelling(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0.1, "0.1"}, {0.1 + 0.2, "0.30000000000000004"},  {-256, "-256"},
                 {-0.0, "0"},  {DBL_MAX, "1.7976931348623157e308"}, {DBL_TRUE_MIN, "5e-324"}};
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_DECIMAL(number);
        jv_decimal_from_double(&number, cases[i].value);
        assert_string_equal(number.text, cases[i].text);
    }
}

static void a_value_rounds_to_the_nearest_multiple_of_the_place(void **state) {
    (void)state;
    static const struct {
        const char *value;
        long place;
        const char *rounded;
    } cases[] = {
        {"0.156", -2, "0.16"},  {"-0.156", -1, "-0.2"}, {"0.156", -40, "0.156"},
        {"0.9996", -3, "1"},    {"1234", 2, "1200"},    {"0.051", -1, "0.1"},
        {"-0.099", -1, "-0.1"}, {"-0.049", -1, "0"},    {"0.009", -1, "0"},
        {"0", -5, "0"},         {"0", 0, "0"},          {"1.26e-5000", -5001, "1.3e-5000"},
    };
    MPFR_DECL_INIT(value, 300);
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_DECIMAL(number);
        mpfr_set_str(value, cases[i].value, 10, MPFR_RNDN);
        jv_decimal_from_mpfr(&number, value, cases[i].place);
        assert_string_equal(number.text, cases[i].rounded);
    }
}

static void rounding_stops_at_the_most_digits(void **state) {
    (void)state;
    mpfr_t third;
    mpfr_init2(third, 4L * JV_MAX_DIGITS);
    mpfr_set_si(third, -1, MPFR_RNDN);
    mpfr_div_ui(third, third, 3, MPFR_RNDN);
    JV_LOCAL_DECIMAL(number);
    jv_decimal_from_mpfr(&number, third, -2L * JV_MAX_DIGITS);
    mpfr_clear(third);
    assert_memory_equal(number.text, "-0.", 3);
    assert_int_equal(strlen(number.text + 3), JV_MAX_DIGITS);
    assert_int_equal(strspn(number.text + 3, "3"), JV_MAX_DIGITS);
}

static void a_german_locale_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        skip();
    JV_LOCAL_DECIMAL(number);
    jv_decimal_copy(&number, parsed("0.285"));
    double value = jv_decimal_to_double(&number);
    jv_decimal_from_double(&number, 1.5);
    setlocale(LC_ALL, "C");
    assert_true(value == 0.285);
    assert_string_equal(number.text, "1.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_number_has_one_spelling),
        cmocka_unit_test(what_is_no_number_is_refused),
        cmocka_unit_test(a_comma_that_may_group_thousands_is_refused),
        cmocka_unit_test(huge_exponents_are_refused),
        cmocka_unit_test(every_digit_is_kept_up_to_the_limit),
        cmocka_unit_test(the_exponent_is_that_of_the_first_digit),
        cmocka_unit_test(random_numbers_keep_their_value_and_their_spelling),
        cmocka_unit_test(a_double_gets_its_shortest_spelling),
        cmocka_unit_test(a_value_rounds_to_the_nearest_multiple_of_the_place),
        cmocka_unit_test(rounding_stops_at_the_most_digits),
        cmocka_unit_test(a_german_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
