// The table of presets, and how one is applied to a scene.
#include "common/settings/presets.h"

#include <assert.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/settings.h"

// Each preset lists what differs from the default scene.
static const JvPreset PRESETS[] = {
    {"spirals", "Spirals", ""},
    {"rabbit", "Douady's rabbit",
     "c = rabbit\n"
     "radius = 1.2\n"},
    {"basilica", "The basilica",
     "c = basilica\n"
     "radius = 1.25\n"},
    {"dendrite", "A dendrite",
     "c = dendrite\n"
     "radius = 1.35\n"},
    {"siegel", "A Siegel disc",
     "c = siegel\n"
     "radius = 1.15\n"},
    {"cauliflower", "The cauliflower",
     "c = cauliflower\n"
     "radius = 1.2\n"},
    {"seahorse", "Seahorses",
     "c = seahorse\n"
     "radius = 1.15\n"},
    {"cubic", "A cubic Julia set",
     "power = 3\n"
     "c = cubic\n"
     "radius = 1.25\n"},
    {"mandelbrot", "The Mandelbrot set",
     "set = mandelbrot\n"
     "center = -0.7\n"
     "radius = 1.2\n"},
    // The book computes the corner of each pixel, so the centre is moved by half a pixel. Its
    // orbits escape at |z|^2 > 1000.
    {"book", "The picture in CUDA by Example",
     "center = -0.0015-0.0015i\n"
     "radius = 1.5\n"
     "iterations = 200\n"
     "bailout = 31.622776601683793\n"
     "coloring = book\n"
     "samples = 1\n"
     "size = 1000x1000\n"
     "kernel = book\n"
     "arithmetic = float\n"},
};

enum { PRESET_COUNT = sizeof PRESETS / sizeof *PRESETS, PRESETS_ON_KEYS = 9 };

int jv_preset_count(void) {
    return PRESET_COUNT;
}

const JvPreset *jv_preset_at(int index) {
    assert(index >= 0 && index < PRESET_COUNT);
    return &PRESETS[index];
}

const JvPreset *jv_preset_find(const char *name, JvError *error) {
    char names[sizeof error->message] = "";
    for (int i = 0; i < PRESET_COUNT; i++) {
        const char key[] = {(char)('1' + i), '\0'};
        if (jv_text_is(name, PRESETS[i].name) || (i < PRESETS_ON_KEYS && jv_text_is(name, key)))
            return &PRESETS[i];
        jv_text_list(names, sizeof names, PRESETS[i].name, i == PRESET_COUNT - 1);
    }
    jv_fail(error, JV_BAD_INPUT, "there is no preset '%s'; choose %s", jv_text_excerpt(name).text,
            names);
    return nullptr;
}

// Goes back to the defaults, but keeps what the user chose to suit the screen and the machine: the
// size, the colours, `follow`, which overlays are shown, and the block's shape.
static void reset(JvScene *scene) {
    JV_LOCAL_SCENE(fresh);
    jv_scene_default(&fresh);
    fresh.size = scene->size;
    fresh.block = scene->block;
    fresh.follow = scene->follow;
    fresh.show = scene->show;
    jv_palette_copy(&fresh.palette, &scene->palette);
    fresh.density = scene->density;
    fresh.offset = scene->offset;
    if (scene->coloring != JV_COLORING_BOOK) {
        fresh.coloring = scene->coloring;
        if (jv_bailout_is_chosen(scene))
            fresh.bailout = scene->bailout;
    }
    jv_scene_copy(scene, &fresh);
}

void jv_preset_apply(const JvPreset *preset, JvScene *scene) {
    reset(scene);
    for (const char *next = preset->settings; *next; jv_text_skip_spaces(&next)) {
        int length = (int)strcspn(next, "\n");
        char line[128];
        snprintf(line, sizeof line, "%.*s", length, next);
        JvError ignored; // The tests show that every preset's lines are right.
        jv_settings_apply_line(scene, line, &ignored);
        next += length;
    }
}
