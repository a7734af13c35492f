// Tests of other viewers' lists of colours.
#include "common/settings/palette_file.h"
#include "tests/support/unit.h"

typedef bool Reader(JvPalette *palette, const char *text, JvError *error);

static void assert_reads(Reader *read, const char *text, const JvPalette *expected) {
    JV_LOCAL_PALETTE(palette);
    JvError error;
    if (!read(&palette, text, &error))
        fail_msg("%s", error.message);
    assert_int_equal(palette.count, expected->count);
    assert_memory_equal(palette.colors, expected->colors, (size_t)palette.count * sizeof(uint32_t));
}

static void a_map_file_has_a_colour_on_each_line_that_starts_with_a_number(void **state) {
    (void)state;
    assert_reads(jv_colors_parse_map_file, "  0 16 255 sky 1 2 3\n\n  a remark\n257 2 3",
                 &(JvPalette){.count = 2, .colors = (uint32_t[]){0x0010ff, 0x010203}});
}

static void only_the_first_256_colours_of_a_map_file_count(void **state) {
    (void)state;
    char text[300 * 6 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = "1 2 3\n"[i % 6];
    JV_LOCAL_PALETTE(palette);
    JvError error;
    assert_true(jv_colors_parse_map_file(&palette, text, &error));
    assert_int_equal(palette.count, 256);
}

static void packed_colours_have_six_bits_and_gaps_are_filled_evenly(void **state) {
    (void)state;
    assert_reads(jv_colors_parse_packed, "9AZ_`az00",
                 &(JvPalette){.count = 3, .colors = (uint32_t[]){0x24288c, 0x909498, 0xfc0000}});
    assert_reads(
        jv_colors_parse_packed, "090<2>904",
        &(JvPalette){.count = 4, .colors = (uint32_t[]){0x002400, 0x0c1804, 0x180c0c, 0x240010}});
    assert_reads(
        jv_colors_parse_packed, "#00FF01<2>#03ff01",
        &(JvPalette){.count = 4, .colors = (uint32_t[]){0x00ff01, 0x01ff01, 0x02ff01, 0x03ff01}});
}

static void a_damaged_list_is_refused_and_changes_nothing(void **state) {
    (void)state;
    const struct {
        Reader *read;
        const char *text, *cause;
    } cases[] = {{jv_colors_parse_map_file, "1 2 3\n4 5\n6 7 8", "line 2"},
                 {jv_colors_parse_map_file, "0.5 0.5 0.5", "line 1"},
                 {jv_colors_parse_map_file, "1 2 3", "fewer than two"},
                 {jv_colors_parse_packed, "<3>000", "damaged"},
                 {jv_colors_parse_packed, "000zzz<3>", "damaged after 2"},
                 {jv_colors_parse_packed, "000<255>zzz", "over 256"},
                 {jv_colors_parse_packed, "000<99999999999999999999>zzz", "over 256"},
                 {jv_colors_parse_kfr, "1,2,3,4,5,6,7,", "damaged after 2"}};
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_PALETTE(palette);
        JvError error;
        assert_false(cases[i].read(&palette, cases[i].text, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(palette.count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_file_has_a_colour_on_each_line_that_starts_with_a_number),
        cmocka_unit_test(only_the_first_256_colours_of_a_map_file_count),
        cmocka_unit_test(packed_colours_have_six_bits_and_gaps_are_filled_evenly),
        cmocka_unit_test(a_damaged_list_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
