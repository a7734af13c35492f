// The program's entry point: it reads the command line, and then prints help or runs the command.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/commands/options.h"
#include "viewer/terminal/terminal.h"

// `letter` is 0 if there is no short form, and `value` is NULL if the option takes no value.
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
    JV_LOCAL_SCENE(defaults);
    jv_scene_default(&defaults);
    puts("\nSettings, each shown with its default:");
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        const char *name = jv_setting_name(setting);
        char value[JV_VALUE_TEXT_SIZE];
        jv_setting_print(value, setting, &defaults);
        print_option((char)(name[1] ? 0 : name[0]), name, *value ? value : "''",
                     jv_setting_help(setting));
    }
}

static void print_presets(void) {
    puts("\nPresets (the first nine are also 1 to 9):");
    for (int i = 0; i < jv_preset_count(); i++)
        printf("  %-21s %s\n", jv_preset_at(i)->name, jv_preset_at(i)->title);
}

// The help is made from the tables of commands, options, settings and presets. The window's help
// lists the other commands too.
static void print_help(const Command *command) {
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

static int run(const Invocation *invocation) {
    if (invocation->help)
        print_help(invocation->command);
    else if (invocation->version)
        puts("juliaview " JV_VERSION);
    else
        return invocation->command->run(&invocation->request);
    return JV_OK;
}

int main(int argc, char **argv) {
    platform_prepare_streams();
    Invocation invocation;
    JvError error;
    int status =
        options_parse(&invocation, argc, argv, &error) ? run(&invocation) : report_error(&error);
    options_close(&invocation);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == JV_OK) {
        report("cannot write to standard output: %s", strerror(errno));
        return JV_FAILED;
    }
    return status;
}
