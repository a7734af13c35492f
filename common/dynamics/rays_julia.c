// Rays and equipotentials of a Julia set, by iterating backwards from far outside.
//
// The ray of angle t is a preimage of the ray of angle d t, one level further out. Of the d roots,
// the right one is the nearest to the point before.
#include <stdlib.h>

#include "common/dynamics/fixed_points.h"
#include "common/dynamics/precise.h"
#include "common/dynamics/ray_planes.h"
#include "common/scene/angle.h"

// Like jv_nearest_root, but quicker for a square root, as it has no care for infinities.
static double complex root_near(double complex value, int power, double complex hint) {
    if (power != 2 || value == 0)
        return jv_nearest_root(value, power, hint);
    double larger = sqrt((sqrt(jv_norm(value)) + fabs(creal(value))) / 2);
    double smaller = cimag(value) / (2 * larger);
    double complex root = creal(value) >= 0 ? CMPLX(larger, smaller) : CMPLX(smaller, larger);
    return creal(root) * creal(hint) + cimag(root) * cimag(hint) < 0 ? -root : root;
}

// From this potential outwards, `far_point` is right to a millionth.
static double far_potential(int power, double complex c) {
    return log(1000 * fmax(1, cabs(c))) / power + 1;
}

static double complex far_point(int power, double complex c, double potential, double turns) {
    double complex w = cexp(CMPLX(potential, 2 * M_PI * turns));
    return w - c / (power * jv_power(w, power - 1));
}

// Rays

// One of the rays that are wanted, or one that they go to.
typedef struct {
    JvAngle angle;
    int image;   // The strand that it goes to.
    int length;  // In points so far.
    bool broken; // Then `last` is its end.
    double complex last;
    double complex recent[2 * JV_POINTS_PER_LEVEL]; // Point k is at k modulo their number.
} Strand;

typedef struct {
    int power;
    double complex c;
    double outer;   // The potential of each strand's first point.
    double c_index; // Which point of a strand has the potential of c; infinite if that is 0.
    int count;
    Strand strands[]; // The wanted ones first.
} Bundle;

static double complex *point_of(Strand *strand, int index) {
    return &strand->recent[index % (2 * JV_POINTS_PER_LEVEL)];
}

static double potential_of_c(int power, double complex c) {
    double complex z = c;
    for (int level = 0; level < JV_RAY_LEVELS; level++) {
        if (jv_norm(z) > 1e24)
            return log(cabs(z)) / pow(power, level);
        z = jv_power(z, power) + c;
    }
    return 0;
}

// Adds the images, generation by generation. The last generation is given no image but itself:
// what is wrong with that comes one generation nearer at each level, and never arrives.
static void add_images(Bundle *bundle) {
    for (int i = 0, generation = 0, generation_end = bundle->count; i < bundle->count; i++) {
        if (i == generation_end) {
            generation++;
            generation_end = bundle->count;
        }
        JvAngle image = jv_ray_image(bundle->strands[i].angle, bundle->power);
        int k = generation < JV_RAY_LEVELS ? 0 : i;
        while (generation < JV_RAY_LEVELS && k < bundle->count &&
               !jv_angle_equal(bundle->strands[k].angle, image))
            k++;
        if (k == bundle->count)
            bundle->strands[bundle->count++] = (Strand){.angle = image};
        bundle->strands[i].image = k;
    }
}

// Whether the line from a to b goes through c, or all but.
static bool passes_through(double complex a, double complex b, double complex c) {
    return fabs(carg(jv_times(a - c, conj(b - c)))) > 0.99 * M_PI || a == c || b == c;
}

