// The colourings: from a finished orbit to its palette position, which color.h then looks up.
#pragma once

#include "common/kernel/orbit.h"

// Where a pixel's colour is in the colour table.
typedef struct {
    Ints part; // A JvPart.
    Ints value;
} PalettePosition;

// The outline has the colour of a count that is this many steps above the palette origin.
constexpr int OUTLINE_STEPS = 20;

// ---- Outside the set

// A high power can make a z whose norm would overflow, so there z is divided by the bailout first.
JV_INLINE Reals scaled_norm(const KernelParams *params, Variant variant, Complex z) {
    return complex_norm(variant.square ? z : complex_scale(z, params->shading.per_bailout));
}

// log2 |z|^2, times 2^CRUDE_LOG2_BITS.
JV_INLINE Reals scaled_log_norm(const KernelParams *params, Variant variant, Complex z) {
    Reals log_norm = lanes_crude_log2(scaled_norm(params, variant, z));
    return variant.square ? log_norm
                          : log_norm + params->shading.log_bailout_norm * (1 << CRUDE_LOG2_BITS);
}

// The distance to the set is about |z| ln|z| / |derivative|, in line widths. This gives its square,
// scaled so that it can stand in for the count.
JV_INLINE Reals squared_distance_to_set(const KernelParams *params, Variant variant, Orbit orbit) {
    const Real ln_size_of_log_norm = (Real)(0.34657 / (1 << CRUDE_LOG2_BITS));
    Reals ln_size = scaled_log_norm(params, variant, orbit.z) * ln_size_of_log_norm;
    // Either norm could overflow, so we first divide both numbers by about |z|. Negating the bits
    // of the exponent is enough for that.
    Reals size = lanes_abs(orbit.z.re) + lanes_abs(orbit.z.im);
    Reals scale = lanes_from_bits(real_bits(1) - (lanes_bits(size) - real_bits(1)));
    Reals ratio =
        complex_norm(complex_of(orbit.z.re * scale, orbit.z.im * scale)) /
        complex_norm(complex_of(orbit.derivative.re * scale, orbit.derivative.im * scale));
    return lanes_at_most(lanes_at_least(ratio * ln_size * ln_size * JV_DISTANCE_SCALE, 0),
                         (Real)4e9) *
           JV_SOFTNESS_STEPS;
}

// If the Julia set is dust, the plane between its pieces is outside too. But if the orbits there
// first take a slow passage, they all have high counts, and would get one strong colour. So we
// colour a count by how far it is from a whole number of passages. That plane then gets the colours
// of the background. `above` is the count less the palette origin.
JV_INLINE Reals count_less_passages(const Shading *shading, Reals above) {
    const Real whole = (Real)(3LL << (MANTISSA_BITS - 1)); // Adding this rounds to a whole number.
    Reals passages = lanes_fma(above, reals(shading->per_passage), reals(whole)) - whole;
    Reals rest = lanes_fma(above, reals(shading->per_passage), -passages);
    return lanes_fma(lanes_abs(rest), reals(shading->folded), above * shading->kept);
}

// Within about half a line's width of the set, low counts are raised to one that stands out.
JV_INLINE Reals count_with_outline(Reals above, Reals squared_distance) {
    Reals nearness = 1 / (1 + squared_distance * ((Real)2 / JV_DISTANCE_SCALE / JV_SOFTNESS_STEPS));
    return above + nearness * nearness * lanes_at_least((Real)OUTLINE_STEPS - lanes_abs(above), 0) *
                       lanes_select(above < -(Real)JV_SOFTNESS_STEPS, reals(0), reals(1));
}

// The smooth count is n - log(log |z| / log bailout) / log d. This gives that count less the
// palette origin. The formula's constant part is in `lift`, and log2 d is 1 if d is 2.
JV_INLINE Reals count_above_origin(const KernelParams *params, Variant variant, Orbit orbit) {
    const Shading *shading = &params->shading;
    Reals steps = lanes_to_reals(orbit.n - shading->palette_origin);
    Reals log_log = lanes_rough_log2(scaled_log_norm(params, variant, orbit.z));
    return steps + shading->lift - (variant.square ? log_log : log_log * shading->per_log_power);
}

