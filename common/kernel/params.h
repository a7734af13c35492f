// The kernel parameters: a dispatch as a kernel reads it. The host converts it to the kernel's own
// number type, once.
#pragma once

#include "common/kernel/step.h"
#include "common/kernel/variant.h"

typedef struct {
    Real re, im;
} RealPair;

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
    Divisor per_pitch, per_rows; // The tile's.
    int power, limit, most_moves;
    bool outlasting_is_inside;
    bool comes_back;     // An orbit may come back inside the bailout.
    bool stores_numbers; // The results are not colours or records.
    bool with_counters;
    RealPair c;
    // A GPU multiplies faster when what it adds is a constant and not in a register.
    Real half_c_im;
    RealPair middle; // The column and row of the grid's centre.
    RealPair center, step;
    int exponent;
    Real bailout_norm;
    int stride;
    Real escape_norm;
    int last_stride; // No stride starts after this step, so none ends near the limit.
    RealPair trap;
    Real trap_norm;
    int period; // Of the trap; 0 if there is none.
    Divisor per_period;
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

// More than a stride, and the steps from the escape radius to the highest bailout.
constexpr int STRIDE_MARGIN = 12;

static inline void params_prepare(KernelParams *params, const JvDispatch *dispatch) {
    const JvPlan *plan = &dispatch->plan;
    params->tile = dispatch->tile;
    params->per_pitch = divisor_of(dispatch->tile.pitch);
    params->per_rows = divisor_of(dispatch->tile.rows);
    params->stores_numbers =
        dispatch->tile.output == JV_OUTPUT_COUNTS || dispatch->tile.output == JV_OUTPUT_STEPS;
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
    JvStride stride = jv_plan_stride(plan);
    params->stride = stride.steps;
    params->escape_norm = (Real)(stride.escape_radius * stride.escape_radius);
    params->last_stride = params->limit - (params->stride > 1 ? STRIDE_MARGIN : 1);
    params->comes_back =
        plan->set == JV_SET_JULIA &&
        hypot(plan->c.re, plan->c.im) > pow(plan->bailout, plan->power) - plan->bailout;
    params->trap = real_pair(plan->trap.center);
    // The disc is made smaller by as much as rounding may move its centre and the orbit.
    double rounding = ldexp(hypot(plan->trap.center.re, plan->trap.center.im), 1 - MANTISSA_BITS);
    params->trap_norm = (Real)pow(fmax(0, plan->trap.radius - rounding), 2);
    params->period = plan->trap.period;
    params->per_period = divisor_of(plan->trap.period > 0 ? plan->trap.period : 1);
    params->gate = real_pair(plan->gate.center);
    params->gate_norm = (Real)(plan->gate.radius * plan->gate.radius);
    params->gate_table = plan->gate.table;
    params->line_width = (Real)(jv_plan_wants_derivative(plan) ? plan->shading.line_width : 0);
    params->with_counters = jv_coloring_needs_counters(plan->shading.coloring);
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
    return variant.trap && params->period > 0;
}

// Whether the trap is a disc that each step has to be tested against. The gate's trap is not.
JV_INLINE bool params_has_disc(const KernelParams *params, Variant variant) {
    return params_has_trap(params, variant) && (!variant.gate || params->trap_norm > 0);
}

JV_INLINE Reals params_norm_from_trap(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->trap.re, z.im - params->trap.im));
}

JV_INLINE Mask within_trap(const KernelParams *params, Complex z) {
    return params_norm_from_trap(params, z) < params->trap_norm;
}

JV_INLINE bool params_has_gate(const KernelParams *params, Variant variant) {
    return variant.gate && params->gate_table;
}

JV_INLINE Mask within_gate(const KernelParams *params, Complex z) {
    return complex_norm(complex_of(z.re - params->gate.re, z.im - params->gate.im)) <
           params->gate_norm;
}

JV_INLINE bool params_wants_derivative(const KernelParams *params, Variant variant) {
    return variant.derivative && !(JV_ON_GPU && variant.counted) && params->line_width != 0;
}

