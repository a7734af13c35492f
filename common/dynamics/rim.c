// Measures how near the orbit of 0 comes to a cycle, and how much nearer it may yet come.
#include "common/dynamics/rim.h"

JvRim jv_rim_start(JvMap map, const JvGate *gate, const JvCycle *cycle, int petals) {
    JvRim rim = {.orbit = jv_critical_start(map),
                 .cycle = *cycle,
                 .petals = petals,
                 .goal = jv_convergent_first(cycle->turn),
                 .norm = jv_norm(cycle->point)};
    rim.orbit.gate = gate;
    rim.orbit.slope = 0;
    return rim;
}

// The periods that matter: those within the highest limit, and before orbits have spiralled in.
static double horizon_of(const JvCycle *cycle) {
    double periods = (double)JV_MAX_ITERATIONS / cycle->period;
    return cycle->growth < 0 ? fmin(periods, -1 / (double)cycle->growth) : periods;
}

// How far the rim may come inside the first q points of the orbit, as a share of its radius in the
// coordinate of the rotation. The gaps between them allow about 1 / q. A later convergent that is
// followed by a long wait cuts deeper inlets, and a multiplier just over 1 makes orbits drift out.
static double unseen_depth(const JvCycle *cycle, JvConvergent seen) {
    double horizon = horizon_of(cycle);
    double depth = 2 / seen.q + fmax(0, (double)cycle->growth) * horizon;
    for (JvConvergent near = seen; near.q < horizon; near = jv_convergent_next(near))
        depth += log(fmin(near.next_q, horizon) / near.q) / near.q;
    return depth;
}

// The nearest point of the rim is the tip of an inlet, where a depth in the coordinate of the
// rotation is far smaller in the plane.
static void reach_goal(JvRim *rim) {
    // Rounding moves the orbit too, but not while it jumps. In the end that would make it escape.
    double rounding = rim->petals ? 0 : rim->cycle.noise * rim->goal.q;
    double depth = unseen_depth(&rim->cycle, rim->goal) + rounding;
    double margin = depth * fmin(1, 0.5 + depth);
    double norm = rim->petals ? rim->orbit.gate_clearance : rim->norm;
    if (isfinite(norm))
        rim->radius = fmax(rim->radius, sqrt(norm) * exp(-margin * fmax(1, rim->petals)));
    bool spiralled_in = -rim->cycle.growth * rim->goal.q > depth;
    rim->goal = jv_convergent_next(rim->goal);
    rim->done = spiralled_in ||
                (!rim->petals && rim->cycle.noise * rim->goal.q * rim->goal.q > 1) ||
                rim->goal.q * rim->cycle.period >= JV_MAX_ITERATIONS;
}

void jv_rim_advance(JvRim *rim, long work) {
    JvCriticalOrbit *orbit = &rim->orbit;
    while (!rim->done && orbit->work < work) {
        int last = (int)rim->goal.q * rim->cycle.period + 1;
        while (orbit->steps < last && orbit->work < work && !jv_critical_has_escaped(orbit)) {
            double norm = jv_norm(orbit->z - rim->cycle.point);
            rim->norm = norm < rim->norm ? norm : rim->norm;
            jv_critical_move(orbit, JV_MAX_ITERATIONS);
        }
        if (jv_critical_has_escaped(orbit))
            rim->done = true;
        else if (orbit->steps >= last)
            reach_goal(rim);
    }
}
