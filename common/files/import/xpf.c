// Reads XaoS's .xpf files: commands in brackets, which are applied in order.
#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"

enum { MAX_WORDS = 5, OUTCOLORING_BINARY = 5 };

// A command's name, and then its arguments. Missing ones are "" in a file, and NULL in DEFAULTS.
typedef struct {
    const char *words[MAX_WORDS];
} Command;

// clang-format off
typedef enum {
    // A new formula resets these, up to JULIASEED.
    VIEW, ANGLE, JULIA, JULIASEED,
    FORMULA, PLANE, PERTURBATION, MAXITER, BAILOUT, PALETTE, OUTCOLORING, INCOLORING, FILTER, LOAD,
    KIND_COUNT
} Kind;

// These apply until the file says otherwise.
static const Command DEFAULTS[KIND_COUNT] = {
    {{"view"}}, {{"angle", "0"}}, {{"julia", "#f"}}, {{"juliaseed", "0", "0"}},
    {{"formula", "mandel"}}, {{"plane", "0"}}, {{"perturbation", "0", "0"}}, {{"maxiter", "170"}},
    {{"bailout", "4"}}, {{"palette"}}, {{"outcoloring", "0"}}, {{"incoloring", "0"}}, {{"filter"}},
    {{"load"}}};
// clang-format on

// The last command of each kind that still applies.
typedef struct {
    Command commands[KIND_COUNT];
    bool has_position;
} State;

static const char *argument(const State *state, Kind kind, int number) {
    return state->commands[kind].words[number];
}

// Replaces line ends, comments and strings with spaces. A bracket inside those means nothing.
static void blank_out(char *text) {
    while (*(text += strcspn(text, ";\"\n"))) {
        size_t length = 1;
        if (*text == ';') {
            length = strcspn(text, "\n");
        } else if (*text == '"') {
            while (text[length] && text[length] != '"')
                length += text[length] == '\\' && text[length + 1] ? 2 : 1;
            length += text[length] != '\0';
        }
        memset(text, ' ', length);
    }
}

static Command split(char *text) {
    Command command;
    for (int i = 0; i < MAX_WORDS; i++) {
        command.words[i] = jv_text_split_off(&text, " ");
        jv_text_take(&command.words[i], "'");
    }
    return command;
}

static void reset_up_to(State *state, Kind last) {
    memcpy(state->commands, DEFAULTS, (last + 1) * sizeof *DEFAULTS);
}

// Whether it turns on a filter that does more than smooth the picture or deepen its colours.
static bool distorts(const Command *filter) {
    return jv_text_is(filter->words[2], "#t") && !jv_text_is(filter->words[1], "anti") &&
           !jv_text_is(filter->words[1], "truecolor") && !jv_text_is(filter->words[1], "palette");
}

static void apply(State *state, Command command) {
    const char *name = command.words[0];
    if (jv_text_is(name, "initstate")) {
        reset_up_to(state, KIND_COUNT - 1);
        state->has_position = true;
    } else if (jv_text_is(name, "defaultpalette")) {
        state->commands[PALETTE] = DEFAULTS[PALETTE];
    } else if (jv_text_is(name, "usrform")) {
        state->commands[FORMULA] = (Command){{"formula", "user"}};
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!jv_text_is(name, DEFAULTS[kind].words[0]) || (kind == FILTER && !distorts(&command)))
            continue;
        if (kind == FORMULA)
            reset_up_to(state, JULIASEED);
        state->commands[kind] = command;
        state->has_position |= kind <= FORMULA;
    }
}

static bool run(State *state, char *text, JvError *error) {
    blank_out(text);
    for (char *opening; (opening = strchr(text, '('));) {
        text = opening + 1;
        bool closed = text[strcspn(text, "()")] == ')';
        Command command = split(jv_text_split_off(&text, "()"));
        if (!closed)
            return jv_fail(error, JV_BAD_INPUT, "the command '%s' lacks its closing bracket",
                           jv_text_excerpt(command.words[0]).text);
        apply(state, command);
    }
    return state->has_position ||
           jv_fail(error, JV_BAD_INPUT, "it has no XaoS position, such as (view 0 0 4 4)");
}

