// The stages of an orbit in plain float or double. orbit.h says what the main functions are for.
#pragma once

#include "common/kernel/cycle.h"
#include "common/kernel/gate.h"
#include "common/kernel/plain_steps.h"

// All of these are multiples of the longest stride.
enum {
    FIRST_STEPS = 32,      // Most pixels outside the set escape within this many steps.
    MOST_FIRST_STEPS = 64, // The first steps may go on this long while many orbits are left.
    // The fast path takes unchecked steps in batches, with one test for escape at the end of each.
    BATCH_STEPS = 16,
};

static_assert(MOST_FIRST_STEPS + STRIDE_MARGIN <= JV_LOWEST_STRIDED_LIMIT,
              "the first steps take no notice of the limit");

enum {
    MANY_BATCHES = 3, // The batches that the fast path takes at a time when steps are cheapest,
    FEW_BATCHES = 2,  // and otherwise.
};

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
        // If the limit itself makes a pixel inside, a search pays only if that limit is far off.
        bool near_limit = params->outlasting_is_inside && params->limit < 4 * FIRST_SEARCH;
        orbit.due = ints(near_limit ? INT32_MAX : FIRST_SEARCH);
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

// ---- The first steps

// Starts the orbits in `lanes`, and leaves there those that are not over. `few` is as in Checks.
JV_INLINE void orbits_first_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                  Mask *lanes, int count, bool shortcuts, int few) {
    // An orbit is examined at steps that follow from where its first steps ended. A picture must
    // not depend on which pixels are started together, so then they all take the same number.
    bool fixed = few == 0 || variant.mandelbrot || params_has_gate(params, variant);
    Checks checks = {.steps = fixed ? FIRST_STEPS : MOST_FIRST_STEPS,
                     .last = INT32_MAX,
                     .few = fixed ? 0 : few,
                     .trap = shortcuts && params_has_disc(params, variant)};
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
    Checks checks = {.steps = BATCH_STEPS,
                     .last = params->last_stride,
                     .few = 0,
                     .trap = shortcuts && params_has_disc(params, variant)};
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
