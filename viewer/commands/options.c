// Parses the command line with getopt_long.
#include "viewer/commands/options.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/platform/platform.h"
#include "common/settings/settings.h"

// The leading '-' makes getopt_long return each word that is not an option, in order, with the code
// WORD. The ':' makes it print nothing, and tell a missing value apart from an unknown option.
static const char SHORT_OPTIONS[] = "-:c:o:h";
enum { WORD = 1, FIRST_LONG_CODE = 256 };

// A setting or another option, with the value that it was given.
typedef struct {
    const Option *option; // It is NULL for a setting.
    int row;              // A setting's row in the table of settings.
    const char *text;
} Argument;

typedef struct {
    struct option *known; // For getopt_long: the settings, then OPTIONS, then a row of zeros.
    Argument *arguments;
    int count;
} Parser;

static int option_count(void) {
    int count = 0;
    while (OPTIONS[count].name)
        count++;
    return count;
}

static void list_known_options(struct option *known) {
    int settings = jv_setting_count();
    for (int i = 0; i < settings + option_count(); i++) {
        const Option *option = i < settings ? nullptr : &OPTIONS[i - settings];
        const char *name = option ? option->name : jv_setting_name(jv_setting_at(i));
        int letter = option ? option->letter : name[1] ? 0 : name[0];
        known[i] = (struct option){
            .name = name,
            .has_arg = !option || option->value ? required_argument : no_argument,
            .val = letter ? letter : FIRST_LONG_CODE + i,
        };
    }
}

// Returns the row that has this code, or the last row, which is all zeros, if none has.
static const struct option *find_code(const Parser *parser, int code) {
    const struct option *known = parser->known;
    while (known->name && known->val != code)
        known++;
    return known;
}

static bool refuse_option(const Parser *parser, const char *word, JvError *error) {
    // getopt_long also fails for a known option that was given a value but takes none.
    const struct option *flag = find_code(parser, optopt);
    if (flag->name)
        return jv_fail(error, JV_BAD_INPUT, "--%s takes no value", flag->name);
    JvExcerpt name = jv_text_excerpt(word + strspn(word, "-"));
    name.text[strcspn(name.text, "=")] = '\0';
    const struct option *nearest = parser->known;
    for (const struct option *known = parser->known; known->name; known++)
        if (jv_text_distance(name.text, known->name) < jv_text_distance(name.text, nearest->name))
            nearest = known;
    return jv_fail(error, JV_BAD_INPUT,
                   "there is no option '%s'; the nearest is --%s, and --help lists them all",
                   jv_text_excerpt(word).text, nearest->name);
}

// Takes a word that is neither an option nor an option's value. The first such word may be the
// command's name, and the next is FILE.
static bool take_word(Invocation *invocation, const char *word, JvError *error) {
    bool first = invocation->command == COMMANDS && !invocation->request.source.file;
    char names[sizeof error->message] = "";
    for (const Command *command = COMMANDS + 1; first && command->name; command++) {
        if (strcmp(word, command->name) == 0) {
            invocation->command = command;
            return true;
        }
        jv_text_list(names, sizeof names, command->name, !command[1].name);
    }
    if (!(invocation->command->groups & OPTIONS_SCENE))
        return jv_fail(error, JV_BAD_INPUT, "unexpected '%s': %s takes no file",
                       jv_text_excerpt(word).text, invocation->command->name);
    if (invocation->request.source.file)
        return jv_fail(error, JV_BAD_INPUT,
                       "unexpected '%s' after the file '%s': the command comes first, an output "
                       "needs -o, and a value with spaces needs quotes",
                       jv_text_excerpt(word).text,
                       jv_text_excerpt(invocation->request.source.file).text);
    if (first && !strpbrk(word, "./") && !jv_path_exists(word))
        return jv_fail(
            error, JV_BAD_INPUT,
            "'%s' is neither a file nor a command (%s); a value with spaces needs quotes",
            jv_text_excerpt(word).text, names);
    invocation->request.source.file = word;
    return true;
}

static void keep_argument(Parser *parser, int code, const char *text) {
    int index = (int)(find_code(parser, code) - parser->known);
    Argument *argument = &parser->arguments[parser->count++];
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): max_arguments left room for them all.
    argument->text = text;
    if (index < jv_setting_count())
        argument->row = index;
    else
        argument->option = &OPTIONS[index - jv_setting_count()];
}

