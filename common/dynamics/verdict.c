// Classifies c: in double where that is proof enough, and otherwise with the digits that c needs.
//
// An attracting cycle draws 0 to it, so |z_n| is smaller than ever before when n is its period. At
// each such n, Newton's method looks for a cycle. If the multiplier is near 0 or near size 1, it
// then looks for the special c nearby: a centre, a parabolic point or a neutral point.
#include "common/dynamics/verdict.h"

#include <float.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/dynamics/cycles.h"
#include "common/dynamics/newton.h"
#include "common/platform/platform.h"

enum { LEAST_DECIMALS = 13, MOST_STEPS = 500000, STEPS_PER_LOOK_AT_CLOCK = 4 };

// A multiplier this near to 0, or to size 1, is worth a closer look.
constexpr double SUSPICIOUS = 1e-3;

typedef enum { STAGE_NEW, STAGE_ORBIT, STAGE_CYCLE, STAGE_SPECIAL, STAGE_DONE } Stage;

struct JvClassifier {
    int power;
    JvComplex c;
    double complex rough_c;
    Stage stage;
    JvVerdict verdict;
    JvCheckedOrbit orbit;
    double log_nearest; // log2 of the least |z| so far.
    JvNewton newton;
    long newton_steps;
    JvVerdictKind suspected; // The verdict, if c turns out to be the special c.
    bool attracts;           // Whether the current cycle attracts at c itself.
};

JvClassifier *jv_classifier_create(JvError *error) {
    JvClassifier *classifier = jv_allocate(sizeof *classifier, error);
    if (!classifier)
        return nullptr;
    jv_precise_orbit_open(&classifier->orbit.precise);
    jv_newton_open(&classifier->newton, JV_MIN_POWER, 0);
    return classifier;
}

void jv_classifier_destroy(JvClassifier *classifier) {
    if (!classifier)
        return;
    jv_precise_orbit_close(&classifier->orbit.precise);
    jv_newton_close(&classifier->newton);
    jv_complex_clear(&classifier->c);
    jv_complex_clear(&classifier->verdict.cycle_point);
    free(classifier);
}

void jv_classifier_start(JvClassifier *classifier, int power, const JvComplex *c) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER);
    if (classifier->power == power && jv_complex_equal(&classifier->c, c))
        return;
    classifier->power = power;
    jv_complex_copy(&classifier->c, c);
    classifier->stage = STAGE_NEW;
}

// For power 2 and a real c from -2 to 1/4, an interval about 0 is taken into itself.
static bool keeps_to_an_interval(const JvClassifier *classifier) {
    if (classifier->power != 2 || jv_decimal_sign(&classifier->c.im) != 0)
        return false;
    mpfr_srcptr c = classifier->orbit.precise.c.re;
    return mpfr_cmp_si(c, -2) >= 0 && mpfr_cmp_d(c, 0.25) <= 0;
}

static void conclude(JvClassifier *classifier, JvVerdictKind kind) {
    JvVerdict *verdict = &classifier->verdict;
    verdict->kind = kind;
    verdict->connected = kind == JV_VERDICT_DUST ? JV_CONNECTED_NO : JV_CONNECTED_YES;
    if (kind == JV_VERDICT_NEUTRAL ||
        (kind == JV_VERDICT_UNDECIDED && !keeps_to_an_interval(classifier)))
        verdict->connected = JV_CONNECTED_UNKNOWN;
    if (kind == JV_VERDICT_DUST || kind == JV_VERDICT_UNDECIDED)
        verdict->period = 0;
    classifier->stage = STAGE_DONE;
}

// The quick ways

static void keep_rough_cycle(JvVerdict *verdict, double complex point, int period,
                             double complex multiplier) {
    jv_decimal_from_double(&verdict->cycle_point.re, creal(point));
    jv_decimal_from_double(&verdict->cycle_point.im, cimag(point));
    verdict->period = period;
    verdict->multiplier = multiplier;
}

static void classify_whole_number(JvClassifier *classifier) {
    int steps = 0, period = jv_whole_number_period(classifier->power, &classifier->c,
                                                   &JV_COMPLEX_ZERO, &steps);
    if (period == 0)
        return;
    double complex z = 0, multiplier = 1;
    for (int n = 0; n < steps + period; n++) {
        if (n >= steps)
            multiplier *= classifier->power * jv_power(z, classifier->power - 1);
        z = jv_power(z, classifier->power) + classifier->rough_c;
    }
    keep_rough_cycle(&classifier->verdict, z, period, multiplier);
    classifier->verdict.steps = steps;
    conclude(classifier, steps > 0 ? JV_VERDICT_PREPERIODIC : JV_VERDICT_SUPERATTRACTING);
}

