// A scene as text, which is `name = value` lines and `#` comments. A .scene file holds such text, a
// PNG carries it, and `info` prints it. This module prints the text, and splits it into lines. A
// tour is the same text with [step] sections, and jv_tour_text_read reads both kinds.
#pragma once

#include "common/base/text.h"
#include "common/settings/settings.h"

enum {
    // Text states its format in a comment, such as `# scene-format = 1`. Without one, it is of
    // format 1. The number goes up when a line that was valid before gets another meaning.
    JV_SCENE_FORMAT = 1,
    JV_MAX_SCENE_MIB = 16,
    JV_MAX_SCENE_BYTES = JV_MAX_SCENE_MIB << 20,
};

#define JV_FORMAT_MARK "# scene-format = "

// Printing

// Returns every setting with all its digits, and then the format, or NULL on failure. The caller
// frees the text.
char *jv_scene_text_print(const JvScene *scene, JvError *error);

// Adds a line for each of these settings.
void jv_scene_text_append(JvGrowingText *text, const JvScene *scene, JvSettingBits which);

// Adds the line "name = value\n", with quotes if the value needs them.
void jv_line_append(JvGrowingText *text, const char *name, const char *value);

// Reading. It accepts the line endings and the quotes that any editor writes.

// A line that is neither blank nor a comment. Its name and value have no spaces around them.
typedef struct {
    int number;
    char *name;
    char *value; // What follows the first `=`. With no `=` it is NULL, and `name` is the line.
} JvLine;

// Splits `text` into lines by writing zeros into it. The array ends with a line whose name is NULL.
// The caller frees the array.
JvLine *jv_lines_split(char *text, JvError *error);

// Whether the line holds only this word, and perhaps a comment.
bool jv_line_is(const JvLine *line, const char *word);

typedef bool JvValueParser(void *context, const char *value, JvError *error);

// Gives the line's value, without its quotes, to `parse`. A # starts a comment only if `parse`
// refuses it as a part of the value. This changes the line's text, so a line can be parsed only
// once.
bool jv_line_parse(const JvLine *line, JvValueParser *parse, void *context, JvError *error);
