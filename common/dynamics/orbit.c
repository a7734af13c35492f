// Follows one point, places its first values on screen, and finds its fate.
#include "common/dynamics/orbit.h"

#include <float.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/dynamics/cycles.h"
#include "common/dynamics/multiprecision.h"
#include "common/platform/platform.h"

enum { MOST_STEPS = 100000, LOG2_OF_FARTHEST_PLACE = 28, LOG2_OF_LARGEST_VALUE = 32 };

struct JvTracer {
    int power;
    JvComplex c, start, center;
    JvDecimal radius;
    double rotation;

    JvCheckedOrbit checked;
    JvPrecise origin;   // The view's centre.
    JvPrecise offset;   // The current point less the origin.
    FloatExp to_screen; // e^(i rotation) / radius
    JvTrap trap;
    bool done;
    JvOrbit orbit;
};

JvTracer *jv_tracer_create(JvError *error) {
    JvTracer *tracer = jv_allocate(sizeof *tracer, error);
    if (!tracer)
        return nullptr;
    jv_precise_orbit_open(&tracer->checked.precise);
    jv_precise_open(&tracer->origin);
    jv_precise_open(&tracer->offset);
    jv_precise_set_bits(&tracer->offset, DBL_MANT_DIG);
    return tracer;
}

void jv_tracer_destroy(JvTracer *tracer) {
    if (!tracer)
        return;
    jv_precise_orbit_close(&tracer->checked.precise);
    jv_precise_close(&tracer->origin);
    jv_precise_close(&tracer->offset);
    jv_complex_clear(&tracer->c);
    jv_complex_clear(&tracer->start);
    jv_complex_clear(&tracer->center);
    jv_decimal_clear(&tracer->radius);
    free(tracer);
}

static void prepare_view(JvTracer *tracer) {
    jv_precise_set_bits(&tracer->origin, tracer->checked.bits);
    jv_precise_from_decimal(&tracer->origin, &tracer->center);
    FloatExp radius = jv_decimal_to_floatexp(&tracer->radius);
    double complex factor = cexp(I * tracer->rotation * M_PI / 180) / radius.re;
    tracer->to_screen = floatexp_of(creal(factor), cimag(factor), -radius.exponent);
}

static void prepare_fate(JvTracer *tracer) {
    JvOrbit *orbit = &tracer->orbit;
    orbit->period =
        jv_whole_number_period(tracer->power, &tracer->c, &tracer->start, &orbit->steps);
    orbit->fate = orbit->period > 0 ? JV_ORBIT_REPEATS : JV_ORBIT_UNDECIDED;
    JvFunction f = {tracer->power, jv_complex_to_double(&tracer->c)};
    JvFate fate = jv_critical_fate(f);
    tracer->trap = jv_cycle_trap(f, &fate.cycle, DBL_EPSILON);
}

void jv_tracer_start(JvTracer *tracer, const JvScene *scene, const JvComplex *point) {
    const JvComplex *c = scene->set == JV_SET_JULIA ? &scene->c : point;
    const JvComplex *start = scene->set == JV_SET_JULIA ? point : &JV_COMPLEX_ZERO;
    if (tracer->power == scene->power && jv_complex_equal(&tracer->c, c) &&
        jv_complex_equal(&tracer->start, start) &&
        jv_complex_equal(&tracer->center, &scene->center) &&
        jv_decimal_equal(&tracer->radius, &scene->radius) && tracer->rotation == scene->rotation)
        return;
    tracer->power = scene->power;
    jv_complex_copy(&tracer->c, c);
    jv_complex_copy(&tracer->start, start);
    jv_complex_copy(&tracer->center, &scene->center);
    jv_decimal_copy(&tracer->radius, &scene->radius);
    tracer->rotation = scene->rotation;

    // An orbit that passes near 0 needs d times the digits of the depth.
    double depth = -scene->power * (double)jv_decimal_exponent(&scene->radius);
    double decimals =
        fmax(depth, fmax((double)jv_complex_decimals(c), (double)jv_complex_decimals(start)));
    jv_checked_orbit_start(&tracer->checked, scene->power, &tracer->c, start, (long)decimals);
    prepare_view(tracer);
    prepare_fate(tracer);
    tracer->orbit.count = 0;
    tracer->done = false;
}

// Stores the current point, and its place on screen.
static void record(JvTracer *tracer) {
    const JvPrecise *z = &tracer->checked.precise.z;
    mpfr_sub(tracer->offset.re, z->re, tracer->origin.re, MPFR_RNDN);
    mpfr_sub(tracer->offset.im, z->im, tracer->origin.im, MPFR_RNDN);
    FloatExp place = floatexp_multiply(jv_precise_to_floatexp(&tracer->offset), tracer->to_screen);
    if (place.exponent > LOG2_OF_FARTHEST_PLACE)
        place.exponent = LOG2_OF_FARTHEST_PLACE;
    JvOrbit *orbit = &tracer->orbit;
    orbit->places[orbit->count] =
        (JvPoint){creal(jv_floatexp_in(place, 0)), cimag(jv_floatexp_in(place, 0))};
    orbit->values[orbit->count++] = jv_floatexp_in(tracer->checked.z, 0);
}

static void look_at_fate(JvTracer *tracer) {
    JvOrbit *orbit = &tracer->orbit;
    const JvCheckedOrbit *checked = &tracer->checked;
    double radius = tracer->trap.radius - exp2(checked->log_error);
    orbit->steps = checked->steps;
    if (jv_checked_orbit_has_escaped(checked)) {
        orbit->fate = JV_ORBIT_ESCAPES;
    } else if (radius > 0 && jv_norm(jv_floatexp_in(checked->z, 0) -
                                     jv_complex(tracer->trap.center)) < radius * radius) {
        orbit->fate = JV_ORBIT_ATTRACTED;
        orbit->period = tracer->trap.period;
    }
}

// Returns false when there is nothing more to learn.
static bool step(JvTracer *tracer) {
    JvCheckedOrbit *checked = &tracer->checked;
    JvOrbit *orbit = &tracer->orbit;
    if (jv_checked_orbit_is_lost(checked))
        return false;
    if (orbit->fate == JV_ORBIT_UNDECIDED)
        look_at_fate(tracer);
    if (orbit->count < JV_ORBIT_LENGTH)
        record(tracer);
    bool full = orbit->count == JV_ORBIT_LENGTH;
    if (checked->log_size > LOG2_OF_LARGEST_VALUE ||
        (full && (orbit->fate != JV_ORBIT_UNDECIDED ||
                  checked->steps >= jv_checked_orbit_affordable_steps(checked, MOST_STEPS))))
        return false;
    jv_checked_orbit_step(checked);
    return true;
}

bool jv_tracer_advance(JvTracer *tracer, double seconds) {
    assert(tracer->power != 0); // A job has been started.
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
