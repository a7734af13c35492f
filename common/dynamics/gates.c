// Makes the table of a gate: its normal form, how far the series reach, its jumps and its petals.
#include "common/dynamics/gates.h"

#include <float.h>
#include <stdlib.h>

#include "common/kernel/gate.h"

enum {
    SHORTEST_PASSAGE = 4096, // Any shorter one is quicker by steps than by jumps.
    MOST_JUMPED_PETALS = 32,
    MOST_ORDERS = 12,
    USUAL_TERMS = 192,
    MOST_SERIES_WORK = 40000000,
};

// A reach is the largest |v| for which a series may be used. An error is measured in the time of a
// passage, in units of q periods.
constexpr double LONGEST_REACH = 1.0 / 8;
constexpr double SHORTEST_REACH = 1e-4;
constexpr double JUMP_ERROR = 1e-10;
constexpr double TRAP_ERROR = 1.0 / 64;

JvResonance jv_resonance_at(const JvCycle *cycle, JvConvergent near) {
    double q = near.q;
    JvResonance found = {.petals = (int)q};
    found.a = q * CMPLX((double)cycle->growth * q, 2 * M_PI * (double)(cycle->turn * q - near.p));
    found.passage = 2 * M_PI * q * cycle->period / cabs(found.a);
    found.parabolic = found.passage > 4 * M_PI * JV_MAX_ITERATIONS;
    return found;
}

JvResonance jv_gate_resonance(const JvCycle *cycle, bool jumps) {
    JvResonance best = {.passage = SHORTEST_PASSAGE};
    for (JvConvergent near = jv_convergent_first(cycle->turn); near.q <= JV_MOST_PETALS;
         near = jv_convergent_next(near)) {
        JvResonance found = jv_resonance_at(cycle, near);
        if (fabs(creal(found.a)) >= LONGEST_REACH / 4) // It only grows with q.
            break;
        bool useful = found.parabolic || (jumps && near.q <= MOST_JUMPED_PETALS);
        if (useful && cabs(found.a) < LONGEST_REACH / 4 && found.passage > best.passage)
            best = found;
    }
    return best;
}

// The normal form

// When q is large, the terms of a series pass the range of a double.
typedef long double complex Term;

// In the coordinate u, one period is u -> multiplier u (1 + f(u^q)). The unit of u is chosen so
// that f(v) starts with -v / q^2.
typedef struct {
    int petals; // This is q.
    int orders; // The number of terms of f.
    int terms;  // The number of terms of the next two series: petals * orders + 1.
    // With z = point + scale x, these are the series of u / x in x, and of x / u in u.
    Term to_normal[JV_MOST_GATE_TERMS], from_normal[JV_MOST_GATE_TERMS];
    Term scale;
    Term f[MOST_ORDERS + 1]; // The coefficients of v^0, which is 0, of v^1, and so on.
} NormalForm;

// C's own product is slow, because it takes care of infinities.
static Term times(Term a, Term b) {
    return CMPLXL(creall(a) * creall(b) - cimagl(a) * cimagl(b),
                  creall(a) * cimagl(b) + cimagl(a) * creall(b));
}

// Sets a to a b, where both are series of `terms` terms.
static void multiply_series(Term *a, const Term *b, int terms) {
    int degree = terms - 1;
    while (degree > 0 && b[degree] == 0)
        degree--;
    for (int k = terms - 1; k >= 0; k--) {
        Term sum = 0;
        for (int i = 0; i <= k && i <= degree; i++)
            sum += times(a[k - i], b[i]);
        a[k] = sum;
    }
}

// A series has room for one more term than a normal form has.
typedef Term Series[JV_MOST_GATE_TERMS + 1];

// Finds g such that a period takes x to x g(x). Returns the number of g's terms, without the zeros
// at its end.
static int find_period_series(Series g, JvFunction function, const JvCycle *cycle, int terms) {
    Series z = {cycle->point, 1}, factor;
    for (int n = 0; n < cycle->period; n++) {
        memcpy(factor, z, sizeof z);
        for (int i = 1; i < function.power; i++)
            multiply_series(z, factor, terms + 1);
        z[0] += function.c;
    }
    memcpy(g, z + 1, (size_t)terms * sizeof *z);
    g[0] = cycle->multiplier;
    while (terms > 1 && g[terms - 1] == 0)
        terms--;
    return terms;
}

