// Seeded scenes of every kind that the engine treats in its own way.
#pragma once

#include <complex.h>
#include <stdint.h>

#include "common/scene/scene.h"

#define ONE_OF(seed, array) ((array)[random_below(seed, COUNT(array))])

double random_between(uint64_t *seed, double low, double high);
double complex random_direction(uint64_t *seed);

// A c at the main component's bulb that turns by `turns` / `period`, a fraction in lowest terms.
// For a `depth` from 0 to about 1 it is in the bulb, and its multiplier is about 1 - depth. At 0 it
// is the bulb's root, and below 0 it is in the main component.
double complex bulb_c(int power, int turns, int period, double depth);

// A point that is on the Julia set of c, or very near it.
double complex random_point_of_set(uint64_t *seed, int power, double complex c);

// A small scene with one sample. Its iterations, kernel and arithmetic are `auto`.
void random_scene(JvScene *scene, uint64_t *seed);
