// Decides what a kernel has to do for a dispatch: how often it tests for escape, and which features
// it needs.
#pragma once

#include <math.h>

#include "common/kernel/plan.h"

// Far from 0, a step only raises |z| to its power, so the smooth count can be worked out from any z
// there. A kernel therefore need not find the first z past the bailout. It takes a stride of
// several steps for each test, and stops at the first z that it finds past the escape radius.
typedef struct {
    int steps;
    double escape_radius;
} JvStride;

enum { JV_SQUARE_STRIDE = 4, JV_GENERAL_STRIDE = 2 };
constexpr int JV_LOWEST_STRIDED_LIMIT = 128;

// Whether the colouring can do without the first z past the bailout, and the number of its step.
static inline bool jv_coloring_allows_strides(JvColoring coloring) {
    return coloring == JV_COLORING_SMOOTH || coloring == JV_COLORING_DISTANCE ||
           coloring == JV_COLORING_BOOK;
}

// The stride is one step, and the radius is the bailout, if the picture needs the exact step or if
// a longer stride would change a count by over 0.004.
static inline JvStride jv_plan_stride(const JvPlan *plan) {
    // From these radii, for each power, a stride keeps |z|^2 within the range of a float.
    constexpr double RADII[] = {0, 0, 15, 120, 15, 5.7, 3.3, 2.4, 1.97};
    constexpr double MOST_ERROR = 0.004;
    JvStride exact = {1, plan->bailout};
    if (!jv_coloring_allows_strides(plan->shading.coloring) ||
        plan->arithmetic == JV_ARITHMETIC_PERTURBED || plan->trap.period > 0 || plan->gate.table ||
        plan->iterations < JV_LOWEST_STRIDED_LIMIT || plan->most_moves < JV_LOWEST_STRIDED_LIMIT)
        return exact;

    // The count falls by log_d(ln |z|), and treats the next step as z^d alone. Adding c changes the
    // logarithm of that by at most |c| / |z|^d, in a whole of d ln |z|. In the Mandelbrot plane,
    // an orbit that comes to the escape radius gradually has a |c| of about 2 at most.
    double c = plan->set == JV_SET_JULIA ? hypot(plan->c.re, plan->c.im) : 2;
    double radius = fmin(RADII[plan->power], plan->bailout);
    double next = pow(radius, plan->power);
    double error = c / next / (plan->power * log(radius)) / log((double)plan->power);

    // In the Mandelbrot plane z_1 is c, and is not tested. So no c in the view may be too large.
    const JvGrid *grid = &plan->grid;
    double farthest = hypot(grid->center.re, grid->center.im) +
                      hypot(grid->step.re, grid->step.im) * hypot(grid->width, grid->height) / 2;
    if (error > MOST_ERROR ||
        (plan->set == JV_SET_MANDELBROT && farthest > fmin(next / 2, plan->bailout)))
        return exact;
    JvStride stride = {plan->power == 2 ? JV_SQUARE_STRIDE : JV_GENERAL_STRIDE, radius};
    return stride;
}

// What a dispatch may need of a kernel, beyond the smooth count of z^2 + c in the Julia plane.
enum {
    JV_FEATURE_MANDELBROT = 1 << 0,
    JV_FEATURE_GENERAL = 1 << 1, // Any power, any colouring and any stride.
    JV_FEATURE_TRAP = 1 << 2,
    JV_FEATURE_DERIVATIVE = 1 << 3,
    JV_FEATURE_GATE = 1 << 4,
    JV_FEATURE_COUNTERS = 1 << 5,
    JV_FEATURE_LIST = 1 << 6, // The tile is a list of pixels.
};

static inline int jv_dispatch_features(const JvDispatch *dispatch) {
    const JvPlan *plan = &dispatch->plan;
    JvColoring coloring = plan->shading.coloring;
    bool trap = plan->trap.period > 0;
    bool square = plan->power == 2 && jv_coloring_allows_strides(coloring) &&
                  (plan->arithmetic == JV_ARITHMETIC_PERTURBED || trap ||
                   jv_plan_stride(plan).steps == JV_SQUARE_STRIDE);
    return (plan->set == JV_SET_MANDELBROT ? JV_FEATURE_MANDELBROT : 0) |
           (square ? 0 : JV_FEATURE_GENERAL) | (trap ? JV_FEATURE_TRAP : 0) |
           (jv_plan_wants_derivative(plan) ? JV_FEATURE_DERIVATIVE : 0) |
           (plan->gate.table ? JV_FEATURE_GATE : 0) |
           (jv_coloring_needs_counters(coloring) ? JV_FEATURE_COUNTERS : 0) |
           (dispatch->tile.list ? JV_FEATURE_LIST : 0);
}
