// Translates other viewers' files into our own text: Fractint's .par and .map, XaoS's .xpf and
// Kalles Fraktaler's .kfr.
#pragma once

#include <stddef.h>

#include "common/juliaview.h"

typedef struct {
    const char *name;  // Its extension tells the format. Colour maps are looked for beside it.
    const char *bytes; // They need no zero after them.
    size_t size;
    // These two matter to a .par alone. With neither, its first entry that we can draw is taken.
    const char *entry; // The name of the one to take, or NULL.
    bool every_entry;  // If none is named: make a tour of all that we can draw.
} JvForeignFile;

typedef struct {
    // Scene text or, if `is_tour`, a [step] for each entry, with the entry's name as its caption.
    // Each step sets all that any other does.
    char *text;
    bool is_tour;
    // For the user: which entry was taken, which were skipped and why, and what was left out. Each
    // line ends in a newline, holds printable UTF-8 alone, and does not name the file. May be "".
    char *remarks;
} JvTranslation;

// Whether the name ends in .par, .map, .xpf or .kfr, in either letter case.
bool jv_foreign_is_name(const char *name);

// What we cannot draw is JV_BAD_INPUT. The message does not name the file. On failure there is
// nothing to free.
bool jv_foreign_translate(JvTranslation *translation, const JvForeignFile *file, JvError *error);

void jv_foreign_free(JvTranslation *translation);
