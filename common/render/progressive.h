// Chooses the passes that lead up to a finished picture, so that a moving scene stays live.
//
// The first pass has to fit in one slice, and is as coarse as recent costs say it must be for that.
// For an ordinary scene it is the whole picture at one sample. Each later pass is better, and the
// last one is the finished picture. The full pass keeps records, and new colours start from those.
#pragma once

#include "common/render/renderer.h"

typedef enum {
    JV_STAGE_FINISHED,
    JV_STAGE_QUICK,    // One slice: big pixels if need be, and only so many moves.
    JV_STAGE_REPLAN,   // No pass: the quick one was of a borrowed plan, and an exact one is due.
    JV_STAGE_SHARP,    // If the big pixels needed more moves: every pixel, with as few.
    JV_STAGE_FULL,     // Every pixel, with the planned moves.
    JV_STAGE_SAMPLING, // The planned samples.
} JvStage;

// All zeros is a finished picture, and the hope that the next one is cheap.
typedef struct {
    JvStage stage;
    JvPass pass; // The one to draw now. It is worth showing unfinished if `clear` is set.
    JvChoices choices;
    double pixels;
    double undecided; // The finished picture's share of such pixels, once it is known.
    // These two outlast the scene.
    int doublings;            // Of the moves that a quick pass starts from, while they are too few.
    double seconds_per_pixel; // What a pass with those moves is thought to cost.
} JvProgressive;

// Chooses the first pass of a scene that has just been planned.
void jv_progressive_start(JvProgressive *progressive, JvSize size, JvChoices choices);

// Goes on from JV_STAGE_REPLAN with the exact plan. Its first pass is no coarser than the draft.
void jv_progressive_resume(JvProgressive *progressive, JvChoices choices);

// The moves that a pixel gets while the scene moves, if time allows.
int jv_progressive_quick_moves(const JvProgressive *progressive);

// How long the next slice of the pass may take.
double jv_progressive_slice(const JvProgressive *progressive);

// Takes note of a slice. Returns true if the pass is over, because it is done or was given up as
// too slow; unless the stage has no pass, `pass` is then the next one to begin.
bool jv_progressive_advance(JvProgressive *progressive, bool done, JvCost cost);
