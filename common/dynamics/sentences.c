// Says verdicts and the fates of orbits in plain words.
#include <math.h>

#include "common/base/text.h"
#include "common/dynamics/orbit.h"
#include "common/dynamics/verdict.h"

[[gnu::format(printf, 1, 2)]] static JvSentence say(const char *format, ...) {
    JvSentence sentence;
    JV_PRINT_ARGUMENTS(sentence.text, format);
    return sentence;
}

static JvSentence steps_text(int steps) {
    return say("%d step%s", steps, steps == 1 ? "" : "s");
}

JvSentence jv_verdict_number(double complex z, int digits) {
    double re = creal(z), im = cimag(z), larger = fmax(fabs(re), fabs(im));
    if (larger == 0)
        return say("0");
    // The smaller part ends at the same decimal as the larger.
    int re_digits = re == 0 ? 0 : digits - (int)(floor(log10(larger)) - floor(log10(fabs(re))));
    int im_digits = im == 0 ? 0 : digits - (int)(floor(log10(larger)) - floor(log10(fabs(im))));
    if (im_digits <= 0)
        return say("%.*g", digits, re);
    return re_digits <= 0 ? say("%.*gi", digits, im)
                          : say("%.*g%+.*gi", re_digits, re, im_digits, im);
}

static JvSentence cycle_text(int period) {
    return period == 1 ? say("fixed point") : say("cycle of period %d", period);
}

static JvSentence undecided_sentence(const JvVerdict *verdict) {
    if (verdict->connected == JV_CONNECTED_YES)
        return say("Connected, as for every real c from -2 to 1/4; no attracting cycle was found.");
    return say("Not decided: 0 has not escaped after %s, and no attracting cycle was found.",
               steps_text(verdict->steps).text);
}

JvSentence jv_verdict_sentence(const JvVerdict *verdict) {
    JvSentence cycle = cycle_text(verdict->period), steps = steps_text(verdict->steps);
    JvSentence multiplier = jv_verdict_number(verdict->multiplier, 4);
    switch (verdict->kind) {
    case JV_VERDICT_DUST: return say("Dust: 0 escapes after %s.", steps.text);
    case JV_VERDICT_ATTRACTING:
        return say("Connected: an attracting %s, with multiplier %s%s.", cycle.text,
                   cabs(verdict->multiplier) > 0.9999 ? "just short of " : "", multiplier.text);
    case JV_VERDICT_SUPERATTRACTING:
        return say("Connected: a superattracting %s (c to %ld decimals).", cycle.text,
                   verdict->decimals);
    case JV_VERDICT_PARABOLIC:
        return say("Connected: a parabolic %s, with multiplier %s (c to %ld decimals).", cycle.text,
                   multiplier.text, verdict->decimals);
    case JV_VERDICT_NEUTRAL:
        return say("Not decided: a neutral %s that turns by %.6f (c to %ld decimals), as in a "
                   "Siegel disc.",
                   cycle.text, fmod(carg(verdict->multiplier) / (2 * M_PI) + 1, 1),
                   verdict->decimals);
    case JV_VERDICT_PREPERIODIC:
        return say("Connected: 0 is preperiodic, and lands on a repelling %s after %s.", cycle.text,
                   steps.text);
    default: return undecided_sentence(verdict);
    }
}

JvSentence jv_orbit_sentence(const JvOrbit *orbit) {
    JvSentence cycle = cycle_text(orbit->period), steps = steps_text(orbit->steps);
    switch (orbit->fate) {
    case JV_ORBIT_ESCAPES:
        return orbit->steps == 0 ? say("It starts beyond the escape radius.")
                                 : say("It escapes after %s.", steps.text);
    case JV_ORBIT_ATTRACTED: return say("It is drawn to the attracting %s.", cycle.text);
    case JV_ORBIT_REPEATS: return say("It is on a %s after %s.", cycle.text, steps.text);
    default: return say("It has not escaped after %s.", steps.text);
    }
}
