// Reads scenes and tours from files, writes a scene, and adds a step to a tour file.
#include "common/files/scene_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/files/atomic_file.h"
#include "common/files/import/import.h"
#include "common/files/png.h"
#include "common/platform/platform.h"
#include "common/settings/scene_text.h"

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
    bool read = !ferror(stream) && (png ? jv_png_read_scene(stream, text, size, error)
                                        : read_plain_text(stream, text, size, error));
    if (ferror(stream))
        read = jv_fail(error, JV_BAD_INPUT, "%s", strerror(errno));
    fclose(stream);
    return read;
}

char *jv_scene_file_get_text(const char *name, size_t *size, JvError *error) {
    // Only the pages that are filled take up memory.
    char *text = calloc(JV_MAX_SCENE_BYTES + 1, 1);
    if (!text)
        jv_fail(error, JV_FAILED, "out of memory");
    if (!text || !read_text(name, text, size, error)) {
        free(text);
        return nullptr;
    }
    text[*size] = '\0';
    return text;
}

// Whether the file would be read as our own plain text. The file need not exist.
static bool is_plain_text(const char *name) {
    FILE *stream = fopen(name, "rb");
    bool picture = stream ? is_png(stream, name) : jv_text_has_extension(name, ".png");
    if (stream)
        fclose(stream);
    return !picture && !jv_import_knows_extension(name);
}

static JvTour *read_imported(JvSceneFile *file, const JvScene *base, const char *bytes, size_t size,
                             JvError *error) {
    const JvImportFile source = {file->name, bytes, size, file->entry, file->every_entry};
    JvTranslation ours;
    if (!jv_import_translate(&ours, &source, error))
        return nullptr;
    JvTour *tour = jv_tour_text_read(base, ours.text, strlen(ours.text), file->name, error);
    file->remarks = ours.remarks;
    free(ours.text);
    return tour;
}

static JvTour *read_tour(JvSceneFile *file, const JvScene *base, char *text, size_t size,
                         JvError *error) {
    if (size == 0) // A failed command probably left it. It is no request for the defaults.
        jv_fail(error, JV_BAD_INPUT, "it is empty");
    else if (file->entry && !jv_text_has_extension(file->name, ".par"))
        jv_fail(error, JV_BAD_INPUT, "only a Fractint .par file has entries to choose from");
    else if (jv_import_knows_extension(file->name))
        return read_imported(file, base, text, size, error);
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

bool jv_scene_file_write(const JvScene *scene, const char *name, JvError *error) {
    JV_SCOPED_MEMORY char *text = jv_scene_text_print(scene, error);
    return text && jv_atomic_file_save(name, text, strlen(text), error);
}

// Adding a step to a tour file

// What a file holds before the step is added.
typedef struct {
    char *text;
    int count; // The number of its steps. A text that is only comments has none.
    bool has_sections;
    JvScene last;
    bool view_moved; // A step follows the set, so `last` may not have the true view.
} Contents;

static bool read_last_step(Contents *old, const char *name, size_t size, JvError *error) {
    JV_SCOPED_MEMORY char *copy = jv_allocate(size + 1, error);
    JvTour *tour =
        copy ? jv_tour_text_read(&old->last, memcpy(copy, old->text, size), size, name, error)
             : nullptr;
    if (!tour)
        return false;
    int last = jv_tour_count(tour) - 1;
    old->has_sections = jv_tour_step(tour, last).line > 0;
    old->count = old->has_sections ? last + 1 : jv_tour_chosen(tour, last) != 0;
    old->view_moved = !jv_tour_as_written(tour, last, &old->last);
    jv_tour_destroy(tour);
    return true;
}

static bool read_contents(Contents *old, const char *name, JvError *error) {
    if (jv_path_is_special(name) || !is_plain_text(name))
        return jv_fail(error, JV_BAD_INPUT, "only a scene file or a tour file can take one");
    size_t size = 0;
    old->text =
        jv_path_exists(name) ? jv_scene_file_get_text(name, &size, error) : jv_allocate(1, error);
    return old->text && read_last_step(old, name, size, error);
}

static JvSettingBits settings_to_write(const Contents *old, const JvScene *scene) {
    JvSettingBits which = jv_settings_differing(scene, &old->last);
    if (old->count == 0) // The first step should not depend on the defaults.
        return which | jv_settings_of_view();
    if (old->view_moved)
        which |=
            jv_setting_named("center") | jv_setting_named("radius") | jv_setting_named("rotation");
    if (which & jv_setting_named("c")) // Without a centre, the view would follow the set.
        which |= jv_setting_named("center");
    return which & ~jv_setting_named("size");
}

// What comes between the old text and the step's settings. A scene that had no [step] gets one,
// with nothing in it, and so stays the first step.
static void append_heading(JvGrowingText *text, const Contents *old) {
    if (!*old->text)
        jv_text_append(text, JV_FORMAT_MARK "%d\n", JV_SCENE_FORMAT);
    else if (!strchr("\r\n", old->text[strlen(old->text) - 1]))
        jv_text_append(text, "\n");
    if (old->count > 0 && !old->has_sections)
        jv_text_append(text, "\n[step]\n");
    jv_text_append(text, "\n[step]\n");
}

static bool write_longer(const Contents *old, const char *name, const JvScene *scene,
                         JvError *error) {
    JvGrowingText growing = {0};
    append_heading(&growing, old);
    jv_scene_text_append(&growing, scene, settings_to_write(old, scene));
    JV_SCOPED_MEMORY char *addition = jv_text_finish(&growing, error);
    if (!addition)
        return false;
    bool crlf = strstr(old->text, "\r\n"); // Each new line ends as the old ones do.
    jv_text_append(&growing, "%s", old->text);
    for (const char *next = addition; *next; next++)
        jv_text_append(&growing, "%s%c", crlf && *next == '\n' ? "\r" : "", *next);
    JV_SCOPED_MEMORY char *text = jv_text_finish(&growing, error);
    if (text && (strlen(text) > JV_MAX_SCENE_BYTES || old->count == JV_MAX_STEPS))
        return jv_fail(error, JV_BAD_INPUT, "a tour can have at most %d steps and %d MiB",
                       JV_MAX_STEPS, JV_MAX_SCENE_MIB);
    return text && jv_atomic_file_save(name, text, strlen(text), error);
}

bool jv_tour_file_append(const char *name, const JvScene *scene, int *index, JvError *error) {
    Contents old = {0};
    jv_scene_default(&old.last);
    bool added = read_contents(&old, name, error) && write_longer(&old, name, scene, error);
    jv_scene_clear(&old.last);
    free(old.text);
    *index = old.count;
    return added ||
           jv_fail(error, error->status, "cannot add a step to '%.200s': %s", name, error->message);
}
