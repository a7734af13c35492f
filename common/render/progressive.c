// Chooses the passes that lead up to a finished picture, so that a moving scene stays live.
#include "common/render/progressive.h"

#include <math.h>

// Input waits for at most the rest of one slice, and then shows after one quick slice.
constexpr double QUICK_AIM = 0.014;   // What a quick pass is chosen to cost,
constexpr double QUICK_SLICE = 0.020; // and when it is given up.
constexpr double LATER_SLICE = 0.008;

// A quick pass that leaves more than this share of its pixels undecided gets more moves next time.
constexpr double MANY_UNDECIDED = 1.0 / 64;

enum { MAX_SHRINK = 8, FEWEST_MOVES = 32, QUICK_MOVES = 16384, MOST_DOUBLINGS = 6 };

// No pixel of a small view escapes before the base, so fewer moves would show nothing. BLA steps
// take the place of most of a large base.
static double fewest_moves(const JvChoices *choices) {
    double moves = 2 * floor(fmax(0, choices->base));
    bool has_bla_steps = choices->arithmetic == JV_ARITHMETIC_PERTURBED;
    return FEWEST_MOVES + (has_bla_steps ? fmin(moves, QUICK_MOVES) : moves);
}

int jv_progressive_quick_moves(const JvProgressive *progressive) {
    return (int)fmin(progressive->choices.most_moves, ldexp(QUICK_MOVES, progressive->doublings) +
                                                          fewest_moves(&progressive->choices));
}

static int moves_of(const JvProgressive *progressive) {
    int lowered = progressive->pass.most_moves;
    return lowered ? lowered : progressive->choices.most_moves;
}

static double pixels_in_pass(const JvProgressive *progressive) {
    double shrink = fmax(1, progressive->pass.shrink);
    return progressive->pixels / (shrink * shrink);
}

// We suppose that time goes with pixels times moves. Where it does not, the next measurement
// corrects the guess.
static void note_cost(JvProgressive *progressive, double seconds) {
    double share = fmin(1, (double)moves_of(progressive) / jv_progressive_quick_moves(progressive));
    progressive->seconds_per_pixel = seconds / (share * pixels_in_pass(progressive));
}

// Big pixels come first, because too few moves leave pixels undecided.
static void choose_quick_pass(JvProgressive *progressive) {
    double excess = fmax(1, progressive->seconds_per_pixel * progressive->pixels / QUICK_AIM);
    int shrink = (int)fmin(ceil(sqrt(excess)), MAX_SHRINK);
    double usual = jv_progressive_quick_moves(progressive);
    double least = fewest_moves(&progressive->choices);
    double moves = fmax(fmin(floor(usual * (shrink * shrink / excess)), usual), least);
    progressive->stage = JV_STAGE_QUICK;
    progressive->pass = (JvPass){
        .shrink = shrink,
        .samples = 1,
        .most_moves = moves < progressive->choices.most_moves ? (int)moves : 0,
    };
    // With nothing coarser to turn to, the pass takes the slices that it needs.
    progressive->pass.clear = shrink == MAX_SHRINK && moves_of(progressive) <= least;
}

static void choose_full_pass(JvProgressive *progressive) {
    progressive->stage = JV_STAGE_FULL;
    progressive->pass = (JvPass){.samples = 1, .clear = true, .record = true};
}

// The full pass may take hours, and the pixels that are quick need not be coarse that long.
static void choose_better_pass(JvProgressive *progressive) {
    JvPass last = progressive->pass;
    if (last.most_moves && last.shrink > 1) {
        progressive->stage = JV_STAGE_SHARP;
        progressive->pass = (JvPass){.samples = 1, .most_moves = last.most_moves, .clear = true};
    } else if (last.most_moves || last.shrink > 1) {
        choose_full_pass(progressive);
    } else if (last.samples == 1 && progressive->choices.samples > 1) {
        progressive->stage = JV_STAGE_SAMPLING;
        progressive->pass = (JvPass){.clear = true};
    } else {
        progressive->stage = JV_STAGE_FINISHED;
    }
}

void jv_progressive_start(JvProgressive *progressive, JvSize size, JvChoices choices) {
    progressive->pixels = (double)size.width * size.height;
    // If the old limit was to blame for the cost, a lower one should not pay for it.
    double coarsest = MAX_SHRINK * MAX_SHRINK * QUICK_AIM / progressive->pixels;
    double ratio = choices.most_moves / fmax(1, jv_progressive_quick_moves(progressive));
    if (progressive->seconds_per_pixel > coarsest && ratio < 1)
        progressive->seconds_per_pixel = fmax(coarsest, ratio * progressive->seconds_per_pixel);
    if (!choices.recorded)
        progressive->undecided = 0;
    progressive->choices = choices;
    if (choices.recorded)
        choose_full_pass(progressive);
    else
        choose_quick_pass(progressive);
}

void jv_progressive_resume(JvProgressive *progressive, JvChoices choices) {
    progressive->choices = choices;
    choose_better_pass(progressive);
    if (progressive->stage == JV_STAGE_FINISHED)
        choose_full_pass(progressive);
}

double jv_progressive_slice(const JvProgressive *progressive) {
    return progressive->stage == JV_STAGE_QUICK ? QUICK_SLICE : LATER_SLICE;
}

static void note_pass(JvProgressive *progressive, JvCost cost) {
    JvPass *pass = &progressive->pass;
    double undecided = fmin(1, (double)cost.undecided / pixels_in_pass(progressive));
    if (progressive->stage == JV_STAGE_QUICK) {
        note_cost(progressive, cost.seconds);
        if (undecided > MANY_UNDECIDED &&
            pass->most_moves == jv_progressive_quick_moves(progressive))
            progressive->doublings += progressive->doublings < MOST_DOUBLINGS;
        else if (undecided < MANY_UNDECIDED / 4)
            progressive->doublings -= progressive->doublings > 0;
    }
    // If every pixel was settled, more moves would have given the same picture.
    if (cost.undecided == 0)
        pass->most_moves = 0;
    // Colouring the records says nothing of the pixels, or of what iterating costs.
    bool recolored = progressive->stage == JV_STAGE_FULL && progressive->choices.recorded;
    if (pass->samples != 1 || pass->shrink > 1 || pass->most_moves || recolored)
        return;
    if (!progressive->choices.borrowed)
        progressive->undecided = undecided;
    if (cost.seconds < progressive->seconds_per_pixel * progressive->pixels)
        progressive->seconds_per_pixel = cost.seconds / progressive->pixels;
}

bool jv_progressive_advance(JvProgressive *progressive, bool done, JvCost cost) {
    if (done) {
        note_pass(progressive, cost);
        if (progressive->choices.borrowed)
            progressive->stage = JV_STAGE_REPLAN;
        else
            choose_better_pass(progressive);
        return true;
    }
    if (progressive->pass.clear)
        return false;
    // Cheap pixels finish first, so the share that is drawn makes the pass look faster than it is.
    // Squaring the share may make the next pass too coarse, but such a pass is soon measured.
    note_cost(progressive, QUICK_SLICE / fmax(cost.share * cost.share, 1e-3));
    choose_quick_pass(progressive);
    return true;
}
