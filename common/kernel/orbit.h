// A pixel's orbit. It comes in two kinds, plain and perturbed, and the kernels work with either
// through these:
//
//   Orbit               has n, element, derivative, counters and proved; and z, which ends as z_n
//   orbit_none          for a lane that holds no orbit
//   orbit_start         z_0 for a pixel
//   orbit_moves         n, with each BLA step or jump counted as one step
//   orbits_first_steps  takes the first few steps, and tells which lanes are not over
//   orbits_advance      the fast path: takes many steps, and tells which lanes can do so again
//   orbits_resolve      the slow path, for lanes that cannot; tells which lanes are not over
//   orbit_has_escaped   tells how an orbit that is over has ended
//   orbit_examine       looks into an orbit that is taking long
//
// With `shortcuts`, an orbit is also over once it is proved never to escape.
#pragma once

#include "common/kernel/real.h"

#if PERTURBED
#include "common/kernel/orbit_perturbed.h"
#else
#include "common/kernel/orbit_plain.h"
#endif

// Whether an orbit may have more to do after it has been resolved.
JV_CONSTANT bool orbit_may_resume(Variant variant) {
    return PERTURBED || variant.mandelbrot || variant.gate;
}

// An orbit as a list of fields, for code that treats them all alike. They are copied one at a time,
// which lets the compiler keep the orbit in registers.
enum { ORBIT_FIELDS = sizeof(Orbit) / sizeof(Ints) };

JV_INLINE Ints orbit_field(const Orbit *orbit, int field) {
    Ints bits;
    memcpy(&bits, (const char *)orbit + field * sizeof bits, sizeof bits);
    return bits;
}

JV_INLINE void orbit_set_field(Orbit *orbit, int field, Ints bits) {
    memcpy((char *)orbit + field * sizeof bits, &bits, sizeof bits);
}

// ---- The fast path

// The general variants have a loop for each power, so their fast path is long. They share this one,
// which takes shortcuts.
JV_OUTLINE_ON_CPU void orbits_advance_outlined(const KernelParams *__restrict params,
                                               Variant variant, Orbit *__restrict orbits,
                                               Mask *__restrict going, int count) {
    Variant julia = variant_general(false);
    Variant mandelbrot = variant_general(true);
    bool several = IN_FLIGHT > 1 && count > 1;
    if (several && variant.mandelbrot)
        orbits_fast_path(params, mandelbrot, orbits, going, IN_FLIGHT, true);
    else if (several)
        orbits_fast_path(params, julia, orbits, going, IN_FLIGHT, true);
    else if (variant.mandelbrot)
        orbits_fast_path(params, mandelbrot, orbits, going, 1, true);
    else
        orbits_fast_path(params, julia, orbits, going, 1, true);
}

// Advances `count` groups of orbits together: either one, or IN_FLIGHT with shortcuts.
JV_INLINE void orbits_advance(const KernelParams *params, Variant variant, Orbit *orbits,
                              Mask *going, int count, bool shortcuts) {
    if (VARIANT_IS_INLINED(variant) || !shortcuts) {
        orbits_fast_path(params, variant, orbits, going, count, shortcuts);
    } else if (count > 1) {
        orbits_advance_outlined(params, variant, orbits, going, count);
    } else {
        Orbit copy = *orbits; // As in orbit_examine.
        orbits_advance_outlined(params, variant, &copy, going, 1);
        *orbits = copy;
    }
}

// ---- Examining an orbit that is taking long
//
// In the Mandelbrot plane we look for its cycle. In the Julia plane we take it through the gate. An
// orbit's `due` is the step at which to look next.

enum {
    EXAMINATION_FACTOR = 8,     // The steps grow this many times between searches for a cycle.
    STEPS_PER_PERIOD = 512,     // A search tries only periods that fit this often into the steps.
    MOST_SEARCH_WORK = 1 << 16, // The most steps that one search takes.
    GATE_REST = 64,     // After it has tried the gate, an orbit ignores it for this many steps.
    PROVED_AT_GATE = 2, // A value of `proved`. Any other proof is noted as 1.
};

// An orbit that has come this far mostly by BLA steps is cheaper to follow than to search. So it is
// not searched for as long as it can go on.
JV_INLINE void orbit_search_for_cycle(const KernelParams *params, Variant variant, Orbit *orbit,
                                      Mask lanes, Mask live) {
    Ints moves = orbit_moves(*orbit);
    Mask cheap = live & (moves < orbit->n / 8) & (moves < (Int)FIRST_SEARCH / 4);
    FOR_EACH_LANE(lane, lanes) {
        int n = (int)LANE(orbit->n, lane);
        int work = FIRST_SEARCH / 8 + (int)LANE(moves, lane) / 16;
        Cycles cycles = cycles_of(params, params_power(params, variant), LANE(orbit->c.re, lane),
                                  LANE(orbit->c.im, lane), n / STEPS_PER_PERIOD);
        cycles.work = work < MOST_SEARCH_WORK ? work : MOST_SEARCH_WORK;
        LANE(orbit->proved, lane) = !LANE(cheap, lane) && cycles_attract(cycles);
        int due = (int)LANE(orbit->due, lane);
        while (due <= n)
            due = due < INT32_MAX / EXAMINATION_FACTOR ? due * EXAMINATION_FACTOR : INT32_MAX;
        LANE(orbit->due, lane) = due;
    }
}

