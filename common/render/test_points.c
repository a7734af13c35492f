// Iterates the test points, and from their counts chooses the iteration limit and the arithmetic.
#include "common/render/test_points.h"

#include "common/dynamics/numbers.h"

// The grid is a square that is 3 radii across, which is nearly the size of a wide picture. It is
// turned and shifted a little, so that no point lies on an axis or opposite another point.
constexpr double CELL_RADII = 3.0 / JV_TEST_GRID_SIDE;
static const JvPair TURN = {0.99, 0.141};
static const JvPair SHIFT = {0.31, 0.17};

// The directions in which the precision check moves a point.
static const JvPair NUDGES[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

bool jv_test_points_open(JvTestPoints *points, JvError *error) {
    JvDeviceFacts facts;
    points->stage = JV_TEST_IDLE;
    points->cpu = jv_cpu_backend.open(&(JvMachine){.threads = 1}, &facts, error);
    return points->cpu != nullptr;
}

void jv_test_points_close(JvTestPoints *points) {
    if (points->cpu)
        jv_cpu_backend.close(points->cpu);
}

// Lists all the points, and makes a plan that has them in place of the picture's pixels.
static void lay_out_grid(JvTestPoints *points, const JvPlan *plan, int most_moves) {
    JvPlan *own = &points->dispatch.plan;
    *own = *plan;
    own->kernel = JV_KERNEL_TUNED;
    own->most_moves = most_moves;
    own->grid.width = own->grid.height = JV_TEST_GRID_SIDE;
    own->grid.step =
        jv_pair(CELL_RADII * jv_times(jv_complex(plan->grid.radius), jv_complex(TURN)));
    own->shading.coloring = JV_COLORING_SMOOTH;
    points->picture_side = fmin(plan->grid.width, plan->grid.height);
    points->listed = JV_TEST_POINTS;
    for (int i = 0; i < JV_TEST_POINTS; i++)
        points->list[i] = JV_LIST_ENTRY(i % JV_TEST_GRID_SIDE, i / JV_TEST_GRID_SIDE);
}

static void start_counting(JvTestPoints *points, JvTestStage stage, JvArithmetic arithmetic) {
    assert(points->listed > 0);
    JvDispatch *dispatch = &points->dispatch;
    dispatch->plan.arithmetic = arithmetic;
    dispatch->tile = (JvTile){
        .columns = points->listed,
        .rows = 1,
        .samples = 1,
        .list = points->list,
        .output = JV_OUTPUT_COUNTS,
        .results = points->counts,
        .pitch = points->listed,
        .marks_undecided = true,
    };
    JvPair nudge = stage == JV_TEST_NUDGED ? NUDGES[points->nudges_done] : (JvPair){0, 0};
    double cells = JV_NUDGE_PIXELS * 2 / points->picture_side / CELL_RADII;
    dispatch->offsets[0] = (JvPair){SHIFT.re + cells * nudge.re, SHIFT.im + cells * nudge.im};
    points->stage = stage;
    points->fresh = true;
}

// Returns whether the counts are ready.
static bool keep_counting(JvTestPoints *points, double seconds) {
    JvCost cost = {0};
    JvError unused; // The CPU back end cannot fail to draw.
    JvProgress progress =
        jv_cpu_backend.draw(points->cpu, &points->dispatch, points->fresh, seconds, &cost, &unused);
    points->fresh = false;
    return progress == JV_PROGRESS_DONE;
}

// The limit choice

enum { LOWEST_LIMIT = 2048, HEADROOM = 4 };

void jv_limit_choice_start(JvTestPoints *points, const JvPlan *plan) {
    assert(plan->arithmetic == JV_ARITHMETIC_DOUBLE || plan->orbits.points);
    lay_out_grid(points, plan, JV_SIMPLE_KERNEL_LIMIT);
    start_counting(points, JV_TEST_LIMIT, plan->arithmetic);
}

// A limit is high enough when at most one point needs more than a quarter of it.
int jv_limit_choice_advance(JvTestPoints *points, double seconds) {
    assert(points->stage == JV_TEST_LIMIT);
    if (!keep_counting(points, seconds))
        return 0;
    points->stage = JV_TEST_IDLE;
    double highest = 0, second = 0;
    for (int i = 0; i < JV_TEST_POINTS; i++) {
        double count = isfinite(points->counts[i]) ? points->counts[i] : 0;
        second = fmax(second, fmin(highest, count));
        highest = fmax(highest, count);
    }
    double least = fmax(fmax(LOWEST_LIMIT, 2 * points->dispatch.plan.shading.palette_origin),
                        HEADROOM * second);
    return (int)fmin(exp2(ceil(log2(least))), JV_SIMPLE_KERNEL_LIMIT);
}

// The precision check
//
// It counts the points in double and in float, and compares. That finds rounding errors of every
// kind: in the grid, in c, and in an orbit that passes near 0.

enum {
    CHECK_MOVES = 16384, // The check leaves a point undecided after this many moves.
    // The check says nothing about undecided points. If there are more than a few, float is trusted
    // only up to this iteration limit.
    FLOAT_TRUSTED_LIMIT = 65536,
    FEW_POINTS = 4,
};

// The count of an undecided point is NaN. Here it is taken as a point that does not escape.
static bool counts_differ(double a, double b, double by) {
    return fabs((isnan(a) ? INFINITY : a) - (isnan(b) ? INFINITY : b)) > by;
}

static JvArithmetic after_double(JvTestPoints *points) {
    int undecided = 0;
    for (int i = 0; i < JV_TEST_POINTS; i++) {
        points->double_counts[i] = points->counts[i];
        undecided += isnan(points->counts[i]) != 0;
    }
    if (undecided > FEW_POINTS && points->dispatch.plan.iterations > FLOAT_TRUSTED_LIMIT)
        return JV_ARITHMETIC_DOUBLE;
    start_counting(points, JV_TEST_FLOAT, JV_ARITHMETIC_FLOAT);
    return JV_ARITHMETIC_AUTO;
}

// Keeps only the points whose new count differs from the one in double, or else only the others.
static void keep_points(JvTestPoints *points, bool differing, double by) {
    int kept = 0;
    for (int i = 0; i < points->listed; i++) {
        if (counts_differ(points->counts[i], points->double_counts[i], by) == differing) {
            points->list[kept] = points->list[i];
            points->double_counts[kept++] = points->double_counts[i];
        }
    }
    points->listed = kept;
}

// Float is wrong at a point if it changes the count although no tiny nudge does. Where a tiny nudge
// does change it, any count is as good as another. One wrong point is allowed.
static JvArithmetic try_next_nudge(JvTestPoints *points) {
    if (points->listed <= 1)
        return JV_ARITHMETIC_FLOAT;
    if (points->nudges_done == sizeof NUDGES / sizeof *NUDGES)
        return JV_ARITHMETIC_DOUBLE;
    start_counting(points, JV_TEST_NUDGED, JV_ARITHMETIC_DOUBLE);
    return JV_ARITHMETIC_AUTO;
}

static JvArithmetic after_float(JvTestPoints *points) {
    keep_points(points, true, 0.25);
    points->nudges_done = 0;
    return try_next_nudge(points);
}

static JvArithmetic after_nudge(JvTestPoints *points) {
    keep_points(points, false, 0.125);
    points->nudges_done++;
    return try_next_nudge(points);
}

void jv_precision_check_start(JvTestPoints *points, const JvPlan *plan) {
    assert(plan->arithmetic == JV_ARITHMETIC_AUTO && plan->iterations != JV_AUTO);
    lay_out_grid(points, plan, CHECK_MOVES);
    start_counting(points, JV_TEST_DOUBLE, JV_ARITHMETIC_DOUBLE);
}

JvArithmetic jv_precision_check_advance(JvTestPoints *points, double seconds) {
    assert(points->stage >= JV_TEST_DOUBLE);
    if (!keep_counting(points, seconds))
        return JV_ARITHMETIC_AUTO;
    JvTestStage finished = points->stage;
    points->stage = JV_TEST_IDLE;
    switch (finished) {
    case JV_TEST_DOUBLE: return after_double(points);
    case JV_TEST_FLOAT: return after_float(points);
    default: return after_nudge(points);
    }
}
