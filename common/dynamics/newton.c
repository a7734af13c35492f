// Newton's method for periodic points, centres, and cycles with a given multiplier.
#include "common/dynamics/newton.h"

#include "common/dynamics/exact.h"

enum { SPARE_BITS = 64, MOST_ROUNDS = 64, MOST_BAD_ROUNDS = 4, LOG2_OF_FAR = 64 };

#define NEAREST MPC_RNDNN
#define NUMBERS_OF(n)                                                                      \
    {(n)->point, (n)->c,    (n)->wanted,  (n)->multiplier, (n)->z,       (n)->dz, (n)->dc, \
     (n)->dzdz,  (n)->dzdc, (n)->work[0], (n)->work[1],    (n)->work[2], nullptr}

void jv_newton_open(JvNewton *newton, int power, long decimals) {
    newton->power = power;
    newton->tolerance = -(log2(10) * (double)decimals + SPARE_BITS / 2.0);
    // Twice the bits, since a cycle that passes near 0 magnifies rounding on its way back.
    mpc_ptr numbers[] = NUMBERS_OF(newton);
    for (mpc_ptr *number = numbers; *number; number++) {
        mpc_init2(*number, SPARE_BITS - 2 * (long)newton->tolerance);
        mpc_set_ui(*number, 0, NEAREST);
    }
}

void jv_newton_close(JvNewton *newton) {
    mpc_ptr numbers[] = NUMBERS_OF(newton);
    for (mpc_ptr *number = numbers; *number; number++)
        mpc_clear(*number);
}

void jv_newton_read(mpc_t value, const JvComplex *number) {
    jv_decimal_to_mpfr(mpc_realref(value), &number->re);
    jv_decimal_to_mpfr(mpc_imagref(value), &number->im);
}

void jv_newton_round(JvComplex *number, const mpc_t value, long decimals) {
    jv_decimal_from_mpfr(&number->re, mpc_realref(value), -decimals);
    jv_decimal_from_mpfr(&number->im, mpc_imagref(value), -decimals);
}

double complex jv_newton_double(const mpc_t value) {
    return CMPLX(mpfr_get_d(mpc_realref(value), MPFR_RNDN),
                 mpfr_get_d(mpc_imagref(value), MPFR_RNDN));
}

double jv_newton_log2(const mpc_t value) {
    if (mpc_cmp_si(value, 0) == 0)
        return -INFINITY;
    return jv_floatexp_log2(jv_exact_from_parts(mpc_realref(value), mpc_imagref(value)));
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
    newton->goal = goal;
    newton->period = period;
    newton->state = JV_NEWTON_WORKING;
    newton->round = newton->bad_rounds = 0;
    newton->least_move = INFINITY;
    mpc_set_ui(newton->multiplier, 0, NEAREST);
    if (goal == JV_GOAL_CENTER)
        mpc_set_ui(newton->point, 0, NEAREST);
    start_round(newton);
}

// The chain rule once more: second = f' second + f'' dz first. `bend` is f'' dz.
static void step_second_derivative(mpc_t second, const mpc_t first, const mpc_t slope,
                                   const mpc_t bend) {
    mpc_mul(second, second, slope, NEAREST);
    mpc_fma(second, bend, first, second, NEAREST);
}

static void step_orbit(JvNewton *newton) {
    unsigned long power = (unsigned long)newton->power;
    mpc_ptr bend = newton->work[0], slope = newton->work[1];
    mpc_set_ui(bend, 1, NEAREST);
    for (unsigned long i = 2; i < power; i++)
        mpc_mul(bend, bend, newton->z, NEAREST);
    mpc_mul(slope, bend, newton->z, NEAREST);
    mpc_mul(newton->z, newton->z, slope, NEAREST);
    mpc_add(newton->z, newton->z, newton->c, NEAREST);
    mpc_mul_ui(slope, slope, power, NEAREST);
    if (newton->goal == JV_GOAL_MULTIPLIER) {
        mpc_mul_ui(bend, bend, power * (power - 1), NEAREST);
        mpc_mul(bend, bend, newton->dz, NEAREST);
        step_second_derivative(newton->dzdz, newton->dz, slope, bend);
        step_second_derivative(newton->dzdc, newton->dc, slope, bend);
    }
    if (newton->goal != JV_GOAL_CENTER)
        mpc_mul(newton->dz, newton->dz, slope, NEAREST);
    if (newton->goal != JV_GOAL_CYCLE) {
        mpc_mul(newton->dc, newton->dc, slope, NEAREST);
        mpc_add_ui(newton->dc, newton->dc, 1, NEAREST);
    }
}

// unknown -= miss / slope. Returns log2 of the move. `miss` is used up.
static double move(mpc_t unknown, mpc_t miss, const mpc_t slope) {
    if (mpc_cmp_si(miss, 0) == 0)
        return -INFINITY;
    if (mpc_cmp_si(slope, 0) == 0)
        return INFINITY;
    mpc_div(miss, miss, slope, NEAREST);
    mpc_sub(unknown, unknown, miss, NEAREST);
    return jv_newton_log2(miss);
}

// result = a b - c d
static void cross(mpc_t result, const mpc_t a, const mpc_t b, const mpc_t c, const mpc_t d) {
    mpc_mul(result, c, d, NEAREST);
    mpc_neg(result, result, NEAREST);
    mpc_fma(result, a, b, result, NEAREST);
}

// Two equations in two unknowns, by Cramer's rule. Here z and dz are less `point` and 1.
static double move_both(JvNewton *newton) {
    mpc_ptr excess = newton->work[0], determinant = newton->work[1], miss = newton->work[2];
    mpc_sub(excess, newton->multiplier, newton->wanted, NEAREST);
    cross(determinant, newton->dz, newton->dzdc, newton->dc, newton->dzdz);
    cross(miss, newton->z, newton->dzdc, newton->dc, excess);
    double moved = move(newton->point, miss, determinant);
    cross(miss, newton->dz, excess, newton->z, newton->dzdz);
    return fmax(moved, move(newton->c, miss, determinant));
}

static void end_round(JvNewton *newton) {
    mpc_set(newton->multiplier, newton->dz, NEAREST);
    mpc_sub(newton->z, newton->z, newton->point, NEAREST);
    mpc_sub_ui(newton->dz, newton->dz, 1, NEAREST);
    double moved = newton->goal == JV_GOAL_CYCLE    ? move(newton->point, newton->z, newton->dz)
                   : newton->goal == JV_GOAL_CENTER ? move(newton->c, newton->z, newton->dc)
                                                    : move_both(newton);
    newton->bad_rounds += moved >= newton->least_move;
    newton->least_move = fmin(newton->least_move, moved);
    if (moved < newton->tolerance)
        newton->state = JV_NEWTON_FOUND;
    else if (moved > LOG2_OF_FAR || newton->bad_rounds > MOST_BAD_ROUNDS ||
             ++newton->round == MOST_ROUNDS)
        newton->state = JV_NEWTON_LOST;
    else
        start_round(newton);
}

void jv_newton_step(JvNewton *newton) {
    step_orbit(newton);
    int step = ++newton->step;
    double size = jv_newton_log2(newton->z);
    if (newton->goal == JV_GOAL_CENTER && step < newton->least_period &&
        newton->period % step == 0 && size < jv_newton_log2(newton->dc) + newton->tolerance + 1)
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
