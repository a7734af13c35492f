// Checks and keeps a caption.
#include "common/settings/caption.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/utf8.h"

static bool check_characters(const char *text, JvError *error) {
    while (*text) {
        int32_t code = jv_utf8_take(&text);
        if (code == JV_NOT_UTF8)
            return jv_fail(error, JV_BAD_INPUT, "it is not UTF-8; save the text as UTF-8");
        if (!jv_utf8_is_printable(code) && code != '\t')
            return jv_fail(error, JV_BAD_INPUT, "it must be one line, with no control characters");
    }
    return true;
}

static bool parse_caption(void *value, const char *text, const JvRange *range, JvError *error) {
    if (strcmp(text, "\"\"") == 0) // As `info` prints none, for those who copy from there.
        text = "";
    size_t length = strlen(text);
    if (length > (size_t)range->max)
        return jv_fail(error, JV_BAD_INPUT, "it has %zu bytes, and may have at most %.0f", length,
                       range->max);
    if (!check_characters(text, error))
        return false;
    char *caption = memcpy(value, text, length + 1);
    while ((caption = strchr(caption, '\t')))
        *caption = ' ';
    return true;
}

static void print_caption(char *text, const void *value, const JvRange *range) {
    (void)range;
    snprintf(text, JV_VALUE_TEXT_SIZE, "%s", (const char *)value);
}

static bool equal_captions(const void *a, const void *b) {
    return strcmp(a, b) == 0;
}

const JvValueType jv_caption_type = {parse_caption, print_caption, equal_captions};
