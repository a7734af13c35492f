// The line at which any setting can be typed.
#include "viewer/app/prompt.h"

#include <string.h>

#include "common/base/text.h"
#include "common/scene/view.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/platform/platform.h"

// A set that grows or shrinks by more than this gets a new view. Connected sets differ in size by a
// factor of 2 at most, so among those the view stays.
constexpr double MOST_GROWTH = 2.1;

void prompt_open(Prompt *prompt) {
    prompt->open = true;
    prompt->text[0] = '\0';
    prompt->error.status = JV_OK;
}

static bool is_printable(int key) {
    return (key >= ' ' && key <= '~') || (key >= 0xa0 && key <= 0xff);
}

// In UTF-8, the upper half of Latin-1 takes two bytes.
static void append(Prompt *prompt, int key) {
    size_t length = strlen(prompt->text);
    if (length + 3 > sizeof prompt->text)
        return;
    if (key >= 0x80) {
        prompt->text[length++] = (char)(0xc0 | key >> 6);
        key = 0x80 | (key & 0x3f);
    }
    prompt->text[length++] = (char)key;
    prompt->text[length] = '\0';
}

static void erase_last(Prompt *prompt) {
    size_t length = strlen(prompt->text);
    if (length > 0)
        prompt->text[length - ((unsigned char)prompt->text[length - 1] < 0x80 ? 1 : 2)] = '\0';
}

// NULL for a line that sets anything else.
static const char *preset_named_in(const char *line) {
    jv_text_skip_spaces(&line);
    if (!jv_text_take(&line, "preset"))
        return nullptr;
    jv_text_skip_spaces(&line);
    return jv_text_take(&line, "=") ? line : nullptr;
}

// A large c has its set far outside the view and the bailout, and the way back leaves only a dot.
static bool apply_setting(const char *line, JvScene *scene, JvError *error) {
    double bound = jv_extent_bound(scene);
    bool bailout_chosen = jv_bailout_is_chosen(scene);
    if (!jv_settings_apply_line(scene, line, error))
        return false;
    double growth = jv_extent_bound(scene) / bound;
    if (growth != 1 && !bailout_chosen)
        scene->bailout = jv_bailout_automatic(scene);
    if (growth > MOST_GROWTH || growth < 1 / MOST_GROWTH)
        jv_view_show_set(scene);
    return true;
}

static bool apply(const char *line, JvScene *scene, JvError *error) {
    const char *name = preset_named_in(line);
    if (!name)
        return apply_setting(line, scene, error);
    const JvPreset *preset = jv_preset_find(name, error);
    if (!preset)
        return false;
    jv_preset_apply(preset, scene);
    jv_view_fit(scene);
    return true;
}

void prompt_press(Prompt *prompt, int key, JvScene *scene) {
    prompt->error.status = JV_OK;
    if (key == KEY_ENTER)
        prompt->open = prompt->text[0] && !apply(prompt->text, scene, &prompt->error);
    else if (key == KEY_ESCAPE)
        prompt->open = false;
    else if (key == KEY_BACKSPACE)
        erase_last(prompt);
    else if (key == KEY_CTRL_U)
        prompt->text[0] = '\0';
    else if (is_printable(key))
        append(prompt, key);
}
