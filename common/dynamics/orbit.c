// Follows one point, places its first values on screen, and finds its fate.
#include "common/dynamics/orbit.h"

#include <float.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/dynamics/critical.h"
#include "common/dynamics/exact.h"
#include "common/dynamics/track.h"
#include "common/platform/platform.h"
#include "common/scene/complex.h"

enum { MOST_STEPS = 100000, LOG2_OF_FARTHEST_PLACE = 28, LOG2_OF_LARGEST_VALUE = 32 };

struct JvTracer {
    int power;
    JvComplex c, start, center;
    JvDecimal radius;
    double rotation;

    JvTrack track;
    JvPrecise origin; // The view's centre.
    mpfr_t difference;
    FloatExp to_screen; // e^(i rotation) / radius
    JvTrap trap;
    bool done;
    JvOrbit orbit;
};

JvTracer *jv_tracer_create(JvError *error) {
    JvTracer *tracer = calloc(1, sizeof *tracer);
    if (!tracer) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    jv_walker_open(&tracer->track.walker);
    mpfr_inits2(DBL_MANT_DIG, tracer->origin.re, tracer->origin.im, tracer->difference,
                (mpfr_ptr) nullptr);
    return tracer;
}

void jv_tracer_destroy(JvTracer *tracer) {
    if (!tracer)
        return;
    jv_walker_close(&tracer->track.walker);
    mpfr_clears(tracer->origin.re, tracer->origin.im, tracer->difference, (mpfr_ptr) nullptr);
    free(tracer);
}

static void prepare_view(JvTracer *tracer) {
    mpfr_set_prec(tracer->origin.re, tracer->track.bits);
    mpfr_set_prec(tracer->origin.im, tracer->track.bits);
    jv_decimal_to_mpfr(tracer->origin.re, &tracer->center.re);
    jv_decimal_to_mpfr(tracer->origin.im, &tracer->center.im);
    FloatExp radius = jv_exact_to_floatexp(&tracer->radius);
    double complex factor = cexp(I * tracer->rotation * M_PI / 180) / radius.re;
    tracer->to_screen = floatexp_of(creal(factor), cimag(factor), -radius.exponent);
}

static void prepare_fate(JvTracer *tracer) {
    JvOrbit *orbit = &tracer->orbit;
    orbit->period = jv_exact_period(tracer->power, &tracer->c, &tracer->start, &orbit->steps);
    orbit->fate = orbit->period > 0 ? JV_ORBIT_REPEATS : JV_ORBIT_UNDECIDED;
    double complex c = jv_complex_to_double(&tracer->c);
    JvFate fate = jv_critical_fate(tracer->power, c);
    tracer->trap = jv_critical_trap(tracer->power, c, &fate, DBL_EPSILON);
}

void jv_tracer_start(JvTracer *tracer, const JvScene *scene, const JvComplex *point) {
    static const JvComplex zero = {{"0"}, {"0"}};
    const JvComplex *c = scene->set == JV_SET_JULIA ? &scene->c : point;
    const JvComplex *start = scene->set == JV_SET_JULIA ? point : &zero;
    if (tracer->power == scene->power && jv_complex_equal(&tracer->c, c) &&
        jv_complex_equal(&tracer->start, start) &&
        jv_complex_equal(&tracer->center, &scene->center) &&
        jv_decimal_equal(&tracer->radius, &scene->radius) && tracer->rotation == scene->rotation)
        return;
    tracer->power = scene->power;
    tracer->c = *c;
    tracer->start = *start;
    tracer->center = scene->center;
    tracer->radius = scene->radius;
    tracer->rotation = scene->rotation;

    // An orbit that passes near 0 needs d times the digits of the depth.
    double depth = -scene->power * (double)jv_decimal_exponent(&scene->radius);
    double decimals =
        fmax(depth, fmax((double)jv_complex_decimals(c), (double)jv_complex_decimals(start)));
    jv_track_start(&tracer->track, scene->power, &tracer->c, start, (long)decimals);
    prepare_view(tracer);
    prepare_fate(tracer);
    tracer->orbit.count = 0;
    tracer->done = false;
}

static FloatExp offset_along(JvTracer *tracer, const mpfr_t part, const mpfr_t origin,
                             double complex axis) {
    mpfr_sub(tracer->difference, part, origin, MPFR_RNDN);
    return jv_exact_along(tracer->difference, axis);
}

static void record(JvTracer *tracer) {
    const JvPrecise *z = &tracer->track.walker.z;
    FloatExp offset = floatexp_add(offset_along(tracer, z->re, tracer->origin.re, 1),
                                   offset_along(tracer, z->im, tracer->origin.im, I));
    FloatExp place = floatexp_multiply(offset, tracer->to_screen);
    if (place.exponent > LOG2_OF_FARTHEST_PLACE)
        place.exponent = LOG2_OF_FARTHEST_PLACE;
    JvOrbit *orbit = &tracer->orbit;
    orbit->places[orbit->count] =
        (JvPoint){creal(jv_floatexp_in(place, 0)), cimag(jv_floatexp_in(place, 0))};
    orbit->values[orbit->count++] = jv_floatexp_in(tracer->track.z, 0);
}

static void look_at_fate(JvTracer *tracer) {
    JvOrbit *orbit = &tracer->orbit;
    const JvTrack *track = &tracer->track;
    double radius = tracer->trap.radius - exp2(track->log_error);
    orbit->steps = track->steps;
    if (jv_track_has_escaped(track)) {
        orbit->fate = JV_ORBIT_ESCAPES;
    } else if (radius > 0 && jv_norm(jv_floatexp_in(track->z, 0) -
                                     jv_complex(tracer->trap.center)) < radius * radius) {
        orbit->fate = JV_ORBIT_ATTRACTED;
        orbit->period = tracer->trap.period;
    }
}

// Returns false when there is nothing more to learn.
static bool step(JvTracer *tracer) {
    JvTrack *track = &tracer->track;
    JvOrbit *orbit = &tracer->orbit;
    if (jv_track_is_lost(track))
        return false;
    if (orbit->fate == JV_ORBIT_UNDECIDED)
        look_at_fate(tracer);
    if (orbit->count < JV_ORBIT_LENGTH)
        record(tracer);
    bool full = orbit->count == JV_ORBIT_LENGTH;
    if (track->log_size > LOG2_OF_LARGEST_VALUE ||
        (full && (orbit->fate != JV_ORBIT_UNDECIDED ||
                  track->steps >= jv_track_affordable_steps(track, MOST_STEPS))))
        return false;
    jv_track_step(track);
    return true;
}

bool jv_tracer_advance(JvTracer *tracer, double seconds) {
    double deadline = jv_seconds() + seconds;
    while (!tracer->done) {
        tracer->done = !step(tracer);
        if (jv_seconds() > deadline)
            break;
    }
    return tracer->done;
}

const JvOrbit *jv_tracer_orbit(const JvTracer *tracer) {
    return &tracer->orbit;
}
