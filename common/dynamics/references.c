// Works out the reference orbits for perturbation.
//
// We follow an orbit together with a tiny disc about its start. A rounding error does no harm if it
// is far smaller than that disc has become, so the orbit needs fewer digits as it magnifies the
// view. Once the disc covers 0, every pixel is about as far from the orbit as it is from 0. All
// pixels can then rebase without loss, and the orbit ends.
#include "common/dynamics/references.h"

#include <stdlib.h>

#include "common/platform/platform.h"

enum {
    DISC_BITS = 12,  // The disc is 2^this times smaller than the view. A draft may zoom that far.
    GUARD_BITS = 40, // Rounding is 2^this times smaller than the disc.
    OFFSET_BITS = 5, // A draft's centre may be 2^this radii away.
    PIXEL_BITS = 20, // No pixel is 2^this times smaller than its distance from the orbit.
    VIEW_BITS = 6,   // What an orbit proves holds for the pixels within 2^this radii.
    MOST_PASSAGE_STEPS = 1 << 23,
    DRAFT_STEPS = 1 << 15, // How long a draft's orbit goes on once it stops magnifying the view.
};

void jv_references_init(JvReferences *references) {
    jv_precise_orbit_open(&references->current.precise);
}

void jv_references_clear(JvReferences *references) {
    jv_scene_clear(&references->scene);
    jv_precise_orbit_close(&references->current.precise);
    jv_components_close(&references->components);
    free((void *)references->tables.points);
    free((void *)references->tables.floatexp_points);
    free((void *)references->tables.bla_steps);
    free((void *)references->tables.precise_points);
}

static bool is_julia(const JvReferences *references) {
    return references->scene.set == JV_SET_JULIA;
}

// Returns the array with its new size. If memory is short, returns it unchanged and clears
// `enough`.
static void *grown(const void *array, size_t bytes, bool *enough) {
    void *larger = realloc((void *)array, bytes);
    *enough = *enough && larger;
    return larger ? larger : (void *)array;
}

static bool has_gate(const JvReferences *references) {
    return references->traps && references->traps->has_gate;
}

static bool make_room(JvReferences *references, int index, JvError *error) {
    if (index < references->capacity &&
        (references->tables.precise_points || !has_gate(references)))
        return true;
    if (index >= JV_MOST_REFERENCE_POINTS)
        return jv_fail(error, JV_BAD_INPUT,
                       "this view needs an orbit of more than %d steps, which is too long for "
                       "memory; use fewer iterations",
                       JV_MOST_REFERENCE_POINTS);
    size_t capacity = (size_t)fmin(2.0 * index + 4096, JV_MOST_REFERENCE_POINTS);
    JvOrbitTables *tables = &references->tables;
    bool enough = true;
    tables->points = grown(tables->points, capacity * sizeof *tables->points, &enough);
    tables->floatexp_points =
        grown(tables->floatexp_points, capacity * sizeof *tables->floatexp_points, &enough);
    tables->bla_steps = grown(tables->bla_steps, capacity * sizeof *tables->bla_steps, &enough);
    if (has_gate(references) || tables->precise_points)
        tables->precise_points =
            grown(tables->precise_points, capacity * sizeof *tables->precise_points, &enough);
    if (!enough)
        return jv_fail(error, JV_BAD_INPUT,
                       "there is not enough memory for an orbit of %d steps; use fewer iterations",
                       index);
    references->capacity = (int)capacity;
    return true;
}

static long bits_for(const JvReferences *references) {
    const JvGrowingOrbit *orbit = &references->current;
    // Inside the set the disc shrinks for ever, but by then nothing depends on it.
    double log_size = fmax(orbit->disc.log_size, references->scene.power * orbit->log_start);
    return GUARD_BITS + (long)ceil(fmax(0, -log_size));
}

