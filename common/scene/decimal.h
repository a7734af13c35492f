// Exact decimal numbers. 0.156 has no binary form, and at depth a rounded c is another set, so a
// scene keeps the digits themselves and each user converts them at the precision that it needs.
#pragma once

#include <stdio.h>

#include <mpfr.h>

#include "common/juliaview.h"

enum {
    JV_MAX_DIGITS = 24000,    // Significant ones.
    JV_MAX_EXPONENT = 100000, // Of ten, up or down.
};

// A plain value, copied by assignment. `text` is the number's one canonical spelling, such as
// "-0.8", "0" or "1.5e-100", so equal numbers have equal text.
typedef struct {
    char text[JV_MAX_DIGITS + 32];
} JvDecimal;

typedef struct {
    JvDecimal re, im;
} JvComplex;

// Reads a real number as people type it. On failure `number` is unchanged.
bool jv_decimal_parse(JvDecimal *number, const char *text, JvError *error);

// Reads the unsigned number at `*cursor`, gives it a sign, and moves the cursor past it. `points`
// lists the characters that may be its decimal point. Where there is no number it fails with the
// status JV_OK, so that the caller can try another reading.
bool jv_decimal_take(JvDecimal *number, const char **cursor, bool negative, const char *points,
                     JvError *error);

// Moves `*cursor` past a plus or a minus and any spaces around it, and says whether there was one.
// A minus turns `*negative` over.
bool jv_decimal_take_sign(const char **cursor, bool *negative);

bool jv_decimal_equal(const JvDecimal *a, const JvDecimal *b);

// -1, 0 or 1.
int jv_decimal_sign(const JvDecimal *number);

// The shortest number that converts back to the finite `value`.
void jv_decimal_from_double(JvDecimal *number, double value);

// The nearest double: 0 if the number is too small for one.
double jv_decimal_to_double(const JvDecimal *number);

// Rounds to the precision that `value` was initialised with.
void jv_decimal_to_mpfr(mpfr_t value, const JvDecimal *number);

// Initialises `value` as the number, with enough bits to tell apart any two coordinates that differ
// in so many decimals.
void jv_decimal_init_mpfr(mpfr_t value, const JvDecimal *number, long decimals);

// Multiplies by 2^doublings, which need not fit in a double.
void jv_decimal_scale_mpfr(mpfr_t value, double doublings);

// Rounds a finite `value` to the nearest multiple of 10^place, or to JV_MAX_DIGITS digits if those
// are fewer.
void jv_decimal_from_mpfr(JvDecimal *number, const mpfr_t value, long place);

// The e for which 10^e <= |number| < 10^(e+1). Zero gives 0.
long jv_decimal_exponent(const JvDecimal *number);

// log2 of the size, which a double can hold at any depth. Zero gives -INFINITY.
double jv_decimal_log2(const JvDecimal *number);
double jv_decimal_log2_of_mpfr(const mpfr_t value);
