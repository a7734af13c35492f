// The syntax of scene and tour text, as people and their editors leave it: lines, comments, quotes.
#pragma once

#include <stddef.h>

#include "common/juliaview.h"

// A line that is neither blank nor a comment, with no spaces round its parts.
typedef struct {
    int number;
    char *name;
    char *value; // What follows the first `=`. If there is none it is NULL, and `name` is the line.
} JvLine;

// Cuts up `text`, and gives its lines, then one with no name. The caller frees the array.
JvLine *jv_lines_split(char *text, JvError *error);

// Whether the line is this word and nothing more than a comment.
bool jv_line_is(const JvLine *line, const char *word);

typedef bool JvValueParser(void *context, const char *value, JvError *error);

// Gives the line's value to `parse`, without its quotes. A # starts a comment only if `parse`
// cannot take it as a part of the value. A line can be parsed only once.
bool jv_line_parse(const JvLine *line, JvValueParser *parse, void *context, JvError *error);

// The line "name = value\n", with quotes if the value needs them. The caller frees it; NULL if
// memory ran out.
char *jv_line_print(const char *name, const char *value);
