// Deflate (RFC 1951), the compression in a PNG file, for rows of three-byte pixels.
//
// Deflate has two stages. The first (png_match.c) turns the bytes into tokens. A token is either a
// literal byte, or a match, which means "repeat `length` bytes from `distance` bytes back". The
// second stage (png_huffman.c) writes the tokens in Huffman codes, where common ones are short.
//
// zlib looks for a match at every byte. Looking only at whole pixels is several times as fast, and
// gives files of about the same size.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    JV_SHORTEST_MATCH = 3,
    JV_LONGEST_MATCH = 258,
    JV_FARTHEST_MATCH = 32768,
};

typedef struct {
    uint16_t value;    // A literal's byte, or JV_MATCH_VALUE plus a match's length.
    uint16_t distance; // It is 0 for a literal.
} JvToken;

enum { JV_MATCH_VALUE = 256 };

// Rows as PNG lays them out: each is one byte that names its filter, and then its pixels.
typedef struct {
    const uint8_t *bytes; // JV_ROWS_PADDING more bytes must follow the last row, to read ahead in.
    int width, count;
    bool filtered; // The pixels are differences, and not colours.
} JvPngRows;

enum { JV_ROWS_PADDING = 16 };

// `tokens` needs room for one token for each byte. Returns their number, or 0 if memory ran out.
size_t jv_png_find_matches(JvPngRows rows, JvToken *tokens);

// Returns the tokens as deflate blocks that are not the last of their stream, and that end on a
// whole byte, so that more blocks can follow. The caller frees them. NULL means that memory ran
// out.
uint8_t *jv_png_encode_tokens(const JvToken *tokens, size_t count, size_t *size);
