// Compresses a strip of a PNG's rows.
//
// PNG can first replace each byte by its difference from a neighbour, which suits photographs. Our
// colours come from a palette, so the same runs of pixels recur, and deflate finds them better and
// sooner in rows that are left as they are. But it looks back only 32 KiB, which is little more
// than a row of a very wide picture; there, taking away the row above does better.
#include "common/files/png_strip.h"

#include <stdlib.h>
#include <string.h>

#include "common/files/png_format.h"

enum { FILTER_NONE = 0, FILTER_UP = 2, WIDEST_UNFILTERED = 4096 };

static bool start_deflating(z_stream *stream, bool filtered) {
    enum { GREEDY_LEVEL = 3, BARE_32_KIB_WINDOW = -15, MEMORY_LEVEL = 8 };
    if (deflateInit2(stream, GREEDY_LEVEL, Z_DEFLATED, BARE_32_KIB_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    // zlib's quick levels do not index the bytes inside a long match, and so miss most of the next
    // row's matches. Index them all. Unfiltered, the best match lies behind many places with the
    // same colour, so it pays to try more candidates; among differences it only takes time.
    enum { LONGEST_MATCH = 258 };
    int candidates = filtered ? 16 : 256;
    deflateTune(stream, LONGEST_MATCH, LONGEST_MATCH, LONGEST_MATCH, candidates);
    return true;
}

// Takes away the row `above`, unless that is NULL.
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

JvPngStrip jv_png_strip_pack(const uint8_t *rgba, const uint8_t *above, int width, int rows) {
    enum { FLUSH_SIZE = 16 }; // deflateBound() leaves out the marker that Z_SYNC_FLUSH adds.
    const size_t line_size = 1 + 3 * (size_t)width;
    const bool filtered = width > WIDEST_UNFILTERED;
    JvPngStrip strip = {.unpacked_size = line_size * (size_t)rows,
                        .adler = (uint32_t)adler32(0, nullptr, 0)};
    z_stream stream = {0};
    uint8_t *line = malloc(line_size + 1);
    if (line && start_deflating(&stream, filtered)) {
        stream.avail_out = (uInt)deflateBound(&stream, strip.unpacked_size) + FLUSH_SIZE;
        stream.next_out = strip.packed = malloc(stream.avail_out);
    }
    if (strip.packed) {
        for (int row = 0; row < rows; row++, above = rgba, rgba += 4 * (size_t)width) {
            lay_out_row(line, rgba, filtered ? above : nullptr, (size_t)width);
            strip.adler = (uint32_t)adler32(strip.adler, line, (uInt)line_size);
            stream.next_in = line;
            stream.avail_in = (uInt)line_size;
            // With room for all of its output, it cannot fail.
            deflate(&stream, row + 1 < rows ? Z_NO_FLUSH : Z_SYNC_FLUSH);
        }
        strip.packed_size = stream.total_out;
        strip.crc = jv_png_format_crc("IDAT", strip.packed, strip.packed_size);
    }
    deflateEnd(&stream);
    free(line);
    return strip;
}
