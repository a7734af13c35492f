// Follows the orbit of 0 in search of cycles. A cycle that is nearly parabolic gives the gate, and
// a cycle that does not repel gives the trap.
#include "common/dynamics/traps.h"

#include <float.h>

#include "common/scene/decimal.h"

enum {
    WORK_IN_SLICE = 1 << 17,
    QUICK_SETTLING = 200, // The steps in which a quick cycle draws orbits e times nearer.
    LONGEST_REFINED_PERIOD = 4096,
};

// A multiplier whose size is this near to 1 is measured again, from all the digits of c.
constexpr double NEARLY_NEUTRAL = 1e-4;

// With more noise than this, a cycle that is found in double may not be there at all.
constexpr double MOST_NOISE = 1e-6;

// A cycle counts as neutral if it moves orbits out by less than this within the highest limit.
constexpr double MOST_DRIFT = 0.01;

// Orbits move very slowly between the pieces of dust if a cycle has an `a` below the first of these
// numbers. They do not if it is above the second.
constexpr double SLOW_A = 0.3;
constexpr double QUICK_A = 0.48;

// The rim

// If `petals` is not 0, the disc lies about the gate's trap, whose norm must be 0 for now.
static JvRim start_rim(JvFunction f, const JvGate *gate, const JvCycle *cycle, int petals) {
    assert(petals == 0 || (gate && gate->trap_norm == 0));
    JvRim rim = {.orbit = jv_critical_start(f),
                 .cycle = *cycle,
                 .petals = petals,
                 .goal = jv_convergent_first(cycle->turn),
                 .norm = jv_norm(cycle->point)};
    rim.orbit.gate = gate;
    rim.orbit.derivative = 0;
    return rim;
}

// Returns how many periods matter: those within the highest limit, and before orbits have spiralled
// in.
static double horizon_of(const JvCycle *cycle) {
    double periods = (double)JV_MAX_ITERATIONS / cycle->period;
    return cycle->growth < 0 ? fmin(periods, -1 / (double)cycle->growth) : periods;
}

// We have seen only the first q points of the orbit. Returns how far the rim may come inside them,
// as a share of its radius in the coordinate of the rotation. The gaps between the points allow
// about 1 / q. A later convergent that is followed by a long wait cuts deeper inlets, and a
// multiplier just over 1 makes orbits drift out.
static double unseen_depth(const JvCycle *cycle, JvConvergent seen) {
    double horizon = horizon_of(cycle);
    double depth = 2 / seen.q + fmax(0, (double)cycle->growth) * horizon;
    for (JvConvergent near = seen; near.q < horizon; near = jv_convergent_next(near))
        depth += log(fmin(near.next_q, horizon) / near.q) / near.q;
    return depth;
}

// Updates the safe radius after q periods. The nearest point of the rim is the tip of an inlet,
// where a depth in the coordinate of the rotation is a far smaller depth in the plane.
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

