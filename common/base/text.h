// Small helpers for reading what people type, and for quoting it back to them.
#pragma once

#include <stddef.h>

// Each of these moves `*cursor` past what it names, if that comes next, and says whether it did.
bool jv_text_take(const char **cursor, const char *word); // In either letter case.
bool jv_text_take_any(const char **cursor, const char *characters);

void jv_text_skip_spaces(const char **cursor);

// Whether nothing but spaces is left.
bool jv_text_ends(const char *cursor);

// Whether `text` is `word`, but for letter case and spaces around it.
bool jv_text_is(const char *text, const char *word);

// Whether a file's name ends in `extension`, such as ".png", in either letter case.
bool jv_text_has_extension(const char *name, const char *extension);

// Like sprintf, into memory that the caller frees. NULL if memory ran out.
[[gnu::format(printf, 1, 2)]]
char *jv_text_format(const char *format, ...);

// The start of a text that may be too long for a message. Use it as `jv_text_excerpt(...).text`.
typedef struct {
    char text[48];
} JvExcerpt;

JvExcerpt jv_text_excerpt(const char *text);

// Adds `word` to a list, in a buffer of `size` bytes, that will read "a, b or c".
void jv_text_list(char *list, size_t size, const char *word, bool last);

// How many characters must be added, dropped or changed to turn one text into the other. Only their
// excerpts are compared.
int jv_text_distance(const char *a, const char *b);
