// Prints --help from the tables of commands, options, settings and presets.
#include "viewer/commands/usage.h"

#include <stdlib.h>

#include "common/settings/presets.h"
#include "common/settings/settings.h"

// `letter` and `value` may be 0 and NULL.
static void print_option(char letter, const char *name, const char *value, const char *help) {
    const char short_form[] = {'-', letter, ',', ' ', '\0'};
    char form[64];
    snprintf(form, sizeof form, "%s--%s %s", letter ? short_form : "", name, value ? value : "");
    printf("  %-21s %s\n", form, help);
}

static void print_commands(void) {
    puts("\nOther commands, each with its own --help:");
    for (const Command *command = COMMANDS + 1; command->name; command++)
        printf("  %-8s %s\n", command->name, command->summary);
}

static void print_options(const Command *command) {
    puts("\nOptions:");
    for (const Option *option = OPTIONS; option->name; option++)
        if (command->groups & option->group)
            print_option(option->letter, option->name, option->value, option->help);
}

static void print_settings(void) {
    JvScene defaults;
    jv_scene_default(&defaults);
    puts("\nSettings, each shown with its default:");
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        const char *name = jv_setting_name(setting);
        char *value = jv_setting_print(setting, &defaults);
        print_option((char)(name[1] ? 0 : name[0]), name, value && !*value ? "''" : value,
                     jv_setting_help(setting));
        free(value);
    }
}

static void print_presets(void) {
    puts("\nPresets (the first nine are also 1 to 9):");
    for (int i = 0; i < jv_preset_count(); i++)
        printf("  %-21s %s\n", jv_preset_at(i)->name, jv_preset_at(i)->title);
}

void usage_print(const Command *command) {
    printf("Usage: %s\n%s\n\nExamples:\n%s", command->usage, command->summary, command->examples);
    if (command->groups & OPTIONS_SCENE)
        puts("\nFILE is a .scene or .tour file, a PNG that juliaview wrote, or another viewer's "
             ".par, .xpf\n"
             "or .kfr. Settings change it, in every step.");
    if (command == COMMANDS)
        print_commands();
    print_options(command);
    if (command->groups & OPTIONS_SCENE) {
        print_settings();
        print_presets();
    }
}
