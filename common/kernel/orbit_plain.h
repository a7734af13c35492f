// An orbit in plain float or double. orbit.h says what the main functions are for.
#pragma once

#include "common/kernel/cycle.h"
#include "common/kernel/device.h"
#include "common/kernel/gate.h"

// Unchecked steps are taken in batches, with one test for escape at the end of each.
enum {
    FIRST_STEPS = 28, // Most pixels outside the set escape within this many steps.
    BATCH_STEPS = 16, // A power of two.
    MANY_BATCHES = 5, // The batches that the fast path takes at a time when steps are cheapest,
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
    Complex point = pixel_point(params, pixel);
    Orbit orbit = orbit_none();
    orbit.element = pixel_element(params, pixel);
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

// ---- Checked steps

JV_INLINE Orbit orbit_step_of(const KernelParams *params, Variant variant, Orbit orbit, int power,
                              bool with_derivative) {
    if (with_derivative)
        orbit.derivative = step_derivative(power, orbit.z, orbit.derivative,
                                           variant.mandelbrot ? params->line_width : 0);
    orbit.z = step(power, orbit.z, orbit_c(params, variant, orbit));
    return orbit;
}

JV_INLINE Orbit orbit_step(const KernelParams *params, Variant variant, Orbit orbit) {
    return orbit_step_of(params, variant, orbit, params_power(params, variant),
                         params_wants_derivative(params, variant));
}

// In the given lanes, the orbit moves on to where `ahead` is, `steps` later.
JV_INLINE void orbit_move_to(Variant variant, Orbit *orbit, Orbit ahead, int steps, Mask lanes) {
    orbit->z = complex_select(lanes, ahead.z, orbit->z);
    orbit->n = lanes_select_ints(lanes, orbit->n + steps, orbit->n);
    if (!variant.square)
        orbit->derivative = complex_select(lanes, ahead.derivative, orbit->derivative);
}

// Whether an orbit at z is still going. The trap counts only from z_1 on, so that z and -z get the
// same colour.
JV_INLINE Mask orbit_goes_on(const KernelParams *params, Complex z, bool trap) {
    Mask bounded = within_bailout(params, z);
    return trap ? bounded & lanes_not(within_trap(params, z)) : bounded;
}

// Takes steps with a test after each, until n is `last`. Returns the lanes that are still going.
JV_INLINE Mask orbit_checked_steps(const KernelParams *params, Variant variant, Orbit *orbit,
                                   Mask lanes, Ints last, bool trap) {
    Mask starting = within_bailout(params, orbit->z) & (orbit->n == 0);
    lanes = lanes & (starting | orbit_goes_on(params, orbit->z, trap));
    for (Mask live = lanes & (orbit->n < last); lanes_go_on(live);
         live = lanes & (orbit->n < last)) {
        orbit_move_to(variant, orbit, orbit_step(params, variant, *orbit), 1, live);
        lanes = lanes & orbit_goes_on(params, orbit->z, trap);
    }
    return lanes;
}

// The same loop for z^2 + c from n = 0, where the number of each step is known.
JV_INLINE Mask orbit_first_square_steps(const KernelParams *params, Variant variant, Orbit *orbit,
                                        Mask lanes, bool trap) {
    JV_UNROLL_ON_GPU for (int n = 1; n <= FIRST_STEPS; n++) {
        lanes = lanes & orbit_goes_on(params, orbit->z, trap && n > 1);
        if (!lanes_go_on(lanes))
            return lanes;
        orbit->z = complex_select(lanes, orbit_step(params, variant, *orbit).z, orbit->z);
        orbit->n = lanes_select_ints(lanes, ints(n), orbit->n);
    }
    return lanes & orbit_goes_on(params, orbit->z, trap);
}

// Unchecked steps rely on this: an orbit that has left the bailout never comes back inside it. But
// one can, if c is large and the bailout is small. Such a Julia set is thin dust, whose orbits are
// short, so there the first steps go on for as long as the orbits last.
JV_INLINE Mask orbit_first_steps(const KernelParams *params, Variant variant, Orbit *orbit,
                                 Mask lanes, bool shortcuts) {
    if (shortcuts && variant.mandelbrot && params_power(params, variant) == 2) {
        orbit->proved = lanes_select_ints(in_cardioid_or_disc(orbit->c), ints(1), ints(0));
        lanes = lanes & (orbit->proved == 0);
    }
    if (shortcuts && params_has_trap(params, variant))
        return variant.square
                   ? orbit_first_square_steps(params, variant, orbit, lanes, true)
                   : orbit_checked_steps(params, variant, orbit, lanes, ints(FIRST_STEPS), true);
    if (variant.square && (variant.mandelbrot || !params->comes_back))
        return orbit_first_square_steps(params, variant, orbit, lanes, false);
    return orbit_checked_steps(params, variant, orbit, lanes,
                               ints(params->comes_back ? 4096 : FIRST_STEPS), false);
}

// ---- The fast path: unchecked steps

// Steps of a power that is known when this is compiled. A processor overlaps the `count` orbits.
JV_INLINE void orbits_steps_of_power(const KernelParams *params, Variant variant, int power,
                                     Orbit *orbits, int count, int steps) {
    for (int i = 0; i < steps; i++) {
        JV_UNROLL for (int k = 0; k < count; k++) {
            orbits[k].z = step(power, orbits[k].z, orbit_c(params, variant, orbits[k]));
        }
    }
}

// Takes `steps` steps with no test at all, and with no derivative. `steps` is a constant.
JV_INLINE void orbits_unchecked_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                      int count, int steps) {
    if (variant.square) {
        JV_UNROLL for (int i = 0; i < steps / 2; i++) {
            JV_UNROLL for (int k = 0; k < count; k++) {
                Reals half =
                    variant.mandelbrot ? orbits[k].c.im * (Real)0.5 : reals(params->half_c_im);
                orbits[k].z =
                    step_square_twice(orbits[k].z, orbit_c(params, variant, orbits[k]), half);
            }
        }
        orbits_steps_of_power(params, variant, 2, orbits, count, steps % 2);
        return;
    }
    switch (params->power) {
    case 2: orbits_steps_of_power(params, variant, 2, orbits, count, steps); break;
    case 3: orbits_steps_of_power(params, variant, 3, orbits, count, steps); break;
    case 4: orbits_steps_of_power(params, variant, 4, orbits, count, steps); break;
    case 5: orbits_steps_of_power(params, variant, 5, orbits, count, steps); break;
    case 6: orbits_steps_of_power(params, variant, 6, orbits, count, steps); break;
    case 7: orbits_steps_of_power(params, variant, 7, orbits, count, steps); break;
    default: orbits_steps_of_power(params, variant, 8, orbits, count, steps); break;
    }
}

