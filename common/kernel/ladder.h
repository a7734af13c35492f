// The lower rungs of the ladder of kernels. Each draws one pixel in each lane, from start to end.
// The top rung is in tuned.h.
#pragma once

#include "common/kernel/meter.h"
#include "common/kernel/shade.h"

// The tuned kernel's way with an orbit, without its queues.
JV_INLINE void orbit_follow_with_shortcuts(const KernelParams *params, Variant variant,
                                           Orbit *orbit, Mask lanes) {
    for (Mask live = orbit_head(params, variant, orbit, lanes, true); lanes_go_on(live);) {
        Orbit ahead = *orbit;
        Mask going;
        orbits_leap(params, variant, &ahead, &going, 1, true);
        Mask stopped = live & lanes_not(going);
        Mask resumed = lanes_all(false);
        if (lanes_go_on(stopped))
            resumed = orbit_examine(params, variant, &ahead, stopped,
                                    orbit_attend(params, variant, &ahead, stopped, true));
        JV_UNROLL for (int f = 0; f < ORBIT_FIELDS; f++) {
            orbit_set_field(orbit, f,
                            lanes_select_ints(live, orbit_field(&ahead, f), orbit_field(orbit, f)));
        }
        live = (live & going) | resumed;
    }
}

// These rungs take no shortcuts, so a pixel that has not escaped has proved nothing, and has passed
// the trap without noticing. If its result needs either, it goes the short way again.
JV_INLINE void rung_shade(const KernelParams *params, Variant variant, Place place, Orbit orbit) {
    Mask lanes = place_on_tile(params, place);
    meter_add(variant, &orbit, ints(0), lanes);
    bool missed_trap =
        params_has_trap(params, variant) && (!PERTURBED || params_has_gate(params, variant));
    bool wanted = !variant.metered && params->tile.output != JV_OUTPUT_STEPS &&
                  (!params->outlasting_is_inside || (missed_trap && shade_wants_tones(params)));
    Mask again = lanes & shade_is_bounded(params, orbit) & lanes_all(wanted);
    if (lanes_go_on(again)) {
        Orbit short_way = orbit_start(params, variant, place);
        orbit_follow_with_shortcuts(params, variant, &short_way, again);
        short_way.proved = lanes_select_ints(short_way.proved == 0,
                                             ints(params->outlasting_is_inside), short_way.proved);
        shade_bounded(params, variant, short_way, again);
    }
    shade(params, variant, orbit, lanes & lanes_not(again));
}

// Neighbouring pixels side by side, each testing for escape after every step.
JV_INLINE void rung_textbook(const KernelParams *params, Variant variant, Place place) {
    Orbit orbit = orbit_start(params, variant, place);
    orbit_follow(params, variant, &orbit, place_on_tile(params, place));
    rung_shade(params, variant, place, orbit);
}

#if PERTURBED

// Perturbation has to test every step, and is in no book, so its lower rungs are all alike.
JV_INLINE void rung_book(const KernelParams *params, const JvGrid *grid, Variant variant,
                         Place place) {
    (void)grid;
    rung_textbook(params, variant, place);
}

JV_INLINE void rung_unrolled(const KernelParams *params, Variant variant, Place place) {
    rung_textbook(params, variant, place);
}

#else

// The kernel of CUDA by Example, for any view: one lane at a time, and no fused multiply-add. The
// book works out its grid exactly and then rounds it, so here that is done in double.
JV_INLINE void rung_book(const KernelParams *params, const JvGrid *grid, Variant variant,
                         Place place) {
    Complex point = place_position(params, place);
    FOR_EACH_LANE(lane, place_on_tile(params, place)) {
        double u = LANE(point.re, lane);
        double v = LANE(point.im, lane);
        LANE(point.re, lane) = (Real)(grid->center.re + (u * grid->step.re - v * grid->step.im));
        LANE(point.im, lane) = (Real)(grid->center.im + (u * grid->step.im + v * grid->step.re));
    }
    Orbit orbit = orbit_at(params, variant, point, place_element(params, place));
    while (lanes_go_on(params_bounds(params, orbit.z) & (orbit.n < params->limit))) {
        Complex next = step_book(orbit.z, orbit_c(params, variant, orbit));
        orbit = orbit_step(params, variant, orbit);
        if (params_power(params, variant) == 2)
            orbit.z = next;
        orbit.n += 1;
    }
    rung_shade(params, variant, place, orbit);
}

// Half of the textbook loop is its test. So leap: take many steps for each test, and go back over
// the last few only.
JV_INLINE void rung_unrolled(const KernelParams *params, Variant variant, Place place) {
    Orbit orbit = orbit_start(params, variant, place);
    Mask live = orbit_head(params, variant, &orbit, place_on_tile(params, place), false);
    if (lanes_go_on(live)) {
        for (Mask going = live; lanes_go_on(live & going);)
            orbits_leap(params, variant, &orbit, &going, 1, false);
        orbit_attend(params, variant, &orbit, live, false);
    }
    rung_shade(params, variant, place, orbit);
}

#endif