// An orbit in the trap is moved on to the first petal, so that its n tells which petal it came
// from.
JV_INLINE void orbit_pass_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                               Mask lanes) {
    const JvGate *gate = params->gate_table;
    Passage passage;
    passage.z = orbit_precise_point(params, *orbit, lanes);
    passage.derivative = precise_of(orbit->derivative);
    passage.with_derivative = params_wants_derivative(params, variant);
    passage.room = lanes_select_ints(orbit_may_jump(*orbit), params->limit - orbit->n, ints(0));
    gate_pass(gate, &passage, lanes);

    Mask trapped = lanes & (passage.clearance < 0);
    Mask moved = lanes & (passage.steps > 0);
    orbit_leave_gate(params, orbit, passage.z, passage.steps, moved);
    orbit->derivative =
        complex_select(moved, precise_rounded(passage.derivative), orbit->derivative);
    Ints steps = passage.steps + lanes_select_ints(trapped, passage.turns * gate->period, ints(0));
    orbit->n += steps;
    orbit->skipped += steps - passage.jumps;
    orbit->proved = lanes_select_ints(trapped, ints(PROVED_AT_GATE), orbit->proved);
}

// If the gate has no jumps, only its trap is of use. Orbits are then tried less often as they go
// on.
JV_INLINE void orbit_try_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                              Mask lanes) {
    Mask entering = lanes & orbit_is_at_gate(params, *orbit);
    if (lanes_go_on(entering))
        orbit_pass_gate(params, variant, orbit, entering);
    Ints rest = params->gate_table->levels > 0 ? ints(0) : orbit->n / 32;
    orbit->due = lanes_select_ints(lanes, orbit->n + rest + (Int)GATE_REST, orbit->due);
}

// The lanes whose orbit is known to be inside, or has used up its steps.
JV_INLINE Mask orbit_must_end(const KernelParams *params, Variant variant, Orbit orbit) {
    return (orbit.proved != 0) | lanes_not(orbit_has_steps_left(params, variant, orbit));
}

JV_OUTLINE_ON_CPU Mask orbit_examine_outlined(const KernelParams *__restrict params,
                                              Variant variant, Orbit *__restrict orbit, Mask lanes,
                                              Mask live) {
    Mask due = orbit->n >= orbit->due;
    if (variant.mandelbrot) {
        Mask given_up = lanes & within_bailout(params, orbit->z) & (orbit->proved == 0) &
                        lanes_all(!params->outlasting_is_inside || PERTURBED);
        orbit_search_for_cycle(params, variant, orbit, due & (live | given_up), live);
    } else if (lanes_go_on(live & due)) {
        orbit_try_gate(params, variant, orbit, live & due);
    }
    Mask over = live & orbit_must_end(params, variant, *orbit);
    orbit_finish(params, orbit, over);
    return live & lanes_not(over);
}

// Comes after orbits_resolve, which left the `live` ones of the `lanes` with more to do. Returns
// those that still have.
JV_INLINE Mask orbit_examine(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                             Mask live) {
    if (!variant.mandelbrot && !params_has_gate(params, variant))
        return live;
    Mask wanted =
        (lanes & (orbit->n >= orbit->due)) | (live & orbit_must_end(params, variant, *orbit));
    if (!lanes_go_on(wanted))
        return live;
    Orbit copy = *orbit; // The call needs an orbit in memory, and ours should stay in registers.
    live = orbit_examine_outlined(params, variant, &copy, lanes, live);
    *orbit = copy;
    return live;
}

// ---- Counters
//
// They count what the kernel does, for the colourings `work` and `idle`. Only the variants with
// counters have this code.
//
// The lanes of a group move together. So a stretch of work lasts as many steps as its busiest lane
// takes, and each of the other lanes waits for the rest of those steps.

// These two ask the group about one bit at a time. That also works in a warp that is not full.
JV_OUTLINE_ON_CPU Real lanes_sum(Ints x) {
    Real sum = 0;
    for (int bit = 0; lanes_any(x >> bit != 0); bit++)
        sum += (Real)lanes_count((x >> bit & 1) != 0) * (Real)(1 << bit);
    return sum;
}

JV_OUTLINE_ON_CPU int lanes_largest(Ints x) {
    int top = 1;
    while (lanes_any(x / 2 >= top))
        top *= 2;
    int largest = 0;
    for (int bit = top; bit > 0; bit /= 2)
        if (lanes_any(x >= largest + bit))
            largest += bit;
    return largest;
}

// The whole group calls this after a stretch of work on the orbits in `lanes`. Before that work
// they had made `steps_before` moves.
JV_INLINE void counters_add(const KernelParams *params, Variant variant, Orbit *orbit,
                            Ints steps_before, Mask lanes) {
    if (!params_counts(params, variant))
        return;
    Ints steps = lanes_select_ints(lanes, orbit_moves(*orbit) - steps_before, ints(0));
    Real time = (Real)lanes_largest(steps);
    orbit->counters.time += time;
    orbit->counters.waiting += time - lanes_sum(steps) / (Real)LANES;
}
