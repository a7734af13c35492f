// Test points: a fixed grid of points in and around the view, which are iterated on the CPU before
// any pixel is drawn. The grid depends on the view alone, and not on the size of the picture.
//
// The points answer two questions for the planner, one at a time: how high the iteration limit must
// be, and whether float is precise enough.
#pragma once

#include "common/render/backend.h"

enum {
    JV_TEST_GRID_SIDE = 40,
    JV_TEST_POINTS = JV_TEST_GRID_SIDE * JV_TEST_GRID_SIDE,
};

constexpr double JV_NUDGE_PIXELS = 1.0 / 128; // How far the precision check moves a point.

typedef enum {
    JV_TEST_IDLE,
    JV_TEST_LIMIT,  // All points are being counted, to choose the limit.
    JV_TEST_DOUBLE, // The precision check counts all points in double,
    JV_TEST_FLOAT,  // then in float,
    JV_TEST_NUDGED, // and then, moved a little, those whose two counts differ.
} JvTestStage;

// Only test_points.c reads or changes these fields.
typedef struct {
    void *cpu; // What the CPU back end's `open` returned.
    JvTestStage stage;
    JvDispatch dispatch;
    bool fresh;                    // The back end has not started on the dispatch yet.
    double picture_side;           // The shorter side of the real picture, in pixels.
    int listed;                    // How many points are still of interest,
    uint32_t list[JV_TEST_POINTS]; // and which they are.
    int nudges_done;
    double counts[JV_TEST_POINTS];        // The latest count of list[i].
    double double_counts[JV_TEST_POINTS]; // The count of list[i] in double.
} JvTestPoints;

bool jv_test_points_open(JvTestPoints *points, JvError *error);
void jv_test_points_close(JvTestPoints *points); // It may be called after `open` has failed.

// Starts to choose an iteration limit for the simple kernels. The plan's arithmetic must be double,
// or else perturbed, with reference orbits that last until the limit is chosen.
void jv_limit_choice_start(JvTestPoints *points, const JvPlan *plan);

// Works for about `seconds`. Returns the limit, or 0 if there is more to do.
int jv_limit_choice_advance(JvTestPoints *points, double seconds);

// Starts to check whether float is enough for a plan for which double is known to be enough.
void jv_precision_check_start(JvTestPoints *points, const JvPlan *plan);

// Works for about `seconds`. Returns JV_ARITHMETIC_FLOAT or JV_ARITHMETIC_DOUBLE, or
// JV_ARITHMETIC_AUTO if there is more to do.
JvArithmetic jv_precision_check_advance(JvTestPoints *points, double seconds);
