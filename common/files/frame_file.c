// Recognises, reads, writes and copies a frame's file.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <png.h>

#include "common/base/memory.h"
#include "common/files/picture_file.h"
#include "common/files/png.h"
#include "common/files/video.h"
#include "common/settings/scene_text.h"

enum { BLOCK_BYTES = 1 << 16 };

bool jv_frame_file_make_folder(const char *folder, JvError *error) {
    if (!*folder)
        return jv_fail(error, JV_BAD_INPUT, "the frames' folder has an empty name");
    return jv_path_make_folder(folder) ||
           jv_fail(error, JV_FAILED, "cannot make the folder '%.400s': %s", folder,
                   strerror(errno));
}

// Returns the text of the scene that the file carries, or NULL. The caller frees it.
static char *read_scene_text(FILE *stream) {
    char *text = malloc(JV_MAX_SCENE_BYTES + 1);
    size_t size = 0;
    JvError ignored;
    if (text && jv_png_read_scene(stream, text, &size, &ignored)) {
        text[size] = '\0';
        return text;
    }
    free(text);
    return nullptr;
}

// Whether the file, as far as it goes, has our keyword where jv_png_begin puts it. A power cut can
// leave a file short, or empty.
static bool starts_as_ours(FILE *stream) {
    enum { KEYWORD_PLACE = 54 }; // After the signature, IHDR, sRGB and the start of iTXt.
    uint8_t found[KEYWORD_PLACE + sizeof JV_PNG_SCENE_KEYWORD];
    memcpy(found, JV_PNG_SIGNATURE, sizeof JV_PNG_SIGNATURE);
    memcpy(found + KEYWORD_PLACE, JV_PNG_SCENE_KEYWORD, sizeof JV_PNG_SCENE_KEYWORD);
    size_t size = fread(found, 1, sizeof found, stream);
    return (size == sizeof found || feof(stream)) &&
           memcmp(found, JV_PNG_SIGNATURE, sizeof JV_PNG_SIGNATURE) == 0 &&
           memcmp(found + KEYWORD_PLACE, JV_PNG_SCENE_KEYWORD, sizeof JV_PNG_SCENE_KEYWORD) == 0;
}

static bool is_ours(FILE *stream) {
    if (starts_as_ours(stream))
        return true;
    // Another program may have saved it again.
    JV_SCOPED_MEMORY char *text = read_scene_text(stream);
    return text != nullptr;
}

// Opening a pipe would wait for a writer.
static FILE *open_ordinary(const char *name) {
    return jv_path_is_special(name) ? nullptr : fopen(name, "rb");
}

bool jv_frame_file_check_replaceable(const char *name, JvError *error) {
    if (!jv_path_exists(name))
        return true;
    FILE *stream = open_ordinary(name);
    bool ours = stream && is_ours(stream);
    if (stream)
        fclose(stream);
    return ours || jv_fail(error, JV_BAD_INPUT,
                           "'%.380s' is in the way, and is not a picture that juliaview wrote: "
                           "move it, or give --frames another folder",
                           name);
}

static bool carries(FILE *stream, const JvScene *scene) {
    JvError ignored;
    JV_SCOPED_MEMORY char *found = read_scene_text(stream);
    JV_SCOPED_MEMORY char *wanted = found ? jv_scene_text_print(scene, &ignored) : nullptr;
    return wanted && strcmp(found, wanted) == 0;
}

static bool has_last_chunk(FILE *stream) {
    static const uint8_t wanted[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    uint8_t found[sizeof wanted];
    return fseek(stream, -(long)sizeof found, SEEK_END) == 0 &&
           fread(found, sizeof found, 1, stream) == 1 && memcmp(found, wanted, sizeof found) == 0;
}

// libpng verifies the checksums, so it notices damage to any pixel.
static bool decode(FILE *stream, JvSize size, uint8_t *rgba) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool fits = fseek(stream, 0, SEEK_SET) == 0 &&
                png_image_begin_read_from_stdio(&image, stream) &&
                image.width == (unsigned)size.width && image.height == (unsigned)size.height;
    image.format = PNG_FORMAT_RGBA;
    bool decoded = fits && png_image_finish_read(&image, nullptr, rgba, 0, nullptr);
    png_image_free(&image);
    return decoded;
}

bool jv_frame_file_read(const char *name, const JvScene *scene, uint8_t *rgba) {
    FILE *stream = open_ordinary(name);
    if (!stream)
        return false;
    bool read =
        has_last_chunk(stream) && carries(stream, scene) && decode(stream, scene->size, rgba);
    fclose(stream);
    return read;
}

bool jv_frame_file_write(const char *name, const JvScene *scene, const uint8_t *rgba, int threads,
                         JvError *error) {
    JvPictureFile picture;
    bool written = jv_picture_file_open(&picture, name, scene, threads, error) &&
                   jv_picture_file_write(&picture, rgba, scene->size.height, error) &&
                   jv_picture_file_commit(&picture, error);
    jv_picture_file_close(&picture);
    return written;
}

static bool has_bytes_of(const char *name, FILE *original) {
    FILE *stream = open_ordinary(name);
    if (!stream)
        return false;
    uint8_t wanted[BLOCK_BYTES], found[BLOCK_BYTES];
    bool same = true;
    for (size_t size = BLOCK_BYTES; same && size == BLOCK_BYTES;) {
        size = fread(wanted, 1, BLOCK_BYTES, original);
        same = fread(found, 1, BLOCK_BYTES, stream) == size && memcmp(found, wanted, size) == 0;
    }
    same = same && !ferror(original) && !ferror(stream); // A short read may also be a failed one.
    fclose(stream);
    return same;
}

static bool check_reading(bool succeeded, JvError *error) {
    if (!succeeded)
        jv_fail(error, JV_FAILED, "cannot read a frame back: %s", strerror(errno));
    return succeeded;
}

static bool write_bytes_of(const char *name, FILE *original, JvError *error) {
    JvAtomicFile file;
    uint8_t block[BLOCK_BYTES];
    bool well = jv_atomic_file_open(&file, name, error) &&
                check_reading(fseek(original, 0, SEEK_SET) == 0, error);
    while (well && !feof(original)) {
        size_t size = fread(block, 1, BLOCK_BYTES, original);
        well = check_reading(!ferror(original), error) &&
               jv_atomic_file_write(&file, block, size, error);
    }
    well = well && jv_atomic_file_commit(&file, error);
    jv_atomic_file_close(&file);
    return well;
}

bool jv_frame_file_copy(const char *name, const char *original, JvError *error) {
    FILE *stream = fopen(original, "rb");
    if (!stream)
        return check_reading(false, error);
    bool copied = has_bytes_of(name, stream) || write_bytes_of(name, stream, error);
    fclose(stream);
    return copied;
}
