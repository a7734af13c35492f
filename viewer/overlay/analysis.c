// Computes the verdict, the orbits and the rays that a scene shows.
#include "viewer/overlay/analysis.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/scene/complex.h"
#include "viewer/overlay/annotations.h"

bool findings_open(Findings *findings, JvError *error) {
    assert(!findings->judge);
    for (int i = 0; i < ORBIT_KINDS; i++) {
        findings->tracers[i] = jv_tracer_create(error);
        if (!findings->tracers[i])
            return false;
    }
    findings->judge = jv_judge_create(error);
    return findings->judge != nullptr;
}

void findings_close(Findings *findings) {
    jv_judge_destroy(findings->judge);
    for (int i = 0; i < ORBIT_KINDS; i++)
        jv_tracer_destroy(findings->tracers[i]);
    memset(findings, 0, sizeof *findings);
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

static void trace_rays(Findings *findings, const JvScene *scene) {
    RayInputs new = ray_inputs(scene);
    const RayInputs *old = &findings->traced;
    bool same_set = new.set == old->set && new.power == old->power && new.c == old->c;
    if (!same_set)
        jv_equipotentials_trace(findings->equipotentials, scene);
    if (!same_set || new.resolution != old->resolution ||
        memcmp(&new.angles, &old->angles, sizeof new.angles) != 0)
        jv_rays_trace(&findings->rays, scene, new.resolution);
    findings->traced = new;
}

const JvComplex *analysis_c(const JvScene *scene) {
    bool point_is_c = scene->set == JV_SET_MANDELBROT && scene->point.given;
    return point_is_c && (scene->show & JV_SHOW_ORBIT) ? &scene->point.value : &scene->c;
}

// Returns the first point of an orbit, or NULL if there is no such orbit to show.
static const JvComplex *start_of(OrbitKind kind, const JvScene *scene, const JvVerdict *verdict) {
    static const JvComplex ZERO = {{"0"}, {"0"}};
    if (!(scene->show & JV_SHOW_ORBIT))
        return nullptr;
    if (kind == ORBIT_OF_POINT && scene->point.given)
        return &scene->point.value;
    if (scene->set == JV_SET_MANDELBROT)
        return kind == ORBIT_OF_POINT ? &scene->c : nullptr;
    if (kind == ORBIT_OF_ZERO)
        return &ZERO;
    bool attracts = verdict && (verdict->kind == JV_VERDICT_ATTRACTING ||
                                verdict->kind == JV_VERDICT_SUPERATTRACTING ||
                                verdict->kind == JV_VERDICT_PARABOLIC);
    return kind == ORBIT_OF_CYCLE && attracts ? &verdict->cycle_point : nullptr;
}

bool findings_advance(Findings *findings, const JvScene *scene, double seconds) {
    assert(findings->judge);
    bool done = true;
    findings->verdict = nullptr;
    if (scene->show & (JV_SHOW_VERDICT | JV_SHOW_ORBIT)) {
        jv_judge_start(findings->judge, scene->power, analysis_c(scene));
        findings->verdict = jv_judge_advance(findings->judge, seconds / 2);
        done = findings->verdict != nullptr;
    }
    for (OrbitKind kind = 0; kind < ORBIT_KINDS; kind++) {
        const JvComplex *start = start_of(kind, scene, findings->verdict);
        JvTracer *tracer = findings->tracers[kind];
        if (start) {
            jv_tracer_start(tracer, scene, start);
            done &= jv_tracer_advance(tracer, seconds / 2 / ORBIT_KINDS);
        }
        findings->orbits[kind] = start ? jv_tracer_orbit(tracer) : nullptr;
    }
    if ((scene->show & JV_SHOW_RAYS) && sheet_reaches_plane(scene))
        trace_rays(findings, scene);
    return done;
}
