// Seeded scenes of every kind that the engine treats in its own way.
#include "tests/support/random_scene.h"

#include <math.h>

#include "tests/support/drawing.h"
#include "tests/support/unit.h"

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_below(seed, 1 << 30) / (1 << 30);
}

double complex random_direction(uint64_t *seed) {
    return cexp(I * random_between(seed, 0, 2 * M_PI));
}

// The c for which a fixed point z = z^d + c has this multiplier, d z^(d-1).
static double complex c_of_multiplier(int power, double complex multiplier) {
    double complex z = cpow(multiplier / power, 1.0 / (power - 1));
    return z - z * multiplier / power;
}

double complex bulb_c(int power, int turns, int period, double depth) {
    double size = 1 + depth / (period * period);
    return c_of_multiplier(power, size * cexp(2 * M_PI * I * turns / period));
}

static double complex random_c(uint64_t *seed, int power) {
    static const int bulbs[][2] = {{0, 1},  {1, 2},  {1, 3},  {1, 4},   {2, 5},   {3, 8},  {4, 15},
                                   {5, 16}, {7, 17}, {9, 32}, {10, 33}, {27, 64}, {18, 65}};
    static const double depths[] = {-0.5, -0.02, 0, 0.002, 0.05, 0.5, 1, 1};
    const int *bulb = ONE_OF(seed, bulbs);
    double complex direction = random_direction(seed);
    switch (random_below(seed, 8)) {
    case 0: return c_of_multiplier(power, direction);
    case 1: return direction * random_between(seed, 0, 1.5);
    case 2: return direction * pow(10, random_between(seed, 0, 1.5));
    case 3: return random_between(seed, -2, 0.3);
    default: return bulb_c(power, bulb[0], bulb[1], ONE_OF(seed, depths));
    }
}

// Going backwards, an orbit is drawn to the Julia set.
double complex random_point_of_set(uint64_t *seed, int power, double complex c) {
    double complex z = 2 * I;
    for (int i = 0; i < 40; i++)
        z = cpow(z - c, 1.0 / power) * cexp(2 * M_PI * I * random_below(seed, power) / power);
    return z;
}

static void choose_view(JvScene *scene, uint64_t *seed, double complex c) {
    bool julia = scene->set == JV_SET_JULIA;
    double complex center = julia ? random_point_of_set(seed, scene->power, c) : c;
    double radius = pow(10, random_between(seed, random_below(seed, 3) ? -2 : -9, 0));
    if (random_below(seed, 3) == 0) {
        center = 0;
        radius = random_between(seed, 0.5, 2);
    }
    scene_change(scene, "center = %.15g%+.15gi; radius = %.3g", creal(center), cimag(center),
                 radius);
    if (random_below(seed, 2))
        scene->rotation = random_below(seed, 720) - 360;
}

void random_scene(JvScene *scene, uint64_t *seed) {
    static const JvSize sizes[] = {{1, 1}, {33, 7}, {7, 33}, {2, 19}, {32, 16}, {31, 17}, {65, 10}};
    static const double bailouts[] = {256, 256, 256, 256, 2, 2, 2.5, 10, 1e4, 1e9, 1e15};
    scene_from(scene, "samples = 1");
    scene->set = random_below(seed, 3) ? JV_SET_JULIA : JV_SET_MANDELBROT;
    scene->power = random_below(seed, 2) ? 2 : 3 + random_below(seed, JV_MAX_POWER - 2);
    scene->size = ONE_OF(seed, sizes);
    scene->bailout = ONE_OF(seed, bailouts);
    double complex c = random_c(seed, scene->power);
    if (scene->set == JV_SET_JULIA)
        scene_change(scene, "c = %.15g%+.15gi", creal(c), cimag(c));
    choose_view(scene, seed, c);
}
