// Moves c to the centre of the component that it is in or next to, a slice of time at a time.
#pragma once

#include "common/base/error.h"
#include "common/scene/scene.h"

typedef struct JvSnapper JvSnapper;

JvSnapper *jv_snapper_create(JvError *error);
void jv_snapper_destroy(JvSnapper *snapper); // NULL is allowed.

// Drops any unfinished job, and starts from the scene's c. "Next to" is within about the radius of
// the scene's view of the Mandelbrot set, whether that is the main one or the map.
void jv_snapper_start(JvSnapper *snapper, const JvScene *scene);

// Works for about `seconds` at most, which may be INFINITY. When it is done it sets `c`, with the
// digits that the component needs, and `period`. Fails with JV_BAD_INPUT if no centre is near.
JvProgress jv_snapper_advance(JvSnapper *snapper, JvComplex *c, int *period, double seconds,
                              JvError *error);
