// An orbit in plain float or double, and the loops that step it, with tests and without.
#pragma once

#include "common/kernel/device.h"
#include "common/kernel/params.h"

typedef struct {
    Complex z;
    Ints n;
    Ints element;       // Where the result goes.
    Complex derivative; // How fast z changes with the pixel.
    Ints skipped;       // How many of the n steps jumps have saved. A jump costs one move.
    Ints due;           // The step at which to examine it next.
    Complex c;
    Complex earlier; // z when n last passed a power of two; infinite once z has come back to it.
    Counters counters;
    Ints proved; // Not 0 if it is known never to escape. Being in the trap is not noted here.
} Orbit;

JV_INLINE Complex orbit_c(const KernelParams *params, Variant variant, Orbit orbit) {
    return variant.mandelbrot ? orbit.c : complex_constant(params->c);
}

// ---- Unchecked steps

JV_INLINE void orbits_step(const KernelParams *params, Variant variant, int power,
                           bool with_derivative, Orbit *orbits, int count) {
    Real added = variant.mandelbrot ? params->line_width : 0;
    FOR_EACH_GROUP(k, count) {
        Orbit *orbit = &orbits[k];
        if (with_derivative)
            orbit->derivative = step_derivative(power, orbit->z, orbit->derivative, added);
        orbit->z = step(power, orbit->z, orbit_c(params, variant, *orbit));
    }
}

// `steps` is 1 or even. A GPU takes two at a time, so that it spends less on counting them.
JV_INLINE void orbits_steps_of_power(const KernelParams *params, Variant variant, int power,
                                     bool with_derivative, Orbit *orbits, int count, int steps) {
    JV_KEEP_LOOP for (int i = 0; i < steps; i += JV_ON_GPU ? 2 : 1) {
        orbits_step(params, variant, power, with_derivative, orbits, count);
        if (JV_ON_GPU && steps > 1)
            orbits_step(params, variant, power, with_derivative, orbits, count);
    }
}

// The steps of a square variant. A GPU writes them all out, and saves an instruction in every two.
// A CPU would gain nothing by that, because its steps wait for each other.
JV_INLINE void orbits_square_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                   int count, int steps) {
    bool in_pairs = JV_ON_GPU && !variant.derivative && steps > 1;
    JV_UNROLL_ON_GPU for (int i = 0; i < steps; i += in_pairs ? 2 : 1) {
        if (in_pairs) {
            FOR_EACH_GROUP(k, count) {
                Complex c = orbit_c(params, variant, orbits[k]);
                Reals half = variant.mandelbrot ? c.im * (Real)0.5 : reals(params->half_c_im);
                orbits[k].z = step_square_twice(orbits[k].z, c, half);
            }
        } else {
            orbits_step(params, variant, 2, variant.derivative, orbits, count);
        }
    }
}

// Takes `steps` steps with no test at all, and leaves n as it is. The usual cases are compiled
// apart, so that their loops have nothing to choose. With `every_power`, each power is such a case.
JV_INLINE void orbits_unchecked_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                      int count, int steps, bool every_power) {
    int power = params_power(params, variant);
    bool with_derivative = params_wants_derivative(params, variant);
    if (variant.square)
        orbits_square_steps(params, variant, orbits, count, steps);
    else if (power == 2 && with_derivative)
        orbits_steps_of_power(params, variant, 2, true, orbits, count, steps);
    else if (power == 2)
        orbits_steps_of_power(params, variant, 2, false, orbits, count, steps);
    else if (with_derivative || !every_power)
        orbits_steps_of_power(params, variant, power, with_derivative, orbits, count, steps);
    else
        switch (power) {
        case 3: orbits_steps_of_power(params, variant, 3, false, orbits, count, steps); break;
        case 4: orbits_steps_of_power(params, variant, 4, false, orbits, count, steps); break;
        case 5: orbits_steps_of_power(params, variant, 5, false, orbits, count, steps); break;
        case 6: orbits_steps_of_power(params, variant, 6, false, orbits, count, steps); break;
        case 7: orbits_steps_of_power(params, variant, 7, false, orbits, count, steps); break;
        default: orbits_steps_of_power(params, variant, 8, false, orbits, count, steps); break;
        }
}

