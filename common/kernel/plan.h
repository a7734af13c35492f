// The plain numbers that a kernel works from: a plan for the picture, and a dispatch for one tile
// of it.
#pragma once

#include <stdint.h>

#include "common/kernel/color.h"
#include "common/kernel/orbit_tables.h"
#include "common/kernel/types.h"

enum {
    JV_ARITHMETIC_COUNT = JV_ARITHMETIC_PERTURBED + 1,
    // The work that `auto` spends on a pixel at most. A move is a step, a BLA step or a jump.
    JV_MOST_MOVES = 1 << 20,
};

// The pixel that is u to the right of the middle and v above it stands for center + (u + iv) step.
// With perturbation that is its distance from the reference orbit's start, in units of 2^exponent.
typedef struct {
    int width, height;
    JvPair center, step;
    JvPair radius; // The view's radius, turned as the step is.
    int exponent;
} JvGrid;

// A disc from which no orbit escapes. Orbits come to it once in `period` steps, which is 0 if there
// is none. If the trap is the gate's, the radius is 0.
typedef struct {
    JvPair center;
    double radius;
    int period;
    // About how much smaller the disc comes back, as a logarithm to base 2. It is 0 if orbits
    // settle too slowly to be shaded by that.
    double shrinkage;
} JvTrap;

// Beside a parabolic parameter, the Julia set may be dust. Orbits then pass very slowly between its
// pieces.
typedef struct {
    double steps;    // The steps that one passage adds to a count.
    double slowness; // From 0, if there is no such thing, to 1.
} JvPassage;

typedef struct {
    JvColoring coloring;
    double palette_origin; // About the lowest count in the view.
    double line_width;     // For distances, in the grid's units.
    double glow;           // From 0 to 1: how much the interior is shaded by its first steps.
    JvPassage passage;
    bool outline; // The Julia set is drawn also where it is thinner than a pixel.
    JvColorTable colors;
} JvShading;

typedef struct {
    JvSet set;
    int power;
    JvPair c;
    JvPair center;  // The view's, whatever the arithmetic.
    bool symmetric; // The picture is the same upside down.
    double bailout;
    double count_shift; // Makes up for a bailout that is lower than the scene's.
    int iterations, most_moves;
    bool outlasting_is_inside; // A pixel that outlasts the iterations is inside, and not undecided.
    JvGrid grid;
    JvTrap trap;
    JvGateDisc gate;
    JvOrbitTables orbits;
    JvShading shading;
    JvKernel kernel;
    JvSize block;
    JvArithmetic arithmetic;
} JvPlan;

// Whether the colouring shows what the kernel did. Only a kernel's variant with counters knows
// that.
static inline bool jv_coloring_needs_counters(JvColoring coloring) {
    return coloring == JV_COLORING_WORK || coloring == JV_COLORING_IDLE;
}

// Whether the colouring takes its palette position from the count.
static inline bool jv_coloring_shows_counts(JvColoring coloring) {
    return coloring == JV_COLORING_SMOOTH || coloring == JV_COLORING_BANDS ||
           coloring == JV_COLORING_BINARY;
}

// Whether the colour depends on the distance to the set, which comes from the orbit's derivative.
static inline bool jv_plan_wants_derivative(const JvPlan *plan) {
    return plan->shading.coloring == JV_COLORING_DISTANCE || plan->shading.outline;
}

typedef enum {
    JV_OUTPUT_RGBA,    // Four bytes a pixel, red first, in sRGB, with alpha 255.
    JV_OUTPUT_COUNTS,  // A double a pixel: the count at its centre, or infinity.
    JV_OUTPUT_STEPS,   // A uint32_t a pixel: how far its orbit was followed.
    JV_OUTPUT_RECORDS, // A uint32_t a pixel, from color_record.
} JvOutput;

// A pixel in a list is its row and its column in one word.
#define JV_LIST_ENTRY(column, row) ((uint32_t)(row) << 16 | (uint32_t)(column))
#define JV_LIST_COLUMN(entry) ((entry) & 0xffff)
#define JV_LIST_ROW(entry) ((entry) >> 16)

// Which points a dispatch draws, and where their results go. The result for (column, row, sample)
// is element (sample * rows + row) * pitch + column of `results`.
typedef struct {
    int columns, rows, samples;
    int first_row;        // The grid's row that is row 0 here.
    const uint32_t *list; // If not NULL, the tile is one row: these pixels of the grid.
    JvOutput output;
    void *results;
    int pitch;
    // In a mirrored tile, element `mirror - i` is the pixel opposite element i, and gets its
    // result.
    bool mirrored;
    int mirror;
    bool marks_undecided; // The count of an undecided point is NaN, and not infinity.
    int *undecided;       // The back end's tally of such points.
} JvTile;

typedef struct {
    JvPlan plan;
    JvTile tile;
    JvPair offsets[JV_MAX_SAMPLES]; // Of each sample from its pixel's centre, in pixels.
} JvDispatch;

// Workers take a tile in runs. A run is a piece of a row, with a point for each of a worker's
// lanes.
static inline int jv_tile_runs_in_row(const JvTile *tile, int lanes) {
    return (tile->columns + lanes - 1) / lanes;
}

static inline int jv_tile_runs(const JvTile *tile, int lanes) {
    return jv_tile_runs_in_row(tile, lanes) * tile->rows * tile->samples;
}

// How much of the tile `runs` runs are, from 0 to 1.
static inline double jv_tile_share(const JvTile *tile, int lanes, int runs) {
    int all = jv_tile_runs(tile, lanes);
    return runs < all ? (double)runs / all : 1;
}
