// Tests of palettes, by name and as lists.
#include "common/settings/values.h"
#include "tests/support/drawing.h"
#include "tests/support/tours.h"

static void each_name_gives_its_own_palette(void **state) {
    (void)state;
    for (int i = 0; i < jv_palette_count(); i++) {
        JV_LOCAL_SCENE(scene);
        jv_scene_default(&scene);
        scene_change(&scene, "palette = %s", jv_palette_name(i));
        assert_true(scene.palette.count >= 2);
        assert_int_equal(jv_palette_index(&scene.palette), i);
    }
}

static void a_list_reads_the_same_in_each_spelling_and_before_a_comment(void **state) {
    (void)state;
    char lines[][64] = {"palette = #102030 #ffcc00  # comment", "palette = 102030,FC0",
                        "palette = '#102030; #fc0' #abc"};
    for (int i = 0; i < COUNT(lines); i++) {
        JV_LOCAL_SCENE(scene);
        tour_first_from(lines[i], &scene);
        static const uint32_t colors[] = {0x102030, 0xffcc00};
        assert_int_equal(scene.palette.count, COUNT(colors));
        assert_memory_equal(scene.palette.colors, colors, sizeof colors);
        assert_int_equal(jv_palette_index(&scene.palette), -1);
    }
}

static void a_wrong_list_is_refused(void **state) {
    (void)state;
    char too_many[4 * (JV_MAX_PALETTE_COLORS + 1) + 1] = "";
    for (size_t i = 0; i + 1 < sizeof too_many; i++)
        too_many[i] = i % 4 ? 'f' : '#';
    const char *const cases[][2] = {{"#102030", "two colours"},
                                    {"#102030 #ffcc0", "'#ffcc0'"},
                                    {"sunset", "lagoon, "},
                                    {too_many, "at most 1024"}};
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_PALETTE(palette);
        jv_palette_set_named(&palette, 1);
        JvError error;
        assert_false(jv_palette_type.parse(&palette, cases[i][0], nullptr, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(jv_palette_index(&palette), 1);
    }
}

static void the_table_in_the_manual_is_the_table_of_palettes(void **state) {
    (void)state;
    FILE *manual = fopen("docs/colors.md", "r");
    require(manual != nullptr);
    char line[256];
    do {
        require(fgets(line, sizeof line, manual));
    } while (strcmp(line, "| Palette | Colours |\n") != 0);
    require(fgets(line, sizeof line, manual)); // The rule under the heading.
    for (int i = 0; i <= jv_palette_count(); i++) {
        char row[sizeof line] = "\n";
        if (i < jv_palette_count())
            snprintf(row, sizeof row, "| `%s` | %s |\n", jv_palette_name(i), jv_palette_help(i));
        require(fgets(line, sizeof line, manual));
        assert_string_equal(line, row);
    }
    fclose(manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_name_gives_its_own_palette),
        cmocka_unit_test(a_list_reads_the_same_in_each_spelling_and_before_a_comment),
        cmocka_unit_test(a_wrong_list_is_refused),
        cmocka_unit_test(the_table_in_the_manual_is_the_table_of_palettes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
