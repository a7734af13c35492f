// Splits scene text into lines, handles quotes and comments, and prints a scene as text.
#include "common/settings/scene_text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static const struct {
    const char *opening, *closing;
} QUOTES[] = {{"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};

static char *trimmed(char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t", text[length - 1]))
        text[--length] = '\0';
    const char *cursor = text;
    jv_text_skip_spaces(&cursor);
    return text + (cursor - text);
}

static bool is_blank_or_comment(const char *text) {
    jv_text_skip_spaces(&text);
    return *text == '\0' || *text == '#';
}

// Lines

// Cuts off the line at `*rest`, which ends in LF, CRLF or CR, and moves on to the next.
static char *take_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

static JvLine split_line(char *text, int number) {
    char *equals = text + strcspn(text, "=#");
    if (*equals != '=')
        return (JvLine){number, trimmed(text), nullptr};
    *equals = '\0';
    return (JvLine){number, trimmed(text), trimmed(equals + 1)};
}

JvLine *jv_lines_split(char *text, JvError *error) {
    size_t most = 1;
    for (const char *letter = text; *letter; letter++)
        most += *letter == '\n' || *letter == '\r';
    JvLine *lines = jv_allocate((most + 1) * sizeof *lines, error), *next = lines;
    if (!lines)
        return nullptr;
    for (int number = 1; *text; number++) {
        char *line = take_line(&text);
        if (!is_blank_or_comment(line))
            *next++ = split_line(line, number);
    }
    return lines;
}

bool jv_line_is(const JvLine *line, const char *word) {
    const char *cursor = line->name;
    return !line->value && jv_text_take(&cursor, word) && is_blank_or_comment(cursor);
}

// Values

// Takes an opening quote, and returns the quote that closes it. Returns NULL if none comes next.
static const char *take_opening(const char **cursor) {
    for (size_t i = 0; i < sizeof QUOTES / sizeof *QUOTES; i++)
        if (jv_text_take(cursor, QUOTES[i].opening))
            return QUOTES[i].closing;
    return nullptr;
}

// Whether the character at the cursor is still inside the quotes. If it is the closing quote, the
// cursor moves past it. A closing quote that is written twice stands for one such character.
static bool stays_inside(const char **cursor, const char *closing) {
    if (!jv_text_take(cursor, closing))
        return true;
    return strncmp(*cursor, closing, strlen(closing)) == 0;
}

// Whether the whole value is in quotes. That is true of `"a" # remark`, but not of `"a" and "b"`.
static bool is_quoted(const char *value) {
    const char *closing = take_opening(&value);
    for (; closing && *value; value++)
        if (!stays_inside(&value, closing))
            return is_blank_or_comment(value);
    return false;
}

static void unquote(char *value) {
    const char *cursor = value;
    const char *closing = take_opening(&cursor);
    while (stays_inside(&cursor, closing))
        *value++ = *cursor++;
    *value = '\0';
}

// In a list of colours, a # starts a comment only if a space follows it. Otherwise a mistyped
// colour would be taken for a comment, and would be dropped without a message.
static char *find_comment(char *value) {
    for (char *letter = value; *letter; letter++)
        if (*letter == '#' && (*value != '#' || strchr(" \t", letter[1])))
            return letter;
    return nullptr;
}

bool jv_line_parse(const JvLine *line, JvValueParser *parse, void *context, JvError *error) {
    assert(line->value);
    bool quoted = is_quoted(line->value);
    if (quoted)
        unquote(line->value);
    if (parse(context, line->value, error))
        return true;
    char *comment = quoted ? nullptr : find_comment(line->value);
    if (!comment)
        return false;
    *comment = '\0';
    return parse(context, trimmed(line->value), error);
}

static bool needs_quotes(const char *value) {
    return *value == '\0' || value[strlen(value) - 1] == ' ' || is_quoted(value);
}

void jv_line_append(JvGrowingText *text, const char *name, const char *value) {
    if (!needs_quotes(value)) {
        jv_text_append(text, "%s = %s\n", name, value);
        return;
    }
    jv_text_append(text, "%s = \"", name);
    for (; *value; value++)
        jv_text_append(text, "%c%s", *value, *value == '"' ? "\"" : "");
    jv_text_append(text, "\"\n");
}

// Scenes

void jv_scene_text_append(JvGrowingText *text, const JvScene *scene, JvSettingBits which) {
    char value[JV_VALUE_TEXT_SIZE];
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        if (which & jv_setting_bit(setting))
            jv_line_append(text, jv_setting_name(setting), jv_setting_print(value, setting, scene));
    }
}

char *jv_scene_text_print(const JvScene *scene, JvError *error) {
    JvGrowingText text = {0};
    jv_scene_text_append(&text, scene, JV_ALL_SETTINGS);
    jv_text_append(&text, JV_FORMAT_MARK "%d\n", JV_SCENE_FORMAT);
    return jv_text_finish(&text, error);
}
