// Shares a sheet out among workers, in runs of LANES pixels. The back end gives
// work_claim(counter, n), which adds to the workers' common counter and returns what it held.
#pragma once

#include "common/kernel/place.h"

// A worker's place in the runs that it has claimed.
typedef struct {
    int column, end; // What is left of the claim in this row,
    int row, sample;
    int later;  // and how many of its runs lie in later rows.
    int taken;  // How many runs were claimed, by anyone, when this worker last looked.
    int effort; // Leaps taken since then.

} Cursor;

// How the work is cut up.
typedef struct {
    int runs_in_row, runs;
    int workers;
    int most_claimed; // Runs at a time.
} Shares;

static inline Shares shares_of(const JvTile *tile, int workers, int most_claimed) {
    Shares shares = {jv_tile_runs_in_row(tile, LANES), jv_tile_runs(tile, LANES), workers,
                     most_claimed};
    return shares;
}

enum { HARD_CLAIM = 32 }; // In leaps.

JV_INLINE bool cursor_in_claim(const Cursor *cursor) {
    return cursor->column < cursor->end || cursor->later > 0;
}

JV_INLINE bool cursor_is_spent(const Cursor *cursor, Shares shares) {
    return !cursor_in_claim(cursor) && cursor->taken >= shares.runs;
}

// Large claims spare the counter, but the workers must end together. So claims shrink where runs
// have been hard, and when few are left.
JV_INLINE int cursor_wanted(const Cursor *cursor, Shares shares) {
    int halvings = cursor->effort / HARD_CLAIM;
    int wanted = halvings < 8 ? shares.most_claimed >> halvings : 1;
    int left = shares.runs - cursor->taken;
    while (wanted > 1 && wanted * shares.workers > left)
        wanted /= 2;
    return wanted > 0 ? wanted : 1;
}

// Whether there is another run to start.
JV_INLINE bool cursor_has_run(Cursor *cursor, const JvTile *tile, Shares shares, int *counter) {
    if (cursor->column < cursor->end)
        return true;
    if (cursor->later == 0 && cursor->taken < shares.runs) {

        int wanted = cursor_wanted(cursor, shares);
        cursor->effort = 0;
        int first = work_claim(counter, wanted);
        cursor->taken = first + wanted < shares.runs ? first + wanted : shares.runs;
        cursor->later = first < shares.runs ? cursor->taken - first : 0;
    }
    if (cursor->later == 0)
        return false;
    int run = cursor->taken - cursor->later;
    int line = (int)((unsigned)run / (unsigned)shares.runs_in_row);
    int in_row = run - line * shares.runs_in_row;
    int runs =
        in_row + cursor->later < shares.runs_in_row ? cursor->later : shares.runs_in_row - in_row;
    cursor->sample = line < tile->rows ? 0 : line / tile->rows;
    cursor->row = line - cursor->sample * tile->rows;
    cursor->column = in_row * LANES;
    cursor->end = (in_row + runs) * LANES;
    cursor->later -= runs;
    return true;
}

JV_INLINE Place cursor_next(Cursor *cursor) {
    Place place = {lanes_index() + cursor->column, cursor->row, cursor->sample};
    cursor->column += LANES;
    return place;
}
