// Tests of the two stages of deflate, whose output is read back with zlib.
#include <zlib.h>

#include "common/files/png_deflate.h"
#include "tests/support/unit.h"

enum { ROOM = 1 << 20 };

static JvToken tokens[ROOM];
static uint8_t expected[ROOM], inflated[ROOM];

static void expect_zlib_to_inflate(size_t count, size_t expected_size) {
    size_t size = 0;
    uint8_t *packed = jv_png_encode_tokens(tokens, count, &size);
    require(packed);
    z_stream stream = {packed, (uInt)size, .next_out = inflated, .avail_out = ROOM};
    assert_int_equal(inflateInit2(&stream, -15), Z_OK);
    assert_int_equal(inflate(&stream, Z_SYNC_FLUSH), Z_OK);
    assert_int_equal(stream.avail_in, 0);
    assert_int_equal(stream.data_type, 128); // It is between two blocks, with no bits left over.
    assert_int_equal(stream.total_out, expected_size);
    assert_true(memcmp(inflated, expected, expected_size) == 0);
    inflateEnd(&stream);
    free(packed);
}

static void every_length_and_every_distance_is_read_back(void **) {
    uint64_t seed = 1;
    size_t count = 0, size = 0;
    for (; size < 32768; size++) {
        expected[size] = (uint8_t)random_below(&seed, 256);
        tokens[count++] = (JvToken){.value = expected[size]};
    }
    for (int distance = 1; distance <= 32768; distance++) {
        int length = distance > 32768 - 256 ? 3 + distance % 256 : 3;
        tokens[count++] = (JvToken){(uint16_t)(JV_MATCH_VALUE + length), (uint16_t)distance};
        for (int i = 0; i < length; i++, size++)
            expected[size] = expected[size - (size_t)distance];
    }
    expect_zlib_to_inflate(count, size);
}

// Counts that double make the deepest tree: here it would be 19 deep, and deflate allows 15.
static void very_unequal_counts_get_codes_that_are_short_enough(void **) {
    size_t size = 0;
    for (int byte = 0; byte < 19; byte++) {
        for (int i = 0; i < 1 << byte; i++, size++) {
            expected[size] = (uint8_t)byte;
            tokens[size] = (JvToken){.value = expected[size]};
        }
    }
    expect_zlib_to_inflate(size, size);
}

// Few colours make matches of all kinds. The widths put the row above on both sides of the
// farthest distance, and the black pixels agree with the filter's byte.
static void rows_of_few_colors_are_read_back(void **) {
    static const int widths[] = {1, 2, 85, 86, 87, 10922, 10923};
    uint64_t seed = 2;
    for (int i = 0; i < 4 * COUNT(widths); i++) {
        JvPngRows rows = {expected, widths[i / 4], .count = 12, .filtered = i % 2};
        int usual_run = i % 4 < 2 ? 1 : 60;
        size_t size = 0;
        for (int row = 0, color = 0; row < rows.count; row++) {
            expected[size++] = 0;
            for (int column = 0; column < rows.width; column++) {
                if (random_below(&seed, usual_run) == 0)
                    color = random_below(&seed, 8);
                for (int channel = 0; channel < 3; channel++)
                    expected[size++] = (uint8_t)(color >> channel & 1);
            }
        }
        expect_zlib_to_inflate(jv_png_find_matches(rows, tokens), size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_and_every_distance_is_read_back),
        cmocka_unit_test(very_unequal_counts_get_codes_that_are_short_enough),
        cmocka_unit_test(rows_of_few_colors_are_read_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
