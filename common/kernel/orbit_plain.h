// An orbit in plain float or double. orbit.h says what the main functions are for.
#pragma once

#include "common/kernel/cycle.h"
#include "common/kernel/device.h"
#include "common/kernel/gate.h"

// All of these are multiples of the longest stride.
enum {
    FIRST_STEPS = 32, // Most pixels outside the set escape within this many steps.
    // The fast path takes unchecked steps in batches, with one test for escape at the end of each.
    BATCH_STEPS = 16,
};

enum {
    MANY_BATCHES = 3, // The batches that the fast path takes at a time when steps are cheapest,
    FEW_BATCHES = 2,  // and otherwise.
};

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

JV_INLINE Orbit orbit_none(void) {
    Orbit orbit;
    orbit.z = orbit.derivative = orbit.c = orbit.earlier = complex_zero();
    orbit.n = orbit.element = orbit.skipped = orbit.due = orbit.proved = ints(0);
    orbit.counters.time = orbit.counters.waiting = reals(0);
    return orbit;
}

JV_INLINE Orbit orbit_start(const KernelParams *params, Variant variant, PixelIndex pixel) {
    Complex point = pixel_point(params, variant, pixel);
    Orbit orbit = orbit_none();
    orbit.element = pixel_element(pixel);
    if (variant.mandelbrot) {
        orbit.c = point;
        orbit.due = ints(FIRST_SEARCH);
    } else {
        orbit.z = point;
        orbit.derivative.re = reals(params->line_width);
    }
    return orbit;
}

JV_INLINE Ints orbit_moves(Orbit orbit) {
    return orbit.n - orbit.skipped;
}

JV_INLINE Mask orbit_has_steps_left(const KernelParams *params, Variant variant, Orbit orbit) {
    Mask early = orbit.n < params->limit;
    return params_has_gate(params, variant) ? early & (orbit_moves(orbit) < params->most_moves)
                                            : early;
}

JV_INLINE Mask orbit_is_at_gate(const KernelParams *params, Orbit orbit) {
    return within_gate(params, orbit.z) & (orbit.n >= orbit.due);
}

// orbit.h calls these four around a passage through a gate. They have little to do here, because a
// plain orbit has no reference orbit to leave or to rejoin.
JV_INLINE Precise orbit_precise_point(const KernelParams *params, Orbit orbit, Mask lanes) {
    (void)params;
    return precise_of(complex_select(lanes, orbit.z, complex_zero()));
}

JV_INLINE Mask orbit_may_jump(Orbit orbit) {
    (void)orbit;
    return lanes_all(true);
}

JV_INLINE void orbit_leave_gate(const KernelParams *params, Orbit *orbit, Precise z, Ints steps,
                                Mask lanes) {
    (void)params, (void)steps;
    orbit->z = complex_select(lanes, precise_rounded(z), orbit->z);
}

JV_INLINE void orbit_finish(const KernelParams *params, Orbit *orbit, Mask lanes) {
    (void)params, (void)orbit, (void)lanes;
}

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
    int left = steps;
    JV_KEEP_LOOP do {
        orbits_step(params, variant, power, with_derivative, orbits, count);
        if (JV_ON_GPU && steps > 1)
            orbits_step(params, variant, power, with_derivative, orbits, count);
        left -= JV_ON_GPU ? 2 : 1;
    }
    while (left > 0)
        ;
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
            FOR_EACH_GROUP(k, count)
            orbit_move_to(params, variant, &orbits[k], ahead[k], stride, moving[k]);
        }
    }
}

// The same, and then the orbits that have failed are taken out of `lanes`.
JV_INLINE void orbits_strides(const KernelParams *params, Variant variant, Orbit *orbits,
                              Mask *lanes, int count, Checks checks) {
    orbits_take_strides(params, variant, orbits, lanes, count, checks);
    FOR_EACH_GROUP(k, count) lanes[k] = lanes[k] & orbit_goes_on(params, orbits[k].z, checks.trap);
}

// The copy that the variants share if they are not inlined.
JV_OUTLINE_ON_CPU void orbits_strides_outlined(const KernelParams *__restrict params,
                                               bool mandelbrot, Orbit *__restrict orbits,
                                               Mask *__restrict lanes, int count, Checks checks) {
    bool several = IN_FLIGHT > 1 && count > 1;
    if (several && mandelbrot)
        orbits_strides(params, variant_general(true), orbits, lanes, IN_FLIGHT, checks);
    else if (several)
        orbits_strides(params, variant_general(false), orbits, lanes, IN_FLIGHT, checks);
    else
        orbits_strides(params, variant_general(mandelbrot), orbits, lanes, 1, checks);
}

