// The shading of the interior: from an orbit that is inside to its tone.
#pragma once

#include "common/kernel/orbit.h"

enum { GLOW_STEPS = 96 };

// The hue is an index, and the light goes from 0 to 1.
JV_INLINE Ints tone_inside(Ints hue, Reals light) {
    Ints level =
        lanes_truncate(lanes_at_most(lanes_at_least(light, 0), 1) * (JV_INSIDE_LEVELS - 1));
    return (hue & (JV_INSIDE_HUES - 1)) * JV_INSIDE_LEVELS + level;
}

// The light fades with the periods that the orbit takes to settle. How far inside the trap it
// lands makes up for the fraction of a period, so the light does not change in steps.
JV_INLINE Reals light_of_settling(const KernelParams *params, Orbit orbit) {
    const Shading *shading = &params->shading;
    Reals norm = lanes_at_least(params_norm_from_trap(params, orbit.z), (Real)1e-30);
    Reals early = (shading->log_trap_norm - lanes_rough_log2(norm)) * shading->per_log_shrinkage;
    Reals periods = lanes_to_reals(orbit.n - shading->base) * shading->per_period;
    Reals late = lanes_at_least(periods + 1 - 2 * early / (1 + lanes_abs(early)), 0);
    return 1 / (1 + late * shading->fading);
}

// How near an orbit comes to 0 stays the same along it, so rings of that show a Siegel disc's
// invariant curves, and the petals of a parabolic point.
JV_INLINE Reals light_of_rings(const KernelParams *params, Variant variant, Complex z) {
    Reals nearest = complex_norm(z);
    for (int n = 1; n < GLOW_STEPS; n++) {
        z = step(params_power(params, variant), z, complex_constant(params->c));
        nearest = lanes_select(complex_norm(z) < nearest, complex_norm(z), nearest);
    }
    Reals rings = lanes_rough_log2(lanes_at_most(nearest, 4) + (Real)0.01) + (Real)6.644;
    Reals in_ring = rings - lanes_to_reals(lanes_truncate(rings));
    return (Real)0.1 + rings * (Real)0.11 + in_ring * (1 - in_ring) * (Real)0.5;
}

// How strongly the orbit of c is drawn to its cycle: not at all on the edge of the Mandelbrot set,
// and most at the centre of each bulb.
JV_INLINE Reals light_of_attraction(const KernelParams *params, Variant variant, Complex c) {
    int power = params_power(params, variant);
    Complex z = c;
    Reals slope_norm = reals((Real)1e30);
    for (int n = 1; n < GLOW_STEPS / 2; n++) {
        for (int i = 1; i < power; i++)
            slope_norm *= complex_norm(z);
        slope_norm *= (Real)(power * power);
        z = step(power, z, c);
    }
    Reals halvings =
        (Real)99.66 -
        lanes_rough_log2(lanes_at_most(lanes_at_least(slope_norm, (Real)1e-36), (Real)1e30));
    return halvings / (halvings + 70);
}

// The start of the orbit is followed again in plain numbers, so this light owes nothing to a trap.
// In a small view it gives way to an even one.
JV_INLINE Reals light_of_first_steps(const KernelParams *params, Variant variant, Orbit orbit,
                                     Mask lanes) {
    const Shading *shading = &params->shading;
    Real even = (1 - shading->glow) * (variant.mandelbrot ? 0 : (Real)0.3);
    if (shading->glow == 0)
        return reals(even);
    Complex point = complex_fma(element_position(params, orbit.element, lanes),
                                complex_constant(shading->step), complex_constant(shading->center));
    return even + shading->glow * (variant.mandelbrot ? light_of_attraction(params, variant, point)
                                                      : light_of_rings(params, variant, point));
}

// The step of the period at which an orbit is in the trap tells which point of the cycle, or which
// petal, the pixel belongs to. That gives the hue.
JV_INLINE Ints tone_bounded(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes) {
    Ints hue = ints(0);
    if (params_has_trap(params, variant)) {
        Mask trapped = params_traps(params, orbit.z) & (orbit.n <= params->limit);
        if (params_has_gate(params, variant))
            trapped = trapped | (orbit.proved == (Int)PROVED_AT_GATE);
        FOR_EACH_LANE(lane, lanes & trapped) {
            LANE(hue, lane) = (int)LANE(orbit.n, lane) % params->period;
        }
        if (params->shading.fading > 0)
            return lanes_select_ints(trapped, tone_inside(hue, light_of_settling(params, orbit)),
                                     ints(0));
    }
    return tone_inside(hue, light_of_first_steps(params, variant, orbit, lanes));
}
