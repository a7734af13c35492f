// Steps of z -> z^d + c, forwards and backwards, at a precision that may change from step to step.
// MPC's functions round correctly, which costs several times as much and is not needed here.
#pragma once

#include "common/dynamics/numbers.h"
#include "common/scene/decimal.h"

typedef struct {
    mpfr_t re, im;
} JvPrecise;

// A point, and the map that it moves under.
typedef struct {
    int power;
    const JvComplex *exact_c;
    JvPrecise z, c;
    JvPrecise work[3];
} JvWalker;

void jv_walker_open(JvWalker *walker);
void jv_walker_close(JvWalker *walker);

// The walker reads `c` for as long as it walks. It is then for the caller to set z.
void jv_walker_start(JvWalker *walker, int power, const JvComplex *c, long bits);

// From now on, steps are right to about this many bits, and never fewer than a double's.
void jv_walker_set_bits(JvWalker *walker, long bits);

void jv_walker_forward(JvWalker *walker);

// Of the d points that go to z, moves to the one that is nearest to `hint`.
void jv_walker_back(JvWalker *walker, double complex hint);

FloatExp jv_walker_point(const JvWalker *walker);

// The root of z^power = value that is nearest to `hint`.
double complex jv_nearest_root(double complex value, int power, double complex hint);