static bool read_power(int *power, const char *formula, JvError *error) {
    static const char *const formulas[] = {"mandel", "mandel3", "mandel4", "mandel5", "mandel6"};
    for (int i = 0; i < (int)(sizeof formulas / sizeof *formulas); i++) {
        *power = JV_MIN_POWER + i;
        if (jv_text_is(formula, formulas[i]))
            return true;
    }
    return jv_fail(error, JV_BAD_INPUT,
                   "formula '%s cannot be drawn: only 'mandel and 'mandel3 to 'mandel6 can",
                   jv_text_excerpt(formula).text);
}

static bool check_drawable(const State *state, JvError *error) {
    if (argument(state, LOAD, 1))
        return jv_fail(error, JV_BAD_INPUT, "it has a load command: open the file that it loads");
    if (!jv_import_equals(argument(state, PLANE, 1), 0))
        return jv_fail(error, JV_BAD_INPUT, "plane %s cannot be drawn: only plane 0 can",
                       jv_text_excerpt(argument(state, PLANE, 1)).text);
    return (jv_import_equals(argument(state, PERTURBATION, 1), 0) &&
            jv_import_equals(argument(state, PERTURBATION, 2), 0)) ||
           jv_fail(error, JV_BAD_INPUT, "its perturbation gives z another starting point");
}

// XaoS's imaginary axis points down.
static bool read_point(JvComplex *point, const Command *command, JvError *error) {
    if (!jv_import_decimal(&point->re, command->words[0], command->words[1], error) ||
        !jv_import_decimal(&point->im, command->words[0], command->words[2], error))
        return false;
    jv_import_conjugate(point);
    return true;
}

static bool read_set(JvScene *scene, const State *state, JvError *error) {
    const char *julia = argument(state, JULIA, 1);
    if (jv_text_is(julia, "#f"))
        return true;
    if (!jv_text_is(julia, "#t"))
        return jv_fail(error, JV_BAD_INPUT, "julia: it must be #t or #f");
    scene->set = JV_SET_JULIA;
    return read_point(&scene->c, &state->commands[JULIASEED], error);
}

static bool read_view(JvImportedScene *import, const State *state, JvError *error) {
    Command view = state->commands[VIEW];
    if (!view.words[1])
        view = (Command){{"view", import->scene.power == 2 ? "-0.75" : "0", "0", "2.5", "2.5"}};
    double angle;
    if (!jv_import_real(&angle, "angle", argument(state, ANGLE, 1), error))
        return false;
    jv_import_rotation(import, -angle);
    return read_point(&import->scene.center, &view, error) &&
           jv_import_radius(import, "view", view.words[4], 0.5, 1, error);
}

static bool read_limits(JvImportedScene *import, const State *state, JvError *error) {
    double bailout_norm;
    if (!jv_import_real(&bailout_norm, "bailout", argument(state, BAILOUT, 1), error))
        return false;
    jv_import_bailout(import, sqrt(fmax(bailout_norm, 0)));
    return jv_import_iterations(import, "maxiter", argument(state, MAXITER, 1), error);
}

static void read_coloring(JvImportedScene *import, const State *state) {
    if (argument(state, PALETTE, 1))
        jv_import_leave_out(import, "its palette (the file holds only a random seed)");
    if (jv_import_equals(argument(state, OUTCOLORING, 1), OUTCOLORING_BINARY))
        import->scene.coloring = JV_COLORING_BINARY;
    for (Kind kind = OUTCOLORING; kind <= FILTER; kind++) {
        const char *value = argument(state, kind, 1);
        bool drawn = kind == OUTCOLORING && import->scene.coloring == JV_COLORING_BINARY;
        if (value && !jv_import_equals(value, 0) && !drawn)
            jv_import_leave_out(import, "%s %s", DEFAULTS[kind].words[0],
                                jv_text_excerpt(value).text);
    }
}

bool jv_xpf_read(JvImportedScene *import, char *text, JvError *error) {
    State state = {0};
    reset_up_to(&state, KIND_COUNT - 1);
    if (!run(&state, text, error) ||
        !read_power(&import->scene.power, argument(&state, FORMULA, 1), error) ||
        !check_drawable(&state, error) || !read_set(&import->scene, &state, error) ||
        !read_view(import, &state, error) || !read_limits(import, &state, error))
        return false;
    read_coloring(import, &state);
    return true;
}
