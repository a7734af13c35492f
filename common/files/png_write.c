// Writes a PNG file, and compresses it on several threads.
//
// Compressing a picture takes longer than drawing it, and libpng compresses on one thread. So the
// rows are cut into strips that are compressed in parallel, and each becomes an IDAT chunk. Read
// one after another, those chunks form the single zlib stream that the format asks for.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/png.h"
#include "common/files/png_deflate.h"
#include "common/platform/parallel.h"
#include "common/platform/platform.h"
#include "common/settings/machine.h"
#include "common/settings/scene_text.h"

// Compressing one strip
//
// PNG can first "filter" a row, which replaces each byte by its difference from a neighbour. That
// suits photographs. Our colours come from a palette, so the same runs of pixels recur, and deflate
// finds them better and sooner in unfiltered rows. But deflate looks back only 32 KiB, which is
// little more than one row of a very wide picture. There it is better to subtract the row above.

typedef struct {
    uint8_t *packed; // Deflate blocks that end on a whole byte, or NULL if memory ran out.
    size_t packed_size, unpacked_size;
    uint32_t adler; // zlib's checksum of the unpacked bytes.
    uint32_t crc;   // The CRC of an IDAT chunk that holds the packed bytes.
} Strip;

enum { FILTER_NONE = 0, FILTER_UP = 2, WIDEST_UNFILTERED = 4096 };

// Writes a row in PNG's layout, and subtracts the row `above` unless that is NULL.
// `line` needs one byte to spare: each pixel is copied whole, and the next overwrites its alpha.
static void lay_out_row(uint8_t *line, const uint8_t *rgba, const uint8_t *above, size_t width) {
    line[0] = above ? FILTER_UP : FILTER_NONE;
    for (size_t column = 0; column < width; column++) {
        uint8_t pixel[4];
        memcpy(pixel, rgba + 4 * column, sizeof pixel);
        for (size_t i = 0; above && i < sizeof pixel; i++)
            pixel[i] -= above[4 * column + i];
        memcpy(line + 1 + 3 * column, pixel, sizeof pixel);
    }
}

// Compresses rows of four-byte pixels, independently of the strips before them. `above` is the row
// before the first, or NULL if we do not have it. The caller frees `packed`.
static Strip pack_strip(const uint8_t *rgba, const uint8_t *above, int width, int rows) {
    const size_t line_size = 1 + 3 * (size_t)width;
    const bool filtered = width > WIDEST_UNFILTERED;
    Strip strip = {.unpacked_size = line_size * (size_t)rows};
    // The tokens are followed by the lines.
    JvToken *tokens = malloc(strip.unpacked_size * (sizeof *tokens + 1) + JV_ROWS_PADDING);
    if (!tokens)
        return strip;
    uint8_t *lines = (uint8_t *)(tokens + strip.unpacked_size);
    for (size_t row = 0; row < (size_t)rows; row++, above = rgba, rgba += 4 * (size_t)width)
        lay_out_row(lines + row * line_size, rgba, filtered ? above : nullptr, (size_t)width);
    memset(lines + strip.unpacked_size, 0, JV_ROWS_PADDING);
    strip.adler = (uint32_t)adler32(adler32(0, nullptr, 0), lines, (uInt)strip.unpacked_size);

    size_t count = jv_png_find_matches((JvPngRows){lines, width, rows, filtered}, tokens);
    if (count > 0)
        strip.packed = jv_png_encode_tokens(tokens, count, &strip.packed_size);
    if (strip.packed)
        strip.crc = jv_png_crc("IDAT", strip.packed, strip.packed_size);
    free(tokens);
    return strip;
}

// Writing the chunks

// A strip is large enough that starting the compression again costs little. It is small enough to
// stay in a core's cache, and for every core to get some strips.
enum { STRIP_PIXELS = 1 << 17 };

