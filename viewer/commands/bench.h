// The parts of `bench`: checking and timing a kernel (measure.c), the scenes that are timed
// when the user gives none (suite.c), and timing random views (bench_random.c).
#pragma once

#include "common/render/job.h"
#include "viewer/commands/commands.h"

typedef struct {
    JvChoices choices;
    double plan_seconds;
    double seconds; // To iterate and shade the whole frame.
    double steps;   // That moved an orbit on: none for a mirrored pixel, none after a trap.
} Measurement;

// Whether two kernels' counts for one pixel are the same, to within a hundredth of a step. An
// infinite count is taken to be the iteration limit.
bool counts_match(double count, double reference, int limit);

// Fails if the kernel's counts differ from those of another kernel version. Times are medians. If c
// is `moving`, each frame has a new one, and planning includes following the set there. `auto`
// samples are one sample.
bool measure(JvJob *job, const JvScene *scene, bool moving, Measurement *measurement,
             JvError *error);

// The kernel versions must be compared on the same work. So this gives the scene the textbook
// kernel, and the iteration limit and the arithmetic that `auto` gives that kernel. It fails if
// that kernel cannot draw the scene.
bool fix_work_for_all_kernels(JvJob *job, JvScene *scene, JvError *error);

// Shows the results so far, because the next scene can take long.
bool flush_results(JvError *error);

extern const char RANDOM_CSV_HEADINGS[];

// Times the request's kind of random views on the job's device, and prints the results.
bool bench_random(const Request *request, JvJob *job, JvSize size, int seed, JvError *error);

int suite_count(void);
const char *suite_name(int index);

// Whether the scene is timed with a different c in each frame.
bool suite_moves_c(int index);

// Sets the plane, c, the view and the iteration limit. A shallow scene also gets float arithmetic,
// and a deep scene gets the tuned kernel, unless the user has chosen otherwise.
void suite_apply(int index, JvScene *scene);
