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
    JvSheet sheet;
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
} Frame;

JV_INLINE Complex complex_constant(Constant z) {
    return complex_of(reals(z.re), reals(z.im));
}

static inline Constant frame_constant(JvPair point) {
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
    shading->center = frame_constant(plan->center);
    shading->step.re = (Real)ldexp(plan->grid.step.re, plan->grid.exponent);
    shading->step.im = (Real)ldexp(plan->grid.step.im, plan->grid.exponent);
}

static inline void frame_prepare(Frame *frame, const JvJob *job) {
    const JvPlan *plan = &job->plan;
    frame->sheet = job->sheet;
    frame->power = plan->power;
    // Where every move is a step, the two bounds are one.
    bool only_steps = !PERTURBED && !plan->gate.table;
    frame->most_moves = plan->most_moves;
    frame->limit =
        only_steps && plan->most_moves < plan->iterations ? plan->most_moves : plan->iterations;
    frame->outlasting_is_inside = plan->outlasting_is_inside && frame->limit == plan->iterations;
    frame->c = frame_constant(plan->c);
    frame->half_c_im = frame->c.im / 2;
    frame->middle.re = (Real)(plan->grid.width - 1) / 2;
    frame->middle.im = (Real)(plan->grid.height - 1) / 2;
    frame->center = frame_constant(plan->grid.center);
    frame->step = frame_constant(plan->grid.step);
    frame->exponent = plan->grid.exponent;
    frame->bailout_norm = (Real)(plan->bailout * plan->bailout);
    frame->comes_back =
        plan->set == JV_SET_JULIA &&
        hypot(plan->c.re, plan->c.im) > pow(plan->bailout, plan->power) - plan->bailout;
    frame->trap = frame_constant(plan->trap.center);
    // The disc is made smaller by as much as rounding may move its centre and the orbit.
    double rounding = ldexp(hypot(plan->trap.center.re, plan->trap.center.im), 1 - MANTISSA_BITS);
    frame->trap_norm = (Real)pow(fmax(0, plan->trap.radius - rounding), 2);
    frame->period = plan->trap.period;
    frame->gate = frame_constant(plan->gate.center);
    frame->gate_norm = (Real)(plan->gate.radius * plan->gate.radius);
    frame->gate_table = plan->gate.table;
    bool slopes = plan->shading.coloring == JV_COLORING_DISTANCE || plan->shading.outline;
    frame->line_width = (Real)(slopes ? plan->shading.line_width : 0);
    frame->orbits = plan->orbits;
    shading_prepare(&frame->shading, plan);
    for (int i = 0; i < job->sheet.samples; i++)
        frame->offsets[i] = frame_constant(job->offsets[i]);
}

// False also for a z that has overflowed to infinity or NaN.
JV_INLINE Mask frame_bounds(const Frame *frame, Complex z) {
    return complex_norm(z) <= frame->bailout_norm;
}

JV_INLINE bool frame_has_trap(const Frame *frame, Variant variant) {
    return !variant.mandelbrot && frame->period > 0;
}

JV_INLINE Reals frame_norm_from_trap(const Frame *frame, Complex z) {
    return complex_norm(complex_of(z.re - frame->trap.re, z.im - frame->trap.im));
}

JV_INLINE Mask frame_traps(const Frame *frame, Complex z) {
    return frame_norm_from_trap(frame, z) < frame->trap_norm;
}

JV_INLINE bool frame_has_gate(const Frame *frame, Variant variant) {
    return !variant.square && !variant.mandelbrot && frame->gate_table;
}

JV_INLINE Mask frame_gate_holds(const Frame *frame, Complex z) {
    return complex_norm(complex_of(z.re - frame->gate.re, z.im - frame->gate.im)) <
           frame->gate_norm;
}

JV_INLINE bool frame_has_slopes(const Frame *frame, Variant variant) {
    return !variant.square && !variant.metered && frame->line_width != 0;
}

JV_INLINE int frame_power(const Frame *frame, Variant variant) {
    return variant.square ? 2 : frame->power;
}
