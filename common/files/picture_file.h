// Writes a picture to a file, a band of rows at a time. The file's name chooses the format: PNG for
// colours, or NumPy's .npy for escape counts.
#pragma once

#include "common/files/png.h"
#include "common/render/renderer.h"

// What a file of this name holds: colours for .png, counts for .npy. Any other name is refused.
bool jv_picture_file_output(const char *name, JvOutput *output, JvError *error);

// It points into itself, so it must not be moved or copied once it is open.
typedef struct {
    JvOutput output;
    size_t pitch; // The bytes in a row that is given to jv_picture_file_write.
    JvAtomicFile file;
    JvPng png;
} JvPictureFile;

// `name` must outlive the file. With 0 threads, it uses one for each core. Call
// jv_picture_file_close in the end, even after a failure.
bool jv_picture_file_open(JvPictureFile *picture, const char *name, const JvScene *scene,
                          int threads, JvError *error);

bool jv_picture_file_write(JvPictureFile *picture, const void *pixels, int rows, JvError *error);

// Call it after the last row. Only now does the file appear.
bool jv_picture_file_commit(JvPictureFile *picture, JvError *error);

void jv_picture_file_close(JvPictureFile *picture);

// Saves a picture that is already drawn as a PNG that carries the scene. The file is named after
// the time, and never replaces another. It goes into the current folder or, if that fails, into the
// user's pictures folder. `rgba` has scene->size pixels, with the top row first and no gaps.
// Returns the full path, which the caller frees, or NULL on failure.
char *jv_snapshot_save(const JvScene *scene, const uint8_t *rgba, JvError *error);