JV_INLINE void orbits_checked_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                    Mask *lanes, int count, Checks checks) {
    if (VARIANT_IS_INLINED(variant))
        orbits_strides(params, variant, orbits, lanes, count, checks);
    else
        orbits_strides_outlined(params, variant.mandelbrot, orbits, lanes, count, checks);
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

// Starts the orbits in `lanes`, and leaves there those that are not over. `few` is as in Checks.
JV_INLINE void orbits_first_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                  Mask *lanes, int count, bool shortcuts, int few) {
    Checks checks = {few > 0 ? 2 * FIRST_STEPS : FIRST_STEPS, INT32_MAX, few,
                     shortcuts && params_has_disc(params, variant)};
    // An orbit is examined at steps that follow from where its first steps ended. A picture must
    // not depend on which pixels are started together, so then they all take the same number.
    if (variant.mandelbrot || params_has_gate(params, variant)) {
        checks.steps = FIRST_STEPS;
        checks.few = 0;
    }
    // Unchecked steps rely on this: an orbit that has left the bailout never comes back inside it.
    // But one can, if c is large and the bailout is small. Such a Julia set is thin dust, whose
    // orbits are short, so there the first steps go on for as long as the orbits last.
    if (!variant.square && params->comes_back) {
        checks.steps = 4096;
        checks.few = 0;
    }
    FOR_EACH_GROUP(k, count) {
        if (shortcuts && variant.mandelbrot && params_power(params, variant) == 2) {
            orbits[k].proved = lanes_add_where(in_cardioid_or_disc(orbits[k].c), ints(0), 1);
            lanes[k] = lanes[k] & (orbits[k].proved == 0);
        }
    }
    if (checks.trap) { // The trap counts only from z_1 on, so that z and -z get the same colour.
        FOR_EACH_GROUP(k, count) {
            Orbit ahead = orbits[k];
            orbits_step(params, variant, params_power(params, variant),
                        params_wants_derivative(params, variant), &ahead, 1);
            orbit_move_to(params, variant, &orbits[k], ahead, 1,
                          within_bailout(params, orbits[k].z));
        }
    }
    orbits_checked_steps(params, variant, orbits, lanes, count, checks);
}

// ---- The fast path

// A batch that also looks for the trap and the gate. These cannot wait for the end of the batch,
// because an orbit is in them at only one step of each period.
JV_INLINE void orbits_watched_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                    Mask *going, int count) {
    const int written_out = variant.square ? BATCH_STEPS : 1;
    JV_KEEP_LOOP for (int i = 0; i < BATCH_STEPS; i += written_out) {
        JV_UNROLL_ON_GPU for (int j = 0; j < written_out; j++) {
            orbits_unchecked_steps(params, variant, orbits, count, 1, false);
            FOR_EACH_GROUP(k, count) {
                if (!variant.gate || params_has_disc(params, variant))
                    going[k] = going[k] & lanes_not(within_trap(params, orbits[k].z));
                if (params_has_gate(params, variant))
                    going[k] = going[k] & lanes_not(orbit_is_at_gate(params, orbits[k]));
            }
        }
    }
}

// A batch of steps, and the one test for escape. An orbit that ended during the batch stays where
// it was before it, so that orbits_resolve can find out where.
JV_INLINE void orbits_batch(const KernelParams *params, Variant variant, Orbit *orbits,
                            Orbit *ahead, Mask *going, int count, bool watched) {
    if (watched)
        orbits_watched_steps(params, variant, ahead, going, count);
    else
        orbits_unchecked_steps(params, variant, ahead, count, BATCH_STEPS, true);
    FOR_EACH_GROUP(k, count) {
        Mask near = complex_norm(ahead[k].z) <= params->escape_norm;
        going[k] = watched ? going[k] & near : near;
        orbit_move_to(params, variant, &orbits[k], ahead[k], BATCH_STEPS, going[k]);
    }
}

// In the Mandelbrot plane each pixel has its own cycle, so there is no trap. Instead we wait for z
// to repeat an earlier value exactly (Brent's method).
JV_INLINE Mask orbit_repeats(Orbit *orbit, Mask going, int steps) {
    Mask same = going & (orbit->z.re == orbit->earlier.re) & (orbit->z.im == orbit->earlier.im);
    Ints before = orbit->n - steps;
    orbit->earlier = complex_select((orbit->n ^ before) > before, orbit->z, orbit->earlier);
    orbit->earlier.re = lanes_select(same, reals(INFINITY), orbit->earlier.re);
    return same;
}

