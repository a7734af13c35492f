// Makes a plan from a scene. The planner is a state machine: each stage does a bounded piece of
// work and returns the next stage, so planning can stop anywhere to let input through.
//
//   START -> TRAPS -> CENTER -> PERTURBED_CENTER -> LIMIT -> PRECISION -> ORBITS -> DONE
//
// A plan leaves out the stages that it does not need. The functions below come in the opposite
// order, because each one may call those that start the later stages.
#include "common/render/planner.h"

#include <float.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/dynamics/references.h"
#include "common/kernel/bla.h"
#include "common/platform/platform.h"
#include "common/render/geometry.h"
#include "common/render/test_points.h"
#include "common/scene/decimal.h"
#include "common/settings/settings.h"

enum {
    STEPS_IN_SLICE = 4096,
    LOG_RADIUS_OF_SMALL_VIEW = -7,
    DRAFT_TRAP_WORK = 1 << 17,
    DRAFTS_ON_TRUST = 7, // After float has passed a check, this many drafts use it unchecked.
    SLOWEST_UNCHECKED_CYCLE = 1024, // In steps. A slower cycle calls for the precision check.
    // A reference orbit cannot prove a view inside if the ratio of its sides is more than this.
    WIDEST_ATTRACTED_VIEW = 32,
};

typedef enum {
    STAGE_DONE,
    STAGE_START,  // Converts the scene's numbers, and refuses what cannot be drawn.
    STAGE_TRAPS,  // Finds the trap and the gate of a Julia set.
    STAGE_CENTER, // Follows the centre: is double enough, and where does the palette start?
    STAGE_PERTURBED_CENTER, // Follows it again by perturbation, if double is not enough.
    STAGE_LIMIT,            // Chooses the iteration limit of a simple kernel.
    STAGE_PRECISION,        // Checks whether float is enough.
    STAGE_ORBITS,           // Puts the reference orbits into a perturbed plan.
} Stage;

struct JvPlanner {
    // These are kept from one plan to the next, for as long as they suit the scene.
    JvTraps traps;
    long trap_work; // How much work a finished picture spends on the traps.
    JvReferences references;
    int drafts_on_trust; // How many more drafts may use float unchecked.

    bool avoids_double; // The device is slow at double.
    bool draft;
    const JvScene *scene;
    JvPlan plan;
    Stage stage;
    JvError refusal; // Its status is JV_OK unless planning has failed.
    bool perturbed;  // The plan uses the reference orbits.
    bool borrowed;   // The orbits, the traps or the choice of float are good only for a draft.

    // The orbit of the view's centre.
    JvMagnification magnification;
    JvPaletteOrigin palette_origin;
    double complex z; // Its current point in double,
    FloatExp delta;   // or else the distance of that point from point m of the reference orbit.
    int m;

    JvTestPoints test_points;
};

// The reference orbits

// Makes the plan perturbed. It keeps the orbits that it has if it can, and otherwise starts new
// ones.
static void use_references(JvPlanner *planner) {
    JvReferences *references = &planner->references;
    const JvScene *scene = planner->scene;
    FloatExp offset = floatexp_of(0, 0, 0);
    bool kept = jv_references_match(references, scene);
    bool borrowed = !kept && planner->draft && jv_references_suit_draft(references, scene, &offset);
    planner->borrowed |= borrowed;
    planner->perturbed = true;
    planner->delta = borrowed ? offset : floatexp_of(0, 0, 0);
    jv_geometry_perturb(&planner->plan, scene, planner->delta);
    if (!kept && !borrowed)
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
    return STAGE_DONE;
}

// The arithmetic

// Returns how many pixels the picture moves by, if each step is rounded by `epsilon` until the view
// is magnified.
static double pixels_lost(const JvPlanner *planner, double epsilon) {
    const JvPlan *plan = &planner->plan;
    double size = fmax(1, cabs(jv_complex(plan->center)));
    return epsilon / 2 * size * planner->magnification.sensitivity *
           fmin(plan->grid.width, plan->grid.height) / 2;
}

// Whether the dynamics are too slow for float, even as the distance from a reference orbit.
static bool needs_double(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.needs_double;
}

static Stage use_arithmetic(JvPlanner *planner, JvArithmetic arithmetic) {
    bool is_auto = planner->plan.arithmetic == JV_ARITHMETIC_AUTO;
    if (arithmetic == JV_ARITHMETIC_DOUBLE && is_auto && planner->avoids_double &&
        !needs_double(planner))
        arithmetic = JV_ARITHMETIC_PERTURBED;
    planner->plan.arithmetic = arithmetic;
    if (arithmetic != JV_ARITHMETIC_PERTURBED)
        return STAGE_DONE;
    if (!planner->perturbed)
        use_references(planner);
    return STAGE_ORBITS;
}