// In the given lanes, the orbit moves on to where `ahead` is, `steps` later.
JV_INLINE void orbit_move_to(const KernelParams *params, Variant variant, Orbit *orbit, Orbit ahead,
                             int steps, Mask lanes) {
    orbit->z = complex_select(lanes, ahead.z, orbit->z);
    orbit->n = lanes_add_where(lanes, orbit->n, steps);
    if (variant.square ? variant.derivative : params_wants_derivative(params, variant))
        orbit->derivative = complex_select(lanes, ahead.derivative, orbit->derivative);
}

// ---- Checked steps

// How orbits are tested as they go, and for how long.
typedef struct {
    int steps; // At most.
    int last;  // An orbit waits once its n is over this.
    // If this is not 0, the steps end when no more than this many orbits are going. All the lanes
    // of the groups must then take part.
    int few;
    bool trap;
} Checks;

JV_INLINE Mask orbit_goes_on(const KernelParams *params, Complex z, bool trap) {
    Mask near = complex_norm(z) <= params->escape_norm;
    return trap ? near & lanes_not(within_trap(params, z)) : near;
}

// Takes strides, with a test before each. An orbit that fails the test stays where it is.
JV_INLINE void orbits_take_strides(const KernelParams *params, Variant variant, Orbit *orbits,
                                   const Mask *lanes, int count, Checks checks) {
    // In its busiest loop a GPU writes out four strides, so that it spends less on counting them.
    const int written_out = JV_ON_GPU && variant.square && checks.few > 0 ? 4 : 1;
    int stride = params_stride(params, variant);
    JV_KEEP_LOOP for (int i = 0; i < checks.steps; i += written_out * stride) {
        JV_UNROLL_ON_GPU for (int j = 0; j < written_out; j++) {
            Orbit ahead[IN_FLIGHT];
            Mask moving[IN_FLIGHT];
            FOR_EACH_GROUP(k, count) {
                ahead[k] = orbits[k];
                moving[k] = lanes[k] & orbit_goes_on(params, orbits[k].z, checks.trap) &
                            (orbits[k].n <= checks.last);
            }
            if (checks.few > 0 ? masks_count(moving, count) <= checks.few
                               : !lanes_go_on(masks_joined(moving, count)))
                return;
            orbits_unchecked_steps(params, variant, ahead, count, stride, !variant.derivative);
            FOR_EACH_GROUP(k, count) {
                orbit_move_to(params, variant, &orbits[k], ahead[k], stride, moving[k]);
            }
        }
    }
}

// The one copy of that loop for the variants that are not inlined.
JV_OUTLINE_ON_CPU void orbits_take_strides_outlined(const KernelParams *__restrict params,
                                                    bool mandelbrot, Orbit *__restrict orbits,
                                                    const Mask *__restrict lanes, int count,
                                                    Checks checks) {
    bool several = IN_FLIGHT > 1 && count > 1;
    if (several && mandelbrot)
        orbits_take_strides(params, variant_general(true), orbits, lanes, IN_FLIGHT, checks);
    else if (several)
        orbits_take_strides(params, variant_general(false), orbits, lanes, IN_FLIGHT, checks);
    else
        orbits_take_strides(params, variant_general(mandelbrot), orbits, lanes, 1, checks);
}

// Takes the strides, and then leaves in `lanes` only the orbits that go on.
JV_INLINE void orbits_checked_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                    Mask *lanes, int count, Checks checks) {
    if (VARIANT_IS_INLINED(variant))
        orbits_take_strides(params, variant, orbits, lanes, count, checks);
    else
        orbits_take_strides_outlined(params, variant.mandelbrot, orbits, lanes, count, checks);
    FOR_EACH_GROUP(k, count) lanes[k] = lanes[k] & orbit_goes_on(params, orbits[k].z, checks.trap);
}

// Takes at most `steps` single steps, until the orbit passes the bailout or reaches the limit.
// Returns the lanes that have not passed the bailout. This is seldom needed, so it is kept short.
JV_OUTLINE_ON_CPU Mask orbit_steps_to_bailout(const KernelParams *params, Variant variant,
                                              Orbit *orbit, Mask lanes, int steps) {
    lanes = lanes & within_bailout(params, orbit->z);
    JV_KEEP_LOOP for (int i = 0; i < steps; i++) {
        Mask moving = lanes & (orbit->n < params->limit);
        if (!lanes_go_on(moving))
            break;
        Orbit ahead = *orbit;
        orbits_step(params, variant, params_power(params, variant),
                    params_wants_derivative(params, variant), &ahead, 1);
        orbit_move_to(params, variant, orbit, ahead, 1, moving);
        lanes = lanes & within_bailout(params, orbit->z);
    }
    return lanes;
}
