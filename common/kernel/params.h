// A Job as a kernel reads it: converted to the kernel's own number type, once, on the host.
#pragma once

#include "common/kernel/logarithm.h"
#include "common/kernel/plan.h"
#include "common/kernel/step.h"

typedef struct {
    Real re, im;
} Constant;

// What is known when a kernel is compiled. Each variant is a kernel of its own.
typedef struct {
    bool square; // The power is 2, there is no gate, and the colour needs only the count.
    bool mandelbrot;
    bool metered; // The colour shows what meter.h counts.
} Variant;

// Gives `with(square, mandelbrot, metered, ...)` for the variant that the plan needs.
#define CHOOSE_VARIANT(with, plan, ...)                                           \
    ((plan).set == JV_SET_JULIA ? CHOOSE_IN_PLANE(with, plan, false, __VA_ARGS__) \
                                : CHOOSE_IN_PLANE(with, plan, true, __VA_ARGS__))
#define CHOOSE_IN_PLANE(with, plan, mandelbrot, ...)                         \
    (jv_plan_is_square(&(plan)) ? with(true, mandelbrot, false, __VA_ARGS__) \
     : jv_coloring_is_metered((plan).shading.coloring)                       \
         ? with(false, mandelbrot, true, __VA_ARGS__)                        \
         : with(false, mandelbrot, false, __VA_ARGS__))

// How long an orbit has been in a row of lanes, in steps, and how much of that a lane of the row
// spent waiting, on average.
typedef struct {
    Reals time, waiting;
} Meter;

// The constants of tone.h and shade.h. Logarithms are to base 2.
typedef struct {
    JvColoring coloring;
    JvColorMap colors;
    int base;
    Real lift, band_lift; // Added to n - base, to make it the count less the base.
    Real per_bailout, log_bailout_norm, per_log_power;
    Real count_shift;
    Real per_passage, kept, folded; // For dust.
    bool outline;
    Real per_period, log_trap_norm, per_log_shrinkage, fading; // For an interior that settles,
    Real glow;                                                 // and for any other.
    Constant center, step; // The grid in plain numbers, for that glow.
} Shading;

typedef struct {
    JvTile tile;
    int power, limit, most_moves;
    bool outlasting_is_inside;
    Constant c;
    // A GPU multiplies faster when what it adds is a constant and not in a register.
    Real half_c_im;
    Constant middle; // The column and row of the grid's centre.
    Constant center, step;
    int exponent;
    Real bailout_norm;
    bool comes_back; // An orbit may come back inside the bailout.
    Constant trap;
    Real trap_norm;
    int period; // Of the trap; 0 if there is none.
    Constant gate;
    Real gate_norm;
    const JvGate *gate_table;
    Real line_width; // Slopes are in this unit; 0 if they are not wanted.
    JvOrbitTables orbits;
    Shading shading;
    Constant offsets[JV_MAX_SAMPLES];
} KernelParams;

JV_INLINE Complex complex_constant(Constant z) {
    return complex_of(reals(z.re), reals(z.im));
}

static inline Constant params_constant(JvPair point) {
    Constant z = {(Real)point.re, (Real)point.im};
    return z;
}

// A slow passage is given the colours of PASSAGE_STEPS steps.
static inline void shading_prepare_dust(Shading *shading, JvPassage passage) {
    constexpr double PASSAGE_STEPS = 2;
    double per_step = passage.slowness > 0 ? 1 / passage.steps : 0;
    shading->per_passage = (Real)per_step;
    shading->kept = (Real)(1 - passage.slowness + passage.slowness * PASSAGE_STEPS * per_step);
    shading->folded = (Real)(passage.slowness * (passage.steps - PASSAGE_STEPS));
}

