// An orbit held as its small distance, delta, from a reference orbit, so that a float is enough at
// any depth. orbit.h says what the main functions are for, and docs/deep-zoom.md has the method.
//
// The fast path takes plain steps in all lanes at once. A delta that is too small for a float stops
// its lane. That lane then takes the slow path, with the BLA steps and floatexp numbers of bla.h.
#pragma once

#include "common/kernel/bla.h"
#include "common/kernel/cycle.h"
#include "common/kernel/device.h"
#include "common/kernel/gate.h"

// The sizes are exponents of two.
enum {
    FAST_PATH_STEPS = 48,   // The steps that the fast path takes at a time.
    SMALLEST_PLAIN = -30,   // A delta below this size goes to the slow path,
    PLAIN_AGAIN = -27,      // and comes back from this size on.
    MOST_SLOW_STEPS = 256,  // The most steps that the slow path takes at a time.
    SMALLEST_JUMPED = -22,  // Beside a delta of this size, the error of a gate's jumps is small.
    SMALLEST_REBASED = -12, // Beside a delta of this size, the rounding of z itself is small.
};

typedef struct {
    Complex z; // Less the reference orbit's point m, and in units of 2^exponent.
    Ints n;
    Ints element;
    Ints m;
    Ints exponent; // 0 unless the orbit needs the slow path.
    // The state when n last doubled. An orbit that comes back to it exactly never escapes.
    Complex earlier;
    Ints earlier_m, earlier_n;
    Ints skipped;       // How many of the n steps BLA steps and jumps have saved.
    Complex derivative; // In the same units as z.
    Ints due;           // The step at which to examine it next.
    Complex c;          // Less the reference orbit's c, in the grid's units.
    Counters counters;
    Ints proved; // Not 0 if it is known never to escape. Being in the trap is not noted here.
} Orbit;

JV_INLINE Orbit orbit_none(void) {
    Orbit orbit;
    orbit.z = orbit.derivative = orbit.c = orbit.earlier = complex_zero();
    orbit.n = orbit.element = orbit.skipped = orbit.due = orbit.proved = ints(0);
    orbit.m = orbit.earlier_m = orbit.earlier_n = ints(0);
    orbit.counters.time = orbit.counters.waiting = reals(0);
    orbit.exponent = ints(1);
    return orbit;
}

