// Saves and loads the view that the window last showed, for --resume. It is juliaview/last.scene in
// the user's state folder.
#pragma once

#include "common/base/text.h"
#include "common/scene/scene.h"

// Replaces the saved view in one step, so a crash leaves the old one or the new. It does not wait
// for the disk, and is quick enough to call after each gesture.
bool jv_last_view_save(const JvScene *scene, JvError *error);

bool jv_last_view_exists(void);

// Fails with JV_BAD_INPUT if no view is saved. On failure the scene is unchanged.
bool jv_last_view_load(JvScene *scene, JvError *error);

// A note holds something else that is needed to resume, such as the name of the open tour. Its
// value may hold any bytes but zero. If the value is NULL, the note is left out.
void jv_last_view_add_note(JvGrowingText *notes, const char *name, const char *value);

// Replaces the saved notes with these, of which there may be none, and frees their text.
bool jv_last_view_save_notes(JvGrowingText *notes, JvError *error);

// Returns the saved notes, which the caller frees, or NULL if they cannot be read.
char *jv_last_view_load_notes(void);

// Whether these bytes are complete notes, which jv_last_view_note can search. A zero must follow
// them.
bool jv_last_view_notes_are_whole(const char *notes, size_t size);

// The value of one of the loaded notes, or NULL.
const char *jv_last_view_note(const char *notes, const char *name);
