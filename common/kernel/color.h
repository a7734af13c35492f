// From a pixel's palette position to its colour. The position is all that iteration has to say
// about the colour, so a new palette, density or offset needs no new iteration.
#pragma once

#include <stdint.h>

#include "common/kernel/inline.h"

constexpr int JV_PALETTE_BITS = 11;
constexpr int JV_PALETTE_SIZE = 1 << JV_PALETTE_BITS;

// Positions are in fixed point. A count that is x steps above the palette origin has the position
// log2(1 + x / JV_SOFTNESS_STEPS) past the origin's, so the colours start gently.
constexpr int JV_POSITION_ONE = 1 << 14;
constexpr int JV_POSITION_OF_ORIGIN = 32 * JV_POSITION_ONE;
constexpr int JV_SOFTNESS_STEPS = 4;

constexpr int JV_DISTANCE_SCALE = 1 << 12; // A distance's position is log2(1 + this * distance^2).
constexpr int JV_WORK_SCALE_BITS = 16;     // The scale of `work` ends at 2^this steps.
constexpr int JV_INSIDE_HUES = 16;
constexpr int JV_INSIDE_LEVELS = JV_PALETTE_SIZE / JV_INSIDE_HUES;

// The colour table has these parts, with JV_PALETTE_SIZE entries in each.
typedef enum {
    JV_PART_MAIN,
    JV_PART_SHADED,    // Every other band or cell.
    JV_PART_INSIDE,    // Here the position is the index itself: hue * JV_INSIDE_LEVELS + level.
    JV_PART_UNDECIDED, // One colour.
    JV_PARTS,
} JvPart;

// A position becomes position * gain + start, and one turn through the palette is 2^32 of that.
typedef struct {
    const uint32_t *table; // In the back end's memory.
    uint32_t gain, start;
} JvColorTable;

// These two are macros, so that they work on vectors too. A record is the part and the position in
// one word. It is never 0.
#define COLOR_ENTRY(colors, position) \
    (((position) * (colors)->gain + (colors)->start) >> (32 - JV_PALETTE_BITS))
#define COLOR_RECORD(part, position) (((part) + 1) << 24 | (position))

JV_INLINE uint32_t color_of(const JvColorTable *colors, int part, uint32_t position) {
    uint32_t entry = part == JV_PART_INSIDE ? position : COLOR_ENTRY(colors, position);
    return colors->table[(uint32_t)part * JV_PALETTE_SIZE + entry];
}

// A pixel that has no record yet is transparent.
JV_INLINE uint32_t color_of_record(const JvColorTable *colors, uint32_t record) {
    return record ? color_of(colors, (int)(record >> 24) - 1, record & 0xffffff) : 0;
}
