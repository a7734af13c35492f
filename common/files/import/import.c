// Hands another viewer's file to the reader of its format.
#include "common/files/import/import.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/palette_file.h"

bool jv_import_knows_extension(const char *name) {
    return jv_text_has_extension(name, ".par") || jv_text_has_extension(name, ".xpf") ||
           jv_text_has_extension(name, ".kfr") || jv_text_has_extension(name, ".map");
}

static bool translate(JvWriter *writer, char *text, const JvImportFile *file, JvError *error) {
    if (jv_text_has_extension(file->name, ".par"))
        return jv_par_translate(writer, text, file, error);
    [[gnu::cleanup(jv_import_clear)]] JvImportedScene import = {0};
    jv_import_start(&import);
    if (jv_text_has_extension(file->name, ".map"))
        return jv_colors_parse_map_file(&import.scene.palette, text, error) &&
               jv_writer_add_palette(writer, &import, error);
    bool read = jv_text_has_extension(file->name, ".xpf") ? jv_xpf_read(&import, text, error)
                                                          : jv_kfr_read(&import, text, error);
    return read && jv_writer_add(writer, &import, nullptr, error);
}

bool jv_import_translate(JvTranslation *translation, const JvImportFile *file, JvError *error) {
    assert(jv_import_knows_extension(file->name));
    char *text = jv_text_normalize(file->bytes, file->size, error);
    JvWriter writer = {0};
    bool translated = text && translate(&writer, text, file, error) &&
                      jv_writer_finish(&writer, translation, error);
    if (!translated)
        jv_utf8_sanitize(error->message);
    jv_writer_free(&writer);
    free(text);
    return translated;
}
