// Imports other viewers' files, by translating them into our own scene or tour text. The formats
// are Fractint's .par and .map, XaoS's .xpf and Kalles Fraktaler's .kfr.
#pragma once

#include <stddef.h>

#include "common/juliaview.h"

typedef struct {
    const char *name;  // Its extension tells the format. A .map file is looked for beside it.
    const char *bytes; // They need no zero after them.
    size_t size;
    // These two are for a .par file. With neither, its first entry that we can draw is taken.
    const char *entry; // The name of the entry to take, or NULL.
    bool every_entry;  // If no entry is named, make a tour of all that we can draw.
} JvImportFile;

typedef struct {
    // Scene text. With `is_tour`, it has a [step] for each entry, whose caption is the entry's
    // name. All the steps name the same settings, so no step inherits from another.
    char *text;
    bool is_tour;
    // Lines for the user: which entry was taken, which were skipped and why, and what was left out.
    // Each line ends in a newline, holds only printable UTF-8, and does not name the file. There
    // may be no lines.
    char *remarks;
} JvTranslation;

// Whether the name ends in .par, .map, .xpf or .kfr, in either letter case.
bool jv_import_knows_extension(const char *name);

// The file's name must have one of those extensions. A file that we cannot draw fails with
// JV_BAD_INPUT, and the message does not name the file. On failure there is nothing to free.
bool jv_import_translate(JvTranslation *translation, const JvImportFile *file, JvError *error);

void jv_translation_free(JvTranslation *translation);
