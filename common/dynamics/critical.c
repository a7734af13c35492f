// Follows the critical point, and finds its fate and the trap about the cycle that attracts it.
#include "common/dynamics/critical.h"

#include "common/dynamics/gates.h"
#include "common/kernel/gate.h"

enum { LONGEST_ORBIT = 1 << 15, WORK_OF_JUMP = 8, SEARCH_RATION = 64 };

JvCriticalOrbit jv_critical_start(JvMap map) {
    return (JvCriticalOrbit){.map = map,
                             .z = map.c,
                             .slope = 1,
                             .steps = 1,
                             .nearest = INFINITY,
                             .gate_clearance = INFINITY};
}

bool jv_critical_has_escaped(const JvCriticalOrbit *orbit) {
    return jv_norm(orbit->z) > 4 && jv_norm(orbit->z) > jv_norm(orbit->map.c);
}

static bool pass_gate(JvCriticalOrbit *orbit, int last) {
    Passage passage = {.z = {creal(orbit->z), cimag(orbit->z)},
                       .slope = {creal(orbit->slope), cimag(orbit->slope)},
                       .room = last - orbit->steps,
                       .slopes = orbit->slope != 0};
    gate_pass(orbit->gate, &passage, true);
    orbit->gate_clearance = fmin(orbit->gate_clearance, passage.clearance);
    orbit->work += WORK_OF_JUMP * (1 + passage.jumps);
    if (passage.steps == 0)
        return false;
    orbit->z = CMPLX(passage.z.re, passage.z.im);
    orbit->slope = CMPLX(passage.slope.re, passage.slope.im);
    orbit->steps += (int)passage.steps;
    return true;
}

void jv_critical_move(JvCriticalOrbit *orbit, int last) {
    if (orbit->gate && jv_gate_holds(orbit->gate, orbit->z) && pass_gate(orbit, last))
        return;
    orbit->slope = jv_times(orbit->slope, jv_map_slope(orbit->map, orbit->z));
    orbit->z = jv_map_step(orbit->map, orbit->z);
    orbit->steps++;
    orbit->work++;
}

// Once the slope is huge, z has nothing to do with c any more, and rounding decides where it goes.
bool jv_critical_is_lost(const JvCriticalOrbit *orbit) {
    return !(jv_norm(orbit->slope) < 1e300) || orbit->steps >= JV_MAX_ITERATIONS;
}

// An attracting cycle draws 0 nearer to itself than ever before at the step that is its period. The
// slope of the orbit up to there is a first guess at the multiplier. Near a parabolic point there
// is no end to such steps, so Newton's method has a ration.
bool jv_critical_search(JvCriticalOrbit *orbit, JvCycle *cycle) {
    double complex z = orbit->z;
    int steps = orbit->steps;
    bool record = jv_norm(z) < orbit->nearest;
    bool promising = record && jv_norm(jv_times(orbit->slope, jv_map_slope(orbit->map, z))) <
                                   JV_WORST_GUESS * JV_WORST_GUESS;
    if (record)
        orbit->nearest = jv_norm(z);
    jv_critical_move(orbit, JV_MAX_ITERATIONS);
    // The start is turned aside, since from a real one the method finds only real cycles.
    return promising && steps <= JV_MOST_MOVES &&
           orbit->search_work < SEARCH_RATION * (steps + 256L) &&
           jv_cycle_find(cycle, orbit->map, z * CMPLX(1, 0.05), steps, &orbit->search_work);
}

double jv_critical_count(JvCriticalOrbit orbit) {
    while (jv_norm(orbit.z) < 1e16)
        jv_critical_move(&orbit, INT32_MAX);
    return orbit.steps - log(log(jv_norm(orbit.z)) / log(4)) / log(orbit.map.power);
}

JvFate jv_critical_fate(int power, double complex c) {
    JvCriticalOrbit orbit = jv_critical_start((JvMap){power, c});
    while (orbit.steps <= LONGEST_ORBIT && !jv_critical_is_lost(&orbit)) {
        if (jv_critical_has_escaped(&orbit))
            return (JvFate){.kind = JV_FATE_ESCAPES, .steps = orbit.steps};
        JvCycle cycle;
        // Nearer to 1 than this, a double cannot tell attracting from neutral.
        if (jv_critical_search(&orbit, &cycle) && cycle.growth < -1e-6)
            return (JvFate){JV_FATE_ATTRACTED, 0, cycle.period, cycle.point, cycle.multiplier};
    }
    return (JvFate){.kind = JV_FATE_UNKNOWN};
}

// A step takes the disc of radius r about w into the disc of radius (|w| + r)^d - |w|^d about the
// image of w. Returns the radius that a period makes of `radius`.
static double disc_return(JvMap map, const JvFate *fate, double radius, double epsilon) {
    double complex w = fate->point;
    double c_size = cabs(map.c);
    double r = radius * (1 + 4 * epsilon) + epsilon * cabs(w);
    for (int i = 0; i < fate->period && r < 1; i++) {
        double size = sqrt(jv_norm(w));
        double reach = creal(jv_power(size + r, map.power));
        r = reach - creal(jv_power(size, map.power)) + 2 * map.power * epsilon * (reach + c_size);
        w = jv_map_step(map, w);
    }
    return r + cabs(w - fate->point);
}

JvTrap jv_critical_trap(int power, double complex c, const JvFate *fate, double epsilon) {
    JvMap map = {power, c};
    if (fate->kind != JV_FATE_ATTRACTED)
        return (JvTrap){0};
    double radius = 1;
    while (!(disc_return(map, fate, radius, epsilon) < radius)) {
        radius /= 2;
        if (radius < epsilon)
            return (JvTrap){0};
    }
    for (int halving = 1; halving <= 3; halving++) {
        double larger = radius * (1 + ldexp(1, -halving));
        if (disc_return(map, fate, larger, epsilon) < larger)
            radius = larger;
    }
    // The largest disc only just comes back. Half of it shrinks clearly, and so gives clear rings.
    double half_returns = disc_return(map, fate, radius / 2, epsilon);
    if (half_returns < radius / 2)
        radius /= 2;
    return (JvTrap){jv_pair(fate->point), radius, fate->period,
                    log2(radius / disc_return(map, fate, radius, epsilon))};
}
