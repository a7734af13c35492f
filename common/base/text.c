// Small helpers for reading what people type, and for quoting it back to them.
#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// tolower() would follow the locale.
static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool jv_text_take(const char **cursor, const char *word) {
    const char *next = *cursor;
    for (; *word; word++, next++)
        if (lower_case(*next) != lower_case(*word))
            return false;
    *cursor = next;
    return true;
}

bool jv_text_take_any(const char **cursor, const char *characters) {
    if (**cursor == '\0' || !strchr(characters, **cursor))
        return false;
    ++*cursor;
    return true;
}

void jv_text_skip_spaces(const char **cursor) {
    // Text copied from a web page or a paper has no-break and thin spaces.
    while (jv_text_take_any(cursor, " \t\r\n") || jv_text_take(cursor, "\u00a0") ||
           jv_text_take(cursor, "\u2009"))
        continue;
}

bool jv_text_ends(const char *cursor) {
    jv_text_skip_spaces(&cursor);
    return *cursor == '\0';
}

bool jv_text_is(const char *text, const char *word) {
    jv_text_skip_spaces(&text);
    return jv_text_take(&text, word) && jv_text_ends(text);
}

bool jv_text_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && jv_text_take(&dot, extension) && *dot == '\0';
}

char *jv_text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? nullptr : malloc((size_t)length + 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80; // UTF-8's 10xxxxxx.
}

JvExcerpt jv_text_excerpt(const char *text) {
    JvExcerpt excerpt;
    if (snprintf(excerpt.text, sizeof excerpt.text, "%s", text) >= (int)sizeof excerpt.text) {
        size_t cut = sizeof excerpt.text - sizeof "...";
        while (cut > 0 && continues_a_character(text[cut]))
            cut--;
        memcpy(excerpt.text + cut, "...", sizeof "...");
    }
    return excerpt;
}

void jv_text_list(char *list, size_t size, const char *word, bool last) {
    size_t used = strlen(list);
    const char *separator = last ? " or " : ", ";
    snprintf(list + used, size - used, "%s%s", used > 0 ? separator : "", word);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

int jv_text_distance(const char *a, const char *b) {
    const JvExcerpt from = jv_text_excerpt(a), to = jv_text_excerpt(b);
    // Levenshtein's table, a row at a time: row[j] is the distance to the first j bytes of `to`.
    int row[sizeof to.text];
    for (int j = 0; j < (int)sizeof to.text; j++)
        row[j] = j;
    for (const char *letter = from.text; *letter; letter++) {
        int diagonal = row[0]++;
        for (int j = 0; to.text[j]; j++) {
            int changed = diagonal + (lower_case(*letter) != lower_case(to.text[j]));
            diagonal = row[j + 1];
            row[j + 1] = least(changed, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[strlen(to.text)];
}
