// Hands another viewer's file to the reader of its format.
#include "common/files/import/foreign.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/base/utf8.h"
#include "common/files/import/formats.h"
#include "common/settings/foreign_colors.h"
#include "common/settings/foreign_text.h"

bool jv_foreign_is_name(const char *name) {
    return jv_text_has_extension(name, ".par") || jv_text_has_extension(name, ".xpf") ||
           jv_text_has_extension(name, ".kfr") || jv_text_has_extension(name, ".map");
}

static bool translate(JvWriter *writer, char *text, const JvForeignFile *file, JvError *error) {
    if (jv_text_has_extension(file->name, ".par"))
        return jv_par_translate(writer, text, file, error);
    JvImport import;
    jv_import_start(&import);
    if (jv_text_has_extension(file->name, ".map"))
        return jv_foreign_colors_map(&import.scene.palette, text, error) &&
               jv_writer_add_palette(writer, &import, error);
    bool read = jv_text_has_extension(file->name, ".xpf") ? jv_xpf_read(&import, text, error)
                                                          : jv_kfr_read(&import, text, error);
    return read && jv_writer_add(writer, &import, nullptr, error);
}

bool jv_foreign_translate(JvTranslation *translation, const JvForeignFile *file, JvError *error) {
    char *text = jv_foreign_text_clean(file->bytes, file->size, error);
    JvWriter writer = {0};
    bool translated = text && translate(&writer, text, file, error) &&
                      jv_writer_finish(&writer, translation, error);
    if (!translated)
        jv_utf8_disarm(error->message);
    jv_writer_free(&writer);
    free(text);
    return translated;
}

void jv_foreign_free(JvTranslation *translation) {
    free(translation->text);
    free(translation->remarks);
    *translation = (JvTranslation){0};
}