// What a batch has to do at each of its steps.
typedef struct {
    int power;
    bool with_derivative, trap, gate;
} StepWork;

// A batch that does more than iterate. The trap and the gate cannot wait for the end of the batch,
// because an orbit is in them at only one step of each period.
JV_INLINE void orbits_batch_with(const KernelParams *params, Variant variant, Orbit *orbits,
                                 Mask *going, int count, StepWork work) {
    const int written_out = variant.square ? BATCH_STEPS : 1;
    JV_KEEP_LOOP for (int i = 0; i < BATCH_STEPS; i += written_out) {
        JV_UNROLL_ON_GPU for (int j = 0; j < written_out; j++) {
            JV_UNROLL for (int k = 0; k < count; k++) {
                orbits[k] =
                    orbit_step_of(params, variant, orbits[k], work.power, work.with_derivative);
                if (work.trap)
                    going[k] = going[k] & lanes_not(within_trap(params, orbits[k].z));
                if (work.gate)
                    going[k] = going[k] & lanes_not(orbit_is_at_gate(params, orbits[k]));
            }
        }
    }
}

// The usual cases are compiled apart, so that their loops have nothing to choose.
JV_INLINE void orbits_batch(const KernelParams *params, Variant variant, Orbit *orbits, Mask *going,
                            int count, StepWork work) {
    const StepWork with_derivative = {2, true, false, false};
    const StepWork with_derivative_and_trap = {2, true, true, false};
    bool usual = work.power == 2 && work.with_derivative && !work.gate;
    if (usual && work.trap)
        orbits_batch_with(params, variant, orbits, going, count, with_derivative_and_trap);
    else if (usual)
        orbits_batch_with(params, variant, orbits, going, count, with_derivative);
    else
        orbits_batch_with(params, variant, orbits, going, count, work);
}