static Stage finish_precision(JvPlanner *planner, JvArithmetic enough) {
    planner->drafts_on_trust = enough == JV_ARITHMETIC_FLOAT ? DRAFTS_ON_TRUST : 0;
    return use_arithmetic(planner, enough);
}

static Stage check_precision(JvPlanner *planner, double seconds) {
    JvArithmetic enough = jv_precision_check_advance(&planner->test_points, seconds);
    return enough == JV_ARITHMETIC_AUTO ? STAGE_PRECISION : finish_precision(planner, enough);
}

// Whether float is so clearly enough that the test points need not be tried. The centre's orbit
// tells what rounding does until the view is magnified. After that, errors add up where the
// function hardly stretches the plane: along the orbit of 0, and beside a cycle that is nearly
// neutral. A higher power is always checked, because it squeezes a wide disc about 0 nearly to a
// point.
static bool float_is_clearly_enough(const JvPlanner *planner) {
    const JvTraps *traps = &planner->traps;
    return planner->plan.set == JV_SET_JULIA && planner->plan.power == 2 &&
           traps->slowest_cycle < SLOWEST_UNCHECKED_CYCLE &&
           pixels_lost(planner, FLT_EPSILON) * traps->sensitivity < JV_NUDGE_PIXELS;
}

static Stage start_arithmetic(JvPlanner *planner) {
    const JvPlan *plan = &planner->plan;
    if (plan->arithmetic != JV_ARITHMETIC_AUTO)
        return use_arithmetic(planner, plan->arithmetic);
    if (needs_double(planner) || plan->bailout > jv_geometry_float_bailout(plan->power) ||
        pixels_lost(planner, FLT_EPSILON) > 1.0 / 16)
        return use_arithmetic(planner, JV_ARITHMETIC_DOUBLE);
    if (float_is_clearly_enough(planner))
        return finish_precision(planner, JV_ARITHMETIC_FLOAT);
    if (planner->draft && planner->drafts_on_trust > 0) {
        planner->drafts_on_trust--;
        planner->borrowed = true;
        return use_arithmetic(planner, JV_ARITHMETIC_FLOAT);
    }
    planner->drafts_on_trust = 0;
    jv_precision_check_start(&planner->test_points, plan);
    return STAGE_PRECISION;
}

// The iteration limit

static Stage choose_limit(JvPlanner *planner, double seconds) {
    int limit = jv_limit_choice_advance(&planner->test_points, seconds);
    if (limit == 0)
        return STAGE_LIMIT;
    planner->plan.iterations = limit;
    planner->plan.outlasting_is_inside = false;
    return start_arithmetic(planner);
}

// On `auto`, the tuned kernel follows each pixel until it is settled or has used up its moves. The
// simple kernels take every pixel of the interior all the way to the limit, so they need a lower
// one.
static Stage start_limit(JvPlanner *planner) {
    JvPlan *plan = &planner->plan;
    bool forced = plan->iterations != JV_AUTO;
    bool dust = plan->set == JV_SET_JULIA && planner->traps.dust;
    plan->most_moves = forced ? plan->iterations : JV_MOST_MOVES;
    plan->outlasting_is_inside = forced || !dust;
    if (!forced)
        plan->iterations = JV_MAX_ITERATIONS;
    if (forced || plan->kernel == JV_KERNEL_TUNED)
        return start_arithmetic(planner);
    JvPlan test_plan = *plan;
    if (planner->perturbed)
        test_plan.orbits = planner->references.tables;
    else
        test_plan.arithmetic = JV_ARITHMETIC_DOUBLE;
    jv_limit_choice_start(&planner->test_points, &test_plan);
    return STAGE_LIMIT;
}

// The orbit of the centre

static void start_magnifying(JvPlanner *planner) {
    const JvScene *scene = planner->scene;
    FloatExp radius = jv_decimal_to_floatexp(&scene->radius);
    planner->magnification = jv_magnification_start(scene->set, scene->power, radius);
    planner->palette_origin = jv_palette_origin_start(scene->set, scene->power, radius);
}

static void magnify(JvPlanner *planner, FloatExp z) {
    if (!jv_magnification_is_known(&planner->magnification))
        jv_magnification_step(&planner->magnification, z);
    jv_palette_origin_step(&planner->palette_origin, z);
}

// Whether there is nothing more to learn from an orbit whose point has this |z|^2.
static bool center_is_done(const JvPlanner *planner, double norm) {
    return (jv_magnification_is_known(&planner->magnification) &&
            jv_palette_origin_is_known(&planner->palette_origin)) ||
           norm > 1e30 ||
           (planner->plan.iterations != JV_AUTO &&
            planner->palette_origin.steps >= planner->plan.iterations);
}

