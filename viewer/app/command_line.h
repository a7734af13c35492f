// Writes the command line that opens a scene.
#pragma once

#include <stdio.h>

#include "viewer/app/source.h"

// Prints one line that a shell can run: `program` and each setting that it needs to open `scene`.
void command_line_print(FILE *stream, const char *program, const JvScene *scene);

// The same for a view in a tour. While `scene` is that step's in all but its size, the line opens
// the tour there. Otherwise it opens the view alone.
void command_line_print_step(FILE *stream, const char *program, const Source *source, JvTour *tour,
                             int step, const JvScene *scene);
