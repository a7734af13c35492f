// Opens the text of another viewer's file in a test. The extension of `name` tells the format.
#pragma once

#include "common/files/import/import.h"
#include "common/scene/scene.h"

typedef struct {
    JvScene scene;
    char remarks[1024];
} Translated;

// The file must open. `entry` may be NULL. The result lasts until the next call.
const Translated *translate(const char *name, const char *text, const char *entry);

// The file must be refused as bad input, with `cause` in the message.
void translate_refuses(const char *name, const char *text, const char *entry, const char *cause);

// The setting must print as `value`.
void assert_setting(const Translated *translated, const char *name, const char *value);
