// An orbit in plain float or double. orbit.h says what each function is for.
#pragma once

#include "common/kernel/cycle_plain.h"
#include "common/kernel/doubles.h"
#include "common/kernel/place.h"

enum {
    HEAD_STEPS = 28, // Most pixels outside the set escape within this many steps.
    HOP_STEPS = 16,  // The steps from one test to the next, after those. A power of two.
    LONG_LEAP = 5,   // In hops, when they are at their cheapest,
    SHORT_LEAP = 2,  // and otherwise.
};

typedef struct {
    Complex z;
    Ints n;
    Ints element;  // Where the result goes.
    Complex slope; // How fast z changes with the pixel.
    Ints skipped;  // Of the n steps. A jump itself counts as one that was taken.
    Ints due;      // When to examine it next.
    Complex c;
    Complex earlier; // z when n last passed a power of two; infinite once z has come back to it.
    Meter meter;
    Ints proved; // Not 0 if it is known never to escape. Being in the trap is not noted here.
} Orbit;

JV_INLINE Orbit orbit_none(void) {
    Orbit orbit;
    orbit.z = orbit.slope = orbit.c = orbit.earlier = complex_zero();
    orbit.n = orbit.element = orbit.skipped = orbit.due = orbit.proved = ints(0);
    orbit.meter.time = orbit.meter.waiting = reals(0);
    return orbit;
}

JV_INLINE Orbit orbit_at(const KernelParams *params, Variant variant, Complex point, Ints element) {
    Orbit orbit = orbit_none();
    orbit.element = element;
    if (variant.mandelbrot) {
        orbit.c = point;
        orbit.due = ints(FIRST_SEARCH);
    } else {
        orbit.z = point;
        orbit.slope.re = reals(params->line_width);
    }
    return orbit;
}

JV_INLINE Orbit orbit_start(const KernelParams *params, Variant variant, Place place) {
    return orbit_at(params, variant, place_point(params, place), place_element(params, place));
}

JV_INLINE Ints orbit_moves(Orbit orbit) {
    return orbit.n - orbit.skipped;
}

JV_INLINE Mask orbit_has_time(const KernelParams *params, Variant variant, Orbit orbit) {
    Mask early = orbit.n < params->limit;
    return params_has_gate(params, variant) ? early & (orbit_moves(orbit) < params->most_moves)
                                            : early;
}

JV_INLINE Mask orbit_is_at_gate(const KernelParams *params, Orbit orbit) {
    return params_gate_holds(params, orbit.z) & (orbit.n >= orbit.due);
}

// What examine.h needs for a passage. A plain orbit has no reference orbit to leave or to rejoin.
JV_INLINE Precise orbit_precise_point(const KernelParams *params, Orbit orbit, Mask lanes) {
    (void)params;
    return precise_of(complex_select(lanes, orbit.z, complex_zero()));
}

JV_INLINE Mask orbit_may_jump(Orbit orbit) {
    (void)orbit;
    return lanes_all(true);
}

JV_INLINE void orbit_land(const KernelParams *params, Orbit *orbit, Precise z, Ints steps,
                          Mask lanes) {
    (void)params, (void)steps;
    orbit->z = complex_select(lanes, precise_rounded(z), orbit->z);
}

JV_INLINE void orbit_close(const KernelParams *params, Orbit *orbit, Mask lanes) {
    (void)params, (void)orbit, (void)lanes;
}

JV_INLINE Complex orbit_c(const KernelParams *params, Variant variant, Orbit orbit) {
    return variant.mandelbrot ? orbit.c : complex_constant(params->c);
}

JV_INLINE Orbit orbit_step_of(const KernelParams *params, Variant variant, Orbit orbit, int power,
                              bool slopes) {
    if (slopes)
        orbit.slope =
            step_slope(power, orbit.z, orbit.slope, variant.mandelbrot ? params->line_width : 0);
    orbit.z = step(power, orbit.z, orbit_c(params, variant, orbit));
    return orbit;
}

JV_INLINE Orbit orbit_step(const KernelParams *params, Variant variant, Orbit orbit) {
    return orbit_step_of(params, variant, orbit, params_power(params, variant),
                         params_has_slopes(params, variant));
}

