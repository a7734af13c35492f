// Shares a tile out among the workers. A worker claims a few runs of pixels at a time, by
// adding to a counter that all workers share.
#pragma once

#include "common/kernel/device.h"
#include "common/kernel/params.h"

// The runs that a worker has claimed, and has not yet started.
typedef struct {
    int column, end; // What is left of the claim in this row,
    int row, sample;
    int later;  // and how many of its runs lie in later rows.
    int taken;  // How many runs were claimed, by anyone, when this worker last looked.
    int effort; // How often it has taken the fast path since then.
} Claim;

// How the work is cut up.
typedef struct {
    int runs_in_row, runs;
    int workers;
    int most_claimed; // Runs at a time.
} Partition;

static inline Partition partition_of(const JvTile *tile, int workers, int most_claimed) {
    Partition partition = {jv_tile_runs_in_row(tile, WORKER_LANES),
                           jv_tile_runs(tile, WORKER_LANES), workers, most_claimed};
    return partition;
}

enum { HARD_CLAIM = 32 }; // Each time the effort grows by this much, claims are halved.

JV_INLINE bool claim_has_runs(const Claim *claim) {
    return claim->column < claim->end || claim->later > 0;
}

JV_INLINE bool claim_is_last(const Claim *claim, Partition partition) {
    return !claim_has_runs(claim) && claim->taken >= partition.runs;
}

// Large claims mean fewer visits to the shared counter, but the workers should end together. So
// claims shrink where the runs have been hard, and when few runs are left.
JV_INLINE int claim_size(const Claim *claim, Partition partition) {
    int halvings = claim->effort / HARD_CLAIM;
    int wanted = halvings < 8 ? partition.most_claimed >> halvings : 1;
    int left = partition.runs - claim->taken;
    while (wanted > 1 && wanted * partition.workers > left)
        wanted /= 2;
    return wanted > 0 ? wanted : 1;
}

// Moves on to the next row, or claims more runs, if need be. Returns whether there is a run to
// start.
JV_INLINE bool claim_find_run(Claim *claim, const JvTile *tile, Partition partition, int *counter) {
    if (claim->column < claim->end)
        return true;
    if (claim->later == 0 && claim->taken < partition.runs) {
        int wanted = claim_size(claim, partition);
        claim->effort = 0;
        int first = worker_claim(counter, wanted);
        claim->taken = first + wanted < partition.runs ? first + wanted : partition.runs;
        claim->later = first < partition.runs ? claim->taken - first : 0;
    }
    if (claim->later == 0)
        return false;
    int run = claim->taken - claim->later;
    int line = (int)((unsigned)run / (unsigned)partition.runs_in_row);
    int in_row = run - line * partition.runs_in_row;
    int runs = in_row + claim->later < partition.runs_in_row ? claim->later
                                                             : partition.runs_in_row - in_row;
    claim->sample = line < tile->rows ? 0 : line / tile->rows;
    claim->row = line - claim->sample * tile->rows;
    claim->column = in_row * WORKER_LANES;
    claim->end = (in_row + runs) * WORKER_LANES;
    claim->later -= runs;
    return true;
}

// The first pixels of the next run, which claim_find_run has found.
JV_INLINE PixelIndex claim_pixel(const Claim *claim, const KernelParams *params) {
    return pixel_at(params, lanes_index() + claim->column, claim->row, claim->sample);
}
