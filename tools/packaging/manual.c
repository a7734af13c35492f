// Prints the man page, from the tables of commands, options, settings, presets and actions.
#include <stdlib.h>
#include <string.h>

#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "common/settings/values.h"
#include "viewer/app/actions.h"
#include "viewer/commands/options.h"

// Prints text so that roff shows it as it is, and an option can be copied from the page.
static void print_text(const char *text) {
    fputs("\\&", stdout); // A line that starts with a full stop would be a request.
    for (; *text; text++)
        switch (*text) {
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '^': fputs("\\(ha", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '\n': fputs(text[1] ? "\n\\&" : "", stdout); break;
        default: putchar(*text);
        }
}

static void print_line(const char *text) {
    print_text(text);
    putchar('\n');
}

static void print_entry(const char *term, const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_text(term);
    puts("\\fR");
    print_line(meaning);
}

// `letter` and `value` may be 0 and NULL.
static void print_option(char letter, const char *name, const char *value, const char *help) {
    const char short_form[] = {'-', letter, ',', ' ', '\0'};
    char form[128];
    snprintf(form, sizeof form, "%s--%s%s%.60s", letter ? short_form : "", name, value ? " " : "",
             value ? value : "");
    print_entry(form, help);
}

static void print_commands(void) {
    puts(".SH SYNOPSIS\n.nf");
    for (const Command *command = COMMANDS; command->name; command++)
        print_line(command->usage);
    puts(".fi\n.SH DESCRIPTION");
    print_line(COMMANDS->summary);
    puts("It draws on an NVIDIA GPU if there is one, and otherwise on the CPU.\n.PP\n"
         "A scene is built from the defaults, then the preset, then FILE, then the settings.\n"
         "FILE is a scene, a tour, a PNG that juliaview wrote, or a file of Fractint, XaoS or\n"
         "Kalles Fraktaler.\n.SH COMMANDS");
    for (const Command *command = COMMANDS + 1; command->name; command++)
        print_entry(command->name, command->summary);
}

static void print_commands_that_take(OptionGroup group) {
    const char *separator = "(";
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->groups & group) {
            printf("%s%s", separator, *command->name ? command->name : "the window");
            separator = ", ";
        }
    puts(")");
}

static void print_options(void) {
    puts(".SH OPTIONS");
    for (const Option *option = OPTIONS; option->name; option++) {
        print_option(option->letter, option->name, option->value, option->help);
        if (option->group != OPTIONS_GENERAL && option->group != OPTIONS_MACHINE)
            print_commands_that_take(option->group);
    }
}

static void print_settings(void) {
    JV_LOCAL_SCENE(defaults);
    jv_scene_default(&defaults);
    puts(".SH SETTINGS\nEach is shown with its default. Its name is also its key in a file and at\n"
         "the prompt in the window.");
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        const char *name = jv_setting_name(setting);
        char value[JV_VALUE_TEXT_SIZE];
        jv_setting_print(value, setting, &defaults);
        print_option((char)(name[1] ? 0 : name[0]), name, value, jv_setting_help(setting));
    }
}

static void print_names(void) {
    puts(".SH PRESETS");
    for (int i = 0; i < jv_preset_count(); i++)
        print_entry(jv_preset_at(i)->name, jv_preset_at(i)->title);
    puts(".SH PALETTES");
    for (int i = 0; i < jv_palette_count(); i++)
        print_entry(jv_palette_name(i), jv_palette_help(i));
    puts(".SH KEYS");
    for (int i = 0; i < action_count(); i++)
        print_entry(action_at(i)->label, action_at(i)->help);
}

static void print_examples(void) {
    puts(".SH EXAMPLES\n.EX");
    for (const Command *command = COMMANDS; command->name; command++)
        print_line(command->examples);
    puts(".EE");
}

int main(void) {
    puts(".\\\" -*- coding: UTF-8 -*-\n"
         ".TH JULIAVIEW 1 \"\" \"juliaview " JV_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\njuliaview \\- show Julia sets and the Mandelbrot set, live");
    print_commands();
    print_options();
    print_settings();
    print_names();
    puts(".SH EXIT STATUS\n0 if done, 1 if it failed, 2 for wrong usage or input.");
    print_examples();
    puts(".SH SEE ALSO\nThe manual, with example tours and programs, is in share/doc/juliaview\n"
         "under the prefix that juliaview is installed in.");
    return fflush(stdout) != 0 || ferror(stdout);
}
