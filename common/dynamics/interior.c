// Watches a reference orbit for attraction, and fits a series to the multipliers of components.
#include "common/dynamics/interior.h"

#include <float.h>

#include "common/kernel/bla.h"

// Attraction

enum {
    // An orbit of 0 that escapes within the highest limit never has a derivative below 2^-this.
    ATTRACTED_BITS = 80,
    SHORTEST_REPEAT = 256,
};

JvAttraction jv_attraction_start(int power) {
    return (JvAttraction){.power = power, .log_nearest = INFINITY};
}

static double log_derivative_at(const JvAttraction *attraction, double log_z) {
    return log2(attraction->power) + (attraction->power - 1) * log_z;
}

// We measure the derivative from the last time that the orbit came much nearer to 0 than before.
// The bound allows for one more such pass.
bool jv_attraction_of_point(JvAttraction *attraction, double log_z) {
    attraction->log_derivative += log_derivative_at(attraction, log_z);
    if (log_z < attraction->log_nearest - 1) {
        attraction->log_nearest = fmin(log_z, 0);
        attraction->log_derivative = 0;
    }
    return attraction->log_derivative <
           attraction->power * attraction->log_nearest - ATTRACTED_BITS;
}

void jv_attraction_list_period(JvOrbitTables *tables, int period) {
    assert(period >= 1);
    int *periods = tables->periods;
    int count = 0;
    while (count < JV_MOST_PERIODS && periods[count] > 0 && periods[count] < period)
        count++;
    if (count == JV_MOST_PERIODS) {
        count--;
        for (int i = JV_MOST_PERIODS / 4 * 3; i < count; i++)
            periods[i] = periods[i + 1];
    }
    periods[count] = period;
}

bool jv_attraction_of_view(JvAttraction *attraction, JvOrbitTables *tables, int steps, double log_z,
                           double log_view) {
    attraction->log_derivative += log_derivative_at(attraction, log_z);
    attraction->log_view_derivative += log_derivative_at(attraction, jv_log2_sum(log_z, log_view));
    if (log_z < attraction->log_nearest && attraction->log_derivative < log2(JV_WORST_GUESS))
        jv_attraction_list_period(tables, steps);
    attraction->log_nearest = fmin(attraction->log_nearest, log_z);
    return attraction->log_view_derivative < -ATTRACTED_BITS;
}

static bool is_periodic(const JvOrbitTables *tables, int first, int last, int period) {
    for (int m = first; m <= last; m++) {
        FloatExp z = floatexp_from_table(tables->floatexp_points[m]);
        FloatExp before = floatexp_from_table(tables->floatexp_points[m - period]);
        if (floatexp_subtract(z, before).exponent >= z.exponent - 2 * FLT_MANT_DIG)
            return false;
    }
    return true;
}

// To save time, it looks only when the steps have doubled. It also waits until the whole view has
// had its chance to be proved inside.
int jv_attraction_repeat(const JvAttraction *attraction, const JvOrbitTables *tables, int steps) {
    if ((steps & (steps - 1)) != 0 || attraction->log_derivative > -2 * ATTRACTED_BITS)
        return 0;
    for (int i = 0; i < JV_MOST_PERIODS && tables->periods[i] > 0; i++) {
        int period = tables->periods[i];
        int repeat = (SHORTEST_REPEAT + period - 1) / period * period;
        int first = steps - repeat - JV_CUT_MARGIN;
        if (first > period && is_periodic(tables, first, steps, period))
            return repeat;
    }
    return 0;
}

// Components

enum {
    // A period is tried only if it fits this many times into the reference orbit. Otherwise the
    // search would take longer than that orbit did.
    STEPS_PER_PERIOD = 512,
    SPARE_DECIMALS = 30,
    REACH_BITS = 3,     // The series is to hold within 2^this radii, or half as many,
    NEIGHBOR_BITS = 16, // and the neighbours are 2^this times nearer than that.
};

constexpr double LARGEST_CUBIC_SHARE = 0.05; // Of the linear term, at the series' reach.
// The origin is beside the centre, because the centre itself may be the root of a bulb, where
// Newton's method fails.
constexpr JvFloatPair ORIGIN = {1.0f / 64, 1.0f / 128};
constexpr double FLOAT_ERROR = 1e-6;

void jv_components_close(JvComponentSearch *search) {
    if (!search->open)
        return;
    jv_newton_close(&search->newton);
    jv_mpc_close((mpc_ptr[]){search->origin, search->point, search->multiplier, nullptr});
    search->open = false;
}

static void try_next_period(JvComponentSearch *search, const JvOrbitTables *tables) {
    int period = search->tried < JV_MOST_PERIODS ? tables->periods[search->tried++] : 0;
    if (period == 0 || period > tables->center.last / STEPS_PER_PERIOD ||
        tables->component_count == JV_MOST_COMPONENTS) {
        jv_components_close(search);
        return;
    }
    mpc_set(search->newton.c, search->origin, MPC_RNDNN);
    mpc_set_ui(search->newton.point, 0, MPC_RNDNN);
    jv_newton_start(&search->newton, JV_GOAL_CYCLE, period);
    search->stage = JV_COMPONENT_AT_ORIGIN;
}

