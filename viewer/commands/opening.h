// Opens what a command line names: a file, a built-in tour, the last view, or none of them.
#pragma once

#include "viewer/commands/options.h"

// Gives the request its tour, its step and its scene, and says which settings were chosen.
bool opening_load(Invocation *invocation, JvError *error);
