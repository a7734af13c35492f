// Presets are scenes of famous sets, which the user picks by name.
// The first nine are on the window's keys 1 to 9.
#pragma once

#include "common/scene/scene.h"

typedef struct {
    const char *name;     // What --preset takes.
    const char *title;    // What menus and help show.
    const char *settings; // `name = value` lines.
} JvPreset;

int jv_preset_count(void);
const JvPreset *jv_preset_at(int index);

// Finds a preset by its name or its key. It fails with a message that lists the names.
const JvPreset *jv_preset_find(const char *name, JvError *error);

// Sets the plane, the power, c and the view, and puts settings such as the kernel back to `auto`.
// If the scene had the book's colouring, it gets the default one.
void jv_preset_apply(const JvPreset *preset, JvScene *scene);
