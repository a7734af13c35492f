// The second stage of deflate: writes tokens in Huffman codes that are made for them. The layout is
// that of RFC 1951, section 3.2.7.
#include "common/files/png_deflate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// ---- Bits

typedef struct {
    uint32_t bits; // The first is the lowest.
    int length;
} Code;

typedef struct {
    uint8_t *next;    // It needs eight bytes of room.
    uint64_t pending; // The bits that do not fill a byte yet.
    int pending_count;
} BitWriter;

// It always stores eight bytes, which is faster than asking how many are full.
static inline void put_bits(BitWriter *writer, uint64_t bits, int length) {
    uint64_t word = writer->pending | bits << writer->pending_count;
    int count = writer->pending_count + length;
    assert(count < 64);
    uint64_t stored = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
    memcpy(writer->next, &stored, sizeof stored);
    *writer = (BitWriter){writer->next + (count >> 3), word >> (count & ~7), count & 7};
}

static void put_code(BitWriter *writer, Code code) {
    put_bits(writer, code.bits, code.length);
}

// ---- Huffman codes

// One alphabet has the literals, the end of a block and the lengths. Another has the distances.
enum { END_OF_BLOCK = 256, SYMBOLS = 286, DISTANCE_SYMBOLS = 30, LONGEST_CODE = 15 };

typedef struct {
    uint32_t weight;
    int symbol, parent, depth;
} Node;

static int compare_nodes(const void *left, const void *right) {
    const Node *a = left, *b = right;
    return a->weight == b->weight ? a->symbol - b->symbol : a->weight < b->weight ? -1 : 1;
}

// Huffman's algorithm: join the two lightest nodes until one is left. The leaves are sorted, and
// the joined nodes come out sorted, so the lightest node is at the front of one of those two lists.
// Returns the greatest depth.
static int build_tree(Node *nodes, int leaves) {
    const int root = 2 * leaves - 2;
    for (int joined = leaves, leaf = 0, inner = leaves; joined <= root; joined++) {
        nodes[joined] = (Node){0};
        for (int i = 0; i < 2; i++) {
            bool take_leaf =
                leaf < leaves && (inner == joined || nodes[leaf].weight <= nodes[inner].weight);
            Node *child = &nodes[take_leaf ? leaf++ : inner++];
            child->parent = joined;
            nodes[joined].weight += child->weight;
        }
    }
    for (int i = root - 1; i >= 0; i--)
        nodes[i].depth = nodes[nodes[i].parent].depth + 1;
    return nodes[0].depth;
}

// Deflate sends only the length of each code. The codes of one length are consecutive numbers, in
// the order of their symbols, and are sent with their highest bit first.
static void number_codes(Code *codes, int symbols) {
    uint32_t number = 0;
    for (int length = 1; length <= LONGEST_CODE; length++, number *= 2) {
        for (int symbol = 0; symbol < symbols; symbol++) {
            if (codes[symbol].length != length)
                continue;
            for (int bit = 0; bit < length; bit++)
                codes[symbol].bits |= (number >> bit & 1) << (length - 1 - bit);
            number++;
        }
    }
}

// Gives a code of at most `longest` bits to each symbol that occurs. A tree needs two leaves, so
// the first two symbols always get one.
static void make_codes(Code *codes, const uint32_t *counts, int symbols, int longest) {
    Node nodes[2 * SYMBOLS];
    int leaves = 0;
    for (int symbol = 0; symbol < symbols; symbol++)
        if (counts[symbol] > 0 || symbol < 2)
            nodes[leaves++] = (Node){.weight = counts[symbol], .symbol = symbol};
    qsort(nodes, (size_t)leaves, sizeof *nodes, compare_nodes);
    // Weights that are more alike give a tree that is less deep.
    while (build_tree(nodes, leaves) > longest)
        for (int i = 0; i < leaves; i++)
            nodes[i].weight = nodes[i].weight / 2 + 1;
    memset(codes, 0, (size_t)symbols * sizeof *codes);
    for (int i = 0; i < leaves; i++)
        codes[nodes[i].symbol].length = nodes[i].depth;
    number_codes(codes, symbols);
}

// ---- The symbols of a token

// A length or a distance is sent like a floating-point number. Its symbol gives its size and its
// first few bits, and its other bits follow as they are.
typedef struct {
    int symbol;
    Code extra;
} Split;

static inline Split split(unsigned number, int leading_bits) {
    int extra = 32 - __builtin_clz(number | 1U << (leading_bits - 1)) - leading_bits;
    return (Split){(extra << (leading_bits - 1)) + (int)(number >> extra),
                   {number & ((1U << extra) - 1), extra}};
}

enum { VALUES = JV_MATCH_VALUE + JV_LONGEST_MATCH + 1 };

