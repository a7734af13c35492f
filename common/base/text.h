// Helpers for reading text that people type or that files hold, and for quoting it in messages.
// Text is UTF-8, and nothing here depends on the locale.
#pragma once

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "common/juliaview.h"

// Parsing. A cursor points to the part of a text that has not been read yet.

// If `word` comes next, in either letter case, this moves the cursor past it and returns true.
bool jv_text_take(const char **cursor, const char *word);

// If one of the `characters` comes next, this moves the cursor past it and returns true.
bool jv_text_take_any(const char **cursor, const char *characters);

void jv_text_skip_spaces(const char **cursor);

// Whether nothing but spaces is left.
bool jv_text_ends(const char *cursor);

// Whether `text` is `word`, ignoring letter case and spaces around it.
bool jv_text_is(const char *text, const char *word);

// Whether a file's name ends in `extension`, such as ".png", in either letter case.
bool jv_text_has_extension(const char *name, const char *extension);

// Splits off the text before the next of the `separators`, by writing a zero after it, and moves
// `*rest` past the separator. The part that it returns has no spaces around it, and may be empty.
char *jv_text_split_off(char **rest, const char *separators);

// Makes a normalized copy of a file that may have come from DOS or Windows. The copy stops at a
// Ctrl-Z and has no byte order mark. Its lines end in LF, and every other control character or
// no-break space has become a space. The caller frees it. Returns NULL on failure.
char *jv_text_normalize(const char *bytes, size_t size, JvError *error);

// Messages

// For a function that takes a format and then `...`: prints those arguments into an array.
#define JV_PRINT_ARGUMENTS(array, format)                   \
    do {                                                    \
        va_list arguments;                                  \
        va_start(arguments, format);                        \
        vsnprintf(array, sizeof(array), format, arguments); \
        va_end(arguments);                                  \
    } while (0)

// Like sprintf, into memory that the caller frees. Returns NULL if memory ran out.
[[gnu::format(printf, 1, 2)]]
char *jv_text_format(const char *format, ...);

// A text that is put together piece by piece. It starts as all zeros, and its owner frees `text`.
typedef struct {
    char *text;
    size_t length, room;
    bool failed; // Memory ran out, so some of the text is missing.
} JvGrowingText;

// Adds to the text, as printf would. A zero byte may be added with %c.
[[gnu::format(printf, 2, 3)]]
void jv_text_append(JvGrowingText *growing, const char *format, ...);

// Returns the whole text, which the caller frees, or NULL if memory ran out. It leaves all zeros.
char *jv_text_finish(JvGrowingText *growing, JvError *error);

// The start of a text that may be too long for a message. Use it as `jv_text_excerpt(...).text`.
typedef struct {
    char text[48];
} JvExcerpt;

JvExcerpt jv_text_excerpt(const char *text);

// Adds `word` to a list that will read "a, b or c". The list is in a buffer of `size` bytes.
void jv_text_list(char *list, size_t size, const char *word, bool last);

// The edit distance: how many characters must be added, dropped or changed to turn one text into
// the other. Only the excerpts of the texts are compared.
int jv_text_distance(const char *a, const char *b);

// UTF-8

enum { JV_NOT_UTF8 = -1 };

// Returns the code point of the next character, or JV_NOT_UTF8. It moves on by at least one byte.
int32_t jv_utf8_take(const char **cursor);

// Whether the code point is valid, and is not a control character.
bool jv_utf8_is_printable(int32_t code);

// Whether every character is printable. Such text cannot start a new line or send a command to a
// terminal, so it is safe to show even if it came from a stranger's file.
bool jv_utf8_is_all_printable(const char *text);

// Replaces each byte that is not part of a printable character with a question mark.
void jv_utf8_sanitize(char *text);
