// Reads, normalizes and quotes text.
#include "common/base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

// We do not use tolower(), because its result depends on the locale.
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
    assert(extension[0] == '.');
    const char *dot = strrchr(name, '.');
    return dot && jv_text_take(&dot, extension) && *dot == '\0';
}

// The buffer doubles when it is full, so the total time is linear in the length.
[[gnu::format(printf, 2, 0)]]
static void append(JvGrowingText *growing, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int more = vsnprintf(nullptr, 0, format, again);
    va_end(again);
    size_t length = growing->length + (size_t)more;
    if (more >= 0 && length >= growing->room) {
        char *larger = realloc(growing->text, growing->room + length + 1);
        if (larger) {
            growing->text = larger;
            growing->room += length + 1;
        }
    }
    growing->failed |= more < 0 || length >= growing->room;
    if (!growing->failed)
        growing->length +=
            (size_t)vsnprintf(growing->text + growing->length, (size_t)more + 1, format, arguments);
}

void jv_text_append(JvGrowingText *growing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(growing, format, arguments);
    va_end(arguments);
}

char *jv_text_finish(JvGrowingText *growing, JvError *error) {
    jv_text_append(growing, "%s", ""); // Even an empty text needs its last zero.
    char *text = growing->failed ? nullptr : growing->text;
    if (!text) {
        free(growing->text);
        jv_fail(error, JV_FAILED, "out of memory");
    }
    *growing = (JvGrowingText){0};
    return text;
}

char *jv_text_format(const char *format, ...) {
    JvGrowingText growing = {0};
    va_list arguments;
    va_start(arguments, format);
    append(&growing, format, arguments);
    va_end(arguments);
    return growing.text;
}

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80; // In UTF-8, such a byte has the bits 10xxxxxx.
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
    assert(strlen(list) < size);
    size_t used = strlen(list);
    const char *separator = last ? " or " : ", ";
    snprintf(list + used, size - used, "%s%s", used > 0 ? separator : "", word);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

int jv_text_distance(const char *a, const char *b) {
    const JvExcerpt from = jv_text_excerpt(a), to = jv_text_excerpt(b);
    // Levenshtein's algorithm, which keeps only one row of its table. row[j] is the distance from
    // the letters read so far to the first j bytes of `to`.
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

// Text from other systems

enum { CTRL_Z = 0x1a }; // In DOS, this character marks the end of a file.

// Moves past one character, and returns what stands for it in normalized text.
static char take_character(const char **cursor) {
    if (jv_text_take(cursor, "\r\n") || jv_text_take_any(cursor, "\r\n"))
        return '\n';
    if (jv_text_take(cursor, "\u00a0"))
        return ' ';
    char character = *(*cursor)++;
    return (char)((unsigned char)character < ' ' ? ' ' : character);
}

char *jv_text_normalize(const char *bytes, size_t size, JvError *error) {
    char *text = jv_allocate(size + 1, error);
    if (!text)
        return nullptr;
    memcpy(text, bytes, size);

    // UTF-16 starts with one of these two byte order marks, or has a zero in its first two bytes.
    const char *cursor = text;
    if (jv_text_take(&cursor, "\xff\xfe") || jv_text_take(&cursor, "\xfe\xff") ||
        memchr(text, '\0', size < 2 ? size : 2)) {
        jv_fail(error, JV_BAD_INPUT,
                "it is not plain text; if it was saved as UTF-16 (\"Unicode\"), save it as UTF-8");
        free(text);
        return nullptr;
    }
    static const char utf8_mark[] = "\ufeff";
    if (strncmp(cursor, utf8_mark, strlen(utf8_mark)) == 0)
        cursor += strlen(utf8_mark);
    char *out = text;
    while (cursor < text + size && *cursor != CTRL_Z)
        *out++ = take_character(&cursor);
    *out = '\0';
    return text;
}

char *jv_text_split_off(char **rest, const char *separators) {
    char *start = *rest + strspn(*rest, " ");
    char *end = start + strcspn(start, separators);
    *rest = *end ? end + 1 : end;
    while (end > start && end[-1] == ' ')
        end--;
    *end = '\0';
    return start;
}

// UTF-8

// A character's first byte says how many more bytes follow. Each has the bits 10xxxxxx.
int32_t jv_utf8_take(const char **cursor) {
    // The smallest code point that needs 0, 1, 2 and 3 more bytes. A longer form is invalid.
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    int32_t code = (unsigned char)*(*cursor)++;
    if (code < 0x80)
        return code;
    if (code < 0xc0 || code >= 0xf8)
        return JV_NOT_UTF8;
    int more = 1 + (code >= 0xe0) + (code >= 0xf0);
    code &= 0x3f >> more;
    for (int i = 0; i < more; i++, ++*cursor) {
        if ((**cursor & 0xc0) != 0x80)
            return JV_NOT_UTF8;
        code = code << 6 | (**cursor & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[more] || code > 0x10ffff || surrogate ? JV_NOT_UTF8 : code;
}

bool jv_utf8_is_printable(int32_t code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0);
}

bool jv_utf8_is_all_printable(const char *text) {
    while (*text)
        if (!jv_utf8_is_printable(jv_utf8_take(&text)))
            return false;
    return true;
}

void jv_utf8_sanitize(char *text) {
    for (const char *next = text; *text;) {
        bool printable = jv_utf8_is_printable(jv_utf8_take(&next));
        for (; text < next; text++)
            if (!printable)
                *text = '?';
    }
}
