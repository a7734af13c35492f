// Moves a zoomed view with its Julia set while c changes. A job has three stages:
//
// 1. Trace the orbit of the centre under the old c.
// 2. Carry that orbit to the new c, in double.
// 3. Pull the magnified view back along the new orbit, with all the digits.
//
// Every size and length in this file is a logarithm to base 2.
#include "common/dynamics/follow.h"

#include <stdlib.h>

#include "common/dynamics/multiprecision.h"
#include "common/platform/platform.h"
#include "common/scene/view.h"

enum {
    GUARD_BITS = 60, // A point is right to this many bits below the size of the view about it.
    TAIL_BITS = 96,  // We magnify this much further, to fix the centre even at the least depth.
    DEEP_BITS = 16,  // We do not hold c to save a depth that is less than this.
    LONGEST_ORBIT = 1 << 23,
    MOST_SUBSTEPS = 1024,
    STEPS_BETWEEN_LOOKS_AT_CLOCK = 8,
};

// c moves in substeps that are so short that the nearest root is always the right one.
constexpr double SUBSTEP = 1.0 / 256;
constexpr double LEAST_DEPTH = 1.0 / 8; // The share of its depth that the orbit must keep.

typedef enum { STAGE_TRACE, STAGE_CARRY, STAGE_PULL, STAGE_DONE, STAGE_FAILED } Stage;

typedef struct {
    double complex z[2]; // Under the c that has been reached, and under the next one.
    double size;         // The size of the view at this point, under the first c.
} Point;

struct JvFollower {
    JvScene origin;       // What the orbit was traced for.
    JvScene given, moved; // The job's first and last scene.
    Stage stage;
    JvPreciseOrbit precise;
    Point *orbit;
    int capacity;
    bool traced;
    int last;                   // The point that stays where it is.
    int magnified;              // The point at which the view keeps its size and direction.
    int step;                   // The current point,
    double size;                // and the size of the view there.
    FloatExp product;           // The product of the points from `step` up to `magnified`.
    FloatExp magnified_product; // The same from 0, under the first c.
    int side;                   // Which of a point's `z` is for `reached`.
    double complex reached, goal;
    int substeps; // How many are left.
    const char *obstacle;
};

// Returns log2 |d z^(d-1)|, where `length` is log2 |z|.
static double log_derivative(int power, double length) {
    return log2(power) + (power - 1) * length;
}

// Whether the next step would bend the view, because it is large or has come near to 0.
static bool is_magnified(int power, double size, double length) {
    return size >= fmin(length, -2) - log2(power);
}

bool jv_follow_applies(const JvScene *scene) {
    double length = fmax(jv_decimal_log2(&scene->center.re), jv_decimal_log2(&scene->center.im));
    return scene->set == JV_SET_JULIA && scene->follow == JV_YES &&
           !is_magnified(scene->power, jv_decimal_log2(&scene->radius), length);
}

static bool same_view(const JvScene *a, const JvScene *b) {
    return a->set == b->set && a->power == b->power && a->follow == b->follow &&
           a->rotation == b->rotation && jv_decimal_equal(&a->radius, &b->radius) &&
           jv_complex_equal(&a->c, &b->c) && jv_complex_equal(&a->center, &b->center);
}

static void copy_view(JvScene *to, const JvScene *from) {
    jv_complex_copy(&to->center, &from->center);
    jv_decimal_copy(&to->radius, &from->radius);
    to->rotation = from->rotation;
}

static long bits_for(double size) {
    return GUARD_BITS - (long)fmin(size, 0);
}

// Pulling the view back

static Stage start_pull(JvFollower *follower) {
    if (follower->magnified == 0 || jv_complex_equal(&follower->moved.c, &follower->origin.c)) {
        copy_view(&follower->moved, &follower->origin);
        return STAGE_DONE;
    }
    if (jv_complex_equal(&follower->moved.c, &follower->given.c))
        return STAGE_DONE;
    JvPreciseOrbit *precise = &follower->precise;
    double complex z = follower->orbit[follower->magnified].z[follower->side];
    follower->step = follower->magnified;
    follower->size = follower->orbit[follower->magnified].size;
    follower->product = jv_floatexp(1);
    jv_precise_orbit_start(precise, follower->origin.power, &follower->moved.c, GUARD_BITS);
    mpfr_set_d(precise->z.re, creal(z), MPFR_RNDN);
    mpfr_set_d(precise->z.im, cimag(z), MPFR_RNDN);
    return STAGE_PULL;
}

// Multiplies radius e^(-i rotation) by the old derivative over the new one.
static Stage finish_pull(JvFollower *follower) {
    JvScene *moved = &follower->moved;
    FloatExp before = follower->magnified_product;
    FloatExp after = follower->product;
    double complex ratio = CMPLX(before.re, before.im) / CMPLX(after.re, after.im);
    double scale = jv_floatexp_log2(before) - jv_floatexp_log2(after);
    copy_view(moved, &follower->origin);
    jv_view_rotate(moved, -(moved->power - 1) * carg(ratio) * (180 / M_PI));
    jv_view_center_and_scale(moved, follower->precise.z.re, follower->precise.z.im,
                             (moved->power - 1) * scale);
    return STAGE_DONE;
}

