// Stores a finished orbit's result: its colour, its record, its count or its steps. The back end
// gives work_count(tally, lanes, n), which adds n to a common tally for each of the lanes.
#pragma once

#include "common/kernel/tone.h"
#include "common/kernel/tone_inside.h"

JV_INLINE bool shade_wants_tones(const KernelParams *params) {
    return params->tile.output == JV_OUTPUT_RGBA || params->tile.output == JV_OUTPUT_RECORDS;
}

JV_INLINE void store_tones(const KernelParams *params, Ints elements, Tones tones, Mask lanes) {
    const JvTile *tile = &params->tile;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(elements, lane);
        int part = (int)LANE(tones.part, lane);
        uint32_t tone = (uint32_t)LANE(tones.tone, lane);
        uint32_t word = tile->output == JV_OUTPUT_RGBA
                            ? color_of(&params->shading.colors, part, tone)
                            : color_record(part, tone);
        ((uint32_t *)tile->results)[element] = word;
        if (tile->mirrored)
            ((uint32_t *)tile->results)[tile->mirror - element] = word;
    }
}

JV_INLINE void store_numbers(const KernelParams *params, Orbit orbit, Reals fraction, Mask lanes) {
    const JvTile *tile = &params->tile;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(orbit.element, lane);
        int n = (int)LANE(orbit.n, lane);
        if (tile->output == JV_OUTPUT_STEPS) {
            ((uint32_t *)tile->results)[element] = (uint32_t)n;
        } else {
            double count = n + (double)LANE(fraction, lane);
            ((double *)tile->results)[element] = count;
            if (tile->mirrored)
                ((double *)tile->results)[tile->mirror - element] = count;
        }
    }
}

// The count is n - log_d(log |z| / log B), which is continuous across the picture.
JV_INLINE void shade_escaped(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes) {
    const Shading *shading = &params->shading;
    // The other lanes' z could be anything, so they get one that has a logarithm.
    orbit.z = complex_select(lanes, orbit.z, complex_of(reals(2), reals(2)));
    if (shade_wants_tones(params)) {
        store_tones(params, orbit.element, tones_outside(params, variant, orbit), lanes);
        return;
    }
    Reals ratio = lanes_log2(tone_norm(params, variant, orbit.z)) / shading->log_bailout_norm;
    Reals overshoot = lanes_log2(variant.square ? ratio : ratio + 1) * shading->per_log_power;
    store_numbers(params, orbit, shading->count_shift - overshoot, lanes);
}

// A pixel is inside only for a reason. Any other that has not escaped is undecided.
JV_INLINE void shade_bounded(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes) {
    Mask inside = (orbit.proved != 0) |
                  ((orbit.n >= params->limit) & lanes_all(params->outlasting_is_inside));
    if (params_has_trap(params, variant))
        inside = inside | params_traps(params, orbit.z);
    Mask undecided = lanes & lanes_not(inside);
    work_count(params->tile.undecided, undecided, params->tile.mirrored ? 2 : 1);
    if (shade_wants_tones(params)) {
        Tones tones = {
            lanes_select_ints(inside, ints(JV_PART_INSIDE), ints(JV_PART_UNDECIDED)),
            lanes_select_ints(inside, tone_bounded(params, variant, orbit, lanes), ints(0))};
        store_tones(params, orbit.element, tones, lanes);
    } else {
        Mask marked = undecided & lanes_all(params->tile.marks_undecided);
        store_numbers(params, orbit, lanes_select(marked, reals(NAN), reals(INFINITY)), lanes);
    }
}

JV_INLINE Mask shade_is_bounded(const KernelParams *params, Orbit orbit) {
    return params_bounds(params, orbit.z) | (orbit.n > params->limit);
}

JV_INLINE void shade(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes) {
    if (!lanes_go_on(lanes))
        return;
    if (variant.metered) {
        store_tones(params, orbit.element, tones_metered(params, orbit), lanes);
        return;
    }
    Mask bounded = lanes & shade_is_bounded(params, orbit);
    if (lanes_go_on(lanes & lanes_not(bounded)))
        shade_escaped(params, variant, orbit, lanes & lanes_not(bounded));
    if (lanes_go_on(bounded))
        shade_bounded(params, variant, orbit, bounded);
}
