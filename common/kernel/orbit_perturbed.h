// An orbit held as its small distance from a reference orbit, so that a float is enough at any
// depth. orbit.h says what each function is for, and docs/deep-zoom.md has the method.
//
// A leap takes plain steps, in all lanes at once. A distance that is too small for those stops its
// lane, and is attended to with the skips and wide numbers of skip.h.
#pragma once

#include "common/kernel/cycle_perturbed.h"
#include "common/kernel/doubles.h"
#include "common/kernel/place.h"

enum {
    LEAP_STEPS = 48,
    SMALLEST_PLAIN = -30,   // The exponent below which a leap stops,
    PLAIN_AGAIN = -27,      // and from which leaps may take over again.
    MOST_SLOW_STEPS = 256,  // That an orbit is attended to at a time.
    SMALLEST_JUMPED = -22,  // The error of a passage by jumps is small beside such a distance.
    SMALLEST_REBASED = -12, // And so is the rounding of z itself beside this one.
};

typedef struct {
    Complex z; // Less the reference orbit's point m, and in units of 2^exponent.
    Ints n;
    Ints element;
    Ints m;
    Ints exponent; // 0 unless the orbit needs attending to.
    // The state when n last doubled. An orbit that comes back to it exactly never escapes.
    Complex earlier;
    Ints earlier_m, earlier_n;
    Ints skipped;  // Of the n steps. A skip or a jump itself counts as one that was taken.
    Complex slope; // In the same units as z.
    Ints due;      // When to examine it next.
    Complex c;     // Less the reference orbit's c, in the grid's units.
    Meter meter;
    Ints proved; // Not 0 if it is known never to escape. Being in the trap is not noted here.
} Orbit;

JV_INLINE Orbit orbit_none(void) {
    Orbit orbit;
    orbit.z = orbit.slope = orbit.c = orbit.earlier = complex_zero();
    orbit.n = orbit.element = orbit.skipped = orbit.due = orbit.proved = ints(0);
    orbit.m = orbit.earlier_m = orbit.earlier_n = ints(0);
    orbit.meter.time = orbit.meter.waiting = reals(0);
    orbit.exponent = ints(1);
    return orbit;
}

JV_INLINE Orbit orbit_start(const KernelParams *params, Variant variant, Place place) {
    Orbit orbit = orbit_none();
    orbit.element = place_element(params, place);
    orbit.m = ints(params->orbits.center.first);
    orbit.exponent = ints(params->exponent);
    orbit.earlier_m = ints(-1);
    if (variant.mandelbrot) {
        orbit.c = place_point(params, place);
        orbit.due = ints(FIRST_SEARCH / cycles_eagerness(params));
    } else {
        orbit.z = place_point(params, place);
        orbit.slope.re = reals(params->line_width);
    }
    return orbit;
}

JV_INLINE Ints orbit_moves(Orbit orbit) {
    return orbit.n - orbit.skipped;
}

JV_INLINE Complex reference_point(const KernelParams *params, Ints m) {
    Complex point;
    lanes_gather(params->orbits.points, m, &point.re, &point.im);
    return point;
}

JV_INLINE Mask orbit_has_time(const KernelParams *params, Variant variant, Orbit orbit) {
    const JvOrbitTables *orbits = &params->orbits;
    Mask guided = orbit.m < orbits->critical.stop;
    if (!variant.mandelbrot)
        guided = guided & ((orbit.m < orbits->center.stop) | (orbit.m > orbits->center.last));
    return guided & (orbit.n < params->limit) & (orbit_moves(orbit) < params->most_moves);
}

// z itself, for a lane that needs no attention.
JV_INLINE Complex orbit_point(const KernelParams *params, Orbit orbit) {
    return complex_add(reference_point(params, orbit.m), orbit.z);
}

JV_INLINE Mask orbit_is_at_gate(const KernelParams *params, Orbit orbit) {
    return (orbit.exponent == 0) & params_gate_holds(params, orbit_point(params, orbit));
}

JV_INLINE Precise orbit_precise_point(const KernelParams *params, Orbit orbit, Mask lanes) {
    Precise z = precise_of(complex_select(lanes, orbit.z, complex_zero()));
    FOR_EACH_LANE(lane, lanes) {
        JvPair reference = params->orbits.precise_points[LANE(orbit.m, lane)];
        LANE(z.re, lane) += reference.re;
        LANE(z.im, lane) += reference.im;
    }
    return z;
}

JV_INLINE Mask orbit_may_jump(Orbit orbit) {
    return complex_norm(orbit.z) >= real_power_of_two(2 * SMALLEST_JUMPED);
}

