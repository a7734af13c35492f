// Newton's method for periodic points, for centres, and for cycles with a given multiplier.
#include "common/dynamics/newton.h"

#include "common/base/error.h"

enum { SPARE_BITS = 64, MOST_ROUNDS = 64, MOST_BAD_ROUNDS = 4, LOG2_OF_FAR = 64 };

#define NEAREST MPC_RNDNN
#define NUMBERS_OF(n)                                                                      \
    {(n)->point, (n)->c,    (n)->wanted,  (n)->multiplier, (n)->z,       (n)->dz, (n)->dc, \
     (n)->dzdz,  (n)->dzdc, (n)->work[0], (n)->work[1],    (n)->work[2], nullptr}

void jv_newton_open(JvNewton *newton, int power, long decimals) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER && decimals >= 0);
    newton->power = power;
    newton->tolerance = -(jv_bits_for_decimals(decimals) + SPARE_BITS / 2.0);
    // We take twice the bits, because a cycle that passes near 0 magnifies rounding errors on its
    // way back.
    jv_mpc_open((mpc_ptr[])NUMBERS_OF(newton), SPARE_BITS - 2 * (long)newton->tolerance);
}

void jv_newton_close(JvNewton *newton) {
    jv_mpc_close((mpc_ptr[])NUMBERS_OF(newton));
}

void jv_newton_want_rotation(JvNewton *newton, JvAngle rotation) {
    mpc_rootofunity(newton->wanted, (unsigned long)rotation.denominator,
                    (unsigned long)rotation.numerator, NEAREST);
}

static void start_round(JvNewton *newton) {
    newton->step = 0;
    newton->least_period = newton->period;
    mpc_set(newton->z, newton->point, NEAREST);
    mpc_set_ui(newton->dz, 1, NEAREST);
    mpc_set_ui(newton->dc, 0, NEAREST);
    mpc_set_ui(newton->dzdz, 0, NEAREST);
    mpc_set_ui(newton->dzdc, 0, NEAREST);
}

void jv_newton_start(JvNewton *newton, JvGoal goal, int period) {
    assert(period >= 1);
    newton->goal = goal;
    newton->period = period;
    newton->state = JV_NEWTON_WORKING;
    newton->round = newton->bad_rounds = 0;
    newton->least_correction = INFINITY;
    mpc_set_ui(newton->multiplier, 0, NEAREST);
    if (goal == JV_GOAL_CENTER)
        mpc_set_ui(newton->point, 0, NEAREST);
    start_round(newton);
}

// By the chain rule, second = f' second + f'' dz first. `derivative` is f', and `curvature` is f''
// dz.
static void step_second_derivative(mpc_t second, const mpc_t first, const mpc_t derivative,
                                   const mpc_t curvature) {
    mpc_mul(second, second, derivative, NEAREST);
    mpc_fma(second, curvature, first, second, NEAREST);
}

// Takes one step of z, and of those derivatives that the goal needs.
static void step_orbit(JvNewton *newton) {
    unsigned long power = (unsigned long)newton->power;
    mpc_ptr curvature = newton->work[0], derivative = newton->work[1];
    mpc_set_ui(curvature, 1, NEAREST);
    for (unsigned long i = 2; i < power; i++)
        mpc_mul(curvature, curvature, newton->z, NEAREST);
    mpc_mul(derivative, curvature, newton->z, NEAREST);
    mpc_mul(newton->z, newton->z, derivative, NEAREST);
    mpc_add(newton->z, newton->z, newton->c, NEAREST);
    mpc_mul_ui(derivative, derivative, power, NEAREST);
    if (newton->goal == JV_GOAL_MULTIPLIER) {
        mpc_mul_ui(curvature, curvature, power * (power - 1), NEAREST);
        mpc_mul(curvature, curvature, newton->dz, NEAREST);
        step_second_derivative(newton->dzdz, newton->dz, derivative, curvature);
        step_second_derivative(newton->dzdc, newton->dc, derivative, curvature);
    }
    if (newton->goal != JV_GOAL_CENTER)
        mpc_mul(newton->dz, newton->dz, derivative, NEAREST);
    if (newton->goal != JV_GOAL_CYCLE) {
        mpc_mul(newton->dc, newton->dc, derivative, NEAREST);
        mpc_add_ui(newton->dc, newton->dc, 1, NEAREST);
    }
}

// Subtracts residual / derivative from the unknown, and returns log2 of the size of that
// correction. It overwrites `residual`.
static double correct(mpc_t unknown, mpc_t residual, const mpc_t derivative) {
    if (mpc_cmp_si(residual, 0) == 0)
        return -INFINITY;
    if (mpc_cmp_si(derivative, 0) == 0)
        return INFINITY;
    mpc_div(residual, residual, derivative, NEAREST);
    mpc_sub(unknown, unknown, residual, NEAREST);
    return jv_mpc_log2(residual);
}