static Stage pull(JvFollower *follower) {
    JvPreciseOrbit *precise = &follower->precise;
    jv_precise_orbit_set_bits(precise, bits_for(follower->size));
    jv_precise_orbit_back(precise, follower->orbit[--follower->step].z[follower->side]);
    FloatExp z = jv_precise_to_floatexp(&precise->z);
    if (z.exponent == FLOATEXP_ZERO_EXPONENT) {
        follower->obstacle = "The orbit of this view would meet 0, so c stays here.";
        jv_scene_copy(&follower->moved, &follower->given);
        return STAGE_DONE;
    }
    follower->size -= log_derivative(precise->power, jv_floatexp_log2(z));
    follower->product = floatexp_multiply(follower->product, z);
    return follower->step > 0 ? STAGE_PULL : finish_pull(follower);
}

// Carrying the orbit to the new c

static Stage start_substep(JvFollower *follower) {
    follower->step = follower->last;
    follower->size = follower->orbit[follower->magnified].size;
    return follower->substeps > 0 ? STAGE_CARRY : start_pull(follower);
}

static Stage start_carry(JvFollower *follower) {
    double substeps = ceil(cabs(follower->goal - follower->reached) / SUBSTEP);
    follower->substeps = follower->magnified == 0 ? 0 : (int)fmin(substeps, MOST_SUBSTEPS);
    return start_substep(follower);
}

// Stops c where it has got to, for the given reason.
static Stage hold(JvFollower *follower, const char *obstacle) {
    follower->obstacle = obstacle;
    jv_complex_copy(&follower->moved.c, &follower->given.c);
    double complex gone = follower->reached - jv_complex_to_double(&follower->given.c);
    jv_view_nudge_c(&follower->moved.c, (JvPoint){creal(gone), cimag(gone)});
    return start_pull(follower);
}

// Moves one point of the orbit to the next c, from the last point back to the first. It becomes the
// preimage of the point after it that is nearest to where it was.
static Stage carry(JvFollower *follower) {
    int power = follower->origin.power;
    int other = !follower->side;
    double complex c =
        follower->reached + (follower->goal - follower->reached) / follower->substeps;
    Point *point = &follower->orbit[--follower->step];
    point->z[other] = jv_nearest_root(point[1].z[other] - c, power, point->z[follower->side]);
    if (follower->step < follower->magnified) {
        double top = follower->orbit[follower->magnified].size;
        follower->size -= log_derivative(power, log2(fmax(jv_norm(point->z[other]), 1e-300)) / 2);
        if (top - point->size > DEEP_BITS &&
            top - follower->size < LEAST_DEPTH * (top - point->size))
            return hold(follower, "The orbit of this view is about to stop repelling, and the "
                                  "zoom would be lost, so c stays here. Zoom out to go on.");
    }
    if (follower->step > 0)
        return STAGE_CARRY;
    if (follower->size * log10(2) < JV_MIN_RADIUS_EXPONENT)
        return hold(follower, "The view would pass the deepest zoom, so c stays here.");
    follower->side = other;
    follower->reached = c;
    follower->substeps--;
    return start_substep(follower);
}

// Tracing the orbit

static void start_trace(JvFollower *follower) {
    JvScene *origin = &follower->origin;
    jv_scene_copy(origin, &follower->given);
    follower->traced = false;
    follower->step = follower->last = follower->magnified = follower->side = 0;
    follower->size = jv_decimal_log2(&origin->radius);
    follower->product = jv_floatexp(1);
    follower->reached = jv_complex_to_double(&origin->c);
    jv_precise_orbit_start(&follower->precise, origin->power, &origin->c,
                           bits_for(follower->size - TAIL_BITS));
    jv_precise_from_decimal(&follower->precise.z, &origin->center);
}

static bool make_room(JvFollower *follower) {
    if (follower->step < follower->capacity)
        return true;
    int capacity = follower->capacity ? 2 * follower->capacity : 1024;
    Point *orbit =
        capacity > LONGEST_ORBIT ? nullptr : realloc(follower->orbit, capacity * sizeof *orbit);
    if (!orbit)
        return false;
    follower->orbit = orbit;
    follower->capacity = capacity;
    return true;
}

