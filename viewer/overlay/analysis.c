// Computes the verdict, the orbits and the rays that a scene shows.
#include "viewer/overlay/analysis.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "viewer/overlay/annotations.h"

bool analysis_open(Analysis *analysis, JvError *error) {
    assert(!analysis->classifier);
    for (int i = 0; i < ORBIT_KINDS; i++) {
        analysis->tracers[i] = jv_tracer_create(error);
        if (!analysis->tracers[i])
            return false;
    }
    analysis->classifier = jv_classifier_create(error);
    return analysis->classifier != nullptr;
}

void analysis_close(Analysis *analysis) {
    jv_classifier_destroy(analysis->classifier);
    for (int i = 0; i < ORBIT_KINDS; i++)
        jv_tracer_destroy(analysis->tracers[i]);
    memset(analysis, 0, sizeof *analysis);
}

// The Mandelbrot set's rays are slow to trace, so they are traced once and used for every view. A
// Julia set's rays are traced again whenever the size of a pixel passes a power of two.
static RayInputs ray_inputs(const JvScene *scene) {
    RayInputs inputs = {.set = scene->set, .power = scene->power, .angles = scene->rays};
    if (scene->set == JV_SET_JULIA) {
        double side = fmin(scene->size.width, scene->size.height);
        inputs.resolution = exp2(floor(log2(2 * jv_decimal_to_double(&scene->radius) / side)));
        inputs.c = jv_complex_to_double(&scene->c);
    }
    return inputs;
}

static void trace_rays(Analysis *analysis, const JvScene *scene) {
    RayInputs new = ray_inputs(scene);
    const RayInputs *old = &analysis->traced;
    bool same_set = new.set == old->set && new.power == old->power && new.c == old->c;
    if (!same_set)
        jv_equipotentials_trace(analysis->equipotentials, scene);
    if (!same_set || new.resolution != old->resolution ||
        memcmp(&new.angles, &old->angles, sizeof new.angles) != 0)
        jv_rays_trace(&analysis->rays, scene, new.resolution);
    analysis->traced = new;
}

const JvComplex *analysis_c(const JvScene *scene) {
    bool point_is_c = scene->set == JV_SET_MANDELBROT && jv_complex_is_given(&scene->point);
    return point_is_c && (scene->show & JV_SHOW_ORBIT) ? &scene->point : &scene->c;
}

// Returns the first point of an orbit, or NULL if there is no such orbit to show.
static const JvComplex *start_of(OrbitKind kind, const JvScene *scene, const JvVerdict *verdict) {
    if (!(scene->show & JV_SHOW_ORBIT))
        return nullptr;
    if (kind == ORBIT_OF_POINT && jv_complex_is_given(&scene->point))
        return &scene->point;
    if (scene->set == JV_SET_MANDELBROT)
        return kind == ORBIT_OF_POINT ? &scene->c : nullptr;
    if (kind == ORBIT_OF_ZERO)
        return &JV_COMPLEX_ZERO;
    bool attracts = verdict && (verdict->kind == JV_VERDICT_ATTRACTING ||
                                verdict->kind == JV_VERDICT_SUPERATTRACTING ||
                                verdict->kind == JV_VERDICT_PARABOLIC);
    return kind == ORBIT_OF_CYCLE && attracts ? &verdict->cycle_point : nullptr;
}

bool analysis_advance(Analysis *analysis, const JvScene *scene, double seconds) {
    assert(analysis->classifier);
    bool done = true;
    analysis->verdict = nullptr;
    if (scene->show & (JV_SHOW_VERDICT | JV_SHOW_ORBIT)) {
        jv_classifier_start(analysis->classifier, scene->power, analysis_c(scene));
        analysis->verdict = jv_classifier_advance(analysis->classifier, seconds / 2);
        done = analysis->verdict != nullptr;
    }
    for (OrbitKind kind = 0; kind < ORBIT_KINDS; kind++) {
        const JvComplex *start = start_of(kind, scene, analysis->verdict);
        JvTracer *tracer = analysis->tracers[kind];
        if (start) {
            jv_tracer_start(tracer, scene, start);
            done &= jv_tracer_advance(tracer, seconds / 2 / ORBIT_KINDS);
        }
        analysis->orbits[kind] = start ? jv_tracer_orbit(tracer) : nullptr;
    }
    if ((scene->show & JV_SHOW_RAYS) && annotations_doubles_suffice(scene))
        trace_rays(analysis, scene);
    return done;
}
