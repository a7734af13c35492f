// Reduces, reads and spells fractions of a turn.
#include "common/scene/angle.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

JvAngle jv_angle_of(int64_t numerator, int64_t denominator) {
    numerator %= denominator;
    int64_t divisor = denominator;
    for (int64_t rest = numerator; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (JvAngle){(int)(numerator / divisor), (int)(denominator / divisor)};
}

static bool take_whole(int64_t *number, const char **cursor) {
    size_t digits = strspn(*cursor, "0123456789");
    *number = strtoll(*cursor, nullptr, 10);
    *cursor += digits;
    return digits > 0 && *number <= JV_MAX_DENOMINATOR;
}

bool jv_angle_take(JvAngle *angle, const char **cursor) {
    int64_t numerator = 0, denominator = 1;
    if (!take_whole(&numerator, cursor))
        return false;
    // A whole number above 1 is more likely meant as degrees, or is the end of "0,5".
    if (jv_text_take(cursor, "/") ? !take_whole(&denominator, cursor) || denominator == 0
                                  : numerator > 1)
        return false;
    *angle = jv_angle_of(numerator, denominator);
    return true;
}

JvAngleText jv_angle_text(JvAngle angle) {
    JvAngleText spelt = {"0"};
    if (angle.numerator != 0)
        snprintf(spelt.text, sizeof spelt.text, "%d/%d", angle.numerator, angle.denominator);
    return spelt;
}

bool jv_angle_equal(JvAngle a, JvAngle b) {
    return a.numerator == b.numerator && a.denominator == b.denominator;
}
