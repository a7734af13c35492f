// Decodes UTF-8, and keeps control characters away from the terminal.
#include "common/base/utf8.h"

// The first byte says how many more there are, each of the form 10xxxxxx.
int32_t jv_utf8_take(const char **cursor) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000}; // That needs so many more.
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
    return code < least[more] || code > 0x10ffff || surrogate ? JV_NOT_UTF8 : code;
}

bool jv_utf8_is_printable(int32_t code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0);
}

bool jv_utf8_is_harmless(const char *text) {
    while (*text)
        if (!jv_utf8_is_printable(jv_utf8_take(&text)))
            return false;
    return true;
}

void jv_utf8_disarm(char *text) {
    for (const char *next = text; *text;) {
        bool printable = jv_utf8_is_printable(jv_utf8_take(&next));
        for (; text < next; text++)
            if (!printable)
                *text = '?';
    }
}
