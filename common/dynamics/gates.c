// Makes the table of a gate: its series, how far they reach, its jumps and its petals.
#include "common/dynamics/gates.h"

#include <float.h>
#include <stdlib.h>

#include "common/dynamics/normal_form.h"
#include "common/kernel/gate.h"

enum {
    SHORTEST_PASSAGE = 4096, // Any shorter one is quicker by steps than by jumps.
    MOST_JUMPED_PETALS = 32,
    USUAL_TERMS = 192,
    MOST_SERIES_WORK = 40000000,
};

// A reach is a bound on |v|. An error is in the time of a passage, in units of q periods.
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
        bool useful = found.parabolic || (jumps && near.q <= MOST_JUMPED_PETALS);
        if (useful && cabs(found.a) < LONGEST_REACH / 4 && found.passage > best.passage)
            best = found;
    }
    return best;
}

// The largest |v| at which the last terms of a series are within the error, if term k goes with
// v^(k / per_order). A change of 1 in the series is one of q / |v| in the time.
static double reach_of(const JvTerm *series, int terms, int per_order, int petals, double error) {
    double reach = LONGEST_REACH;
    for (int k = terms - 1; k >= terms - 3 && k > per_order; k--)
        reach = fmin(reach, (double)powl(error / petals / cabsl(series[k]),
                                         (long double)per_order / (k - per_order)));
    return reach;
}

// Over the time 1 / |v|, the terms that f leaves out add up.
static double reach_of_form(const JvNormalForm *form, double error) {
    int q = form->petals;
    double reach = reach_of(form->from_normal, form->terms, q, q, error);
    for (int m = form->orders; m >= form->orders - 1 && m >= 2; m--)
        reach = fmin(reach, (double)powl(error / q / q / cabsl(form->f[m]), 1.0L / (m - 1)));
    return reach;
}

// A jump: u becomes u (1 + h(v)).
typedef struct {
    JvTerm h[JV_JUMP_TERMS];
} Jump;

// The first jump, and then the second. The 1 is kept apart, since h(0) may be tiny.
static Jump jump_join(const Jump *first, const Jump *second, int petals) {
    JvTerm factor[JV_JUMP_TERMS], next_v[JV_JUMP_TERMS] = {0, 1};
    memcpy(factor, first->h, sizeof factor);
    factor[0] += 1;
    for (int i = 0; i < petals; i++)
        jv_series_multiply(next_v, factor, JV_JUMP_TERMS);
    Jump both = {{0}};
    for (int k = JV_JUMP_TERMS - 1; k >= 0; k--) {
        jv_series_multiply(both.h, next_v, JV_JUMP_TERMS);
        both.h[0] += second->h[k];
    }
    jv_series_multiply(both.h, factor, JV_JUMP_TERMS);
    for (int k = 0; k < JV_JUMP_TERMS; k++)
        both.h[k] += first->h[k];
    return both;
}

// The q turns by e^(2 pi i p/q) cancel, so each period keeps only the rest of its multiplier.
static Jump shortest_jump(const JvNormalForm *form, double complex a) {
    int q = form->petals;
    JvTerm half = (JvTerm)a / (2.0L * q * q);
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

static void make_jumps(JvGate *gate, const JvNormalForm *form, double complex a, double reach) {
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

bool jv_gate_holds(const JvGate *gate, double complex z) {
    return jv_norm(z - jv_complex(gate->center)) < gate->radius * gate->radius;
}

bool jv_gate_traps(const JvGate *gate, double complex z) {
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

// Shrinks the disc until |v| is within the reach on all of its rim.
static void fit_disc(JvGate *gate, double reach) {
    enum { RIM_POINTS = 64, MOST_ROUNDS = 200 };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double largest = 0;
        for (int i = 0; i < RIM_POINTS; i++) {
            double complex z =
                jv_complex(gate->center) + gate->radius * cexp(2 * M_PI * I * i / RIM_POINTS);
            largest = fmax(largest, cabs(jv_gate_v(gate, z)));
        }
        if (largest <= 0.95 * reach)
            return;
        gate->radius *= fmax(0.95, pow(0.9 * reach / largest, 0.5 / gate->petals));
    }
    gate->radius = 0;
}

// The table's x is in units of the largest disc on which the series of u is within the error.
static void store_coordinates(JvGate *gate, const JvNormalForm *form, double error) {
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
static JvPetals petal_bounds(const JvGate *gate, const JvNormalForm *form, double complex a,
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

// Returns the reach.
static double fill_gate(JvGate *gate, const JvNormalForm *form, JvResonance resonance, bool jumps) {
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

bool jv_gate_make(JvGate *gate, JvMap map, const JvCycle *cycle, JvResonance resonance,
                  bool jumps) {
    int q = resonance.petals;
    int orders = (int)fmax(2, fmin(JV_MOST_ORDERS, (double)USUAL_TERMS / q));
    double degree = fmin(q * orders, pow(map.power, cycle->period));
    if ((double)cycle->period * map.power * q * orders * degree > MOST_SERIES_WORK)
        return false;
    JvNormalForm *form = malloc(sizeof *form);
    if (!form)
        return false;
    form->petals = q;
    form->orders = orders;
    *gate = (JvGate){.center = jv_pair(cycle->point),
                     .period = cycle->period,
                     .petals = q,
                     .multiplier = jv_pair(cycle->multiplier)};
    bool found = jv_normal_form_find(form, map, cycle) && isnormal((double)cabsl(form->scale));
    double reach = found ? fill_gate(gate, form, resonance, jumps) : 0;
    free(form);
    if (!(reach > 4 * cabs(resonance.a)))
        return false;
    fit_disc(gate, reach);
    return gate->radius > 0;
}