// Stores the current point, and returns whether the orbit is worth following further.
static bool note_point(JvFollower *follower, FloatExp z) {
    int power = follower->origin.power;
    int step = follower->step;
    double size = follower->size;
    double length = jv_floatexp_log2(z);
    double complex point = CMPLX(ldexp(z.re, z.exponent), ldexp(z.im, z.exponent));
    follower->orbit[step] = (Point){{point, point}, size};

    if (!follower->traced) { // Until then, the largest view so far is the best that there is.
        follower->traced = is_magnified(power, size, length);
        if (step == 0 || follower->traced || size > follower->orbit[follower->last].size + 1) {
            follower->last = follower->magnified = step;
            follower->magnified_product = follower->product;
        }
    } else if (size > follower->orbit[follower->last].size) {
        follower->last = step;
    }
    double record = follower->orbit[follower->last].size;
    bool escaped = length > 1 && jv_norm(point) > jv_norm(follower->reached);
    bool shrinking = size < power * fmin(record, 0) - GUARD_BITS;
    bool stalled = step > 4096 + 4 * follower->last;
    bool fixed_well =
        follower->traced && (size > TAIL_BITS || length < -4 || follower->magnified == 0);
    return !(escaped || shrinking || stalled || fixed_well);
}

static Stage trace(JvFollower *follower) {
    if (!make_room(follower))
        return STAGE_FAILED;
    JvPreciseOrbit *precise = &follower->precise;
    FloatExp z = jv_precise_to_floatexp(&precise->z);
    if (!note_point(follower, z)) {
        follower->traced = true;
        return start_carry(follower);
    }
    follower->step++;
    follower->size += log_derivative(precise->power, jv_floatexp_log2(z));
    follower->product = floatexp_multiply(follower->product, z);
    jv_precise_orbit_set_bits(precise, bits_for(follower->size - TAIL_BITS));
    jv_precise_orbit_forward(precise);
    return STAGE_TRACE;
}

// The job

void jv_follower_start(JvFollower *follower, const JvScene *scene, const JvComplex *c) {
    bool whole = follower->stage != STAGE_TRACE && follower->stage != STAGE_FAILED;
    bool known = whole && (same_view(scene, &follower->given) ||
                           (follower->stage == STAGE_DONE && same_view(scene, &follower->moved)));
    jv_scene_copy(&follower->given, scene);
    jv_scene_copy(&follower->moved, scene);
    jv_complex_copy(&follower->moved.c, c);
    follower->goal = jv_complex_to_double(c);
    follower->obstacle = nullptr;
    if (!jv_follow_applies(scene) && !known) {
        jv_scene_copy(&follower->origin, scene);
        follower->magnified = 0;
        follower->stage = STAGE_DONE;
    } else if (known) {
        follower->stage = follower->magnified > 0 ? start_carry(follower) : start_pull(follower);
    } else {
        start_trace(follower);
        follower->stage = STAGE_TRACE;
    }
}

bool jv_follower_started_from(const JvFollower *follower, const JvScene *scene) {
    return same_view(scene, &follower->given);
}

JvProgress jv_follower_advance(JvFollower *follower, JvScene *scene, double seconds,
                               JvError *error) {
    assert(follower->given.power >= JV_MIN_POWER); // A job has been started.
    static Stage (*const STEPS[])(JvFollower *) = {trace, carry, pull};
    double deadline = jv_seconds() + seconds;
    for (long count = 1; follower->stage < STAGE_DONE; count++) {
        if (count % STEPS_BETWEEN_LOOKS_AT_CLOCK == 0 && jv_seconds() >= deadline)
            return JV_PROGRESS_MORE;
        follower->stage = STEPS[follower->stage](follower);
    }
    if (follower->stage == STAGE_FAILED) {
        jv_fail(error, JV_FAILED, "the orbit of this view is too long to follow; set follow = no");
        return JV_PROGRESS_FAILED;
    }
    jv_complex_copy(&scene->c, &follower->moved.c);
    copy_view(scene, &follower->moved);
    return JV_PROGRESS_DONE;
}

double jv_follower_share(const JvFollower *follower) {
    const double tracing = 0.25;
    if (follower->stage >= STAGE_DONE)
        return 1;
    if (follower->stage == STAGE_CARRY)
        return tracing;
    // A step costs about the square of its digits.
    double left =
        pow(fmax(0, fmin(1, follower->size / jv_decimal_log2(&follower->given.radius))), 3);
    return follower->stage == STAGE_TRACE ? tracing * (1 - left) : tracing + (1 - tracing) * left;
}

const char *jv_follower_obstacle(const JvFollower *follower) {
    return follower->obstacle;
}

bool jv_follow(JvFollower *follower, JvScene *scene, const JvComplex *c, JvError *error) {
    jv_follower_start(follower, scene, c);
    return jv_follower_advance(follower, scene, INFINITY, error) == JV_PROGRESS_DONE &&
           (!follower->obstacle || jv_fail(error, JV_BAD_INPUT, "%s", follower->obstacle));
}

JvFollower *jv_follower_create(JvError *error) {
    JvFollower *follower = calloc(1, sizeof *follower);
    if (follower)
        jv_precise_orbit_open(&follower->precise);
    else
        jv_fail(error, JV_FAILED, "there is not enough memory to follow the set");
    return follower;
}

void jv_follower_destroy(JvFollower *follower) {
    if (!follower)
        return;
    jv_precise_orbit_close(&follower->precise);
    jv_scene_clear(&follower->origin);
    jv_scene_clear(&follower->given);
    jv_scene_clear(&follower->moved);
    free(follower->orbit);
    free(follower);
}
