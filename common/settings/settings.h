// The table of a scene's settings. Each setting has one name, which is used as its option, as its
// key in a file, and at the window's prompt. All of those, `info` and `--help` loop over the table.
#pragma once

#include "common/scene/scene.h"
#include "common/settings/machine.h"

typedef struct JvSetting JvSetting;

enum { JV_MAX_SETTINGS = 32 }; // The size for an array with an element for each row.

enum { JV_VALUE_TEXT_SIZE = JV_COMPLEX_TEXT_SIZE }; // A buffer of this size holds any value's text.

// A selection of settings. Bit n stands for row n of the table.
typedef uint32_t JvSettingBits;
#define JV_ALL_SETTINGS UINT32_MAX

int jv_setting_count(void);
const JvSetting *jv_setting_at(int index);

// Fails with a message that names the nearest known setting.
const JvSetting *jv_setting_find(const char *name, JvError *error);

JvSettingBits jv_setting_bit(const JvSetting *setting);
JvSettingBits jv_setting_named(const char *name); // It is 0 for an unknown name.

// The settings that say which set, or which part of it, is drawn, and not how.
JvSettingBits jv_settings_of_view(void);

const char *jv_setting_name(const JvSetting *setting);
const char *jv_setting_help(const JvSetting *setting);

// The words that the setting accepts, ending with NULL. Returns NULL if the table lists none.
const char *const *jv_setting_words(const JvSetting *setting);

// Whether the setting must be applied before others that are given with it. That is true of the
// power, because the meaning of a name for c depends on it.
bool jv_setting_goes_first(const JvSetting *setting);

// On failure the scene is unchanged, and the message names the setting and what it allows.
bool jv_setting_parse(const JvSetting *setting, JvScene *scene, const char *text, JvError *error);

// Writes text that parses to exactly the same value, and returns `text`.
char *jv_setting_print(char text[JV_VALUE_TEXT_SIZE], const JvSetting *setting,
                       const JvScene *scene);

bool jv_setting_equal(const JvSetting *setting, const JvScene *a, const JvScene *b);

// Applies one `name = value` line.
bool jv_settings_apply_line(JvScene *scene, const char *line, JvError *error);

// Fails with a message that says what a line should look like.
bool jv_settings_refuse_line(const char *line, JvError *error);

// Gives `to` these settings of `from`, and leaves its others as they are.
void jv_settings_copy(JvScene *to, const JvScene *from, JvSettingBits which);

JvSettingBits jv_settings_differing(const JvScene *a, const JvScene *b);

// Whether every setting is the same in both.
bool jv_settings_equal(const JvScene *a, const JvScene *b);

// Whether the scenes differ only in their overlays. In the Mandelbrot plane, c counts as an
// overlay, because the picture does not depend on it.
bool jv_settings_same_picture(const JvScene *a, const JvScene *b);

// The words for the values of an enumerated setting.
const char *jv_kernel_name(JvKernel kernel);
const char *jv_arithmetic_name(JvArithmetic arithmetic);

// The back end is not a setting. Its names are here because both an option and a tour use them.
extern const char *const JV_BACKEND_NAMES[]; // In the order of JvBackendChoice, then NULL.
bool jv_backend_parse(JvBackendChoice *backend, const char *text, JvError *error);
