// Scene -> Plan: runs the stages of planning, and holds the first and the last of them.
#include <float.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/dynamics/exact.h"
#include "common/kernel/bla.h"
#include "common/platform/platform.h"
#include "common/render/geometry.h"
#include "common/render/planning.h"
#include "common/scene/complex.h"
#include "common/settings/settings.h"

enum {
    STEPS_IN_STAGE = 4096,
    LOG_RADIUS_OF_SMALL_VIEW = -7,
    DRAFT_TRAP_WORK = 1 << 17,
    WIDEST_ATTRACTED_VIEW =
        32, // As a ratio of its sides. A reference orbit speaks for no wider one.
};

static const Stage END = {nullptr};

double jv_planning_pixels_lost(const JvPlanner *planner, double epsilon) {
    const JvPlan *plan = &planner->plan;
    double size = fmax(1, cabs(jv_complex(plan->center)));
    return epsilon / 2 * size * planner->spread.sensitivity *
           fmin(plan->grid.width, plan->grid.height) / 2;
}

static void use_references(JvPlanner *planner) {
    JvReferences *references = &planner->references;
    const JvScene *scene = planner->scene;
    FloatExp offset = floatexp_of(0, 0, 0);
    bool kept = jv_references_match(references, scene);
    bool served = !kept && planner->draft && jv_references_serve(references, scene, &offset);
    planner->borrowed |= served;
    planner->perturbed = true;
    planner->delta = served ? offset : floatexp_of(0, 0, 0);
    jv_geometry_perturb(&planner->plan, scene, planner->delta);
    if (!kept && !served)
        jv_references_start(references, scene,
                            scene->set == JV_SET_JULIA ? &planner->traps : nullptr,
                            planner->plan.bailout, planner->draft);
}

static Stage take_orbits(JvPlanner *planner) {
    JvPlan *plan = &planner->plan;
    plan->orbits = planner->references.tables;
    if (plan->set == JV_SET_MANDELBROT &&
        fmax(plan->grid.width, plan->grid.height) >
            WIDEST_ATTRACTED_VIEW * fmin(plan->grid.width, plan->grid.height))
        plan->orbits.critical.inside_below = INT32_MIN;
    planner->borrowed |= planner->references.rough;
    return END;
}

bool jv_planning_needs_double(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.needs_double;
}

Stage jv_planning_settle(JvPlanner *planner, JvArithmetic arithmetic) {
    bool is_auto = planner->plan.arithmetic == JV_ARITHMETIC_AUTO;
    if (arithmetic == JV_ARITHMETIC_DOUBLE && is_auto && planner->avoids_double &&
        !jv_planning_needs_double(planner))
        arithmetic = JV_ARITHMETIC_PERTURBED;
    planner->plan.arithmetic = arithmetic;
    if (arithmetic != JV_ARITHMETIC_PERTURBED)
        return END;
    if (!planner->perturbed)
        use_references(planner);
    return (Stage){take_orbits};
}

Stage jv_planning_probe(JvPlanner *planner, JvArithmetic arithmetic, int moves, double nudge,
                        StageWork *next) {
    JvPlan plan = planner->plan;
    plan.arithmetic = arithmetic;
    plan.most_moves = moves;
    jv_probes_start(&planner->probes, &plan, nudge);
    planner->probing = true;
    return (Stage){next};
}

static void start_spread(JvPlanner *planner) {
    const JvScene *scene = planner->scene;
    FloatExp radius = jv_exact_to_floatexp(&scene->radius);
    planner->spread = jv_spread_start(scene->set, scene->power, radius);
    planner->base = jv_base_start(scene->set, scene->power, radius);
}

static void step_spread(JvPlanner *planner, FloatExp z) {
    if (!jv_spread_is_known(&planner->spread))
        jv_spread_step(&planner->spread, z);
    jv_base_step(&planner->base, z);
}

static bool spread_is_over(const JvPlanner *planner, double norm) {
    return (jv_spread_is_known(&planner->spread) && jv_base_is_known(&planner->base)) ||
           norm > 1e30 ||
           (planner->plan.iterations != JV_AUTO && planner->base.steps >= planner->plan.iterations);
}

static bool is_trapped(const JvPlanner *planner, double complex z) {
    const JvTrap *trap = &planner->plan.trap;
    return jv_norm(z - jv_complex(trap->center)) < trap->radius * trap->radius ||
           (planner->plan.gate.table && jv_traps_hold(&planner->traps, z));
}