// Starts an orbit whose points go into the tables from index `first` on.
static void start_orbit(JvReferences *references, JvOrbitRange *range, int first,
                        double log_start) {
    const JvScene *scene = &references->scene;
    JvGrowingOrbit *orbit = &references->current;
    bool julia = is_julia(references);
    orbit->range = range;
    *range = (JvOrbitRange){first, first - 1, first, INT32_MIN, 0};
    orbit->log_start = fmin(log_start, -DISC_BITS);
    orbit->disc = jv_magnification_start(
        scene->set, scene->power,
        floatexp_of(exp2(log_start - floor(log_start)), 0, (int)floor(log_start)));
    orbit->bla_steps = (JvBlaBuilder){.power = scene->power, .mandelbrot = !julia};
    orbit->log_margin = INFINITY;
    orbit->attraction = jv_attraction_start(scene->power);
    JvPreciseOrbit *precise = &orbit->precise;
    jv_precise_orbit_start(precise, scene->power, julia ? &scene->c : &scene->center,
                           GUARD_BITS - (long)orbit->log_start);
    bool from_center = julia && range == &references->tables.center;
    mpfr_set_zero(precise->z.re, 1);
    mpfr_set_zero(precise->z.im, 1);
    if (from_center)
        jv_precise_from_decimal(&precise->z, &scene->center);
    references->growing = true;
}

void jv_references_start(JvReferences *references, const JvScene *scene, const JvTraps *traps,
                         double bailout, bool draft) {
    assert(!traps || scene->set == JV_SET_JULIA);

    jv_scene_copy(&references->scene, scene);
    references->traps = traps;
    references->bailout = bailout;
    references->draft = draft;
    references->rough = draft && traps && traps->cut_short;
    references->log_rebase = 0;
    references->version++;
    references->gated = has_gate(references);
    references->tables.component_count = 0;
    jv_components_close(&references->components);
    memset(references->tables.periods, 0, sizeof references->tables.periods);
    double log_radius = jv_floatexp_log2(jv_decimal_to_floatexp(&scene->radius));
    references->log_reach = log_radius - DISC_BITS;
    start_orbit(references, &references->tables.center, 0, references->log_reach);
}

// Returns whether a cycle attracts the orbit. A view of the Mandelbrot plane must also keep well
// clear of 0, or else its size says too little about its pixels.
static bool watch_for_attraction(JvReferences *references, int steps, double log_z) {
    JvGrowingOrbit *orbit = &references->current;
    double log_view = orbit->disc.log_size + DISC_BITS + VIEW_BITS;
    bool attracted = is_julia(references)
                         ? jv_attraction_of_point(&orbit->attraction, log_z)
                         : jv_attraction_of_view(&orbit->attraction, &references->tables, steps,
                                                 log_z, log_view) &&
                               orbit->log_margin > DISC_BITS + VIEW_BITS;
    return attracted && steps > 2 * JV_CUT_MARGIN;
}

// Returns how many steps an orbit goes on after it has stopped magnifying the view. A view that is
// too small to jump through a gate has to get through by BLA steps, so its orbit is longer by a few
// passages.
static double extra_steps(const JvReferences *references) {
    if (references->draft)
        return DRAFT_STEPS;
    const JvTraps *traps = references->traps;
    if (!traps || !traps->has_gate || traps->resonance.passage >= MOST_PASSAGE_STEPS ||
        references->current.range != &references->tables.center)
        return JV_MOST_MOVES;
    return JV_MOST_MOVES + fmin(4 * traps->resonance.passage, MOST_PASSAGE_STEPS);
}

// On `auto` an orbit is long enough when it has long stopped magnifying the view, or fills its
// share of the tables.
static bool is_long_enough(const JvReferences *references, int steps) {
    const JvGrowingOrbit *orbit = &references->current;
    if (references->scene.iterations != JV_AUTO)
        return steps > references->scene.iterations + JV_CUT_MARGIN;
    bool another_follows = is_julia(references) && orbit->range == &references->tables.center;
    return orbit->range->last + 1 >= JV_MOST_REFERENCE_POINTS / 4 * (another_follows ? 3 : 4) ||
           (jv_magnification_has_stalled(&orbit->disc) &&
            steps - orbit->disc.milestone_steps > JV_CUT_MARGIN + extra_steps(references));
}

typedef enum {
    GOES_ON,
    ENDS,         // Every pixel can rebase here without loss.
    IS_CUT,       // It is long enough. Pixels that get this far stop.
    IS_ATTRACTED, // Pixels that get this far, and are near enough, are inside.
    REPEATS,      // It has become periodic, and pixels go round its last periods again.
} Outcome;

