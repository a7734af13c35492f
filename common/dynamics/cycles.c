// Finds the fixed points and the cycles of z^d + c in double, and follows the critical orbit.
#include "common/dynamics/cycles.h"

#include <float.h>
#include <stdlib.h>

#include "common/dynamics/newton.h"
#include "common/kernel/gate.h"

// Fixed points

// Solves z^d - z + c = 0 by Durand and Kerner's method. That is Newton's method for all the roots
// at once, where each root has the others divided out.
static void find_roots(double complex roots[], int power, double complex c) {
    enum { MOST_ROUNDS = 100 };
    double size = pow(1 + cabs(c), 1.0 / power);
    for (int i = 0; i < power; i++)
        roots[i] = size * cexp(I * (0.4 + 2 * M_PI * i / power));
    double moved = 1;
    for (int round = 0; round < MOST_ROUNDS && moved > 1e-30; round++) {
        moved = 0;
        for (int i = 0; i < power; i++) {
            double complex others = 1;
            for (int k = 0; k < power; k++)
                if (k != i)
                    others = jv_times(others, roots[i] - roots[k]);
            double complex move =
                others != 0 ? (jv_power(roots[i], power) - roots[i] + c) / others : 0;
            roots[i] -= move;
            moved += jv_norm(move / size);
        }
    }
}

static int compare_multipliers(const void *a, const void *b) {
    double gap = jv_norm(((const JvFixedPoint *)a)->multiplier) -
                 jv_norm(((const JvFixedPoint *)b)->multiplier);
    return (gap > 0) - (gap < 0);
}

void jv_fixed_points(JvFixedPoint points[JV_MAX_POWER], int power, double complex c) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER);
    double complex beta = (1 + csqrt(1 - 4 * c)) / 2;
    double complex roots[JV_MAX_POWER] = {c / beta, beta};
    if (power > 2)
        find_roots(roots, power, c);
    for (int i = 0; i < power; i++)
        points[i] = (JvFixedPoint){roots[i], power * jv_power(roots[i], power - 1)};
    qsort(points, (size_t)power, sizeof *points, compare_multipliers);
}

// Cycles

enum { NEWTON_ROUNDS = 64, REFINED_DECIMALS = 30 };

constexpr long double WHOLE_TURN = 6.283185307179586476925286766559L;

// The image of a point after some steps.
typedef struct {
    double complex z, derivative;
    double noise; // About the square of how far rounding has moved z.
} Image;

// Takes one step, and returns the derivative of that step alone.
static inline double complex step_image(Image *image, JvFunction f) {
    double complex derivative = jv_function_derivative(f, image->z);
    image->derivative = jv_times(image->derivative, derivative);
    image->noise = image->noise * jv_norm(derivative) + DBL_EPSILON * DBL_EPSILON * jv_norm(f.c);
    image->z = jv_function_value(f, image->z);
    return derivative;
}

static void set_logarithm(JvCycle *cycle, long double growth, long double angle) {
    cycle->growth = growth;
    cycle->turn = angle / WHOLE_TURN + (angle < 0);
}

// Describes the cycle through z, whose period divides `steps`. The multiplier is measured from the
// point that is nearest to 0, so that point has to be found first.
static JvCycle describe_cycle(JvFunction f, double complex z, int steps) {
    JvCycle cycle = {.point = z};
    double complex w = z;
    do {
        w = jv_function_value(f, w);
        cycle.period++;
        if (jv_norm(w) < jv_norm(cycle.point))
            cycle.point = w;
    } while (cycle.period < steps && (steps % cycle.period != 0 || jv_norm(w - z) > 1e-20));

    // Near 0 a period is about z -> A z^d + B, whose scale is A^(-1 / (d - 1)). The factor A is the
    // derivative of all the steps but the first.
    Image image = {cycle.point, 1, 0};
    double complex factor = 1;
    step_image(&image, f);
    for (int i = 1; i < cycle.period; i++)
        factor = jv_times(factor, step_image(&image, f));
    cycle.multiplier = image.derivative;
    cycle.noise = sqrt(image.noise) * pow(cabs(factor), 1.0 / (f.power - 1));
    set_logarithm(&cycle, log(cabs(cycle.multiplier)), carg(cycle.multiplier));
    return cycle;
}

bool jv_cycle_find(JvCycle *cycle, JvFunction f, double complex start, int steps, long *work) {
    assert(steps >= 1);
    double complex z = start;
    for (int round = 0; round < NEWTON_ROUNDS; round++) {
        Image image = {z, 1, 0};
        for (int i = 0; i < steps; i++)
            step_image(&image, f);
        *work += steps;
        if (!(jv_norm(image.derivative) < JV_WORST_GUESS * JV_WORST_GUESS))
            return false;
        if (jv_norm(image.z - z) <= 16 * image.noise) {
            *cycle = describe_cycle(f, z, steps);
            return true;
        }
        z += (image.z - z) / (1 - image.derivative);
    }
    return false;
}

