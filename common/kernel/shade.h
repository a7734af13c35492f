// Shades a finished orbit, and stores the result: its colour, its record, its count or its steps.
#pragma once

#include "common/kernel/coloring.h"

JV_INLINE bool output_has_colors(const KernelParams *params) {
    return params->tile.output == JV_OUTPUT_RGBA || params->tile.output == JV_OUTPUT_RECORDS;
}

JV_INLINE void store_colors(const KernelParams *params, Ints elements, PalettePosition position,
                            Mask lanes) {
    const JvTile *tile = &params->tile;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(elements, lane);
        int part = (int)LANE(position.part, lane);
        uint32_t value = (uint32_t)LANE(position.value, lane);
        uint32_t word = tile->output == JV_OUTPUT_RGBA
                            ? color_of(&params->shading.colors, part, value)
                            : color_record(part, value);
        ((uint32_t *)tile->results)[element] = word;
        if (tile->mirrored)
            ((uint32_t *)tile->results)[tile->mirror - element] = word;
    }
}

JV_OUTLINE_ON_CPU void store_numbers(const KernelParams *params, Ints elements, Ints steps,
                                     Reals fraction, Mask lanes) {
    const JvTile *tile = &params->tile;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(elements, lane);
        int n = (int)LANE(steps, lane);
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

// The count is n - log_d(log |z| / log B), for the power d and the bailout B. It is continuous
// across the picture.
JV_INLINE void shade_escaped(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes) {
    const Shading *shading = &params->shading;
    // The other lanes' z could be anything, so they get one that has a logarithm.
    orbit.z = complex_select(lanes, orbit.z, complex_of(reals(2), reals(2)));
    if (output_has_colors(params)) {
        store_colors(params, orbit.element, position_outside(params, variant, orbit), lanes);
        return;
    }
    Reals ratio = lanes_log2(scaled_norm(params, variant, orbit.z)) / shading->log_bailout_norm;
    Reals overshoot = lanes_log2(variant.square ? ratio : ratio + 1) * shading->per_log_power;
    store_numbers(params, orbit.element, orbit.n, shading->count_shift - overshoot, lanes);
}

// A pixel counts as inside only if there is a reason to say so. Any other pixel that has not
// escaped is undecided.
JV_INLINE void shade_bounded(const KernelParams *params, Variant variant, BoundedOrbit orbit,
                             Mask lanes) {
    Mask inside = (orbit.proved != 0) |
                  ((orbit.n >= params->limit) & lanes_all(params->outlasting_is_inside));
    if (params_has_trap(params, variant))
        inside = inside | within_trap(params, orbit.z);
    Mask undecided = lanes & lanes_not(inside);
    worker_count(params->tile.undecided, undecided, params->tile.mirrored ? 2 : 1);
    if (output_has_colors(params)) {
        PalettePosition position = {
            lanes_select_ints(inside, ints(JV_PART_INSIDE), ints(JV_PART_UNDECIDED)),
            lanes_select_ints(inside, position_inside(params, variant, orbit, lanes), ints(0))};
        store_colors(params, orbit.element, position, lanes);
    } else {
        Mask marked = undecided & lanes_all(params->tile.marks_undecided);
        store_numbers(params, orbit.element, orbit.n,
                      lanes_select(marked, reals(NAN), reals(INFINITY)), lanes);
    }
}

JV_OUTLINE_ON_CPU void shade_bounded_outlined(const KernelParams *__restrict params,
                                              Variant variant, const BoundedOrbit *orbit,
                                              Mask lanes) {
    if (JV_ON_GPU)
        shade_bounded(params, variant, *orbit, lanes);
    else if (variant.square)
        shade_bounded(params, variant_square(variant.mandelbrot), *orbit, lanes);
    else
        shade_bounded(params, variant_general(variant.mandelbrot, false), *orbit, lanes);
}

// The lanes whose orbit has not escaped within the limit.
JV_INLINE Mask orbit_is_bounded(const KernelParams *params, Orbit orbit) {
    return within_bailout(params, orbit.z) | (orbit.n > params->limit);
}

// Shades the finished orbits in `lanes`, and stores their results. `bounded` are those of them that
// have not escaped.
JV_INLINE void shade_and_store(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes,
                               Mask bounded) {
    if (!lanes_go_on(lanes))
        return;
    if (variant.counted) {
        store_colors(params, orbit.element, position_of_counters(params, orbit), lanes);
        return;
    }
    if (lanes_go_on(lanes & lanes_not(bounded)))
        shade_escaped(params, variant, orbit, lanes & lanes_not(bounded));
    if (lanes_go_on(bounded)) {
        BoundedOrbit end = {orbit.z, orbit.n, orbit.element, orbit.proved};
        shade_bounded_outlined(params, variant, &end, bounded);
    }
}