// Looks at the orbit's newest point, and decides whether the orbit goes on.
static Outcome examine_point(JvReferences *references, FloatExp z) {
    JvGrowingOrbit *orbit = &references->current;
    int steps = orbit->range->last - orbit->range->first;
    bool of_julia_center = is_julia(references) && orbit->range == &references->tables.center;
    double log_z = jv_floatexp_log2(z);
    if (of_julia_center)
        references->log_rebase =
            fmin(references->log_rebase, fmax(log_z - PIXEL_BITS, orbit->disc.log_size - 4));
    else if (steps == 0)
        return GOES_ON; // An orbit from 0 needs a step for rebased pixels to take.

    double complex plain = jv_floatexp_in(z, 0);
    bool attracted = watch_for_attraction(references, steps, log_z);
    if (jv_norm(plain) > references->bailout * references->bailout ||
        log_z < orbit->disc.log_size ||
        (references->traps && jv_traps_hold(references->traps, plain)))
        return ENDS;

    // If the view has covered 0, but the smaller disc does not soon do so, the orbit ends at the
    // point where the view did.
    if (log_z - orbit->disc.log_size < orbit->log_margin - 1) {
        orbit->log_margin = log_z - orbit->disc.log_size;
        orbit->nearest = orbit->range->last;
    }
    bool of_center = orbit->range == &references->tables.center;
    if (of_center && orbit->log_margin < DISC_BITS &&
        steps > orbit->nearest + orbit->nearest / 8 + 1024) {
        orbit->range->last = orbit->nearest;
        references->log_reach += orbit->log_margin;
        return ENDS;
    }
    if (attracted)
        return IS_ATTRACTED;
    orbit->range->repeat =
        is_julia(references) ? 0
                             : jv_attraction_repeat(&orbit->attraction, &references->tables, steps);
    if (orbit->range->repeat > 0)
        return REPEATS;
    return is_long_enough(references, steps) ? IS_CUT : GOES_ON;
}

static void finish_orbit(JvReferences *references, Outcome outcome) {
    JvOrbitTables *tables = &references->tables;
    bool of_center = references->current.range == &tables->center;
    JvOrbitRange *range = references->current.range;
    range->stop = outcome == ENDS ? range->last + 1 : range->last - JV_CUT_MARGIN;
    // In the Mandelbrot plane the whole view is attracted. In a Julia plane only the pixels that
    // keep close to the orbit are.
    if (outcome == IS_ATTRACTED)
        range->inside_below =
            is_julia(references)
                ? (int)(references->scene.power * references->current.attraction.log_nearest) -
                      PIXEL_BITS
                : INT32_MAX;
    references->rough |=
        outcome == IS_CUT && references->draft && references->scene.iterations == JV_AUTO;
    // If the orbit ends because the view has covered 0, a small copy of the set is in the view.
    if (!is_julia(references) && outcome == ENDS && references->current.log_margin < DISC_BITS)
        jv_attraction_list_period(tables, range->last);
    if (outcome != IS_ATTRACTED && !is_julia(references) && references->scene.iterations == JV_AUTO)
        jv_components_start(&references->components, &references->scene, tables);
    references->growing = false;
    if (!is_julia(references))
        tables->critical = tables->center;
    else if (of_center)
        start_orbit(references, &tables->critical, tables->center.last + 1, references->log_rebase);
}

// The kernels test for escape in float. If the bailout circle cuts a view that is still too small
// for float to resolve, they miss an escape. That matters at the fixed point 2 of c = -2, because
// an orbit stays there for long, and each such step makes the count one too high.
static bool grazes_bailout(const JvReferences *references, double complex z) {
    const double unresolved = 0x1p-21, log_small = -16;
    const JvGrowingOrbit *orbit = &references->current;
    double log_view = orbit->disc.log_size + DISC_BITS + 1;
    if (orbit->range != &references->tables.center || log_view > log_small ||
        references->bailout > 2 + unresolved)
        return false;
    if (is_julia(references) && cabs(z) <= exp2(log_view)) // The next step takes it all round c.
        return cabs(jv_complex_to_double(&references->scene.c) + 2) <= exp2(2 * log_view);
    if (fabs(cabs(z) - references->bailout) > unresolved)
        return false;
    // How far the orbit's newest point is inside the bailout circle, with all its digits.
    const JvPrecise *point = &orbit->precise.z;
    mpfr_t gap;
    mpfr_init2(gap, mpfr_get_prec(point->re));
    mpfr_hypot(gap, point->re, point->im, MPFR_RNDN);
    mpfr_d_sub(gap, references->bailout, gap, MPFR_RNDN);
    bool grazes = mpfr_sgn(gap) <= 0 || jv_decimal_log2_of_mpfr(gap) < log_view;
    mpfr_clear(gap);
    return grazes;
}