static bool read_arguments(Parser *parser, Invocation *invocation, int argc, char **argv,
                           JvError *error) {
    for (;;) {
        const char *word = optind < argc ? argv[optind] : "";
        int code = getopt_long(argc, argv, SHORT_OPTIONS, parser->known, nullptr);
        if (code == -1)
            break;
        if (code == '?')
            return refuse_option(parser, word, error);
        if (code == ':')
            return jv_fail(error, JV_BAD_INPUT, "%s needs a value", jv_text_excerpt(word).text);
        if (code != WORD)
            keep_argument(parser, code, optarg);
        else if (!take_word(invocation, word, error))
            return false;
    }
    for (; optind < argc; optind++) // The words after "--".
        if (!take_word(invocation, argv[optind], error))
            return false;
    return true;
}

static bool apply_argument(Invocation *invocation, const Argument *argument, JvError *error) {
    const Option *option = argument->option;
    const Command *command = invocation->command;
    if (!(command->groups & (option ? option->group : OPTIONS_SCENE)))
        return jv_fail(error, JV_BAD_INPUT, "--%s is not an option of %s; --help lists its options",
                       option ? option->name : jv_setting_name(jv_setting_at(argument->row)),
                       *command->name ? command->name : "the window");
    if (!option) {
        invocation->request.source.settings[argument->row] = argument->text;
        return true;
    }
    if (option->apply)
        return option->apply(invocation, argument->text, error) ||
               jv_fail(error, error->status, "--%s: %s", option->name, error->message);
    void *field = (char *)invocation + option->field;
    if (option->value)
        *(const char **)field = argument->text;
    else
        *(bool *)field = true;
    return true;
}

static bool apply_arguments(const Parser *parser, Invocation *invocation, JvError *error) {
    for (int i = 0; i < parser->count; i++)
        if (!apply_argument(invocation, &parser->arguments[i], error))
            return false;
    return true;
}

// If a setting is given twice, the later value is used. A mistake in the earlier value is still an
// error.
static bool check_repeated_settings(const Parser *parser, const Request *request, JvError *error) {
    JV_LOCAL_SCENE(scratch);
    jv_scene_copy(&scratch, &request->scene);
    for (const Argument *next = parser->arguments; next < parser->arguments + parser->count; next++)
        if (!next->option && next->text != request->source.settings[next->row] &&
            !jv_setting_parse(jv_setting_at(next->row), &scratch, next->text, error))
            return jv_fail(error, error->status, "--%s", error->message);
    return true;
}

// Returns an upper bound on the number of options. One word can hold several, as "-hh" does, but
// each takes at least one character.
static size_t max_arguments(int argc, char **argv) {
    size_t characters = 1;
    for (int i = 1; i < argc; i++)
        characters += strlen(argv[i]);
    return characters;
}

bool options_parse(Invocation *invocation, int argc, char **argv, JvError *error) {
    assert(argc >= 1);
    *invocation = (Invocation){
        .command = COMMANDS, .request = {.program = argv[0], .fps = DEFAULT_FPS, .shard = {0, 1}}};
    Parser parser = {
        .known =
            calloc((size_t)jv_setting_count() + (size_t)option_count() + 1, sizeof *parser.known),
        .arguments = calloc(max_arguments(argc, argv), sizeof *parser.arguments),
    };
    bool parsed = false;
    if (parser.known && parser.arguments) {
        list_known_options(parser.known);
        parsed = read_arguments(&parser, invocation, argc, argv, error) &&
                 apply_arguments(&parser, invocation, error) &&
                 (invocation->help || invocation->version ||
                  (options_load_scene(invocation, error) &&
                   check_repeated_settings(&parser, &invocation->request, error)));
    } else {
        jv_fail(error, JV_FAILED, "out of memory");
    }
    free(parser.known);
    free(parser.arguments);
    return parsed;
}

void options_close(Invocation *invocation) {
    jv_tour_destroy(invocation->request.tour);
    jv_scene_clear(&invocation->request.scene);
    free(invocation->notes);
}
