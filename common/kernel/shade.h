// Shades a finished orbit, and stores the result: its colour, its record, its count or its steps.
#pragma once

#include "common/kernel/coloring.h"

// This does what color_of does, for a group of lanes that are all `inside` or all not.
JV_OUTLINE_ON_CPU void store_colors(const KernelParams *params, Ints elements,
                                    PalettePosition position, bool inside, Mask lanes) {
    if (!lanes_go_on(lanes))
        return;
    const JvTile *tile = &params->tile;
    const JvColorTable *colors = &params->shading.colors;
    Words part = lanes_to_words(position.part);
    Words value = lanes_to_words(position.value);
    Words entry = inside ? value : COLOR_ENTRY(colors, value);
    Words words = tile->output == JV_OUTPUT_RGBA
                      ? lanes_look_up(colors->table, part * JV_PALETTE_SIZE + entry)
                      : COLOR_RECORD(part, value);
    lanes_scatter((uint32_t *)tile->results, elements, words, lanes);
    if (JV_SELDOM(tile->mirrored))
        lanes_scatter((uint32_t *)tile->results, tile->mirror - elements, words, lanes);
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
// across the picture. It is most exact if z is past the bailout, and not only the escape radius.
JV_OUTLINE_ON_CPU void store_count(const KernelParams *__restrict params, Variant variant,
                                   Orbit orbit, Mask lanes) {
    const Shading *shading = &params->shading;
    orbit_steps_to_bailout(params, variant, &orbit, lanes, STRIDE_MARGIN);
    // The other lanes' z could be anything, so they get one that has a logarithm.
    orbit.z = complex_select(lanes, orbit.z, complex_of(reals(2), reals(2)));
    Reals ratio = lanes_log2(scaled_norm(params, variant, orbit.z)) / shading->log_bailout_norm;
    Reals overshoot = lanes_log2(variant.square ? ratio : ratio + 1) * shading->per_log_power;
    store_numbers(params, orbit.element, orbit.n, shading->count_shift - overshoot, lanes);
}

// Each stage of the shading waits for the one before it, so all the groups take a stage together.
JV_INLINE void shade_escaped(const KernelParams *params, Variant variant, const Orbit *orbits,
                             const Mask *lanes, int count) {
    if (JV_SELDOM(params->stores_numbers)) {
        FOR_EACH_GROUP(k, count) {
            if (lanes_go_on(lanes[k]))
                store_count(params, variant, orbits[k], lanes[k]);
        }
        return;
    }
    Reals above[IN_FLIGHT];
    PalettePosition positions[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) above[k] = count_above_origin(params, variant, orbits[k]);
    FOR_EACH_GROUP(k, count) positions[k] = position_outside(params, variant, orbits[k], above[k]);
    FOR_EACH_GROUP(k, count) store_colors(params, orbits[k].element, positions[k], false, lanes[k]);
}

JV_OUTLINE_ON_CPU void shade_escaped_outlined(const KernelParams *__restrict params,
                                              bool mandelbrot, const Orbit *orbits,
                                              const Mask *lanes, int count) {
    if (IN_FLIGHT > 1 && count > 1)
        shade_escaped(params, variant_general(mandelbrot), orbits, lanes, IN_FLIGHT);
    else
        shade_escaped(params, variant_general(mandelbrot), orbits, lanes, 1);
}

// A pixel counts as inside only if there is a reason to say so. Any other pixel that has not
// escaped is undecided.
JV_INLINE void store_bounded(const KernelParams *params, Variant variant, BoundedOrbit orbit,
                             Reals light) {
    Mask inside = (orbit.proved != 0) |
                  ((orbit.n >= params->limit) & lanes_all(params->outlasting_is_inside));
    if (params_has_trap(params, variant))
        inside = inside | within_trap(params, orbit.z);
    Mask undecided = orbit.lanes & lanes_not(inside);
    worker_count(params->tile.undecided, undecided, params->tile.mirrored ? 2 : 1);
    if (params->stores_numbers) {
        Mask marked = undecided & lanes_all(params->tile.marks_undecided);
        store_numbers(params, orbit.element, orbit.n,
                      lanes_select(marked, reals(NAN), reals(INFINITY)), orbit.lanes);
    } else {
        PalettePosition position = {
            lanes_select_ints(inside, ints(JV_PART_INSIDE), ints(JV_PART_UNDECIDED)),
            lanes_select_ints(inside, position_inside(params, variant, orbit, light), ints(0))};
        store_colors(params, orbit.element, position, true, orbit.lanes);
    }
}

JV_OUTLINE_ON_CPU void shade_bounded(const KernelParams *__restrict params, Variant variant,
                                     const BoundedOrbit *orbits, int count) {
    Reals lights[IN_FLIGHT] = {};
    if (!params->stores_numbers && !light_is_of_settling(params, variant)) {
        if (IN_FLIGHT > 1 && count > 1)
            lights_of_first_steps(params, variant, orbits, lights, IN_FLIGHT);
        else
            lights_of_first_steps(params, variant, orbits, lights, 1);
    }
    JV_KEEP_LOOP for (int k = 0; k < count; k++) {
        if (lanes_go_on(orbits[k].lanes))
            store_bounded(params, variant, orbits[k], lights[k]);
    }
}

// Shades the finished orbits in `lanes`, and stores their results. `bounded` are those of them that
// have not escaped.
JV_INLINE void shade_and_store(const KernelParams *params, Variant variant, const Orbit *orbits,
                               const Mask *lanes, const Mask *bounded, int count) {
    if (params_counts(params, variant)) {
        JV_KEEP_LOOP for (int k = 0; k < count; k++) {
            store_colors(params, orbits[k].element, position_of_counters(params, orbits[k]), false,
                         lanes[k]);
        }
        return;
    }
    Mask escaped[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) escaped[k] = lanes[k] & lanes_not(bounded[k]);
    if (lanes_go_on(masks_joined(escaped, count))) {
        if (VARIANT_IS_INLINED(variant))
            shade_escaped(params, variant, orbits, escaped, count);
        else
            shade_escaped_outlined(params, variant.mandelbrot, orbits, escaped, count);
    }
    if (lanes_go_on(masks_joined(bounded, count))) {
        BoundedOrbit ends[IN_FLIGHT];
        FOR_EACH_GROUP(k, count) ends[k] = bounded_orbit_of(orbits[k], bounded[k]);
        shade_bounded(params, variant, ends, count);
    }
}
