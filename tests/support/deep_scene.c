// Seeded deep views that have something to see. Sizes are in long double, for its exponent.
#include "tests/support/deep_scene.h"

#include "common/dynamics/multiprecision.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

typedef long double complex Tiny;

typedef struct {
    JvScene *scene;
    uint64_t *seed;
    int digits; // That every number keeps.
    JvPreciseOrbit precise;
} Maker;

static void walk_from(Maker *maker, Tiny z) {
    jv_precise_orbit_start(&maker->precise, maker->scene->power, &maker->scene->c,
                           4L * maker->digits);
    mpfr_set_ld(maker->precise.z.re, creall(z), MPFR_RNDN);
    mpfr_set_ld(maker->precise.z.im, cimagl(z), MPFR_RNDN);
}

static Tiny point(const Maker *maker) {
    return mpfr_get_ld(maker->precise.z.re, MPFR_RNDN) +
           I * mpfr_get_ld(maker->precise.z.im, MPFR_RNDN);
}

static Tiny derivative(const Maker *maker) {
    Tiny product = maker->scene->power;
    for (int i = 1; i < maker->scene->power; i++)
        product *= point(maker);
    return product;
}

static void keep_point(const Maker *maker, JvComplex *number) {
    jv_decimal_from_mpfr(&number->re, maker->precise.z.re, -maker->digits);
    jv_decimal_from_mpfr(&number->im, maker->precise.z.im, -maker->digits);
}

// One step from 0 is c.
static void move_c(Maker *maker, Tiny by) {
    mpfr_t part;
    mpfr_init2(part, 64);
    walk_from(maker, 0);
    jv_precise_orbit_forward(&maker->precise);
    mpfr_set_ld(part, creall(by), MPFR_RNDN);
    mpfr_add(maker->precise.z.re, maker->precise.z.re, part, MPFR_RNDN);
    mpfr_set_ld(part, cimagl(by), MPFR_RNDN);
    mpfr_add(maker->precise.z.im, maker->precise.z.im, part, MPFR_RNDN);
    mpfr_clear(part);
    keep_point(maker, &maker->scene->c);
}

// Pulls a view back from the orbit's point until it is no larger than `goal`, and shows that.
static void show_preimage(Maker *maker, long double radius, long double goal) {
    for (; radius > goal; maker->scene->iterations++) {
        jv_precise_orbit_back(&maker->precise, random_direction(maker->seed));
        radius /= cabsl(derivative(maker));
    }
    keep_point(maker, &maker->scene->center);
    scene_change(maker->scene, "radius = %.3Lg", radius);
}

static void show_c(Maker *maker, long double radius) {
    jv_complex_copy(&maker->scene->center, &maker->scene->c);
    scene_change(maker->scene, "set = mandelbrot; c = 0; radius = %.3Lg", radius);
}

static void make_julia(Maker *maker, long double radius) {
    static const double depths[] = {-0.5, 0, 0.001, 0.5, 1, 2.5};
    double complex c = bulb_c(maker->scene->power, 1, 2 + random_below(maker->seed, 5),
                              ONE_OF(maker->seed, depths));
    scene_change(maker->scene, "c = %.15g%+.15gi", creal(c), cimag(c));
    walk_from(maker, 2 * I);
    for (int i = 0; i < 20; i++)
        jv_precise_orbit_back(&maker->precise, random_direction(maker->seed));
    show_preimage(maker, 0.3L, radius);
}

// With w = e^(2 pi i / d) and c^(d-1) = w - 1, the orbit is 0, c, wc, wc, ...
static void choose_misiurewicz_c(Maker *maker) {
    unsigned long power = (unsigned long)maker->scene->power;
    mpfr_t size;
    mpfr_t angle;
    mpfr_inits2(4L * maker->digits, size, angle, nullptr);
    mpfr_const_pi(angle, MPFR_RNDN);
    mpfr_div_ui(angle, angle, power, MPFR_RNDN);
    mpfr_sin(size, angle, MPFR_RNDN);
    mpfr_mul_ui(size, size, 2, MPFR_RNDN);
    mpfr_rootn_ui(size, size, power - 1, MPFR_RNDN);
    mpfr_mul_ui(angle, angle, power + 2, MPFR_RNDN);
    mpfr_div_ui(angle, angle, 2 * (power - 1), MPFR_RNDN);
    walk_from(maker, 0);
    JvPrecise *z = &maker->precise.z;
    mpfr_sin_cos(z->im, z->re, angle, MPFR_RNDN);
    mpfr_mul(z->re, z->re, size, MPFR_RNDN);
    mpfr_mul(z->im, z->im, size, MPFR_RNDN);
    keep_point(maker, &maker->scene->c);
    mpfr_clears(size, angle, nullptr);
}

