// Looks into an orbit that is taking long. In the Mandelbrot plane we look for its cycle. In the
// Julia plane we take it through the gate. An orbit's `due` is the step at which to look next.
#pragma once

#include "common/kernel/cycle.h"
#include "common/kernel/gate.h"

enum {
    EXAMINATION_FACTOR = 8, // The steps grow this many times between searches for a cycle.
    STEPS_PER_PERIOD = 512, // A search tries only periods that fit this often into the steps,
    MOST_SEARCH_WORK = 1 << 16,
    GATE_REST = 64, // The steps for which an orbit that has just been looked at ignores the gate.
};

// Whether attending to an orbit may leave it with more to do.
JV_INLINE bool orbit_may_resume(Variant variant) {
    return ORBIT_MAY_RESUME(variant.square, variant.mandelbrot);
}

// An orbit that has come this far mostly by skips is cheaper to follow than to search, while it can
// go on.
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

// A trapped orbit is moved on to the first petal, so that its n tells where it came from.
JV_INLINE void orbit_pass_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                               Mask lanes) {
    const JvGate *gate = params->gate_table;
    Passage passage;
    passage.z = orbit_precise_point(params, *orbit, lanes);
    passage.slope = precise_of(orbit->slope);
    passage.slopes = params_has_slopes(params, variant);
    passage.room = lanes_select_ints(orbit_may_jump(*orbit), params->limit - orbit->n, ints(0));
    gate_pass(gate, &passage, lanes);

    Mask trapped = lanes & (passage.clearance < 0);
    Mask moved = lanes & (passage.steps > 0);
    orbit_land(params, orbit, passage.z, passage.steps, moved);
    orbit->slope = complex_select(moved, precise_rounded(passage.slope), orbit->slope);
    Ints steps = passage.steps + lanes_select_ints(trapped, passage.turns * gate->period, ints(0));
    orbit->n += steps;
    orbit->skipped += steps - passage.jumps;
    orbit->proved = lanes_select_ints(trapped, ints(PROVED_AT_GATE), orbit->proved);
}

// Without jumps only the trap is of use, and orbits are tried less often as they go on.
JV_INLINE void orbit_try_gate(const KernelParams *params, Variant variant, Orbit *orbit,
                              Mask lanes) {
    Mask entering = lanes & orbit_is_at_gate(params, *orbit);
    if (lanes_go_on(entering))
        orbit_pass_gate(params, variant, orbit, entering);
    Ints rest = params->gate_table->levels > 0 ? ints(0) : orbit->n / 32;
    orbit->due = lanes_select_ints(lanes, orbit->n + rest + (Int)GATE_REST, orbit->due);
}

// Comes after orbit_attend, which left the `live` ones of the `lanes` with more to do. Returns
// those that still have.
JV_INLINE Mask orbit_examine(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                             Mask live) {
    if (!variant.mandelbrot && !params_has_gate(params, variant))
        return live;
    Mask due = orbit->n >= orbit->due;
    if (variant.mandelbrot) {
        Mask given_up = lanes & params_bounds(params, orbit->z) & (orbit->proved == 0) &
                        lanes_all(!params->outlasting_is_inside || PERTURBED);
        orbit_search_for_cycle(params, variant, orbit, due & (live | given_up), live);
    } else if (lanes_go_on(live & due)) {
        orbit_try_gate(params, variant, orbit, live & due);
    }
    Mask over = live & ((orbit->proved != 0) | lanes_not(orbit_has_time(params, variant, *orbit)));
    orbit_close(params, orbit, over);
    return live & lanes_not(over);
}
