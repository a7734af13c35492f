// The values of c that have names.
#include <assert.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/dynamics/newton.h"
#include "common/settings/values.h"

enum { ANY_POWER = 0 };

static const struct {
    const char *name;
    int power;
    const char *c;
} NAMES[] = {
    {"disc", ANY_POWER, "0"},
    {"basilica", 2, "-1"},
    {"rabbit", 2, "-0.122561166876654+0.744861766619744i"},
    {"airplane", 2, "-1.754877666246693"},
    {"cauliflower", 2, "0.25"},
    {"san-marco", 2, "-0.75"},
    {"dendrite", 2, "i"},
    {"segment", 2, "-2"},
    {"siegel", 2, "-0.3905408702184-0.5867879073469687i"},
    {"feigenbaum", 2, "-1.4011551890920506"},
    {"spirals", 2, "-0.8+0.156i"},
    {"book", 2, "-0.8+0.156i"},
    {"seahorse", 2, "-0.7436+0.1318i"},
    {"cubic", 3, "0.55+0.25i"},
};

enum { NAME_COUNT = sizeof NAMES / sizeof *NAMES };

bool jv_named_c_is_name(const char *text) {
    // No number starts with two letters.
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") >= 2;
}

static bool read_rotation(JvAngle *angle, const char *text, JvError *error) {
    jv_text_skip_spaces(&text);
    return (jv_angle_take(angle, &text) && jv_text_ends(text) &&
            angle->denominator <= JV_MAX_BULB_PERIOD) ||
           jv_fail(
               error, JV_BAD_INPUT,
               "cardioid and bulb need a fraction, as in bulb 1/3, with a denominator from 1 to %d",
               JV_MAX_BULB_PERIOD);
}

bool jv_named_c_parse(JvComplex *c, const char *text, int power, JvError *error) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER);
    JvAngle angle = {0, 1};
    if (jv_text_take(&text, "cardioid"))
        return read_rotation(&angle, text, error) && jv_bulb_root(c, power, angle, error);
    if (jv_text_take(&text, "bulb"))
        return read_rotation(&angle, text, error) && jv_bulb_center(c, power, angle, error);
    if (jv_text_is(text, "san marco"))
        text = "san-marco";
    char names[sizeof error->message / 2] = "cardioid 2/5, bulb 1/3";
    for (int i = 0; i < NAME_COUNT; i++) {
        jv_text_list(names, sizeof names, NAMES[i].name, i == NAME_COUNT - 1);
        if (!jv_text_is(text, NAMES[i].name))
            continue;
        if (NAMES[i].power != ANY_POWER && NAMES[i].power != power)
            return jv_fail(error, JV_BAD_INPUT,
                           "'%s' belongs to power %d, and the power is %d; cardioid 2/5 and bulb "
                           "1/3 suit any power",
                           NAMES[i].name, NAMES[i].power, power);
        return jv_complex_parse(c, NAMES[i].c, error);
    }
    return jv_fail(error, JV_BAD_INPUT,
                   "'%s' is not a complex number such as -0.8+0.156i, nor a name: %s",
                   jv_text_excerpt(text).text, names);
}