// Returns term k of s^exponent, where s starts with 1, by J. C. P. Miller's rule.
static Term power_term(const Term *s, int exponent, int k) {
    Series power;
    power[0] = 1;
    for (int n = 1; n <= k; n++) {
        Term sum = 0;
        for (int i = 1; i <= n; i++)
            sum += times(s[i], power[n - i]) * (long double)(i * (exponent + 1) - n);
        power[n] = sum / n;
    }
    return power[k];
}

// Let x = u p(u), and apply one period of the function. Returns term k of the result divided by u,
// without the part that p[k] itself gives. powers[j] is the series of p^(j+1), and gets one more
// term.
static Term term_by_function(const Term *p, const Term *g, Series *powers, int degree, int k) {
    Term term = 0;
    for (int j = 1; j < degree && j <= k; j++) {
        const Term *lower = j > 1 ? powers[j - 1] : p;
        for (int i = 0; i <= k - j; i++)
            powers[j][k - j] += times(p[i], lower[k - j - i]);
        term += times(g[j], powers[j][k - j]);
    }
    return term;
}

// Returns the same term as the normal form gives it, from those terms of p and f that are known.
static Term term_by_form(const NormalForm *form, Term multiplier, int k) {
    Term term = 0;
    for (int m = 1, j = k - form->petals; j > 0; m++, j -= form->petals)
        term += form->from_normal[j] * cpowl(multiplier, j + 1) * power_term(form->f, j + 1, m);
    return term;
}

static void choose_unit(NormalForm *form) {
    int q = form->petals;
    form->scale = cpowl(-1 / (form->f[1] * q * q), 1.0L / q);
    Term factor = 1;
    for (int k = 0; k < form->terms; k++, factor *= form->scale) {
        form->from_normal[k] *= factor;
        if (k % q == 0)
            form->f[k / q] *= factor;
    }
}

// Solves for one power of u after another. The caller sets `petals` and `orders`. It fails if
// memory is short.
//
// The function and the normal form must agree in each term k. As a rule, we choose p[k] so that
// they do. But where q divides k, p[k] cancels, and f gets a term instead.
static bool find_normal_form(NormalForm *form, JvFunction function, const JvCycle *cycle) {
    assert(form->orders <= MOST_ORDERS && form->petals * form->orders < JV_MOST_GATE_TERMS);
    int q = form->petals;
    form->terms = q * form->orders + 1;
    Series g;
    int degree = find_period_series(g, function, cycle, form->terms);
    Series *powers = calloc((size_t)degree + 1, sizeof *powers);
    if (!powers)
        return false;
    Term *p = form->from_normal;
    p[0] = 1;
    for (int k = 1; k < form->terms; k++) {
        Term residual = term_by_function(p, g, powers, degree, k) - term_by_form(form, g[0], k);
        if (k % q == 0)
            form->f[k / q] = residual / g[0];
        p[k] = k % q == 0 ? 0 : residual / (cpowl(g[0], k + 1) - g[0]);
    }
    free(powers);
    form->f[0] = 0;
    choose_unit(form);
    // This is Lagrange's formula for the inverse of a series.
    for (int k = 0; k < form->terms; k++)
        form->to_normal[k] = power_term(p, -(k + 1), k) / (k + 1);
    return true;
}

// The table

// Returns the largest |v| at which the last terms of a series are within the error. Term k has the
// size of v^(k / per_order). A change of 1 in the series changes the time by q / |v|.
static double reach_of(const Term *series, int terms, int per_order, int petals, double error) {
    assert(terms >= 3 && per_order >= 1);
    double reach = LONGEST_REACH;
    for (int k = terms - 1; k >= terms - 3 && k > per_order; k--)
        reach = fmin(reach, (double)powl(error / petals / cabsl(series[k]),
                                         (long double)per_order / (k - per_order)));
    return reach;
}

// An orbit stays for a time of about 1 / |v|, and during that time the terms that f leaves out add
// up.
static double reach_of_form(const NormalForm *form, double error) {
    int q = form->petals;
    double reach = reach_of(form->from_normal, form->terms, q, q, error);
    for (int m = form->orders; m >= form->orders - 1 && m >= 2; m--)
        reach = fmin(reach, (double)powl(error / q / q / cabsl(form->f[m]), 1.0L / (m - 1)));
    return reach;
}

