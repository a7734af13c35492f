// Writes the command line that opens a scene.
#include "viewer/app/command_line.h"

#include <math.h>
#include <string.h>

#include "common/base/text.h"
#include "common/settings/settings.h"

// Prints one word for a POSIX shell, in quotes if it needs them.
static void print_word(FILE *stream, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+-./_";
    if (*word && word[strspn(word, plain)] == '\0') {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", stream);
        else
            fputc(*word, stream);
    }
    fputc('\'', stream);
}

static void print_option(FILE *stream, const char *name, const char *value) {
    if (!value)
        return;
    fprintf(stream, " %s%s ", name[1] ? "--" : "-", name);
    print_word(stream, value);
}

// Ends the line.
static void print_settings(FILE *stream, const JvScene *scene, JvSettingBits which) {
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        char value[JV_VALUE_TEXT_SIZE];
        if (which & jv_setting_bit(setting))
            print_option(stream, jv_setting_name(setting), jv_setting_print(value, setting, scene));
    }
    fputc('\n', stream);
}

void command_line_print(FILE *stream, const char *program, const JvScene *scene) {
    JV_LOCAL_SCENE(other);
    jv_scene_default(&other);
    JvSettingBits needed = jv_settings_differing(scene, &other);
    // A default has to be spelled out too, if the program would choose another value in its place.
    jv_scene_copy(&other, scene);
    source_take_in_set(&other, needed);
    needed |= jv_settings_differing(scene, &other);
    print_word(stream, program);
    print_settings(stream, scene, needed);
}

// A name that could pass for an option or a command gets "./" before it.
static void print_file(FILE *stream, const char *name) {
    fputs(name[0] == '-' || !strpbrk(name, "./") ? " ./" : " ", stream);
    print_word(stream, name);
}

void command_line_print_step(FILE *stream, const char *program, const Source *source, JvTour *tour,
                             int step, const JvScene *scene) {
    JV_LOCAL_SCENE(planned);
    JvError error;
    JvSettingBits changed = JV_ALL_SETTINGS;
    if (jv_tour_count(tour) > 1 &&
        jv_tour_scene(tour, step, &planned, INFINITY, &error) == JV_PROGRESS_DONE)
        changed = jv_settings_differing(scene, &planned);
    // No quotes make a newline or an escape in a file's name safe to print, but the view needs
    // none.
    if (changed & ~jv_setting_named("size") ||
        (source->file && !jv_utf8_is_all_printable(source->file))) {
        command_line_print(stream, program, scene);
        return;
    }
    print_word(stream, program);
    if (source->file)
        print_file(stream, source->file);
    print_option(stream, "tour", source->built_in);
    print_option(stream, "preset", source->preset);
    fprintf(stream, " --step %d", step + 1);
    print_settings(stream, scene, changed | source_settings(source));
}
