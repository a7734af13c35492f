// Stores a finished orbit's result: its colour, its record, its count or its steps. The back end
// gives work_count(tally, lanes, n), which adds n to a common tally for each of the lanes.
#pragma once

#include "common/kernel/tone.h"
#include "common/kernel/tone_inside.h"

JV_INLINE bool shade_wants_tones(const Frame *frame) {
    return frame->sheet.output == JV_OUTPUT_RGBA || frame->sheet.output == JV_OUTPUT_RECORDS;
}

JV_INLINE void store_tones(const Frame *frame, Ints elements, Tones tones, Mask lanes) {
    const JvSheet *sheet = &frame->sheet;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(elements, lane);
        int part = (int)LANE(tones.part, lane);
        uint32_t tone = (uint32_t)LANE(tones.tone, lane);
        uint32_t word = sheet->output == JV_OUTPUT_RGBA
                            ? color_of(&frame->shading.colors, part, tone)
                            : color_record(part, tone);
        ((uint32_t *)sheet->results)[element] = word;
        if (sheet->mirrored)
            ((uint32_t *)sheet->results)[sheet->mirror - element] = word;
    }
}

JV_INLINE void store_numbers(const Frame *frame, Orbit orbit, Reals fraction, Mask lanes) {
    const JvSheet *sheet = &frame->sheet;
    FOR_EACH_LANE(lane, lanes) {
        int element = (int)LANE(orbit.element, lane);
        int n = (int)LANE(orbit.n, lane);
        if (sheet->output == JV_OUTPUT_STEPS) {
            ((uint32_t *)sheet->results)[element] = (uint32_t)n;
        } else {
            double count = n + (double)LANE(fraction, lane);
            ((double *)sheet->results)[element] = count;
            if (sheet->mirrored)
                ((double *)sheet->results)[sheet->mirror - element] = count;
        }
    }
}

// The count is n - log_d(log |z| / log B), which is continuous across the picture.
JV_INLINE void shade_escaped(const Frame *frame, Variant variant, Orbit orbit, Mask lanes) {
    const Shading *shading = &frame->shading;
    // The other lanes' z could be anything, so they get one that has a logarithm.
    orbit.z = complex_select(lanes, orbit.z, complex_of(reals(2), reals(2)));
    if (shade_wants_tones(frame)) {
        store_tones(frame, orbit.element, tones_outside(frame, variant, orbit), lanes);
        return;
    }
    Reals ratio = lanes_log2(tone_norm(frame, variant, orbit.z)) / shading->log_bailout_norm;
    Reals overshoot = lanes_log2(variant.square ? ratio : ratio + 1) * shading->per_log_power;
    store_numbers(frame, orbit, shading->count_shift - overshoot, lanes);
}

// A pixel is inside only for a reason. Any other that has not escaped is undecided.
JV_INLINE void shade_bounded(const Frame *frame, Variant variant, Orbit orbit, Mask lanes) {
    Mask inside =
        (orbit.proved != 0) | ((orbit.n >= frame->limit) & lanes_all(frame->outlasting_is_inside));
    if (frame_has_trap(frame, variant))
        inside = inside | frame_traps(frame, orbit.z);
    Mask undecided = lanes & lanes_not(inside);
    work_count(frame->sheet.undecided, undecided, frame->sheet.mirrored ? 2 : 1);
    if (shade_wants_tones(frame)) {
        Tones tones = {
            lanes_select_ints(inside, ints(JV_PART_INSIDE), ints(JV_PART_UNDECIDED)),
            lanes_select_ints(inside, tone_bounded(frame, variant, orbit, lanes), ints(0))};
        store_tones(frame, orbit.element, tones, lanes);
    } else {
        Mask marked = undecided & lanes_all(frame->sheet.marks_undecided);
        store_numbers(frame, orbit, lanes_select(marked, reals(NAN), reals(INFINITY)), lanes);
    }
}

JV_INLINE Mask shade_is_bounded(const Frame *frame, Orbit orbit) {
    return frame_bounds(frame, orbit.z) | (orbit.n > frame->limit);
}

JV_INLINE void shade(const Frame *frame, Variant variant, Orbit orbit, Mask lanes) {
    if (!lanes_go_on(lanes))
        return;
    if (variant.metered) {
        store_tones(frame, orbit.element, tones_metered(frame, orbit), lanes);
        return;
    }
    Mask bounded = lanes & shade_is_bounded(frame, orbit);
    if (lanes_go_on(lanes & lanes_not(bounded)))
        shade_escaped(frame, variant, orbit, lanes & lanes_not(bounded));
    if (lanes_go_on(bounded))
        shade_bounded(frame, variant, orbit, bounded);
}
