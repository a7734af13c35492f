// Loads the open file again when it is saved, and adds steps to a tour.
#include "viewer/app/script.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/tour_file.h"
#include "common/platform/platform.h"
#include "viewer/terminal/report.h"

// GLUT can wait for nothing but the display and the clock, so the file is polled.
constexpr double LOOKING_INTERVAL = 0.2;

static bool has_tour_file(const Script *script) {
    const char *file = script->source.file;
    return file && jv_text_has_extension(file, ".tour") && !jv_path_is_special(file);
}

static int lesson_length(const Script *script) {
    int count = jv_tour_count(script->tour);
    return count > 1 || has_tour_file(script) ? count : 0;
}

static void note_version(Script *script) {
    if (script->source.file)
        script->version = script->seen = platform_file_version(script->source.file);
}

void script_open(Script *script, const Source *source, JvTour *tour, int step, State *state) {
    *script = (Script){.source = *source, .tour = tour};
    note_version(script);
    state->lesson.count = lesson_length(script);
    state->pointer_parked = state->lesson.count > 0;
    lesson_recall(&state->lesson, step);
}

void script_close(Script *script) {
    jv_tour_destroy(script->loaded);
    free(script->new_file);
}

// On failure the last good tour stays open.
static bool load(Script *script, State *state) {
    note_version(script);
    JvError error;
    JvTour *tour = source_load(&script->source, &error);
    if (!tour) {
        report("%s", error.message);
        state_warn(state, error.message);
        state->notice.until = INFINITY; // The author's eyes are on the editor.
        return false;
    }
    jv_tour_destroy(script->loaded);
    script->tour = script->loaded = tour;
    state->lesson.count = lesson_length(script);
    return true;
}

static char *name_new_file(void) {
    JvTimeStamp stamp = jv_time_stamp();
    char *name = jv_text_format("juliaview-%s.tour", stamp.text);
    for (int number = 2; name && jv_path_exists(name); number++) {
        free(name);
        name = jv_text_format("juliaview-%s-%d.tour", stamp.text, number);
    }
    return name;
}

static void add_step(Script *script, State *state) {
    bool to_open_tour = has_tour_file(script);
    if (!to_open_tour && !script->new_file)
        script->new_file = name_new_file();
    const char *name = to_open_tour ? script->source.file : script->new_file;
    int step = 0;
    JvError error;
    if (!name)
        jv_fail(&error, JV_FAILED, "out of memory");
    if (!name || !jv_tour_file_append(name, &state->scene, &step, &error)) {
        report("%s", error.message);
        state_warn(state, error.message);
        return;
    }
    report("added step %d to %s", step + 1, name);
    state_tell(state, "Added step %d to %s", step + 1, name);
    if (!script->source.file && !script->source.built_in)
        script->source = (Source){.file = name}; // Nothing else was open.
    if (script->source.file == name && load(script, state))
        lesson_recall(&state->lesson, step);
}

// An editor may empty the file, or take it away, before it writes the new text. So a new version
// counts only once it has lasted from one look to the next.
static bool was_saved(Script *script) {
    FileVersion before = script->seen;
    script->seen = platform_file_version(script->source.file);
    return script->seen.exists && platform_same_version(script->seen, before) &&
           !platform_same_version(script->seen, script->version);
}

double script_next_look(const Script *script) {
    return script->source.file ? script->looked_at + LOOKING_INTERVAL : INFINITY;
}

bool script_advance(Script *script, State *state, double now) {
    bool adds = state->wants_to_add_step;
    state->wants_to_add_step = false;
    if (adds)
        add_step(script, state);
    if (now < script_next_look(script))
        return adds;
    script->looked_at = now;
    if (!was_saved(script))
        return adds;
    if (load(script, state)) {
        history_note(&state->history, &state->scene);
        lesson_go(&state->lesson, state->lesson.step, PACE_CUT);
        state_tell(state, "Loaded again");
    }
    return true;
}
