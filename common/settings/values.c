// Reads, prints and compares the values that are not lists: words, numbers, sizes and captions.
#include "common/settings/values.h"

#include <assert.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

static JvExcerpt spelling(double value) {
    JV_LOCAL_DECIMAL(number);
    jv_decimal_from_double(&number, value);
    return jv_text_excerpt(jv_decimal_text(&number));
}

// Fails with the message "it must be `what` from min to max".
static bool refuse(const char *text, const char *what, const JvRange *range, JvError *error) {
    return jv_fail(error, JV_BAD_INPUT, "'%s' will not do: it must be %s from %s to %s",
                   jv_text_excerpt(text).text, what, spelling(range->min).text,
                   spelling(range->max).text);
}

static bool in_range(double value, const JvRange *range) {
    return value >= range->min && value <= range->max;
}

// Words and whole numbers

static bool find_word(int *index, const char *text, const JvRange *range) {
    for (int i = 0; range->words && range->words[i]; i++) {
        if (jv_text_is(text, range->words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool parse_word(void *value, const char *text, const JvRange *range, JvError *error) {
    assert(range->words);
    if (find_word(value, text, range))
        return true;
    char list[sizeof error->message] = "";
    for (const char *const *word = range->words; *word; word++)
        jv_text_list(list, sizeof list, *word, !word[1]);
    return jv_fail(error, JV_BAD_INPUT, "'%s' will not do: it must be %s",
                   jv_text_excerpt(text).text, list);
}

// Takes "5000" or "5e3", and any spaces around it.
static bool take_integer(int *value, const char **cursor, const JvRange *range) {
    JV_LOCAL_DECIMAL(number);
    JvError ignored;
    jv_text_skip_spaces(cursor);
    // A decimal point is not allowed, because many people read "5.000" as five thousand.
    if (!jv_decimal_take(&number, cursor, false, "", &ignored) ||
        strpbrk(jv_decimal_text(&number), ".e"))
        return false;
    jv_text_skip_spaces(cursor);
    double whole = jv_decimal_to_double(&number);
    if (!in_range(whole, range))
        return false;
    *value = (int)whole;
    return true;
}

static bool parse_integer(void *value, const char *text, const JvRange *range, JvError *error) {
    const char *cursor = text;
    int whole;
    if (find_word(&whole, text, range) ||
        (take_integer(&whole, &cursor, range) && *cursor == '\0')) {
        *(int *)value = whole;
        return true;
    }
    char what[sizeof error->message] = "";
    for (const char *const *word = range->words; word && *word; word++)
        jv_text_list(what, sizeof what, *word, false);
    jv_text_list(what, sizeof what, "a whole number", true);
    return refuse(text, what, range, error);
}

static void print_integer(char *text, const void *value, const JvRange *range) {
    int whole = *(const int *)value;
    snprintf(text, JV_VALUE_TEXT_SIZE, "%d", whole);
    for (int i = 0; range->words && range->words[i]; i++)
        if (i == whole)
            snprintf(text, JV_VALUE_TEXT_SIZE, "%s", range->words[i]);
}

const JvValueType jv_word_type = {parse_word, print_integer, nullptr};
const JvValueType jv_integer_type = {parse_integer, print_integer, nullptr};

// Real numbers

static bool parse_real(void *value, const char *text, const JvRange *range, JvError *error) {
    JV_LOCAL_DECIMAL(number);
    if (!jv_decimal_parse(&number, text, error))
        return false;
    double real = jv_decimal_to_double(&number);
    if (!in_range(real, range))
        return refuse(text, "a number", range, error);
    *(double *)value = real;
    return true;
}

static void print_real(char *text, const void *value, const JvRange *) {
    snprintf(text, JV_VALUE_TEXT_SIZE, "%s", spelling(*(const double *)value).text);
}

static bool equal_reals(const void *a, const void *b) {
    return *(const double *)a == *(const double *)b;
}

const JvValueType jv_real_type = {parse_real, print_real, equal_reals};

// Exact numbers: the radius, which may be far too small for a double, and complex numbers

static bool is_left_out(const char *text, const JvRange *range) {
    return range->words && jv_text_is(text, range->words[0]);
}

// Adds the range's word, if it has one, to the message of a failure.
static bool offer_word(const JvRange *range, JvError *error) {
    return range->words &&
           jv_fail(error, error->status, "%s; or write %s", error->message, range->words[0]);
}

static bool read_radius(JvDecimal *radius, const char *text, const JvRange *range, JvError *error) {
    if (!jv_decimal_parse(radius, text, error))
        return false;
    return (jv_decimal_sign(radius) > 0 && jv_decimal_exponent(radius) >= JV_MIN_RADIUS_EXPONENT &&
            jv_decimal_to_double(radius) <= range->max) ||
           jv_fail(error, JV_BAD_INPUT, "'%s' will not do: it must be a number from 1e%d to %s",
                   jv_text_excerpt(text).text, JV_MIN_RADIUS_EXPONENT, spelling(range->max).text);
}

static bool parse_radius(void *value, const char *text, const JvRange *range, JvError *error) {
    JV_LOCAL_DECIMAL(radius);
    if (!is_left_out(text, range) && !read_radius(&radius, text, range, error))
        return offer_word(range, error);
    jv_decimal_copy(value, &radius);
    return true;
}

static void print_decimal(char *text, const void *value, const JvRange *range) {
    bool left_out = range->words && !jv_decimal_is_given(value);
    snprintf(text, JV_VALUE_TEXT_SIZE, "%s", left_out ? range->words[0] : jv_decimal_text(value));
}

static bool equal_decimals(const void *a, const void *b) {
    return jv_decimal_equal(a, b);
}

const JvValueType jv_radius_type = {parse_radius, print_decimal, equal_decimals};

static bool read_complex(JvComplex *number, const char *text, const JvRange *range,
                         JvError *error) {
    if (!jv_complex_parse(number, text, error))
        return false;
    return (in_range(jv_decimal_to_double(&number->re), range) &&
            in_range(jv_decimal_to_double(&number->im), range)) ||
           refuse(text, "a complex number with both parts", range, error);
}

static bool parse_complex(void *value, const char *text, const JvRange *range, JvError *error) {
    JV_LOCAL_COMPLEX(number);
    if (!is_left_out(text, range) && !read_complex(&number, text, range, error))
        return offer_word(range, error);
    jv_complex_copy(value, &number);
    return true;
}

static void print_complex(char *text, const void *value, const JvRange *range) {
    if (range->words && !jv_complex_is_given(value))
        snprintf(text, JV_VALUE_TEXT_SIZE, "%s", range->words[0]);
    else
        jv_complex_print(text, JV_VALUE_TEXT_SIZE, value);
}

static bool equal_complexes(const void *a, const void *b) {
    return jv_complex_equal(a, b);
}

const JvValueType jv_complex_type = {parse_complex, print_complex, equal_complexes};

// Sizes

static bool read_size(JvSize *size, const char *text, const JvRange *range) {
    return take_integer(&size->width, &text, range) &&
           (jv_text_take(&text, "x") || jv_text_take(&text, "\u00d7")) &&
           take_integer(&size->height, &text, range) && *text == '\0';
}

static bool parse_size(void *value, const char *text, const JvRange *range, JvError *error) {
    JvSize size;
    if (!read_size(&size, text, range))
        return refuse(text, "WIDTHxHEIGHT, such as 1920x1080, with sides", range, error);
    *(JvSize *)value = size;
    return true;
}

static bool parse_block(void *value, const char *text, const JvRange *range, JvError *error) {
    JvSize size;
    if (!read_size(&size, text, range) || size.width * size.height > range->max)
        return refuse(text, "WIDTHxHEIGHT, such as 32x8, with a number of threads", range, error);
    *(JvSize *)value = size;
    return true;
}

static void print_size(char *text, const void *value, const JvRange *) {
    const JvSize *size = value;
    snprintf(text, JV_VALUE_TEXT_SIZE, "%dx%d", size->width, size->height);
}

const JvValueType jv_size_type = {parse_size, print_size, nullptr};
const JvValueType jv_block_type = {parse_block, print_size, nullptr};

// Captions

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
    if (strcmp(text, "\"\"") == 0) // `info` prints an empty caption so, and people copy it.
        text = "";
    size_t length = strlen(text);
    if (length > (size_t)range->max)
        return jv_fail(error, JV_BAD_INPUT, "it has %zu bytes, and may have at most %.0f", length,
                       range->max);
    if (!check_characters(text, error))
        return false;
    char line[JV_MAX_CAPTION_BYTES + 1];
    assert(length < sizeof line);
    for (size_t i = 0; i <= length; i++)
        line[i] = (char)(text[i] == '\t' ? ' ' : text[i]);
    jv_caption_set(value, line);
    return true;
}

static const char *caption_text(const JvCaption *caption) {
    return caption->text ? caption->text : "";
}

static void print_caption(char *text, const void *value, const JvRange *) {
    snprintf(text, JV_VALUE_TEXT_SIZE, "%s", caption_text(value));
}

static bool equal_captions(const void *a, const void *b) {
    return strcmp(caption_text(a), caption_text(b)) == 0;
}

const JvValueType jv_caption_type = {parse_caption, print_caption, equal_captions};