bool jv_cycle_refine(JvCycle *cycle, int power, const JvComplex *c) {
    JvNewton newton;
    jv_newton_open(&newton, power, REFINED_DECIMALS);
    jv_mpc_from_decimal(newton.c, c);
    // We start a little to one side, because at a cusp the double may lie midway between two
    // cycles.
    mpc_set_dc(newton.point, cycle->point * CMPLX(1 - 1e-7, 1e-7), MPC_RNDNN);
    jv_newton_start(&newton, JV_GOAL_CYCLE, cycle->period);
    // Near a cusp the method converges slowly, and runs out of rounds when it is already very near.
    bool found = jv_newton_solve(&newton) || newton.least_correction < -DBL_MANT_DIG;
    if (found) {
        cycle->point = jv_mpc_to_double(newton.point);
        cycle->multiplier = jv_mpc_to_double(newton.multiplier);
        mpc_log(newton.z, newton.multiplier, MPC_RNDNN);
        set_logarithm(cycle, mpfr_get_ld(mpc_realref(newton.z), MPFR_RNDN),
                      mpfr_get_ld(mpc_imagref(newton.z), MPFR_RNDN));
    }
    jv_newton_close(&newton);
    return found;
}

// A step takes the disc of radius r about w into the disc of radius (|w| + r)^d - |w|^d about the
// image of w. Returns the radius that a period makes of `radius`.
static double radius_after_period(JvFunction f, const JvCycle *cycle, double radius,
                                  double epsilon) {
    double complex w = cycle->point;
    double c_size = cabs(f.c);
    double r = radius * (1 + 4 * epsilon) + epsilon * cabs(w);
    for (int i = 0; i < cycle->period && r < 1; i++) {
        double size = sqrt(jv_norm(w));
        double reach = creal(jv_power(size + r, f.power));
        r = reach - creal(jv_power(size, f.power)) + 2 * f.power * epsilon * (reach + c_size);
        w = jv_function_value(f, w);
    }
    return r + cabs(w - cycle->point);
}

JvTrap jv_cycle_trap(JvFunction f, const JvCycle *cycle, double epsilon) {
    assert(epsilon > 0);
    if (cycle->period == 0)
        return (JvTrap){0};
    double radius = 1;
    while (!(radius_after_period(f, cycle, radius, epsilon) < radius)) {
        radius /= 2;
        if (radius < epsilon)
            return (JvTrap){0};
    }
    for (int halving = 1; halving <= 3; halving++) {
        double larger = radius * (1 + ldexp(1, -halving));
        if (radius_after_period(f, cycle, larger, epsilon) < larger)
            radius = larger;
    }
    // The largest disc only just comes back into itself. A disc of half that radius shrinks
    // clearly, and so gives clear rings when the interior is shaded.
    double half_after_period = radius_after_period(f, cycle, radius / 2, epsilon);
    if (half_after_period < radius / 2)
        radius /= 2;
    return (JvTrap){jv_pair(cycle->point), radius, cycle->period,
                    log2(radius / radius_after_period(f, cycle, radius, epsilon))};
}

int jv_whole_number_period(int power, const JvComplex *c, const JvComplex *start, int *steps) {
    // There are 13 whole numbers a + bi within 2 of 0. An orbit that goes farther out does not come
    // back, unless c is large.
    enum { WHOLE_POINTS = 13 };
    if (jv_complex_decimals(c) > 0 || jv_complex_decimals(start) > 0)
        return 0;
    double complex orbit[WHOLE_POINTS + 1] = {jv_complex_to_double(start)};
    double complex added = jv_complex_to_double(c);
    for (int n = 1; n <= WHOLE_POINTS && cabs(orbit[n - 1]) < 64; n++) {
        orbit[n] = jv_power(orbit[n - 1], power) + added;
        for (*steps = 0; *steps < n; ++*steps)
            if (orbit[*steps] == orbit[n])
                return n - *steps;
    }
    return 0;
}

JvConvergent jv_convergent_next(JvConvergent last) {
    long double quotient = last.rest > 0 ? floorl(1 / last.rest) : INFINITY;
    return (JvConvergent){
        .p = last.next_p,
        .q = last.next_q,
        .next_p = (double)quotient * last.next_p + last.p,
        .next_q = (double)quotient * last.next_q + last.q,
        .rest = last.rest > 0 ? 1 / last.rest - quotient : 0,
    };
}

