// Reads, spells and converts exact decimal numbers. Nothing here depends on the locale.
#include "common/scene/decimal.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

// Numbers with these exponents are spelt without an `e`.
enum { LOWEST_PLAIN_EXPONENT = -5, HIGHEST_PLAIN_EXPONENT = 9 };

static const char DIGITS[] = "0123456789";

// The number d.ddd × 10^exponent, whose first digit is not 0. Zero has no digits.
typedef struct {
    bool negative;
    long exponent;
    long count;
    char digits[JV_MAX_DIGITS + 1];
} Scientific;

void jv_decimal_copy(JvDecimal *to, const JvDecimal *from) {
    jv_shared_assign(&to->shared, from->shared);
    to->text = from->text;
}

void jv_decimal_clear(JvDecimal *number) {
    jv_decimal_copy(number, &(JvDecimal){0});
}

const char *jv_decimal_text(const JvDecimal *number) {
    return number->text ? number->text : "";
}

// Writes the value's canonical spelling, which has no trailing zeros.
static void spell(JvDecimal *number, const Scientific *value) {
    long count = value->count;
    while (count > 0 && value->digits[count - 1] == '0')
        count--;
    long exponent = count > 0 ? value->exponent : 0;
    bool plain = exponent >= LOWEST_PLAIN_EXPONENT && exponent <= HIGHEST_PLAIN_EXPONENT;
    long units = plain ? exponent : 0; // The index of the digit before the point.

    char text[JV_DECIMAL_TEXT_SIZE];
    char *out = text;
    if (value->negative && count > 0)
        *out++ = '-';
    for (long i = units < 0 ? units : 0; i < count || i <= units; i++) {
        if (i == units + 1)
            *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? value->digits[i] : '0');
    }
    *out = '\0';
    if (!plain)
        snprintf(out, sizeof text - (size_t)(out - text), "e%ld", exponent);
    number->text = jv_shared_store(&number->shared, text, strlen(text) + 1);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// Reads digits with at most one decimal point among them, and drops the leading zeros. It sets
// `*too_long` if there was no room for a digit other than 0.
static bool take_digits(Scientific *value, const char **cursor, const char *points,
                        bool *too_long) {
    const char *start = *cursor;
    const char *point = start + strspn(start, DIGITS);
    const char *end = point;
    // "1." and ".5" are numbers, but a comma with no digit on one side of it is punctuation.
    bool between_digits = point > start && *point != '\0' && is_digit(point[1]);
    if ((*point == '.' || between_digits) && jv_text_take_any(&end, points))
        end += strspn(end, DIGITS);
    if (point == start && end <= point + 1)
        return false;

    value->count = 0;
    value->exponent = point - start - 1;
    for (const char *digit = start; digit < end; digit++) {
        if (digit == point)
            continue;
        if (value->count == 0 && *digit == '0')
            value->exponent--;
        else if (value->count < JV_MAX_DIGITS)
            value->digits[value->count++] = *digit;
        else if (*digit != '0')
            *too_long = true;
    }
    *cursor = end;
    return true;
}

// Reads an exponent such as "e-12", if one comes next. So that it cannot overflow, the exponent
// stops growing once it is far beyond any that we accept.
static long take_exponent(const char **cursor) {
    const long huge = 100000000;
    const char *next = *cursor;
    bool negative = false;
    if (!jv_text_take(&next, "e"))
        return 0;
    jv_decimal_take_sign(&next, &negative);
    long exponent = 0;
    for (; is_digit(*next); *cursor = ++next)
        if (exponent < huge)
            exponent = 10 * exponent + (*next - '0');
    return negative ? -exponent : exponent;
}

bool jv_decimal_take_sign(const char **cursor, bool *negative) {
    jv_text_skip_spaces(cursor);
    // Typeset text has a true minus sign or an en dash.
    if (jv_text_take(cursor, "-") || jv_text_take(cursor, "\u2212") ||
        jv_text_take(cursor, "\u2013"))
        *negative = !*negative;
    else if (!jv_text_take(cursor, "+"))
        return false;
    jv_text_skip_spaces(cursor);
    return true;
}

bool jv_decimal_take(JvDecimal *number, const char **cursor, bool negative, const char *points,
                     JvError *error) {
    Scientific value = {.negative = negative};
    bool too_long = false;
    if (!take_digits(&value, cursor, points, &too_long))
        return jv_fail(error, JV_OK, "there is no number");
    if (too_long)
        return jv_fail(error, JV_BAD_INPUT, "a number may have at most %d digits", JV_MAX_DIGITS);
    value.exponent += take_exponent(cursor);
    if (value.count > 0 && labs(value.exponent) > JV_MAX_EXPONENT)
        return jv_fail(error, JV_BAD_INPUT, "a number's exponent must be from -%d to %d",
                       JV_MAX_EXPONENT, JV_MAX_EXPONENT);
    spell(number, &value);
    return true;
}

// Whether the text is like "10,000", which is ten to some people and ten thousand to others.
static bool may_group_thousands(const char *digits) {
    size_t before = strspn(digits, DIGITS);
    return before >= 1 && before <= 3 && digits[0] != '0' && digits[before] == ',' &&
           strspn(digits + before + 1, DIGITS) == 3;
}

