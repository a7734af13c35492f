// Tests of reading and printing complex numbers.
#include "common/scene/decimal.h"
#include "tests/support/unit.h"

static void assert_means(const char *text, const char *re, const char *im) {
    JV_LOCAL_COMPLEX(number);
    JvError error;
    if (!jv_complex_parse(&number, text, &error))
        fail_msg("%s", error.message);
    assert_string_equal(number.re.text, re);
    assert_string_equal(number.im.text, im);
}

static void assert_refused(const char *text, const char *reason) {
    JvComplex number = {{.text = "7"}, {.text = "8"}};
    JvError error;
    if (jv_complex_parse(&number, text, &error))
        fail_msg("'%s' was read as (%s, %s)", text, number.re.text, number.im.text);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, reason);
    assert_true(jv_complex_equal(&number, &(JvComplex){{.text = "7"}, {.text = "8"}}));
}

static void the_usual_ways_to_write_a_number_are_read(void **state) {
    (void)state;
    // clang-format off
    static const char *const forms[] = {
        "-0.8+0.156i", "-0.8+0.156j", "-0.8 + 0.156*I", " - .8 + .156 i ", "(-0.8+0.156j)",
        "\u22120.8\u00a0+\u00a00.156i", "-8e-1+1.56E-1i", "0.156i-0.8", "-0.8+i0.156",
        "-0.8 + i * 0.156", "-0.8--0.156i", "-0.8,0.156", "( -0.8 , 0.156 )", "[-0.8, +0.156]",
        "{-0.8,0.156}", "-0,8+0,156i", "-0,8, 0,156", "(-0,8; 0,156)", "-0,8,0,156",
    };
    // clang-format on
    for (int i = 0; i < COUNT(forms); i++)
        assert_means(forms[i], "-0.8", "0.156");
}

static void a_missing_part_is_zero_and_a_missing_factor_is_one(void **state) {
    (void)state;
    assert_means("i", "0", "1");
    assert_means("-i", "0", "-1");
    assert_means("-1", "-1", "0");
    assert_means("1e-3i", "0", "0.001");
    assert_means("1-j", "1", "-1");
    assert_means("i - 1", "-1", "1");
    assert_means("1+-2i", "1", "-2");
}

static void text_with_two_meanings_is_refused_and_both_are_named(void **state) {
    (void)state;
    assert_refused("0,285", "ambiguous: write 0.285 or 285i");
    assert_refused("(1,2)", "ambiguous: write 1.2 or 1+2i");
    assert_refused("1,2,3", "ambiguous: write 1.2+3i or 1+2.3i");
}

static void a_comma_is_read_where_it_has_one_meaning(void **state) {
    (void)state;
    assert_means("0, 285", "0", "285");
    assert_means("0,285i", "0", "0.285");
    assert_means("0,-1", "0", "-1");
    assert_means("1.,2", "1", "2");
    assert_means("-1,0", "-1", "0"); // As a pair or as a decimal.
}

static void what_is_no_complex_number_is_refused(void **state) {
    (void)state;
    static const char *const cases[] = {
        "",   "()",   "nan",     "inf", "1+infi", "1+2", "i+i", "1+",       "1 2", "0.1 0.2i",
        "ii", "1+2k", "1+2i+3i", "(1",  "1)",     "(1]", "i*",  "1.,2.,3.", "2i3", "1e+i"};
    for (int i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i], "not a complex number such as -0.8+0.156i");
}

static void a_part_past_a_limit_is_refused_with_the_limit(void **state) {
    (void)state;
    assert_refused("1+1e-9999999i", "exponent");
    assert_refused("i1e9999999", "exponent");
    assert_refused("0.5, 1e9999999", "exponent");
}

static void printing_leaves_out_a_part_that_is_zero(void **state) {
    (void)state;
    static const char *const spellings[] = {"-0.8+0.156i", "1-2i",  "-1",
                                            "0",           "-0.5i", "1e-9+1e20i"};
    for (int i = 0; i < COUNT(spellings); i++) {
        JV_LOCAL_COMPLEX(number);
        JvError error;
        char text[64];
        assert_true(jv_complex_parse(&number, spellings[i], &error));
        jv_complex_print(text, sizeof text, &number);
        assert_string_equal(text, spellings[i]);
    }
}

static void whatever_is_read_prints_as_the_same_number(void **state) {
    (void)state;
    static const char alphabet[] = "0011259..,,+--eiij* ()";
    uint64_t seed = 2;
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        char text[16] = "", printed[256];
        for (int k = random_below(&seed, 10); k >= 0; k--)
            text[k] = alphabet[random_below(&seed, COUNT(alphabet) - 1)];
        JV_LOCAL_COMPLEX(number);
        JvError error;
        if (jv_complex_parse(&number, text, &error)) {
            jv_complex_print(printed, sizeof printed, &number);
            assert_means(printed, number.re.text, number.im.text);
            accepted++;
        }
    }
    assert_true(accepted > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_ways_to_write_a_number_are_read),
        cmocka_unit_test(a_missing_part_is_zero_and_a_missing_factor_is_one),
        cmocka_unit_test(text_with_two_meanings_is_refused_and_both_are_named),
        cmocka_unit_test(a_comma_is_read_where_it_has_one_meaning),
        cmocka_unit_test(what_is_no_complex_number_is_refused),
        cmocka_unit_test(a_part_past_a_limit_is_refused_with_the_limit),
        cmocka_unit_test(printing_leaves_out_a_part_that_is_zero),
        cmocka_unit_test(whatever_is_read_prints_as_the_same_number),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
