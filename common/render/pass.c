// Carries out one pass on a device.
#include "common/render/pass.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "common/platform/platform.h"

enum { SAMPLES_AGREE = 5 }; // If no channel differs by more than this, in 255.

// Sample `samples - 1 - i` is opposite sample i.
static JvPair pattern(int i, int samples) {
    int side = (int)lround(sqrt(samples));
    if (side * side == samples) {
        int row = i / side;
        return (JvPair){(i % side - (side - 1) / 2.0) / side, (row - (side - 1) / 2.0) / side};
    }
    // Steps of the golden ratio spread any number of points evenly.
    double from_middle = i - (samples - 1) / 2.0;
    return (JvPair){from_middle / samples, remainder(from_middle * 0.6180339887498949, 1)};
}

static double distance_to_pair(JvPair a, JvPair b) {
    return fmin(hypot(a.re - b.re, a.im - b.im), hypot(a.re + b.re, a.im + b.im));
}

// Moves to place `first` the sample that is farthest from the pair `other`, and its opposite to the
// next place.
static void bring_forward(JvPair *offsets, int samples, int first, JvPair other) {
    int best = first;
    for (int i = first; i + 1 < samples; i += 2)
        if (distance_to_pair(offsets[i], other) > distance_to_pair(offsets[best], other))
            best = i;
    for (int k = 0; k < 2; k++) {
        JvPair moved = offsets[first + k];
        offsets[first + k] = offsets[best + k];
        offsets[best + k] = moved;
    }
}

void jv_samples_place(JvPair *offsets, int samples) {
    for (int i = 0; i < samples; i++)
        offsets[i] = pattern(i % 2 ? samples - 1 - i / 2 : i / 2, samples);
    if (samples <= JV_FIRST_SAMPLES)
        return;
    bring_forward(offsets, samples, 0, (JvPair){0, 0});
    bring_forward(offsets, samples, 2, offsets[0]);
}

size_t jv_pass_row_bytes(const JvPassState *state) {
    return (size_t)state->dispatch.plan.grid.width * jv_output_pixel_bytes(state->pass.output);
}

static void shrink_grid(JvGrid *grid, int shrink) {
    JvSize size = jv_pass_size((JvSize){grid->width, grid->height}, shrink);
    grid->width = size.width;
    grid->height = size.height;
    grid->step = (JvPair){grid->step.re * shrink, grid->step.im * shrink};
}

void jv_pass_start(JvPassState *state, const JvPlan *plan, int samples, const JvGamma *gamma,
                   JvPass pass) {
    assert(pass.samples >= 0 && pass.samples <= JV_MAX_SAMPLES);
    JvPlan *own = &state->dispatch.plan;
    *own = *plan;
    if (pass.shrink > 1)
        shrink_grid(&own->grid, pass.shrink);
    if (pass.most_moves > 0 && pass.most_moves < own->most_moves)
        own->most_moves = pass.most_moves;
    if (pass.samples == 0)
        pass.samples = samples;
    if (pass.output != JV_OUTPUT_RGBA)
        pass.samples = 1;
    // Numbers do not depend on the scene's colouring. Like `bands`, steps need the exact step of
    // escape.
    if (pass.output == JV_OUTPUT_COUNTS || pass.output == JV_OUTPUT_STEPS)
        own->shading.coloring =
            pass.output == JV_OUTPUT_STEPS ? JV_COLORING_BANDS : JV_COLORING_SMOOTH;
    own->shading.outline = own->set == JV_SET_JULIA && pass.samples > 1 &&
                           jv_coloring_shows_counts(own->shading.coloring);
    if (pass.rows == 0)
        pass.rows = own->grid.height - pass.first_row;
    assert(pass.first_row >= 0 && pass.rows > 0 && pass.first_row + pass.rows <= own->grid.height);

    state->pass = pass;
    jv_samples_place(state->offsets, pass.samples);
    state->blend = (JvBlend){.gamma = gamma, .tolerance = SAMPLES_AGREE};
    // A counter shows the work on each pixel, and a mirrored half has none to show.
    state->mirrored = own->symmetric && own->kernel == JV_KERNEL_TUNED &&
                      pass.rows == own->grid.height &&
                      !jv_coloring_needs_counters(own->shading.coloring);
    state->done_rows = 0;
    state->second_round = false;
    state->fresh = true;
    state->cost = (JvCost){0};
}

// Cuts the next band, and makes room for its samples. Elements are counted in an int.
static bool start_band(JvPassState *state, const JvDevice *device, int pitch, JvError *error) {
    const JvPass *pass = &state->pass;
    int columns = state->dispatch.plan.grid.width;
    state->mirrored = state->mirrored && pass->rows < INT_MAX / pitch;
    state->rows = state->mirrored ? (pass->rows + 1) / 2 : pass->rows;

    size_t row_bytes = (size_t)columns * (size_t)(pass->samples + 1) * sizeof(uint32_t);
    double room =
        pass->samples > 1 ? (double)device->backend->sample_bytes / (double)row_bytes : INFINITY;
    double rows =
        fmin(fmin(room, (INT_MAX - JV_MAX_SIDE) / (double)pitch), state->rows - state->done_rows);
    state->band_rows = (int)fmax(1, rows);
    return pass->samples == 1 ||
           jv_buffer_reserve(&state->samples, device, (size_t)state->band_rows * row_bytes, error);
}

