// The view that the window last showed, kept as juliaview/last.scene under XDG_STATE_HOME.
#pragma once

#include "common/scene/scene.h"

// Replaces the kept view in one step, so a crash leaves the old one or the new. It does not wait
// for the disk, and is quick enough to call after each gesture.
bool jv_last_view_keep(const JvScene *scene, JvError *error);

bool jv_last_view_exists(void);

// Fails with JV_BAD_INPUT if none is kept. On failure the scene is unchanged.
bool jv_last_view_load(JvScene *scene, JvError *error);

// What else is needed to go on from that view. Any bytes will do for a value.
typedef struct {
    const char *name, *value;
} JvNote;

// Replaces the notes beside the view with those that have a value.
bool jv_last_view_keep_notes(const JvNote *notes, int count, JvError *error);

// NULL if there are none that can be read. The caller frees them.
char *jv_last_view_load_notes(void);

// Whether these bytes, which have a zero after them, are notes that can be searched.
bool jv_last_view_notes_are_whole(const char *notes, size_t size);

// The value of one of the loaded notes, or NULL.
const char *jv_last_view_note(const char *notes, const char *name);