// In the given lanes, the orbit moves on to where `ahead` is, `steps` later.
JV_INLINE void orbit_catch_up(Variant variant, Orbit *orbit, Orbit ahead, int steps, Mask lanes) {
    orbit->z = complex_select(lanes, ahead.z, orbit->z);
    orbit->n = lanes_select_ints(lanes, orbit->n + steps, orbit->n);
    if (!variant.square)
        orbit->slope = complex_select(lanes, ahead.slope, orbit->slope);
}

// The trap counts from z_1 on, so that z and -z get the same colour.
JV_INLINE Mask orbit_is_free(const KernelParams *params, Complex z, bool trap) {
    Mask bounded = params_bounds(params, z);
    return trap ? bounded & lanes_not(params_traps(params, z)) : bounded;
}

// The textbook loop: step and test, until n is `last`. Returns the lanes that are still free.
JV_INLINE Mask orbit_walk(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                          Ints last, bool trap) {
    Mask starting = params_bounds(params, orbit->z) & (orbit->n == 0);
    lanes = lanes & (starting | orbit_is_free(params, orbit->z, trap));
    for (Mask live = lanes & (orbit->n < last); lanes_go_on(live);
         live = lanes & (orbit->n < last)) {
        orbit_catch_up(variant, orbit, orbit_step(params, variant, *orbit), 1, live);
        lanes = lanes & orbit_is_free(params, orbit->z, trap);
    }
    return lanes;
}

JV_INLINE void orbit_follow(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes) {
    orbit_walk(params, variant, orbit, lanes, ints(params->limit), false);
}

// The same loop from n = 0, written out.
JV_INLINE Mask orbit_walk_head(const KernelParams *params, Variant variant, Orbit *orbit,
                               Mask lanes, bool trap) {
    JV_UNROLL for (int n = 1; n <= HEAD_STEPS; n++) {
        lanes = lanes & orbit_is_free(params, orbit->z, trap && n > 1);
        if (!lanes_go_on(lanes))
            return lanes;
        orbit->z = complex_select(lanes, orbit_step(params, variant, *orbit).z, orbit->z);
        orbit->n = lanes_select_ints(lanes, ints(n), orbit->n);
    }
    return lanes & orbit_is_free(params, orbit->z, trap);
}

// The Mandelbrot set's main cardioid and its disc of period 2, less a rim for rounding.
JV_INLINE Mask in_cardioid_or_disc(Complex c) {
    Reals x = c.re - (Real)0.25;
    Reals q = complex_norm(complex_of(x, c.im));
    return (q * (q + x) < (Real)0.2499 * c.im * c.im - (Real)1e-7 * q) |
           (complex_norm(complex_of(c.re + 1, c.im)) < (Real)0.06249);
}

// Leaps rely on an escaped orbit never coming back inside the bailout. One can, if c is large and
// the bailout small; but such a set is thin dust, so there the head goes on as long as orbits last.
JV_INLINE Mask orbit_head(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                          bool shortcuts) {
    if (shortcuts && variant.mandelbrot && params_power(params, variant) == 2) {
        orbit->proved = lanes_select_ints(in_cardioid_or_disc(orbit->c), ints(1), ints(0));
        lanes = lanes & (orbit->proved == 0);
    }
    if (shortcuts && params_has_trap(params, variant))
        return variant.square ? orbit_walk_head(params, variant, orbit, lanes, true)
                              : orbit_walk(params, variant, orbit, lanes, ints(HEAD_STEPS), true);
    if (variant.square && (variant.mandelbrot || !params->comes_back))
        return orbit_walk_head(params, variant, orbit, lanes, false);
    return orbit_walk(params, variant, orbit, lanes, ints(params->comes_back ? 4096 : HEAD_STEPS),
                      false);
}

// Steps of a power that is known when this is compiled. A processor overlaps the `count` orbits.
JV_INLINE void orbits_repeat(const KernelParams *params, Variant variant, int power, Orbit *orbits,
                             int count, int steps) {
    for (int i = 0; i < steps; i++) {
        JV_UNROLL for (int k = 0; k < count; k++) {
            orbits[k].z = step(power, orbits[k].z, orbit_c(params, variant, orbits[k]));
        }
    }
}

