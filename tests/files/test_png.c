// Tests of the PNG writer, whose files are read back with libpng.
#include <math.h>
#include <png.h>
#include <stdlib.h>

#include "common/files/png.h"
#include "common/render/renderer.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "tests/support/unit.h"

typedef struct {
    JvSize size;
    uint8_t *rgba;
} Picture;

typedef struct {
    char *bytes;
    size_t size;
} Encoded;

static size_t bytes_in(JvSize size) {
    return 4 * (size_t)size.width * (size_t)size.height;
}

static Picture blank_picture(JvSize size) {
    Picture picture = {size, malloc(bytes_in(size))};
    assert_non_null(picture.rgba);
    return picture;
}

// Noise, a dithered ramp and flat colour by turns: from no compression to a great deal.
static Picture mixed_picture(JvSize size, uint64_t seed) {
    Picture picture = blank_picture(size);
    for (size_t i = 0; i < bytes_in(size); i++) {
        int noise = random_below(&seed, 256);
        size_t column = i / 4 % (size_t)size.width;
        const size_t kinds[] = {(size_t)noise, column * (1 + i % 4) + (noise < 99), 40 * (i % 4)};
        picture.rgba[i] = (uint8_t)(i % 4 == 3 ? 255 : kinds[i / 700000 % 3]);
    }
    return picture;
}

// `changes` are `name = value` lines, and end with NULL.
static Picture drawn_picture(const char *preset, const char *const *changes) {
    JV_LOCAL_SCENE(scene);
    JvError error;
    jv_scene_default(&scene);
    jv_preset_apply(jv_preset_find(preset, &error), &scene);
    for (; *changes; changes++)
        assert_true(jv_settings_apply_line(&scene, *changes, &error));
    Picture picture = blank_picture(scene.size);
    JvTarget target = {.pixels = picture.rgba, .pitch = 4 * (size_t)scene.size.width};
    JvRenderer *renderer = jv_renderer_open(&(JvMachine){.backend = JV_BACKEND_CPU}, &error);
    jv_renderer_set_scene(renderer, &scene, false);
    assert_int_equal(jv_renderer_plan(renderer, INFINITY, &error), JV_PROGRESS_DONE);
    jv_renderer_begin(renderer, &(JvPass){0});
    assert_int_equal(jv_renderer_draw(renderer, target, INFINITY, &error), JV_PROGRESS_DONE);
    jv_renderer_close(renderer);
    return picture;
}

static Encoded encode(Picture picture, int band_rows, int threads) {
    Encoded encoded;
    JvAtomicFile file = {.name = "memory",
                         .temp.stream = open_memstream(&encoded.bytes, &encoded.size)};
    JvPng png;
    JvError error;
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene.size = picture.size;
    assert_true(jv_png_begin(&png, &file, &scene, threads, &error));
    for (int row = 0; row < picture.size.height; row += band_rows) {
        int left = picture.size.height - row;
        const uint8_t *band = picture.rgba + bytes_in((JvSize){picture.size.width, row});
        assert_true(jv_png_write(&png, band, left < band_rows ? left : band_rows, &error));
    }
    assert_true(jv_png_end(&png, &error) && jv_atomic_file_commit(&file, &error));
    jv_atomic_file_close(&file);
    return encoded;
}

// The caller frees the pixels.
static uint8_t *decode(png_image *image, Encoded encoded, png_uint_32 format) {
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(image, encoded.bytes, encoded.size));
    assert_int_equal(image->format, PNG_FORMAT_RGB);
    image->format = format;
    uint8_t *pixels = blank_picture((JvSize){(int)image->width, (int)image->height}).rgba;
    assert_true(png_image_finish_read(image, nullptr, pixels, 0, nullptr));
    assert_int_equal(image->warning_or_error, 0);
    return pixels;
}

static void libpng_reads_back_the_pixels_at_any_size_and_in_any_bands(void **state) {
    (void)state;
    static const JvSize sizes[] = {{1, 1}, {2, 3}, {1, 65535}, {65535, 9}, {853, 777}, {512, 512}};
    static const int bands[] = {1, 100, JV_MAX_SIDE};
    for (int i = 0; i < COUNT(sizes); i++) {
        Picture picture = mixed_picture(sizes[i], (uint64_t)i);
        for (int k = 0; k < COUNT(bands); k++) {
            if (sizes[i].height / bands[k] > 1000)
                continue; // It would be slow, and show nothing new.
            Encoded encoded = encode(picture, bands[k], bands[k] > 100 ? 2 : 1);
            png_image image;
            uint8_t *rgba = decode(&image, encoded, PNG_FORMAT_RGBA);
            assert_int_equal(image.width, sizes[i].width);
            assert_int_equal(image.height, sizes[i].height);
            assert_true(memcmp(rgba, picture.rgba, bytes_in(sizes[i])) == 0);
            free(rgba);
            free(encoded.bytes);
        }
        free(picture.rgba);
    }
}

static void the_bytes_do_not_depend_on_the_number_of_threads(void **state) {
    (void)state;
    static const int threads[] = {0, 2, 7, 31};
    Picture picture = mixed_picture((JvSize){1001, 1500}, 1);
    Encoded alone = encode(picture, JV_MAX_SIDE, 1);
    for (int i = 0; i < COUNT(threads); i++) {
        Encoded shared = encode(picture, JV_MAX_SIDE, threads[i]);
        assert_int_equal(shared.size, alone.size);
        assert_true(memcmp(shared.bytes, alone.bytes, alone.size) == 0);
        free(shared.bytes);
    }
    free(alone.bytes);
    free(picture.rgba);
}

static void a_file_is_at_most_a_quarter_larger_than_libpngs(void **state) {
    (void)state;
    static const struct {
        const char *preset;
        const char *changes[4];
    } cases[] = {
        {"spirals", {"samples = 1"}},
        {"spirals", {"samples = 4"}},
        {"dendrite", {"samples = 4", "radius = 5"}},
        {"rabbit", {"size = 12000x100", "center = 0.6i", "radius = 0.015"}},
        {"book", {"kernel = auto"}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Picture picture = drawn_picture(cases[i].preset, cases[i].changes);
        Encoded ours = encode(picture, JV_MAX_SIDE, 0);
        png_image image;
        uint8_t *rgb = decode(&image, ours, PNG_FORMAT_RGB);
        png_alloc_size_t libpngs = 0;
        assert_true(png_image_write_to_memory(&image, nullptr, &libpngs, 0, rgb, 0, nullptr));
        assert_in_range(ours.size, 1, libpngs + libpngs / 4);
        free(rgb);
        free(ours.bytes);
        free(picture.rgba);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libpng_reads_back_the_pixels_at_any_size_and_in_any_bands),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_number_of_threads),
        cmocka_unit_test(a_file_is_at_most_a_quarter_larger_than_libpngs),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