typedef struct {
    Strip strip;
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
    return jv_atomic_file_write(png->file, length, sizeof length, error) &&
           jv_atomic_file_write(png->file, type, 4, error) &&
           jv_atomic_file_write(png->file, data, size, error) &&
           jv_atomic_file_write(png->file, sum, sizeof sum, error);
}

static bool write_chunk(JvPng *png, const char type[4], const uint8_t *data, size_t size,
                        JvError *error) {
    return write_summed_chunk(png, type, data, size, jv_png_crc(type, data, size), error);
}

// iTXt is the chunk for UTF-8 text. The zeros say that it is not compressed and names no language.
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

bool jv_png_begin(JvPng *png, JvAtomicFile *file, const JvScene *scene, int threads,
                  JvError *error) {
    assert(scene->size.width >= 1 && scene->size.width <= JV_MAX_SIDE);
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
    return jv_atomic_file_write(file, JV_PNG_SIGNATURE, sizeof JV_PNG_SIGNATURE, error) &&
           write_chunk(png, "IHDR", header, sizeof header, error) &&
           write_chunk(png, "sRGB", perceptual_intent, sizeof perceptual_intent, error) &&
           write_scene(png, scene, error) &&
           write_chunk(png, "IDAT", zlib_header, sizeof zlib_header, error);
}

static bool write_strip(JvPng *png, const Strip *strip, JvError *error) {
    if (!strip->packed)
        return jv_fail(error, JV_FAILED, "out of memory while compressing the picture");
    png->adler = (uint32_t)adler32_combine(png->adler, strip->adler, (z_off_t)strip->unpacked_size);
    return write_summed_chunk(png, "IDAT", strip->packed, strip->packed_size, strip->crc, error);
}

// The rows of one call of jv_png_write.
typedef struct {
    JvPng *png;
    const uint8_t *rgba;
    int rows, strip_rows;
    JvMutex mutex; // It guards the file, and all that follows.
    Slot *slots;   // One for each strip, and one more that is never ready.
    int next;      // The first strip that has not been written.
    bool failed;
    JvError *error;
} Band;

// A strip of fine detail takes many times as long as a plain one. So no thread waits for its turn
// to write: it leaves its strip for the thread that finishes the ones before.
static void pack_and_write_strip(void *context, int index) {
    Band *band = context;
    const size_t pitch = 4 * (size_t)band->png->width;
    int row = index * band->strip_rows;
    int rows = band->rows - row < band->strip_rows ? band->rows - row : band->strip_rows;
    const uint8_t *first = band->rgba + (size_t)row * pitch;
    Strip strip = pack_strip(first, row > 0 ? first - pitch : nullptr, band->png->width, rows);

    jv_mutex_lock(&band->mutex);
    band->slots[index] = (Slot){strip, true};
    for (; band->slots[band->next].ready; band->next++) {
        Strip *ready = &band->slots[band->next].strip;
        band->failed = band->failed || !write_strip(band->png, ready, band->error);
        free(ready->packed);
    }
    jv_mutex_unlock(&band->mutex);
}

bool jv_png_write(JvPng *png, const uint8_t *rgba, int rows, JvError *error) {
    assert(png->file && rows >= 0);
    Band band = {png, rgba, rows, STRIP_PIXELS / png->width, .error = error};
    const int count = (rows + band.strip_rows - 1) / band.strip_rows;
    band.slots = calloc((size_t)count + 1, sizeof *band.slots);
    if (!band.slots)
        return jv_fail(error, JV_FAILED, "out of memory");
    jv_parallel_for(count, png->threads, pack_and_write_strip, &band);
    free(band.slots);
    return !band.failed;
}

bool jv_png_end(JvPng *png, JvError *error) {
    uint8_t ending[6] = {0x03, 0x00}; // An empty deflate block, marked as the last.
    put_big_endian(ending + 2, png->adler);
    return write_chunk(png, "IDAT", ending, sizeof ending, error) &&
           write_chunk(png, "IEND", ending, 0, error);
}
