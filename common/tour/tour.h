// A tour is a sequence of scenes, called steps, with the transitions between them. Any scene text
// is a tour of one step. Steps are numbered from 0 here, and from 1 for the user.
//
// A tour remembers what it has computed, so only one thread at a time may use it.
#pragma once

#include "common/settings/settings.h"
#include "common/tour/transition.h"

enum { JV_MAX_STEPS = 100000, JV_MAX_STEP_SECONDS = 86400 };

// What a step has besides its scene.
typedef struct {
    // How long the transition to the step takes. A video has no transition to its first step, but
    // the window does.
    double seconds;
    double hold; // How long the step is shown in a video, or when the tour plays by itself.
    JvCPath path;
    JvBackendChoice backend; // JV_BACKEND_AUTO stands for whichever the command line chose.
    int line;                // The line number of its [step], or 0 if the text has none.
} JvStep;

typedef struct JvTour JvTour;

// Making a tour

// Reads a tour from text, as changes to the scene `base`. The text has `size` bytes and then a
// zero, and the function writes into it. Files that it names are looked for beside the file
// `origin`, which may be "". If a line is wrong, the message starts with its number.
JvTour *jv_tour_text_read(const JvScene *base, char *text, size_t size, const char *origin,
                          JvError *error);

// Makes an empty tour. Add a step before you ask it anything.
JvTour *jv_tour_create(JvError *error);
void jv_tour_destroy(JvTour *tour); // NULL is allowed.

// Adds a step that takes the `named` settings from `scene`, and inherits the rest from the step
// before. The first step takes every setting, and a step that names `center` also takes the
// rotation. So `scene` must be the whole step as the text gives it. The tour must have fewer than
// JV_MAX_STEPS steps.
bool jv_tour_add(JvTour *tour, JvStep own, const JvScene *scene, JvSettingBits named,
                 JvError *error);

// Gives every step these settings of `scene`. Call it before you ask for any step but the first.
void jv_tour_fix(JvTour *tour, const JvScene *scene, JvSettingBits which);

// Its steps

int jv_tour_count(const JvTour *tour); // At least 1.
JvStep jv_tour_step(const JvTour *tour, int index);

// The settings that are fixed, or that this step or an earlier one names.
JvSettingBits jv_tour_chosen(const JvTour *tour, int index);

// The first step's scene. This is always quick.
void jv_tour_first(const JvTour *tour, JvScene *scene);

// A step's scene as the text gives it, which is also quick. Returns false if this step or an
// earlier one follows the set, because then its true view may be different.
bool jv_tour_as_written(JvTour *tour, int index, JvScene *scene);

// The scene of a step. If this step or earlier ones follow the set, their views must be computed
// first. The function works on that for about `seconds` at most, which may be INFINITY. Until it is
// done, `scene` is unchanged, and the next call may ask for any step. A step that cannot follow the
// set fails with JV_BAD_INPUT, but the other steps can still be used.
JvProgress jv_tour_scene(JvTour *tour, int index, JvScene *scene, double seconds, JvError *error);

// Starts a transition from any scene to a step. It calls jv_tour_scene, and starts the transition
// only when that is done. `last` is the step that was the goal before. If that step is next to the
// new one and `from` still has its view, the transition takes the tour's own route, forwards or
// backwards. Otherwise it takes the direct route.
JvProgress jv_tour_start_transition(JvTour *tour, JvTransition *transition, const JvScene *from,
                                    int last, int index, double seconds, JvError *error);

// The tour as a video. It starts with the first step's hold. Each later step has its transition,
// and then its hold.

// The video's length in seconds.
double jv_tour_length(const JvTour *tour);

// The scene at this time of the video, which depends on the time alone. Past the end, it is the
// last step's scene.
bool jv_tour_scene_at(JvTour *tour, double time, JvScene *scene, JvError *error);
