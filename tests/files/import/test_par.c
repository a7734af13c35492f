// Tests of Fractint's .par files.
#include <math.h>

#include "tests/support/translate.h"
#include "tests/support/unit.h"

static const Translated *open_words(const char *words) {
    char text[512];
    snprintf(text, sizeof text, "a { %s }", words);
    return translate("x.par", text, "a");
}

static void each_type_has_fractints_defaults(void **state) {
    (void)state;
    const char *const cases[][5] = {
        {"reset", "mandelbrot", "2", nullptr, "-0.5"},
        {"type=julia", "julia", "2", "0.3+0.6i", "0"},
        {"type=julia params=-1", "julia", "2", "-1", "0"},
        {"TYPE=Mandel4", "mandelbrot", "4", nullptr, "0"},
        {"type=julia4", "julia", "4", "0.6+0.55i", "0"},
        {"type=manzpower params=0/0/7./0", "mandelbrot", "7", nullptr, "0"},
        {"type=julzpower params=+.25/-1./3", "julia", "3", "0.25-1i", "0"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const Translated *opened = open_words(cases[i][0]);
        assert_setting(opened, "set", cases[i][1]);
        assert_setting(opened, "power", cases[i][2]);
        if (cases[i][3])
            assert_setting(opened, "c", cases[i][3]);
        assert_setting(opened, "center", cases[i][4]);
        assert_setting(opened, "radius", "1.5");
        assert_setting(opened, "iterations", "150");
        assert_setting(opened, "bailout", "2");
        assert_string_equal(opened->remarks, "");
    }
}

static void views_keep_every_digit(void **state) {
    (void)state;
    const char *const cases[][4] = {
        {"center-mag=-1.00000000000000000000\\\r\n   00000000007/.5/4.0e+1000/1/-30",
         "-1.0000000000000000000000000000007+0.5i", "2.5e-1001", "-30"},
        {"center-mag=0/0/-2/0/90", "0", "0.5", "-90"},
        {"corners=1.00000000000000000000000000000000000000001/"
         "1.00000000000000000000000000000000000000005/-1e-41/2e-41",
         "1.00000000000000000000000000000000000000003+5e-42i", "1.5e-41", "0"},
        // The bottom edge runs up from 3 to 3 + 4i.
        {"corners=0/3/4/0/3/0", "1.5+2i", "1.5", "-90"},
        {"corners=2/-2/1.5/-1.5", "0", "1.5", "180"},
        {"corners=0/4/0/3 center-mag=1/1/2", "1+1i", "0.5", "0"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const Translated *opened = open_words(cases[i][0]);
        assert_setting(opened, "center", cases[i][1]);
        assert_setting(opened, "radius", cases[i][2]);
        assert_setting(opened, "rotation", cases[i][3]);
        assert_string_equal(opened->remarks, "");
    }
}

static void the_bailout_is_the_root_of_fractints(void **state) {
    (void)state;
    const Translated *opened = open_words("maxiter=77 bailout=100");
    assert_setting(opened, "bailout", "10");
    assert_setting(opened, "iterations", "77");
}

static void what_we_cannot_draw_is_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][2] = {{"a { type=sqr(1/fn) }", "type=sqr(1/fn)"},
                                    {"a { type=mandelfn }", "type=mandelfn"},
                                    {"a { params=0/1e-400 }", "params=0/1e-400"},
                                    {"a { reset initorbit=1/0 }", "initorbit=1/0"},
                                    {"a { type=manzpower params=0/0/2.5/0 }", "2.5/0"},
                                    {"a { type=julzpower params=0/0/2/0.9 }", "2/0.9"},
                                    {"a { type=julzpower params=0/0/9/0 }", "9/0"},
                                    {"a { reset invert=-1/0/0 }", "invert="},
                                    {"a { @base.par/newton maxiter=9 }", "@base.par/newton"},
                                    {"a { reset 3d=yes }", "3d="},
                                    {"a { reset passes=o }", "passes=o"},
                                    {"a { center-mag=0/0/1.#INF }", "'1.#INF'"},
                                    {"a { center-mag=0/0/0 }", "must be above 0"},
                                    {"a { center-mag=0/0/1e20000 }", "radius"},
                                    {"a { corners=0/1/0 }", "4 or 6"},
                                    {"a { corners=0/1e99999/0/1 }", "an exponent"},
                                    {"a { corners=1/1/0/1 }", "no area"},
                                    {"a { type=mandel", "closing }"},
                                    {"a(xaxis) { z=0: z=z*z*z+pixel }", "no view"},
                                    {"hello", "no entry"},
                                    {"\xff\xfe\x61", "UTF-16"}};
    for (int i = 0; i < COUNT(cases); i++)
        translate_refuses("x.par", cases[i][0], nullptr, cases[i][1]);
}

