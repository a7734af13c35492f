// A progress bar with the time left, on standard error if that is a terminal.
#pragma once

typedef struct {
    double began;
    double next_showing; // Infinity if nobody is watching.
    bool shown;
    int part, parts;
} Progress;

Progress progress_begin(void);

// From now on, a share is one of this part of the job, which counts from 0.
void progress_enter_part(Progress *progress, int part, int parts);

// `share` goes from 0 to 1. A job that is soon over shows nothing.
void progress_show(Progress *progress, double share);

// Rubs the bar out.
void progress_end(const Progress *progress);
