// One entry of a Fractint .par file.
#pragma once

#include "common/files/import/import.h"

// Reads the words between its braces, and cuts them up. A map that it names is looked for from the
// folder of `file_name`.
bool jv_par_entry_read(JvImport *import, char *words, const char *file_name, JvError *error);