// result = a b - c d
static void cross(mpc_t result, const mpc_t a, const mpc_t b, const mpc_t c, const mpc_t d) {
    mpc_mul(result, c, d, NEAREST);
    mpc_neg(result, result, NEAREST);
    mpc_fma(result, a, b, result, NEAREST);
}

// Solves two linear equations for the corrections of `point` and of `c`, by Cramer's rule. The
// caller has already subtracted `point` from z, and 1 from dz.
static double correct_both(JvNewton *newton) {
    mpc_ptr excess = newton->work[0], determinant = newton->work[1], residual = newton->work[2];
    mpc_sub(excess, newton->multiplier, newton->wanted, NEAREST);
    cross(determinant, newton->dz, newton->dzdc, newton->dc, newton->dzdz);
    cross(residual, newton->z, newton->dzdc, newton->dc, excess);
    double correction = correct(newton->point, residual, determinant);
    cross(residual, newton->dz, excess, newton->z, newton->dzdz);
    return fmax(correction, correct(newton->c, residual, determinant));
}

static void end_round(JvNewton *newton) {
    mpc_set(newton->multiplier, newton->dz, NEAREST);
    mpc_sub(newton->z, newton->z, newton->point, NEAREST);
    mpc_sub_ui(newton->dz, newton->dz, 1, NEAREST);
    double correction = newton->goal == JV_GOAL_CYCLE
                            ? correct(newton->point, newton->z, newton->dz)
                        : newton->goal == JV_GOAL_CENTER ? correct(newton->c, newton->z, newton->dc)
                                                         : correct_both(newton);
    newton->bad_rounds += correction >= newton->least_correction;
    newton->least_correction = fmin(newton->least_correction, correction);
    if (correction < newton->tolerance)
        newton->state = JV_NEWTON_FOUND;
    else if (correction > LOG2_OF_FAR || newton->bad_rounds > MOST_BAD_ROUNDS ||
             ++newton->round == MOST_ROUNDS)
        newton->state = JV_NEWTON_LOST;
    else
        start_round(newton);
}

void jv_newton_step(JvNewton *newton) {
    assert(newton->state == JV_NEWTON_WORKING);
    step_orbit(newton);
    int step = ++newton->step;
    double size = jv_mpc_log2(newton->z);
    if (newton->goal == JV_GOAL_CENTER && step < newton->least_period &&
        newton->period % step == 0 && size < jv_mpc_log2(newton->dc) + newton->tolerance + 1)
        newton->least_period = step;
    if (size > LOG2_OF_FAR)
        newton->state = JV_NEWTON_LOST;
    else if (step == newton->period)
        end_round(newton);
}

bool jv_newton_solve(JvNewton *newton) {
    while (newton->state == JV_NEWTON_WORKING)
        jv_newton_step(newton);
    return newton->state == JV_NEWTON_FOUND;
}

// Bulbs

enum { BULB_DECIMALS = 30 };

// A fixed point z has the multiplier d z^(d-1), and belongs to c = z - z^d. Newton's method starts
// from the z and the c at which the multiplier has this rotation and this size.
static void start_at_bulb(JvNewton *newton, JvGoal goal, int power, JvAngle rotation, double size) {
    assert(rotation.denominator >= 1);
    double radians = 2 * M_PI * rotation.numerator / rotation.denominator;
    double complex z = pow(size / power, 1.0 / (power - 1)) * cexp(I * radians / (power - 1));
    jv_newton_open(newton, power, BULB_DECIMALS);
    mpc_set_dc(newton->point, z, MPC_RNDNN);
    mpc_set_dc(newton->c, z - jv_power(z, power), MPC_RNDNN);
    jv_newton_want_rotation(newton, rotation);
    jv_newton_start(newton, goal, goal == JV_GOAL_CENTER ? rotation.denominator : 1);
}

static bool finish_bulb(JvNewton *newton, JvComplex *c, JvError *error) {
    bool found = jv_newton_solve(newton) && newton->least_period == newton->period;
    if (found)
        jv_mpc_to_decimal(c, newton->c, BULB_DECIMALS);
    jv_newton_close(newton);
    return found || jv_fail(error, JV_FAILED, "Newton's method did not find that point");
}

bool jv_bulb_root(JvComplex *c, int power, JvAngle rotation, JvError *error) {
    JvNewton newton;
    start_at_bulb(&newton, JV_GOAL_MULTIPLIER, power, rotation, 1);
    return finish_bulb(&newton, c, error);
}

bool jv_bulb_center(JvComplex *c, int power, JvAngle rotation, JvError *error) {
    // A bulb of period q reaches about 2 / q^2 beyond size 1 in the multiplier, or further.
    double period = rotation.denominator;
    JvNewton newton;
    start_at_bulb(&newton, JV_GOAL_CENTER, power, rotation,
                  period > 1 ? 1 + 1 / (period * period) : 0);
    return finish_bulb(&newton, c, error);
}
