// Tests of XaoS's .xpf files.
#include "tests/support/translate.h"
#include "tests/support/unit.h"

static const Translated *open_xpf(const char *text) {
    return translate("x.XPF", text, nullptr);
}

static void the_axis_and_the_angle_are_turned_over(void **state) {
    (void)state;
    const Translated *opened =
        open_xpf("(initstate)\r\n(formula 'mandel5)(julia #t)(juliaseed 0.25 -0.5)(angle -237.16)\n"
                 "(maxiter 411) (bailout 100) (unknown \"a ) ; \\\" (plane 1)\")\n"
                 "(view -0.1234567890123456789012345 1E-3\n  3E-40 3.0000000000000000000001E-40)");
    assert_setting(opened, "set", "julia");
    assert_setting(opened, "power", "5");
    assert_setting(opened, "c", "0.25+0.5i");
    assert_setting(opened, "center", "-0.1234567890123456789012345-0.001i");
    assert_setting(opened, "radius", "1.50000000000000000000005e-40");
    assert_setting(opened, "rotation", "-122.84");
    assert_setting(opened, "iterations", "411");
    assert_setting(opened, "bailout", "10");
    assert_string_equal(opened->remarks, "");
}

static void a_formula_resets_the_view_and_the_set(void **state) {
    (void)state;
    const Translated *opened = open_xpf("(formula 'newton)(view 1 1 1 1)(angle 5)(julia #t)"
                                        "(formula 'mandel)(juliaseed 1 1) ; (plane 1)");
    assert_setting(opened, "set", "mandelbrot");
    assert_setting(opened, "center", "-0.75");
    assert_setting(opened, "radius", "1.25");
    assert_setting(opened, "rotation", "0");
    assert_setting(opened, "iterations", "170");
    assert_setting(opened, "bailout", "2");
    assert_setting(open_xpf("(plane 1)(maxiter 5)(initstate)"), "iterations", "170");
}

static void what_we_cannot_draw_is_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {{"(formula 'mandel9)", "'mandel9"},
                                    {"(initstate)(usrform \"z^2+c\")", "'user"},
                                    {"(plane 2)(formula 'mandel)", "plane 2"},
                                    {"(initstate)(perturbation 0 0.1)", "perturbation"},
                                    {"(initstate)(load \"other.xpf\")", "load"},
                                    {"(view 0 0 1)", "view"},
                                    {"(view 0 0 1 -1)", "must be above 0"},
                                    {"(view 0 0 1 1", "closing bracket"},
                                    {"(julia yes)", "#t or #f"},
                                    {"no commands", "no XaoS position"}};
    for (int i = 0; i < COUNT(cases); i++)
        translate_refuses("x.xpf", cases[i][0], nullptr, cases[i][1]);
}

static void colours_that_are_left_out_are_named(void **state) {
    (void)state;
    assert_contains(open_xpf("(initstate)(palette 1 99 0)")->remarks, "its palette");
    assert_string_equal(
        open_xpf("(initstate)(filter 'edge #t)(filter 'anti #t)(incoloring 2)")->remarks,
        "left out: incoloring 2, filter edge\n");
    const Translated *opened = open_xpf("(initstate)(outcoloring 5)");
    assert_setting(opened, "coloring", "binary");
    assert_string_equal(opened->remarks, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_axis_and_the_angle_are_turned_over),
        cmocka_unit_test(a_formula_resets_the_view_and_the_set),
        cmocka_unit_test(what_we_cannot_draw_is_refused_by_name),
        cmocka_unit_test(colours_that_are_left_out_are_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
