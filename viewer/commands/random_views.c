// Makes random views from a seed.
//
// The C library's rand, cos and pow give different results on different systems. So this file has
// its own generator, and takes such functions from MPC, which rounds them correctly.
#include "viewer/commands/random_views.h"

#include <float.h>

#include "common/base/text.h"
#include "common/dynamics/multiprecision.h"

const char *const RANDOM_KINDS[] = {"shallow", "neutral", "mandelbrot", "powers", nullptr};

// ---- Numbers

typedef struct {
    uint64_t state;
} Generator;

// Returns a number from 0 up to 1, by Steele, Lea and Flood's SplitMix64.
static double next_share(Generator *generator) {
    uint64_t bits = generator->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static double next_between(Generator *generator, double low, double high) {
    return low + (high - low) * next_share(generator);
}

// Returns a whole number from `low` to `high`, which are both possible.
static int next_whole(Generator *generator, int low, int high) {
    return low + (int)((high - low + 1) * next_share(generator));
}

// Returns the principal value of base^exponent.
static double complex raise_to(double complex base, double exponent) {
    mpc_t z;
    mpc_init2(z, DBL_MANT_DIG);
    mpc_set_dc(z, base, MPC_RNDNN);
    mpc_pow_d(z, z, exponent, MPC_RNDNN);
    double complex result = jv_mpc_to_double(z);
    mpc_clear(z);
    return result;
}

// Returns e^(2 pi i turns).
static double complex direction_of(double turns) {
    return raise_to(-1, 2 * turns);
}

// Returns a number from 10^low to 10^high, with every doubling equally likely.
static double next_size(Generator *generator, double low, double high) {
    return creal(raise_to(10, next_between(generator, low, high)));
}

// ---- Points

// Returns how many steps the orbit of 0 takes after its first to leave the disc of radius 2, or
// `limit` if that is fewer.
static int escape_step(JvFunction f, int limit) {
    int n = 0;
    for (double complex z = f.c; n < limit && jv_norm(z) <= 4; z = jv_function_value(f, z))
        n++;
    return n;
}

// Returns a c just outside the Mandelbrot set, whose 0 escapes after 16 to 1023 steps. Every
// doubling of the steps is equally likely.
static JvFunction function_near_edge(Generator *generator, int power) {
    int lowest = 1 << next_whole(generator, 4, 9);
    for (;;) {
        double re = next_whole(generator, -180000, 50000) / 1e5;
        double im = next_whole(generator, -110000, 110000) / 1e5;
        JvFunction f = {power, CMPLX(re, im)};
        int steps = escape_step(f, 2 * lowest);
        if (steps >= lowest && steps < 2 * lowest)
            return f;
    }
}

// Returns a fraction p / q in lowest terms, from 0 up to 1. Here q is at most 5, so only 4 has a
// factor that matters.
static double fraction_over(Generator *generator, int q) {
    if (q == 1)
        return 0;
    int p = q == 4 ? 2 * next_whole(generator, 0, 1) + 1 : next_whole(generator, 1, q - 1);
    return (double)p / q;
}

// Returns a c with a cycle of period 1 or 2 that is parabolic, has a Siegel disc, or attracts very
// slowly.
static JvFunction neutral_function(Generator *generator) {
    enum { PARABOLIC, SIEGEL, SLOW };
    int kind = next_whole(generator, PARABOLIC, SLOW);
    int q = next_whole(generator, 1, 5);
    double complex multiplier = kind == PARABOLIC ? direction_of(fraction_over(generator, q))
                                : kind == SIEGEL  ? direction_of(1 / (q + (sqrt(5) - 1) / 2))
                                                  : 0.999 * direction_of(next_share(generator));
    bool fixed_point = next_share(generator) < 0.7;
    return (JvFunction){2, fixed_point ? multiplier / 2 - jv_power(multiplier, 2) / 4
                                       : multiplier / 4 - 1};
}

// An orbit that is followed backwards is drawn to the Julia set. Each step takes any of the roots.
static double complex point_of_set(Generator *generator, JvFunction f) {
    double complex z = CMPLX(2, 1);
    for (int i = 0; i < 60; i++) {
        double turns = (double)next_whole(generator, 0, f.power - 1) / f.power;
        z = jv_times(raise_to(z - f.c, 1.0 / f.power), direction_of(turns));
    }
    return z;
}

// Zooms in on the Mandelbrot set as a person would: towards the slowest of a few points that
// escape.
static double complex mandelbrot_center(Generator *generator, double radius) {
    enum { LIMIT = 3000, POINTS = 30 };
    double complex best = function_near_edge(generator, 2).c;
    int most_steps = escape_step((JvFunction){2, best}, LIMIT);
    double reach = 0.01;
    while (reach > radius) {
        double complex center = best;
        for (int i = 0; i < POINTS; i++) {
            double distance = reach * next_share(generator);
            double complex c = center + distance * direction_of(next_share(generator));
            int steps = escape_step((JvFunction){2, c}, LIMIT);
            if (steps > most_steps && steps < LIMIT) {
                most_steps = steps;
                best = c;
            }
        }
        reach /= 3;
    }
    return best;
}

// ---- Views

[[gnu::format(printf, 3, 4)]]
static void add_setting(RandomView *view, const char *name, const char *format, ...) {
    assert(view->count < RANDOM_VIEW_SETTINGS);
    view->settings[view->count].name = name;
    JV_PRINT_ARGUMENTS(view->settings[view->count].value, format);
    view->count++;
}

static void add_point(RandomView *view, const char *name, double complex z, int decimals) {
    add_setting(view, name, "%.*f%+.*fi", decimals, creal(z), decimals, cimag(z));
}

static void add_mandelbrot_view(RandomView *view, Generator *generator) {
    double radius = next_size(generator, -2.7, -0.3);
    add_setting(view, "set", "mandelbrot");
    add_point(view, "center", mandelbrot_center(generator, radius), 15);
    add_setting(view, "radius", "%.6f", radius);
    add_setting(view, "iterations", "20000");
}

static void add_julia_view(RandomView *view, Generator *generator, RandomKind kind) {
    bool neutral = kind == RANDOM_NEUTRAL;
    int power = kind == RANDOM_POWERS ? next_whole(generator, 3, 8) : 2;
    JvFunction f = neutral ? neutral_function(generator) : function_near_edge(generator, power);
    double complex center = point_of_set(generator, f);
    if (power == 2)
        center *= next_between(generator, 0.5, 1);
    else
        add_setting(view, "power", "%d", power);
    add_point(view, "c", f.c, neutral ? 15 : 5);
    add_point(view, "center", center, 6);
    add_setting(view, "radius", "%.4f",
                neutral ? next_between(generator, 0.6, 1.2) : 1.2 * next_size(generator, -1, 0));
    add_setting(view, "iterations", "5000");
}

RandomView random_view(RandomKind kind, int seed, int index) {
    assert(seed >= 0 && index >= 0 && index < 1 << 24);
    Generator generator = {(uint64_t)seed << 32 | (uint64_t)kind << 24 | (uint64_t)index};
    RandomView view = {0};
    if (kind == RANDOM_MANDELBROT)
        add_mandelbrot_view(&view, &generator);
    else
        add_julia_view(&view, &generator, kind);
    add_setting(&view, "arithmetic", "float");
    return view;
}
