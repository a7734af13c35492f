// What frames cost: the statistics that --stats prints, and the bars of the chart of timings.
#pragma once

#include <stdio.h>

#include "viewer/window/frame.h"

enum { TIMINGS_KEPT = 1024 };

// The latest measurements of one thing.
typedef struct {
    double seconds[TIMINGS_KEPT];
    size_t count;
} Series;

// All zeros is empty. Everything is in seconds.
typedef struct {
    bool wanted;          // By --stats.
    Series render;        // Moving, planning, mapping, drawing, and any copy to the host.
    Series show;          // From the buffer to the texture to the window, and the overlays.
    Series overlays;      // Their part of both.
    Series frame;         // Both, without the swap, which waits for the screen.
    Series delay;         // From input to the end of the next swap.
    double first_picture; // From launch to the end of its swap.
    double input_at;      // When the oldest input came that the screen has not answered, or 0.
} Timings;

// When the parts of one update of the window began and ended, on the clock of jv_seconds.
typedef struct {
    double began, rendered, ended;
    double overlay_seconds; // What the overlays and the map took before the screen was drawn.
} UpdateClock;

// Notes that input has just been read. `last` is the update before it.
void timings_note_input(Timings *timings, UpdateClock last);

// Adds a frame that has just been drawn, and waits until it is on the screen.
void timings_add_frame(Timings *timings, const Frame *frame, UpdateClock update, FrameClock clock,
                       double launched_at);

// Prints `# name = value` lines. It sorts the series.
void timings_print(Timings *timings, FILE *stream);

// Turns the times of single frames into the chart's bars, and keeps the bars while the scene lasts.
// All zeros is empty.
typedef struct {
    Chart chart;
    JvScene subject;            // What the bars have in common.
    Series frames[FRAME_PARTS]; // The live bar's frames since it was last read,
    double read_at;             // and when that was, or 0.
    bool running_on;            // The live bar has frames of earlier scenes in it.
} Stopwatch;

void stopwatch_close(Stopwatch *stopwatch);

// Says what is being drawn, and how. Another kernel, block, arithmetic or back end has a bar of its
// own. Other colours from the palette make no difference. Any other change drops the earlier bars.
void stopwatch_follow(Stopwatch *stopwatch, const JvScene *scene, JvBackendChoice backend,
                      bool moving);

// Takes a frame of that kind. A bar shows the median of its latest frames, and changes only a few
// times a second, so that it can be read.
void stopwatch_add(Stopwatch *stopwatch, FrameTime frame, double now);

// Prints a `# name = value` line for each bar.
void stopwatch_print(const Stopwatch *stopwatch, FILE *stream);

// Sorts the times, and returns the middle one. There must be at least one.
double median_of(double *seconds, size_t count);
