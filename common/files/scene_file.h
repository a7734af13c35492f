// Scenes and tours in files. It reads any file that holds one, and writes .scene and .tour files.
#pragma once

#include "common/tour/tour.h"

typedef struct {
    const char *name;
    // These two are for a Fractint .par file. With neither, its first entry that we can draw is
    // taken.
    const char *entry; // The name of the entry to take, or NULL.
    bool every_entry;  // If no entry is named, each one becomes a step.
    // Importing another viewer's file sets this to lines for the user. The caller frees them.
    char *remarks;
} JvSceneFile;

// Reads scene or tour text, a PNG that carries a scene, or another viewer's file, as changes to
// `base`. The message of a failure names the file, the line and the cause.
JvTour *jv_scene_file_read(JvSceneFile *file, const JvScene *base, JvError *error);

// The same for the first step alone. On failure the scene is unchanged.
bool jv_scene_file_apply(JvScene *scene, const char *name, JvError *error);

// Returns the bytes of a file of at most JV_MAX_SCENE_BYTES, or the text that a PNG carries, with a
// zero after them. The caller frees them. The message of a failure does not name the file.
char *jv_scene_file_get_text(const char *name, size_t *size, JvError *error);

// Writes every setting. The file appears complete or not at all.
bool jv_scene_file_write(const JvScene *scene, const char *name, JvError *error);

// Adds a step that opens again as `scene`, and gives its index. The step has only the settings that
// differ from the step before. The size belongs to the whole tour, so it goes only into a new file.
// The file keeps its old text, and changes completely or not at all. A file with a mistake in it is
// refused.
bool jv_tour_file_append(const char *name, const JvScene *scene, int *index, JvError *error);