static Split split_value(int value) {
    int length = value - JV_MATCH_VALUE;
    if (length < JV_SHORTEST_MATCH)
        return (Split){.symbol = value};
    if (length == JV_LONGEST_MATCH)
        return (Split){.symbol = SYMBOLS - 1};
    Split parts = split((unsigned)(length - JV_SHORTEST_MATCH), 3);
    parts.symbol += END_OF_BLOCK + 1;
    return parts;
}

// A literal's distance of 0 wraps round, and gets a symbol that no match has. So the loops over the
// tokens need no branch, which the processor could not predict.
enum { NO_DISTANCE = 31 };

static inline Split split_distance(uint16_t distance) {
    return split((uint16_t)(distance - 1), 2);
}

static inline Code join(Code first, Code second) {
    return (Code){first.bits | second.bits << first.length, first.length + second.length};
}

// ---- A block

typedef struct {
    Code symbols[SYMBOLS];
    Code distances[NO_DISTANCE + 1];
} Codes;

static Codes codes_for(const JvToken *tokens, size_t count) {
    uint32_t values[VALUES] = {}, distances[NO_DISTANCE + 1] = {};
    for (size_t i = 0; i < count; i++) {
        values[tokens[i].value]++;
        distances[split_distance(tokens[i].distance).symbol]++;
    }
    uint32_t symbols[SYMBOLS] = {[END_OF_BLOCK] = 1};
    for (int value = 0; value < VALUES; value++)
        symbols[split_value(value).symbol] += values[value];
    Codes codes = {};
    make_codes(codes.symbols, symbols, SYMBOLS, LONGEST_CODE);
    make_codes(codes.distances, distances, DISTANCE_SYMBOLS, LONGEST_CODE);
    return codes;
}

// The header gives the length of every code, and those lengths have a Huffman code of their own.
static void put_header(BitWriter *writer, const Codes *codes) {
    enum { LENGTH_SYMBOLS = 19, LONGEST_LENGTH_CODE = 7, ALL = SYMBOLS + DISTANCE_SYMBOLS };
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    int lengths[ALL];
    uint32_t counts[LENGTH_SYMBOLS] = {};
    for (int i = 0; i < ALL; i++) {
        lengths[i] = (i < SYMBOLS ? codes->symbols[i] : codes->distances[i - SYMBOLS]).length;
        counts[lengths[i]]++;
    }
    Code length_codes[LENGTH_SYMBOLS];
    make_codes(length_codes, counts, LENGTH_SYMBOLS, LONGEST_LENGTH_CODE);

    put_bits(writer, 0, 1); // It is not the last block,
    put_bits(writer, 2, 2); // and it has codes of its own.
    put_bits(writer, SYMBOLS - 257, 5);
    put_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    put_bits(writer, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put_bits(writer, (uint64_t)length_codes[order[i]].length, 3);
    for (int i = 0; i < ALL; i++)
        put_code(writer, length_codes[lengths[i]]);
}

// It takes the writer by value, so that the compiler can keep it in registers.
static BitWriter put_tokens(BitWriter writer, const Codes *codes, const JvToken *tokens,
                            size_t count) {
    Code values[VALUES];
    for (int value = 0; value < VALUES; value++) {
        Split parts = split_value(value);
        values[value] = join(codes->symbols[parts.symbol], parts.extra);
    }
    for (size_t i = 0; i < count; i++) {
        Split parts = split_distance(tokens[i].distance);
        Code value = values[tokens[i].value];
        Code distance = join(codes->distances[parts.symbol], parts.extra);
        int is_match = parts.symbol != NO_DISTANCE;
        put_bits(&writer, value.bits | (uint64_t)(is_match * distance.bits) << value.length,
                 value.length + is_match * distance.length);
    }
    return writer;
}

// An uncompressed block starts its data on a whole byte. This one has none: its size is 0, which is
// followed by the same 16 bits inverted.
static void put_empty_block(BitWriter *writer) {
    put_bits(writer, 0, 3);
    put_bits(writer, 0, (8 - writer->pending_count) % 8);
    put_bits(writer, 0xffff0000, 32);
}

uint8_t *jv_png_encode_tokens(const JvToken *tokens, size_t count, size_t *size) {
    enum { MOST_TOKEN_BYTES = 6, MOST_OTHER_BYTES = 512 };
    uint8_t *bytes = malloc(MOST_TOKEN_BYTES * count + MOST_OTHER_BYTES);
    if (!bytes)
        return nullptr;
    Codes codes = codes_for(tokens, count);
    BitWriter writer = {.next = bytes};
    put_header(&writer, &codes);
    writer = put_tokens(writer, &codes, tokens, count);
    put_code(&writer, codes.symbols[END_OF_BLOCK]);
    put_empty_block(&writer);
    *size = (size_t)(writer.next - bytes);
    return bytes;
}
