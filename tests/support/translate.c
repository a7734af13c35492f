// Opens the text of another viewer's file in a test.
#include "tests/support/translate.h"

#include <stdlib.h>

#include "common/settings/settings.h"
#include "tests/support/tours.h"

const Translated *translate(const char *name, const char *text, const char *entry) {
    static Translated result;
    JvImportFile file = {.name = name, .bytes = text, .size = strlen(text), .entry = entry};
    JvTranslation translation;
    JvError error;
    if (!jv_import_translate(&translation, &file, &error))
        fail_msg("%s", error.message);
    tour_first_from(translation.text, &result.scene);
    snprintf(result.remarks, sizeof result.remarks, "%s", translation.remarks);
    jv_translation_free(&translation);
    return &result;
}

void translate_refuses(const char *name, const char *text, const char *entry, const char *cause) {
    JvImportFile file = {.name = name, .bytes = text, .size = strlen(text), .entry = entry};
    JvTranslation translation;
    JvError error;
    if (jv_import_translate(&translation, &file, &error))
        fail_msg("\"%s\" is not refused", text);
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, cause);
}

void assert_setting(const Translated *translated, const char *name, const char *value) {
    JvError error;
    char text[JV_VALUE_TEXT_SIZE];
    jv_setting_print(text, jv_setting_find(name, &error), &translated->scene);
    assert_string_equal(text, value);
}