static bool is_trapped(const JvPlanner *planner, double complex z) {
    const JvTrap *trap = &planner->plan.trap;
    return jv_norm(z - jv_complex(trap->center)) < trap->radius * trap->radius ||
           (planner->plan.gate.table && jv_traps_hold(&planner->traps, z));
}

// We follow the centre as the kernel follows a pixel. A draft that borrows other orbits then gets
// the same colours as the finished picture.
static Stage follow_perturbed_center(JvPlanner *planner) {
    const JvOrbitTables *orbits = &planner->references.tables;
    const JvPlan *plan = &planner->plan;
    bool julia = plan->set == JV_SET_JULIA;
    FloatExp delta_c = floatexp_of(plan->grid.center.re, plan->grid.center.im, plan->grid.exponent);
    Deviation point = {julia || planner->palette_origin.steps > 0 ? planner->delta
                                                                  : floatexp_of(0, 0, 0),
                       planner->m, 0, 0, 0};
    while (point.n < STEPS_IN_SLICE) {
        deviation_go_round(&point, orbits);
        FloatExp z = deviation_rebase(&point, orbits);
        if (center_is_done(planner, jv_norm(jv_floatexp_in(z, 0))) ||
            is_trapped(planner, jv_floatexp_in(z, 0))) {
            planner->plan.shading.palette_origin =
                jv_palette_origin_value(&planner->palette_origin);
            return start_limit(planner);
        }
        magnify(planner, z);
        deviation_step(&point, orbits, plan->power, z, julia ? nullptr : &delta_c);
    }
    planner->delta = point.delta;
    planner->m = point.m;
    return STAGE_PERTURBED_CENTER;
}

static Stage start_perturbed_center(JvPlanner *planner) {
    use_references(planner);
    start_magnifying(planner);
    planner->m = 0;
    return STAGE_PERTURBED_CENTER;
}

// If c is in a copy of the Mandelbrot set that is too small for double, the Julia set has small
// parts that double gets wrong.
static bool shows_tiny_copy(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.needs_digits &&
           planner->magnification.log_radius < LOG_RADIUS_OF_SMALL_VIEW;
}

static bool needs_perturbation(const JvPlanner *planner) {
    JvArithmetic wanted = planner->plan.arithmetic;
    return (wanted == JV_ARITHMETIC_AUTO || wanted == JV_ARITHMETIC_PERTURBED) &&
           (!(pixels_lost(planner, DBL_EPSILON) < 1.0 / 128) || shows_tiny_copy(planner));
}

static Stage follow_center(JvPlanner *planner) {
    JvPlan *plan = &planner->plan;
    double complex c = jv_complex(plan->set == JV_SET_JULIA ? plan->c : plan->center);
    for (int i = 0; i < STEPS_IN_SLICE; i++) {
        bool over = center_is_done(planner, jv_norm(planner->z));
        if (over)
            planner->magnification.sensitivity =
                jv_magnification_final_sensitivity(&planner->magnification);
        if (needs_perturbation(planner))
            return start_perturbed_center(planner);
        if (over || is_trapped(planner, planner->z)) {
            plan->shading.palette_origin = jv_palette_origin_value(&planner->palette_origin);
            return start_limit(planner);
        }
        magnify(planner, jv_floatexp(planner->z));
        planner->z = jv_power(planner->z, plan->power) + c;
    }
    return STAGE_CENTER;
}

static Stage start_center(JvPlanner *planner) {
    start_magnifying(planner);
    planner->z = planner->plan.set == JV_SET_JULIA ? jv_complex(planner->plan.center) : 0;
    return STAGE_CENTER;
}

// The traps

static Stage find_traps(JvPlanner *planner) {
    JvTraps *traps = &planner->traps;
    if (!jv_traps_advance(traps))
        return STAGE_TRAPS;
    JvPlan *plan = &planner->plan;
    plan->trap = traps->trap;
    if (traps->has_gate)
        plan->gate = (JvGateDisc){traps->gate.center, traps->gate.radius, &traps->gate};
    plan->shading.passage = traps->passage;
    planner->borrowed |= traps->request.work > planner->trap_work ||
                         (traps->cut_short && traps->request.work < planner->trap_work);
    return start_center(planner);
}

