// The program's commands and options, and the reading of a command line.
#pragma once

#include <stddef.h>

#include "viewer/commands/commands.h"

// Options come in groups, and a command takes some of the groups.
typedef enum {
    OPTIONS_NONE = 0, // For the row of zeros that ends the table of options.
    OPTIONS_GENERAL = 1 << 0,
    OPTIONS_SCENE = 1 << 1, // Also every row of the settings table.
    OPTIONS_MACHINE = 1 << 2,
    OPTIONS_WINDOW = 1 << 3,
    OPTIONS_OUTPUT = 1 << 4,
    OPTIONS_BENCH = 1 << 5,
    OPTIONS_STEP = 1 << 6,   // --step
    OPTIONS_FRAMES = 1 << 7, // --frames
    OPTIONS_VIDEO = 1 << 8,  // --fps and --shard
} OptionGroup;

typedef struct {
    const char *name; // Empty for the window, which is what runs when no command is named.
    int (*run)(const Request *request);
    unsigned groups; // Of OptionGroup.
    const char *usage, *summary, *examples;
} Command;

// What a command line comes to.
typedef struct {
    const Command *command;
    bool step_chosen;
    bool resume, help, version;
    Request request;
    char *notes; // With --resume, the memory of the texts that it added to the request's source.
} Invocation;

// An option that is not a setting.
typedef struct {
    const char *name;
    const char *value; // What --help calls its value. NULL if it takes none.
    char letter;       // Its short form, or 0.
    OptionGroup group;
    bool (*apply)(Invocation *invocation, const char *text, JvError *error);
    size_t field; // With no `apply`, the offset in Invocation of its text, or else of its bool.
    const char *help;
    const char *const *words; // If its value is one of a few: those, and then NULL.
} Option;

// Each table ends with a row that has no name.
extern const Command COMMANDS[];
extern const Option OPTIONS[];

// The scene is built from the defaults, then --preset, then FILE, --tour or --resume, then the
// settings, wherever each of them stands.
bool options_parse(Invocation *invocation, int argc, char **argv, JvError *error);

// Call it whether or not the parsing failed.
void options_close(Invocation *invocation);