static bool add_point(JvReferences *references, JvError *error) {
    JvGrowingOrbit *orbit = &references->current;
    JvOrbitTables *tables = &references->tables;
    int m = orbit->range->last + 1;
    if (!make_room(references, m, error))
        return false;
    if (m > orbit->range->first) {
        FloatExp before = orbit->z;
        if (m - 1 > orbit->range->first)
            jv_bla_add(&orbit->bla_steps, (JvBlaStep *)tables->bla_steps, m - 1, before);
        jv_magnification_step(&orbit->disc, before);
        jv_precise_orbit_set_bits(&orbit->precise, bits_for(references));
        jv_precise_orbit_forward(&orbit->precise);
    }
    orbit->z = jv_precise_to_floatexp(&orbit->precise.z);
    double complex plain = jv_floatexp_in(orbit->z, 0);
    ((JvFloatPair *)tables->points)[m] = (JvFloatPair){(float)creal(plain), (float)cimag(plain)};
    ((JvFloatExp *)tables->floatexp_points)[m] = jv_floatexp_to_float(orbit->z);
    if (has_gate(references))
        ((JvPair *)tables->precise_points)[m] = jv_pair(plain);
    orbit->range->last = m;
    if (grazes_bailout(references, plain))
        return jv_fail(error, JV_BAD_INPUT,
                       "this deep view lies across the edge where orbits pass a bailout of 2; "
                       "give it a larger bailout, such as 256");
    Outcome outcome = examine_point(references, orbit->z);
    if (outcome != GOES_ON)
        finish_orbit(references, outcome);
    return true;
}

JvProgress jv_references_advance(JvReferences *references, double seconds, JvError *error) {
    assert(references->version > 0);
    double deadline = jv_seconds() + seconds;
    for (int points = 1; references->growing || references->components.open; points++) {
        if (!references->growing)
            jv_components_step(&references->components, &references->tables);
        else if (!add_point(references, error))
            return JV_PROGRESS_FAILED;
        if (points % 16 == 0 && jv_seconds() >= deadline)
            break;
    }
    return references->growing || references->components.open ? JV_PROGRESS_MORE : JV_PROGRESS_DONE;
}

// The cost of a step goes with the square of its digits, and the digits fall at an even rate.
double jv_references_share(const JvReferences *references) {
    const JvGrowingOrbit *orbit = &references->current;
    if (!references->growing || orbit->range != &references->tables.center)
        return 1;
    return 1 - pow(fmin(1, orbit->disc.log_record / orbit->log_start), 3);
}

static bool same_dynamics(const JvReferences *references, const JvScene *scene) {
    const JvScene *own = &references->scene;
    return references->version > 0 && own->set == scene->set && own->power == scene->power &&
           own->bailout == scene->bailout && references->gated == has_gate(references) &&
           (own->set != JV_SET_JULIA || jv_complex_equal(&own->c, &scene->c));
}

bool jv_references_match(const JvReferences *references, const JvScene *scene) {
    const JvScene *own = &references->scene;
    return same_dynamics(references, scene) && !references->rough && own->kernel == scene->kernel &&
           own->iterations == scene->iterations && jv_complex_equal(&own->center, &scene->center) &&
           jv_decimal_equal(&own->radius, &scene->radius);
}

bool jv_references_suit_draft(const JvReferences *references, const JvScene *scene,
                              FloatExp *offset) {
    if (!same_dynamics(references, scene))
        return false;
    FloatExp radius = jv_decimal_to_floatexp(&scene->radius);
    *offset = jv_floatexp_difference(&scene->center, &references->scene.center,
                                     radius.exponent - GUARD_BITS);
    return jv_floatexp_log2(radius) >= references->log_reach &&
           offset->exponent < radius.exponent + OFFSET_BITS;
}