JV_INLINE Orbit orbit_start(const KernelParams *params, Variant variant, PixelIndex pixel) {
    Orbit orbit = orbit_none();
    orbit.element = pixel_element(pixel);
    orbit.m = ints(params->orbits.center.first);
    orbit.exponent = ints(params->exponent);
    orbit.earlier_m = ints(-1);
    if (variant.mandelbrot) {
        orbit.c = pixel_point(params, variant, pixel);
        orbit.due = ints(FIRST_SEARCH / cycles_eagerness(params));
    } else {
        orbit.z = pixel_point(params, variant, pixel);
        orbit.derivative.re = reals(params->line_width);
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

JV_INLINE Mask orbit_has_steps_left(const KernelParams *params, Variant variant, Orbit orbit) {
    const JvOrbitTables *orbits = &params->orbits;
    Mask guided = orbit.m < orbits->critical.stop;
    if (!variant.mandelbrot)
        guided = guided & ((orbit.m < orbits->center.stop) | (orbit.m > orbits->center.last));
    return guided & (orbit.n < params->limit) & (orbit_moves(orbit) < params->most_moves);
}

// z itself, for a lane that is on the fast path.
JV_INLINE Complex orbit_point(const KernelParams *params, Orbit orbit) {
    return complex_add(reference_point(params, orbit.m), orbit.z);
}

JV_INLINE Mask orbit_is_at_gate(const KernelParams *params, Orbit orbit) {
    return (orbit.exponent == 0) & within_gate(params, orbit_point(params, orbit));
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

// After a passage through a gate, the pixel rejoins its reference orbit, or rebases if that orbit
// has ended. If the reference orbit was cut short, a pixel that is still close to it can do
// neither, and is left at its stop.
JV_INLINE void orbit_leave_gate(const KernelParams *params, Orbit *orbit, Precise z, Ints steps,
                                Mask lanes) {
    const JvOrbitTables *orbits = &params->orbits;
    Ints close = complex_norm(orbit->z) < real_power_of_two(2 * SMALLEST_REBASED);
    FOR_EACH_LANE(lane, lanes) {
        int m = LANE(orbit->m, lane);
        JvOrbitRange range = reference_range(orbits, m);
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
JV_INLINE void orbit_finish(const KernelParams *params, Orbit *orbit, Mask lanes) {
    if (!lanes_go_on(lanes))
        return;
    Orbit plain = *orbit;
    plain.z = complex_select(orbit->exponent == 0, orbit->z, complex_zero());
    orbit->z = complex_select(lanes, orbit_point(params, plain), orbit->z);
}

// ---- The fast path: plain steps in float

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
    if (params_wants_derivative(params, variant)) {
        Complex derivative = step_derivative(power, *z, orbit->derivative,
                                             variant.mandelbrot ? params->line_width * unit : 0);
        orbit->derivative = complex_select(going, derivative, orbit->derivative);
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
    going = going & within_bailout(params, *z);
    going = going & (complex_norm(delta) >= real_power_of_two(2 * SMALLEST_PLAIN));
    going = going & (complex_norm(*z) >= real_power_of_two(4 * SMALLEST_PLAIN / power));
    if (trap && params_has_gate(params, variant))
        going = going & lanes_not(within_gate(params, *z) & (orbit->n >= orbit->due));
    return trap ? going & lanes_not(within_trap(params, *z)) : going;
}

JV_INLINE void orbits_plain_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                  Mask *going, int count, bool trap) {
    Complex z[IN_FLIGHT];
    FOR_EACH_GROUP(k, count) {
        z[k] = orbit_point(params, orbits[k]);
        going[k] = orbits[k].exponent == 0;
    }
    const int written_out = variant.square && count == 1 ? 8 : 1;
    JV_KEEP_LOOP for (int i = 0; i < FAST_PATH_STEPS; i += written_out) {
        JV_UNROLL_ON_GPU for (int j = 0; j < written_out; j++) {
            if (count == 1 && !lanes_go_on(going[0]))
                return;
            FOR_EACH_GROUP(k, count) {
                going[k] = orbit_step(params, variant, &orbits[k], &z[k], going[k], trap);
            }
        }
    }
}

// Looks for an exact repeat, by Brent's method. An orbit that has repeated is marked by an
// `earlier` that is infinite.
JV_INLINE void orbit_check_repeat(Orbit *orbit, Mask lanes) {
    Mask same = lanes & (orbit->z.re == orbit->earlier.re) & (orbit->z.im == orbit->earlier.im) &
                (orbit->m == orbit->earlier_m) & (orbit->n > orbit->earlier_n);
    Mask doubled = lanes & (orbit->n / 2 >= orbit->earlier_n) & (orbit->earlier.re != INFINITY);
    orbit->earlier = complex_select(doubled, orbit->z, orbit->earlier);
    orbit->earlier_m = lanes_select_ints(doubled, orbit->m, orbit->earlier_m);
    orbit->earlier_n = lanes_select_ints(doubled, orbit->n, orbit->earlier_n);
    orbit->earlier.re = lanes_select(same, reals(INFINITY), orbit->earlier.re);
}

// The trap is always used here, since it is also how the interior gets its colour.
JV_INLINE void orbits_fast_path(const KernelParams *params, Variant variant, Orbit *orbits,
                                Mask *going, int count, bool shortcuts) {
    if (params_has_trap(params, variant) || params_has_gate(params, variant))
        orbits_plain_steps(params, variant, orbits, going, count, true);
    else
        orbits_plain_steps(params, variant, orbits, going, count, false);
    FOR_EACH_GROUP(k, count) {
        if (shortcuts) {
            orbit_check_repeat(&orbits[k], going[k]);
            going[k] = going[k] & (orbits[k].earlier.re != INFINITY);
        }
        if (shortcuts && variant.mandelbrot)
            going[k] = going[k] & (orbits[k].n < orbits[k].due);
        going[k] = going[k] & orbit_has_steps_left(params, variant, orbits[k]);
    }
}

// ---- The slow path: BLA steps and floatexp

// One lane's orbit, while it is on the slow path.
typedef struct {
    Deviation point;
    FloatExp derivative, delta_c;
    int skipped;
    bool over, plain;
    bool inside; // It has repeated, or has stayed close to a reference orbit that is inside.
} SlowPath;

JV_INLINE bool slow_path_is_over(const KernelParams *params, const SlowPath *slow, FloatExp z) {
    bool spent =
        slow->point.n >= params->limit || slow->point.n - slow->skipped >= params->most_moves;
    if (z.exponent < 0 && params->period == 0)
        return spent;
    Real re = z.re * floatexp_factor(z, 0);
    Real im = z.im * floatexp_factor(z, 0);
    Real trap_re = re - params->trap.re;
    Real trap_im = im - params->trap.im;
    return !(real_fma(re, re, im * im) <= params->bailout_norm) ||
           (real_fma(trap_re, trap_re, trap_im * trap_im) < params->trap_norm &&
            slow->point.n > 0) ||
           spent;
}

// Takes BLA steps for as long as there are any. All that while z stays so near to the reference
// orbit that there is nothing to test.
JV_INLINE void slow_path_bla_steps(const KernelParams *params, Variant variant, SlowPath *slow,
                                   FloatExp unit) {
    Deviation *point = &slow->point;
    for (int length = 0;
         (length = deviation_longest_bla_step(point, &params->orbits, slow->delta_c)) > 0;) {
        const JvBlaStep *bla =
            deviation_bla_step(point, &params->orbits, length, slow->delta_c, variant.mandelbrot);
        slow->skipped += length - 1;
        if (params_wants_derivative(params, variant))
            slow->derivative = bla_apply(bla, slow->derivative, unit, variant.mandelbrot);
    }
}

// Goes on until the orbit is over, or fit for the fast path, or has had its share of steps.
JV_INLINE void slow_path_follow(const KernelParams *params, Variant variant, SlowPath *slow) {
    Deviation *point = &slow->point;
    FloatExp unit = floatexp_of(variant.mandelbrot ? params->line_width : 0, 0, params->exponent);
    for (int steps = 0;; steps++) {
        slow_path_bla_steps(params, variant, slow, unit);
        if (variant.mandelbrot)
            deviation_go_round(point, &params->orbits);
        if (deviation_is_at_stop(point, &params->orbits)) {
            slow->over = true;
            slow->inside |=
                point->delta.exponent < reference_range(&params->orbits, point->m).inside_below;
        }
        FloatExp z = deviation_rebase(point, &params->orbits);
        bool rebased = point->m == params->orbits.critical.first;
        if (slow->over || slow_path_is_over(params, slow, z)) {
            slow->over = true;
            point->delta = z;
            return;
        }
        // A small z would make the next delta small again.
        slow->plain = point->delta.exponent >= PLAIN_AGAIN &&
                      z.exponent * params_power(params, variant) >= PLAIN_AGAIN;
        if (slow->plain || steps >= (rebased ? MOST_SLOW_STEPS / 8 : MOST_SLOW_STEPS))
            return;
        deviation_step(point, &params->orbits, params_power(params, variant), z,
                       variant.mandelbrot ? &slow->delta_c : nullptr);
        if (params_wants_derivative(params, variant))
            slow->derivative = floatexp_add(
                floatexp_multiply(floatexp_derivative(z, params->power), slow->derivative), unit);
    }
}

// Takes each of the lanes along the slow path in turn. Returns those that are not over.
JV_INLINE Mask orbit_slow_path(const KernelParams *params, Variant variant, Orbit *orbit,
                               Mask lanes) {
    Ints live = ints(0);
    FOR_EACH_LANE(lane, lanes) {
        int exponent = LANE(orbit->exponent, lane);
        SlowPath slow;
        slow.point.delta = floatexp_of(LANE(orbit->z.re, lane), LANE(orbit->z.im, lane), exponent);
        slow.point.m = LANE(orbit->m, lane);
        slow.point.n = LANE(orbit->n, lane);
        bool with_derivative = params_wants_derivative(params, variant);
        slow.derivative = with_derivative ? floatexp_of(LANE(orbit->derivative.re, lane),
                                                        LANE(orbit->derivative.im, lane), exponent)
                                          : floatexp_of(0, 0, 0);
        slow.delta_c = variant.mandelbrot ? floatexp_of(LANE(orbit->c.re, lane),
                                                        LANE(orbit->c.im, lane), params->exponent)
                                          : floatexp_of(0, 0, 0);
        slow.point.failed = slow.point.failed_until = 0;
        slow.skipped = LANE(orbit->skipped, lane);
        slow.over = slow.inside = LANE(orbit->earlier.re, lane) == INFINITY;
        slow.plain = false;
        slow_path_follow(params, variant, &slow);

        FloatExp delta = slow.point.delta;
        exponent = slow.over || slow.plain ? 0 : delta.exponent ? delta.exponent : -1;
        LANE(orbit->z.re, lane) = delta.re * floatexp_factor(delta, exponent);
        LANE(orbit->z.im, lane) = delta.im * floatexp_factor(delta, exponent);
        if (with_derivative) {
            LANE(orbit->derivative.re, lane) =
                slow.derivative.re * floatexp_factor(slow.derivative, exponent);
            LANE(orbit->derivative.im, lane) =
                slow.derivative.im * floatexp_factor(slow.derivative, exponent);
        }
        LANE(orbit->exponent, lane) = exponent;
        LANE(orbit->m, lane) = slow.over ? params->orbits.critical.first : slow.point.m;
        LANE(orbit->n, lane) = slow.point.n;
        LANE(orbit->skipped, lane) = slow.skipped;
        if (slow.inside)
            LANE(orbit->proved, lane) = 1;
        LANE(live, lane) = !slow.over;
    }
    return live != 0;
}

JV_OUTLINE_ON_CPU Mask orbit_slow_path_outlined(const KernelParams *__restrict params,
                                                Variant variant, Orbit *__restrict orbit,
                                                Mask lanes) {
    if (JV_ON_GPU || !variant.square)
        return orbit_slow_path(params, variant, orbit, lanes);
    return variant.mandelbrot ? orbit_slow_path(params, variant_square(true), orbit, lanes)
                              : orbit_slow_path(params, variant_square(false), orbit, lanes);
}

JV_INLINE Mask orbit_resolve(const KernelParams *params, Variant variant, Orbit *orbit, Mask lanes,
                             bool shortcuts) {
    if (shortcuts)
        orbit_check_repeat(orbit, lanes);
    if (!lanes_go_on(lanes))
        return lanes;
    Orbit copy = *orbit; // The call needs an orbit in memory, and ours should stay in registers.
    Mask live = orbit_slow_path_outlined(params, variant, &copy, lanes);
    *orbit = copy;
    return live;
}

// BLA steps may take a pixel all the way to the stop, where it has still to be examined. So if the
// reference orbit has a stop, no steps are taken here.
JV_INLINE Mask orbit_first_steps(const KernelParams *params, Variant variant, Orbit *orbit,
                                 Mask lanes, bool shortcuts) {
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
    return orbit_resolve(params, variant, orbit, lanes, false);
}

// The slow path takes one lane at a time, so these two gain nothing from having several groups.
JV_INLINE void orbits_first_steps(const KernelParams *params, Variant variant, Orbit *orbits,
                                  Mask *going, int count, bool shortcuts, int few) {
    (void)few;
    FOR_EACH_GROUP(k, count)
    going[k] = orbit_first_steps(params, variant, &orbits[k], going[k], shortcuts);
}

JV_INLINE void orbits_resolve(const KernelParams *params, Variant variant, Orbit *orbits,
                              Mask *going, int count, bool shortcuts) {
    FOR_EACH_GROUP(k, count)
    going[k] = orbit_resolve(params, variant, &orbits[k], going[k], shortcuts);
}

JV_INLINE Mask orbit_has_escaped(const KernelParams *params, Orbit orbit) {
    return lanes_not(within_bailout(params, orbit.z)) & (orbit.n <= params->limit);
}

// A perturbed orbit is tested after every step, so it has ended just past the bailout.
JV_INLINE Mask orbit_steps_to_bailout(const KernelParams *params, Variant variant, Orbit *orbit,
                                      Mask lanes, int steps) {
    (void)variant, (void)steps;
    return lanes & within_bailout(params, orbit->z);
}