static void extend(Bundle *bundle, Strand *strand) {
    Strand *image = &bundle->strands[strand->image];
    int power = bundle->power, source = strand->length - JV_POINTS_PER_LEVEL;
    if (source < 0) {
        double potential =
            bundle->outer * pow(power, -(double)strand->length / JV_POINTS_PER_LEVEL);
        strand->last = far_point(power, bundle->c, potential,
                                 (double)strand->angle.numerator / strand->angle.denominator);
    } else if (source > bundle->c_index && source - 1 <= bundle->c_index && source > 0 &&
               passes_through(*point_of(image, source - 1), *point_of(image, source), bundle->c)) {
        strand->last = 0;
        strand->broken = true;
    } else {
        strand->broken = image->broken && source == image->length - 1;
        strand->last = root_near(*point_of(image, source) - bundle->c, power, strand->last);
    }
    *point_of(strand, strand->length++) = strand->last;
}

static void extend_by_a_level(Bundle *bundle, JvRays *rays) {
    for (int point = 0; point < JV_POINTS_PER_LEVEL; point++) {
        for (int i = 0; i < bundle->count; i++) {
            Strand *strand = &bundle->strands[i];
            if (strand->broken)
                continue;
            extend(bundle, strand);
            if (i < rays->count)
                jv_ray_finish(&rays->rays[i], strand->broken ? JV_RAY_BREAKS : JV_RAY_UNFINISHED,
                              strand->last);
        }
    }
}

// Newton's method, from z. It fails if the cycle attracts, since no ray lands on such a one.
static bool find_periodic_point(const Bundle *bundle, double complex *z, int period) {
    double complex slope = 1, move = 1;
    for (int round = 0; round < 64 && jv_norm(move) > 1e-28; round++) {
        double complex w = *z;
        slope = 1;
        for (int n = 0; n < period; n++) {
            slope = jv_times(slope, bundle->power * jv_power(w, bundle->power - 1));
            w = jv_power(w, bundle->power) + bundle->c;
        }
        move = w == *z ? 0 : (w - *z) / (1 - slope);
        *z += move;
    }
    return jv_norm(move) < 1e-10 && cabs(slope) > 1 - 1e-4;
}

// Newton's method is poor at a parabolic fixed point, which draws rays in from afar.
static bool find_parabolic_point(const JvFixedPoint *weakest, double complex *z, int period) {
    bool found = jv_norm(jv_power(weakest->multiplier, period) - 1) < 1e-14;
    if (found && cabs(*z - weakest->point) < 0.05)
        *z = weakest->point;
    return *z == weakest->point && found;
}

// The end of the periodic strand that this one goes to, pulled back along the way.
static bool find_landing(const Bundle *bundle, const JvFixedPoint *weakest, int index, int period,
                         int preperiod, double complex *z) {
    double complex ends[JV_RAY_LEVELS + 1] = {0};
    const Strand *strand = &bundle->strands[index];
    for (int n = 0; n < preperiod; n++) {
        ends[n] = strand->last;
        strand = &bundle->strands[strand->image];
    }
    *z = strand->last;
    bool found = find_periodic_point(bundle, z, period);
    found |= find_parabolic_point(weakest, z, period);
    for (int n = preperiod - 1; n >= 0; n--) {
        bool at_c = jv_norm(*z - bundle->c) < 1e-29; // There, a root would magnify the rounding.
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): 0 <= preperiod < JV_RAY_LEVELS.
        *z = at_c ? 0 : root_near(*z - bundle->c, bundle->power, ends[n]);
    }
    return found && !strand->broken;
}

static void land(const Bundle *bundle, JvRays *rays, const JvFixedPoint *weakest) {
    for (int i = 0; i < rays->count; i++) {
        JvRay *ray = &rays->rays[i];
        if (ray->end != JV_RAY_UNFINISHED)
            continue;
        int preperiod = 0, period = jv_ray_period(ray->angle, bundle->power, &preperiod);
        double complex z = 0;
        if (period > 0 && find_landing(bundle, weakest, i, period, preperiod, &z) &&
            jv_ray_may_land_at(ray, period, z))
            jv_ray_finish(ray, JV_RAY_LANDS, z);
        else if (jv_ray_last_move(ray, 8) < 1e-12)
            ray->end = JV_RAY_LANDS;
    }
}

