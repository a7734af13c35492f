// The reader of each format. It takes clean text (common/settings/foreign_text.h), and cuts it up.
#pragma once

#include "common/files/import/writer.h"

// A .par holds many pictures, so it adds to the writer those that `file` asks for.
bool jv_par_translate(JvWriter *writer, char *text, const JvForeignFile *file, JvError *error);

// The others fill in an import that has been started.
bool jv_xpf_read(JvImport *import, char *text, JvError *error);
bool jv_kfr_read(JvImport *import, char *text, JvError *error);
