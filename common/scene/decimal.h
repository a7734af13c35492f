// Exact decimal numbers, real and complex.
//
// A number such as 0.156 has no exact binary form, and in a deep view a rounded c gives a visibly
// different set. So a scene keeps the decimal digits themselves. Code that needs the number
// converts it to a double or to MPFR, at the precision that it needs.
//
// A "place" here is a decimal place, given as a power of ten: the place -2 is the hundredths.
#pragma once

#include <stdio.h>

#include <mpfr.h>

#include "common/juliaview.h"
#include "common/scene/shared.h"

enum {
    JV_MAX_DIGITS = 24000,    // The most significant digits that a number may have.
    JV_MAX_EXPONENT = 100000, // The largest power of ten, positive or negative.
};

// A number is kept as its one canonical spelling, such as "-0.8", "0" or "1.5e-100", so equal
// numbers have equal text. shared.h explains how to copy and clear a number.
typedef struct {
    const char *text; // Read it with jv_decimal_text.
    JvShared *shared; // It holds the text.
} JvDecimal;

typedef struct {
    JvDecimal re, im;
} JvComplex;

// A buffer of this size holds the text of any real number.
enum { JV_DECIMAL_TEXT_SIZE = JV_MAX_DIGITS + 32 };

#define JV_LOCAL_DECIMAL(name) [[gnu::cleanup(jv_decimal_clear)]] JvDecimal name = {0}
#define JV_LOCAL_COMPLEX(name) [[gnu::cleanup(jv_complex_clear)]] JvComplex name = {0}

// Real numbers (decimal.c)

void jv_decimal_copy(JvDecimal *to, const JvDecimal *from);
void jv_decimal_clear(JvDecimal *number);

// Whether the number has a value. One that is all zeros, or has been cleared, has none.
static inline bool jv_decimal_is_given(const JvDecimal *number) {
    return number->text != nullptr;
}

// The text lasts until the number changes. It is empty if the number has no value yet.
const char *jv_decimal_text(const JvDecimal *number);

// Reads a real number as people type it. On failure `number` is unchanged.
bool jv_decimal_parse(JvDecimal *number, const char *text, JvError *error);

// Reads the unsigned number at `*cursor`, gives it a sign, and moves the cursor past it. `points`
// lists the characters that may be its decimal point. If there is no number, it fails with the
// status JV_OK, so that the caller can try to read the text in another way.
bool jv_decimal_take(JvDecimal *number, const char **cursor, bool negative, const char *points,
                     JvError *error);

// If a plus or a minus comes next, this moves `*cursor` past it and the spaces around it, and
// returns true. A minus inverts `*negative`.
bool jv_decimal_take_sign(const char **cursor, bool *negative);

bool jv_decimal_equal(const JvDecimal *a, const JvDecimal *b);

// Returns -1, 0 or 1.
int jv_decimal_sign(const JvDecimal *number);

// The e for which 10^e <= |number| < 10^(e+1). Zero gives 0.
long jv_decimal_exponent(const JvDecimal *number);

// log2 |number|, which fits in a double even when the number does not. Zero gives -INFINITY.
double jv_decimal_log2(const JvDecimal *number);

// Gives the shortest number that converts back to `value`, which must be finite.
void jv_decimal_from_double(JvDecimal *number, double value);

// Gives 10^exponent.
void jv_decimal_from_exponent(JvDecimal *number, long exponent);

// The nearest double. It is 0 if the number is too small for a double.
double jv_decimal_to_double(const JvDecimal *number);

// Rounds to the nearest multiple of 10^place.
void jv_decimal_round(JvDecimal *rounded, const JvDecimal *number, long place);

// Arithmetic through MPFR (decimal.c)

// The precision for a length, such as a radius. A length needs few digits. It needs MPFR only
// because it may be too small for a double.
enum { JV_LENGTH_BITS = 64 };

// How many bits hold as much as this many decimals.
double jv_bits_for_decimals(long decimals);

// The precision that tells apart any two coordinates that differ in their first `decimals`
// decimals. It has spare bits for the part before the point, and for rounding errors.
long jv_coordinate_bits(long decimals);

// Declares an mpfr_t that holds the number, and that is cleared at the end of its scope.
#define JV_LOCAL_MPFR(name, number, bits)              \
    [[gnu::cleanup(jv_mpfr_clear_local)]] mpfr_t name; \
    mpfr_init2(name, bits);                            \
    jv_decimal_to_mpfr(name, number)

void jv_mpfr_clear_local(mpfr_t *value);

// Subtracts the number from `value`, after rounding it to the precision of `value`.
void jv_decimal_subtract_from(mpfr_t value, const JvDecimal *number);

// Sets `value`, which is already initialised, to the number rounded to the precision of `value`.
void jv_decimal_to_mpfr(mpfr_t value, const JvDecimal *number);

// Rounds `value`, which must be finite, to the nearest multiple of 10^place. It keeps at most
// JV_MAX_DIGITS digits.
void jv_decimal_from_mpfr(JvDecimal *number, const mpfr_t value, long place);

// Multiplies `value` by 2^doublings. That factor need not fit in a double.
void jv_decimal_scale_mpfr(mpfr_t value, double doublings);

// log2 |value|. Zero gives -INFINITY.
double jv_decimal_log2_of_mpfr(const mpfr_t value);

// Complex numbers (complex.c)

// A buffer of this size holds the text of any complex number.
enum { JV_COMPLEX_TEXT_SIZE = 2L * JV_DECIMAL_TEXT_SIZE + sizeof "+i" };

extern const JvComplex JV_COMPLEX_ZERO;

void jv_complex_copy(JvComplex *to, const JvComplex *from);
void jv_complex_clear(JvComplex *number);

static inline bool jv_complex_is_given(const JvComplex *number) {
    return jv_decimal_is_given(&number->re);
}

// Reads a sum such as "-0.8+0.156i" or a pair such as "(-0.8, 0.156)". A comma may be a decimal
// point, unless the text then has two meanings. On failure `number` is unchanged.
bool jv_complex_parse(JvComplex *number, const char *text, JvError *error);

// Writes "-0.8+0.156i". If one part is zero, it writes only the other, as in "-1" or "0.5i".
void jv_complex_print(char *text, size_t size, const JvComplex *number);

// The nearest doubles.
double _Complex jv_complex_to_double(const JvComplex *number);

// How many decimals the longer part has after its point, when it is written without an exponent.
long jv_complex_decimals(const JvComplex *number);

bool jv_complex_equal(const JvComplex *a, const JvComplex *b);
