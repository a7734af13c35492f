// Rays and equipotentials of the Mandelbrot set, by Newton's method.
//
// c has the potential g and the angle t if its own orbit, after n steps, is far out with the
// potential d^n g and the angle d^n t. Each point is the first guess for the next.
#include "common/dynamics/fixed_points.h"
#include "common/dynamics/newton.h"
#include "common/dynamics/ray_planes.h"
#include "common/scene/angle.h"

constexpr double FAR_POTENTIAL = 8;

// Returns where c is after `steps` steps, and the derivative of that by c.
static double complex follow(int power, double complex c, int steps, double complex *slope) {
    double complex z = c;
    *slope = 1;
    for (int n = 0; n < steps; n++) {
        *slope = jv_times(*slope, power * jv_power(z, power - 1)) + 1;
        z = jv_power(z, power) + c;
    }
    return z;
}

// Moves c until its orbit is there after `steps` steps. Far out, log z is linear in log c.
static bool aim(double complex *c, int power, int steps, double potential, double turns) {
    double complex inverse = cexp(-CMPLX(potential, 2 * M_PI * turns)), guess = *c;
    for (int round = 0; round < 16; round++) {
        double complex slope = 0, z = follow(power, guess, steps, &slope);
        double complex miss = clog(jv_times(z, inverse));
        guess *= cexp(-miss * z / (slope * guess));
        if (jv_norm(miss) < 1e-6) {
            *c = guess;
            return true;
        }
    }
    return false;
}

// Goes in until a double can tell the points apart no more.
static void trace(JvRay *ray, int power) {
    JvAngle angle = ray->angle;
    double complex c = 1;
    for (int level = 0; level < JV_RAY_LEVELS; level++, angle = jv_ray_image(angle, power)) {
        for (int k = 0; k < JV_POINTS_PER_LEVEL; k++) {
            double potential = FAR_POTENTIAL * pow(power, 1 - (double)k / JV_POINTS_PER_LEVEL);
            double turns = (double)angle.numerator / angle.denominator;
            if (level == 0)
                c = cexp(CMPLX(potential, 2 * M_PI * turns));
            else if (!aim(&c, power, level, potential, turns))
                return;
            ray->points[ray->count++] = c;
        }
    }
}

// A preperiodic ray lands where the orbit of c has the angle's preperiod and period.
static void land_preperiodic(JvRay *ray, int power, int preperiod, int period) {
    double complex c = ray->points[ray->count - 1];
    for (int round = 0; round < 32; round++) {
        double complex first_slope = 0, first = follow(power, c, preperiod, &first_slope);
        double complex again_slope = 0, again = follow(power, c, preperiod + period, &again_slope);
        double complex move = (again - first) / (again_slope - first_slope);
        c -= move;
        if (jv_norm(move) < 1e-26) {
            if (jv_ray_may_land_at(ray, period, c))
                jv_ray_finish(ray, JV_RAY_LANDS, c);
            return;
        }
    }
}

// The c near `near` at which a cycle of this period is parabolic, with `petals` petals.
static double complex parabolic_near(JvNewton *newton, double complex near, int period,
                                     int petals) {
    // Just outside such a c, the orbit of 0 lingers at the cycle for about half of its time.
    JvFixedPoint start[JV_MAX_POWER] = {{0}};
    double complex unused = 0;
    if (period == 1)
        jv_fixed_points(start, newton->power, near);
    else
        start[0].point = follow(newton->power, near,
                                period * int_max(1, JV_RAY_LEVELS / 2 / period) - 1, &unused);
    if (!isfinite(jv_norm(start[0].point)))
        return INFINITY;
    mpc_set_dc(newton->point, start[0].point, MPC_RNDNN);
    mpc_set_dc(newton->c, near, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, period);
    if (!jv_newton_solve(newton))
        return INFINITY;
    double turns = carg(jv_newton_double(newton->multiplier)) / (2 * M_PI) + 1;
    JvAngle rotation = jv_angle_of(llround(turns * petals), petals);
    jv_newton_want_rotation(newton, rotation);
    jv_newton_start(newton, JV_GOAL_MULTIPLIER, period);
    return rotation.denominator == petals && jv_newton_solve(newton) ? jv_newton_double(newton->c)
                                                                     : INFINITY;
}

// A periodic ray lands where a cycle is parabolic, and its period times its petals is the ray's.
static void land_periodic(JvRay *ray, int power, int period) {
    enum { LEAST_PERIODS_TRACED = 6 }; // With fewer, the ray may be nearer to another's end.
    if (ray->count < LEAST_PERIODS_TRACED * period * JV_POINTS_PER_LEVEL)
        return;
    double complex last = ray->points[ray->count - 1], best = INFINITY;
    JvNewton newton;
    jv_newton_open(&newton, power, 16);
    for (int cycle = 1; cycle <= period; cycle++) {
        double complex c =
            period % cycle ? INFINITY : parabolic_near(&newton, last, cycle, period / cycle);
        // The same point is found again, and less well, with a multiple of its cycle's period.
        if (cabs(c - last) < 0.999 * cabs(best - last))
            best = c;
    }
    jv_newton_close(&newton);
    if (jv_ray_may_land_at(ray, period, best))
        jv_ray_finish(ray, JV_RAY_LANDS, best);
}

void jv_mandelbrot_ray(JvRay *ray, int power) {
    trace(ray, power);
    int preperiod = 0, period = jv_ray_period(ray->angle, power, &preperiod);
    if (period > 0 && preperiod > 0)
        land_preperiodic(ray, power, preperiod, period);
    else if (period > 0)
        land_periodic(ray, power, period);
    if (jv_ray_last_move(ray, 8) < 1e-10)
        ray->end = JV_RAY_LANDS;
}

void jv_mandelbrot_equipotential(JvEquipotential *curve, int power, double potential) {
    enum { POINTS = JV_EQUIPOTENTIAL_POINTS, STEPS_PER_TURN = 16 };
    int levels = (int)ceil(log(FAR_POTENTIAL / potential) / log(power));
    double turns = pow(power, levels); // That the far point makes, while c makes one.
    JvRay zero = {.angle = {0, 1}};
    trace(&zero, power);
    double complex c = zero.points[lround(JV_POINTS_PER_LEVEL *
                                          (1 + log(FAR_POTENTIAL / potential) / log(power)))];
    int stride = (int)ceil(STEPS_PER_TURN * turns / POINTS);
    curve->loops = 1;
    curve->starts[0] = 0;
    curve->starts[1] = POINTS;
    for (int k = 0; k < POINTS * stride; k++) {
        if (!aim(&c, power, levels, potential * turns, turns * k / (POINTS * stride)))
            curve->loops = 0;
        curve->points[k / stride] = c;
    }
}
