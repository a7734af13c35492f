// The kernel parameters: a dispatch as a kernel reads it. The host converts it to the kernel's own
// number type, once.
#pragma once

#include "common/kernel/plan.h"
#include "common/kernel/step.h"

typedef struct {
    Real re, im;
} RealPair;

// What is known when a kernel is compiled. Each variant is compiled as a kernel of its own, with
// none of the code that only the others need.
typedef struct {
    bool square; // The power is 2, there is no gate, and the colour needs only the count.
    bool mandelbrot;
    bool counted; // The colour shows what the kernel did, so it keeps counters.
} Variant;

// A function that is JV_OUTLINE_ON_CPU is given its variant at run time. These two give it back a
// variant of which the compiler knows a part, so that it can compile the usual cases apart.
JV_INLINE Variant variant_square(bool mandelbrot) {
    Variant variant = {true, mandelbrot, false};
    return variant;
}

JV_INLINE Variant variant_general(bool mandelbrot, bool counted) {
    Variant variant = {false, mandelbrot, counted};
    return variant;
}

// Gives `with(square, mandelbrot, counted, ...)` for the variant that the plan needs.
#define CHOOSE_VARIANT(with, plan, ...)                                           \
    ((plan).set == JV_SET_JULIA ? CHOOSE_IN_PLANE(with, plan, false, __VA_ARGS__) \
                                : CHOOSE_IN_PLANE(with, plan, true, __VA_ARGS__))
#define CHOOSE_IN_PLANE(with, plan, mandelbrot, ...)                         \
    (jv_plan_is_square(&(plan)) ? with(true, mandelbrot, false, __VA_ARGS__) \
     : jv_coloring_needs_counters((plan).shading.coloring)                   \
         ? with(false, mandelbrot, true, __VA_ARGS__)                        \
         : with(false, mandelbrot, false, __VA_ARGS__))

// For the colouring `idle`: how many steps an orbit has spent in a group of lanes, and for how many
// of those the average lane of the group was waiting.
typedef struct {
    Reals time, waiting;
} Counters;

// The constants of coloring.h and shade.h. Logarithms are to base 2.
typedef struct {
    JvColoring coloring;
    JvColorTable colors;
    int palette_origin;
    Real lift, band_lift; // Makes n - palette_origin into the count less the exact origin.
    Real per_bailout, log_bailout_norm, per_log_power;
    Real count_shift;
    Real per_passage, kept, folded; // For dust.
    bool outline;
    Real per_period, log_trap_norm, per_log_shrinkage, fading; // For an interior that settles,
    Real glow;                                                 // and for any other.
    RealPair center, step; // The grid in plain numbers, for that glow.
} Shading;

typedef struct {
    JvTile tile;
    int power, limit, most_moves;
    bool outlasting_is_inside;
    RealPair c;
    // A GPU multiplies faster when what it adds is a constant and not in a register.
    Real half_c_im;
    RealPair middle; // The column and row of the grid's centre.
    RealPair center, step;
    int exponent;
    Real bailout_norm;
    bool comes_back; // An orbit may come back inside the bailout.
    RealPair trap;
    Real trap_norm;
    int period; // Of the trap; 0 if there is none.
    RealPair gate;
    Real gate_norm;
    const JvGate *gate_table;
    Real line_width; // The unit of derivatives; 0 if they are not wanted.
    JvOrbitTables orbits;
    Shading shading;
    RealPair offsets[JV_MAX_SAMPLES];
    JvGrid grid; // In double, for the book kernel.
} KernelParams;

// ---- On the host

static inline RealPair real_pair(JvPair point) {
    RealPair z = {(Real)point.re, (Real)point.im};
    return z;
}

// A slow passage is coloured as if it took only PASSAGE_STEPS steps.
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
    double origin = plan->shading.palette_origin - plan->count_shift;
    shading->coloring = plan->shading.coloring;
    shading->colors = plan->shading.colors;
    shading->palette_origin = (int)origin;
    double lift = shading->palette_origin - origin;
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
    shading->center = real_pair(plan->center);
    shading->step.re = (Real)ldexp(plan->grid.step.re, plan->grid.exponent);
    shading->step.im = (Real)ldexp(plan->grid.step.im, plan->grid.exponent);
}