// Returns the step at which 0 escapes whatever rounding has done, the rounding of c included.
// Returns 0 if that cannot be proved.
static int sure_escape(int power, double complex c, int most_steps) {
    double complex z = 0;
    double size = 0, error = 0, radius = jv_escape_radius(c);
    for (int n = 1; n <= most_steps && error < 1e-3; n++) {
        error *= power * creal(jv_power(size + error, power - 1));
        z = jv_power(z, power) + c;
        size = sqrt(jv_norm(z));
        error += 2 * power * DBL_EPSILON * (size + radius);
        if (size - error > radius)
            return n;
    }
    return 0;
}

static void classify_in_double(JvClassifier *classifier) {
    double complex c = classifier->rough_c;
    JvFunction f = {classifier->power, c};
    JvFate fate = jv_critical_fate(f);
    const JvCycle *cycle = &fate.cycle;
    double size = cabs(cycle->multiplier);
    if (fate.kind == JV_FATE_ESCAPES) {
        classifier->verdict.steps = sure_escape(classifier->power, c, fate.steps + 1);
        if (classifier->verdict.steps > 0)
            conclude(classifier, JV_VERDICT_DUST);
    } else if (size > SUSPICIOUS && size < 1 - SUSPICIOUS &&
               jv_cycle_trap(f, cycle, DBL_EPSILON).radius > 0) {
        keep_rough_cycle(&classifier->verdict, cycle->point, cycle->period, cycle->multiplier);
        conclude(classifier, JV_VERDICT_ATTRACTING);
    }
}

static void begin(JvClassifier *classifier) {
    long decimals = (long)fmax(LEAST_DECIMALS, (double)jv_complex_decimals(&classifier->c));
    jv_complex_clear(&classifier->verdict.cycle_point);
    classifier->verdict = (JvVerdict){.decimals = decimals};
    classifier->rough_c = jv_complex_to_double(&classifier->c);
    classify_whole_number(classifier);
    if (classifier->stage != STAGE_DONE)
        classify_in_double(classifier);
    if (classifier->stage == STAGE_DONE)
        return;
    jv_checked_orbit_start(&classifier->orbit, classifier->power, &classifier->c, &JV_COMPLEX_ZERO,
                           decimals);
    jv_newton_close(&classifier->newton);
    jv_newton_open(&classifier->newton, classifier->power, decimals);
    classifier->log_nearest = INFINITY;
    classifier->newton_steps = 0;
    classifier->stage = STAGE_ORBIT;
}

// The precise way

static void look_for_cycle(JvClassifier *classifier, int period) {
    JvNewton *newton = &classifier->newton;
    JvFixedPoint fixed[JV_MAX_POWER] = {{0}};
    if (period == 1) // The orbit of 0 never comes near the middle of a Siegel disc.
        jv_fixed_points(fixed, classifier->power, classifier->rough_c);
    // We start a little to one side, because at a cusp the double may lie midway between two fixed
    // points.
    mpc_set_dc(newton->point, fixed[0].point * (1 - 1e-14), MPC_RNDNN);
    jv_mpc_from_decimal(newton->c, &classifier->c);
    jv_newton_start(newton, JV_GOAL_CYCLE, period);
    classifier->stage = STAGE_CYCLE;
}

static void step_orbit(JvClassifier *classifier) {
    JvCheckedOrbit *orbit = &classifier->orbit;
    jv_checked_orbit_step(orbit);
    classifier->verdict.steps = orbit->steps;
    if (jv_checked_orbit_has_escaped(orbit)) {
        conclude(classifier, JV_VERDICT_DUST);
    } else if (jv_checked_orbit_is_lost(orbit) ||
               orbit->steps >= jv_checked_orbit_affordable_steps(orbit, MOST_STEPS)) {
        conclude(classifier, JV_VERDICT_UNDECIDED);
    } else if (orbit->log_size < classifier->log_nearest) {
        classifier->log_nearest = orbit->log_size;
        // Near a parabolic point there is no end to such steps, so the search has a budget.
        if (classifier->newton_steps < jv_checked_orbit_affordable_steps(orbit, MOST_STEPS / 4))
            look_for_cycle(classifier, orbit->steps);
    }
}

