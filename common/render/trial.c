// arithmetic = auto, where double is enough: tries whether float is too, by counting the probes in
// both. That finds rounding of any kind: of the grid, of c, or of an orbit that passes near 0.
#include <float.h>

#include "common/render/geometry.h"
#include "common/render/planning.h"

enum {
    DRAFTS_ON_TRUST = 7, // That follow a trial which float has passed.
    TRIAL_MOVES = 16384,
    FLOAT_TRUSTED_LIMIT = 65536, // For orbits that the trial leaves undecided,
    FEW_PROBES = 4,              // unless they are no more than this.
};

constexpr double NUDGE = 1.0 / 128; // In pixels.

// The count of an undecided probe is NaN. Here it counts as one that does not escape.
static bool counts_differ(double a, double b, double by) {
    return fabs((isnan(a) ? INFINITY : a) - (isnan(b) ? INFINITY : b)) > by;
}

static Stage pass_float(JvPlanner *planner) {
    planner->drafts_on_trust = DRAFTS_ON_TRUST;
    return jv_planning_settle(planner, JV_ARITHMETIC_FLOAT);
}

// A pixel is wrong if float changes its count though a tiny move does not. Where a tiny move does,
// any count is as good as another.
static Stage judge_float(JvPlanner *planner) {
    const JvProbes *probes = &planner->probes;
    int wrong = 0;
    for (int i = 0; i < probes->count; i++) {
        double count = planner->counts[jv_probes_number(probes, i)];
        bool steady = true;
        for (int nudge = 0; nudge < JV_PROBE_NUDGES; nudge++)
            steady =
                steady && !counts_differ(probes->counts[nudge * probes->count + i], count, 0.125);
        wrong += steady;
    }
    return wrong > 1 ? jv_planning_settle(planner, JV_ARITHMETIC_DOUBLE) : pass_float(planner);
}

static Stage compare_float(JvPlanner *planner) {
    JvProbes *probes = &planner->probes;
    int suspects = 0;
    for (int i = 0; i < probes->count; i++)
        if (counts_differ(probes->counts[i], planner->counts[i], 0.25))
            probes->list[suspects++] = probes->list[i];
    probes->count = suspects;
    if (suspects <= 1)
        return pass_float(planner);
    return jv_planning_probe(planner, JV_ARITHMETIC_DOUBLE, TRIAL_MOVES, NUDGE, judge_float);
}

static Stage try_float(JvPlanner *planner) {
    memcpy(planner->counts, planner->probes.counts, sizeof planner->counts);
    int undecided = 0;
    for (int i = 0; i < JV_PROBES; i++)
        undecided += isnan(planner->counts[i]) != 0;
    if (undecided > FEW_PROBES && planner->plan.iterations > FLOAT_TRUSTED_LIMIT)
        return jv_planning_settle(planner, JV_ARITHMETIC_DOUBLE);
    jv_probes_list_all(&planner->probes);
    return jv_planning_probe(planner, JV_ARITHMETIC_FLOAT, TRIAL_MOVES, 0, compare_float);
}

Stage jv_planning_choose_arithmetic(JvPlanner *planner) {
    const JvPlan *plan = &planner->plan;
    if (plan->arithmetic != JV_ARITHMETIC_AUTO)
        return jv_planning_settle(planner, plan->arithmetic);
    if (jv_planning_needs_double(planner) ||
        plan->bailout > jv_geometry_float_bailout(plan->power) ||
        jv_planning_pixels_lost(planner, FLT_EPSILON) > 1.0 / 16)
        return jv_planning_settle(planner, JV_ARITHMETIC_DOUBLE);
    if (planner->draft && planner->drafts_on_trust > 0) {
        planner->drafts_on_trust--;
        planner->borrowed = true;
        return jv_planning_settle(planner, JV_ARITHMETIC_FLOAT);
    }
    planner->drafts_on_trust = 0;
    jv_probes_list_all(&planner->probes);
    return jv_planning_probe(planner, JV_ARITHMETIC_DOUBLE, TRIAL_MOVES, 0, try_float);
}
