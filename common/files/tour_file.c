// Adds a step to a tour file.
#include "common/files/tour_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/scene_file.h"
#include "common/platform/platform.h"
#include "common/settings/scene_text.h"
#include "common/tour/tour_text.h"

// What a file holds before the step is added.
typedef struct {
    char *text;
    int count; // Of its steps. A text with no line but comments has none.
    bool has_sections;
    JvScene last;
    bool view_moved; // By following the set, which could take long to work out.
} Contents;

static bool read_last_step(Contents *old, const char *name, size_t size, JvError *error) {
    char *copy = malloc(size + 1);
    if (!copy)
        return jv_fail(error, JV_FAILED, "out of memory");
    JvTour *tour =
        jv_tour_text_read(&old->last, memcpy(copy, old->text, size + 1), size, name, error);
    free(copy);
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
    if (jv_path_is_special(name) || !jv_scene_file_is_text(name))
        return jv_fail(error, JV_BAD_INPUT, "only a scene file or a tour file can take one");
    size_t size = 0;
    if (jv_path_exists(name)) {
        old->text = jv_scene_file_get_text(name, &size, error);
    } else {
        old->text = calloc(1, 1);
        if (!old->text)
            return jv_fail(error, JV_FAILED, "out of memory");
    }
    return old->text && read_last_step(old, name, size, error);
}

static JvSettingBits settings_to_write(const Contents *old, const JvScene *scene) {
    JvSettingBits which = jv_settings_differing(scene, &old->last);
    if (old->count == 0) // So that it does not lean on the defaults.
        return which | jv_settings_of_view();
    if (old->view_moved)
        which |=
            jv_setting_named("center") | jv_setting_named("radius") | jv_setting_named("rotation");
    if (which & jv_setting_named("c")) // Or the view would follow the set.
        which |= jv_setting_named("center");
    return which & ~jv_setting_named("size");
}

// What comes between the old text and the step's settings. A scene that had no [step] gets one,
// with nothing in it, and so stays the first step.
static char *print_heading(const Contents *old) {
    if (!*old->text)
        return jv_text_format(JV_FORMAT_MARK "%d\n\n[step]\n", JV_SCENE_FORMAT);
    bool ends_line = strchr("\r\n", old->text[strlen(old->text) - 1]);
    bool was_scene = old->count > 0 && !old->has_sections;
    return jv_text_format("%s%s\n[step]\n", ends_line ? "" : "\n", was_scene ? "\n[step]\n" : "");
}

// Ends each line as the old text does. `end` has room for twice the addition.
static char *add_lines(char *end, const char *addition, bool crlf) {
    for (; *addition; *end++ = *addition++)
        if (crlf && *addition == '\n')
            *end++ = '\r';
    return end;
}

static bool write_longer(const Contents *old, const char *name, const char *lines, JvError *error) {
    size_t size = strlen(old->text);
    char *heading = print_heading(old);
    char *text = heading ? malloc(size + 2 * (strlen(heading) + strlen(lines))) : nullptr;
    if (text) {
        bool crlf = strstr(old->text, "\r\n");
        memcpy(text, old->text, size);
        size = (size_t)(add_lines(add_lines(text + size, heading, crlf), lines, crlf) - text);
    }
    bool written = false;
    if (!text)
        jv_fail(error, JV_FAILED, "out of memory");
    else if (size > JV_MAX_SCENE_BYTES || old->count == JV_MAX_STEPS)
        jv_fail(error, JV_BAD_INPUT, "a tour can have at most %d steps and %d MiB", JV_MAX_STEPS,
                JV_MAX_SCENE_MIB);
    else
        written = jv_scene_file_put_text(name, text, size, error);
    free(heading);
    free(text);
    return written;
}

bool jv_tour_file_append(const char *name, const JvScene *scene, int *index, JvError *error) {
    Contents old = {0};
    jv_scene_default(&old.last);
    char *lines = read_contents(&old, name, error)
                      ? jv_scene_text_print_some(scene, settings_to_write(&old, scene), "", error)
                      : nullptr;
    bool added = lines && write_longer(&old, name, lines, error);
    free(old.text);
    free(lines);
    *index = old.count;
    return added ||
           jv_fail(error, error->status, "cannot add a step to '%.200s': %s", name, error->message);
}
