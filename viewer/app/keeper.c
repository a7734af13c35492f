// Keeps the view on disk for --resume.
#include "viewer/app/keeper.h"

#include <string.h>

#include "common/base/error.h"
#include "common/files/last_view.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"
#include "viewer/terminal/report.h"

bool keeper_keep(Keeper *keeper, const FirstView *first, const Script *script, State *state) {
    keeper->at = jv_seconds();
    StepLabel step = lesson_label(&state->lesson);
    bool kept = jv_settings_equal(&keeper->scene, &state->scene) &&
                strcmp(keeper->step.text, step.text) == 0;
    // The first view replaces no other. And until it has planned, it may be a wrong command's.
    bool unchanged = !keeper->begun && !first_view_is_left(first, state);
    if (kept || (unchanged && (state->planned_iterations == 0 || jv_last_view_exists())))
        return true;
    keeper->begun = true;
    keeper->scene = state->scene;
    keeper->step = step;
    JvError error;
    if (source_keep(&script->source, script->tour, state->lesson.step, &keeper->scene, &error) ||
        keeper->complained)
        return true;
    keeper->complained = true;
    jv_fail(&error, error.status, "cannot keep the view for --resume: %s", error.message);
    report("%s", error.message);
    state_warn(state, error.message);
    return false;
}
