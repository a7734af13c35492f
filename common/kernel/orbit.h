// A pixel's orbit. It comes in two kinds, and the schedules work with either through these:
//
//   Orbit               has n, element, slope, meter and proved; and z, which is z_n in the end
//   orbit_none          for a lane that holds no orbit
//   orbit_start         z_0 for a place on the sheet
//   orbit_moves         n, with each skip or jump counted as one step
//   orbit_head          the first steps; returns the lanes that are not over
//   orbits_leap         many steps, fast; tells which lanes can simply leap again
//   orbit_attend        the slow work for a lane that cannot; returns the lanes that are not over
//   orbit_examine       the same for an orbit that takes long; it is in examine.h
//   orbit_follow        all the way to the end, in the plainest way
//
// With `shortcuts`, an orbit is also over once it is proved never to escape.
#pragma once

#include "common/kernel/real.h"

enum {
    MOST_IN_FLIGHT = 4, // Rows of lanes that leap together.
    FIRST_SEARCH =
        1 << 14,        // The step at which a pixel of the Mandelbrot plane looks for its cycle.
    PROVED_AT_GATE = 2, // Any other proof is noted as 1.
};

// Only a plain orbit of a plain Julia set is always over once it has been attended to.
#define ORBIT_MAY_RESUME(square, mandelbrot) (PERTURBED || (mandelbrot) || !(square))

#if PERTURBED
#include "common/kernel/orbit_perturbed.h"
#else
#include "common/kernel/orbit_plain.h"
#endif

#include "common/kernel/examine.h"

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