// After a passage the pixel rejoins its reference orbit, or rebases if that has ended. If it was
// cut short, a pixel that is still close to it can do neither, and is left at its stop.
JV_INLINE void orbit_land(const KernelParams *params, Orbit *orbit, Precise z, Ints steps,
                          Mask lanes) {
    const JvOrbitTables *orbits = &params->orbits;
    Ints close = complex_norm(orbit->z) < real_power_of_two(2 * SMALLEST_REBASED);
    FOR_EACH_LANE(lane, lanes) {
        int m = LANE(orbit->m, lane);
        JvOrbitRange range = m >= orbits->critical.first ? orbits->critical : orbits->center;
        bool cut = range.stop <= range.last;
        if (LANE(steps, lane) < (cut ? range.stop : range.last) - m)
            m += LANE(steps, lane);
        else
            m = cut && LANE(close, lane) ? range.stop : orbits->critical.first;
        LANE(orbit->m, lane) = m;
        LANE(orbit->z.re, lane) = (Real)(LANE(z.re, lane) - orbits->precise_points[m].re);
        LANE(orbit->z.im, lane) = (Real)(LANE(z.im, lane) - orbits->precise_points[m].im);
    }
}

// Puts z itself in an orbit that is over, and has not escaped.
JV_INLINE void orbit_close(const KernelParams *params, Orbit *orbit, Mask lanes) {
    if (!lanes_go_on(lanes))
        return;
    Orbit plain = *orbit;
    plain.z = complex_select(orbit->exponent == 0, orbit->z, complex_zero());
    orbit->z = complex_select(lanes, orbit_point(params, plain), orbit->z);
}

// The same sum as in deviation_step, with z - delta for Z.
JV_INLINE Complex perturbed_factor(int power, Complex z, Complex delta) {
    Complex sum =
        complex_of(lanes_fma(z.re, reals(2), -delta.re), lanes_fma(z.im, reals(2), -delta.im));
    Complex reference = complex_of(z.re - delta.re, z.im - delta.im);
    Complex term = reference;
    for (int i = 2; i < power; i++) {
        term = complex_multiply(term, reference);
        sum = complex_fma(sum, z, term);
    }
    return sum;
}

// Takes one plain step in the lanes that are going, and returns those that can take another. `z` is
// the whole point, kept from step to step.
JV_INLINE Mask orbit_step(const KernelParams *params, Variant variant, Orbit *orbit, Complex *z,
                          Mask going, bool trap) {
    const JvOrbitTables *orbits = &params->orbits;
    int power = params_power(params, variant);
    Real unit = real_power_of_two(params->exponent);
    if (params_has_slopes(params, variant)) {
        Complex slope =
            step_slope(power, *z, orbit->slope, variant.mandelbrot ? params->line_width * unit : 0);
        orbit->slope = complex_select(going, slope, orbit->slope);
    }
    Complex factor = perturbed_factor(power, *z, orbit->z);
    Complex delta = variant.mandelbrot
                        ? complex_fma(factor, orbit->z, complex_scale(orbit->c, unit))
                        : complex_multiply(factor, orbit->z);
    Ints m = orbit->m + 1;
    *z = complex_add(reference_point(params, m), delta);

    Mask rebase = (complex_norm(*z) < complex_norm(delta)) | (m == orbits->center.last);
    if (!variant.mandelbrot)
        rebase = rebase | (m == orbits->critical.last);
    orbit->z = complex_select(going, complex_select(rebase, *z, delta), orbit->z);
    orbit->m = lanes_select_ints(going, lanes_select_ints(rebase, ints(orbits->critical.first), m),
                                 orbit->m);
    orbit->n = lanes_select_ints(going, orbit->n + 1, orbit->n);

    // The next delta is about this one times z^(d-1), and must not underflow.
    going = going & params_bounds(params, *z);
    going = going & (complex_norm(delta) >= real_power_of_two(2 * SMALLEST_PLAIN));
    going = going & (complex_norm(*z) >= real_power_of_two(4 * SMALLEST_PLAIN / power));
    if (trap && params_has_gate(params, variant))
        going = going & lanes_not(params_gate_holds(params, *z) & (orbit->n >= orbit->due));
    return trap ? going & lanes_not(params_traps(params, *z)) : going;
}

JV_INLINE void orbits_walk(const KernelParams *params, Variant variant, Orbit *orbits, Mask *going,
                           int count, bool trap) {
    Complex z[MOST_IN_FLIGHT];
    JV_UNROLL for (int k = 0; k < count; k++) {
        z[k] = orbit_point(params, orbits[k]);
        going[k] = orbits[k].exponent == 0;
    }
    const int written_out = variant.square && count == 1 ? 8 : 1;
    JV_KEEP_LOOP for (int i = 0; i < LEAP_STEPS; i += written_out) {
        JV_UNROLL for (int j = 0; j < written_out; j++) {
            if (count == 1 && !lanes_go_on(going[0]))
                return;
            JV_UNROLL for (int k = 0; k < count; k++) {
                going[k] = orbit_step(params, variant, &orbits[k], &z[k], going[k], trap);
            }
        }
    }
}