static inline void shading_prepare(Shading *shading, const JvPlan *plan) {
    double log_bailout_norm = 2 * log2(plan->bailout);
    double log_power = log2((double)plan->power);
    double base = plan->shading.base - plan->count_shift;
    shading->coloring = plan->shading.coloring;
    shading->colors = plan->shading.colors;
    shading->base = (int)base;
    double lift = shading->base - base;
    shading->lift = (Real)(lift + (log2(log_bailout_norm) + CRUDE_LOG2_BITS) / log_power);
    shading->band_lift = (Real)(lift - 0.5);
    shading->per_bailout = (Real)(1 / plan->bailout);
    shading->log_bailout_norm = (Real)log_bailout_norm;
    shading->per_log_power = (Real)(1 / log_power);
    shading->count_shift = (Real)plan->count_shift;
    shading->outline = plan->shading.outline;
    shading_prepare_dust(shading, plan->shading.passage);

    const JvTrap *trap = &plan->trap;
    bool settles = trap->shrinkage > 0;
    shading->per_period = (Real)(trap->period ? 1.0 / trap->period : 0);
    shading->log_trap_norm = (Real)(settles ? 2 * log2(trap->radius) : 0);
    shading->per_log_shrinkage = (Real)(settles ? 0.5 / trap->shrinkage : 0);
    shading->fading = (Real)(0.5 * fmin(trap->shrinkage, 1));
    shading->glow = (Real)plan->shading.glow;
    shading->center = params_constant(plan->center);
    shading->step.re = (Real)ldexp(plan->grid.step.re, plan->grid.exponent);
    shading->step.im = (Real)ldexp(plan->grid.step.im, plan->grid.exponent);
}

static inline void params_prepare(KernelParams *params, const JvDispatch *dispatch) {
    const JvPlan *plan = &dispatch->plan;
    params->tile = dispatch->tile;
    params->power = plan->power;
    // Where every move is a step, the two bounds are one.
    bool only_steps = !PERTURBED && !plan->gate.table;
    params->most_moves = plan->most_moves;
    params->limit =
        only_steps && plan->most_moves < plan->iterations ? plan->most_moves : plan->iterations;
    params->outlasting_is_inside = plan->outlasting_is_inside && params->limit == plan->iterations;
    params->c = params_constant(plan->c);
    params->half_c_im = params->c.im / 2;
    params->middle.re = (Real)(plan->grid.width - 1) / 2;
    params->middle.im = (Real)(plan->grid.height - 1) / 2;
    params->center = params_constant(plan->grid.center);
    params->step = params_constant(plan->grid.step);
    params->exponent = plan->grid.exponent;
    params->bailout_norm = (Real)(plan->bailout * plan->bailout);
    params->comes_back =
        plan->set == JV_SET_JULIA &&
        hypot(plan->c.re, plan->c.im) > pow(plan->bailout, plan->power) - plan->bailout;
    params->trap = params_constant(plan->trap.center);
    // The disc is made smaller by as much as rounding may move its centre and the orbit.
    double rounding = ldexp(hypot(plan->trap.center.re, plan->trap.center.im), 1 - MANTISSA_BITS);
    params->trap_norm = (Real)pow(fmax(0, plan->trap.radius - rounding), 2);
    params->period = plan->trap.period;
    params->gate = params_constant(plan->gate.center);
    params->gate_norm = (Real)(plan->gate.radius * plan->gate.radius);
    params->gate_table = plan->gate.table;
    bool slopes = plan->shading.coloring == JV_COLORING_DISTANCE || plan->shading.outline;
    params->line_width = (Real)(slopes ? plan->shading.line_width : 0);
    params->orbits = plan->orbits;
    shading_prepare(&params->shading, plan);
    for (int i = 0; i < dispatch->tile.samples; i++)
        params->offsets[i] = params_constant(dispatch->offsets[i]);
}

// False also for a z that has overflowed to infinity or NaN.
JV_INLINE Mask params_bounds(const KernelParams *params, Complex z) {
    return complex_norm(z) <= params->bailout_norm;
}

JV_INLINE bool params_has_trap(const KernelParams *params, Variant variant) {
    return !variant.mandelbrot && params->period > 0;
}

JV_INLINE Reals params_norm_from_trap(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->trap.re, z.im - params->trap.im));
}

JV_INLINE Mask params_traps(const KernelParams *params, Complex z) {
    return params_norm_from_trap(params, z) < params->trap_norm;
}

JV_INLINE bool params_has_gate(const KernelParams *params, Variant variant) {
    return !variant.square && !variant.mandelbrot && params->gate_table;
}

JV_INLINE Mask params_gate_holds(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->gate.re, z.im - params->gate.im)) <
           params->gate_norm;
}

JV_INLINE bool params_has_slopes(const KernelParams *params, Variant variant) {
    return !variant.square && !variant.metered && params->line_width != 0;
}

JV_INLINE int params_power(const KernelParams *params, Variant variant) {
    return variant.square ? 2 : params->power;
}
