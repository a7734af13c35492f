// Finds the cycles of z -> z^d + c in double, and measures their multipliers more finely.
#include "common/dynamics/cycles.h"

#include <float.h>

#include "common/dynamics/newton.h"

enum { NEWTON_ROUNDS = 64, REFINED_DECIMALS = 30 };

constexpr long double WHOLE_TURN = 6.283185307179586476925286766559L;

// Where some steps take a point.
typedef struct {
    double complex z, slope;
    double noise; // About the square of how far rounding has moved z.
} Image;

static Image map_follow(JvMap map, double complex z, int steps) {
    double rounding = DBL_EPSILON * DBL_EPSILON * jv_norm(map.c);
    Image image = {z, 1, 0};
    for (int i = 0; i < steps; i++) {
        double complex slope = jv_map_slope(map, image.z);
        image.slope = jv_times(image.slope, slope);
        image.noise = image.noise * jv_norm(slope) + rounding;
        image.z = jv_map_step(map, image.z);
    }
    return image;
}

static void set_logarithm(JvCycle *cycle, long double growth, long double angle) {
    cycle->growth = growth;
    cycle->turn = angle / WHOLE_TURN + (angle < 0);
}

// The cycle through z, whose period divides `steps`.
static JvCycle describe_cycle(JvMap map, double complex z, int steps) {
    JvCycle cycle = {.point = z};
    double complex w = z;
    do {
        w = jv_map_step(map, w);
        cycle.period++;
        if (jv_norm(w) < jv_norm(cycle.point))
            cycle.point = w;
    } while (cycle.period < steps && (steps % cycle.period != 0 || jv_norm(w - z) > 1e-20));
    Image image = map_follow(map, cycle.point, cycle.period);
    cycle.multiplier = image.slope;
    // Near 0 a period is about z -> A z^d + B, whose scale is A^(-1 / (d - 1)).
    double stretch = cabs(map_follow(map, jv_map_step(map, cycle.point), cycle.period - 1).slope);
    cycle.noise = sqrt(image.noise) * pow(stretch, 1.0 / (map.power - 1));
    set_logarithm(&cycle, log(cabs(cycle.multiplier)), carg(cycle.multiplier));
    return cycle;
}

bool jv_cycle_find(JvCycle *cycle, JvMap map, double complex start, int steps, long *work) {
    double complex z = start;
    for (int round = 0; round < NEWTON_ROUNDS; round++) {
        Image image = map_follow(map, z, steps);
        *work += steps;
        if (!(jv_norm(image.slope) < JV_WORST_GUESS * JV_WORST_GUESS))
            return false;
        if (jv_norm(image.z - z) <= 16 * image.noise) {
            *cycle = describe_cycle(map, z, steps);
            return true;
        }
        z += (image.z - z) / (1 - image.slope);
    }
    return false;
}

bool jv_cycle_refine(JvCycle *cycle, int power, const JvComplex *c) {
    JvNewton newton;
    jv_newton_open(&newton, power, REFINED_DECIMALS);
    jv_newton_read(newton.c, c);
    // A little aside: at a cusp, a double may fall midway between two cycles.
    mpc_set_dc(newton.point, cycle->point * CMPLX(1 - 1e-7, 1e-7), MPC_RNDNN);
    jv_newton_start(&newton, JV_GOAL_CYCLE, cycle->period);
    // Towards a cusp the method crawls, and runs out of rounds when it is already very near.
    bool found = jv_newton_solve(&newton) || newton.least_move < -DBL_MANT_DIG;
    if (found) {
        cycle->point = jv_newton_double(newton.point);
        cycle->multiplier = jv_newton_double(newton.multiplier);
        mpc_log(newton.z, newton.multiplier, MPC_RNDNN);
        set_logarithm(cycle, mpfr_get_ld(mpc_realref(newton.z), MPFR_RNDN),
                      mpfr_get_ld(mpc_imagref(newton.z), MPFR_RNDN));
    }
    jv_newton_close(&newton);
    return found;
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
