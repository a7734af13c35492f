// Tidies and cuts up text that has come through DOS, Windows and decades of mail.
#include "common/settings/foreign_text.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum { CTRL_Z = 0x1a }; // It ends a file in DOS.

// Moves past one character, and returns what stands for it in clean text.
static char take_character(const char **cursor) {
    if (jv_text_take(cursor, "\r\n") || jv_text_take_any(cursor, "\r\n"))
        return '\n';
    if (jv_text_take(cursor, "\u00a0"))
        return ' ';
    char character = *(*cursor)++;
    return (char)((unsigned char)character < ' ' ? ' ' : character);
}

char *jv_foreign_text_clean(const char *bytes, size_t size, JvError *error) {
    char *text = malloc(size + 1);
    if (!text) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    memcpy(text, bytes, size);
    text[size] = '\0';

    const char *cursor = text;
    if (jv_text_take(&cursor, "\xff\xfe") || jv_text_take(&cursor, "\xfe\xff") ||
        memchr(text, '\0', size < 2 ? size : 2)) {
        jv_fail(error, JV_BAD_INPUT,
                "it is not plain text; if it was saved as UTF-16 (\"Unicode\"), save it as UTF-8");
        free(text);
        return nullptr;
    }
    jv_text_take(&cursor, "\ufeff");
    char *out = text;
    while (cursor < text + size && *cursor != CTRL_Z)
        *out++ = take_character(&cursor);
    *out = '\0';
    return text;
}

void jv_foreign_text_join(char *text) {
    char *out = text;
    for (const char *next = text; *next;) {
        if (*next == ';')
            next += strcspn(next, "\n");
        else if (*next == '\\' && next[1 + strspn(next + 1, " ")] == '\n')
            next += 1 + strspn(next + 1, " \n");
        else
            *out++ = *next++;
    }
    *out = '\0';
}

char *jv_foreign_text_take(char **rest, const char *separators) {
    char *start = *rest + strspn(*rest, " ");
    char *end = start + strcspn(start, separators);
    *rest = *end ? end + 1 : end;
    while (end > start && end[-1] == ' ')
        end--;
    *end = '\0';
    return start;
}
