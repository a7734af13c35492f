// Carries out one pass on a device.
#include "common/render/sweep.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "common/platform/platform.h"
#include "common/render/samples.h"

enum { SAMPLES_AGREE = 5 }; // If no channel differs by more than this, in 255.

size_t jv_sweep_row_bytes(const JvSweep *sweep) {
    return (size_t)sweep->dispatch.plan.grid.width * jv_output_pixel_bytes(sweep->pass.output);
}

static void shrink_grid(JvGrid *grid, int shrink) {
    JvSize size = jv_pass_size((JvSize){grid->width, grid->height}, shrink);
    grid->width = size.width;
    grid->height = size.height;
    grid->step = (JvPair){grid->step.re * shrink, grid->step.im * shrink};
}

void jv_sweep_begin(JvSweep *sweep, const JvPlan *plan, int samples, const JvGamma *gamma,
                    JvPass pass) {
    JvPlan *own = &sweep->dispatch.plan;
    *own = *plan;
    if (pass.shrink > 1)
        shrink_grid(&own->grid, pass.shrink);
    if (pass.most_moves > 0 && pass.most_moves < own->most_moves)
        own->most_moves = pass.most_moves;
    if (pass.samples == 0)
        pass.samples = samples;
    if (pass.output != JV_OUTPUT_RGBA)
        pass.samples = 1;
    if (pass.output == JV_OUTPUT_COUNTS || pass.output == JV_OUTPUT_STEPS)
        own->shading.coloring = JV_COLORING_SMOOTH;
    own->shading.outline = own->set == JV_SET_JULIA && pass.samples > 1 &&
                           jv_coloring_shows_counts(own->shading.coloring);
    if (pass.rows == 0)
        pass.rows = own->grid.height - pass.first_row;

    sweep->pass = pass;
    jv_samples_place(sweep->offsets, pass.samples);
    sweep->blend = (JvBlend){.gamma = gamma, .tolerance = pass.every_sample ? -1 : SAMPLES_AGREE};
    // A meter shows the work on each pixel, and a mirrored half has none to show.
    sweep->mirrored = own->symmetric && own->kernel == JV_KERNEL_TUNED &&
                      pass.rows == own->grid.height &&
                      !jv_coloring_is_metered(own->shading.coloring);
    sweep->done_rows = 0;
    sweep->second_round = false;
    sweep->fresh = true;
    sweep->cost = (JvCost){0};
}

// Cuts the next band, and makes room for its samples. Elements are counted in an int.
static bool start_band(JvSweep *sweep, const JvDevice *device, int pitch, JvError *error) {
    const JvPass *pass = &sweep->pass;
    int columns = sweep->dispatch.plan.grid.width;
    sweep->mirrored = sweep->mirrored && pass->rows < INT_MAX / pitch;
    sweep->rows = sweep->mirrored ? (pass->rows + 1) / 2 : pass->rows;

    size_t row_bytes = (size_t)columns * (size_t)(pass->samples + 1) * sizeof(uint32_t);
    double room =
        pass->samples > 1 ? (double)device->backend->sample_bytes / (double)row_bytes : INFINITY;
    double rows =
        fmin(fmin(room, (INT_MAX - JV_MAX_SIDE) / (double)pitch), sweep->rows - sweep->done_rows);
    sweep->band_rows = (int)fmax(1, rows);
    return pass->samples == 1 ||
           jv_buffer_reserve(&sweep->samples, device, (size_t)sweep->band_rows * row_bytes, error);
}

// The band, drawn straight into the target.
static JvTile band_tile(const JvSweep *sweep, JvTarget target, int pitch) {
    int columns = sweep->dispatch.plan.grid.width;
    // Of a mirrored picture we draw the lower half. It starts with the hard rows in the middle, and
    // the easy ones then fill the time in which the last long orbits end.
    int first_row = sweep->pass.rows - sweep->rows + sweep->done_rows;
    int last_row = sweep->pass.rows - 1 - 2 * first_row; // Counted from the band's first.
    return (JvTile){
        .columns = columns,
        .rows = sweep->band_rows,
        .samples = 1,
        .first_row = sweep->pass.first_row + first_row,
        .output = sweep->pass.output,
        .results = (char *)target.pixels + (size_t)first_row * target.pitch,
        .pitch = pitch,
        .mirrored = sweep->mirrored,
        .mirror = sweep->mirrored ? last_row * pitch + columns - 1 : 0,
        .marks_undecided = sweep->pass.mark_undecided,
    };
}

// Points the blend at the band, and returns the sheet for this round of its samples. The buffer
// holds the list, then the first round, then the second.
static JvTile samples_tile(JvSweep *sweep, JvTile band) {
    JvBlend *blend = &sweep->blend;
    int samples = sweep->pass.samples;
    size_t plane = (size_t)band.columns * (size_t)band.rows;
    uint32_t *list = sweep->samples.memory;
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
    blend->rest = sweep->second_round ? rest : nullptr;

    JvTile tile = band;
    tile.samples = blend->first_samples;
    tile.results = first;
    if (sweep->second_round)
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

// Works on the job in hand and, when that is done, moves on to the next.
static bool advance_dispatch(JvSweep *sweep, const JvDevice *device, JvTarget target,
                             double seconds, JvError *error) {
    JvDispatch *dispatch = &sweep->dispatch;
    int pitch = (int)(target.pitch / jv_output_pixel_bytes(sweep->pass.output));
    if (sweep->fresh && !sweep->second_round && !start_band(sweep, device, pitch, error))
        return false;
    bool blended = sweep->pass.samples > 1;
    JvTile band = band_tile(sweep, target, pitch);
    dispatch->tile = blended ? samples_tile(sweep, band) : band;
    memcpy(dispatch->offsets, &sweep->offsets[sweep->second_round ? JV_FIRST_SAMPLES : 0],
           (size_t)dispatch->tile.samples * sizeof *dispatch->offsets);

    JvCost *cost = &sweep->cost;
    JvProgress progress =
        device->backend->draw(device->state, dispatch, sweep->fresh, seconds, cost, error);
    double rounds = sweep->pass.samples > JV_FIRST_SAMPLES ? 2 : 1;
    cost->share =
        (sweep->done_rows + band.rows * (sweep->second_round + cost->share) / rounds) / sweep->rows;
    sweep->fresh = progress == JV_PROGRESS_DONE;
    if (progress != JV_PROGRESS_DONE)
        return progress == JV_PROGRESS_MORE;

    if (blended && !device->backend->blend(device->state, &sweep->blend, cost, error))
        return false;
    sweep->second_round = !sweep->second_round && sweep->blend.list && sweep->blend.listed > 0;
    if (!sweep->second_round)
        sweep->done_rows += band.rows;
    return true;
}

JvProgress jv_sweep_advance(JvSweep *sweep, const JvDevice *device, JvTarget target, double seconds,
                            JvError *error) {
    double deadline = jv_seconds() + seconds;
    if (sweep->pass.clear &&
        !device->backend->clear(device->state, target, jv_sweep_row_bytes(sweep), sweep->pass.rows,
                                error))
        return JV_PROGRESS_FAILED;
    sweep->pass.clear = false;
    while (sweep->done_rows == 0 || sweep->done_rows < sweep->rows) {
        if (!advance_dispatch(sweep, device, target, deadline - jv_seconds(), error))
            return JV_PROGRESS_FAILED;
        if (sweep->done_rows < sweep->rows && jv_seconds() >= deadline)
            return JV_PROGRESS_MORE;
    }
    sweep->cost.share = 1;
    return JV_PROGRESS_DONE;
}
