// The program's commands and options, and the parser for a command line.
#pragma once

#include <stddef.h>

#include "viewer/commands/commands.h"

// Options come in groups, and a command takes some of the groups.
typedef enum {
    OPTIONS_NONE = 0, // For the row of zeros that ends the table of options.
    OPTIONS_GENERAL = 1 << 0,
    OPTIONS_SCENE = 1 << 1, // It also stands for every setting.
    OPTIONS_MACHINE = 1 << 2,
    OPTIONS_WINDOW = 1 << 3,
    OPTIONS_OUTPUT = 1 << 4,
    OPTIONS_BENCH = 1 << 5,
    OPTIONS_STEP = 1 << 6,   // --step
    OPTIONS_FRAMES = 1 << 7, // --frames
    OPTIONS_VIDEO = 1 << 8,  // --fps and --shard
} OptionGroup;

typedef struct {
    const char *name; // It is empty for the window, which runs when no command is named.
    int (*run)(const Request *request);
    unsigned groups; // The bits of the OptionGroups that it takes.
    const char *usage, *summary, *examples;
} Command;

// The result of parsing a command line.
typedef struct {
    const Command *command;
    bool step_chosen;
    bool resume, help, version;
    Request request;
    char *notes; // With --resume, this owns the texts that were added to the source.
} Invocation;

// An option that is not a setting.
typedef struct {
    const char *name;
    const char *value; // What --help calls its value, or NULL if it takes none.
    char letter;       // Its short form, or 0.
    OptionGroup group;
    bool (*apply)(Invocation *invocation, const char *text, JvError *error);
    // If there is no `apply`, the option is stored at this offset in Invocation: as text if it
    // takes a value, and otherwise as a bool.
    size_t field;
    const char *help;
    // If only a few values are allowed, this lists them and ends with NULL.
    const char *const *words;
} Option;

// Each table ends with a row that has no name.
extern const Command COMMANDS[];
extern const Option OPTIONS[];

// The scene is built in this order, whatever the order on the command line: the defaults, then
// --preset, then FILE, --tour or --resume, and then the settings.
bool options_parse(Invocation *invocation, int argc, char **argv, JvError *error);

// The last part of options_parse, in load_scene.c. It gives the request its tour, its step and its
// scene, and records which settings the user chose.
bool options_load_scene(Invocation *invocation, JvError *error);

// Call it whether or not the parsing failed.
void options_close(Invocation *invocation);