static bool has_settled(const JvRays *rays, double resolution) {
    for (int i = 0; i < rays->count; i++)
        if (rays->rays[i].end == JV_RAY_UNFINISHED &&
            jv_ray_last_move(&rays->rays[i], 2) >= resolution / 2)
            return false;
    return true;
}

void jv_julia_rays(JvRays *rays, int power, double complex c, double resolution) {
    size_t most_strands = (size_t)rays->count * (JV_RAY_LEVELS + 1);
    Bundle *bundle = malloc(sizeof *bundle + most_strands * sizeof(Strand));
    if (!bundle)
        return;
    *bundle = (Bundle){
        .power = power, .c = c, .outer = power * far_potential(power, c), .count = rays->count};
    bundle->c_index =
        JV_POINTS_PER_LEVEL * log(bundle->outer / potential_of_c(power, c)) / log(power);
    for (int i = 0; i < rays->count; i++)
        bundle->strands[i] = (Strand){.angle = rays->rays[i].angle};
    add_images(bundle);
    for (int level = 0; level < JV_RAY_LEVELS && (level == 0 || !has_settled(rays, resolution));
         level++)
        extend_by_a_level(bundle, rays);
    JvFixedPoint fixed[JV_MAX_POWER];
    jv_fixed_points(fixed, power, c);
    land(bundle, rays, &fixed[0]);
    free(bundle);
}

// Equipotentials

enum { FIRST_POINTS = 64, LEAST_LOOP_POINTS = JV_EQUIPOTENTIAL_POINTS / JV_EQUIPOTENTIAL_LOOPS };

// The preimage of a loop is d arcs, alike but for a turn. They join up if the loop goes round c.
static bool pull_back_loop(JvEquipotential *to, const double complex *loop, int length, int stride,
                           int power, double complex c) {
    int count = length / stride;
    if (count < LEAST_LOOP_POINTS)
        return false;
    double complex *arc = &to->points[to->starts[to->loops]];
    double complex z = 1;
    for (int k = 0; k < count; k++)
        arc[k] = z = root_near(loop[k * length / count] - c, power, z);
    double complex gap = jv_times(root_near(loop[0] - c, power, z), conj(arc[0]));
    bool joined = fabs(carg(gap)) > M_PI / power;
    double complex turn = cexp(2 * M_PI * I / power);
    for (int k = count; k < power * count; k++)
        arc[k] = jv_times(arc[k - count], turn);
    for (int i = 0; i < (joined ? 1 : power); i++, to->loops++)
        to->starts[to->loops + 1] = to->starts[to->loops] + (joined ? power * count : count);
    return true;
}

static void pull_back(JvEquipotential *curve, int power, double complex c, int most_points) {
    JvEquipotential from = *curve;
    int stride = (power * from.starts[from.loops] + most_points - 1) / most_points;
    curve->loops = 0;
    for (int i = 0; i < from.loops; i++) {
        if (!pull_back_loop(curve, &from.points[from.starts[i]],
                            from.starts[i + 1] - from.starts[i], stride, power, c)) {
            curve->loops = 0;
            return;
        }
    }
}

void jv_julia_equipotential(JvEquipotential *curve, int power, double complex c, double potential) {
    int levels = (int)ceil(log(far_potential(power, c) / potential) / log(power));
    curve->loops = 1;
    curve->starts[0] = 0;
    curve->starts[1] = FIRST_POINTS;
    for (int k = 0; k < FIRST_POINTS; k++)
        curve->points[k] =
            far_point(power, c, potential * pow(power, levels), (double)k / FIRST_POINTS);
    for (int level = levels - 1; level >= 0; level--) {
        bool smooth = level > 0 && potential * pow(power, level) > 0.4 && curve->loops == 1;
        pull_back(curve, power, c, smooth ? FIRST_POINTS * power : JV_EQUIPOTENTIAL_POINTS);
    }
}
