// Goes through the chunks of a PNG file, and unpacks the one that holds the scene.
//
// We write the scene in an iTXt chunk before the pixels. But a program that saves the picture again
// may compress the text, change the chunk's type, or move it behind the pixels. libpng would have
// to decode all the pixels to get there, so we skip from chunk to chunk ourselves.
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/png.h"
#include "common/settings/scene_text.h"

enum { KEYWORD_SIZE = sizeof JV_PNG_SCENE_KEYWORD, CRC_SIZE = 4 };

typedef struct {
    char type[5];
    size_t size;
    long start; // Where its data starts in the file.
} Chunk;

static bool damaged(const char *how, JvError *error) {
    return jv_fail(error, JV_BAD_INPUT, "the PNG is damaged: %s", how);
}

static bool too_large(JvError *error) {
    return jv_fail(error, JV_BAD_INPUT, "its scene is larger than the limit of %d MiB",
                   JV_MAX_SCENE_MIB);
}

static uint32_t big_endian(const uint8_t bytes[4]) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool read_at(FILE *stream, long offset, void *bytes, size_t count) {
    return fseek(stream, offset, SEEK_SET) == 0 && fread(bytes, 1, count, stream) == count;
}

static bool read_chunk_header(FILE *stream, long offset, Chunk *chunk, JvError *error) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    uint8_t header[8];
    if (!read_at(stream, offset, header, sizeof header))
        return damaged("it is cut short", error);
    *chunk = (Chunk){.size = big_endian(header), .start = offset + (long)sizeof header};
    memcpy(chunk->type, header + 4, 4);
    return strspn(chunk->type, letters) == 4 || damaged("its chunks are garbled", error);
}

static bool is(const Chunk *chunk, const char *type) {
    return strcmp(chunk->type, type) == 0;
}

static bool holds_scene(FILE *stream, const Chunk *chunk) {
    char keyword[KEYWORD_SIZE];
    return (is(chunk, "iTXt") || is(chunk, "tEXt") || is(chunk, "zTXt")) &&
           chunk->size >= KEYWORD_SIZE && read_at(stream, chunk->start, keyword, KEYWORD_SIZE) &&
           memcmp(keyword, JV_PNG_SCENE_KEYWORD, KEYWORD_SIZE) == 0;
}

// It goes on to the last chunk, so that it notices a file that was cut short.
static bool find_scene(FILE *stream, Chunk *scene, JvError *error) {
    uint8_t signature[sizeof JV_PNG_SIGNATURE];
    if (fseek(stream, 0, SEEK_CUR) != 0)
        return jv_fail(error, JV_BAD_INPUT, "a PNG must be a file, and not a pipe");
    if (!read_at(stream, 0, signature, sizeof signature) ||
        memcmp(signature, JV_PNG_SIGNATURE, sizeof signature) != 0)
        return jv_fail(error, JV_BAD_INPUT, "it is not a PNG, or its start is damaged");
    Chunk chunk = {0};
    for (long offset = sizeof signature; !is(&chunk, "IEND");) {
        if (!read_chunk_header(stream, offset, &chunk, error))
            return false;
        if (holds_scene(stream, &chunk))
            *scene = chunk;
        offset = chunk.start + (long)chunk.size + CRC_SIZE;
    }
    return scene->size > 0 ||
           jv_fail(error, JV_BAD_INPUT,
                   "this PNG holds no scene: juliaview did not write it, or a program that saved "
                   "it again left the scene out");
}

// Returns where the text starts in the chunk's data. After the keyword, zTXt has one byte for its
// method. iTXt has a flag for compression, a method, and two strings: a language, and the keyword
// in that language. If those are missing, the result is past the end of the data.
static size_t find_text(const Chunk *chunk, const uint8_t *data) {
    if (!is(chunk, "iTXt"))
        return KEYWORD_SIZE + is(chunk, "zTXt");
    size_t start = KEYWORD_SIZE + 2;
    for (int strings = 0; strings < 2 && start <= chunk->size; start++)
        strings += data[start] == 0;
    return start;
}

// `data` ends with the chunk's CRC.
static bool unpack(const Chunk *chunk, const uint8_t *data, char *text, size_t *size,
                   JvError *error) {
    size_t start = find_text(chunk, data);
    if (jv_png_crc(chunk->type, data, chunk->size) != big_endian(data + chunk->size) ||
        start > chunk->size)
        return damaged("its scene is not as it was written", error);
    *size = chunk->size - start;
    if (is(chunk, "tEXt") || (is(chunk, "iTXt") && !data[KEYWORD_SIZE])) {
        memcpy(text, data + start, *size);
        return true;
    }
    uLongf room = JV_MAX_SCENE_BYTES;
    int result = uncompress((Bytef *)text, &room, data + start, *size);
    *size = room;
    if (result == Z_BUF_ERROR)
        return too_large(error);
    return result == Z_OK || damaged("its scene cannot be unpacked", error);
}

bool jv_png_read_scene(FILE *stream, char *text, size_t *size, JvError *error) {
    Chunk chunk = {0};
    if (!find_scene(stream, &chunk, error))
        return false;
    if (chunk.size > JV_MAX_SCENE_BYTES)
        return too_large(error);
    uint8_t *data = malloc(chunk.size + CRC_SIZE);
    if (!data)
        return jv_fail(error, JV_FAILED, "out of memory");
    bool read = read_at(stream, chunk.start, data, chunk.size + CRC_SIZE)
                    ? unpack(&chunk, data, text, size, error)
                    : damaged("it is cut short", error);
    free(data);
    return read;
}