// Shows about `radius` round 0, or a preimage of that.
static void show_critical(Maker *maker, long double radius) {
    static const double asides[] = {0, 0, 0.7, 3};
    walk_from(maker, radius * ONE_OF(maker->seed, asides) * random_direction(maker->seed));
    show_preimage(maker, radius, random_below(maker->seed, 2) ? radius : radius * 1e-12L);
}

// The orbit of 0, as far as a period.
typedef struct {
    Tiny end;
    Tiny by_c, by_z; // Its derivatives by c and by z_1.
} Lap;

static Lap run_lap(Maker *maker, int period) {
    Lap lap = {.by_c = 1, .by_z = 1};
    walk_from(maker, 0);
    jv_precise_orbit_forward(&maker->precise);
    for (int n = 1; n < period; n++) {
        lap.by_c = lap.by_c * derivative(maker) + 1;
        lap.by_z *= derivative(maker);
        jv_precise_orbit_forward(&maker->precise);
    }
    lap.end = point(maker);
    return lap;
}

// Newton's method finds a c near the Misiurewicz point at which 0 is periodic. There a lap is
// z -> by_z z^d + by_c (c - nucleus): a small copy of the whole map. Returns the size of its Julia
// set, and gives that of its Mandelbrot set.
static long double find_nucleus(Maker *maker, long double distance, long double *island) {
    choose_misiurewicz_c(maker);
    int period = 3;
    while (cabsl(run_lap(maker, period).by_c) * distance < 1)
        period++;
    Lap lap = run_lap(maker, period);
    move_c(maker, 0.1L * random_direction(maker->seed) / lap.by_c);
    for (int i = 0; i < 40 + maker->digits / 10; i++) {
        lap = run_lap(maker, period);
        move_c(maker, -lap.end / lap.by_c);
    }
    long double julia = powl(cabsl(lap.by_z), -1.0L / (maker->scene->power - 1));
    *island = julia / cabsl(lap.by_c);
    assert_true(cabsl(lap.end) < julia / 1000);
    maker->scene->iterations = 25 * period;
    return julia;
}

static void make_small_copy(Maker *maker, DeepKind kind, long double radius) {
    static const double zooms[] = {0.3, 1.5, 1.5, 100, 1e5};
    long double island = 0;
    long double julia = find_nucleus(maker, kind == DEEP_ISLAND ? sqrtl(radius) : radius, &island);
    double aside = random_between(maker->seed, 0, 1.5);
    move_c(maker, island * aside * random_direction(maker->seed));
    if (kind == DEEP_ISLAND)
        show_c(maker, island * ONE_OF(maker->seed, zooms));
    else
        show_critical(maker, julia * 1.2L);
}

void deep_scene(JvScene *scene, uint64_t *seed, DeepKind kind, int power, int digits) {
    static const double bailouts[] = {256, 256, 256, 2.5, 10, 1e6, 1e15};
    static const JvSize sizes[] = {{33, 17}, {32, 18}, {13, 40}};
    scene_from(scene, "samples = 1; iterations = 200");
    scene->power = power;
    scene->bailout = ONE_OF(seed, bailouts);
    scene->size = ONE_OF(seed, sizes);
    scene->rotation = random_below(seed, 2) ? random_below(seed, 360) : 0;
    long double radius = powl(10, -digits - random_between(seed, 0, 1));
    Maker maker = {
        .scene = scene, .seed = seed, .digits = 40 + digits * (kind == DEEP_CRITICAL ? power : 2)};
    jv_precise_orbit_open(&maker.precise);
    if (kind == DEEP_JULIA) {
        make_julia(&maker, radius);
    } else if (kind == DEEP_SMALL_JULIA || kind == DEEP_ISLAND) {
        make_small_copy(&maker, kind, radius);
    } else {
        choose_misiurewicz_c(&maker);
        // The fixed point magnifies by at least 4 a step.
        scene->iterations += 2 * digits * (kind == DEEP_CRITICAL ? power : 1);
        (kind == DEEP_CRITICAL ? show_critical : show_c)(&maker, radius);
    }
    jv_precise_orbit_close(&maker.precise);
}

void deep_scene_at_random(JvScene *scene, uint64_t *seed, DeepKind kind) {
    int power = random_below(seed, 3) ? 2 + random_below(seed, JV_MAX_POWER - 1) : 2;
    deep_scene(scene, seed, kind, power, 10 + random_below(seed, 180 / power));
}
