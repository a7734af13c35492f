// Colours a picture from its records, with no iteration.
#pragma once

#include <stddef.h>

#include "common/kernel/plan.h"

// All pointers are to the back end's memory. The records have no gaps between their rows.
typedef struct {
    JvColorMap map;
    const uint32_t *records;
    JvSize size;
    uint32_t *colors;
    int pitch;
} JvRecoloring;

JV_INLINE void recolor_pixel(const JvRecoloring *recoloring, size_t column, size_t row) {
    recoloring->colors[row * (size_t)recoloring->pitch + column] = color_of_record(
        &recoloring->map, recoloring->records[row * (size_t)recoloring->size.width + column]);
}