// A jump takes u to u (1 + h(v)).
typedef struct {
    Term h[JV_JUMP_TERMS];
} Jump;

// Returns the jump that does the first and then the second. The 1 is kept apart from h, because
// h(0) may be tiny.
static Jump jump_join(const Jump *first, const Jump *second, int petals) {
    Term factor[JV_JUMP_TERMS], next_v[JV_JUMP_TERMS] = {0, 1};
    memcpy(factor, first->h, sizeof factor);
    factor[0] += 1;
    for (int i = 0; i < petals; i++)
        multiply_series(next_v, factor, JV_JUMP_TERMS);
    Jump both = {{0}};
    for (int k = JV_JUMP_TERMS - 1; k >= 0; k--) {
        multiply_series(both.h, next_v, JV_JUMP_TERMS);
        both.h[0] += second->h[k];
    }
    multiply_series(both.h, factor, JV_JUMP_TERMS);
    for (int k = 0; k < JV_JUMP_TERMS; k++)
        both.h[k] += first->h[k];
    return both;
}

// Returns the jump of q periods. Their q turns by e^(2 pi i p/q) cancel, so each period keeps only
// the rest of its multiplier.
static Jump shortest_jump(const NormalForm *form, double complex a) {
    int q = form->petals;
    Term half = (Term)a / (2.0L * q * q);
    Jump period = {{2 * cexpl(half) * csinhl(half)}};
    for (int m = 1; m <= form->orders; m++)
        period.h[m] = (1 + period.h[0]) * form->f[m];
    Jump jump = period;
    for (int i = 1; i < q; i++)
        jump = jump_join(&jump, &period, q);
    return jump;
}

static void store_jump(JvJump *table, const Jump *jump, int petals, double reach) {
    table->norm = reach * reach;
    for (int k = 0; k < JV_JUMP_TERMS; k++) {
        table->h[k] = jv_pair((double complex)jump->h[k]);
        table->growth[k] = jv_pair((double complex)jump->h[k] * (petals * k + 1));
    }
}

// Each level of the table jumps twice as far as the one before, on a somewhat smaller disc.
static void make_jumps(JvGate *gate, const NormalForm *form, double complex a, double reach) {
    Jump jump = shortest_jump(form, a);
    double length = (double)gate->petals * gate->period;
    for (; ldexp(length, gate->levels) <= JV_MAX_ITERATIONS; gate->levels++) {
        // Below the rounding of a double, a smaller error would gain nothing.
        double error = fmax(JUMP_ERROR, ldexp(8 * DBL_EPSILON, gate->levels));
        reach = fmin(reach, reach_of(jump.h, JV_JUMP_TERMS, 1, gate->petals, error));
        // Once a jump multiplies v many times over, it would serve only where v is nearly 0.
        if (!(reach > ldexp(SHORTEST_REACH, -gate->levels)))
            return;
        store_jump(&gate->jumps[gate->levels], &jump, gate->petals, reach);
        jump = jump_join(&jump, &jump, gate->petals);
    }
}

static double complex change_coordinate(const JvGate *gate, const JvPair *series,
                                        double complex x) {
    Precise sum = precise_series(series, gate->terms, (Precise){creal(x), cimag(x)});
    return x * CMPLX(sum.re, sum.im);
}

bool jv_gate_traps(const JvGate *gate, double complex z) {
    assert(jv_gate_holds(gate, z));
    Passage passage = {.z = {creal(z), cimag(z)}};
    gate_pass(gate, &passage, true);
    return passage.clearance < 0;
}

double complex jv_gate_v(const JvGate *gate, double complex z) {
    double complex x = (z - jv_complex(gate->center)) * jv_complex(gate->per_scale);
    return jv_power(change_coordinate(gate, gate->to_normal, x), gate->petals);
}

double complex jv_gate_z(const JvGate *gate, double complex v) {
    double complex x = change_coordinate(gate, gate->from_normal, cpow(v, 1.0 / gate->petals));
    return jv_complex(gate->center) + jv_complex(gate->scale) * x;
}

