// Where a tour comes from: all that is needed to load it again, and to come back to it.
#pragma once

#include "common/tour/tour.h"

extern const char *const BUILT_IN_TOURS[]; // Their names, and then NULL.

// Each text is NULL if the command line did not give it.
typedef struct {
    const char *file;
    const char *built_in; // --tour
    const char *entry;
    const char *preset;
    const char *settings[JV_MAX_SETTINGS]; // By their rows in the table. They apply to every step.
    bool every_entry;                      // With no --entry, each entry of a .par is a step.
} Source;

// Loads the file as it is now, and reports what it had to leave out of another viewer's. The
// message of a failure names the file, the line and the cause.
JvTour *source_load(const Source *source, JvError *error);

// The scene that the file changes: the defaults, then the preset and the power.
bool source_base(const Source *source, JvScene *scene, JvError *error);

bool source_apply_settings(const Source *source, JvScene *scene, JvError *error);

// Whether the program chooses the view: there is no file, tour or preset, no centre and no radius.
bool source_leaves_view_open(const Source *source);

// What a command line with no file does after its settings, which are `given`: it chooses the view
// and the bailout, if they are left open, so that all of the set shows.
void source_take_in_set(JvScene *scene, JvSettingBits given);

// The rows for which `settings` has a text.
JvSettingBits source_settings(const Source *source);

// Keeps the view for --resume, and with it the tour and the step if there is more than one step.
bool source_keep(const Source *source, const JvTour *tour, int step, const JvScene *scene,
                 JvError *error);

// Fills in what `source` lacks, and the step, from the tour that was kept. Returns the memory that
// the texts are in, for the caller to free, or NULL if no tour was kept.
char *source_recall(Source *source, int *step);