// Takes `steps` steps, a constant, with no test at all and no slopes.
JV_INLINE void orbits_run(const KernelParams *params, Variant variant, Orbit *orbits, int count,
                          int steps) {
    if (variant.square) {
        JV_UNROLL for (int i = 0; i < steps / 2; i++) {
            JV_UNROLL for (int k = 0; k < count; k++) {
                Reals half =
                    variant.mandelbrot ? orbits[k].c.im * (Real)0.5 : reals(params->half_c_im);
                orbits[k].z =
                    step_square_twice(orbits[k].z, orbit_c(params, variant, orbits[k]), half);
            }
        }
        orbits_repeat(params, variant, 2, orbits, count, steps % 2);
        return;
    }
    switch (params->power) {
    case 2: orbits_repeat(params, variant, 2, orbits, count, steps); break;
    case 3: orbits_repeat(params, variant, 3, orbits, count, steps); break;
    case 4: orbits_repeat(params, variant, 4, orbits, count, steps); break;
    case 5: orbits_repeat(params, variant, 5, orbits, count, steps); break;
    case 6: orbits_repeat(params, variant, 6, orbits, count, steps); break;
    case 7: orbits_repeat(params, variant, 7, orbits, count, steps); break;
    default: orbits_repeat(params, variant, 8, orbits, count, steps); break;
    }
}

// What a hop has to do at each of its steps.
typedef struct {
    int power;
    bool slopes, trap, gate;
} Care;

// An orbit is in the trap, or at the gate, at only one step of each period.
JV_INLINE void orbits_run_with(const KernelParams *params, Variant variant, Orbit *orbits,
                               Mask *going, int count, Care care) {
    const int written_out = variant.square ? HOP_STEPS : 1;
    JV_KEEP_LOOP for (int i = 0; i < HOP_STEPS; i += written_out) {
        JV_UNROLL for (int j = 0; j < written_out; j++) {
            JV_UNROLL for (int k = 0; k < count; k++) {
                orbits[k] = orbit_step_of(params, variant, orbits[k], care.power, care.slopes);
                if (care.trap)
                    going[k] = going[k] & lanes_not(params_traps(params, orbits[k].z));
                if (care.gate)
                    going[k] = going[k] & lanes_not(orbit_is_at_gate(params, orbits[k]));
            }
        }
    }
}

// The usual cases are compiled apart, so that their loops have nothing to choose.
JV_INLINE void orbits_run_carefully(const KernelParams *params, Variant variant, Orbit *orbits,
                                    Mask *going, int count, Care care) {
    const Care slopes = {2, true, false, false};
    const Care slopes_and_trap = {2, true, true, false};
    bool usual = care.power == 2 && care.slopes && !care.gate;
    if (usual && care.trap)
        orbits_run_with(params, variant, orbits, going, count, slopes_and_trap);
    else if (usual)
        orbits_run_with(params, variant, orbits, going, count, slopes);
    else
        orbits_run_with(params, variant, orbits, going, count, care);
}

// A hop is many steps and one test. An orbit that ends during a hop stays where it was before it.
JV_INLINE void orbits_end_hop(const KernelParams *params, Variant variant, Orbit *orbits,
                              const Orbit *ahead, Mask *going, int count, bool trap) {
    JV_UNROLL for (int k = 0; k < count; k++) {
        going[k] =
            trap ? going[k] & params_bounds(params, ahead[k].z) : params_bounds(params, ahead[k].z);
        orbit_catch_up(variant, &orbits[k], ahead[k], HOP_STEPS, going[k]);
    }
}

// In the Mandelbrot plane each pixel has its own cycle, so there is no trap. We wait for z to come
// back to an earlier value exactly (Brent's method).
JV_INLINE Mask orbit_comes_round(Orbit *orbit, Mask going, int steps) {
    Mask same = going & (orbit->z.re == orbit->earlier.re) & (orbit->z.im == orbit->earlier.im);
    Ints before = orbit->n - steps;
    orbit->earlier = complex_select((orbit->n ^ before) > before, orbit->z, orbit->earlier);
    orbit->earlier.re = lanes_select(same, reals(INFINITY), orbit->earlier.re);
    return same;
}