// Brent's method. An orbit that has come round gets an earlier value that is infinite.
JV_INLINE void orbit_look_back(Orbit *orbit, Mask lanes) {
    Mask same = lanes & (orbit->z.re == orbit->earlier.re) & (orbit->z.im == orbit->earlier.im) &
                (orbit->m == orbit->earlier_m) & (orbit->n > orbit->earlier_n);
    Mask doubled = lanes & (orbit->n / 2 >= orbit->earlier_n) & (orbit->earlier.re != INFINITY);
    orbit->earlier = complex_select(doubled, orbit->z, orbit->earlier);
    orbit->earlier_m = lanes_select_ints(doubled, orbit->m, orbit->earlier_m);
    orbit->earlier_n = lanes_select_ints(doubled, orbit->n, orbit->earlier_n);
    orbit->earlier.re = lanes_select(same, reals(INFINITY), orbit->earlier.re);
}

// The trap is always used here, since it is also how the interior gets its colour.
JV_INLINE void orbits_leap(const KernelParams *params, Variant variant, Orbit *orbits, Mask *going,
                           int count, bool shortcuts) {
    if (params_has_trap(params, variant) || params_has_gate(params, variant))
        orbits_walk(params, variant, orbits, going, count, true);
    else
        orbits_walk(params, variant, orbits, going, count, false);
    JV_UNROLL for (int k = 0; k < count; k++) {
        if (shortcuts) {
            orbit_look_back(&orbits[k], going[k]);
            going[k] = going[k] & (orbits[k].earlier.re != INFINITY);
        }
        if (shortcuts && variant.mandelbrot)
            going[k] = going[k] & (orbits[k].n < orbits[k].due);
        going[k] = going[k] & orbit_has_time(params, variant, orbits[k]);
    }
}

// One lane's orbit, while it is attended to.
typedef struct {
    Deviation point;
    FloatExp slope, delta_c;
    int skipped;
    bool over, plain;
    bool inside; // It has come round, or to the stop of a reference orbit that speaks for it.
} Patient;

JV_INLINE bool patient_is_over(const KernelParams *params, const Patient *patient, FloatExp z) {
    bool spent = patient->point.n >= params->limit ||
                 patient->point.n - patient->skipped >= params->most_moves;
    if (z.exponent < 0 && params->period == 0)
        return spent;
    Real re = z.re * floatexp_factor(z, 0);
    Real im = z.im * floatexp_factor(z, 0);
    Real trap_re = re - params->trap.re;
    Real trap_im = im - params->trap.im;
    return !(real_fma(re, re, im * im) <= params->bailout_norm) ||
           (real_fma(trap_re, trap_re, trap_im * trap_im) < params->trap_norm &&
            patient->point.n > 0) ||
           spent;
}

// Takes skips for as long as there are any. All that while z stays so near to the reference orbit
// that there is nothing to test.
JV_INLINE void patient_skip(const KernelParams *params, Variant variant, Patient *patient,
                            FloatExp unit) {
    Deviation *point = &patient->point;
    for (int length = 0;
         (length = deviation_longest_bla_step(point, &params->orbits, patient->delta_c)) > 0;) {
        const JvBlaStep *skip = deviation_bla_step(point, &params->orbits, length, patient->delta_c,
                                                   variant.mandelbrot);
        patient->skipped += length - 1;
        if (params_has_slopes(params, variant))
            patient->slope = bla_apply(skip, patient->slope, unit, variant.mandelbrot);
    }
}

JV_INLINE void patient_attend(const KernelParams *params, Variant variant, Patient *patient) {
    Deviation *point = &patient->point;
    FloatExp unit = floatexp_of(variant.mandelbrot ? params->line_width : 0, 0, params->exponent);
    for (int steps = 0;; steps++) {
        patient_skip(params, variant, patient, unit);
        if (variant.mandelbrot)
            deviation_go_round(point, &params->orbits);
        if (deviation_is_at_stop(point, &params->orbits)) {
            patient->over = true;
            patient->inside |=
                point->delta.exponent < deviation_range(point, &params->orbits).inside_below;
        }
        FloatExp z = deviation_rebase(point, &params->orbits);
        bool rebased = point->m == params->orbits.critical.first;
        if (patient->over || patient_is_over(params, patient, z)) {
            patient->over = true;
            point->delta = z;
            return;
        }
        // A small z would make the next delta small again.
        patient->plain = point->delta.exponent >= PLAIN_AGAIN &&
                         z.exponent * params_power(params, variant) >= PLAIN_AGAIN;
        if (patient->plain || steps >= (rebased ? MOST_SLOW_STEPS / 8 : MOST_SLOW_STEPS))
            return;
        deviation_step(point, &params->orbits, params_power(params, variant), z,
                       variant.mandelbrot ? &patient->delta_c : nullptr);
        if (params_has_slopes(params, variant))
            patient->slope = floatexp_add(
                floatexp_multiply(floatexp_derivative(z, params->power), patient->slope), unit);
    }
}