JV_INLINE void orbits_fast_path(const KernelParams *params, Variant variant, Orbit *orbits,
                                Mask *going, int count, bool shortcuts) {
    Orbit ahead[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) {
        ahead[k] = orbits[k];
        going[k] = lanes_all(true);
    }
    bool watched = shortcuts && (variant.square ? variant.trap
                                                : params_has_trap(params, variant) ||
                                                      params_has_gate(params, variant));
    bool cheapest = variant.square && !variant.derivative && !(shortcuts && variant.trap);
    const int batches = cheapest ? MANY_BATCHES : FEW_BATCHES;
    const int written_out = JV_ON_GPU && cheapest ? batches : 1;
    JV_KEEP_LOOP for (int i = 0; i < batches; i += written_out) {
        JV_UNROLL_ON_GPU for (int j = 0; j < written_out; j++)
            orbits_batch(params, variant, orbits, ahead, going, count, watched);
    }
    const int steps = batches * BATCH_STEPS;
    FOR_EACH_GROUP(k, count) {
        if (shortcuts && variant.mandelbrot)
            going[k] = going[k] & lanes_not(orbit_repeats(&orbits[k], going[k], steps)) &
                       (orbits[k].n < orbits[k].due);
        going[k] = going[k] & orbit_has_steps_left(params, variant, orbits[k]);
    }
}

// ---- The slow path

// Takes the next batch one step at a time, but stops an orbit at the gate. Returns the lanes that
// are still going.
JV_OUTLINE_ON_CPU Mask orbit_steps_to_gate(const KernelParams *params, Variant variant,
                                           Orbit *orbit, Mask lanes) {
    for (int i = 0; i < BATCH_STEPS; i++) {
        lanes = lanes & lanes_not(within_trap(params, orbit->z));
        Mask moving =
            lanes & lanes_not(orbit_is_at_gate(params, *orbit)) & (orbit->n < params->limit);
        if (!lanes_go_on(moving))
            break;
        lanes =
            (lanes & lanes_not(moving)) | orbit_steps_to_bailout(params, variant, orbit, moving, 1);
    }
    return lanes & lanes_not(within_trap(params, orbit->z));
}

// Takes the next batch again, with checks, to find where in it the orbit ends.
JV_INLINE void orbits_resolve(const KernelParams *params, Variant variant, Orbit *orbits,
                              Mask *going, int count, bool shortcuts) {
    if (shortcuts && params_has_gate(params, variant)) {
        FOR_EACH_GROUP(k, count)
        going[k] = orbit_steps_to_gate(params, variant, &orbits[k], going[k]);
        return;
    }
    if (variant.mandelbrot) {
        FOR_EACH_GROUP(k, count) {
            orbits[k].proved = lanes_add_where(orbits[k].earlier.re == INFINITY, ints(0), 1);
            going[k] = going[k] & (orbits[k].proved == 0);
        }
    }
    Checks checks = {BATCH_STEPS, params->last_stride, 0,
                     shortcuts && params_has_disc(params, variant)};
    orbits_checked_steps(params, variant, orbits, going, count, checks);
    FOR_EACH_GROUP(k, count) {
        // Whether an orbit escapes before the limit does not depend on strides.
        Mask late = going[k] & (orbits[k].n > checks.last);
        if (params_stride(params, variant) > 1 && lanes_go_on(late)) {
            Orbit copy = orbits[k]; // Only the copy has to be in memory for the call.
            orbit_steps_to_bailout(params, variant, &copy, late, STRIDE_MARGIN);
            orbits[k] = copy;
        }
        // An orbit that was only stopped to be examined goes on afterwards.
        going[k] = going[k] & lanes_not(late) & lanes_all(shortcuts && variant.mandelbrot);
    }
}

// Whether an orbit that is over has escaped. At the limit, only the bailout itself counts.
JV_INLINE Mask orbit_has_escaped(const KernelParams *params, Orbit orbit) {
    Reals norm = complex_norm(orbit.z);
    return (lanes_not(norm <= params->escape_norm) & (orbit.n < params->limit)) |
           (lanes_not(norm <= params->bailout_norm) & (orbit.n == params->limit));
}
