// Tests of Kalles Fraktaler's .kfr files.
#include <math.h>

#include "tests/support/translate.h"
#include "tests/support/unit.h"

#define LOCATION "Re: -1.7500000000000000000000000000001\r\nIm: 0.25\r\nZoom: 8E1086\r\n"
#define COLORED LOCATION "Iterations: 5000\nColors: 1,2,3,255,0,16,\n"

static const Translated *open_kfr(const char *text) {
    return translate("x.kfr", text, nullptr);
}

static void a_location_keeps_its_digits_and_its_depth(void **state) {
    (void)state;
    const Translated *opened =
        open_kfr(LOCATION "Iterations: 600100\r\nMultiColors: \r\nreal: 1\r\n"
                          "imag: 1\r\nPower: 3\r\nRotateAngle: 270\r\n");
    assert_setting(opened, "set", "mandelbrot");
    assert_setting(opened, "power", "3");
    assert_setting(opened, "center", "-1.7500000000000000000000000000001-0.25i");
    assert_setting(opened, "radius", "2.5e-1087");
    assert_setting(opened, "rotation", "-90");
    assert_setting(opened, "iterations", "600100");
    assert_string_equal(opened->remarks, "");
}

static void the_axis_may_point_up(void **state) {
    (void)state;
    const Translated *opened = open_kfr(LOCATION "ImagPointsUp: 1\nRotateAngle: 30");
    assert_setting(opened, "center", "-1.7500000000000000000000000000001+0.25i");
    assert_setting(opened, "rotation", "30");
    assert_setting(opened, "iterations", "auto");
}

static void the_bailout_follows_the_preset(void **state) {
    (void)state;
    assert_setting(open_kfr(LOCATION), "bailout", "10000");
    assert_setting(open_kfr(LOCATION "SmoothMethod: 1"), "bailout", "2");
    assert_setting(open_kfr(LOCATION "BailoutRadiusPreset: 3\nBailoutRadiusCustom: 50"), "bailout",
                   "50");
}

static void colours_are_blue_first_and_go_by_as_iterdiv_says(void **state) {
    (void)state;
    assert_setting(open_kfr(COLORED), "palette", "#030201 #1000ff");
    double density = open_kfr(COLORED)->scene.density, offset = open_kfr(COLORED)->scene.offset;
    assert_true(fabs(open_kfr(COLORED "IterDiv: 0.25")->scene.density / density - 4) < 0.01);
    double shifted = open_kfr(COLORED "ColorOffset: 256")->scene.offset;
    assert_true(fabs(remainder(shifted - offset - 0.25, 1)) < 0.001);
    assert_setting(open_kfr(COLORED "ColorMethod: 7"), "coloring", "distance");
}

static void what_we_cannot_draw_is_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"FractalType: 1", "FractalType 1"},
        {LOCATION "Power: 9", "Power 9"},
        {LOCATION "UseHybridFormula: 1", "UseHybridFormula"},
        {LOCATION "SeedI: 0.5", "SeedI 0.5"},
        {"real: 1\nimag: 1\nZoom: 1", "no Re"},
        {"Re: 0\nIm: 0\nZoom: 1E20000", "radius"},
        {"Re: 0\nIm: 0\nZoom: -1", "Zoom: the view's scale must be above 0"},
        {"Re: 0\nIm: nan\nZoom: 1", "Im: 'nan'"}};
    for (int i = 0; i < COUNT(cases); i++)
        translate_refuses("x.kfr", cases[i][0], nullptr, cases[i][1]);
}

static void what_is_left_out_is_said(void **state) {
    (void)state;
    assert_contains(open_kfr(LOCATION "StretchAmount: 0.5")->remarks, "a stretch");
    assert_contains(open_kfr(LOCATION "Colors: 1,2,3,4,")->remarks, "its palette");
    assert_contains(open_kfr(COLORED "ColorMethod: 10")->remarks, "ColorMethod 10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_location_keeps_its_digits_and_its_depth),
        cmocka_unit_test(the_axis_may_point_up),
        cmocka_unit_test(the_bailout_follows_the_preset),
        cmocka_unit_test(colours_are_blue_first_and_go_by_as_iterdiv_says),
        cmocka_unit_test(what_we_cannot_draw_is_refused_by_name),
        cmocka_unit_test(what_is_left_out_is_said),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
