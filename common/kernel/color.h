// From a pixel's tone to its colour. A tone is all that iteration has to say about the colour, so
// a new palette, density or offset needs no new iteration.
#pragma once

#include <stdint.h>

#include "common/kernel/inline.h"

constexpr int JV_PALETTE_BITS = 11;
constexpr int JV_PALETTE_SIZE = 1 << JV_PALETTE_BITS;
constexpr int JV_TONE_ONE = 1 << 14;              // Tones are in fixed point.
constexpr int JV_TONE_OF_BASE = 32 * JV_TONE_ONE; // Where the palette starts.
constexpr int JV_DISTANCE_SCALE = 1 << 12; // A distance's tone is log2(1 + this * distance^2).
constexpr int JV_METER_WORK_BITS = 16;     // The scale of `work` ends at 2^this steps.
constexpr int JV_INSIDE_HUES = 16;
constexpr int JV_INSIDE_LEVELS = JV_PALETTE_SIZE / JV_INSIDE_HUES;

// The table of colours has a part of JV_PALETTE_SIZE entries for each.
typedef enum {
    JV_PART_MAIN,
    JV_PART_SHADED,    // Every other band or cell.
    JV_PART_INSIDE,    // Here the tone is the index itself: hue * JV_INSIDE_LEVELS + level.
    JV_PART_UNDECIDED, // One colour.
    JV_PARTS,
} JvPart;

// The place in the palette is tone * gain + start, in 2^32 parts of a turn.
typedef struct {
    const uint32_t *table; // In the back end's memory.
    uint32_t gain, start;
} JvColorMap;

JV_INLINE uint32_t color_of(const JvColorMap *map, int part, uint32_t tone) {
    uint32_t turned = (tone * map->gain + map->start) >> (32 - JV_PALETTE_BITS);
    return map->table[(uint32_t)part * JV_PALETTE_SIZE + (part == JV_PART_INSIDE ? tone : turned)];
}

// Both in one word, which is never 0.
JV_INLINE uint32_t color_record(int part, uint32_t tone) {
    return (uint32_t)(part + 1) << 24 | tone;
}

// A pixel that has no record yet is clear.
JV_INLINE uint32_t color_of_record(const JvColorMap *map, uint32_t record) {
    return record ? color_of(map, (int)(record >> 24) - 1, record & 0xffffff) : 0;
}
