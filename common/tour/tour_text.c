// Reads a tour from text. The lines before the first [step] are for all the steps.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/settings/palette_file.h"
#include "common/settings/scene_text.h"
#include "common/settings/values.h"
#include "common/tour/tour.h"

enum { DEFAULT_SECONDS = 2 };

typedef struct {
    const char *origin;
    JvScene scene;
    JvStep step;
    JvSettingBits named;      // The settings named since the last step was added.
    const JvSetting *setting; // The setting of the current line.
} Reader;

// What a line can say

static const JvRange TIMES = {.min = 0, .max = JV_MAX_STEP_SECONDS};

static bool parse_seconds(void *step, const char *value, JvError *error) {
    return jv_real_type.parse(&((JvStep *)step)->seconds, value, &TIMES, error);
}

static bool parse_hold(void *step, const char *value, JvError *error) {
    return jv_real_type.parse(&((JvStep *)step)->hold, value, &TIMES, error);
}

static bool parse_path(void *step, const char *value, JvError *error) {
    if (((JvStep *)step)->line == 0)
        return jv_fail(error, JV_BAD_INPUT, "it belongs to one step, so put it after a [step]");
    return jv_c_path_parse(&((JvStep *)step)->path, value, error);
}

static bool parse_backend(void *step, const char *value, JvError *error) {
    return jv_backend_parse(&((JvStep *)step)->backend, value, error);
}

static const struct {
    const char *name;
    JvValueParser *parse;
} STEP_KEYS[] = {
    {"seconds", parse_seconds},
    {"hold", parse_hold},
    {"path", parse_path},
    {"backend", parse_backend},
};

enum { STEP_KEY_COUNT = sizeof STEP_KEYS / sizeof *STEP_KEYS };

// A palette file with a relative path is looked for beside the tour's file.
static bool parse_setting(void *context, const char *value, JvError *error) {
    Reader *reader = context;
    const char *slash = strrchr(reader->origin, '/');
    bool beside = slash && jv_setting_bit(reader->setting) == jv_setting_named("palette") &&
                  jv_palette_file_is_name(value) && *value != '/';
    if (!beside)
        return jv_setting_parse(reader->setting, &reader->scene, value, error);
    JV_SCOPED_MEMORY char *path =
        jv_text_format("%.*s/%s", (int)(slash - reader->origin), reader->origin, value);
    return path ? jv_setting_parse(reader->setting, &reader->scene, path, error)
                : jv_fail(error, JV_FAILED, "out of memory");
}

// The message already names the nearest setting. This adds a step's own key, if one is close.
static bool refuse_name(const char *name, JvError *error) {
    enum { TYPO_DISTANCE = 2 };
    for (int i = 0; i < STEP_KEY_COUNT; i++)
        if (jv_text_distance(name, STEP_KEYS[i].name) <= TYPO_DISTANCE)
            return jv_fail(error, JV_BAD_INPUT, "%s, and a step can have '%s'", error->message,
                           STEP_KEYS[i].name);
    return false;
}

// A section is read in two passes. With `first`, this applies only a setting that goes first (see
// jv_setting_goes_first). Without it, this applies all the others.
static bool read_line(Reader *reader, const JvLine *line, bool first, JvError *error) {
    if (!line->value && *line->name == '[')
        return jv_fail(error, JV_BAD_INPUT, "'%s' will not do: a step starts with [step] alone",
                       jv_text_excerpt(line->name).text);
    if (!line->value)
        return jv_settings_refuse_line(line->name, error);
    for (int i = 0; i < STEP_KEY_COUNT; i++)
        if (jv_text_is(line->name, STEP_KEYS[i].name))
            return first || jv_line_parse(line, STEP_KEYS[i].parse, &reader->step, error) ||
                   jv_fail(error, error->status, "%s: %s", STEP_KEYS[i].name, error->message);
    reader->setting = jv_setting_find(line->name, error);
    if (!reader->setting)
        return refuse_name(line->name, error);
    reader->named |= jv_setting_bit(reader->setting);
    return jv_setting_goes_first(reader->setting) != first ||
           jv_line_parse(line, parse_setting, reader, error);
}

