// Writes PNG files that carry a scene, and finds the scene in one again.
//
// A PNG file is a signature followed by chunks. A chunk holds the length of its data, a type of
// four letters, the data, and a CRC of the type and the data. Numbers are big-endian.
#pragma once

#include <stdint.h>

#include <zlib.h>

#include "common/files/atomic_file.h"
#include "common/scene/scene.h"

static const uint8_t JV_PNG_SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

// The keyword of the text chunk that holds the scene.
#define JV_PNG_SCENE_KEYWORD "juliaview"

static inline uint32_t jv_png_crc(const char type[4], const uint8_t *data, size_t size) {
    return (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size);
}

// Writing (png_write.c). The picture is RGB, and is written a band of rows at a time.

typedef struct {
    JvAtomicFile *file;
    int width;
    int threads;
    uint32_t adler; // zlib's checksum of the rows so far.
} JvPng;

// Starts a picture that has the scene's size and carries the scene. It is compressed on `threads`
// threads, where 0 means one for each core. The file's bytes do not depend on their number.
bool jv_png_begin(JvPng *png, JvAtomicFile *file, const JvScene *scene, int threads,
                  JvError *error);

// Adds rows of four-byte pixels, with no gaps between them. Alpha is dropped.
bool jv_png_write(JvPng *png, const uint8_t *rgba, int rows, JvError *error);

// Call it after the last row.
bool jv_png_end(JvPng *png, JvError *error);

// Reading (png_read.c)

// Finds the text of the scene that a PNG carries, without reading its pixels. `text` must have room
// for JV_MAX_SCENE_BYTES. It gets `*size` bytes, with no zero after them.
bool jv_png_read_scene(FILE *stream, char *text, size_t *size, JvError *error);
