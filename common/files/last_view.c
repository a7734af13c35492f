// Saves and loads the last view.
#include "common/files/last_view.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/atomic_file.h"
#include "common/files/scene_file.h"
#include "common/platform/platform.h"

static const char VIEW_FILE[] = "last.scene", NOTES_FILE[] = "last.notes";

// The caller frees it.
static char *state_path(const char *name, JvError *error) {
    char *folder = jv_state_folder(error);
    char *path = folder ? jv_text_format("%s/juliaview/%s", folder, name) : nullptr;
    if (folder && !path)
        jv_fail(error, JV_FAILED, "out of memory");
    free(folder);
    return path;
}

bool jv_last_view_save(const JvScene *scene, JvError *error) {
    char *path = state_path(VIEW_FILE, error);
    if (!path)
        return false;
    bool kept = jv_path_make_folders(path)
                    ? jv_scene_file_write(scene, path, error)
                    : jv_fail(error, JV_FAILED, "cannot write '%.400s': %s", path, strerror(errno));
    free(path);
    return kept;
}

bool jv_last_view_exists(void) {
    JvError ignored;
    char *path = state_path(VIEW_FILE, &ignored);
    bool exists = path && jv_path_exists(path);
    free(path);
    return exists;
}

bool jv_last_view_load(JvScene *scene, JvError *error) {
    char *path = state_path(VIEW_FILE, error);
    if (!path)
        return false;
    bool loaded =
        jv_path_exists(path)
            ? jv_scene_file_apply(scene, path, error)
            : jv_fail(error, JV_BAD_INPUT,
                      "there is no view to resume: the window has kept none in '%.400s'", path);
    free(path);
    return loaded;
}

// In the file, each name and each value ends with a zero, and an empty name ends them all.
static char *pack_notes(const JvNote *notes, int count, size_t *size) {
    *size = 1;
    for (const JvNote *note = notes; note < notes + count; note++)
        *size += note->value ? strlen(note->name) + strlen(note->value) + 2 : 0;
    char *bytes = calloc(*size, 1), *end = bytes;
    for (const JvNote *note = notes; bytes && note < notes + count; note++)
        if (note->value)
            end += 1 + snprintf(end, (size_t)(bytes + *size - end), "%s%c%s", note->name, '\0',
                                note->value);
    return bytes;
}

static bool write_notes(const char *path, const JvNote *notes, int count, JvError *error) {
    if (count == 0)
        return remove(path) == 0 || errno == ENOENT ||
               jv_fail(error, JV_FAILED, "cannot remove '%.400s': %s", path, strerror(errno));
    size_t size = 0;
    char *bytes = pack_notes(notes, count, &size);
    bool written = bytes ? jv_atomic_file_save(path, bytes, size, error)
                         : jv_fail(error, JV_FAILED, "out of memory");
    free(bytes);
    return written;
}

bool jv_last_view_save_notes(const JvNote *notes, int count, JvError *error) {
    char *path = state_path(NOTES_FILE, error);
    bool kept = path && write_notes(path, notes, count, error);
    free(path);
    return kept;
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
    char *path = state_path(NOTES_FILE, &ignored);
    char *notes = path ? jv_scene_file_get_text(path, &size, &ignored) : nullptr;
    free(path);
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
