// A tour: scenes in a row, with the times and the ways to travel between them. Any scene text is a
// tour of one step. Steps count from 0 here, and from 1 for the user.
//
// A tour remembers what it has worked out, so one thread at a time may use it.
#pragma once

#include "common/settings/settings.h"
#include "common/tour/travel.h"

enum { JV_MAX_STEPS = 100000, JV_MAX_STEP_SECONDS = 86400 };

// What a step has besides its scene.
typedef struct {
    double seconds; // To travel there. Film time has no travel to the first step, but a window has.
    double hold;    // To stay there, in a video and in unattended play.
    JvPath path;
    JvBackendChoice backend; // JV_BACKEND_AUTO stands for whichever the command line chose.
    int line;                // Of its [step], or 0 in a text that has none.
} JvStep;

typedef struct JvTour JvTour;

// It needs a step before anything can be asked of it.
JvTour *jv_tour_create(JvError *error);
void jv_tour_destroy(JvTour *tour); // NULL is allowed.

// Adds a step that takes the `named` settings from `scene`, and inherits the rest. The first step
// takes them all, and one that names `center` takes the rotation too, so `scene` has to be the step
// as it is written. The caller keeps to JV_MAX_STEPS.
bool jv_tour_add(JvTour *tour, JvStep own, const JvScene *scene, JvSettingBits named,
                 JvError *error);

// Gives every step these settings of `scene`. It comes before any but the first step is asked for.
bool jv_tour_fix(JvTour *tour, const JvScene *scene, JvSettingBits which, JvError *error);

// The settings that are fixed, or named by this step or an earlier one.
JvSettingBits jv_tour_chosen(const JvTour *tour, int index);

// The first step's scene, which takes no work.
void jv_tour_first(const JvTour *tour, JvScene *scene);

// A step's scene as the text gives it, which takes no work either. Returns false if it or an
// earlier step follows the set, so that its true view may be another.
bool jv_tour_as_written(JvTour *tour, int index, JvScene *scene);

int jv_tour_count(const JvTour *tour); // At least 1.
JvStep jv_tour_step(const JvTour *tour, int index);

// The scene of a step. The first call for it follows the set through the steps before it that ask
// for that, for about `seconds` at most, which may be INFINITY. Until it is done, `scene` is
// untouched. The next call may be for any step. A step that cannot follow the set fails with
// JV_BAD_INPUT, and the others are still to be had.
JvProgress jv_tour_scene(JvTour *tour, int index, JvScene *scene, double seconds, JvError *error);

// Starts `travel` from any scene to a step, once jv_tour_scene, which it calls, is done. `last` is
// the step that was the goal before. If `from` still has that step's view and is next to the new
// one, the way is the tour's own, forwards or backwards. Otherwise it is the direct one.
JvProgress jv_tour_depart(JvTour *tour, JvTravel *travel, const JvScene *from, int last, int index,
                          double seconds, JvError *error);

// Film time starts with the first step's hold. Each later step has its travel, then its hold.
double jv_tour_length(const JvTour *tour);

// The film's scene, which depends on the time alone. Past the end it is the last step's.
bool jv_tour_scene_at(JvTour *tour, double time, JvScene *scene, JvError *error);
