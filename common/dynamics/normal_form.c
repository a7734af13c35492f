// Solves for the normal form about a cycle, one power of x after another.
#include "common/dynamics/normal_form.h"

#include <stdlib.h>

// C's own product is slow, for the sake of infinities.
static JvTerm times(JvTerm a, JvTerm b) {
    return CMPLXL(creall(a) * creall(b) - cimagl(a) * cimagl(b),
                  creall(a) * cimagl(b) + cimagl(a) * creall(b));
}

void jv_series_multiply(JvTerm *a, const JvTerm *b, int terms) {
    int degree = terms - 1;
    while (degree > 0 && b[degree] == 0)
        degree--;
    for (int k = terms - 1; k >= 0; k--) {
        JvTerm sum = 0;
        for (int i = 0; i <= k && i <= degree; i++)
            sum += times(a[k - i], b[i]);
        a[k] = sum;
    }
}

// It has room for one more term than a normal form has.
typedef JvTerm Series[JV_MOST_GATE_TERMS + 1];

// A period takes x to x g(x). Returns the number of g's terms that are not 0.
static int find_period_map(Series g, JvMap map, const JvCycle *cycle, int terms) {
    Series z = {cycle->point, 1}, base;
    for (int n = 0; n < cycle->period; n++) {
        memcpy(base, z, sizeof z);
        for (int i = 1; i < map.power; i++)
            jv_series_multiply(z, base, terms + 1);
        z[0] += map.c;
    }
    memcpy(g, z + 1, (size_t)terms * sizeof *z);
    g[0] = cycle->multiplier;
    while (terms > 1 && g[terms - 1] == 0)
        terms--;
    return terms;
}

// Term k of s^exponent, where s starts with 1, by J. C. P. Miller's rule.
static JvTerm power_term(const JvTerm *s, int exponent, int k) {
    Series power;
    power[0] = 1;
    for (int n = 1; n <= k; n++) {
        JvTerm sum = 0;
        for (int i = 1; i <= n; i++)
            sum += times(s[i], power[n - i]) * (long double)(i * (exponent + 1) - n);
        power[n] = sum / n;
    }
    return power[k];
}

// With x = u p(u), term k of where a period takes x, over u, less the part that p[k] itself gives.
// powers[j] is p^(j+1), and gets one more term.
static JvTerm term_by_map(const JvTerm *p, const JvTerm *g, Series *powers, int degree, int k) {
    JvTerm term = 0;
    for (int j = 1; j < degree && j <= k; j++) {
        const JvTerm *lower = j > 1 ? powers[j - 1] : p;
        for (int i = 0; i <= k - j; i++)
            powers[j][k - j] += times(p[i], lower[k - j - i]);
        term += times(g[j], powers[j][k - j]);
    }
    return term;
}

// The same by way of the normal form, from the terms of p and of f that are known.
static JvTerm term_by_form(const JvNormalForm *form, JvTerm multiplier, int k) {
    JvTerm term = 0;
    for (int m = 1, j = k - form->petals; j > 0; m++, j -= form->petals)
        term += form->from_normal[j] * cpowl(multiplier, j + 1) * power_term(form->f, j + 1, m);
    return term;
}

static void choose_unit(JvNormalForm *form) {
    int q = form->petals;
    form->scale = cpowl(-1 / (form->f[1] * q * q), 1.0L / q);
    JvTerm factor = 1;
    for (int k = 0; k < form->terms; k++, factor *= form->scale) {
        form->from_normal[k] *= factor;
        if (k % q == 0)
            form->f[k / q] *= factor;
    }
}

// The two ways must agree in each term. As a rule, p's own term sees to that. But where q divides k
// it cancels, and f gets a term instead.
bool jv_normal_form_find(JvNormalForm *form, JvMap map, const JvCycle *cycle) {
    int q = form->petals;
    form->terms = q * form->orders + 1;
    Series g;
    int degree = find_period_map(g, map, cycle, form->terms);
    Series *powers = calloc((size_t)degree + 1, sizeof *powers);
    if (!powers)
        return false;
    JvTerm *p = form->from_normal;
    p[0] = 1;
    for (int k = 1; k < form->terms; k++) {
        JvTerm miss = term_by_map(p, g, powers, degree, k) - term_by_form(form, g[0], k);
        if (k % q == 0)
            form->f[k / q] = miss / g[0];
        p[k] = k % q == 0 ? 0 : miss / (cpowl(g[0], k + 1) - g[0]);
    }
    free(powers);
    form->f[0] = 0;
    choose_unit(form);
    // Lagrange's formula for the inverse of a series.
    for (int k = 0; k < form->terms; k++)
        form->to_normal[k] = power_term(p, -(k + 1), k) / (k + 1);
    return true;
}
