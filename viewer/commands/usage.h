// The text of --help.
#pragma once

#include "viewer/commands/options.h"

// Prints the help for one command on standard output. That of the window lists the others too.
void usage_print(const Command *command);
