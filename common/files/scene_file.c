// Gets a scene's text out of a file, and into one.
#include "common/files/scene_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/foreign.h"
#include "common/files/png_format.h"
#include "common/files/png_scene.h"
#include "common/files/whole_file.h"
#include "common/settings/scene_text.h"
#include "common/tour/tour_text.h"

static bool read_plain_text(FILE *stream, char *text, size_t *size, JvError *error) {
    *size = feof(stream) ? 0 : fread(text, 1, JV_MAX_SCENE_BYTES, stream);
    return *size < JV_MAX_SCENE_BYTES || getc(stream) == EOF ||
           jv_fail(error, JV_BAD_INPUT, "it is larger than a scene file may be, which is %d MiB",
                   JV_MAX_SCENE_MIB);
}

// No UTF-8 text starts with the byte that a PNG does.
static bool is_png(FILE *stream, const char *name) {
    int first = getc(stream);
    if (first != EOF)
        ungetc(first, stream);
    return first == JV_PNG_SIGNATURE[0] || jv_text_has_extension(name, ".png");
}

static bool read_text(const char *name, char *text, size_t *size, JvError *error) {
    FILE *stream = fopen(name, "rb");
    if (!stream)
        return jv_fail(error, JV_BAD_INPUT, "%s", strerror(errno));
    bool png = is_png(stream, name);
    bool read = !ferror(stream) && (png ? jv_png_scene_read(stream, text, size, error)
                                        : read_plain_text(stream, text, size, error));
    if (ferror(stream))
        read = jv_fail(error, JV_BAD_INPUT, "%s", strerror(errno));
    fclose(stream);
    return read;
}

char *jv_scene_file_get_text(const char *name, size_t *size, JvError *error) {
    char *text =
        calloc(JV_MAX_SCENE_BYTES + 1, 1); // Only the pages that are filled take up memory.
    if (!text)
        jv_fail(error, JV_FAILED, "out of memory");
    if (!text || !read_text(name, text, size, error)) {
        free(text);
        return nullptr;
    }
    text[*size] = '\0';
    return text;
}

bool jv_scene_file_is_text(const char *name) {
    FILE *stream = fopen(name, "rb");
    bool picture = stream ? is_png(stream, name) : jv_text_has_extension(name, ".png");
    if (stream)
        fclose(stream);
    return !picture && !jv_foreign_is_name(name);
}

static JvTour *read_foreign(JvSceneFile *file, const JvScene *base, const char *bytes, size_t size,
                            JvError *error) {
    const JvForeignFile foreign = {file->name, bytes, size, file->entry, file->every_entry};
    JvTranslation ours;
    if (!jv_foreign_translate(&ours, &foreign, error))
        return nullptr;
    JvTour *tour = jv_tour_text_read(base, ours.text, strlen(ours.text), file->name, error);
    file->remarks = ours.remarks;
    ours.remarks = nullptr;
    jv_foreign_free(&ours);
    return tour;
}

static JvTour *read_tour(JvSceneFile *file, const JvScene *base, char *text, size_t size,
                         JvError *error) {
    if (size == 0) // More likely what a failed command left than a wish for the defaults.
        jv_fail(error, JV_BAD_INPUT, "it is empty");
    else if (file->entry && !jv_text_has_extension(file->name, ".par"))
        jv_fail(error, JV_BAD_INPUT, "only a Fractint .par file has entries to choose from");
    else if (jv_foreign_is_name(file->name))
        return read_foreign(file, base, text, size, error);
    else
        return jv_tour_text_read(base, text, size, file->name, error);
    return nullptr;
}

JvTour *jv_scene_file_read(JvSceneFile *file, const JvScene *base, JvError *error) {
    size_t size = 0;
    char *text = jv_scene_file_get_text(file->name, &size, error);
    JvTour *tour = text ? read_tour(file, base, text, size, error) : nullptr;
    free(text);
    if (!tour) // A long name is cut, to leave room for the cause.
        jv_fail(error, error->status, "cannot open '%.240s': %s", file->name, error->message);
    return tour;
}

bool jv_scene_file_apply(JvScene *scene, const char *name, JvError *error) {
    JvSceneFile file = {.name = name};
    JvTour *tour = jv_scene_file_read(&file, scene, error);
    free(file.remarks);
    if (!tour)
        return false;
    jv_tour_first(tour, scene);
    jv_tour_destroy(tour);
    return true;
}

bool jv_scene_file_put_text(const char *name, const char *text, size_t size, JvError *error) {
    JvWholeFile file;
    bool written = jv_whole_file_open(&file, name, error) &&
                   jv_whole_file_write(&file, text, size, error) &&
                   jv_whole_file_commit(&file, error);
    jv_whole_file_close(&file);
    return written;
}

bool jv_scene_file_write(const JvScene *scene, const char *name, JvError *error) {
    char *text = jv_scene_text_print(scene, error);
    bool written = text && jv_scene_file_put_text(name, text, strlen(text), error);
    free(text);
    return written;
}