// The centre is followed as a pixel is, so that a draft gets the colours of the finished picture.
static Stage follow_perturbed_center(JvPlanner *planner) {
    const JvOrbitTables *orbits = &planner->references.tables;
    const JvPlan *plan = &planner->plan;
    bool julia = plan->set == JV_SET_JULIA;
    FloatExp delta_c = floatexp_of(plan->grid.center.re, plan->grid.center.im, plan->grid.exponent);
    Deviation point = {julia || planner->base.steps > 0 ? planner->delta : floatexp_of(0, 0, 0),
                       planner->m, 0, 0, 0};
    while (point.n < STEPS_IN_STAGE) {
        deviation_go_round(&point, orbits);
        FloatExp z = deviation_rebase(&point, orbits);
        if (spread_is_over(planner, jv_norm(jv_floatexp_in(z, 0))) ||
            is_trapped(planner, jv_floatexp_in(z, 0))) {
            planner->plan.shading.base = jv_base_value(&planner->base);
            return jv_planning_choose_limit(planner);
        }
        step_spread(planner, z);
        deviation_step(&point, orbits, plan->power, z, julia ? nullptr : &delta_c);
    }
    planner->delta = point.delta;
    planner->m = point.m;
    return (Stage){follow_perturbed_center};
}

static Stage go_deep(JvPlanner *planner) {
    use_references(planner);
    start_spread(planner);
    planner->m = 0;
    return (Stage){follow_perturbed_center};
}

// If c is in a copy of the Mandelbrot set that is too small for double, the Julia set has small
// parts that double gets wrong.
static bool shows_tiny_copy(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.needs_digits &&
           planner->spread.log_radius < LOG_RADIUS_OF_SMALL_VIEW;
}

static bool needs_perturbation(const JvPlanner *planner) {
    JvArithmetic wanted = planner->plan.arithmetic;
    return (wanted == JV_ARITHMETIC_AUTO || wanted == JV_ARITHMETIC_PERTURBED) &&
           (!(jv_planning_pixels_lost(planner, DBL_EPSILON) < 1.0 / 128) ||
            shows_tiny_copy(planner));
}

static Stage follow_center(JvPlanner *planner) {
    JvPlan *plan = &planner->plan;
    double complex c = jv_complex(plan->set == JV_SET_JULIA ? plan->c : plan->center);
    for (int i = 0; i < STEPS_IN_STAGE; i++) {
        bool over = spread_is_over(planner, jv_norm(planner->z));
        if (over)
            planner->spread.sensitivity = jv_spread_final_sensitivity(&planner->spread);
        if (needs_perturbation(planner))
            return go_deep(planner);
        if (over || is_trapped(planner, planner->z)) {
            plan->shading.base = jv_base_value(&planner->base);
            return jv_planning_choose_limit(planner);
        }
        step_spread(planner, jv_floatexp(planner->z));
        planner->z = jv_power(planner->z, plan->power) + c;
    }
    return (Stage){follow_center};
}

static bool check_forced(const JvPlan *plan, JvError *error) {
    if (plan->kernel != JV_KERNEL_TUNED && plan->iterations > JV_LOWER_RUNG_LIMIT)
        return jv_fail(error, JV_BAD_INPUT,
                       "the %s kernel takes at most %d iterations; the tuned one takes more",
                       jv_kernel_name(plan->kernel), JV_LOWER_RUNG_LIMIT);
    if (plan->arithmetic == JV_ARITHMETIC_FLOAT &&
        plan->bailout > jv_geometry_float_bailout(plan->power))
        return jv_fail(error, JV_BAD_INPUT,
                       "a bailout of %g overflows float at power %d; use 256, or double arithmetic",
                       plan->bailout, plan->power);
    return true;
}

static Stage start_center(JvPlanner *planner) {
    start_spread(planner);
    planner->z = planner->plan.set == JV_SET_JULIA ? jv_complex(planner->plan.center) : 0;
    return (Stage){follow_center};
}

static Stage find_traps(JvPlanner *planner) {
    JvTraps *traps = &planner->traps;
    if (!jv_traps_advance(traps))
        return (Stage){find_traps};
    JvPlan *plan = &planner->plan;
    plan->trap = traps->trap;
    if (traps->has_gate)
        plan->gate = (JvGateDisc){traps->gate.center, traps->gate.radius, &traps->gate};
    plan->shading.passage = traps->passage;
    planner->borrowed |= traps->order.work > planner->trap_work ||
                         (traps->cut_short && traps->order.work < planner->trap_work);
    return start_center(planner);
}

