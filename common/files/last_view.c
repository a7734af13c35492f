// Saves and loads the last view.
#include "common/files/last_view.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/files/atomic_file.h"
#include "common/files/scene_file.h"
#include "common/platform/platform.h"

static const char VIEW_FILE[] = "last.scene", NOTES_FILE[] = "last.notes";

// The caller frees it.
static char *state_path(const char *name, JvError *error) {
    JV_SCOPED_MEMORY char *folder = jv_state_folder(error);
    char *path = folder ? jv_text_format("%s/juliaview/%s", folder, name) : nullptr;
    if (folder && !path)
        jv_fail(error, JV_FAILED, "out of memory");
    return path;
}

bool jv_last_view_save(const JvScene *scene, JvError *error) {
    JV_SCOPED_MEMORY char *path = state_path(VIEW_FILE, error);
    if (!path)
        return false;
    return jv_path_make_folders(path)
               ? jv_scene_file_write(scene, path, error)
               : jv_fail(error, JV_FAILED, "cannot write '%.400s': %s", path, strerror(errno));
}

bool jv_last_view_exists(void) {
    JvError ignored;
    JV_SCOPED_MEMORY char *path = state_path(VIEW_FILE, &ignored);
    return path && jv_path_exists(path);
}

bool jv_last_view_load(JvScene *scene, JvError *error) {
    JV_SCOPED_MEMORY char *path = state_path(VIEW_FILE, error);
    if (!path)
        return false;
    return jv_path_exists(path)
               ? jv_scene_file_apply(scene, path, error)
               : jv_fail(error, JV_BAD_INPUT,
                         "there is no view to resume: the window has kept none in '%.400s'", path);
}

// In the file, each name and each value ends with a zero, and an empty name ends them all.
void jv_last_view_add_note(JvGrowingText *notes, const char *name, const char *value) {
    if (value)
        jv_text_append(notes, "%s%c%s%c", name, '\0', value, '\0');
}

bool jv_last_view_save_notes(JvGrowingText *notes, JvError *error) {
    size_t length = notes->length;
    JV_SCOPED_MEMORY char *bytes = jv_text_finish(notes, error);
    JV_SCOPED_MEMORY char *path = bytes ? state_path(NOTES_FILE, error) : nullptr;
    if (!path)
        return false;
    if (length > 0)
        return jv_atomic_file_save(path, bytes, length + 1, error);
    return remove(path) == 0 || errno == ENOENT ||
           jv_fail(error, JV_FAILED, "cannot remove '%.400s': %s", path, strerror(errno));
}

static const char *next_word(const char *word) {
    return word + strlen(word) + 1;
}

bool jv_last_view_notes_are_whole(const char *notes, size_t size) {
    assert(notes[size] == '\0');
    const char *name = notes, *end = notes + size;
    while (name < end && *name && next_word(name) < end)
        name = next_word(next_word(name));
    return name < end && !*name;
}

char *jv_last_view_load_notes(void) {
    JvError ignored;
    size_t size = 0;
    JV_SCOPED_MEMORY char *path = state_path(NOTES_FILE, &ignored);
    char *notes = path ? jv_scene_file_get_text(path, &size, &ignored) : nullptr;
    if (notes && jv_last_view_notes_are_whole(notes, size))
        return notes;
    free(notes);
    return nullptr;
}

const char *jv_last_view_note(const char *notes, const char *name) {
    for (; *notes; notes = next_word(next_word(notes)))
        if (strcmp(notes, name) == 0)
            return next_word(notes);
    return nullptr;
}
