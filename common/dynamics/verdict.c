// Judges c: in double where that is proof enough, and otherwise at the precision that c needs.
//
// An attracting cycle draws 0 to it, so |z_n| is smaller than ever before when n is its period. At
// each such n, Newton's method looks for a cycle, and then for the special c that is near.
#include "common/dynamics/verdict.h"

#include <float.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/dynamics/bulbs.h"
#include "common/dynamics/critical.h"
#include "common/dynamics/fixed_points.h"
#include "common/dynamics/newton.h"
#include "common/dynamics/track.h"
#include "common/platform/platform.h"
#include "common/scene/angle.h"
#include "common/scene/complex.h"

enum { LEAST_DECIMALS = 13, MOST_STEPS = 500000, STEPS_PER_LOOK_AT_CLOCK = 4 };

// A multiplier this near to 0, or to size 1, is worth a closer look.
constexpr double SUSPICIOUS = 1e-3;

static const JvComplex ZERO = {{"0"}, {"0"}};

typedef enum { STAGE_NEW, STAGE_ORBIT, STAGE_CYCLE, STAGE_SPECIAL, STAGE_DONE } Stage;

struct JvJudge {
    int power;
    JvComplex c;
    double complex rough_c;
    Stage stage;
    JvVerdict verdict;
    JvTrack track;
    double log_nearest; // Of the orbit to 0, so far.
    JvNewton newton;
    long newton_steps;
    JvVerdictKind suspected; // What the special c would make of the verdict.
    bool attracts;           // Whether the cycle in hand does, at c itself.
};

JvJudge *jv_judge_create(JvError *error) {
    JvJudge *judge = calloc(1, sizeof *judge);
    if (!judge) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    jv_walker_open(&judge->track.walker);
    jv_newton_open(&judge->newton, JV_MIN_POWER, 0);
    return judge;
}

void jv_judge_destroy(JvJudge *judge) {
    if (!judge)
        return;
    jv_walker_close(&judge->track.walker);
    jv_newton_close(&judge->newton);
    free(judge);
}

void jv_judge_start(JvJudge *judge, int power, const JvComplex *c) {
    if (judge->power == power && jv_complex_equal(&judge->c, c))
        return;
    judge->power = power;
    judge->c = *c;
    judge->stage = STAGE_NEW;
}

// For power 2 and a real c from -2 to 1/4, an interval about 0 is taken into itself.
static bool keeps_to_an_interval(const JvJudge *judge) {
    if (judge->power != 2 || jv_decimal_sign(&judge->c.im) != 0)
        return false;
    mpfr_srcptr c = judge->track.walker.c.re;
    return mpfr_cmp_si(c, -2) >= 0 && mpfr_cmp_d(c, 0.25) <= 0;
}

static void conclude(JvJudge *judge, JvVerdictKind kind) {
    JvVerdict *verdict = &judge->verdict;
    verdict->kind = kind;
    verdict->connected = kind == JV_VERDICT_DUST ? JV_CONNECTED_NO : JV_CONNECTED_YES;
    if (kind == JV_VERDICT_NEUTRAL ||
        (kind == JV_VERDICT_UNDECIDED && !keeps_to_an_interval(judge)))
        verdict->connected = JV_CONNECTED_UNKNOWN;
    if (kind == JV_VERDICT_DUST || kind == JV_VERDICT_UNDECIDED)
        verdict->period = 0;
    judge->stage = STAGE_DONE;
}

// The quick ways

static void keep_rough_cycle(JvVerdict *verdict, double complex point, int period,
                             double complex multiplier) {
    jv_decimal_from_double(&verdict->cycle_point.re, creal(point));
    jv_decimal_from_double(&verdict->cycle_point.im, cimag(point));
    verdict->period = period;
    verdict->multiplier = multiplier;
}