static Stage start_traps(JvPlanner *planner) {
    const JvScene *scene = planner->scene;
    JvTraps *traps = &planner->traps;
    double limit = scene->iterations == JV_AUTO ? JV_MAX_ITERATIONS : scene->iterations;
    planner->trap_work = (long)fmin(JV_MOST_TRAP_WORK, fmax(DRAFT_TRAP_WORK, 16 * limit));
    // The simple kernels cannot jump. Up to their highest limit the tuned kernel does not jump
    // either, so that all kernels give the same counts.
    bool jumps = planner->plan.kernel == JV_KERNEL_TUNED && limit > JV_SIMPLE_KERNEL_LIMIT;
    JvTrapRequest request = {scene->power, jumps,
                             planner->draft ? DRAFT_TRAP_WORK : planner->trap_work};
    // We keep the last traps if a new search would find the same. A draft also keeps better ones.
    const JvTrapRequest *last = &traps->request;
    bool enough = last->work == request.work ||
                  (traps->stage == JV_TRAPS_FOUND &&
                   (last->work < request.work ? !traps->cut_short : planner->draft));
    if (!enough || last->power != request.power || last->jumps != request.jumps ||
        !jv_complex_equal(&traps->c, &scene->c))
        jv_traps_start(traps, &scene->c, &request);
    return find_traps(planner);
}

// The start

// Refuses settings that the user has forced, and that cannot be drawn.
static bool check_forced(const JvPlan *plan, JvError *error) {
    if (plan->kernel != JV_KERNEL_TUNED && plan->iterations > JV_SIMPLE_KERNEL_LIMIT)
        return jv_fail(error, JV_BAD_INPUT,
                       "the %s kernel takes at most %d iterations; the tuned one takes more",
                       jv_kernel_name(plan->kernel), JV_SIMPLE_KERNEL_LIMIT);
    if (plan->arithmetic == JV_ARITHMETIC_FLOAT &&
        plan->bailout > jv_geometry_float_bailout(plan->power))
        return jv_fail(error, JV_BAD_INPUT,
                       "a bailout of %g overflows float at power %d; use 256, or double arithmetic",
                       plan->bailout, plan->power);
    return true;
}

static Stage start(JvPlanner *planner) {
    planner->plan = jv_geometry_plan(planner->scene);
    if (!check_forced(&planner->plan, &planner->refusal))
        return STAGE_DONE;
    return planner->plan.set == JV_SET_JULIA ? start_traps(planner) : start_center(planner);
}

// The state machine

static Stage run_stage(JvPlanner *planner, double deadline) {
    // Once the plan is perturbed, every stage waits for the reference orbits.
    if (planner->perturbed) {
        JvProgress progress =
            jv_references_advance(&planner->references, deadline - jv_seconds(), &planner->refusal);
        if (progress != JV_PROGRESS_DONE)
            return progress == JV_PROGRESS_FAILED ? STAGE_DONE : planner->stage;
    }
    switch (planner->stage) {
    case STAGE_START: return start(planner);
    case STAGE_TRAPS: return find_traps(planner);
    case STAGE_CENTER: return follow_center(planner);
    case STAGE_PERTURBED_CENTER: return follow_perturbed_center(planner);
    case STAGE_LIMIT: return choose_limit(planner, deadline - jv_seconds());
    case STAGE_PRECISION: return check_precision(planner, deadline - jv_seconds());
    case STAGE_ORBITS: return take_orbits(planner);
    case STAGE_DONE: break;
    }
    return STAGE_DONE;
}

JvProgress jv_planner_advance(JvPlanner *planner, double seconds, JvError *error) {
    double deadline = jv_seconds() + seconds;
    while (planner->stage != STAGE_DONE) {
        planner->stage = run_stage(planner, deadline);
        if (planner->stage != STAGE_DONE && jv_seconds() >= deadline)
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
    planner->stage = STAGE_START;
    planner->refusal.status = JV_OK;
    planner->perturbed = planner->borrowed = false;
}

// Only the reference orbits can take so long that their progress is worth showing.
double jv_planner_share(const JvPlanner *planner) {
    if (planner->stage == STAGE_DONE)
        return 1;
    return planner->perturbed ? 0.95 * jv_references_share(&planner->references) : 0;
}

const JvPlan *jv_planner_plan(const JvPlanner *planner) {
    assert(planner->stage == STAGE_DONE);
    return &planner->plan;
}

bool jv_planner_found_dust(const JvPlanner *planner) {
    return planner->plan.set == JV_SET_JULIA && planner->traps.dust && !planner->perturbed &&
           !planner->traps.needs_digits;
}

bool jv_planner_has_jumps(const JvPlanner *planner) {
    return planner->plan.gate.table && planner->plan.gate.table->levels > 0;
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
    if (jv_test_points_open(&planner->test_points, error))
        return planner;
    jv_planner_destroy(planner);
    return nullptr;
}

void jv_planner_destroy(JvPlanner *planner) {
    if (!planner)
        return;
    jv_test_points_close(&planner->test_points);
    jv_references_clear(&planner->references);
    jv_traps_clear(&planner->traps);
    free(planner);
}