// Up to their own highest limit the lower rungs give the tuned kernel's counts, so there it takes
// no jumps. Traps that are at hand are kept if they are what a search would find, or better for a
// draft.
static Stage order_traps(JvPlanner *planner) {
    const JvScene *scene = planner->scene;
    JvTraps *traps = &planner->traps;
    double limit = scene->iterations == JV_AUTO ? JV_MAX_ITERATIONS : scene->iterations;
    planner->trap_work = (long)fmin(JV_MOST_TRAP_WORK, fmax(DRAFT_TRAP_WORK, 16 * limit));
    JvTrapOrder order = {scene->power, scene->c,
                         planner->plan.kernel == JV_KERNEL_TUNED && limit > JV_LOWER_RUNG_LIMIT,
                         planner->draft ? DRAFT_TRAP_WORK : planner->trap_work};
    const JvTrapOrder *last = &traps->order;
    bool enough = last->work == order.work ||
                  (traps->stage == JV_TRAPS_FOUND &&
                   (last->work < order.work ? !traps->cut_short : planner->draft));
    if (!enough || last->power != order.power || last->jumps != order.jumps ||
        !jv_complex_equal(&last->c, &order.c))
        jv_traps_start(traps, &order);
    return find_traps(planner);
}

static Stage start(JvPlanner *planner) {
    planner->plan = jv_geometry_plan(planner->scene);
    if (!check_forced(&planner->plan, &planner->refusal))
        return END;
    return planner->plan.set == JV_SET_JULIA ? order_traps(planner) : start_center(planner);
}

// Whether the next stage has what it waits for.
static bool get_ready(JvPlanner *planner, double deadline) {
    if (planner->perturbed) {
        JvProgress progress =
            jv_references_advance(&planner->references, deadline - jv_seconds(), &planner->refusal);
        if (progress == JV_PROGRESS_FAILED)
            planner->stage = END;
        if (progress != JV_PROGRESS_DONE)
            return false;
        planner->probes.dispatch.plan.orbits = planner->references.tables;
    }
    planner->probing =
        planner->probing && !jv_probes_run(&planner->probes, deadline - jv_seconds());
    return !planner->probing;
}

JvProgress jv_planner_advance(JvPlanner *planner, double seconds, JvError *error) {
    double deadline = jv_seconds() + seconds;
    while (planner->stage.work) {
        if (get_ready(planner, deadline))
            planner->stage = planner->stage.work(planner);
        if (planner->stage.work && jv_seconds() >= deadline)
            return JV_PROGRESS_MORE;
    }
    if (planner->refusal.status == JV_OK)
        return JV_PROGRESS_DONE;
    *error = planner->refusal;
    return JV_PROGRESS_FAILED;
}

void jv_planner_start(JvPlanner *planner, const JvScene *scene, bool draft) {
    planner->scene = scene;
    planner->draft = draft;
    planner->stage = (Stage){start};
    planner->refusal.status = JV_OK;
    planner->perturbed = planner->borrowed = planner->probing = false;
}

// Only the reference orbits can take long enough to watch.
double jv_planner_share(const JvPlanner *planner) {
    if (!planner->stage.work)
        return 1;
    return planner->perturbed ? 0.95 * jv_references_share(&planner->references) : 0;
}

const JvPlan *jv_planner_plan(const JvPlanner *planner) {
    return &planner->plan;
}

bool jv_planner_found_dust(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.dust && !planner->perturbed &&
           !planner->traps.needs_digits;
}

bool jv_planner_borrowed(const JvPlanner *planner) {
    return planner->borrowed;
}

unsigned jv_planner_orbits_version(const JvPlanner *planner) {
    return planner->references.version;
}

JvPlanner *jv_planner_create(bool avoids_double, JvError *error) {
    JvPlanner *planner = calloc(1, sizeof *planner);
    if (!planner) {
        jv_fail(error, JV_FAILED, "there is not enough memory to plan a picture");
        return nullptr;
    }
    planner->avoids_double = avoids_double;
    jv_references_init(&planner->references);
    if (jv_probes_open(&planner->probes, error))
        return planner;
    jv_planner_destroy(planner);
    return nullptr;
}

void jv_planner_destroy(JvPlanner *planner) {
    if (!planner)
        return;
    jv_probes_close(&planner->probes);
    jv_references_clear(&planner->references);
    free(planner);
}
