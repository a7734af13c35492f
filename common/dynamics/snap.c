// Finds the period of the component at c, and then its centre by Newton's method.
//
// If c has a cycle, the verdict knows its period. Otherwise we look at discs about c. Such a disc
// holds a centre of period n when its image after n steps holds 0, which is about when |z_n| <
// radius |dz_n/dc|.
#include "common/dynamics/snap.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/dynamics/newton.h"
#include "common/dynamics/verdict.h"
#include "common/platform/platform.h"
#include "common/scene/view.h"

enum {
    DISCS = 4, // Each is four times as wide as the last, up to the view's radius.
    MOST_STEPS = 500000,
    SPARE_DECIMALS = 16,
};

typedef enum { STAGE_CLASSIFYING, STAGE_SEARCHING, STAGE_SOLVING } Stage;

struct JvSnapper {
    int power;
    JvComplex c;
    double log_radius;
    long decimals; // Newton's method is right to this many.
    Stage stage;
    JvClassifier *classifier;
    JvCheckedOrbit orbit;
    FloatExp derivative;    // dz_n/dc
    int periods[1 + DISCS]; // To try in turn: that of c's own cycle, then each disc's. 0 for none.
    int tried;
    JvNewton newton;
};

JvSnapper *jv_snapper_create(JvError *error) {
    JvSnapper *snapper = jv_allocate(sizeof *snapper, error);
    if (!snapper)
        return nullptr;
    jv_precise_orbit_open(&snapper->orbit.precise);
    jv_newton_open(&snapper->newton, JV_MIN_POWER, 0);
    snapper->classifier = jv_classifier_create(error);
    if (snapper->classifier)
        return snapper;
    jv_snapper_destroy(snapper);
    return nullptr;
}

void jv_snapper_destroy(JvSnapper *snapper) {
    if (!snapper)
        return;
    jv_classifier_destroy(snapper->classifier);
    jv_precise_orbit_close(&snapper->orbit.precise);
    jv_newton_close(&snapper->newton);
    jv_complex_clear(&snapper->c);
    free(snapper);
}

void jv_snapper_start(JvSnapper *snapper, const JvScene *scene) {
    JV_LOCAL_SCENE(view);
    jv_scene_copy(&view, scene);
    if (view.set != JV_SET_MANDELBROT)
        jv_planes_swap(&view);
    snapper->power = scene->power;
    jv_complex_copy(&snapper->c, &scene->c);
    snapper->log_radius = jv_floatexp_log2(jv_decimal_to_floatexp(&view.radius));
    // A component is about as small as the square of the distance from which it can be found.
    double depth = fmax(-snapper->log_radius * log10(2), (double)jv_complex_decimals(&scene->c));
    snapper->decimals = 2 * ((long)depth + SPARE_DECIMALS);
    snapper->stage = STAGE_CLASSIFYING;
    snapper->derivative = jv_floatexp(0);
    snapper->tried = 0;
    for (int i = 0; i <= DISCS; i++)
        snapper->periods[i] = 0;
    jv_classifier_start(snapper->classifier, scene->power, &scene->c);
    jv_checked_orbit_start(&snapper->orbit, scene->power, &snapper->c, &JV_COMPLEX_ZERO,
                           (long)depth);
    jv_newton_close(&snapper->newton);
    jv_newton_open(&snapper->newton, scene->power, snapper->decimals);
    snapper->newton.state = JV_NEWTON_LOST;
}

// Takes one step of the orbit of 0, and notes the discs whose image now holds 0.
static void search(JvSnapper *snapper) {
    JvCheckedOrbit *orbit = &snapper->orbit;
    snapper->derivative = floatexp_add(
        floatexp_multiply(snapper->derivative, floatexp_derivative(orbit->z, snapper->power)),
        jv_floatexp(1));
    jv_checked_orbit_step(orbit);
    double log_distance = orbit->log_size - jv_floatexp_log2(snapper->derivative);
    bool gone = jv_checked_orbit_has_escaped(orbit) || jv_checked_orbit_is_lost(orbit);
    for (int disc = 1; disc <= DISCS && !gone; disc++)
        if (!snapper->periods[disc] && log_distance < snapper->log_radius - 2 * (DISCS - disc))
            snapper->periods[disc] = orbit->steps;
    // Inside a component, the derivative stops growing.
    int most_steps = snapper->periods[0] ? snapper->periods[0]
                                         : jv_checked_orbit_affordable_steps(orbit, MOST_STEPS);
    if (gone || snapper->periods[1] || orbit->steps >= most_steps)
        snapper->stage = STAGE_SOLVING;
}

static bool has_found_center(const JvSnapper *snapper, JvComplex *c) {
    const JvNewton *newton = &snapper->newton;
    if (newton->state != JV_NEWTON_FOUND)
        return false;
    double log_needed = fmax(2 * jv_mpc_log2(newton->dc), -snapper->log_radius);
    double decimals =
        fmin(SPARE_DECIMALS + fmax(0, log_needed) * log10(2), (double)snapper->decimals);
    JV_LOCAL_COMPLEX(center);
    jv_mpc_to_decimal(&center, newton->c, (long)decimals);
    double log_moved = jv_floatexp_log2(
        jv_floatexp_difference(&center, &snapper->c, (long)snapper->log_radius - 8));
    // The component that c is in may be much larger than the view.
    if (snapper->tried == 1 ? newton->least_period != newton->period
                            : log_moved > snapper->log_radius + 1)
        return false;
    jv_complex_copy(c, &center);
    return true;
}

static bool try_next_period(JvSnapper *snapper) {
    while (snapper->tried <= DISCS) {
        int period = snapper->periods[snapper->tried++];
        if (period > 0) {
            jv_mpc_from_decimal(snapper->newton.c, &snapper->c);
            jv_newton_start(&snapper->newton, JV_GOAL_CENTER, period);
            return true;
        }
    }
    return false;
}

JvProgress jv_snapper_advance(JvSnapper *snapper, JvComplex *c, int *period, double seconds,
                              JvError *error) {
    assert(snapper->power != 0); // A job has been started.
    double deadline = jv_seconds() + seconds;
    if (snapper->stage == STAGE_CLASSIFYING) {
        const JvVerdict *verdict = jv_classifier_advance(snapper->classifier, seconds);
        if (!verdict)
            return JV_PROGRESS_MORE;
        snapper->periods[0] = verdict->kind == JV_VERDICT_PREPERIODIC ? 0 : verdict->period;
        snapper->stage = STAGE_SEARCHING;
    }
    do {
        if (snapper->stage == STAGE_SEARCHING) {
            search(snapper);
        } else if (snapper->newton.state == JV_NEWTON_WORKING) {
            jv_newton_step(&snapper->newton);
        } else if (has_found_center(snapper, c)) {
            *period = snapper->newton.least_period;
            return JV_PROGRESS_DONE;
        } else if (!try_next_period(snapper)) {
            jv_fail(error, JV_BAD_INPUT,
                    "no centre was found near c: move c closer to the Mandelbrot set");
            return JV_PROGRESS_FAILED;
        }
    } while (jv_seconds() < deadline);
    return JV_PROGRESS_MORE;
}
