// The moves of the slow path of a perturbed orbit: single steps and BLA steps, in floatexp, for one
// lane.
#pragma once

#include "common/kernel/floatexp.h"
#include "common/kernel/orbit_tables.h"

// A point z = Z_m + delta, where Z is a reference orbit.
typedef struct {
    FloatExp delta;
    int m, n;
    int failed, failed_until; // The length of the last BLA step that would not do, and its end.
} Deviation;

JV_INLINE FloatExp floatexp_from_table(JvFloatExp z) {
    FloatExp converted = {z.re, z.im, z.exponent};
    return converted;
}

// Returns z. When z is nearer to 0 than to Z, z itself is the smaller number, and so the more
// accurate one to keep. It then becomes the deviation from the orbit of 0, which is called
// rebasing. The same happens when the reference orbit runs out.
JV_INLINE FloatExp deviation_rebase(Deviation *point, const JvOrbitTables *orbits) {
    FloatExp z = floatexp_add(floatexp_from_table(orbits->floatexp_points[point->m]), point->delta);
    if (point->m == orbits->center.last || point->m == orbits->critical.last ||
        floatexp_less(z, point->delta)) {
        point->delta = z;
        point->m = orbits->critical.first;
    }
    return z;
}

// The reference orbit to which point m of the tables belongs.
JV_INLINE JvOrbitRange reference_range(const JvOrbitTables *orbits, int m) {
    return m >= orbits->critical.first ? orbits->critical : orbits->center;
}

JV_INLINE bool deviation_is_at_stop(const Deviation *point, const JvOrbitTables *orbits) {
    return point->m >= reference_range(orbits, point->m).stop;
}

// If the reference orbit has become periodic, a point at its stop goes back by whole periods.
JV_INLINE void deviation_go_round(Deviation *point, const JvOrbitTables *orbits) {
    if (orbits->critical.repeat > 0 && point->m >= orbits->critical.stop) {
        point->m -= orbits->critical.repeat;
        point->failed_until = 0;
    }
}

// z^d - Z^d = (z^(d-1) + z^(d-2) Z + ... + Z^(d-1)) delta, in which nothing large cancels.
// A Julia set has no delta_c.
JV_INLINE void deviation_step(Deviation *point, const JvOrbitTables *orbits, int power, FloatExp z,
                              const FloatExp *delta_c) {
    FloatExp reference = floatexp_from_table(orbits->floatexp_points[point->m]);
    FloatExp sum = floatexp_add(z, reference);
    FloatExp term = reference;
    for (int i = 2; i < power; i++) {
        term = floatexp_multiply(term, reference);
        sum = floatexp_add(floatexp_multiply(sum, z), term);
    }
    point->delta = floatexp_multiply(sum, point->delta);
    if (delta_c)
        point->delta = floatexp_add(point->delta, *delta_c);
    point->m++;
    point->n++;
    point->failed_until = 0;
}

// The length of the longest BLA step that the point may take, or 0. Whatever made a step fail lies
// within that step. So until the point is past its end, only shorter ones are worth a try.
JV_INLINE int deviation_longest_bla_step(Deviation *point, const JvOrbitTables *orbits,
                                         FloatExp delta_c) {
    JvOrbitRange orbit = reference_range(orbits, point->m);
    int from_second = point->m - orbit.first - 1;
    int room = point->m < point->failed_until
                   ? point->failed / 2
                   : 1 << real_exponent((Real)(orbit.last - point->m + 1));
    int aligned = (from_second | room) & -(from_second | room);
    for (int length = aligned; length >= JV_SHORTEST_BLA_STEP; length /= 2) {
        if (point->m + length <= orbit.last) {
            const JvBlaStep *bla = &orbits->bla_steps[JV_BLA_INDEX(point->m, length)];
            if (point->delta.exponent <= bla->most_delta && delta_c.exponent <= bla->most_delta_c)
                return length;
        }
        point->failed = length;
        point->failed_until = point->m + length;
    }
    return 0;
}

// a x + b y
JV_INLINE FloatExp bla_apply(const JvBlaStep *bla, FloatExp x, FloatExp y, bool mandelbrot) {
    x = floatexp_multiply(floatexp_from_table(bla->a), x);
    return mandelbrot ? floatexp_add(x, floatexp_multiply(floatexp_from_table(bla->b), y)) : x;
}

// Takes the BLA step of this length, and returns it.
JV_INLINE const JvBlaStep *deviation_bla_step(Deviation *point, const JvOrbitTables *orbits,
                                              int length, FloatExp delta_c, bool mandelbrot) {
    const JvBlaStep *bla = &orbits->bla_steps[JV_BLA_INDEX(point->m, length)];
    point->delta = bla_apply(bla, point->delta, delta_c, mandelbrot);
    point->m += length;
    point->n += length;
    return bla;
}
