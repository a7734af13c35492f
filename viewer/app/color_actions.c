// The actions that change the colours.
#include "viewer/app/color_actions.h"

#include <math.h>
#include <stdlib.h>

#include "common/settings/palettes.h"
#include "common/settings/settings.h"

// What one tap does.
constexpr double DENSITY_STEP = 1.1;
constexpr double OFFSET_STEP = 0.02; // In turns.

static int go_round(int index, Stroke stroke, int count) {
    return (index + stroke_sign(stroke) + count) % count;
}

void action_change_coloring(State *state, Stroke stroke) {
    state->scene.coloring = go_round((int)state->scene.coloring, stroke, JV_COLORING_IDLE + 1);
    JvError never;
    char *name = jv_setting_print(jv_setting_find("coloring", &never), &state->scene);
    if (name)
        state_tell(state, "Colouring: %s", name);
    free(name);
}

// A list of the user's own joins the round, after the named palettes.
void action_change_palette(State *state, Stroke stroke) {
    int named = jv_palette_count();
    int index = jv_palette_index(&state->scene.palette);
    if (index < 0) {
        state->own_palette = state->scene.palette;
        index = named;
    }
    index = go_round(index, stroke, state->own_palette.count > 0 ? named + 1 : named);
    state->scene.palette = index < named ? jv_palette_at(index) : state->own_palette;
    state_tell(state, "Palette: %s", index < named ? jv_palette_name(index) : "your own");
}

static double round_to_digits(double positive, int digits) {
    double scale = pow(10, fmax(0, digits - 1 - floor(log10(positive))));
    return round(positive * scale) / scale;
}

void action_change_density(State *state, Stroke stroke) {
    double density = state->scene.density * pow(DENSITY_STEP, stroke_sign(stroke) * stroke.taps);
    density = round_to_digits(density, stroke.last ? 3 : 9);
    state->scene.density = fmax(JV_MIN_DENSITY, fmin(density, JV_MAX_DENSITY));
    state_tell(state, "Density: %g", round_to_digits(state->scene.density, 3));
}

void action_change_offset(State *state, Stroke stroke) {
    double millionths =
        round(1e6 * (state->scene.offset + stroke_sign(stroke) * stroke.taps * OFFSET_STEP));
    state->scene.offset = (millionths - 1e6 * floor(millionths / 1e6)) / 1e6;
    state_tell(state, "Offset: %.2f", state->scene.offset);
}
