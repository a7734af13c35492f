// What the window opened with.
#include "viewer/app/first_view.h"

#include "common/settings/settings.h"

void first_view_note(FirstView *first, const State *state, bool shows_set) {
    first->scene = state->scene;
    first->step = state->lesson.step;
    first->least_radius = (JvOptionalDecimal){shows_set, state->scene.radius};
}

bool first_view_is_left(const FirstView *first, const State *state) {
    return state->lesson.step != first->step ||
           (jv_settings_differing(&state->scene, &first->scene) & ~jv_setting_named("size"));
}

void first_view_fit(FirstView *first, State *state) {
    if (!first->least_radius.given || first_view_is_left(first, state))
        return;
    state->scene.radius = first->least_radius.value;
    jv_view_fit(&state->scene);
    first->scene.radius = state->scene.radius;
}
