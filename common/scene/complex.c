// Reads and prints complex numbers.
//
// A comma may be a decimal point, or may separate the two parts of a pair. The parser does not
// guess. It tries every way of reading the text, and accepts the text if all the readings that fit
// give the same number.
#include <assert.h>
#include <complex.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/scene/decimal.h"

typedef struct {
    bool pair;                         // The form is "re, im", and not "re + im i".
    const char *re_points, *im_points; // The characters that may be a decimal point.
} Reading;

static const Reading READINGS[] = {
    {false, ".,", ".,"}, {true, ".", "."}, {true, ".,", "."}, {true, ".", ".,"}, {true, ".,", ".,"},
};

const JvComplex JV_COMPLEX_ZERO = {{.text = "0"}, {.text = "0"}};

void jv_complex_copy(JvComplex *to, const JvComplex *from) {
    jv_decimal_copy(&to->re, &from->re);
    jv_decimal_copy(&to->im, &from->im);
}

void jv_complex_clear(JvComplex *number) {
    jv_complex_copy(number, &(JvComplex){0});
}

// Takes "i", "j" or "*i", and any spaces before it.
static bool take_unit(const char **cursor) {
    const char *next = *cursor;
    jv_text_skip_spaces(&next);
    if (jv_text_take(&next, "*"))
        jv_text_skip_spaces(&next);
    if (!jv_text_take_any(&next, "iIjJ"))
        return false;
    *cursor = next;
    return true;
}

typedef struct {
    JvDecimal value;
    bool imaginary;
} Term;

static void clear_term(Term *term) {
    jv_decimal_clear(&term->value);
}

// Takes "-2", "2i", "-i", "i2" or "i*2". `negative` is the sign that came before it.
static bool take_term(Term *term, const char **cursor, bool negative, const char *points,
                      JvError *problem) {
    jv_decimal_take_sign(cursor, &negative);
    if (!jv_text_take_any(cursor, "iIjJ")) {
        if (!jv_decimal_take(&term->value, cursor, negative, points, problem))
            return false;
        term->imaginary = take_unit(cursor);
        return true;
    }
    term->imaginary = true;
    jv_text_skip_spaces(cursor);
    bool times = jv_text_take(cursor, "*");
    jv_text_skip_spaces(cursor);
    if (jv_decimal_take(&term->value, cursor, negative, points, problem))
        return true;
    jv_decimal_from_double(&term->value, negative ? -1 : 1);
    return !times && problem->status == JV_OK;
}

static bool take_sum(JvComplex *number, const char **cursor, Reading reading, JvError *problem) {
    [[gnu::cleanup(clear_term)]] Term first = {0}, second = {.value.text = "0"};
    bool negative = false;
    if (!take_term(&first, cursor, false, reading.re_points, problem))
        return false;
    if (jv_decimal_take_sign(cursor, &negative) &&
        (!take_term(&second, cursor, negative, reading.im_points, problem) ||
         second.imaginary == first.imaginary))
        return false;
    jv_decimal_copy(&number->re, first.imaginary ? &second.value : &first.value);
    jv_decimal_copy(&number->im, first.imaginary ? &first.value : &second.value);
    return true;
}

static bool take_real(JvDecimal *number, const char **cursor, const char *points,
                      JvError *problem) {
    bool negative = false;
    jv_decimal_take_sign(cursor, &negative);
    bool taken = jv_decimal_take(number, cursor, negative, points, problem);
    jv_text_skip_spaces(cursor);
    return taken;
}

static bool take_pair(JvComplex *number, const char **cursor, Reading reading, JvError *problem) {
    return take_real(&number->re, cursor, reading.re_points, problem) &&
           jv_text_take_any(cursor, ",;") &&
           take_real(&number->im, cursor, reading.im_points, problem);
}

// Takes an opening bracket, if there is one, and returns the text that must close it.
static const char *take_bracket(const char **cursor) {
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
    jv_text_skip_spaces(cursor);
    for (size_t i = 0; i < sizeof brackets / sizeof *brackets; i++)
        if (jv_text_take(cursor, brackets[i][0]))
            return brackets[i][1];
    return "";
}

// Whether the whole text fits the reading. `problem` gets a status if a number is past a limit.
static bool read_as(JvComplex *number, const char *text, Reading reading, JvError *problem) {
    const char *closing = take_bracket(&text);
    return (reading.pair ? take_pair : take_sum)(number, &text, reading, problem) &&
           jv_text_is(text, closing);
}

static JvExcerpt excerpt_of(const JvComplex *number) {
    char text[2 * sizeof(JvExcerpt)];
    jv_complex_print(text, sizeof text, number);
    return jv_text_excerpt(text);
}

bool jv_complex_parse(JvComplex *number, const char *text, JvError *error) {
    JV_LOCAL_COMPLEX(meaning);
    JV_LOCAL_COMPLEX(candidate);
    bool understood = false;
    JvError refusal;
    jv_fail(&refusal, JV_BAD_INPUT, "'%s' is not a complex number such as -0.8+0.156i",
            jv_text_excerpt(text).text);
    for (size_t i = 0; i < sizeof READINGS / sizeof *READINGS; i++) {
        JvError problem = {.status = JV_OK};
        if (read_as(&candidate, text, READINGS[i], &problem)) {
            if (understood && !jv_complex_equal(&meaning, &candidate))
                return jv_fail(error, JV_BAD_INPUT, "'%s' is ambiguous: write %s or %s",
                               jv_text_excerpt(text).text, excerpt_of(&meaning).text,
                               excerpt_of(&candidate).text);
            jv_complex_copy(&meaning, &candidate);
            understood = true;
        } else if (problem.status != JV_OK) {
            refusal = problem;
        }
    }
    if (!understood)
        return jv_fail(error, refusal.status, "%s", refusal.message);
    jv_complex_copy(number, &meaning);
    return true;
}

void jv_complex_print(char *text, size_t size, const JvComplex *number) {
    assert(size > 0);
    const char *re = jv_decimal_text(&number->re), *im = jv_decimal_text(&number->im);
    int im_sign = jv_decimal_sign(&number->im);
    if (im_sign == 0)
        snprintf(text, size, "%s", re);
    else if (jv_decimal_sign(&number->re) == 0)
        snprintf(text, size, "%si", im);
    else
        snprintf(text, size, "%s%s%si", re, im_sign > 0 ? "+" : "", im);
}

double complex jv_complex_to_double(const JvComplex *number) {
    return CMPLX(jv_decimal_to_double(&number->re), jv_decimal_to_double(&number->im));
}

static long decimals_of(const JvDecimal *number) {
    const char *text = jv_decimal_text(number);
    const char *point = strchr(text, '.');
    long written = point ? (long)strcspn(point + 1, "e") : 0;
    long decimals = written - (strchr(text, 'e') ? jv_decimal_exponent(number) : 0);
    return decimals > 0 ? decimals : 0;
}

long jv_complex_decimals(const JvComplex *number) {
    long re = decimals_of(&number->re), im = decimals_of(&number->im);
    return re > im ? re : im;
}

bool jv_complex_equal(const JvComplex *a, const JvComplex *b) {
    return jv_decimal_equal(&a->re, &b->re) && jv_decimal_equal(&a->im, &b->im);
}