// Finds the simplest fraction of a turn that is close to the multiplier's angle.
static bool find_rotation(JvAngle *rotation, double complex multiplier) {
    double turns = carg(multiplier) / (2 * M_PI) + 1;
    for (int q = 1; q <= JV_MAX_BULB_PERIOD; q++) {
        // At a cusp, the multiplier moves by the square root of what c does.
        if (fabs(remainder(turns * q, 1)) < (q == 1 ? 2e-4 : 1e-7)) {
            *rotation = jv_angle_of(llround(turns * q), q);
            return true;
        }
    }
    return false;
}

static void look_for_special(JvClassifier *classifier, JvVerdictKind kind) {
    JvNewton *newton = &classifier->newton;
    classifier->suspected = kind;
    if (kind == JV_VERDICT_PARABOLIC) {
        jv_newton_want_rotation(newton, classifier->verdict.rotation);
    } else if (kind == JV_VERDICT_NEUTRAL) {
        mpc_abs(mpc_realref(newton->z), newton->multiplier, MPFR_RNDN);
        mpc_div_fr(newton->wanted, newton->multiplier, mpc_realref(newton->z), MPC_RNDNN);
    }
    jv_newton_start(newton,
                    kind == JV_VERDICT_SUPERATTRACTING ? JV_GOAL_CENTER : JV_GOAL_MULTIPLIER,
                    newton->period);
    classifier->stage = STAGE_SPECIAL;
}

static void settle_for_plain_cycle(JvClassifier *classifier) {
    classifier->stage = STAGE_ORBIT;
    if (classifier->attracts)
        conclude(classifier, JV_VERDICT_ATTRACTING);
}

// Newton's method converges only slowly to a parabolic cycle, so we also look at a search that gave
// up.
static void examine_cycle(JvClassifier *classifier) {
    JvNewton *newton = &classifier->newton;
    JvVerdict *verdict = &classifier->verdict;
    verdict->period = newton->period;
    verdict->multiplier = jv_mpc_to_double(newton->multiplier);
    jv_mpc_to_decimal(&verdict->cycle_point, newton->point, verdict->decimals + DBL_DIG);
    mpc_norm(mpc_realref(newton->z), newton->multiplier, MPFR_RNDU);
    classifier->attracts =
        newton->state == JV_NEWTON_FOUND && mpfr_cmp_ui(mpc_realref(newton->z), 1) < 0;
    double size = cabs(verdict->multiplier);
    if (fabs(size - 1) < SUSPICIOUS)
        look_for_special(classifier, find_rotation(&verdict->rotation, verdict->multiplier)
                                         ? JV_VERDICT_PARABOLIC
                                         : JV_VERDICT_NEUTRAL);
    else if (classifier->attracts && size < SUSPICIOUS)
        look_for_special(classifier, JV_VERDICT_SUPERATTRACTING);
    else
        settle_for_plain_cycle(classifier);
}

// c counts as the special point if it is that point rounded.
static void examine_special(JvClassifier *classifier) {
    JvNewton *newton = &classifier->newton;
    JvVerdict *verdict = &classifier->verdict;
    // Rounding both parts moves c by up to 0.71 of its last decimal.
    jv_mpc_from_decimal(newton->z, &classifier->c);
    mpc_sub(newton->z, newton->z, newton->c, MPC_RNDNN);
    if (newton->state != JV_NEWTON_FOUND ||
        jv_mpc_log2(newton->z) > log2(0.75) - jv_bits_for_decimals(verdict->decimals)) {
        settle_for_plain_cycle(classifier);
        return;
    }
    verdict->multiplier = newton->goal == JV_GOAL_CENTER ? 0 : jv_mpc_to_double(newton->wanted);
    verdict->period = newton->least_period;
    jv_mpc_to_decimal(&verdict->cycle_point, newton->point, verdict->decimals + DBL_DIG);
    conclude(classifier, classifier->suspected);
}

static void step(JvClassifier *classifier) {
    if (classifier->stage == STAGE_NEW) {
        begin(classifier);
    } else if (classifier->stage == STAGE_ORBIT) {
        step_orbit(classifier);
    } else if (classifier->newton.state == JV_NEWTON_WORKING) {
        jv_newton_step(&classifier->newton);
        classifier->newton_steps++;
    } else {
        (classifier->stage == STAGE_CYCLE ? examine_cycle : examine_special)(classifier);
    }
}

const JvVerdict *jv_classifier_advance(JvClassifier *classifier, double seconds) {
    assert(classifier->power != 0); // A job has been started.
    double deadline = jv_seconds() + seconds;
    for (long steps = 1; classifier->stage != STAGE_DONE; steps++) {
        if (steps % STEPS_PER_LOOK_AT_CLOCK == 0 && jv_seconds() > deadline)
            return nullptr;
        step(classifier);
    }
    return &classifier->verdict;
}