JV_INLINE void orbits_leap(const KernelParams *params, Variant variant, Orbit *orbits, Mask *going,
                           int count, bool shortcuts) {
    Orbit ahead[MOST_IN_FLIGHT];
    JV_UNROLL for (int k = 0; k < count; k++) {
        ahead[k] = orbits[k];
        going[k] = lanes_all(true);
    }
    Care care = {params_power(params, variant), params_has_slopes(params, variant),
                 shortcuts && params_has_trap(params, variant),
                 shortcuts && params_has_gate(params, variant)};
    if (care.slopes || care.trap || care.gate) {
        JV_KEEP_LOOP for (int hop = 0; hop < SHORT_LEAP; hop++) {
            orbits_run_carefully(params, variant, ahead, going, count, care);
            orbits_end_hop(params, variant, orbits, ahead, going, count, true);
        }
    } else if (variant.square) {
        JV_UNROLL for (int hop = 0; hop < LONG_LEAP; hop++) {
            orbits_run(params, variant, ahead, count, HOP_STEPS);
            orbits_end_hop(params, variant, orbits, ahead, going, count, false);
        }
    } else {
        JV_KEEP_LOOP for (int hop = 0; hop < SHORT_LEAP; hop++) {
            orbits_run(params, variant, ahead, count, HOP_STEPS);
            orbits_end_hop(params, variant, orbits, ahead, going, count, false);
        }
    }
    const int steps = (variant.square ? LONG_LEAP : SHORT_LEAP) * HOP_STEPS;
    JV_UNROLL for (int k = 0; k < count; k++) {
        if (shortcuts && variant.mandelbrot)
            going[k] = going[k] & lanes_not(orbit_comes_round(&orbits[k], going[k], steps)) &
                       (orbits[k].n < orbits[k].due);
        going[k] = going[k] & orbit_has_time(params, variant, orbits[k]);
    }
}

// Walks through the next hop, but leaves an orbit at the gate. Returns the lanes that are free.
JV_INLINE Mask orbit_walk_to_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                                  Mask lanes) {
    for (int i = 0; i < HOP_STEPS; i++) {
        Mask walking =
            lanes & lanes_not(orbit_is_at_gate(params, *orbit)) & (orbit->n < params->limit);
        if (!lanes_go_on(walking))
            break;
        lanes = (lanes & lanes_not(walking)) |
                orbit_walk(params, variant, orbit, walking, orbit->n + 1, true);
    }
    return lanes;
}

// Finds the step of its next hop at which the orbit ends, by halving the hop where it can.
JV_INLINE Mask orbit_attend(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                            bool shortcuts) {
    if (shortcuts && params_has_gate(params, variant))
        return orbit_walk_to_gate(params, variant, orbit, lanes);
    if (variant.mandelbrot) {
        orbit->proved = lanes_select_ints(orbit->earlier.re == INFINITY, ints(1), orbit->proved);
        lanes = lanes & (orbit->proved == 0);
    }
    if (shortcuts && params_has_trap(params, variant)) {
        orbit_walk(params, variant, orbit, lanes, ints(params->limit), true);
        return lanes_all(false);
    }
    if (variant.square) {
        JV_UNROLL for (int steps = HOP_STEPS / 2; steps > 0; steps /= 2) {
            Orbit ahead = *orbit;
            orbits_run(params, variant, &ahead, 1, steps);
            orbit_catch_up(variant, orbit, ahead, steps, params_bounds(params, ahead.z));
        }
    }
    if (!shortcuts || !variant.mandelbrot) {
        orbit_follow(params, variant, orbit, lanes);
        return lanes_all(false);
    }
    // An orbit that was only stopped to be examined goes on afterwards.
    Ints last = orbit->n + (variant.square ? 1 : HOP_STEPS);
    last = lanes_select_ints(last < params->limit, last, ints(params->limit));
    return orbit_walk(params, variant, orbit, lanes, last, false) & (orbit->n < params->limit);
}
