// Collects a translation's text and its remarks.
#pragma once

#include "common/files/import/foreign.h"
#include "common/files/import/import.h"

typedef struct {
    char *text;
    size_t length, room;
    bool failed; // Memory ran out.
} JvGrowingText;

// It starts as all zeros.
typedef struct {
    JvGrowingText text, remarks;
    int remark_count;
    bool is_tour;
} JvWriter;

// Adds the settings that other viewers' files can give, and a remark if something is left out.
// `entry` is its name in a .par, or NULL. Fails, and adds nothing, for a value past our limits.
bool jv_writer_add(JvWriter *writer, const JvImport *import, const char *entry, JvError *error);

// Adds the palette alone.
bool jv_writer_add_palette(JvWriter *writer, const JvImport *import, JvError *error);

// Adds a line to the remarks. Past the hundredth, those about single entries are only counted.
typedef enum { JV_ABOUT_ENTRY, JV_ABOUT_FILE } JvRemarkKind;

[[gnu::format(printf, 3, 4)]]
void jv_writer_remark(JvWriter *writer, JvRemarkKind kind, const char *format, ...);

// Moves what was written into `translation`.
bool jv_writer_finish(JvWriter *writer, JvTranslation *translation, JvError *error);

void jv_writer_free(JvWriter *writer);