static void what_is_left_out_is_said(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"center-mag=0/0/1/2", "a stretch"},
        {"center-mag=0/0/1/-1", "a mirroring"},
        {"center-mag=0/0/1/1/0/10", "a skew"},
        {"corners=0/1/0/1", "a stretch"},
        {"corners=0/4/3/0", "a mirroring"},
        {"corners=1/4/0/3/0/0", "a skew"},
        {"reset colors=@c:\\maps\\absent", "absent.map"},
        {"reset colors=000zz", "damaged"},
        {"reset bailout=1", "below 2"},
        {"maxiter=2147483647", "past 2000000000"},
        {"reset inside=bof60 outside=summ", "inside=bof60, outside=summ"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_contains(open_words(cases[i][0])->remarks, cases[i][1]);
    assert_string_equal(open_words("corners=0/1/0/1 viewwindows=1/1/yes/0/0 invert=0/0/0 inside=0 "
                                   "outside=iter initorbit=pixel junk")
                            ->remarks,
                        "");
}

// Under z^2, a point at r escapes after log2(ln 2 / ln r) steps, so this view's counts are near 20.
// Each step doubles the view, so its base is near 17.
static void a_count_gets_about_the_colour_that_fractint_gives_it(void **state) {
    (void)state;
    const JvScene *scene =
        &open_words("type=julia params=0/0 center-mag=1.000001/0/2e6 colors=000<254>zzz")->scene;
    assert_int_equal(scene->palette.count, 256);
    for (int n = 19; n <= 21; n++) {
        double turns = scene->offset + 0.15 * scene->density * log2(1 + (n - 0.5 - 17) / 4);
        assert_true(fabs(turns * 256 - n) < 1);
    }
}

static const char MANY[] = "\ufeffFrom: someone\r\n"
                           "comment { type=julia }\r\n"
                           "frm:f { z=0 }\r\n"
                           "Bad { type=newton }\r\n"
                           "Open { type=julia4 ; }\r\n"
                           "Two Words { ; a { in a comment \\\r\n"
                           "  type=julia colors=000zzz }\r\n"
                           "two { maxiter=9 } par:\"q\"\xe9{ maxiter=8 }\r\n"
                           "\x1a"
                           "after { reset }";

static void the_first_entry_that_can_be_drawn_is_taken_and_named(void **state) {
    (void)state;
    const Translated *opened = translate("X.PAR", MANY, nullptr);
    assert_setting(opened, "c", "0.3+0.6i");
    assert_string_equal(opened->remarks,
                        "skipped entry 'Bad': type=newton is another formula than z^d + c\n"
                        "skipped entry 'Open': its closing } is missing\n"
                        "took entry 'Two Words' (3 of 5)\n");
}

static void an_entry_is_chosen_by_its_name(void **state) {
    (void)state;
    assert_setting(translate("x.par", MANY, "two"), "iterations", "9");
    assert_setting(translate("x.par", MANY, "TWO WORDS"), "set", "julia");
    translate_refuses("x.par", MANY, "bad", "entry 'Bad': type=newton");
    translate_refuses("x.par", MANY, "Opem", "the nearest name is 'Open'");
    translate_refuses("x.par", MANY, "after", "no entry 'after'");
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void each_step_of_a_tour_sets_its_own_colours(void **state) {
    (void)state;
    JvImportFile file = {"x.par", MANY, strlen(MANY), .every_entry = true};
    JvTranslation tour;
    JvError error;
    assert_true(jv_import_translate(&tour, &file, &error));
    assert_true(tour.is_tour);
    assert_int_equal(occurrences(tour.text, "[step]\n"), 3);
    assert_int_equal(occurrences(tour.text, "\npalette = lagoon\ndensity = 1\noffset = 0\n"), 2);
    assert_contains(tour.text, "caption = \"q\"?\n");
    jv_translation_free(&tour);
}

static void a_flood_of_entries_is_cut_short(void **state) {
    (void)state;
    static const char entry[] = "a{type=ifs}\n";
    enum { LENGTH = sizeof entry - 1, ENTRIES = 10001 };
    static char text[ENTRIES * LENGTH + 1];
    for (size_t i = 0; i < ENTRIES; i++)
        memcpy(text + i * LENGTH, entry, LENGTH);
    translate_refuses("x.par", text, nullptr, "over 10000 entries");

    memcpy(text + (size_t)150 * LENGTH, "b{reset}", sizeof "b{reset}");
    JvImportFile file = {.name = "x.par", .bytes = text, .size = strlen(text)};
    JvTranslation translation;
    JvError error;
    assert_true(jv_import_translate(&translation, &file, &error));
    assert_int_equal(occurrences(translation.remarks, "skipped"), 100);
    assert_contains(translation.remarks, "took entry 'b' (151 of 151)\n50 more remarks");
    jv_translation_free(&translation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_fractints_defaults),
        cmocka_unit_test(views_keep_every_digit),
        cmocka_unit_test(the_bailout_is_the_root_of_fractints),
        cmocka_unit_test(what_we_cannot_draw_is_refused_by_name),
        cmocka_unit_test(what_is_left_out_is_said),
        cmocka_unit_test(a_count_gets_about_the_colour_that_fractint_gives_it),
        cmocka_unit_test(the_first_entry_that_can_be_drawn_is_taken_and_named),
        cmocka_unit_test(an_entry_is_chosen_by_its_name),
        cmocka_unit_test(each_step_of_a_tour_sets_its_own_colours),
        cmocka_unit_test(a_flood_of_entries_is_cut_short),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