void jv_components_start(JvComponentSearch *search, const JvScene *scene, JvOrbitTables *tables) {
    assert(scene->set == JV_SET_MANDELBROT);
    jv_components_close(search);
    *search = (JvComponentSearch){.open = true};
    search->exponent = jv_decimal_to_floatexp(&scene->radius).exponent + REACH_BITS;
    jv_newton_open(&search->newton, scene->power,
                   SPARE_DECIMALS + (long)fmax(0, -(double)jv_decimal_exponent(&scene->radius)));
    jv_mpc_open((mpc_ptr[]){search->origin, search->point, search->multiplier, nullptr},
                mpc_get_prec(search->newton.c));
    jv_mpc_from_decimal(search->origin, &scene->center);
    mpc_set_d_d(search->point, ORIGIN.re, ORIGIN.im, MPC_RNDNN);
    mpc_mul_2si(search->point, search->point, search->exponent, MPC_RNDNN);
    mpc_add(search->origin, search->origin, search->point, MPC_RNDNN);
    try_next_period(search, tables);
}

// Neighbour k lies in the direction i^k from the origin.
static void start_neighbor(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    mpc_rootofunity(newton->c, JV_COMPONENT_NEIGHBORS, (unsigned long)search->neighbors, MPC_RNDNN);
    mpc_mul_2si(newton->c, newton->c, search->exponent - NEIGHBOR_BITS, MPC_RNDNN);
    mpc_add(newton->c, newton->c, search->origin, MPC_RNDNN);
    mpc_set(newton->point, search->point, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, newton->period);
    search->stage = JV_COMPONENT_AT_NEIGHBOR;
}

static FloatExp logarithm_of(mpc_t value) {
    mpc_log(value, value, MPC_RNDNN);
    return jv_mpc_to_floatexp(value);
}

// A discrete Fourier transform of the values at the neighbours gives the terms. Only the sign of
// the series matters, so we scale it to suit a float.
static void fit_series(JvComponentSearch *search, JvOrbitTables *tables) {
    mpc_ptr value = search->newton.z;
    mpc_set(value, search->multiplier, MPC_RNDNN);
    logarithm_of(value);
    FloatExp growth = jv_mpfr_to_floatexp(mpc_realref(value), 1);
    int unit = int_max(growth.exponent, search->changes[0].exponent + NEIGHBOR_BITS);
    const double complex turns[] = {1, -I, -1, I};
    double complex terms[JV_COMPONENT_NEIGHBORS] = {jv_floatexp_in(growth, unit)};
    for (int n = 1; n < JV_COMPONENT_NEIGHBORS; n++)
        for (int k = 0; k < JV_COMPONENT_NEIGHBORS; k++)
            terms[n] += jv_floatexp_in(search->changes[k], unit - n * NEIGHBOR_BITS) *
                        turns[n * k % JV_COMPONENT_NEIGHBORS] / JV_COMPONENT_NEIGHBORS;
    bool near = creal(terms[0]) < cabs(terms[1]) + cabs(terms[2]);
    if (near && cabs(terms[3]) < LARGEST_CUBIC_SHARE * cabs(terms[1]))
        tables->components[tables->component_count++] = (JvComponent){
            .origin = ORIGIN,
            .exponent = search->exponent,
            .constant = (float)(creal(terms[0]) + FLOAT_ERROR),
            .linear = {(float)creal(terms[1]), (float)cimag(terms[1])},
            .quadratic = {(float)creal(terms[2]), (float)cimag(terms[2])},
            .cubic_bound = (float)(2 * cabs(terms[3])),
        };
    // If this component holds the whole view, there is no need for another.
    if (creal(terms[0]) + cabs(terms[1]) + cabs(terms[2]) < 0)
        search->tried = JV_MOST_PERIODS;
}

// Whether the cycle that was just found is the last one again, taken several times round.
static bool repeats_last(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    if (search->period == 0 || newton->period % search->period != 0)
        return false;
    mpc_sub(newton->z, newton->point, search->point, MPC_RNDNN);
    return jv_mpc_log2(newton->z) < newton->tolerance + NEIGHBOR_BITS;
}

// Beside the root of a bulb of q times the period, orbits come in along q directions, and the
// bulb's own cycle lies between those. So we start again, turned by half the angle between two
// directions.
static void start_second_try(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    double complex turn = cexp(I * M_PI * search->period / newton->period);
    mpc_set_dc(newton->point, 1 - turn / 8, MPC_RNDNN);
    mpc_mul(newton->point, newton->point, search->point, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, newton->period);
    search->stage = JV_COMPONENT_SECOND_TRY;
}

// Uses the cycle that Newton's method has found, and returns whether there is more to do for this
// period.
static bool take_cycle(JvComponentSearch *search, JvOrbitTables *tables) {
    JvNewton *newton = &search->newton;
    if (search->stage == JV_COMPONENT_AT_NEIGHBOR) {
        mpc_div(newton->z, newton->multiplier, search->multiplier, MPC_RNDNN);
        search->changes[search->neighbors++] = logarithm_of(newton->z);
    } else if (repeats_last(search)) {
        bool first_try = search->stage == JV_COMPONENT_AT_ORIGIN;
        if (first_try)
            start_second_try(search);
        return first_try;
    } else {
        mpc_set(search->point, newton->point, MPC_RNDNN);
        mpc_set(search->multiplier, newton->multiplier, MPC_RNDNN);
        search->period = newton->period;
        search->neighbors = 0;
    }
    if (search->neighbors < JV_COMPONENT_NEIGHBORS)
        start_neighbor(search);
    else
        fit_series(search, tables);
    return search->neighbors < JV_COMPONENT_NEIGHBORS;
}

void jv_components_step(JvComponentSearch *search, JvOrbitTables *tables) {
    assert(search->open);
    JvNewton *newton = &search->newton;
    if (newton->state == JV_NEWTON_WORKING)
        jv_newton_step(newton);
    else if (newton->state == JV_NEWTON_LOST || mpc_cmp_si(newton->multiplier, 0) == 0 ||
             !take_cycle(search, tables))
        try_next_period(search, tables);
}