// The band, drawn straight into the target.
static JvTile band_tile(const JvPassState *state, JvTarget target, int pitch) {
    int columns = state->dispatch.plan.grid.width;
    // Of a mirrored picture we draw the lower half. It starts with the hard rows in the middle, and
    // the easy ones then fill the time in which the last long orbits end.
    int first_row = state->pass.rows - state->rows + state->done_rows;
    int last_row = state->pass.rows - 1 - 2 * first_row; // Counted from the band's first.
    return (JvTile){
        .columns = columns,
        .rows = state->band_rows,
        .samples = 1,
        .first_row = state->pass.first_row + first_row,
        .output = state->pass.output,
        .results = (char *)target.pixels + (size_t)first_row * target.pitch,
        .pitch = pitch,
        .mirrored = state->mirrored,
        .mirror = state->mirrored ? last_row * pitch + columns - 1 : 0,
        .marks_undecided = state->pass.mark_undecided,
    };
}

// Points the blend at the band, and returns the tile for this round of its samples. The buffer
// holds the list, then the first round, then the second.
static JvTile samples_tile(JvPassState *state, JvTile band) {
    JvBlend *blend = &state->blend;
    int samples = state->pass.samples;
    size_t plane = (size_t)band.columns * (size_t)band.rows;
    uint32_t *list = state->samples.memory;
    blend->columns = band.columns;
    blend->rows = band.rows;
    blend->first_row = band.first_row;
    blend->colors = band.results;
    blend->pitch = band.pitch;
    blend->mirrored = band.mirrored;
    blend->mirror = band.mirror;
    blend->first_samples = samples < JV_FIRST_SAMPLES ? samples : JV_FIRST_SAMPLES;
    blend->rest_samples = samples - blend->first_samples;
    blend->list = blend->rest_samples > 0 ? list : nullptr;
    uint32_t *first = list + plane;
    uint32_t *rest = first + plane * (size_t)blend->first_samples;
    blend->first = first;
    blend->rest = state->second_round ? rest : nullptr;

    JvTile tile = band;
    tile.samples = blend->first_samples;
    tile.results = first;
    if (state->second_round)
        tile = (JvTile){.columns = blend->listed,
                        .rows = 1,
                        .samples = blend->rest_samples,
                        .list = list,
                        .output = JV_OUTPUT_RGBA,
                        .results = rest};
    tile.pitch = tile.columns;
    tile.mirrored = false;
    return tile;
}

// Works on the current dispatch and, when that is done, moves on to the next.
static bool advance_dispatch(JvPassState *state, const JvDevice *device, JvTarget target,
                             double seconds, JvError *error) {
    JvDispatch *dispatch = &state->dispatch;
    int pitch = (int)(target.pitch / jv_output_pixel_bytes(state->pass.output));
    if (state->fresh && !state->second_round && !start_band(state, device, pitch, error))
        return false;
    bool blended = state->pass.samples > 1;
    JvTile band = band_tile(state, target, pitch);
    dispatch->tile = blended ? samples_tile(state, band) : band;
    memcpy(dispatch->offsets, &state->offsets[state->second_round ? JV_FIRST_SAMPLES : 0],
           (size_t)dispatch->tile.samples * sizeof *dispatch->offsets);

    JvCost *cost = &state->cost;
    JvProgress progress =
        device->backend->draw(device->state, dispatch, state->fresh, seconds, cost, error);
    double rounds = state->pass.samples > JV_FIRST_SAMPLES ? 2 : 1;
    cost->share =
        (state->done_rows + band.rows * (state->second_round + cost->share) / rounds) / state->rows;
    state->fresh = progress == JV_PROGRESS_DONE;
    if (progress != JV_PROGRESS_DONE)
        return progress == JV_PROGRESS_MORE;

    if (blended && !device->backend->blend(device->state, &state->blend, cost, error))
        return false;
    state->second_round = !state->second_round && state->blend.list && state->blend.listed > 0;
    if (!state->second_round)
        state->done_rows += band.rows;
    return true;
}

JvProgress jv_pass_advance(JvPassState *state, const JvDevice *device, JvTarget target,
                           double seconds, JvError *error) {
    assert(target.pixels && target.on_device == (device->backend->gpu != nullptr));
    assert(target.pitch >= jv_pass_row_bytes(state));
    double deadline = jv_seconds() + seconds;
    if (state->pass.clear &&
        !device->backend->clear(device->state, target, jv_pass_row_bytes(state), state->pass.rows,
                                error))
        return JV_PROGRESS_FAILED;
    state->pass.clear = false;
    while (state->done_rows == 0 || state->done_rows < state->rows) {
        if (!advance_dispatch(state, device, target, deadline - jv_seconds(), error))
            return JV_PROGRESS_FAILED;
        if (state->done_rows < state->rows && jv_seconds() >= deadline)
            return JV_PROGRESS_MORE;
    }
    state->cost.share = 1;
    return JV_PROGRESS_DONE;
}
