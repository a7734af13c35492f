// The colourings of the outside: from a finished orbit to its tone, which color.h then looks up.
#pragma once

#include "common/kernel/orbit.h"

typedef struct {
    Ints part; // A JvPart.
    Ints tone;
} Tones;

constexpr int SOFTNESS = 4;       // In steps: how gently the colours start.
constexpr int OUTLINE_STEPS = 20; // The outline has the colour of this many steps above the base.

// A high power can make a z whose norm would overflow, so there z is divided by the bailout first.
JV_INLINE Reals tone_norm(const KernelParams *params, Variant variant, Complex z) {
    return complex_norm(variant.square ? z : complex_scale(z, params->shading.per_bailout));
}

// log2 |z|^2, times 2^CRUDE_LOG2_BITS.
JV_INLINE Reals tone_log_norm(const KernelParams *params, Variant variant, Complex z) {
    Reals log_norm = lanes_crude_log2(tone_norm(params, variant, z));
    return variant.square ? log_norm
                          : log_norm + params->shading.log_bailout_norm * (1 << CRUDE_LOG2_BITS);
}

// The distance to the set is about |z| ln|z| / |slope|, in line widths. Its square is scaled
// to stand in for the count.
JV_INLINE Reals tone_squared_distance(const KernelParams *params, Variant variant, Orbit orbit) {
    const Real ln_size_of_log_norm = (Real)(0.34657 / (1 << CRUDE_LOG2_BITS));
    Reals ln_size = tone_log_norm(params, variant, orbit.z) * ln_size_of_log_norm;
    Reals ratio = tone_norm(params, variant, orbit.z) / tone_norm(params, variant, orbit.slope);
    return lanes_at_most(lanes_at_least(ratio * ln_size * ln_size * JV_DISTANCE_SCALE, 0),
                         (Real)4e9) *
           SOFTNESS;
}

// The plane between the pieces of dust is outside too. But if its orbits first take a slow passage,
// they would all get one strong colour. So a count goes by how far it is from a whole number of
// passages, and that plane gets the colours of the background.
JV_INLINE Reals tone_less_passages(const Shading *shading, Reals above) {
    const Real whole = (Real)(3LL << (MANTISSA_BITS - 1)); // Adding this rounds to a whole number.
    Reals passages = lanes_fma(above, reals(shading->per_passage), reals(whole)) - whole;
    Reals rest = lanes_fma(above, reals(shading->per_passage), -passages);
    return lanes_fma(lanes_abs(rest), reals(shading->folded), above * shading->kept);
}

// Within about half a line's width of the set, low counts are raised to one that stands out.
JV_INLINE Reals tone_with_outline(Reals above, Reals squared_distance) {
    Reals nearness = 1 / (1 + squared_distance * ((Real)2 / JV_DISTANCE_SCALE / SOFTNESS));
    return above + nearness * nearness * lanes_at_least((Real)OUTLINE_STEPS - lanes_abs(above), 0) *
                       lanes_select(above < -(Real)SOFTNESS, reals(0), reals(1));
}

// Counts crowd together near the set, so tones go by the logarithm of how far they are from the
// base. The few that are below it go the other way.
JV_INLINE Tones tones_outside(const KernelParams *params, Variant variant, Orbit orbit) {
    const Shading *shading = &params->shading;
    Reals steps = lanes_to_reals(orbit.n - shading->base);
    Reals log_log = lanes_rough_log2(tone_log_norm(params, variant, orbit.z));
    Reals above =
        steps + shading->lift - (variant.square ? log_log : log_log * shading->per_log_power);
    Tones tones = {ints(JV_PART_MAIN), ints(0)};
    if (!variant.square) {
        if (shading->coloring == JV_COLORING_BANDS) {
            above = steps + shading->band_lift;
            tones.part = orbit.n & JV_PART_SHADED;
        } else if (shading->coloring == JV_COLORING_BINARY) {
            tones.part = lanes_select_ints(orbit.z.im < 0, ints(JV_PART_SHADED), tones.part);
        }
    }
    if (!variant.mandelbrot && shading->per_passage != 0)
        above = tone_less_passages(shading, above);
    if (params_has_slopes(params, variant)) {
        Reals squared_distance = tone_squared_distance(params, variant, orbit);
        above = shading->outline ? tone_with_outline(above, squared_distance) : squared_distance;
    }
    Reals level = lanes_fma(lanes_abs(above), reals((Real)1 / SOFTNESS), reals(1));
    Reals unit = lanes_select(above < 0, reals(-JV_TONE_ONE), reals(JV_TONE_ONE));
    tones.tone = lanes_truncate(lanes_fma(lanes_rough_log2(level), unit, reals(JV_TONE_OF_BASE)));
    return tones;
}

// For these colourings the tone is the place on the ramp of common/render/meter.h.
JV_INLINE Tones tones_metered(const KernelParams *params, Orbit orbit) {
    Reals work = lanes_log2(lanes_to_reals(orbit_moves(orbit)) + 1) / JV_METER_WORK_BITS;
    Reals idle = orbit.meter.waiting / lanes_at_least(orbit.meter.time, 1);
    Reals level = params->shading.coloring == JV_COLORING_WORK ? work : idle;
    level = lanes_at_most(lanes_at_least(level, 0), 1);
    Tones tones = {ints(JV_PART_MAIN), lanes_truncate(level * (JV_PALETTE_SIZE - 1) + (Real)0.5)};
    return tones;
}
