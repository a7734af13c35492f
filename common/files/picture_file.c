// Chooses between PNG and NPY.
#include "common/files/picture_file.h"

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/npy.h"

bool jv_picture_file_output(const char *name, JvOutput *output, JvError *error) {
    *output = jv_text_has_extension(name, ".npy") ? JV_OUTPUT_COUNTS : JV_OUTPUT_RGBA;
    return *output == JV_OUTPUT_COUNTS || jv_text_has_extension(name, ".png") ||
           jv_fail(error, JV_BAD_INPUT, "'%.400s' will not do: it must end in .png or .npy", name);
}

bool jv_picture_file_open(JvPictureFile *picture, const char *name, const JvScene *scene,
                          int threads, JvError *error) {
    *picture = (JvPictureFile){0};
    if (!jv_picture_file_output(name, &picture->output, error) ||
        !jv_whole_file_open(&picture->file, name, error))
        return false;
    bool counts = picture->output == JV_OUTPUT_COUNTS;
    picture->pitch = (size_t)scene->size.width * jv_output_pixel_bytes(picture->output);
    return counts ? jv_npy_begin(&picture->file, scene->size, error)
                  : jv_png_begin(&picture->png, &picture->file, scene, threads, error);
}

bool jv_picture_file_write(JvPictureFile *picture, const void *pixels, int rows, JvError *error) {
    if (picture->output == JV_OUTPUT_COUNTS)
        return jv_whole_file_write(&picture->file, pixels, picture->pitch * (size_t)rows, error);
    return jv_png_write(&picture->png, pixels, rows, error);
}

bool jv_picture_file_commit(JvPictureFile *picture, JvError *error) {
    return (picture->output == JV_OUTPUT_COUNTS || jv_png_end(&picture->png, error)) &&
           jv_whole_file_commit(&picture->file, error);
}

void jv_picture_file_close(JvPictureFile *picture) {
    jv_whole_file_close(&picture->file);
}
