// The first stage of deflate: finds the pixels that repeat earlier ones.
//
// Our colours come from a palette, so a row is made of runs of one colour, and the row above has
// much the same runs in slightly different places. The best match for a run is therefore where the
// same colour was last followed by the same next colour. So we look up the pair of pixels at the
// run's end, and not the pixels at its start, which every run of that colour would share.
#include "common/files/png_deflate.h"

#include <stdlib.h>
#include <string.h>

enum { PIXEL = 3, HASH_BITS = 13, MOST_CANDIDATES = 32 };

// How many bytes back from a pixel the same hash was last seen.
typedef struct {
    uint16_t pair;  // The hash of this pixel and the next.
    uint16_t color; // The hash of this pixel alone.
} Links;

// A position is the index of a byte. The pixel at a position has the links at position / PIXEL.
typedef struct {
    int last_pair[1 << HASH_BITS], last_color[1 << HASH_BITS]; // The last position of each hash.
    Links links[];
} Index;

// Reads eight bytes, with the first in the lowest bits.
static uint64_t load(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

// Keeps only the first few pixels of a word.
static uint64_t first_pixels(uint64_t word, int pixels) {
    return word << (64 - 8 * PIXEL * pixels);
}

// Records that `key` is at `position`, and returns how far back its hash was before. The factor is
// 2^64 divided by the golden ratio, which spreads similar keys over the table.
static uint16_t link_back(int *last, uint64_t key, int position) {
    int *entry = &last[key * 0x9e3779b97f4a7c15U >> (64 - HASH_BITS)];
    int distance = position - *entry;
    *entry = position;
    return (uint16_t)(distance < UINT16_MAX ? distance : UINT16_MAX);
}

static void index_row(Index *index, const uint8_t *bytes, int start, int end) {
    Links *links = &index->links[start / PIXEL];
    for (int position = start; position < end; position += PIXEL, links++) {
        uint64_t word = load(bytes + position);
        links->pair = link_back(index->last_pair, first_pixels(word, 2), position);
        links->color = link_back(index->last_color, first_pixels(word, 1), position);
    }
}

// For how many bytes `a` and `b` agree, in whole pixels, and at most for `most`.
static inline unsigned common_length(const uint8_t *a, const uint8_t *b, unsigned most) {
    for (unsigned length = 0; length < most; length += 8) {
        uint64_t difference = load(a + length) ^ load(b + length);
        if (difference) {
            length += (unsigned)__builtin_ctzll(difference) / 8;
            return length < most ? length / PIXEL * PIXEL : most;
        }
    }
    return most;
}

typedef struct {
    unsigned length, distance;
} Match;

// The longest match at `position` that we can find, of at most `most` bytes. Its length may be 0.
static Match find_match(const Index *index, JvPngRows rows, unsigned position, unsigned most) {
    const uint8_t *here = rows.bytes + position;
    unsigned farthest = position < JV_FARTHEST_MATCH ? position : JV_FARTHEST_MATCH;
    unsigned run = PIXEL + common_length(here, here + PIXEL, most - PIXEL);
    bool run_began_earlier = position >= PIXEL && !first_pixels(load(here) ^ load(here - PIXEL), 1);
    Match best = {run_began_earlier ? run : 0, PIXEL};

    unsigned last_of_run = position + run - PIXEL;
    unsigned distance = index->links[last_of_run / PIXEL].pair;
    for (int i = 0; i < MOST_CANDIDATES && distance <= farthest && best.length < most; i++) {
        unsigned length = common_length(here, here - distance, most);
        if (length > best.length)
            best = (Match){length, distance};
        distance += index->links[(last_of_run - distance) / PIXEL].pair;
    }
    // One colour takes fewer bits as a match than as three literals. A difference does not, because
    // its bytes are nearly all small, and so have short codes.
    distance = index->links[position / PIXEL].color;
    if (best.length == 0 && !rows.filtered && distance <= farthest)
        best = (Match){common_length(here, here - distance, most), distance};
    return best;
}

// A match ends with its row, so that the next one starts at a pixel again.
static JvToken *match_row(const Index *index, JvPngRows rows, int start, int end, JvToken *token) {
    for (int position = start; position < end;) {
        int most = end - position < JV_LONGEST_MATCH ? end - position : JV_LONGEST_MATCH;
        Match match = find_match(index, rows, (unsigned)position, (unsigned)most);
        if (match.length > 0) {
            *token++ =
                (JvToken){(uint16_t)(JV_MATCH_VALUE + match.length), (uint16_t)match.distance};
            position += (int)match.length;
        } else {
            for (int i = 0; i < PIXEL; i++)
                *token++ = (JvToken){.value = rows.bytes[position++]};
        }
    }
    return token;
}

size_t jv_png_find_matches(JvPngRows rows, JvToken *tokens) {
    const int row_size = 1 + PIXEL * rows.width;
    const int size = row_size * rows.count;
    Index *index = malloc(sizeof *index + (size_t)(size / PIXEL + 1) * sizeof(Links));
    if (!index)
        return 0;
    for (int hash = 0; hash < 1 << HASH_BITS; hash++)
        index->last_pair[hash] = index->last_color[hash] = -UINT16_MAX; // It is too far back.
    JvToken *token = tokens;
    for (int row = 0; row < size; row += row_size) {
        *token++ = (JvToken){.value = rows.bytes[row]};
        index_row(index, rows.bytes, row + 1, row + row_size);
        token = match_row(index, rows, row + 1, row + row_size, token);
    }
    free(index);
    return (size_t)(token - tokens);
}
