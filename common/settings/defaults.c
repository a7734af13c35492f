// The default scene.
#include "common/scene/scene.h"

#include "common/settings/palettes.h"

void jv_scene_default(JvScene *scene) {
    *scene = (JvScene){
        .set = JV_SET_JULIA,
        .power = 2,
        .c = {{"-0.8"}, {"0.156"}},
        .center = {{"0"}, {"0"}},
        .radius = {"1"},
        .rotation = 0,
        .iterations = JV_AUTO,
        .bailout = JV_DEFAULT_BAILOUT,
        .coloring = JV_COLORING_SMOOTH,
        .palette = jv_palette_at(0),
        .density = 1,
        .offset = 0,
        .samples = JV_AUTO,
        .size = {1280, 720},
        .show = JV_SHOW_AUTO,
        .kernel = JV_KERNEL_AUTO,
        .block = {16, 16},
        .arithmetic = JV_ARITHMETIC_AUTO,
    };
}