// The one test for escape, at the end of a batch. An orbit that ended during the batch stays where
// it was before it, so that orbit_resolve can find the exact step.
JV_INLINE void orbits_end_batch(const KernelParams *params, Variant variant, Orbit *orbits,
                                const Orbit *ahead, Mask *going, int count, bool trap) {
    JV_UNROLL for (int k = 0; k < count; k++) {
        going[k] = trap ? going[k] & within_bailout(params, ahead[k].z)
                        : within_bailout(params, ahead[k].z);
        orbit_move_to(variant, &orbits[k], ahead[k], BATCH_STEPS, going[k]);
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
    JV_UNROLL for (int k = 0; k < count; k++) {
        ahead[k] = orbits[k];
        going[k] = lanes_all(true);
    }
    StepWork work = {params_power(params, variant), params_wants_derivative(params, variant),
                     shortcuts && params_has_trap(params, variant),
                     shortcuts && params_has_gate(params, variant)};
    if (work.with_derivative || work.trap || work.gate) {
        JV_KEEP_LOOP for (int batch = 0; batch < FEW_BATCHES; batch++) {
            orbits_batch(params, variant, ahead, going, count, work);
            orbits_end_batch(params, variant, orbits, ahead, going, count, true);
        }
    } else if (variant.square) {
        JV_UNROLL_ON_GPU for (int batch = 0; batch < MANY_BATCHES; batch++) {
            orbits_unchecked_steps(params, variant, ahead, count, BATCH_STEPS);
            orbits_end_batch(params, variant, orbits, ahead, going, count, false);
        }
    } else {
        JV_KEEP_LOOP for (int batch = 0; batch < FEW_BATCHES; batch++) {
            orbits_unchecked_steps(params, variant, ahead, count, BATCH_STEPS);
            orbits_end_batch(params, variant, orbits, ahead, going, count, false);
        }
    }
    const int steps = (variant.square ? MANY_BATCHES : FEW_BATCHES) * BATCH_STEPS;
    JV_UNROLL for (int k = 0; k < count; k++) {
        if (shortcuts && variant.mandelbrot)
            going[k] = going[k] & lanes_not(orbit_repeats(&orbits[k], going[k], steps)) &
                       (orbits[k].n < orbits[k].due);
        going[k] = going[k] & orbit_has_steps_left(params, variant, orbits[k]);
    }
}

// ---- The slow path

// Takes the next batch one step at a time, but stops an orbit at the gate. Returns the lanes that
// are still going.
JV_INLINE Mask orbit_steps_to_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                                   Mask lanes) {
    for (int i = 0; i < BATCH_STEPS; i++) {
        Mask moving =
            lanes & lanes_not(orbit_is_at_gate(params, *orbit)) & (orbit->n < params->limit);
        if (!lanes_go_on(moving))
            break;
        lanes = (lanes & lanes_not(moving)) |
                orbit_checked_steps(params, variant, orbit, moving, orbit->n + 1, true);
    }
    return lanes;
}

// Finds the step of its next batch at which the orbit ends. For plain z^2 + c it does so by
// bisection.
JV_INLINE Mask orbit_resolve(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                             bool shortcuts) {
    if (shortcuts && params_has_gate(params, variant))
        return orbit_steps_to_gate(params, variant, orbit, lanes);
    if (variant.mandelbrot) {
        orbit->proved = lanes_select_ints(orbit->earlier.re == INFINITY, ints(1), orbit->proved);
        lanes = lanes & (orbit->proved == 0);
    }
    if (shortcuts && params_has_trap(params, variant)) {
        orbit_checked_steps(params, variant, orbit, lanes, ints(params->limit), true);
        return lanes_all(false);
    }
    if (variant.square) {
        JV_UNROLL for (int steps = BATCH_STEPS / 2; steps > 0; steps /= 2) {
            Orbit ahead = *orbit;
            orbits_unchecked_steps(params, variant, &ahead, 1, steps);
            orbit_move_to(variant, orbit, ahead, steps, within_bailout(params, ahead.z));
        }
    }
    if (!shortcuts || !variant.mandelbrot) {
        orbit_checked_steps(params, variant, orbit, lanes, ints(params->limit), false);
        return lanes_all(false);
    }
    // An orbit that was only stopped to be examined goes on afterwards.
    Ints last = orbit->n + (variant.square ? 1 : BATCH_STEPS);
    last = lanes_select_ints(last < params->limit, last, ints(params->limit));
    return orbit_checked_steps(params, variant, orbit, lanes, last, false) &
           (orbit->n < params->limit);
}