// Sections

static bool ends_section(const JvLine *line) {
    return !line->name || jv_line_is(line, "[step]");
}

// Returns the line that ends the section, or NULL on failure.
static const JvLine *read_pass(Reader *reader, const JvLine *line, bool first, JvError *error) {
    for (; !ends_section(line); line++) {
        if (!read_line(reader, line, first, error)) {
            jv_fail(error, error->status, "line %d: %s", line->number, error->message);
            return nullptr;
        }
    }
    return line;
}

static const JvLine *read_section(Reader *reader, const JvLine *line, JvError *error) {
    return read_pass(reader, line, true, error) ? read_pass(reader, line, false, error) : nullptr;
}

static bool read_steps(JvTour *tour, Reader *reader, const JvLine *line, JvError *error) {
    line = read_section(reader, line, error);
    if (line && !line->name)
        return jv_tour_add(tour, reader->step, &reader->scene, reader->named, error);
    JvStep usual = reader->step;
    while (line && line->name) {
        reader->step = usual;
        reader->step.line = line->number;
        line = read_section(reader, line + 1, error);
        if (!line || !jv_tour_add(tour, reader->step, &reader->scene, reader->named, error))
            return false;
        usual.backend = reader->step.backend;
        reader->named = 0;
    }
    return line != nullptr;
}

// The whole text

// The format is checked before any line is read, because a newer format's lines may look like
// mistakes.
static bool check_format(const char *text, JvError *error) {
    const char *mark = strstr(text, JV_FORMAT_MARK);
    while (mark && mark > text && !strchr("\r\n", mark[-1])) // It may be in a caption.
        mark = strstr(mark + 1, JV_FORMAT_MARK);
    long format = mark ? strtol(mark + strlen(JV_FORMAT_MARK), nullptr, 10) : 1;
    return format <= JV_SCENE_FORMAT ||
           jv_fail(error, JV_BAD_INPUT,
                   "its scene is in format %ld, and juliaview " JV_VERSION
                   " reads up to format %d: open it with a newer juliaview",
                   format, JV_SCENE_FORMAT);
}

// The steps are counted before any is read, so that a huge tour is refused quickly.
static bool check_step_count(const JvLine *line, JvError *error) {
    for (int count = 0; line->name; line++)
        if (ends_section(line) && ++count > JV_MAX_STEPS)
            return jv_fail(error, JV_BAD_INPUT, "line %d: a tour can have at most %d steps",
                           line->number, JV_MAX_STEPS);
    return true;
}

static JvLine *split_text(char *text, size_t size, JvError *error) {
    static const char byte_order_mark[] = "\ufeff";
    if (memchr(text, '\0', size)) {
        jv_fail(error, JV_BAD_INPUT,
                "it is neither a PNG nor UTF-8 text; if it is a scene saved as UTF-16 "
                "(\"Unicode\"), save it as UTF-8");
        return nullptr;
    }
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    return check_format(text, error) ? jv_lines_split(text, error) : nullptr;
}

JvTour *jv_tour_text_read(const JvScene *base, char *text, size_t size, const char *origin,
                          JvError *error) {
    assert(text[size] == '\0');
    Reader reader = {.origin = origin, .step.seconds = DEFAULT_SECONDS};
    jv_scene_copy(&reader.scene, base);
    JvLine *lines = split_text(text, size, error);
    JvTour *tour = lines && check_step_count(lines, error) ? jv_tour_create(error) : nullptr;
    if (tour && !read_steps(tour, &reader, lines, error)) {
        jv_tour_destroy(tour);
        tour = nullptr;
    }
    jv_scene_clear(&reader.scene);
    free(lines);
    return tour;
}
