// Takes orbits through a gate in a few hundred jumps, or finds that they are in its trap.
#pragma once

#include "common/kernel/doubles.h"

enum { MOST_JUMPS_IN_PASSAGE = 1024 };

// The caller sets the first four. In a lane that takes no steps, z and its slope are spoilt.
typedef struct {
    Precise z, slope;
    Ints room;   // The most steps that the lane may take.
    bool slopes; // Whether the slope is wanted.

    Ints steps, jumps;
    Reals clearance; // The least that |v - trap|^2 - trap_norm has been. Negative if trapped.
    Ints turns;      // The periods that take a trapped orbit to the first petal.
} Passage;

// A passage under way.
typedef struct {
    Precise u, v;
    Reals norm;   // |v|^2
    Ints ceiling; // The highest level that the lane may use.
} Jumper;

JV_INLINE Mask jumper_is_in_petal(const JvGate *gate, const Jumper *jumper) {
    const JvPetals *bounds = &gate->petal_bounds;
    Complex v = precise_rounded(jumper->v);
    return (v.re > (Real)bounds->ahead * jumper->norm) |
           (lanes_abs(v.im) > (Real)bounds->aside * jumper->norm + (Real)bounds->bend) |
           (jumper->norm * (Real)(bounds->behind * bounds->behind) < 1);
}

JV_INLINE void jumper_look(const JvGate *gate, Jumper *jumper, Passage *passage) {
    jumper->v = precise_power(jumper->u, gate->petals);
    jumper->norm = precise_norm_less(jumper->v, 0);
    Reals clearance = precise_norm_less(precise_less_pair(jumper->v, gate->trap), gate->trap_norm);
    if (gate->petal_bounds.ahead > 0)
        clearance = lanes_select(jumper_is_in_petal(gate, jumper), reals(-1), reals(1));
    passage->clearance =
        lanes_select(clearance < passage->clearance, clearance, passage->clearance);
}

JV_INLINE int gate_jump_length(const JvGate *gate, int level) {
    return gate->petals * gate->period << level;
}

JV_INLINE Mask jumper_fits(const JvGate *gate, const Jumper *jumper, const Passage *passage,
                           int level) {
    if (level >= gate->levels)
        return lanes_all(false);
    return (jumper->norm <= (Real)gate->jumps[level].norm) & (jumper->ceiling >= level) &
           (passage->room - passage->steps >= gate_jump_length(gate, level));
}

JV_INLINE Mask jumper_goes_on(const JvGate *gate, const Jumper *jumper, const Passage *passage) {
    return jumper_fits(gate, jumper, passage, 0) & (passage->clearance >= 0) &
           (passage->jumps < (Int)MOST_JUMPS_IN_PASSAGE);
}

// Of the lanes that would land at `u`, returns those that may. Only the shortest jump may cross the
// section, so a lane that would overshoot it tries the next level down.
JV_INLINE Mask jumper_may_land(const JvGate *gate, Jumper *jumper, Precise u, int level,
                               Mask lanes) {
    Mask crosses = lanes & (lanes_narrow(jumper->v.re - gate->section) > 0) &
                   (lanes_narrow(precise_power(u, gate->petals).re - gate->section) <= 0);
    jumper->ceiling =
        lanes_select_ints(crosses, ints(level > 0 ? level - 1 : gate->levels), jumper->ceiling);
    return level > 0 ? lanes & lanes_not(crosses) : lanes;
}

JV_INLINE void jumper_jump(const JvGate *gate, Jumper *jumper, Passage *passage, int level,
                           Mask lanes) {
    const JvPair *h = gate->jumps[level].h;
    Precise v = precise_only(jumper->v, lanes);
    Precise move = precise_multiply(jumper->u, precise_series_in_fours(h, JV_JUMP_TERMS, v));
    passage->jumps = lanes_select_ints(lanes, passage->jumps + 1, passage->jumps);
    if (gate->lands_on_section)
        lanes = jumper_may_land(gate, jumper, precise_add(jumper->u, move), level, lanes);
    if (passage->slopes) {
        Precise growth = precise_series_in_fours(gate->jumps[level].growth, JV_JUMP_TERMS, v);
        passage->slope = precise_add(passage->slope,
                                     precise_multiply(passage->slope, precise_only(growth, lanes)));
    }
    jumper->u = precise_add(jumper->u, precise_only(move, lanes));
    passage->steps += lanes_select_ints(lanes, ints(gate_jump_length(gate, level)), ints(0));
    jumper_look(gate, jumper, passage);
}

// Each lane takes the longest jump that fits. Those grow as it goes in, and shrink as it comes out.
// So we go up and down the levels, and the lanes that jump together all read the same series.
JV_INLINE void jumper_run(const JvGate *gate, Jumper *jumper, Passage *passage, Mask lanes) {
    int way = 1;
    for (int level = 0; lanes_go_on(lanes & jumper_goes_on(gate, jumper, passage)); level += way) {
        for (;;) {
            Mask here = lanes & jumper_goes_on(gate, jumper, passage) &
                        jumper_fits(gate, jumper, passage, level) &
                        lanes_not(jumper_fits(gate, jumper, passage, level + 1));
            if (!lanes_go_on(here))
                break;
            jumper_jump(gate, jumper, passage, level, here);
        }
        way = level == 0 ? 1 : level >= gate->levels - 1 ? -1 : way;
    }
}

// A period turns u by the multiplier, and the first petal lies along the positive real axis.
JV_INLINE Ints gate_turns_to_first_petal(const JvGate *gate, Precise u) {
    Ints turns = ints(0);
    Reals farthest = lanes_narrow(u.re);
    for (int i = 1; i < gate->petals; i++) {
        u = precise_multiply(u, precise_constant(gate->multiplier));
        Mask farther = lanes_narrow(u.re) > farthest;
        turns = lanes_select_ints(farther, ints(i), turns);
        farthest = lanes_select(farther, lanes_narrow(u.re), farthest);
    }
    return turns;
}

// Gives x s(x), for the series s of a change of coordinate, and takes the slope along.
JV_INLINE Precise gate_convert(const JvGate *gate, const JvPair *series, Precise x,
                               Passage *passage) {
    if (passage->slopes)
        passage->slope =
            precise_multiply(passage->slope, precise_series_slope(series, gate->terms, x));
    return precise_multiply(x, precise_series(series, gate->terms, x));
}

// For lanes that are in the gate's disc. The others must hold a finite z.
JV_OUTLINE void gate_pass(const JvGate *gate, Passage *passage, Mask lanes) {
    Precise x = precise_multiply(precise_only(precise_less_pair(passage->z, gate->center), lanes),
                                 precise_constant(gate->per_scale));
    passage->steps = passage->jumps = passage->turns = ints(0);
    passage->clearance = reals(INFINITY);
    Jumper jumper;
    jumper.u = gate_convert(gate, gate->to_normal, x, passage);
    jumper.ceiling = ints(gate->levels);
    jumper_look(gate, &jumper, passage);
    jumper_run(gate, &jumper, passage, lanes);
    if (gate->trap_has_petals && lanes_go_on(lanes & (passage->clearance < 0)))
        passage->turns = gate_turns_to_first_petal(gate, jumper.u);
    if (!lanes_go_on(passage->steps > 0))
        return;
    x = gate_convert(gate, gate->from_normal, jumper.u, passage);
    passage->z = precise_add_pair(precise_multiply(x, precise_constant(gate->scale)), gate->center);
}