JvConvergent jv_convergent_first(long double turn) {
    return jv_convergent_next(
        (JvConvergent){.p = 1, .q = 0, .next_p = 0, .next_q = 1, .rest = turn});
}

// The critical orbit

enum { LONGEST_ORBIT = 1 << 15, WORK_OF_JUMP = 8, SEARCH_BUDGET = 64 };

JvCriticalOrbit jv_critical_start(JvFunction f) {
    return (JvCriticalOrbit){.f = f,
                             .z = f.c,
                             .derivative = 1,
                             .steps = 1,
                             .nearest = INFINITY,
                             .gate_clearance = INFINITY};
}

bool jv_critical_has_escaped(const JvCriticalOrbit *orbit) {
    return jv_norm(orbit->z) > 4 && jv_norm(orbit->z) > jv_norm(orbit->f.c);
}

// Jumps through the gate, and returns whether that took the orbit any further.
static bool pass_gate(JvCriticalOrbit *orbit, int last) {
    Passage passage = {.z = {creal(orbit->z), cimag(orbit->z)},
                       .derivative = {creal(orbit->derivative), cimag(orbit->derivative)},
                       .room = last - orbit->steps,
                       .with_derivative = orbit->derivative != 0};
    gate_pass(orbit->gate, &passage, true);
    orbit->gate_clearance = fmin(orbit->gate_clearance, passage.clearance);
    orbit->work += WORK_OF_JUMP * (1 + passage.jumps);
    if (passage.steps == 0)
        return false;
    orbit->z = CMPLX(passage.z.re, passage.z.im);
    orbit->derivative = CMPLX(passage.derivative.re, passage.derivative.im);
    orbit->steps += (int)passage.steps;
    return true;
}

void jv_critical_move(JvCriticalOrbit *orbit, int last) {
    if (orbit->gate && jv_gate_holds(orbit->gate, orbit->z) && pass_gate(orbit, last))
        return;
    orbit->derivative = jv_times(orbit->derivative, jv_function_derivative(orbit->f, orbit->z));
    orbit->z = jv_function_value(orbit->f, orbit->z);
    orbit->steps++;
    orbit->work++;
}

// Once the derivative is huge, z no longer depends on c in any way that we can see: rounding
// decides where it goes.
bool jv_critical_is_lost(const JvCriticalOrbit *orbit) {
    return !(jv_norm(orbit->derivative) < 1e300) || orbit->steps >= JV_MAX_ITERATIONS;
}

// An attracting cycle brings the orbit nearer to 0 than ever before at the step that is its period.
// The derivative of the orbit up to there is a first guess at the multiplier. Near a parabolic
// point there is no end to such steps, so Newton's method gets a budget.
bool jv_critical_search(JvCriticalOrbit *orbit, JvCycle *cycle) {
    double complex z = orbit->z;
    int steps = orbit->steps;
    bool record = jv_norm(z) < orbit->nearest;
    bool promising =
        record && jv_norm(jv_times(orbit->derivative, jv_function_derivative(orbit->f, z))) <
                      JV_WORST_GUESS * JV_WORST_GUESS;
    if (record)
        orbit->nearest = jv_norm(z);
    orbit->sensitivity += 1 / sqrt(jv_norm(orbit->derivative));
    jv_critical_move(orbit, JV_MAX_ITERATIONS);
    // We turn the start a little, because from a real start the method finds only real cycles.
    return promising && steps <= JV_MOST_MOVES &&
           orbit->search_work < SEARCH_BUDGET * (steps + 256L) &&
           jv_cycle_find(cycle, orbit->f, z * CMPLX(1, 0.05), steps, &orbit->search_work);
}

double jv_critical_count(JvCriticalOrbit orbit) {
    assert(jv_critical_has_escaped(&orbit));
    while (jv_norm(orbit.z) < 1e16)
        jv_critical_move(&orbit, INT32_MAX);
    return orbit.steps - log(log(jv_norm(orbit.z)) / log(4)) / log(orbit.f.power);
}

JvFate jv_critical_fate(JvFunction f) {
    JvCriticalOrbit orbit = jv_critical_start(f);
    while (orbit.steps <= LONGEST_ORBIT && !jv_critical_is_lost(&orbit)) {
        if (jv_critical_has_escaped(&orbit))
            return (JvFate){.kind = JV_FATE_ESCAPES, .steps = orbit.steps};
        JvCycle cycle;
        // If the multiplier is nearer to size 1 than this, a double cannot tell an attracting cycle
        // from a neutral one.
        if (jv_critical_search(&orbit, &cycle) && cycle.growth < -1e-6)
            return (JvFate){.kind = JV_FATE_ATTRACTED, .cycle = cycle};
    }
    return (JvFate){.kind = JV_FATE_UNKNOWN};
}
