// Finds the roots and the centres of the main component's bulbs.
#include "common/dynamics/bulbs.h"

#include "common/base/error.h"
#include "common/dynamics/newton.h"

enum { DECIMALS = 30 };

// A fixed point has the multiplier d z^(d-1), and then c = z - z^d. Starts from those for a
// multiplier of this size.
static void start(JvNewton *newton, JvGoal goal, int power, JvAngle rotation, double size) {
    double radians = 2 * M_PI * rotation.numerator / rotation.denominator;
    double complex z = pow(size / power, 1.0 / (power - 1)) * cexp(I * radians / (power - 1));
    jv_newton_open(newton, power, DECIMALS);
    mpc_set_dc(newton->point, z, MPC_RNDNN);
    mpc_set_dc(newton->c, z - jv_power(z, power), MPC_RNDNN);
    jv_newton_want_rotation(newton, rotation);
    jv_newton_start(newton, goal, goal == JV_GOAL_CENTER ? rotation.denominator : 1);
}

static bool finish(JvNewton *newton, JvComplex *c, JvError *error) {
    bool found = jv_newton_solve(newton) && newton->least_period == newton->period;
    if (found)
        jv_newton_round(c, newton->c, DECIMALS);
    jv_newton_close(newton);
    return found || jv_fail(error, JV_FAILED, "Newton's method did not find that point");
}

bool jv_bulb_root(JvComplex *c, int power, JvAngle rotation, JvError *error) {
    JvNewton newton;
    start(&newton, JV_GOAL_MULTIPLIER, power, rotation, 1);
    return finish(&newton, c, error);
}

bool jv_bulb_center(JvComplex *c, int power, JvAngle rotation, JvError *error) {
    // A bulb of period q reaches about 2 / q^2 beyond size 1 in the multiplier, or further.
    double period = rotation.denominator;
    JvNewton newton;
    start(&newton, JV_GOAL_CENTER, power, rotation, period > 1 ? 1 + 1 / (period * period) : 0);
    return finish(&newton, c, error);
}
