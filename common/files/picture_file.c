// Writes pictures as PNG or .npy files, and chooses the folder and the name of a snapshot.
#include "common/files/picture_file.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/platform.h"

// Writes the header of a .npy file, in version 1.0 of the format. After it come the doubles as they
// lie in memory, with row 0 first.
static bool begin_npy(JvAtomicFile *file, JvSize size, JvError *error) {
    // The header is a Python dictionary. It is padded with spaces, so that the numbers start at a
    // multiple of 64 bytes.
    enum { PREAMBLE_SIZE = 10, TEXT_SIZE = 128 - PREAMBLE_SIZE };
    const unsigned char preamble[PREAMBLE_SIZE] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_SIZE};
    char dictionary[TEXT_SIZE], text[TEXT_SIZE + 1];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%cf8', 'fortran_order': False, 'shape': (%d, %d), }",
             __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', size.height, size.width);
    snprintf(text, sizeof text, "%-*s\n", TEXT_SIZE - 1, dictionary);
    return jv_atomic_file_write(file, preamble, PREAMBLE_SIZE, error) &&
           jv_atomic_file_write(file, text, TEXT_SIZE, error);
}

bool jv_picture_file_output(const char *name, JvOutput *output, JvError *error) {
    *output = jv_text_has_extension(name, ".npy") ? JV_OUTPUT_COUNTS : JV_OUTPUT_RGBA;
    return *output == JV_OUTPUT_COUNTS || jv_text_has_extension(name, ".png") ||
           jv_fail(error, JV_BAD_INPUT, "'%.400s' will not do: it must end in .png or .npy", name);
}

bool jv_picture_file_open(JvPictureFile *picture, const char *name, const JvScene *scene,
                          int threads, JvError *error) {
    *picture = (JvPictureFile){0};
    if (!jv_picture_file_output(name, &picture->output, error) ||
        !jv_atomic_file_open(&picture->file, name, error))
        return false;
    bool counts = picture->output == JV_OUTPUT_COUNTS;
    picture->pitch = (size_t)scene->size.width * jv_output_pixel_bytes(picture->output);
    return counts ? begin_npy(&picture->file, scene->size, error)
                  : jv_png_begin(&picture->png, &picture->file, scene, threads, error);
}

bool jv_picture_file_write(JvPictureFile *picture, const void *pixels, int rows, JvError *error) {
    assert(picture->pitch > 0 && rows >= 0);
    if (picture->output == JV_OUTPUT_COUNTS)
        return jv_atomic_file_write(&picture->file, pixels, picture->pitch * (size_t)rows, error);
    return jv_png_write(&picture->png, pixels, rows, error);
}

bool jv_picture_file_commit(JvPictureFile *picture, JvError *error) {
    return (picture->output == JV_OUTPUT_COUNTS || jv_png_end(&picture->png, error)) &&
           jv_atomic_file_commit(&picture->file, error);
}

void jv_picture_file_close(JvPictureFile *picture) {
    jv_atomic_file_close(&picture->file);
}

// Snapshots

// Returns the path that the file got, or NULL.
static char *save_as(const char *name, const JvScene *scene, const uint8_t *rgba, JvError *error) {
    JvAtomicFile file;
    JvPng png;
    char *path = nullptr;
    if (jv_atomic_file_open_new(&file, name, error) && jv_png_begin(&png, &file, scene, 0, error) &&
        jv_png_write(&png, rgba, scene->size.height, error) && jv_png_end(&png, error) &&
        jv_atomic_file_commit(&file, error)) {
        path = file.target;
        file.target = nullptr;
    }
    jv_atomic_file_close(&file);
    return path;
}

static char *save_in(const char *folder, const JvScene *scene, const uint8_t *rgba,
                     JvError *error) {
    JV_SCOPED_MEMORY char *name =
        jv_text_format("%s/juliaview-%s.png", folder, jv_time_stamp().text);
    if (name && jv_path_make_folders(name))
        return save_as(name, scene, rgba, error);
    jv_fail(error, JV_FAILED, "cannot write in '%.400s': %s", folder, strerror(errno));
    return nullptr;
}

char *jv_snapshot_save(const JvScene *scene, const uint8_t *rgba, JvError *error) {
    JvError ignored;
    JV_SCOPED_MEMORY char *current = jv_path_current_folder();
    char *path = current ? save_in(current, scene, rgba, &ignored) : nullptr;
    if (path)
        return path;
    JV_SCOPED_MEMORY char *pictures = jv_pictures_folder(error);
    path = pictures ? save_in(pictures, scene, rgba, error) : nullptr;
    if (!path)
        jv_fail(error, error->status, "cannot save in the current folder, and %s", error->message);
    return path;
}