// Goes on until the rim is done, or its orbit has done this much work. It is also done if 0
// escapes.
static void advance_rim(JvRim *rim, long work) {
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

// The search

static void note_resonance(JvTraps *traps, const JvCycle *cycle) {
    for (JvConvergent near = jv_convergent_first(cycle->turn);
         near.q <= JV_MOST_PETALS && traps->first.petals == 0; near = jv_convergent_next(near)) {
        JvResonance found = jv_resonance_at(cycle, near);
        if (fabs(creal(found.a)) >= QUICK_A) // It only grows with q.
            return;
        if (cabs(found.a) < QUICK_A)
            traps->first = found;
    }
}

// Orbits get through only if `a` is about imaginary. Otherwise they are caught on the way.
static JvPassage passage_of(const JvTraps *traps, bool may_be_caught) {
    JvResonance slow = traps->has_gate ? traps->resonance : traps->first;
    if (slow.petals == 0 || slow.passage > JV_MAX_ITERATIONS)
        return (JvPassage){0};
    double slowness = fmin(1, (QUICK_A - cabs(slow.a)) / (QUICK_A - SLOW_A));
    double caught = may_be_caught ? fmin(1, 4 * fabs(creal(slow.a)) / cabs(slow.a)) : 0;
    return (JvPassage){slow.passage, slowness * (1 - caught)};
}

static void conclude_without_trap(JvTraps *traps, const JvCriticalOrbit *orbit) {
    traps->dust = jv_critical_has_escaped(orbit);
    traps->trap = (JvTrap){0};
    traps->passage = passage_of(traps, false);
    traps->sensitivity =
        jv_critical_has_escaped(&traps->orbit) ? traps->orbit.sensitivity : INFINITY;
    // If the orbit of 0 takes one passage, its own count is the best measure of it.
    if (traps->dust && jv_critical_count(*orbit) < 1.5 * traps->passage.steps)
        traps->passage.steps = jv_critical_count(*orbit);
    traps->gate.lands_on_section = false;
    traps->stage = JV_TRAPS_FOUND;
}

void jv_traps_clear(JvTraps *traps) {
    jv_complex_clear(&traps->c);
}

void jv_traps_start(JvTraps *traps, const JvComplex *c, const JvTrapRequest *request) {
    assert(request->power >= JV_MIN_POWER && request->power <= JV_MAX_POWER && request->work > 0);
    JvFunction f = {request->power, jv_complex_to_double(c)};
    traps->request = *request;
    jv_complex_copy(&traps->c, c);
    traps->stage = JV_TRAPS_SEARCHING;
    traps->orbit = jv_critical_start(f);
    traps->trap = (JvTrap){0};
    traps->has_gate = traps->dust = traps->needs_double = traps->needs_digits = traps->cut_short =
        false;
    traps->passage = (JvPassage){0};
    traps->sensitivity = INFINITY;
    traps->slowest_cycle = 0;
    traps->first = (JvResonance){0};
}

static void measure_rim(JvTraps *traps, const JvCycle *cycle, int petals) {
    traps->rim = start_rim(traps->orbit.f, traps->orbit.gate, cycle, petals);
    traps->stage = JV_TRAPS_MEASURING;
}

// The cycle is either the gate's own, at v = 0, or the one at v = a. Near either of them, v changes
// at the rate v (a - v), which draws in a disc of radius |Re a|.
static void trap_in_gate(JvTraps *traps, const JvCycle *cycle, double complex v) {
    JvGate *gate = &traps->gate;
    double complex a = traps->resonance.a;
    bool own = cabs(v) < cabs(a) / 2;
    double drawn_in = fmax(0, -(double)cycle->growth * (own ? gate->petals * gate->petals : 1));
    gate->trap = jv_pair(own ? 0 : v);
    gate->trap_has_petals = !own;
    gate->section = own ? creal(a) : 0;
    gate->lands_on_section = drawn_in < cabs(a) / 8;
    traps->trap = (JvTrap){.period = cycle->period};
    measure_rim(traps, cycle, own ? gate->petals : 1);
    traps->rim.radius = drawn_in / 2;
    traps->rim.done = !gate->lands_on_section;
}

// A disc that allows for float's rounding serves every arithmetic, so the interior looks the same
// in each.
static void trap_in_plane(JvTraps *traps, const JvCycle *cycle) {
    bool quick = cycle->growth < -fmin((double)cycle->period / QUICK_SETTLING, 0.1);
    traps->trap = jv_cycle_trap(traps->orbit.f, cycle, FLT_EPSILON);
    if (!traps->trap.period) {
        traps->needs_double |= !quick;
        traps->trap = jv_cycle_trap(traps->orbit.f, cycle, DBL_EPSILON);
    }
    traps->stage = JV_TRAPS_FOUND;
    if (quick)
        return;
    traps->trap = (JvTrap){jv_pair(cycle->point), traps->trap.radius, cycle->period, 0};
    measure_rim(traps, cycle, 0);
    traps->rim.radius = traps->trap.radius;
}

static void take_trap(JvTraps *traps, const JvCycle *cycle) {
    traps->passage = passage_of(traps, true);
    // An error fades by the multiplier in each period, so those of all periods are a geometric
    // series.
    if (cycle->growth < 0)
        traps->sensitivity = traps->orbit.sensitivity / -expm1((double)cycle->growth);
    double complex z = cycle->point;
    bool in_gate = traps->orbit.gate && cycle->period <= traps->gate.period * traps->gate.petals;
    for (int n = 0; in_gate && n < cycle->period; n++, z = jv_function_value(traps->orbit.f, z)) {
        if (jv_gate_holds(&traps->gate, z)) {
            trap_in_gate(traps, cycle, jv_gate_v(&traps->gate, z));
            return;
        }
    }
    trap_in_plane(traps, cycle);
}

// The cycle at v = a in a gate has a gate of its own, which is part of the first and about as slow.
// So a later gate must be much slower to take the place of an earlier one. Returns whether this
// cycle gave a new gate.
static bool take_gate(JvTraps *traps, const JvCycle *cycle) {
    JvResonance resonance = jv_gate_resonance(cycle, traps->request.jumps);
    JvGate gate;
    if (resonance.petals == 0 ||
        (traps->has_gate && resonance.passage < 16 * traps->resonance.passage) ||
        !jv_gate_make(&gate, traps->orbit.f, cycle, resonance, traps->request.jumps))
        return false;
    traps->gate = gate;
    traps->resonance = resonance;
    traps->has_gate = traps->needs_double = true;
    traps->orbit.gate = &traps->gate;
    return true;
}

static bool is_nearly_neutral(const JvCycle *cycle) {
    return cycle->period <= LONGEST_REFINED_PERIOD &&
           (fabsl(cycle->growth) < NEARLY_NEUTRAL + 16 * sqrt(cycle->noise) ||
            jv_gate_resonance(cycle, true).petals > 0);
}

static bool repels(const JvCycle *cycle) {
    return cycle->growth * JV_MAX_ITERATIONS / cycle->period > MOST_DRIFT;
}

// Rounding disturbs this cycle so much that we trust only a disc whose proof allows for the
// rounding. If there is no such disc, the reference orbits have to prove which pixels are inside.
static void take_noisy_cycle(JvTraps *traps, const JvCycle *cycle) {
    traps->needs_digits = true;
    traps->trap = jv_cycle_trap(traps->orbit.f, cycle, DBL_EPSILON);
    if (traps->trap.period)
        traps->stage = JV_TRAPS_FOUND;
}

static void examine(JvTraps *traps, JvCycle cycle) {
    const JvTrapRequest *request = &traps->request;
    if (cycle.noise > MOST_NOISE) {
        take_noisy_cycle(traps, &cycle);
        return;
    }
    if (is_nearly_neutral(&cycle) && !jv_cycle_refine(&cycle, request->power, &traps->c))
        return;
    note_resonance(traps, &cycle);
    traps->slowest_cycle = fmax(traps->slowest_cycle, cycle.period / fabs((double)cycle.growth));
    bool new_gate = is_nearly_neutral(&cycle) && take_gate(traps, &cycle);
    if (new_gate && traps->resonance.parabolic) {
        traps->trap = (JvTrap){.period = cycle.period * traps->gate.petals};
        traps->stage = JV_TRAPS_FOUND;
        return;
    }
    if (new_gate && repels(&cycle)) {
        double complex start = jv_gate_z(&traps->gate, traps->resonance.a);
        if (!jv_cycle_find(&cycle, traps->orbit.f, start, cycle.period * traps->gate.petals,
                           &traps->orbit.search_work) ||
            !jv_cycle_refine(&cycle, request->power, &traps->c))
            return;
    }
    if (!repels(&cycle))
        take_trap(traps, &cycle);
}

static void search(JvTraps *traps) {
    JvCriticalOrbit *orbit = &traps->orbit;
    long pause = orbit->work + orbit->search_work + WORK_IN_SLICE;
    while (traps->stage == JV_TRAPS_SEARCHING && orbit->work + orbit->search_work < pause) {
        JvCycle cycle;
        traps->cut_short = orbit->work >= traps->request.work / 8;
        if (jv_critical_has_escaped(orbit) || traps->cut_short || jv_critical_is_lost(orbit))
            conclude_without_trap(traps, orbit);
        else if (jv_critical_search(orbit, &cycle))
            examine(traps, cycle);
    }
}

static void measure(JvTraps *traps) {
    JvRim *rim = &traps->rim;
    long work = rim->orbit.work + WORK_IN_SLICE;
    advance_rim(rim, work < traps->request.work ? work : traps->request.work);
    if (jv_critical_has_escaped(&rim->orbit)) {
        conclude_without_trap(traps, &rim->orbit);
    } else if (rim->done || rim->orbit.work >= traps->request.work) {
        traps->cut_short = !rim->done;
        traps->stage = JV_TRAPS_FOUND;
        if (rim->petals)
            traps->gate.trap_norm = rim->radius * rim->radius;
        else
            traps->trap.radius = rim->radius;
    }
}

bool jv_traps_advance(JvTraps *traps) {
    if (traps->stage == JV_TRAPS_SEARCHING)
        search(traps);
    if (traps->stage == JV_TRAPS_MEASURING)
        measure(traps);
    return traps->stage == JV_TRAPS_FOUND;
}

bool jv_traps_hold(const JvTraps *traps, double complex z) {
    const double well_inside = 0.98;
    const JvTrap *trap = &traps->trap;
    const JvGate *gate = &traps->gate;
    return jv_norm(z - jv_complex(trap->center)) < well_inside * trap->radius * trap->radius ||
           (traps->has_gate && jv_gate_holds(gate, z) && jv_gate_traps(gate, z));
}
