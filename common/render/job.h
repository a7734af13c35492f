// A render job turns a scene into pixels. The window, its map, saving, every command and the
// library all draw through one. It plans the scene, draws passes over it, and falls back to another
// device if the first one fails.
//
//     jv_job_set_scene, then jv_job_plan until it is done;
//     for each pass: jv_job_begin, then jv_job_draw until it is done.
//
// Each call works for one slice of time, so that a window can read its input in between. A caller
// that can wait uses jv_job_plan_all and jv_job_draw_all, which hold those loops. A new scene or
// pass may start at any time, and drops the current work. One thread at a time may use a job; it
// need not be the thread that opened the job.
#pragma once

#include "common/render/renderer.h"

typedef struct JvJob JvJob;

// When a job may fall back to a later row of the table of back ends. It then plans the scene again
// and starts the pass again, by itself.
typedef enum {
    JV_FALL_BACK_AT_OPEN, // Only while it opens, and only if the machine's back end is `auto`.
    JV_FALL_BACK_IF_AUTO, // At any time, if the machine's back end is `auto`.
    JV_FALL_BACK_ALWAYS,  // The same, and whatever the back end once the job has opened.
} JvFallbackRule;

// Starting CUDA takes about a quarter of a second. Returns NULL on failure.
JvJob *jv_job_open(const JvMachine *machine, JvFallbackRule rule, JvError *error);

// Opens a job for a second picture, such as the map, on the back end that `first` uses now. If
// either falls back, both do. They must be used on one thread, and `first` must be closed last.
JvJob *jv_job_open_beside(JvJob *first, JvError *error);

void jv_job_close(JvJob *job); // NULL is allowed.

// ---- The back end

// The row of the table that the next slice will use. It is never `auto`.
JvBackendChoice jv_job_backend(const JvJob *job);

const JvMachine *jv_job_machine(const JvJob *job); // As it was given to jv_job_open.
bool jv_job_on_gpu(const JvJob *job);

// Such as "NVIDIA H100" or "8 threads, AVX2, 8 floats wide".
const char *jv_job_describe(const JvJob *job);

// Changes to that back end, or to the next row for the same device if that row has failed before.
// It fails, with the reason, if the device cannot be used. `auto` is the best back end that works.
bool jv_job_use_backend(JvJob *job, JvBackendChoice choice, JvError *error);

// Changes to the back end that `first` uses now. The job must have been opened beside `first`.
bool jv_job_follow(JvJob *job, const JvJob *first, JvError *error);

// Gives up the current row of the table for good, for a reason that lies outside the job: the
// window's buffer could not be shared, for example. Returns false if the job may not fall back.
bool jv_job_fall_back(JvJob *job, const JvError *why);

// If the job has fallen back since the last call, this sets `why` and returns true.
bool jv_job_take_fallback(JvJob *job, JvError *why);

// ---- Planning

// A draft is a scene in motion. Its plan may use work from earlier scenes, to be ready sooner.
void jv_job_set_scene(JvJob *job, const JvScene *scene, bool draft);

// Whether the job's plan is finished, and is good enough for this scene.
bool jv_job_has_plan(const JvJob *job, const JvScene *scene, bool draft);

// Plans for about `seconds` at most, which may be INFINITY. It fails with JV_BAD_INPUT for a scene
// that cannot be drawn right, such as one whose reference orbit is too long for memory.
JvProgress jv_job_plan(JvJob *job, double seconds, JvError *error);

// Roughly how much of the planning is done, from 0 to 1.
double jv_job_planned_share(const JvJob *job);

// ---- Drawing. These need a scene that has been planned.

JvChoices jv_job_choices(const JvJob *job);

void jv_job_begin(JvJob *job, const JvPass *pass);

// Draws for about `seconds` at most, which may be INFINITY. When it returns, the device is idle.
// The target's pointer may change between slices, as a mapped buffer's does, but what was written
// must stay. If the pointer is NULL, the pass is drawn and thrown away, to time it. Until the pass
// is done, the target is fit to show only if the pass clears it.
JvProgress jv_job_draw(JvJob *job, JvTarget target, double seconds, JvError *error);

// For a pass that clears its target: says whether the coming slices will be shown. If not, the job
// need not colour its records or copy from the GPU, which can cost more than a slice.
void jv_job_show_slices(JvJob *job, bool shown);

JvCost jv_job_cost(const JvJob *job);

// Measures how many fused multiply-adds the device can do in a second. 0 is a failure.
double jv_job_measure_peak(JvJob *job, JvArithmetic arithmetic, JvError *error);

// ---- Waiting until it is done

// Between slices of about `seconds`, `go_on` gets the share of the work that is done. To stop the
// work, it fills in the error and returns false.
typedef struct {
    double seconds;
    bool (*go_on)(void *user, double share, JvError *error);
    void *user;
} JvWatcher;

// The watcher may be NULL.
bool jv_job_plan_all(JvJob *job, const JvScene *scene, bool draft, const JvWatcher *watcher,
                     JvError *error);
bool jv_job_draw_all(JvJob *job, const JvPass *pass, JvTarget target, const JvWatcher *watcher,
                     JvError *error);
