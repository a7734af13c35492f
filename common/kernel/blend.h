// The two kernels that work on finished pixels: one averages samples, and one colours records.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/kernel/plan.h"

// ---- Blending
//
// A pixel's samples are averaged in linear light. Sampling has two rounds. Every pixel gets the
// first few samples. Only a pixel in which those differ goes on a list, and gets the rest.

enum { JV_LIGHT_LEVELS = 4096 };

// sRGB to linear light, and back.
typedef struct {
    uint16_t light[256];
    uint8_t srgb[JV_LIGHT_LEVELS];
} JvGamma;

// All pointers are to the back end's memory.
typedef struct {
    const JvGamma *gamma;
    int columns, rows, first_row; // The band of the grid.
    const uint32_t *first;        // A plane of the band for each sample of the first round.
    int first_samples;
    const uint32_t *rest; // A plane of the list for each other sample; NULL in the first round.
    int rest_samples;
    uint32_t *list;
    int listed;
    int tolerance;    // Samples agree if no channel differs by more than this, in 255.
    uint32_t *colors; // The band's results. The pitch and the mirror are as in a JvTile.
    bool mirrored;
    int pitch, mirror;
} JvBlend;

typedef struct {
    int sum[3], low[3], high[3];
} SampleSum;

JV_INLINE void add_samples(SampleSum *total, const JvGamma *gamma, const uint32_t *sample,
                           int stride, int samples) {
    for (int i = 0; i < samples; i++, sample += stride) {
        JV_UNROLL for (int k = 0; k < 3; k++) {
            int level = (int)(*sample >> 8 * k & 0xff);
            total->sum[k] += gamma->light[level];
            total->low[k] = level < total->low[k] ? level : total->low[k];
            total->high[k] = level > total->high[k] ? level : total->high[k];
        }
    }
}

// Writes the pixel from its samples so far, and returns whether they differ. In the second round,
// `entry` is its index in the list.
JV_INLINE bool blend_pixel(const JvBlend *blend, int column, int row, int entry) {
    SampleSum total = {{0, 0, 0}, {255, 255, 255}, {0, 0, 0}};
    int samples = blend->first_samples;
    add_samples(&total, blend->gamma, &blend->first[row * blend->columns + column],
                blend->rows * blend->columns, samples);
    if (blend->rest) {
        add_samples(&total, blend->gamma, &blend->rest[entry], blend->listed, blend->rest_samples);
        samples += blend->rest_samples;
    }
    uint32_t color = 0xff000000U;
    bool differ = false;
    float per_sample = 1.0F / (float)samples;
    JV_UNROLL for (int k = 0; k < 3; k++) {
        int light = (int)(((float)total.sum[k] + 0.5F * (float)samples) * per_sample);
        color |= (uint32_t)blend->gamma->srgb[light] << 8 * k;
        differ |= total.high[k] - total.low[k] > blend->tolerance;
    }
    int element = row * blend->pitch + column;
    blend->colors[element] = color;
    if (blend->mirrored)
        blend->colors[blend->mirror - element] = color;
    return differ;
}

JV_INLINE uint32_t blend_list_entry(const JvBlend *blend, int column, int row) {
    return JV_LIST_ENTRY(column, blend->first_row + row);
}

JV_INLINE void blend_listed_pixel(const JvBlend *blend, int entry) {
    uint32_t pixel = blend->list[entry];
    blend_pixel(blend, (int)JV_LIST_COLUMN(pixel), (int)JV_LIST_ROW(pixel) - blend->first_row,
                entry);
}

// ---- Recolouring
//
// A picture is coloured from its records, with no iteration.

// All pointers are to the back end's memory. The records have no gaps between their rows.
typedef struct {
    JvColorTable table;
    const uint32_t *records;
    JvSize size;
    uint32_t *colors;
    int pitch;
} JvRecoloring;

JV_INLINE void recolor_pixel(const JvRecoloring *recoloring, size_t column, size_t row) {
    recoloring->colors[row * (size_t)recoloring->pitch + column] = color_of_record(
        &recoloring->table, recoloring->records[row * (size_t)recoloring->size.width + column]);
}
