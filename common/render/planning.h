// What the stages of planning share. Each stage does a bounded piece of work and names the next,
// so planning can stop anywhere and let input through.
//
//     start -> traps -> follow the centre -> limit.c: the limit -> trial.c: float or not -> done
//                             ^ '-> references, if double is not enough
#pragma once

#include "common/dynamics/base.h"
#include "common/dynamics/references.h"
#include "common/render/planner.h"
#include "common/render/probes.h"

typedef struct Stage Stage;
typedef Stage StageWork(JvPlanner *planner);

// The work is done once the reference orbits and the probes are ready. No work is the end.
struct Stage {
    StageWork *work;
};

struct JvPlanner {
    JvTraps traps;  // They are kept for as long as c stays.
    long trap_work; // What a finished picture spends on them.

    const JvScene *scene;
    bool draft;
    bool avoids_double; // The device is slow at it.
    JvPlan plan;
    Stage stage;
    JvError refusal;

    JvReferences references;
    bool perturbed; // The plan uses them.
    bool borrowed;  // They, the traps or the choice of float are good only for a draft.
    int drafts_on_trust;

    JvSpread spread;
    JvBase base;
    double complex z; // The centre's orbit, in double
    FloatExp delta;   // or else from the reference orbit's point m.
    int m;

    JvProbes probes;
    bool probing;
    double counts[JV_PROBES]; // In double.
};

// Runs the listed probes for at most this many moves each, and then `next`.
Stage jv_planning_probe(JvPlanner *planner, JvArithmetic arithmetic, int moves, double nudge,
                        StageWork *next);

Stage jv_planning_choose_limit(JvPlanner *planner);
Stage jv_planning_choose_arithmetic(JvPlanner *planner);

// Whether the dynamics are too slow for float, even as the distance from a reference orbit.
bool jv_planning_needs_double(const JvPlanner *planner);

// The last stage.
Stage jv_planning_settle(JvPlanner *planner, JvArithmetic arithmetic);

// How far rounding by `epsilon` moves the picture before the view is magnified, in pixels.
double jv_planning_pixels_lost(const JvPlanner *planner, double epsilon);