// Counts crowd together near the set, so the position goes by the logarithm of how far a count is
// `above` the palette origin. The few counts that are below the origin go the other way.
JV_INLINE PalettePosition position_outside(const KernelParams *params, Variant variant, Orbit orbit,
                                           Reals above) {
    const Shading *shading = &params->shading;
    PalettePosition position = {ints(JV_PART_MAIN), ints(0)};
    // Only the general variants of the kernel have these colourings.
    if (!variant.square) {
        if (shading->coloring == JV_COLORING_BANDS) {
            above = lanes_to_reals(orbit.n - shading->palette_origin) + shading->band_lift;
            position.part = orbit.n & JV_PART_SHADED;
        } else if (shading->coloring == JV_COLORING_BINARY) {
            position.part = lanes_select_ints(orbit.z.im < 0, ints(JV_PART_SHADED), position.part);
        }
    }
    if (!variant.mandelbrot && shading->per_passage != 0)
        above = count_less_passages(shading, above);
    if (params_wants_derivative(params, variant)) {
        Reals squared_distance = squared_distance_to_set(params, variant, orbit);
        above = shading->outline ? count_with_outline(above, squared_distance) : squared_distance;
    }
    Reals level = lanes_fma(lanes_abs(above), reals((Real)1 / JV_SOFTNESS_STEPS), reals(1));
    Reals unit = lanes_with_sign(JV_POSITION_ONE, above);
    position.value =
        lanes_truncate(lanes_fma(lanes_rough_log2(level), unit, reals(JV_POSITION_OF_ORIGIN)));
    return position;
}

// ---- Inside the set

// What the shading needs of an orbit that has not escaped.
typedef struct {
    Complex z;
    Ints n, element, proved;
    Mask lanes; // Those that hold such an orbit.
} BoundedOrbit;

JV_INLINE BoundedOrbit bounded_orbit_of(Orbit orbit, Mask lanes) {
    BoundedOrbit bounded = {orbit.z, orbit.n, orbit.element, orbit.proved, lanes};
    return bounded;
}

enum { GLOW_STEPS = 96 };

// The hue is an index, and the light goes from 0 to 1.
JV_INLINE Ints position_of_light(Ints hue, Reals light) {
    Ints level =
        lanes_truncate(lanes_at_most(lanes_at_least(light, 0), 1) * (JV_INSIDE_LEVELS - 1));
    return (hue & (JV_INSIDE_HUES - 1)) * JV_INSIDE_LEVELS + level;
}

// The light fades with the number of periods that the orbit takes to reach the trap. How deep in
// the trap it lands gives a fraction of a period, so that the light changes smoothly.
JV_INLINE Reals light_of_settling(const KernelParams *params, BoundedOrbit orbit) {
    const Shading *shading = &params->shading;
    Reals norm = lanes_at_least(params_norm_from_trap(params, orbit.z), (Real)1e-30);
    Reals early = (shading->log_trap_norm - lanes_rough_log2(norm)) * shading->per_log_shrinkage;
    Reals periods = lanes_to_reals(orbit.n - shading->palette_origin) * shading->per_period;
    Reals late = lanes_at_least(periods + 1 - 2 * early / (1 + lanes_abs(early)), 0);
    return 1 / (1 + late * shading->fading);
}

// Points of one orbit share their least distance from 0. So rings of that distance show the
// invariant curves of a Siegel disc, and the petals of a parabolic point.
JV_INLINE void lights_of_rings(int power, Complex c, const Complex *points, Reals *lights,
                               int count) {
    Complex z[IN_FLIGHT];
    Reals nearest[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) {
        z[k] = points[k];
        nearest[k] = complex_norm(z[k]);
    }
    JV_UNROLL_BY_4_ON_GPU for (int n = 1; n < GLOW_STEPS; n++) {
        FOR_EACH_GROUP(k, count) {
            z[k] = step(power, z[k], c);
            nearest[k] = lanes_least(complex_norm(z[k]), nearest[k]);
        }
    }
    FOR_EACH_GROUP(k, count) {
        Reals rings = lanes_rough_log2(lanes_at_most(nearest[k], 4) + (Real)0.01) + (Real)6.644;
        Reals in_ring = rings - lanes_to_reals(lanes_truncate(rings));
        lights[k] = (Real)0.1 + rings * (Real)0.11 + in_ring * (1 - in_ring) * (Real)0.5;
    }
}

