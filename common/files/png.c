// Writes the chunks of a PNG file.
//
// Compressing a picture takes longer than drawing it, and libpng compresses on one thread. So the
// rows are cut into strips that are compressed side by side, and each becomes an IDAT chunk. Read
// end to end, those chunks are the one zlib stream that the format asks for.
#include "common/files/png.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/png_format.h"
#include "common/files/png_strip.h"
#include "common/settings/machine.h"
#include "common/settings/scene_text.h"

// Large enough that starting afresh in each strip costs little; small enough to stay in a core's
// cache, and to give every core some.
enum { STRIP_PIXELS = 1 << 17 };

typedef struct {
    JvPngStrip strip;
    bool ready;
} Slot;

static void put_big_endian(uint8_t bytes[4], uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static bool write_summed_chunk(JvPng *png, const char type[4], const uint8_t *data, size_t size,
                               uint32_t crc, JvError *error) {
    uint8_t length[4], sum[4];
    put_big_endian(length, (uint32_t)size);
    put_big_endian(sum, crc);
    return jv_whole_file_write(png->file, length, sizeof length, error) &&
           jv_whole_file_write(png->file, type, 4, error) &&
           jv_whole_file_write(png->file, data, size, error) &&
           jv_whole_file_write(png->file, sum, sizeof sum, error);
}

static bool write_chunk(JvPng *png, const char type[4], const uint8_t *data, size_t size,
                        JvError *error) {
    return write_summed_chunk(png, type, data, size, jv_png_format_crc(type, data, size), error);
}

// iTXt is the chunk for UTF-8. The zeros say that it is not compressed, and names no language.
static bool write_scene(JvPng *png, const JvScene *scene, JvError *error) {
    static const char heading[] = JV_PNG_SCENE_KEYWORD "\0\0\0\0";
    char *text = jv_scene_text_print(scene, error);
    if (!text)
        return false;
    size_t size = sizeof heading + strlen(text);
    uint8_t *data = malloc(size);
    if (data) {
        memcpy(data, heading, sizeof heading);
        memcpy(data + sizeof heading, text, size - sizeof heading);
    }
    bool written = data ? write_chunk(png, "iTXt", data, size, error)
                        : jv_fail(error, JV_FAILED, "out of memory");
    free(data);
    free(text);
    return written;
}

bool jv_png_begin(JvPng *png, JvWholeFile *file, const JvScene *scene, int threads,
                  JvError *error) {
    static const uint8_t perceptual_intent[] = {0};
    static const uint8_t zlib_header[] = {0x78, 0x01}; // Deflate, with a window of 32 KiB.
    enum { BITS_PER_CHANNEL = 8, TRUECOLOR = 2 };
    uint8_t header[13] = {[8] = BITS_PER_CHANNEL, [9] = TRUECOLOR};
    put_big_endian(header, (uint32_t)scene->size.width);
    put_big_endian(header + 4, (uint32_t)scene->size.height);

    *png = (JvPng){
        .file = file,
        .width = scene->size.width,
        .threads = jv_machine_threads(threads),
        .adler = (uint32_t)adler32(0, nullptr, 0),
    };
    return jv_whole_file_write(file, JV_PNG_SIGNATURE, sizeof JV_PNG_SIGNATURE, error) &&
           write_chunk(png, "IHDR", header, sizeof header, error) &&
           write_chunk(png, "sRGB", perceptual_intent, sizeof perceptual_intent, error) &&
           write_scene(png, scene, error) &&
           write_chunk(png, "IDAT", zlib_header, sizeof zlib_header, error);
}

static bool write_strip(JvPng *png, const JvPngStrip *strip, JvError *error) {
    if (!strip->packed)
        return jv_fail(error, JV_FAILED, "out of memory while compressing the picture");
    png->adler = (uint32_t)adler32_combine(png->adler, strip->adler, (z_off_t)strip->unpacked_size);
    return write_summed_chunk(png, "IDAT", strip->packed, strip->packed_size, strip->crc, error);
}

// Writes the strips from `next` on, up to the first that is not packed yet, and returns that one.
static int write_ready_strips(JvPng *png, Slot *slots, int next, bool *written, JvError *error) {
    for (; slots[next].ready; next++) {
        *written = *written && write_strip(png, &slots[next].strip, error);
        free(slots[next].strip.packed);
    }
    return next;
}

// A strip of fine detail takes many times as long as a plain one. So no thread waits for its turn
// to write: it leaves its strip for the thread that finishes the ones before.
bool jv_png_write(JvPng *png, const uint8_t *rgba, int rows, JvError *error) {
    const int strip_rows = STRIP_PIXELS / png->width;
    const int count = (rows + strip_rows - 1) / strip_rows;
    const size_t pitch = 4 * (size_t)png->width;
    Slot *slots = calloc((size_t)count + 1, sizeof *slots); // The last is never ready.
    if (!slots)
        return jv_fail(error, JV_FAILED, "out of memory");
    bool written = true;
    int next = 0;
#pragma omp parallel for schedule(dynamic) num_threads(png->threads)
    for (int i = 0; i < count; i++) {
        int row = i * strip_rows;
        const uint8_t *first = rgba + (size_t)row * pitch;
        JvPngStrip strip = jv_png_strip_pack(first, row > 0 ? first - pitch : nullptr, png->width,
                                             rows - row < strip_rows ? rows - row : strip_rows);
#pragma omp critical(jv_png_write)
        {
            slots[i] = (Slot){strip, true};
            next = write_ready_strips(png, slots, next, &written, error);
        }
    }
    free(slots);
    return written;
}

bool jv_png_end(JvPng *png, JvError *error) {
    uint8_t ending[6] = {0x03, 0x00}; // An empty deflate block, marked as the last.
    put_big_endian(ending + 2, png->adler);
    return write_chunk(png, "IDAT", ending, sizeof ending, error) &&
           write_chunk(png, "IEND", ending, 0, error);
}
