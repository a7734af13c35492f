// The verdict says what kind of Julia set c has. It is found from the orbit of 0, a slice of time
// at a time.
//
// Escape and attraction are decided for exactly the c that is given. But a centre, a parabolic
// point or a neutral point has endless decimals, as a rule. So c counts as such a point if it is
// that point rounded to c's own decimals, or to 13 decimals if c has fewer.
#pragma once

#include <complex.h>

#include "common/scene/scene.h"

typedef enum {
    JV_VERDICT_UNDECIDED,
    JV_VERDICT_DUST,
    JV_VERDICT_ATTRACTING,
    JV_VERDICT_SUPERATTRACTING,
    JV_VERDICT_PARABOLIC,
    JV_VERDICT_NEUTRAL, // Its rotation is no simple fraction, which leaves the set undecided.
    JV_VERDICT_PREPERIODIC,
} JvVerdictKind;

typedef enum { JV_CONNECTED_UNKNOWN, JV_CONNECTED_YES, JV_CONNECTED_NO } JvConnected;

typedef struct {
    JvVerdictKind kind;
    JvConnected connected;
    int steps;  // Until 0 escapes or lands on its cycle, or else how far it was followed.
    int period; // It is 0 if no cycle was found, and then the next two mean nothing.
    double complex multiplier;
    JvComplex cycle_point; // Its orbit is the cycle.
    JvAngle rotation;      // Of a parabolic cycle.
    long decimals;         // c is a centre, or parabolic, or neutral, to this many decimals.
} JvVerdict;

typedef struct JvClassifier JvClassifier;

JvClassifier *jv_classifier_create(JvError *error);
void jv_classifier_destroy(JvClassifier *classifier); // NULL is allowed.

// Drops any unfinished job, unless it is for this same power and c. So it may be called for every
// frame.
void jv_classifier_start(JvClassifier *classifier, int power, const JvComplex *c);

// Works for about `seconds` at most, which may be INFINITY. Returns NULL until it is done, and then
// the verdict, which lasts until the next job starts.
const JvVerdict *jv_classifier_advance(JvClassifier *classifier, double seconds);

// A sentence in ASCII. It is returned by value, so write `jv_verdict_sentence(verdict).text`.
typedef struct {
    char text[192];
} JvSentence;

JvSentence jv_verdict_sentence(const JvVerdict *verdict);

// Writes a number such as "-0.7321+0.5i", with this many significant digits in its larger part.
JvSentence jv_verdict_number(double complex z, int digits);
