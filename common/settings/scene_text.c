// Prints a scene as text.
#include "common/settings/scene_text.h"

#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/lines.h"

char *jv_scene_text_print_some(const JvScene *scene, JvSettingBits which, const char *ending,
                               JvError *error) {
    char *text = jv_text_format("%s", ending);
    for (int i = jv_setting_count() - 1; text && i >= 0; i--) {
        const JvSetting *setting = jv_setting_at(i);
        if (!(which & jv_setting_bit(setting)))
            continue;
        char *value = jv_setting_print(setting, scene), *rest = text;
        char *line = value ? jv_line_print(jv_setting_name(setting), value) : nullptr;
        text = line ? jv_text_format("%s%s", line, rest) : nullptr;
        free(value);
        free(line);
        free(rest);
    }
    if (!text)
        jv_fail(error, JV_FAILED, "out of memory");
    return text;
}

char *jv_scene_text_print(const JvScene *scene, JvError *error) {
    char mark[64];
    snprintf(mark, sizeof mark, JV_FORMAT_MARK "%d\n", JV_SCENE_FORMAT);
    return jv_scene_text_print_some(scene, JV_ALL_SETTINGS, mark, error);
}
