// A renderer is a planner joined to one device. It is a part of a render job, and the rest of the
// program uses the job. See job.h, which explains the functions of the same names.
#pragma once

#include "common/render/pass.h"
#include "common/scene/scene.h"

typedef struct JvRenderer JvRenderer;

// What planning made of the settings that may be `auto`.
typedef struct {
    int iterations;
    int most_moves; // How many steps, BLA steps and jumps a pixel may take.
    double base;    // About the lowest count in the view.
    int samples;
    JvKernel kernel;
    JvArithmetic arithmetic;
    bool dust;     // It is a Julia set whose 0 escapes, in a view that double can draw.
    bool jumps;    // Orbits may jump through a gate.
    bool borrowed; // It is a draft that uses work from an earlier scene: not the finished picture.
    bool recorded; // Only the colours are new, so a pass with `record` set will take no time.
} JvChoices;

// The machine must name a back end, and not `auto`. Returns NULL on failure.
JvRenderer *jv_renderer_open(const JvMachine *machine, JvError *error);
void jv_renderer_close(JvRenderer *renderer); // NULL is allowed.

bool jv_renderer_on_gpu(const JvRenderer *renderer);
const char *jv_renderer_describe(const JvRenderer *renderer);

void jv_renderer_set_scene(JvRenderer *renderer, const JvScene *scene, bool draft);
JvProgress jv_renderer_plan(JvRenderer *renderer, double seconds, JvError *error);
double jv_renderer_planned_share(const JvRenderer *renderer);

// The functions from here on need a finished plan.
JvChoices jv_renderer_choices(const JvRenderer *renderer);
void jv_renderer_begin(JvRenderer *renderer, const JvPass *pass);
void jv_renderer_show_slices(JvRenderer *renderer, bool shown);
JvProgress jv_renderer_draw(JvRenderer *renderer, JvTarget target, double seconds, JvError *error);
JvCost jv_renderer_cost(const JvRenderer *renderer);
double jv_renderer_measure_peak(JvRenderer *renderer, JvArithmetic arithmetic, JvError *error);
