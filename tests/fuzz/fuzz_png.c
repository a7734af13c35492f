// A libFuzzer target for the reader of the scene in a PNG.
#include "common/files/png.h"
#include "tests/fuzz/check.h"
#include "tests/fuzz/target.h"

enum { LENGTH_SIZE = 4, TYPE_SIZE = 4, CRC_SIZE = 4 };

// No mutation would hit on a chunk's CRC, and so none would get past it.
static void mend_crcs(uint8_t *bytes, size_t size) {
    for (size_t place = sizeof JV_PNG_SIGNATURE; place + LENGTH_SIZE + TYPE_SIZE <= size;) {
        size_t length = 0;
        for (int i = 0; i < LENGTH_SIZE; i++)
            length = length << 8 | bytes[place++];
        if (place + TYPE_SIZE + length + CRC_SIZE > size)
            return;
        uLong crc = crc32(0, bytes + place, (uInt)(TYPE_SIZE + length));
        place += TYPE_SIZE + length;
        for (int shift = 24; shift >= 0; shift -= 8)
            bytes[place++] = (uint8_t)(crc >> shift);
    }
}

static void read_scene(uint8_t *bytes, size_t size) {
    static char text[JV_MAX_SCENE_BYTES];
    FILE *stream = fmemopen(bytes, size, "rb");
    fuzz_require(stream, "out of memory");
    size_t length = 0;
    JvError error;
    if (jv_png_read_scene(stream, text, &length, &error))
        fuzz_require(length <= JV_MAX_SCENE_BYTES, "the text is longer than its room");
    else
        fuzz_require(error.status == JV_BAD_INPUT, error.message);
    fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = (uint8_t *)fuzz_text(data, size);
    read_scene(bytes, size);
    mend_crcs(bytes, size);
    read_scene(bytes, size);
    free(bytes);
    return 0;
}