JV_INLINE Mask orbit_attend(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                            bool shortcuts) {
    if (shortcuts)
        orbit_look_back(orbit, lanes);
    Ints live = ints(0);
    FOR_EACH_LANE(lane, lanes) {
        int exponent = LANE(orbit->exponent, lane);
        Patient patient;
        patient.point.delta =
            floatexp_of(LANE(orbit->z.re, lane), LANE(orbit->z.im, lane), exponent);
        patient.point.m = LANE(orbit->m, lane);
        patient.point.n = LANE(orbit->n, lane);
        bool slopes = params_has_slopes(params, variant);
        patient.slope =
            slopes ? floatexp_of(LANE(orbit->slope.re, lane), LANE(orbit->slope.im, lane), exponent)
                   : floatexp_of(0, 0, 0);
        patient.delta_c =
            variant.mandelbrot
                ? floatexp_of(LANE(orbit->c.re, lane), LANE(orbit->c.im, lane), params->exponent)
                : floatexp_of(0, 0, 0);
        patient.point.failed = patient.point.failed_until = 0;
        patient.skipped = LANE(orbit->skipped, lane);
        patient.over = patient.inside = LANE(orbit->earlier.re, lane) == INFINITY;
        patient.plain = false;
        patient_attend(params, variant, &patient);

        FloatExp delta = patient.point.delta;
        exponent = patient.over || patient.plain ? 0 : delta.exponent ? delta.exponent : -1;
        LANE(orbit->z.re, lane) = delta.re * floatexp_factor(delta, exponent);
        LANE(orbit->z.im, lane) = delta.im * floatexp_factor(delta, exponent);
        if (slopes) {
            LANE(orbit->slope.re, lane) =
                patient.slope.re * floatexp_factor(patient.slope, exponent);
            LANE(orbit->slope.im, lane) =
                patient.slope.im * floatexp_factor(patient.slope, exponent);
        }
        LANE(orbit->exponent, lane) = exponent;
        LANE(orbit->m, lane) = patient.over ? params->orbits.critical.first : patient.point.m;
        LANE(orbit->n, lane) = patient.point.n;
        LANE(orbit->skipped, lane) = patient.skipped;
        if (patient.inside)
            LANE(orbit->proved, lane) = 1;
        LANE(live, lane) = !patient.over;
    }
    return live != 0;
}

JV_INLINE Mask component_holds(const KernelParams *params, const JvComponent *component,
                               Complex delta_c) {
    Complex x = complex_scale(
        delta_c, floatexp_factor(floatexp_of(1, 0, params->exponent), component->exponent));
    x = complex_of(x.re - component->origin.re, x.im - component->origin.im);
    Complex linear = complex_of(reals(component->linear.re), reals(component->linear.im));
    Complex quadratic = complex_of(reals(component->quadratic.re), reals(component->quadratic.im));
    Reals norm = complex_norm(x);
    Reals error = norm * (lanes_abs(x.re) + lanes_abs(x.im)) * component->cubic_bound;
    return (norm < 1) & (complex_multiply(complex_fma(quadratic, x, linear), x).re + error <
                         -component->constant);
}

// Skips may take a pixel all the way to the stop, and it has still to be examined. So if there is a
// stop, all of a pixel's steps are left for later.
JV_INLINE Mask orbit_head(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                          bool shortcuts) {
    const JvOrbitTables *orbits = &params->orbits;
    if (shortcuts && variant.mandelbrot) {
        Mask inside = lanes_all(false);
        for (int i = 0; i < orbits->component_count; i++)
            inside = inside | component_holds(params, &orbits->components[i], orbit->c);
        orbit->proved = lanes_select_ints(inside, ints(1), ints(0));
        lanes = lanes & lanes_not(inside);
        if (orbits->center.stop <= orbits->center.last)
            return lanes;
    }
    return orbit_attend(params, variant, orbit, lanes, false);
}

JV_INLINE void orbit_follow(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes) {
    for (Mask going = lanes_all(false);;) {
        lanes =
            (lanes & going) | orbit_attend(params, variant, orbit, lanes & lanes_not(going), false);
        if (!lanes_go_on(lanes))
            return;
        // A leap would move the lanes that are over, too, unless they seem to need attention.
        orbit->exponent = lanes_select_ints(lanes, orbit->exponent, ints(1));
        orbits_leap(params, variant, orbit, &going, 1, false);
    }
}
