// The commands, and what they are asked to do. Each returns the program's exit status.
#pragma once

#include "common/settings/machine.h"
#include "viewer/app/source.h"
#include "viewer/commands/random_views.h"

enum { DEFAULT_FPS = 30, MAX_FPS = 240 };

// --shard K/N: the frames whose number leaves `index`, which is K - 1, when divided by `count`.
typedef struct {
    int index, count;
} Shard;

// --random KIND and --seed N.
typedef struct {
    bool chosen, seed_chosen;
    RandomKind kind;
    int seed;
} RandomRequest;

// What the command line asks for.
typedef struct {
    const char *program; // How the program was called: argv[0].
    Source source;
    JvTour *tour;      // Never NULL: a scene is a tour of one step.
    int step;          // From 0.
    JvScene scene;     // That step's, or with --resume the view that was kept.
    bool scene_chosen; // A preset or a setting said which set or view to draw.
    bool size_chosen;
    bool radius_chosen; // By a setting or a file, and not by a preset or the program.
    JvMachine machine;
    const char *output; // -o, or NULL.
    const char *frames; // --frames, or NULL.
    double fps;
    Shard shard; // {0, 1} unless it was given.
    bool play;
    bool fullscreen;
    bool stats;
    bool csv;
    RandomRequest random;
} Request;

int command_view(const Request *request);
int command_render(const Request *request);
int command_animate(const Request *request);
int command_info(const Request *request);
int command_bench(const Request *request);
int command_doctor(const Request *request);