static void judge_whole_number(JvJudge *judge) {
    int steps = 0, period = jv_exact_period(judge->power, &judge->c, &ZERO, &steps);
    if (period == 0)
        return;
    double complex z = 0, multiplier = 1;
    for (int n = 0; n < steps + period; n++) {
        if (n >= steps)
            multiplier *= judge->power * jv_power(z, judge->power - 1);
        z = jv_power(z, judge->power) + judge->rough_c;
    }
    keep_rough_cycle(&judge->verdict, z, period, multiplier);
    judge->verdict.steps = steps;
    conclude(judge, steps > 0 ? JV_VERDICT_PREPERIODIC : JV_VERDICT_SUPERATTRACTING);
}

// The step at which 0 escapes whatever rounding did, to c too. 0 if that cannot be said.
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

static void judge_in_double(JvJudge *judge) {
    double complex c = judge->rough_c;
    JvFate fate = jv_critical_fate(judge->power, c);
    double size = cabs(fate.multiplier);
    if (fate.kind == JV_FATE_ESCAPES) {
        judge->verdict.steps = sure_escape(judge->power, c, fate.steps + 1);
        if (judge->verdict.steps > 0)
            conclude(judge, JV_VERDICT_DUST);
    } else if (size > SUSPICIOUS && size < 1 - SUSPICIOUS &&
               jv_critical_trap(judge->power, c, &fate, DBL_EPSILON).radius > 0) {
        keep_rough_cycle(&judge->verdict, fate.point, fate.period, fate.multiplier);
        conclude(judge, JV_VERDICT_ATTRACTING);
    }
}

static void begin(JvJudge *judge) {
    long decimals = (long)fmax(LEAST_DECIMALS, (double)jv_complex_decimals(&judge->c));
    judge->verdict = (JvVerdict){.decimals = decimals};
    judge->rough_c = jv_complex_to_double(&judge->c);
    judge_whole_number(judge);
    if (judge->stage != STAGE_DONE)
        judge_in_double(judge);
    if (judge->stage == STAGE_DONE)
        return;
    jv_track_start(&judge->track, judge->power, &judge->c, &ZERO, decimals);
    jv_newton_close(&judge->newton);
    jv_newton_open(&judge->newton, judge->power, decimals);
    judge->log_nearest = INFINITY;
    judge->newton_steps = 0;
    judge->stage = STAGE_ORBIT;
}

// The precise way

static void look_for_cycle(JvJudge *judge, int period) {
    JvNewton *newton = &judge->newton;
    JvFixedPoint fixed[JV_MAX_POWER] = {{0}};
    if (period == 1) // The orbit of 0 never comes near the middle of a Siegel disc.
        jv_fixed_points(fixed, judge->power, judge->rough_c);
    // A little aside: at a cusp, a double may fall midway between two fixed points.
    mpc_set_dc(newton->point, fixed[0].point * (1 - 1e-14), MPC_RNDNN);
    jv_newton_read(newton->c, &judge->c);
    jv_newton_start(newton, JV_GOAL_CYCLE, period);
    judge->stage = STAGE_CYCLE;
}

static void step_orbit(JvJudge *judge) {
    JvTrack *track = &judge->track;
    jv_track_step(track);
    judge->verdict.steps = track->steps;
    if (jv_track_has_escaped(track)) {
        conclude(judge, JV_VERDICT_DUST);
    } else if (jv_track_is_lost(track) ||
               track->steps >= jv_track_affordable_steps(track, MOST_STEPS)) {
        conclude(judge, JV_VERDICT_UNDECIDED);
    } else if (track->log_size < judge->log_nearest) {
        judge->log_nearest = track->log_size;
        // Near a parabolic point there is no end to such steps, so the search has a ration.
        if (judge->newton_steps < jv_track_affordable_steps(track, MOST_STEPS / 4))
            look_for_cycle(judge, track->steps);
    }
}

// The simplest fraction of a turn that is about the multiplier's angle.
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

