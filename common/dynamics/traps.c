// Follows the orbit of 0 in search of cycles. One that is nearly parabolic gives the gate, and one
// that does not repel gives the trap.
#include "common/dynamics/traps.h"

#include <float.h>

#include "common/scene/complex.h"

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

// Orbits crawl between the pieces of dust if a cycle has an `a` below the first of these, and do
// not if it is above the second.
constexpr double SLOW_A = 0.3;
constexpr double QUICK_A = 0.48;

static void note_resonance(JvTraps *traps, const JvCycle *cycle) {
    for (JvConvergent near = jv_convergent_first(cycle->turn);
         near.q <= JV_MOST_PETALS && traps->first.petals == 0; near = jv_convergent_next(near))
        if (cabs(jv_resonance_at(cycle, near).a) < QUICK_A)
            traps->first = jv_resonance_at(cycle, near);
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
    // If the orbit of 0 takes one passage, its own count is the best measure of it.
    if (traps->dust && jv_critical_count(*orbit) < 1.5 * traps->passage.steps)
        traps->passage.steps = jv_critical_count(*orbit);
    traps->gate.lands_on_section = false;
    traps->stage = JV_TRAPS_FOUND;
}

void jv_traps_start(JvTraps *traps, const JvTrapOrder *order) {
    JvMap map = {order->power, jv_complex_to_double(&order->c)};
    traps->order = *order;
    traps->stage = JV_TRAPS_SEARCHING;
    traps->orbit = jv_critical_start(map);
    traps->trap = (JvTrap){0};
    traps->has_gate = traps->dust = traps->needs_double = traps->needs_digits = traps->cut_short =
        false;
    traps->passage = (JvPassage){0};
    traps->first = (JvResonance){0};
}

static void measure_rim(JvTraps *traps, const JvCycle *cycle, int petals) {
    traps->rim = jv_rim_start(traps->orbit.map, traps->orbit.gate, cycle, petals);
    traps->stage = JV_TRAPS_MEASURING;
}

// The cycle is the gate's own, at v = 0, or the one that v = a stands for. Near either, v moves as
// v (a - v) says, which draws in a disc of radius |Re a|.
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

static JvTrap disc_about(const JvTraps *traps, const JvCycle *cycle, double epsilon) {
    JvFate fate = {JV_FATE_ATTRACTED, 0, cycle->period, cycle->point, cycle->multiplier};
    return jv_critical_trap(traps->orbit.map.power, traps->orbit.map.c, &fate, epsilon);
}

// A disc that allows for float's rounding serves every arithmetic, so the interior looks the same
// in each.
static void trap_in_plane(JvTraps *traps, const JvCycle *cycle) {
    bool quick = cycle->growth < -fmin((double)cycle->period / QUICK_SETTLING, 0.1);
    traps->trap = disc_about(traps, cycle, FLT_EPSILON);
    if (!traps->trap.period) {
        traps->needs_double |= !quick;
        traps->trap = disc_about(traps, cycle, DBL_EPSILON);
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
    double complex z = cycle->point;
    bool in_gate = traps->orbit.gate && cycle->period <= traps->gate.period * traps->gate.petals;
    for (int n = 0; in_gate && n < cycle->period; n++, z = jv_map_step(traps->orbit.map, z)) {
        if (jv_gate_holds(&traps->gate, z)) {
            trap_in_gate(traps, cycle, jv_gate_v(&traps->gate, z));
            return;
        }
    }
    trap_in_plane(traps, cycle);
}

// The cycle that a gate's v = a stands for has a gate too, which is part of the first and about as
// slow. So a later gate must be much slower to take the place of an earlier one.
static bool take_gate(JvTraps *traps, const JvCycle *cycle) {
    JvResonance resonance = jv_gate_resonance(cycle, traps->order.jumps);
    JvGate gate;
    if (resonance.petals == 0 ||
        (traps->has_gate && resonance.passage < 16 * traps->resonance.passage) ||
        !jv_gate_make(&gate, traps->orbit.map, cycle, resonance, traps->order.jumps))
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

// Only a disc whose proof allows for the rounding can be trusted. Without one, the reference orbits
// have to prove the inside.
static void take_noisy_cycle(JvTraps *traps, const JvCycle *cycle) {
    traps->needs_digits = true;
    traps->trap = disc_about(traps, cycle, DBL_EPSILON);
    if (traps->trap.period)
        traps->stage = JV_TRAPS_FOUND;
}

static void examine(JvTraps *traps, JvCycle cycle) {
    const JvTrapOrder *order = &traps->order;
    if (cycle.noise > MOST_NOISE) {
        take_noisy_cycle(traps, &cycle);
        return;
    }
    if (is_nearly_neutral(&cycle) && !jv_cycle_refine(&cycle, order->power, &order->c))
        return;
    note_resonance(traps, &cycle);
    bool new_gate = is_nearly_neutral(&cycle) && take_gate(traps, &cycle);
    if (new_gate && traps->resonance.parabolic) {
        traps->trap = (JvTrap){.period = cycle.period * traps->gate.petals};
        traps->stage = JV_TRAPS_FOUND;
        return;
    }
    if (new_gate && repels(&cycle)) {
        double complex start = jv_gate_z(&traps->gate, traps->resonance.a);
        if (!jv_cycle_find(&cycle, traps->orbit.map, start, cycle.period * traps->gate.petals,
                           &traps->orbit.search_work) ||
            !jv_cycle_refine(&cycle, order->power, &order->c))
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
        traps->cut_short = orbit->work >= traps->order.work / 8;
        if (jv_critical_has_escaped(orbit) || traps->cut_short || jv_critical_is_lost(orbit))
            conclude_without_trap(traps, orbit);
        else if (jv_critical_search(orbit, &cycle))
            examine(traps, cycle);
    }
}

static void measure(JvTraps *traps) {
    JvRim *rim = &traps->rim;
    long work = rim->orbit.work + WORK_IN_SLICE;
    jv_rim_advance(rim, work < traps->order.work ? work : traps->order.work);
    if (jv_critical_has_escaped(&rim->orbit)) {
        conclude_without_trap(traps, &rim->orbit);
    } else if (rim->done || rim->orbit.work >= traps->order.work) {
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