bool jv_decimal_parse(JvDecimal *number, const char *text, JvError *error) {
    const char *cursor = text;
    bool negative = false;
    jv_decimal_take_sign(&cursor, &negative);
    if (may_group_thousands(cursor))
        return jv_fail(error, JV_BAD_INPUT,
                       "'%s' is ambiguous: write a decimal point, or leave the comma out",
                       jv_text_excerpt(text).text);

    JV_LOCAL_DECIMAL(parsed);
    JvError problem = {.status = JV_OK};
    if (jv_decimal_take(&parsed, &cursor, negative, ".,", &problem) && jv_text_ends(cursor)) {
        jv_decimal_copy(number, &parsed);
        return true;
    }
    if (problem.status != JV_OK)
        return jv_fail(error, problem.status, "%s", problem.message);
    return jv_fail(error, JV_BAD_INPUT, "'%s' is not a number such as 1.5 or 2e-9",
                   jv_text_excerpt(text).text);
}

bool jv_decimal_equal(const JvDecimal *a, const JvDecimal *b) {
    return strcmp(jv_decimal_text(a), jv_decimal_text(b)) == 0;
}

int jv_decimal_sign(const JvDecimal *number) {
    const char *text = jv_decimal_text(number);
    return text[0] == '-' ? -1 : strcmp(text, "0") != 0;
}

long jv_decimal_exponent(const JvDecimal *number) {
    const char *text = jv_decimal_text(number);
    const char *e = strchr(text, 'e');
    if (e)
        return strtol(e + 1, nullptr, 10);
    if (jv_decimal_sign(number) == 0)
        return 0;
    long point = (long)strcspn(text, ".");
    long first = (long)strcspn(text, "123456789");
    return first < point ? point - first - 1 : point - first;
}

void jv_decimal_to_mpfr(mpfr_t value, const JvDecimal *number) {
    // MPFR accepts a period in every locale.
    mpfr_set_str(value, jv_decimal_text(number), 10, MPFR_RNDN);
}

double jv_bits_for_decimals(long decimals) {
    return log2(10) * (double)decimals;
}

long jv_coordinate_bits(long decimals) {
    return JV_LENGTH_BITS + (long)fmax(0, jv_bits_for_decimals(decimals));
}

void jv_mpfr_clear_local(mpfr_t *value) {
    mpfr_clear(*value);
}

void jv_decimal_subtract_from(mpfr_t value, const JvDecimal *number) {
    JV_LOCAL_MPFR(rounded, number, mpfr_get_prec(value));
    mpfr_sub(value, value, rounded, MPFR_RNDN);
}

void jv_decimal_scale_mpfr(mpfr_t value, double doublings) {
    mpfr_mul_2si(value, value, (long)floor(doublings), MPFR_RNDN);
    mpfr_mul_d(value, value, exp2(doublings - floor(doublings)), MPFR_RNDN);
}

double jv_decimal_to_double(const JvDecimal *number) {
    MPFR_DECL_INIT(value, DBL_MANT_DIG);
    jv_decimal_to_mpfr(value, number);
    return mpfr_get_d(value, MPFR_RNDN);
}

double jv_decimal_log2_of_mpfr(const mpfr_t value) {
    long exponent = 0;
    double mantissa = mpfr_get_d_2exp(&exponent, value, MPFR_RNDN);
    return log2(fabs(mantissa)) + (double)exponent;
}

double jv_decimal_log2(const JvDecimal *number) {
    MPFR_DECL_INIT(value, DBL_MANT_DIG);
    jv_decimal_to_mpfr(value, number);
    return jv_decimal_log2_of_mpfr(value);
}

static void round_to_digits(Scientific *rounded, const mpfr_t value, long count, mpfr_rnd_t way) {
    assert(count >= 1 && count <= JV_MAX_DIGITS);
    char text[JV_MAX_DIGITS + 2];
    mpfr_exp_t exponent; // MPFR gives the number as 0.ddd × 10^exponent.
    mpfr_get_str(text, &exponent, 10, (size_t)count, value, way);
    rounded->negative = text[0] == '-';
    rounded->exponent = exponent - 1;
    rounded->count = count;
    memcpy(rounded->digits, text + rounded->negative, (size_t)count);
}

void jv_decimal_from_mpfr(JvDecimal *number, const mpfr_t value, long place) {
    assert(mpfr_number_p(value));
    if (place < -JV_MAX_EXPONENT)
        place = -JV_MAX_EXPONENT;
    Scientific rounded;
    round_to_digits(&rounded, value, 1, MPFR_RNDZ);
    long count = rounded.exponent - place + 1;
    if (count > 0) {
        round_to_digits(&rounded, value, count < JV_MAX_DIGITS ? count : JV_MAX_DIGITS, MPFR_RNDN);
    } else { // The value is below 10^place, so it rounds to that or to zero.
        rounded.digits[0] = count == 0 && rounded.digits[0] >= '5' ? '1' : '0';
        rounded.exponent = place;
    }
    spell(number, &rounded);
}

// The extra bits let the digits far behind the place decide a case that is close to half way.
void jv_decimal_round(JvDecimal *rounded, const JvDecimal *number, long place) {
    JV_LOCAL_MPFR(value, number, jv_coordinate_bits(-place) + 64);
    jv_decimal_from_mpfr(rounded, value, place);
}

void jv_decimal_from_exponent(JvDecimal *number, long exponent) {
    assert(labs(exponent) <= JV_MAX_EXPONENT);
    spell(number, &(Scientific){.exponent = exponent, .count = 1, .digits = "1"});
}

void jv_decimal_from_double(JvDecimal *number, double value) {
    assert(isfinite(value));
    MPFR_DECL_INIT(exact, DBL_MANT_DIG);
    mpfr_set_d(exact, value, MPFR_RNDN);
    for (long count = 1; count <= DBL_DECIMAL_DIG; count++) {
        Scientific rounded;
        round_to_digits(&rounded, exact, count, MPFR_RNDN);
        spell(number, &rounded);
        if (jv_decimal_to_double(number) == value)
            return;
    }
}