static void look_for_special(JvJudge *judge, JvVerdictKind kind) {
    JvNewton *newton = &judge->newton;
    judge->suspected = kind;
    if (kind == JV_VERDICT_PARABOLIC) {
        jv_newton_want_rotation(newton, judge->verdict.rotation);
    } else if (kind == JV_VERDICT_NEUTRAL) {
        mpc_abs(mpc_realref(newton->z), newton->multiplier, MPFR_RNDN);
        mpc_div_fr(newton->wanted, newton->multiplier, mpc_realref(newton->z), MPC_RNDNN);
    }
    jv_newton_start(newton,
                    kind == JV_VERDICT_SUPERATTRACTING ? JV_GOAL_CENTER : JV_GOAL_MULTIPLIER,
                    newton->period);
    judge->stage = STAGE_SPECIAL;
}

static void settle_for_plain_cycle(JvJudge *judge) {
    judge->stage = STAGE_ORBIT;
    if (judge->attracts)
        conclude(judge, JV_VERDICT_ATTRACTING);
}

// Newton's method crawls towards a parabolic cycle, so a search that gave up is looked at too.
static void examine_cycle(JvJudge *judge) {
    JvNewton *newton = &judge->newton;
    JvVerdict *verdict = &judge->verdict;
    verdict->period = newton->period;
    verdict->multiplier = jv_newton_double(newton->multiplier);
    jv_newton_round(&verdict->cycle_point, newton->point, verdict->decimals + DBL_DIG);
    mpc_norm(mpc_realref(newton->z), newton->multiplier, MPFR_RNDU);
    judge->attracts =
        newton->state == JV_NEWTON_FOUND && mpfr_cmp_ui(mpc_realref(newton->z), 1) < 0;
    double size = cabs(verdict->multiplier);
    if (fabs(size - 1) < SUSPICIOUS)
        look_for_special(judge, find_rotation(&verdict->rotation, verdict->multiplier)
                                    ? JV_VERDICT_PARABOLIC
                                    : JV_VERDICT_NEUTRAL);
    else if (judge->attracts && size < SUSPICIOUS)
        look_for_special(judge, JV_VERDICT_SUPERATTRACTING);
    else
        settle_for_plain_cycle(judge);
}

static void examine_special(JvJudge *judge) {
    JvNewton *newton = &judge->newton;
    JvVerdict *verdict = &judge->verdict;
    // Rounding both parts moves c by up to 0.71 of its last decimal.
    jv_newton_read(newton->z, &judge->c);
    mpc_sub(newton->z, newton->z, newton->c, MPC_RNDNN);
    if (newton->state != JV_NEWTON_FOUND ||
        jv_newton_log2(newton->z) > log2(0.75) - log2(10) * (double)verdict->decimals) {
        settle_for_plain_cycle(judge);
        return;
    }
    verdict->multiplier = newton->goal == JV_GOAL_CENTER ? 0 : jv_newton_double(newton->wanted);
    verdict->period = newton->least_period;
    jv_newton_round(&verdict->cycle_point, newton->point, verdict->decimals + DBL_DIG);
    conclude(judge, judge->suspected);
}

static void step(JvJudge *judge) {
    if (judge->stage == STAGE_NEW) {
        begin(judge);
    } else if (judge->stage == STAGE_ORBIT) {
        step_orbit(judge);
    } else if (judge->newton.state == JV_NEWTON_WORKING) {
        jv_newton_step(&judge->newton);
        judge->newton_steps++;
    } else {
        (judge->stage == STAGE_CYCLE ? examine_cycle : examine_special)(judge);
    }
}

const JvVerdict *jv_judge_advance(JvJudge *judge, double seconds) {
    double deadline = jv_seconds() + seconds;
    for (long steps = 1; judge->stage != STAGE_DONE; steps++) {
        if (steps % STEPS_PER_LOOK_AT_CLOCK == 0 && jv_seconds() > deadline)
            return nullptr;
        step(judge);
    }
    return &judge->verdict;
}
