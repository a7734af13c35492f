// Keeps the view on disk for --resume.
#include "viewer/app/autosave.h"

#include <string.h>

#include "common/files/last_view.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/terminal/terminal.h"

void autosave_close(Autosave *autosave) {
    jv_scene_clear(&autosave->scene);
}

bool autosave_write(Autosave *autosave, const TourPlayer *player, State *state) {
    autosave->at = jv_seconds();
    StepLabel step = tour_step_label(&state->tour);
    bool kept = jv_settings_equal(&autosave->scene, &state->scene) &&
                strcmp(autosave->step.text, step.text) == 0;
    // The first view replaces no other. And until it has planned, it may be a wrong command's.
    bool unchanged = !autosave->begun && !first_view_is_left(state);
    if (kept || (unchanged && (state->planned_iterations == 0 || jv_last_view_exists())))
        return true;
    autosave->begun = true;
    jv_scene_copy(&autosave->scene, &state->scene);
    autosave->step = step;
    JvError error;
    if (source_keep(&player->source, player->tour, state->tour.step, &autosave->scene, &error) ||
        autosave->complained)
        return true;
    autosave->complained = true;
    state_report(state, "cannot keep the view for --resume: %s", error.message);
    return false;
}
