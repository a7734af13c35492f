// Finds a cycle beside the view's centre and at four points near that, and from those the first
// terms of the Taylor series of the logarithm of its multiplier.
#include "common/dynamics/components.h"

#include "common/dynamics/exact.h"

enum {
    // With fewer in the reference orbit, a search would take longer than that orbit did.
    STEPS_PER_PERIOD = 512,
    SPARE_DECIMALS = 30,
    REACH_BITS = 3,   // The series is to hold within 2^this radii, or half as many,
    SAMPLE_BITS = 16, // and is sampled 2^this times nearer.
};

constexpr double LARGEST_CUBIC_SHARE = 0.05; // Of the linear term, at the series' reach.
// The centre itself may be the root of a bulb, where Newton's method fails.
constexpr JvFloatPair ORIGIN = {1.0f / 64, 1.0f / 128};
constexpr double FLOAT_ERROR = 1e-6;

void jv_components_close(JvComponentSearch *search) {
    if (!search->open)
        return;
    jv_newton_close(&search->newton);
    mpc_clear(search->origin);
    mpc_clear(search->point);
    mpc_clear(search->multiplier);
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
    jv_components_close(search);
    *search = (JvComponentSearch){.open = true};
    search->exponent = jv_exact_to_floatexp(&scene->radius).exponent + REACH_BITS;
    jv_newton_open(&search->newton, scene->power,
                   SPARE_DECIMALS + (long)fmax(0, -(double)jv_decimal_exponent(&scene->radius)));
    mpfr_prec_t bits = mpc_get_prec(search->newton.c);
    mpc_init2(search->origin, bits);
    mpc_init2(search->point, bits);
    mpc_init2(search->multiplier, bits);
    jv_newton_read(search->origin, &scene->center);
    mpc_set_d_d(search->point, ORIGIN.re, ORIGIN.im, MPC_RNDNN);
    mpc_mul_2si(search->point, search->point, search->exponent, MPC_RNDNN);
    mpc_add(search->origin, search->origin, search->point, MPC_RNDNN);
    try_next_period(search, tables);
}

// Sample k is in the direction i^k.
static void take_sample(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    mpc_rootofunity(newton->c, JV_COMPONENT_SAMPLES, (unsigned long)search->samples, MPC_RNDNN);
    mpc_mul_2si(newton->c, newton->c, search->exponent - SAMPLE_BITS, MPC_RNDNN);
    mpc_add(newton->c, newton->c, search->origin, MPC_RNDNN);
    mpc_set(newton->point, search->point, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, newton->period);
    search->stage = JV_COMPONENT_NEAR;
}

static FloatExp logarithm_of(mpc_t value) {
    mpc_log(value, value, MPC_RNDNN);
    return jv_exact_from_parts(mpc_realref(value), mpc_imagref(value));
}

// A discrete Fourier transform of the samples gives the terms. Only the sign of the series matters,
// so it is scaled to suit a float.
static void fit_series(JvComponentSearch *search, JvOrbitTables *tables) {
    mpc_ptr value = search->newton.z;
    mpc_set(value, search->multiplier, MPC_RNDNN);
    logarithm_of(value);
    FloatExp growth = jv_exact_along(mpc_realref(value), 1);
    int unit = int_max(growth.exponent, search->changes[0].exponent + SAMPLE_BITS);
    const double complex turns[] = {1, -I, -1, I};
    double complex terms[JV_COMPONENT_SAMPLES] = {jv_floatexp_in(growth, unit)};
    for (int n = 1; n < JV_COMPONENT_SAMPLES; n++)
        for (int k = 0; k < JV_COMPONENT_SAMPLES; k++)
            terms[n] += jv_floatexp_in(search->changes[k], unit - n * SAMPLE_BITS) *
                        turns[n * k % JV_COMPONENT_SAMPLES] / JV_COMPONENT_SAMPLES;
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
    // If it holds the whole view, there is no need for another.
    if (creal(terms[0]) + cabs(terms[1]) + cabs(terms[2]) < 0)
        search->tried = JV_MOST_PERIODS;
}

// Whether the cycle in hand is the last one again, taken several times round.
static bool repeats_last(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    if (search->period == 0 || newton->period % search->period != 0)
        return false;
    mpc_sub(newton->z, newton->point, search->point, MPC_RNDNN);
    return jv_newton_log2(newton->z) < newton->tolerance + SAMPLE_BITS;
}

// Beside the root of a bulb of q times the period, the bulb's own cycle lies between the q ways by
// which orbits come in. So we start again, turned by half the angle between those.
static void try_aside(JvComponentSearch *search) {
    JvNewton *newton = &search->newton;
    double complex turn = cexp(I * M_PI * search->period / newton->period);
    mpc_set_dc(newton->point, 1 - turn / 8, MPC_RNDNN);
    mpc_mul(newton->point, newton->point, search->point, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, newton->period);
    search->stage = JV_COMPONENT_ASIDE;
}

// Returns whether there is more to do for this period.
static bool take_cycle(JvComponentSearch *search, JvOrbitTables *tables) {
    JvNewton *newton = &search->newton;
    if (search->stage == JV_COMPONENT_NEAR) {
        mpc_div(newton->z, newton->multiplier, search->multiplier, MPC_RNDNN);
        search->changes[search->samples++] = logarithm_of(newton->z);
    } else if (repeats_last(search)) {
        bool first_try = search->stage == JV_COMPONENT_AT_ORIGIN;
        if (first_try)
            try_aside(search);
        return first_try;
    } else {
        mpc_set(search->point, newton->point, MPC_RNDNN);
        mpc_set(search->multiplier, newton->multiplier, MPC_RNDNN);
        search->period = newton->period;
        search->samples = 0;
    }
    if (search->samples < JV_COMPONENT_SAMPLES)
        take_sample(search);
    else
        fit_series(search, tables);
    return search->samples < JV_COMPONENT_SAMPLES;
}

void jv_components_step(JvComponentSearch *search, JvOrbitTables *tables) {
    JvNewton *newton = &search->newton;
    if (newton->state == JV_NEWTON_WORKING)
        jv_newton_step(newton);
    else if (newton->state == JV_NEWTON_LOST || mpc_cmp_si(newton->multiplier, 0) == 0 ||
             !take_cycle(search, tables))
        try_next_period(search, tables);
}
