// Chooses a snapshot's folder and name, and writes it.
#include "common/files/snapshot.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/files/png.h"
#include "common/platform/platform.h"

// Returns the path that the file got, or NULL.
static char *save_as(const char *name, const JvScene *scene, const uint8_t *rgba, JvError *error) {
    JvWholeFile file;
    JvPng png;
    char *path = nullptr;
    if (jv_whole_file_open_new(&file, name, error) && jv_png_begin(&png, &file, scene, 0, error) &&
        jv_png_write(&png, rgba, scene->size.height, error) && jv_png_end(&png, error) &&
        jv_whole_file_commit(&file, error)) {
        path = file.target;
        file.target = nullptr;
    }
    jv_whole_file_close(&file);
    return path;
}

// Frees `folder`.
static char *save_in(char *folder, const JvScene *scene, const uint8_t *rgba, JvError *error) {
    char *name = jv_text_format("%s/juliaview-%s.png", folder, jv_time_stamp().text);
    char *path = nullptr;
    if (name && jv_path_make_folders(name))
        path = save_as(name, scene, rgba, error);
    else
        jv_fail(error, JV_FAILED, "cannot write in '%.400s': %s", folder, strerror(errno));
    free(name);
    free(folder);
    return path;
}

char *jv_snapshot_save(const JvScene *scene, const uint8_t *rgba, JvError *error) {
    JvError ignored;
    char *folder = jv_path_current_folder();
    char *path = folder ? save_in(folder, scene, rgba, &ignored) : nullptr;
    if (path)
        return path;
    folder = jv_folders_pictures(error);
    path = folder ? save_in(folder, scene, rgba, error) : nullptr;
    if (!path)
        jv_fail(error, error->status, "cannot save in the current folder, and %s", error->message);
    return path;
}
