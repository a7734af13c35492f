// Where a point of the sheet is: in the results, and in the picture.
#pragma once

#include "common/kernel/params.h"

// One point of the sheet for each lane.
typedef struct {
    Ints column;
    int row, sample;
} Place;

JV_INLINE Mask place_on_tile(const KernelParams *params, Place place) {
    return place.column < params->tile.columns;
}

JV_INLINE Ints place_element(const KernelParams *params, Place place) {
    int line_start = (place.sample * params->tile.rows + place.row) * params->tile.pitch;
    return place.column + line_start;
}

// u + iv: how far a point is to the right of the grid's centre and above it, in pixels.
JV_INLINE Complex tile_position(const KernelParams *params, Ints column, Ints row, Complex offset,
                                Mask lanes) {
    row += params->tile.first_row;
    if (params->tile.list) {
        FOR_EACH_LANE(lane, lanes) {
            uint32_t pixel = params->tile.list[LANE(column, lane)];
            LANE(column, lane) = JV_LIST_COLUMN(pixel);
            LANE(row, lane) = JV_LIST_ROW(pixel);
        }
    }
    return complex_of(lanes_to_reals(column) - params->middle.re + offset.re,
                      params->middle.im - lanes_to_reals(row) + offset.im);
}

JV_INLINE Complex place_position(const KernelParams *params, Place place) {
    return tile_position(params, place.column, ints(place.row),
                         complex_constant(params->offsets[place.sample]),
                         place_on_tile(params, place));
}

// The way back from place_element.
JV_INLINE Complex element_position(const KernelParams *params, Ints element, Mask lanes) {
    Ints column = ints(0);
    Ints row = ints(0);
    Complex offset = complex_zero();
    FOR_EACH_LANE(lane, lanes) {
        int line = (int)LANE(element, lane) / params->tile.pitch;
        int sample = line / params->tile.rows;
        LANE(column, lane) = (int)LANE(element, lane) - line * params->tile.pitch;
        LANE(row, lane) = line - sample * params->tile.rows;
        LANE(offset.re, lane) = params->offsets[sample].re;
        LANE(offset.im, lane) = params->offsets[sample].im;
    }
    return tile_position(params, column, row, offset, lanes);
}

JV_INLINE Complex place_point(const KernelParams *params, Place place) {
    return complex_fma(place_position(params, place), complex_constant(params->step),
                       complex_constant(params->center));
}