// Shrinks the disc until |v| is within the reach all round its edge.
static void fit_disc(JvGate *gate, double reach) {
    enum { EDGE_POINTS = 64, MOST_ROUNDS = 200 };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double largest = 0;
        for (int i = 0; i < EDGE_POINTS; i++) {
            double complex z =
                jv_complex(gate->center) + gate->radius * cexp(2 * M_PI * I * i / EDGE_POINTS);
            largest = fmax(largest, cabs(jv_gate_v(gate, z)));
        }
        if (largest <= 0.95 * reach)
            return;
        gate->radius *= fmax(0.95, pow(0.9 * reach / largest, 0.5 / gate->petals));
    }
    gate->radius = 0;
}

// The table's x is in units of the largest disc on which the series of u is within the error.
static void store_coordinates(JvGate *gate, const NormalForm *form, double error) {
    long double unit = 1;
    for (int k = form->terms - 1; k >= form->terms - 3 && k > 0; k--)
        unit = fminl(unit, powl(error / cabsl(form->to_normal[k]), 1.0L / k));
    gate->terms = form->terms;
    for (int k = 0; k < form->terms; k++) {
        gate->to_normal[k] = jv_pair((double complex)(form->to_normal[k] * powl(unit, k + 1)));
        gate->from_normal[k] = jv_pair((double complex)(form->from_normal[k] / unit));
    }
    gate->scale = jv_pair((double complex)(form->scale * unit));
    gate->per_scale = jv_pair(1 / jv_complex(gate->scale));
    gate->radius = cabs(jv_complex(gate->scale));
}

// The next term of a jump adds rho / W to W. That moves Im W by rho times the logarithm of W, whose
// angle turns by pi at most. And `a` bends the strip, and may halve its width.
static JvPetals petal_bounds(const JvGate *gate, const NormalForm *form, double complex a,
                             double reach) {
    double q = gate->petals;
    double complex rho = 0.5 + 0.5 / (q * q) - q * q * (double complex)form->f[2];
    double time = JV_MAX_ITERATIONS / (q * gate->period);
    double ahead = fmax(1 / reach, 4 * cabs(rho));
    return (JvPetals){.ahead = ahead,
                      .aside = 2 * (ahead + fabs(cimag(rho)) * log(time) + fabs(creal(rho)) * M_PI),
                      .bend = cabs(a),
                      .behind = 2 * (time + ahead)};
}

// Fills in the jumps, the petals and the coordinates, and returns the reach.
static double fill_gate(JvGate *gate, const NormalForm *form, JvResonance resonance, bool jumps) {
    jumps = jumps && gate->petals <= MOST_JUMPED_PETALS;
    double error = jumps ? JUMP_ERROR : TRAP_ERROR;
    double reach = reach_of_form(form, error);
    if (jumps)
        make_jumps(gate, form, resonance.a, reach);
    if (resonance.parabolic)
        gate->petal_bounds = petal_bounds(gate, form, resonance.a, reach);
    gate->trap_has_petals = resonance.parabolic;
    store_coordinates(gate, form, error * reach / gate->petals);
    return gate->levels > 0 ? sqrt(gate->jumps[0].norm) : reach;
}

bool jv_gate_make(JvGate *gate, JvFunction function, const JvCycle *cycle, JvResonance resonance,
                  bool jumps) {
    assert(resonance.petals >= 1 && resonance.petals <= JV_MOST_PETALS);
    int q = resonance.petals;
    int orders = (int)fmax(2, fmin(MOST_ORDERS, (double)USUAL_TERMS / q));
    double degree = fmin(q * orders, pow(function.power, cycle->period));
    if ((double)cycle->period * function.power * q * orders * degree > MOST_SERIES_WORK)
        return false;
    NormalForm *form = malloc(sizeof *form);
    if (!form)
        return false;
    form->petals = q;
    form->orders = orders;
    *gate = (JvGate){.center = jv_pair(cycle->point),
                     .period = cycle->period,
                     .petals = q,
                     .multiplier = jv_pair(cycle->multiplier)};
    bool found = find_normal_form(form, function, cycle) && isnormal((double)cabsl(form->scale));
    double reach = found ? fill_gate(gate, form, resonance, jumps) : 0;
    free(form);
    if (!(reach > 4 * cabs(resonance.a)))
        return false;
    fit_disc(gate, reach);
    return gate->radius > 0;
}