// Whether the kernel keeps counters. On a GPU, a variant that has them serves no other picture.
JV_INLINE bool params_counts(const KernelParams *params, Variant variant) {
    return variant.counted && (JV_ON_GPU || params->with_counters);
}

JV_INLINE int params_power(const KernelParams *params, Variant variant) {
    return variant.square ? 2 : params->power;
}

// This is params->stride, but a square variant has it as a constant.
JV_INLINE int params_stride(const KernelParams *params, Variant variant) {
    return !variant.square ? params->stride : variant.trap ? 1 : JV_SQUARE_STRIDE;
}

// ---- Where a pixel is

// A pixel index: one point of the tile for each lane. The lanes are side by side in a row.
typedef struct {
    Ints column;
    int row_start;   // The element of the tile's results that belongs to column 0.
    Real v;          // How far the row's points are above the grid's centre, in pixels.
    RealPair offset; // Of the sample, from the pixel's centre.
} PixelIndex;

JV_INLINE PixelIndex pixel_at(const KernelParams *params, Ints column, int row, int sample) {
    const JvTile *tile = &params->tile;
    RealPair offset = params->offsets[sample];
    PixelIndex pixel = {column, (sample * tile->rows + row) * tile->pitch,
                        params->middle.im - (Real)(row + tile->first_row) + offset.im, offset};
    return pixel;
}

JV_INLINE Mask pixel_is_on_tile(const KernelParams *params, PixelIndex pixel) {
    return pixel.column < params->tile.columns;
}

JV_INLINE Ints pixel_element(PixelIndex pixel) {
    return pixel.column + pixel.row_start;
}

// u + iv: how far a point is to the right of the grid's centre and above it, in pixels.
JV_INLINE Complex grid_coordinates(const KernelParams *params, Ints column, Ints row,
                                   Complex offset) {
    return complex_of(lanes_to_reals(column) - params->middle.re + offset.re,
                      params->middle.im - lanes_to_reals(row) + offset.im);
}

// The same for an entry of the tile's list.
JV_OUTLINE_ON_CPU Complex listed_coordinates(const KernelParams *params, Ints index, Complex offset,
                                             Mask lanes) {
    Words entry =
        lanes_look_up(params->tile.list, lanes_to_words(lanes_select_ints(lanes, index, ints(0))));
    return grid_coordinates(params, lanes_from_words(JV_LIST_COLUMN(entry)),
                            lanes_from_words(JV_LIST_ROW(entry)), offset);
}

JV_INLINE Complex pixel_coordinates(const KernelParams *params, Variant variant, PixelIndex pixel) {
    if (variant.list && params->tile.list)
        return listed_coordinates(params, pixel.column, complex_constant(pixel.offset),
                                  pixel_is_on_tile(params, pixel));
    return complex_of(lanes_to_reals(pixel.column) - params->middle.re + pixel.offset.re,
                      reals(pixel.v));
}

// The same for the pixel that has this element of the results.
JV_INLINE Complex element_coordinates(const KernelParams *params, Ints element, Mask lanes) {
    const JvTile *tile = &params->tile;
    Words index = lanes_to_words(lanes_select_ints(lanes, element, ints(0)));
    Words line = lanes_divide(index, params->per_pitch);
    Words sample = lanes_divide(line, params->per_rows);
    Ints column = lanes_from_words(index - line * (uint32_t)tile->pitch);
    Ints row = lanes_from_words(line - sample * (uint32_t)tile->rows) + tile->first_row;
    Complex offset = complex_constant(params->offsets[0]);
    FOR_EACH_LANE(lane, lanes & lanes_all(tile->samples > 1)) {
        LANE(offset.re, lane) = params->offsets[LANE(sample, lane)].re;
        LANE(offset.im, lane) = params->offsets[LANE(sample, lane)].im;
    }
    return tile->list ? listed_coordinates(params, column, offset, lanes)
                      : grid_coordinates(params, column, row, offset);
}

// The complex number that the pixel stands for.
JV_INLINE Complex pixel_point(const KernelParams *params, Variant variant, PixelIndex pixel) {
    return complex_fma(pixel_coordinates(params, variant, pixel), complex_constant(params->step),
                       complex_constant(params->center));
}