static inline void params_prepare(KernelParams *params, const JvDispatch *dispatch) {
    const JvPlan *plan = &dispatch->plan;
    params->tile = dispatch->tile;
    params->power = plan->power;
    // With no BLA steps and no jumps, every move is a step, so the two limits are one.
    bool only_steps = !PERTURBED && !plan->gate.table;
    params->most_moves = plan->most_moves;
    params->limit =
        only_steps && plan->most_moves < plan->iterations ? plan->most_moves : plan->iterations;
    params->outlasting_is_inside = plan->outlasting_is_inside && params->limit == plan->iterations;
    params->c = real_pair(plan->c);
    params->half_c_im = params->c.im / 2;
    params->middle.re = (Real)(plan->grid.width - 1) / 2;
    params->middle.im = (Real)(plan->grid.height - 1) / 2;
    params->center = real_pair(plan->grid.center);
    params->step = real_pair(plan->grid.step);
    params->exponent = plan->grid.exponent;
    params->grid = plan->grid;
    params->bailout_norm = (Real)(plan->bailout * plan->bailout);
    params->comes_back =
        plan->set == JV_SET_JULIA &&
        hypot(plan->c.re, plan->c.im) > pow(plan->bailout, plan->power) - plan->bailout;
    params->trap = real_pair(plan->trap.center);
    // The disc is made smaller by as much as rounding may move its centre and the orbit.
    double rounding = ldexp(hypot(plan->trap.center.re, plan->trap.center.im), 1 - MANTISSA_BITS);
    params->trap_norm = (Real)pow(fmax(0, plan->trap.radius - rounding), 2);
    params->period = plan->trap.period;
    params->gate = real_pair(plan->gate.center);
    params->gate_norm = (Real)(plan->gate.radius * plan->gate.radius);
    params->gate_table = plan->gate.table;
    bool with_derivative = plan->shading.coloring == JV_COLORING_DISTANCE || plan->shading.outline;
    params->line_width = (Real)(with_derivative ? plan->shading.line_width : 0);
    params->orbits = plan->orbits;
    shading_prepare(&params->shading, plan);
    for (int i = 0; i < dispatch->tile.samples; i++)
        params->offsets[i] = real_pair(dispatch->offsets[i]);
}

// ---- In a kernel

JV_INLINE Complex complex_constant(RealPair z) {
    return complex_of(reals(z.re), reals(z.im));
}

// Whether z is within the bailout. That is false also if z has overflowed to infinity or NaN.
JV_INLINE Mask within_bailout(const KernelParams *params, Complex z) {
    return complex_norm(z) <= params->bailout_norm;
}

JV_INLINE bool params_has_trap(const KernelParams *params, Variant variant) {
    return !variant.mandelbrot && params->period > 0;
}

JV_INLINE Reals params_norm_from_trap(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->trap.re, z.im - params->trap.im));
}

JV_INLINE Mask within_trap(const KernelParams *params, Complex z) {
    return params_norm_from_trap(params, z) < params->trap_norm;
}

JV_INLINE bool params_has_gate(const KernelParams *params, Variant variant) {
    return !variant.square && !variant.mandelbrot && params->gate_table;
}

JV_INLINE Mask within_gate(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->gate.re, z.im - params->gate.im)) <
           params->gate_norm;
}

JV_INLINE bool params_wants_derivative(const KernelParams *params, Variant variant) {
    return !variant.square && !variant.counted && params->line_width != 0;
}

JV_INLINE int params_power(const KernelParams *params, Variant variant) {
    return variant.square ? 2 : params->power;
}

// ---- Where a pixel is

// A pixel index: one point of the tile for each lane.
typedef struct {
    Ints column;
    int row, sample;
} PixelIndex;

JV_INLINE Mask pixel_is_on_tile(const KernelParams *params, PixelIndex pixel) {
    return pixel.column < params->tile.columns;
}

// The element of the tile's results that belongs to the pixel.
JV_INLINE Ints pixel_element(const KernelParams *params, PixelIndex pixel) {
    int line_start = (pixel.sample * params->tile.rows + pixel.row) * params->tile.pitch;
    return pixel.column + line_start;
}

// u + iv: how far a point is to the right of the grid's centre and above it, in pixels.
JV_INLINE Complex tile_coordinates(const KernelParams *params, Ints column, Ints row,
                                   Complex offset, Mask lanes) {
    row += params->tile.first_row;
    if (params->tile.list) {
        FOR_EACH_LANE(lane, lanes) {
            uint32_t entry = params->tile.list[LANE(column, lane)];
            LANE(column, lane) = JV_LIST_COLUMN(entry);
            LANE(row, lane) = JV_LIST_ROW(entry);
        }
    }
    return complex_of(lanes_to_reals(column) - params->middle.re + offset.re,
                      params->middle.im - lanes_to_reals(row) + offset.im);
}

JV_INLINE Complex pixel_coordinates(const KernelParams *params, PixelIndex pixel) {
    return tile_coordinates(params, pixel.column, ints(pixel.row),
                            complex_constant(params->offsets[pixel.sample]),
                            pixel_is_on_tile(params, pixel));
}

// The same for the pixel that has this element of the results.
JV_INLINE Complex element_coordinates(const KernelParams *params, Ints element, Mask lanes) {
    Ints column = ints(0);
    Ints row = ints(0);
    Complex offset = complex_zero();
    FOR_EACH_LANE(lane, lanes) {
        int line = (int)LANE(element, lane) / params->tile.pitch;
        int sample = line / params->tile.rows;
        LANE(column, lane) = (int)LANE(element, lane) - line * params->tile.pitch;
        LANE(row, lane) = line - sample * params->tile.rows;
        LANE(offset.re, lane) = params->offsets[sample].re;
        LANE(offset.im, lane) = params->offsets[sample].im;
    }
    return tile_coordinates(params, column, row, offset, lanes);
}

// The complex number that the pixel stands for.
JV_INLINE Complex pixel_point(const KernelParams *params, PixelIndex pixel) {
    return complex_fma(pixel_coordinates(params, pixel), complex_constant(params->step),
                       complex_constant(params->center));
}
