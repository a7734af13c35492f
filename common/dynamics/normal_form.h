// The normal form of the map about a cycle whose multiplier is nearly e^(2 pi i p/q).
//
// It is a coordinate u in which a period is u -> multiplier u (1 + f(u^q)). Its unit is chosen so
// that f(v) starts with -v / q^2.
#pragma once

#include "common/dynamics/cycles.h"

// When q is large, the terms pass the range of a double.
typedef long double complex JvTerm;

enum { JV_MOST_ORDERS = 12 };

typedef struct {
    int petals; // q
    int orders; // The terms of f.
    int terms;  // Of the next two: petals * orders + 1.
    // With z = point + scale x, these are the series of u / x in x, and of x / u in u.
    JvTerm to_normal[JV_MOST_GATE_TERMS], from_normal[JV_MOST_GATE_TERMS];
    JvTerm scale;
    JvTerm f[JV_MOST_ORDERS + 1]; // The coefficients of v^0, which is 0, v^1, and so on.
} JvNormalForm;

// The caller sets `petals` and `orders`. It fails if memory is short.
bool jv_normal_form_find(JvNormalForm *form, JvMap map, const JvCycle *cycle);

// a = a b, for series of `terms` terms.
void jv_series_multiply(JvTerm *a, const JvTerm *b, int terms);
