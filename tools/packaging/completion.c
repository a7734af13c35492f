// Prints the half of the bash completion that comes from the tables. completion.bash is the rest.
#include <string.h>

#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "common/settings/values.h"
#include "viewer/commands/options.h"

static void print_commands(void) {
    fputs("_juliaview_commands() {\n    echo", stdout);
    for (const Command *command = COMMANDS + 1; command->name; command++)
        printf(" %s", command->name);
    puts("\n}\n");
}

static void print_options_of(const Command *command) {
    printf("    '%s') echo", command->name);
    for (const Option *option = OPTIONS; option->name; option++)
        if (command->groups & option->group)
            printf(" --%s", option->name);
    for (int i = 0; command->groups & OPTIONS_SCENE && i < jv_setting_count(); i++)
        printf(" --%s", jv_setting_name(jv_setting_at(i)));
    puts(" ;;");
}

static void print_options(void) {
    puts("_juliaview_options() {\n    case $1 in");
    for (const Command *command = COMMANDS; command->name; command++)
        print_options_of(command);
    puts("    esac\n}\n");
}

static void begin_case(char letter, const char *name) {
    if (letter)
        printf("    -%c | --%s) echo", letter, name);
    else
        printf("    --%s) echo", name);
}

static void print_words(const char *const *words) {
    for (; words && *words; words++)
        printf(" %s", *words);
}

static void print_option_values(const Option *option) {
    begin_case(option->letter, option->name);
    print_words(option->words);
    for (int i = 0; strcmp(option->name, "preset") == 0 && i < jv_preset_count(); i++)
        printf(" %s", jv_preset_at(i)->name);
    if (strcmp(option->value, "OUT") == 0 || strcmp(option->value, "DIR") == 0)
        fputs(" FILE", stdout);
    puts(" ;;");
}

static void print_setting_values(const JvSetting *setting) {
    const char *name = jv_setting_name(setting);
    begin_case((char)(name[1] ? 0 : name[0]), name);
    print_words(jv_setting_words(setting));
    if (strcmp(name, "palette") == 0) {
        for (int i = 0; i < jv_palette_count(); i++)
            printf(" %s", jv_palette_name(i));
        fputs(" FILE", stdout);
    }
    puts(" ;;");
}

static void print_values(void) {
    puts("_juliaview_values() {\n    case $1 in");
    for (const Option *option = OPTIONS; option->name; option++)
        if (option->value)
            print_option_values(option);
    for (int i = 0; i < jv_setting_count(); i++)
        print_setting_values(jv_setting_at(i));
    puts("    *) return 1 ;;\n    esac\n}");
}

int main(void) {
    print_commands();
    print_options();
    print_values();
    return fflush(stdout) != 0 || ferror(stdout);
}
