// The lower rungs of the ladder of kernels. Each draws one pixel in each lane, from start to end.
// The top rung is in tuned.h.
#pragma once

#include "common/kernel/meter.h"
#include "common/kernel/shade.h"

// The tuned kernel's way with an orbit, without its queues.
JV_INLINE void orbit_follow_with_shortcuts(const Frame *frame, Variant variant, Orbit *orbit,
                                           Mask lanes) {
    for (Mask live = orbit_head(frame, variant, orbit, lanes, true); lanes_go_on(live);) {
        Orbit ahead = *orbit;
        Mask going;
        orbits_leap(frame, variant, &ahead, &going, 1, true);
        Mask stopped = live & lanes_not(going);
        Mask resumed = lanes_all(false);
        if (lanes_go_on(stopped))
            resumed = orbit_examine(frame, variant, &ahead, stopped,
                                    orbit_attend(frame, variant, &ahead, stopped, true));
        JV_UNROLL for (int f = 0; f < ORBIT_FIELDS; f++) {
            orbit_set_field(orbit, f,
                            lanes_select_ints(live, orbit_field(&ahead, f), orbit_field(orbit, f)));
        }
        live = (live & going) | resumed;
    }
}

// These rungs take no shortcuts, so a pixel that has not escaped has proved nothing, and has passed
// the trap without noticing. If its result needs either, it goes the short way again.
JV_INLINE void rung_shade(const Frame *frame, Variant variant, Place place, Orbit orbit) {
    Mask lanes = place_on_sheet(frame, place);
    meter_add(variant, &orbit, ints(0), lanes);
    bool missed_trap =
        frame_has_trap(frame, variant) && (!PERTURBED || frame_has_gate(frame, variant));
    bool wanted = !variant.metered && frame->sheet.output != JV_OUTPUT_STEPS &&
                  (!frame->outlasting_is_inside || (missed_trap && shade_wants_tones(frame)));
    Mask again = lanes & shade_is_bounded(frame, orbit) & lanes_all(wanted);
    if (lanes_go_on(again)) {
        Orbit short_way = orbit_start(frame, variant, place);
        orbit_follow_with_shortcuts(frame, variant, &short_way, again);
        short_way.proved = lanes_select_ints(short_way.proved == 0,
                                             ints(frame->outlasting_is_inside), short_way.proved);
        shade_bounded(frame, variant, short_way, again);
    }
    shade(frame, variant, orbit, lanes & lanes_not(again));
}

// Neighbouring pixels side by side, each testing for escape after every step.
JV_INLINE void rung_textbook(const Frame *frame, Variant variant, Place place) {
    Orbit orbit = orbit_start(frame, variant, place);
    orbit_follow(frame, variant, &orbit, place_on_sheet(frame, place));
    rung_shade(frame, variant, place, orbit);
}

#if PERTURBED

// Perturbation has to test every step, and is in no book, so its lower rungs are all alike.
JV_INLINE void rung_book(const Frame *frame, const JvGrid *grid, Variant variant, Place place) {
    (void)grid;
    rung_textbook(frame, variant, place);
}

JV_INLINE void rung_unrolled(const Frame *frame, Variant variant, Place place) {
    rung_textbook(frame, variant, place);
}

#else

// The kernel of CUDA by Example, for any view: one lane at a time, and no fused multiply-add. The
// book works out its grid exactly and then rounds it, so here that is done in double.
JV_INLINE void rung_book(const Frame *frame, const JvGrid *grid, Variant variant, Place place) {
    Complex point = place_position(frame, place);
    FOR_EACH_LANE(lane, place_on_sheet(frame, place)) {
        double u = LANE(point.re, lane);
        double v = LANE(point.im, lane);
        LANE(point.re, lane) = (Real)(grid->center.re + (u * grid->step.re - v * grid->step.im));
        LANE(point.im, lane) = (Real)(grid->center.im + (u * grid->step.im + v * grid->step.re));
    }
    Orbit orbit = orbit_at(frame, variant, point, place_element(frame, place));
    while (lanes_go_on(frame_bounds(frame, orbit.z) & (orbit.n < frame->limit))) {
        Complex next = step_book(orbit.z, orbit_c(frame, variant, orbit));
        orbit = orbit_step(frame, variant, orbit);
        if (frame_power(frame, variant) == 2)
            orbit.z = next;
        orbit.n += 1;
    }
    rung_shade(frame, variant, place, orbit);
}

// Half of the textbook loop is its test. So leap: take many steps for each test, and go back over
// the last few only.
JV_INLINE void rung_unrolled(const Frame *frame, Variant variant, Place place) {
    Orbit orbit = orbit_start(frame, variant, place);
    Mask live = orbit_head(frame, variant, &orbit, place_on_sheet(frame, place), false);
    if (lanes_go_on(live)) {
        for (Mask going = live; lanes_go_on(live & going);)
            orbits_leap(frame, variant, &orbit, &going, 1, false);
        orbit_attend(frame, variant, &orbit, live, false);
    }
    rung_shade(frame, variant, place, orbit);
}

#endif