// How strongly the orbit of c is drawn to its cycle: not at all on the edge of the Mandelbrot set,
// and most at the centre of each bulb.
JV_INLINE void lights_of_attraction(int power, const Complex *c, Reals *lights, int count) {
    Complex z[IN_FLIGHT];
    Reals derivative_norm[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) {
        z[k] = c[k];
        derivative_norm[k] = reals((Real)1e30);
    }
    JV_UNROLL_BY_4_ON_GPU for (int n = 1; n < GLOW_STEPS / 2; n++) {
        FOR_EACH_GROUP(k, count) {
            Reals norm = complex_norm(z[k]);
            Reals factor = norm * (Real)(power * power);
            JV_KEEP_LOOP for (int i = 2; i < power; i++) factor *= norm;
            derivative_norm[k] *= factor;
            z[k] = step(power, z[k], c[k]);
        }
    }
    FOR_EACH_GROUP(k, count) {
        Reals norm = lanes_at_most(lanes_at_least(derivative_norm[k], (Real)1e-36), (Real)1e30);
        Reals halvings = (Real)99.66 - lanes_rough_log2(norm);
        lights[k] = halvings / (halvings + 70);
    }
}

// This follows the start of each orbit again in plain numbers, so the light does not depend on any
// trap. In a small view it fades into an even light.
JV_INLINE void lights_of_first_steps(const KernelParams *params, Variant variant,
                                     const BoundedOrbit *orbits, Reals *lights, int count) {
    const Shading *shading = &params->shading;
    Complex points[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) lights[k] = reals(0);
    if (shading->glow != 0) {
        FOR_EACH_GROUP(k, count) {
            points[k] =
                complex_fma(element_coordinates(params, orbits[k].element, orbits[k].lanes),
                            complex_constant(shading->step), complex_constant(shading->center));
        }
        // The usual power is compiled apart, so that its loop has nothing to choose.
        int power = params_power(params, variant);
        if (variant.mandelbrot && power == 2)
            lights_of_attraction(2, points, lights, count);
        else if (variant.mandelbrot)
            lights_of_attraction(power, points, lights, count);
        else if (power == 2)
            lights_of_rings(2, complex_constant(params->c), points, lights, count);
        else
            lights_of_rings(power, complex_constant(params->c), points, lights, count);
    }
    Real even = (1 - shading->glow) * (variant.mandelbrot ? 0 : (Real)0.3);
    FOR_EACH_GROUP(k, count) lights[k] = even + shading->glow * lights[k];
}

// Whether the light inside comes from how soon orbits settle, and not from their first steps.
JV_INLINE bool light_is_of_settling(const KernelParams *params, Variant variant) {
    return params_has_trap(params, variant) && params->shading.fading > 0;
}

// The step of the period at which an orbit is in the trap tells which point of the cycle, or which
// petal, the pixel belongs to. That gives the hue. `light` is that of the orbit's first steps.
JV_INLINE Ints position_inside(const KernelParams *params, Variant variant, BoundedOrbit orbit,
                               Reals light) {
    if (!params_has_trap(params, variant))
        return position_of_light(ints(0), light);
    Mask trapped = within_trap(params, orbit.z) & (orbit.n <= params->limit);
    if (params_has_gate(params, variant))
        trapped = trapped | (orbit.proved == (Int)PROVED_AT_GATE);
    Words n = lanes_to_words(lanes_select_ints(trapped, orbit.n, ints(0)));
    Ints hue = lanes_from_words(n - lanes_divide(n, params->per_period) * (uint32_t)params->period);
    if (!light_is_of_settling(params, variant))
        return position_of_light(hue, light);
    return lanes_select_ints(trapped, position_of_light(hue, light_of_settling(params, orbit)),
                             ints(0));
}

// ---- What the kernel did

// For `work` and `idle`, the position is an index into their own ramp of colours.
JV_INLINE PalettePosition position_of_counters(const KernelParams *params, Orbit orbit) {
    Reals work = lanes_log2(lanes_to_reals(orbit_moves(orbit)) + 1) / JV_WORK_SCALE_BITS;
    Reals idle = orbit.counters.waiting / lanes_at_least(orbit.counters.time, 1);
    Reals level = params->shading.coloring == JV_COLORING_WORK ? work : idle;
    level = lanes_at_most(lanes_at_least(level, 0), 1);
    PalettePosition position = {ints(JV_PART_MAIN),
                                lanes_truncate(level * (JV_PALETTE_SIZE - 1) + (Real)0.5)};
    return position;
}
