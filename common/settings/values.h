// The types of value that a setting or an option can have: how each is read, printed and compared.
#pragma once

#include "common/settings/settings.h"

// The values that a setting allows.
typedef struct {
    double min, max;
    const char *const *words; // The list ends with NULL. Each word stands for its index.
} JvRange;

typedef struct {
    // On failure the value is unchanged, and the message says what is allowed.
    bool (*parse)(void *value, const char *text, const JvRange *range, JvError *error);
    // `text` has room for JV_VALUE_TEXT_SIZE bytes.
    void (*print)(char *text, const void *value, const JvRange *range);
    // It is NULL if values are equal exactly when their bytes are.
    bool (*equal)(const void *a, const void *b);
} JvValueType;

// Single values (values.c). If the range of a radius or a complex number has a word, such as
// `none`, that word stands for a number with no value.

extern const JvValueType jv_word_type;    // An enum: one of the words.
extern const JvValueType jv_integer_type; // An int from min to max, or one of the words.
extern const JvValueType jv_real_type;    // A double from min to max.
extern const JvValueType jv_radius_type;  // A JvDecimal from 10^JV_MIN_RADIUS_EXPONENT to max.
extern const JvValueType jv_complex_type; // A JvComplex with both parts from min to max.
extern const JvValueType jv_size_type;    // A JvSize with both sides from min to max.
extern const JvValueType jv_block_type;   // A JvSize whose area is at most max.

// A string of at most `max` bytes of UTF-8, with no control characters. A tab becomes a space.
extern const JvValueType jv_caption_type;

// Lists (lists.c)

extern const JvValueType jv_show_type;   // Bits of JvShow: their names, `none` or `auto`.
extern const JvValueType jv_angles_type; // A JvAngles: fractions such as 1/7, or `none`.

// A JvPalette: a name, colours such as #102030, or a file (palette_file.h). It prints as a name or
// as colours, so a saved scene does not depend on the file.
extern const JvValueType jv_palette_type;

// Values of c that have names, such as `rabbit`, `cardioid 2/5` and `bulb 1/3` (named_c.c)

// Whether the text is meant as a name and not as a number. The name need not be a known one.
bool jv_named_c_is_name(const char *text);

// It fails for a name that belongs to another power. On failure `c` is unchanged.
bool jv_named_c_parse(JvComplex *c, const char *text, int power, JvError *error);
