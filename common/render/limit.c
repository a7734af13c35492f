// iterations = auto. The tuned kernel follows each pixel until it is settled, or has used up its
// moves. The lower rungs take every pixel of the interior all the way, so they need a lower limit.
#include "common/render/planning.h"

enum { LOWEST_LIMIT = 2048, HEADROOM = 4 };

// The limit is high enough when at most one probe needs more than a quarter of it.
static Stage judge_probes(JvPlanner *planner) {
    double highest = 0, second = 0;
    for (int i = 0; i < JV_PROBES; i++) {
        double count = isfinite(planner->probes.counts[i]) ? planner->probes.counts[i] : 0;
        second = fmax(second, fmin(highest, count));
        highest = fmax(highest, count);
    }
    JvPlan *plan = &planner->plan;
    double least = fmax(fmax(LOWEST_LIMIT, 2 * plan->shading.base), HEADROOM * second);
    plan->iterations = (int)fmin(exp2(ceil(log2(least))), JV_LOWER_RUNG_LIMIT);
    plan->outlasting_is_inside = false;
    return jv_planning_choose_arithmetic(planner);
}

Stage jv_planning_choose_limit(JvPlanner *planner) {
    JvPlan *plan = &planner->plan;
    bool forced = plan->iterations != JV_AUTO;
    bool dust = plan->set == JV_SET_JULIA && planner->traps.dust;
    plan->most_moves = forced ? plan->iterations : JV_MOST_MOVES;
    plan->outlasting_is_inside = forced || !dust;
    if (!forced)
        plan->iterations = JV_MAX_ITERATIONS;
    if (forced || plan->kernel == JV_KERNEL_TUNED)
        return jv_planning_choose_arithmetic(planner);
    jv_probes_list_all(&planner->probes);
    return jv_planning_probe(planner,
                             planner->perturbed ? JV_ARITHMETIC_PERTURBED : JV_ARITHMETIC_DOUBLE,
                             JV_LOWER_RUNG_LIMIT, 0, judge_probes);
}
