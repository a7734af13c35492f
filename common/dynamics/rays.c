// Traces external rays and equipotentials.
//
// Far out, z^d + c is nearly z^d, and the point of potential g on the ray of angle t is nearly e^(g
// + 2 pi i t). The function multiplies both g and t by d. A level is a factor of d in g.
#include "common/dynamics/rays.h"

#include <stdlib.h>

#include "common/dynamics/cycles.h"
#include "common/dynamics/newton.h"

enum {
    POINTS_PER_LEVEL = 8,
    LEVELS = JV_RAY_POINTS / POINTS_PER_LEVEL - 1,
    FAN = 24, // The function takes the rays of this even fan to one another.
};

static JvAngle angle_image(JvAngle angle, int power) {
    return jv_angle_of((int64_t)angle.numerator * power, angle.denominator);
}

// Returns the period that an angle has after `*preperiod` steps, or 0 if the two add up to more
// than LEVELS.
static int angle_period(JvAngle angle, int power, int *preperiod) {
    // The denominator shrinks until the angle is periodic.
    *preperiod = 0;
    for (; angle_image(angle, power).denominator != angle.denominator; ++*preperiod)
        angle = angle_image(angle, power);
    JvAngle image = angle;
    for (int period = 1; *preperiod + period <= LEVELS; period++) {
        image = angle_image(image, power);
        if (jv_angle_equal(image, angle))
            return period;
    }
    return 0;
}

// Returns how far the ray went in its last `levels` levels, or in all of them if it has fewer.
static double last_move(const JvRay *ray, int levels) {
    assert(ray->count > 0 && ray->count <= JV_RAY_POINTS);
    int earlier = int_max(0, ray->count - 1 - levels * POINTS_PER_LEVEL);
    return sqrt(jv_norm(ray->points[ray->count - 1] - ray->points[earlier]));
}

static bool may_land_at(const JvRay *ray, int period, double complex point) {
    // The slowest rays are those to parabolic points. They stop about as far from their ends as all
    // their levels would take them at their last speed.
    double reach = 4.0 * LEVELS * last_move(ray, period);
    return cabs(point - ray->points[ray->count - 1]) < reach + 1e-9;
}

static void add_point(JvRay *ray, JvRayEnd end, double complex point) {
    assert(ray->count < JV_RAY_POINTS);
    ray->end = end;
    ray->points[ray->count++] = point;
}

// The Julia plane
//
// We iterate backwards from far outside. The ray of angle t is a preimage of the ray of angle d t,
// one level further out. Of the d roots, the right one is the nearest to the point before.

// From this potential outwards, `far_point` is right to a millionth.
static double far_potential(int power, double complex c) {
    return log(1000 * fmax(1, cabs(c))) / power + 1;
}

static double complex far_point(int power, double complex c, double potential, double turns) {
    double complex w = cexp(CMPLX(potential, 2 * M_PI * turns));
    return w - c / (power * jv_power(w, power - 1));
}

// The inner end of a ray that is wanted, or of one that the function takes such a ray to.
typedef struct {
    JvAngle angle;
    int image;   // The index of the ray that the function takes it to.
    int length;  // In points so far.
    bool broken; // Then `last` is its end.
    double complex last;
    double complex recent[2 * POINTS_PER_LEVEL]; // Point k is at k modulo their number.
} RayTip;

typedef struct {
    int power;
    double complex c;
    double outer;   // The potential of each ray's first point.
    double c_index; // Which point of a ray has the potential of c; infinite if that is 0.
    int count;
    RayTip tips[]; // The wanted ones first.
} RayFamily;

static double complex *point_of(RayTip *tip, int index) {
    return &tip->recent[index % (2 * POINTS_PER_LEVEL)];
}

static double potential_of_c(int power, double complex c) {
    double complex z = c;
    for (int level = 0; level < LEVELS; level++) {
        if (jv_norm(z) > 1e24)
            return log(cabs(z)) / pow(power, level);
        z = jv_power(z, power) + c;
    }
    return 0;
}

// Adds the images of the rays, generation by generation. A ray of the last generation is given
// itself as its image. That is wrong, but the error comes only one generation nearer at each level,
// and so never reaches the wanted rays.
static void add_images(RayFamily *family) {
    for (int i = 0, generation = 0, generation_end = family->count; i < family->count; i++) {
        if (i == generation_end) {
            generation++;
            generation_end = family->count;
        }
        JvAngle image = angle_image(family->tips[i].angle, family->power);
        int k = generation < LEVELS ? 0 : i;
        while (generation < LEVELS && k < family->count &&
               !jv_angle_equal(family->tips[k].angle, image))
            k++;
        if (k == family->count)
            family->tips[family->count++] = (RayTip){.angle = image};
        family->tips[i].image = k;
    }
}

// Whether the line from a to b goes through c, or very nearly.
static bool passes_through(double complex a, double complex b, double complex c) {
    return fabs(carg(jv_times(a - c, conj(b - c)))) > 0.99 * M_PI || a == c || b == c;
}

static void extend(RayFamily *family, RayTip *tip) {
    RayTip *image = &family->tips[tip->image];
    int power = family->power, source = tip->length - POINTS_PER_LEVEL;
    if (source < 0) {
        double potential = family->outer * pow(power, -(double)tip->length / POINTS_PER_LEVEL);
        tip->last = far_point(power, family->c, potential,
                              (double)tip->angle.numerator / tip->angle.denominator);
    } else if (source > family->c_index && source - 1 <= family->c_index && source > 0 &&
               passes_through(*point_of(image, source - 1), *point_of(image, source), family->c)) {
        tip->last = 0;
        tip->broken = true;
    } else {
        tip->broken = image->broken && source == image->length - 1;
        tip->last = jv_nearest_root_quickly(*point_of(image, source) - family->c, power, tip->last);
    }
    *point_of(tip, tip->length++) = tip->last;
}

static void extend_by_a_level(RayFamily *family, JvRays *rays) {
    for (int point = 0; point < POINTS_PER_LEVEL; point++) {
        for (int i = 0; i < family->count; i++) {
            RayTip *tip = &family->tips[i];
            if (tip->broken)
                continue;
            extend(family, tip);
            if (i < rays->count)
                add_point(&rays->rays[i], tip->broken ? JV_RAY_BREAKS : JV_RAY_UNFINISHED,
                          tip->last);
        }
    }
}

// Runs Newton's method from z. It fails if the cycle attracts, since no ray lands on such a cycle.
static bool find_periodic_point(const RayFamily *family, double complex *z, int period) {
    double complex derivative = 1, move = 1;
    for (int round = 0; round < 64 && jv_norm(move) > 1e-28; round++) {
        double complex w = *z;
        derivative = 1;
        for (int n = 0; n < period; n++) {
            derivative = jv_times(derivative, family->power * jv_power(w, family->power - 1));
            w = jv_power(w, family->power) + family->c;
        }
        move = w == *z ? 0 : (w - *z) / (1 - derivative);
        *z += move;
    }
    return jv_norm(move) < 1e-10 && cabs(derivative) > 1 - 1e-4;
}

// Finds the end of the periodic ray that this one goes to, and pulls it back to this ray.
static bool find_landing(const RayFamily *family, const JvFixedPoint *weakest, int index,
                         int period, int preperiod, double complex *z) {
    double complex ends[LEVELS + 1] = {0};
    const RayTip *tip = &family->tips[index];
    for (int n = 0; n < preperiod; n++) {
        ends[n] = tip->last;
        tip = &family->tips[tip->image];
    }
    *z = tip->last;
    bool found = find_periodic_point(family, z, period);
    // Newton's method is poor at a parabolic fixed point, which draws rays in from afar.
    if (jv_norm(jv_power(weakest->multiplier, period) - 1) < 1e-14 &&
        cabs(*z - weakest->point) < 0.05) {
        *z = weakest->point;
        found = true;
    }
    for (int n = preperiod - 1; n >= 0; n--) {
        bool at_c = jv_norm(*z - family->c) < 1e-29; // There, a root would magnify the rounding.
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): 0 <= preperiod < LEVELS.
        *z = at_c ? 0 : jv_nearest_root_quickly(*z - family->c, family->power, ends[n]);
    }
    return found && !tip->broken;
}

static void land(const RayFamily *family, JvRays *rays, const JvFixedPoint *weakest) {
    for (int i = 0; i < rays->count; i++) {
        JvRay *ray = &rays->rays[i];
        if (ray->end != JV_RAY_UNFINISHED)
            continue;
        int preperiod = 0, period = angle_period(ray->angle, family->power, &preperiod);
        double complex z = 0;
        if (period > 0 && find_landing(family, weakest, i, period, preperiod, &z) &&
            may_land_at(ray, period, z))
            add_point(ray, JV_RAY_LANDS, z);
        else if (last_move(ray, 8) < 1e-12)
            ray->end = JV_RAY_LANDS;
    }
}

static bool has_settled(const JvRays *rays, double resolution) {
    for (int i = 0; i < rays->count; i++)
        if (rays->rays[i].end == JV_RAY_UNFINISHED &&
            last_move(&rays->rays[i], 2) >= resolution / 2)
            return false;
    return true;
}

static void trace_julia_rays(JvRays *rays, int power, double complex c, double resolution) {
    size_t most_tips = (size_t)rays->count * (LEVELS + 1);
    RayFamily *family = malloc(sizeof *family + most_tips * sizeof(RayTip));
    if (!family)
        return;
    *family = (RayFamily){
        .power = power, .c = c, .outer = power * far_potential(power, c), .count = rays->count};
    family->c_index = POINTS_PER_LEVEL * log(family->outer / potential_of_c(power, c)) / log(power);
    for (int i = 0; i < rays->count; i++)
        family->tips[i] = (RayTip){.angle = rays->rays[i].angle};
    add_images(family);
    for (int level = 0; level < LEVELS && (level == 0 || !has_settled(rays, resolution)); level++)
        extend_by_a_level(family, rays);
    JvFixedPoint fixed[JV_MAX_POWER];
    jv_fixed_points(fixed, power, c);
    land(family, rays, &fixed[0]);
    free(family);
}

enum { FIRST_POINTS = 64, LEAST_LOOP_POINTS = JV_EQUIPOTENTIAL_POINTS / JV_EQUIPOTENTIAL_LOOPS };

// The preimage of a loop is d arcs, which differ only by a turn. They join up if the loop goes
// round c.
static bool pull_back_loop(JvEquipotential *to, const double complex *loop, int length, int stride,
                           int power, double complex c) {
    int count = length / stride;
    if (count < LEAST_LOOP_POINTS)
        return false;
    double complex *arc = &to->points[to->starts[to->loops]];
    double complex z = 1;
    for (int k = 0; k < count; k++)
        arc[k] = z = jv_nearest_root_quickly(loop[k * length / count] - c, power, z);
    double complex gap = jv_times(jv_nearest_root_quickly(loop[0] - c, power, z), conj(arc[0]));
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
        int length = from.starts[i + 1] - from.starts[i];
        if (!pull_back_loop(curve, &from.points[from.starts[i]], length, stride, power, c)) {
            curve->loops = 0;
            return;
        }
    }
}

static void trace_julia_equipotential(JvEquipotential *curve, int power, double complex c,
                                      double potential) {
    int levels = (int)ceil(log(far_potential(power, c) / potential) / log(power));
    *curve = (JvEquipotential){.loops = 1, .starts = {0, FIRST_POINTS}};
    for (int k = 0; k < FIRST_POINTS; k++)
        curve->points[k] =
            far_point(power, c, potential * pow(power, levels), (double)k / FIRST_POINTS);
    for (int level = levels - 1; level >= 0; level--) {
        bool smooth = level > 0 && potential * pow(power, level) > 0.4 && curve->loops == 1;
        pull_back(curve, power, c, smooth ? FIRST_POINTS * power : JV_EQUIPOTENTIAL_POINTS);
    }
}

// The Mandelbrot plane
//
// c has the potential g and the angle t if its own orbit, after n steps, is far out with the
// potential d^n g and the angle d^n t. Newton's method finds such a c, and each point is the first
// guess for the next.

constexpr double FAR_POTENTIAL = 8;

// Returns where c is after `steps` steps, and the derivative of that by c.
static double complex iterate(int power, double complex c, int steps, double complex *derivative) {
    double complex z = c;
    *derivative = 1;
    for (int n = 0; n < steps; n++) {
        *derivative = jv_times(*derivative, power * jv_power(z, power - 1)) + 1;
        z = jv_power(z, power) + c;
    }
    return z;
}

// Moves c until its orbit has this potential and angle after `steps` steps. Far out, log z is
// linear in log c.
static bool solve_for_c(double complex *c, int power, int steps, double potential, double turns) {
    double complex inverse = cexp(-CMPLX(potential, 2 * M_PI * turns)), guess = *c;
    for (int round = 0; round < 16; round++) {
        double complex derivative = 0, z = iterate(power, guess, steps, &derivative);
        double complex residual = clog(jv_times(z, inverse));
        guess *= cexp(-residual * z / (derivative * guess));
        if (jv_norm(residual) < 1e-6) {
            *c = guess;
            return true;
        }
    }
    return false;
}

// Goes inwards until a double can no longer tell the points apart.
static void trace_inwards(JvRay *ray, int power) {
    JvAngle angle = ray->angle;
    double complex c = 1;
    for (int level = 0; level < LEVELS; level++, angle = angle_image(angle, power)) {
        for (int k = 0; k < POINTS_PER_LEVEL; k++) {
            double potential = FAR_POTENTIAL * pow(power, 1 - (double)k / POINTS_PER_LEVEL);
            double turns = (double)angle.numerator / angle.denominator;
            if (level == 0)
                c = cexp(CMPLX(potential, 2 * M_PI * turns));
            else if (!solve_for_c(&c, power, level, potential, turns))
                return;
            ray->points[ray->count++] = c;
        }
    }
}

// A preperiodic ray lands where the orbit of c has the angle's preperiod and period.
static void land_preperiodic(JvRay *ray, int power, int preperiod, int period) {
    double complex c = ray->points[ray->count - 1];
    for (int round = 0; round < 32; round++) {
        double complex first_derivative, again_derivative;
        double complex first = iterate(power, c, preperiod, &first_derivative);
        double complex again = iterate(power, c, preperiod + period, &again_derivative);
        double complex move = (again - first) / (again_derivative - first_derivative);
        c -= move;
        if (jv_norm(move) < 1e-26) {
            if (may_land_at(ray, period, c))
                add_point(ray, JV_RAY_LANDS, c);
            return;
        }
    }
}

// Returns the c near `near` at which a cycle of this period is parabolic, with `petals` petals.
static double complex parabolic_near(JvNewton *newton, double complex near, int period,
                                     int petals) {
    // Just outside such a c, the orbit of 0 lingers at the cycle for about half of its time.
    JvFixedPoint start[JV_MAX_POWER] = {{0}};
    double complex unused = 0;
    if (period == 1)
        jv_fixed_points(start, newton->power, near);
    else
        start[0].point =
            iterate(newton->power, near, period * int_max(1, LEVELS / 2 / period) - 1, &unused);
    if (!isfinite(jv_norm(start[0].point)))
        return INFINITY;
    mpc_set_dc(newton->point, start[0].point, MPC_RNDNN);
    mpc_set_dc(newton->c, near, MPC_RNDNN);
    jv_newton_start(newton, JV_GOAL_CYCLE, period);
    if (!jv_newton_solve(newton))
        return INFINITY;
    double turns = carg(jv_mpc_to_double(newton->multiplier)) / (2 * M_PI) + 1;
    JvAngle rotation = jv_angle_of(llround(turns * petals), petals);
    jv_newton_want_rotation(newton, rotation);
    jv_newton_start(newton, JV_GOAL_MULTIPLIER, period);
    return rotation.denominator == petals && jv_newton_solve(newton) ? jv_mpc_to_double(newton->c)
                                                                     : INFINITY;
}

// A periodic ray lands where a cycle is parabolic, and its period times its petals is the ray's.
static void land_periodic(JvRay *ray, int power, int period) {
    enum { LEAST_PERIODS_TRACED = 6 }; // With fewer, the ray may be nearer to another's end.
    if (ray->count < LEAST_PERIODS_TRACED * period * POINTS_PER_LEVEL)
        return;
    double complex last = ray->points[ray->count - 1], best = INFINITY;
    JvNewton newton;
    jv_newton_open(&newton, power, 16);
    for (int cycle = 1; cycle <= period; cycle++) {
        double complex c =
            period % cycle ? INFINITY : parabolic_near(&newton, last, cycle, period / cycle);
        // The same point is found again, and less well, with a multiple of its cycle's period.
        if (cabs(c - last) < 0.999 * cabs(best - last))
            best = c;
    }
    jv_newton_close(&newton);
    if (may_land_at(ray, period, best))
        add_point(ray, JV_RAY_LANDS, best);
}

static void trace_mandelbrot_ray(JvRay *ray, int power) {
    trace_inwards(ray, power);
    int preperiod = 0, period = angle_period(ray->angle, power, &preperiod);
    if (period > 0 && preperiod > 0)
        land_preperiodic(ray, power, preperiod, period);
    else if (period > 0)
        land_periodic(ray, power, period);
    if (last_move(ray, 8) < 1e-10)
        ray->end = JV_RAY_LANDS;
}

static void trace_mandelbrot_equipotential(JvEquipotential *curve, int power, double potential) {
    enum { POINTS = JV_EQUIPOTENTIAL_POINTS, STEPS_PER_TURN = 16 };
    int levels = (int)ceil(log(FAR_POTENTIAL / potential) / log(power));
    double turns = pow(power, levels); // How many the far point makes, while c makes one.
    JvRay zero = {.angle = {0, 1}};
    trace_inwards(&zero, power);
    double complex c =
        zero.points[lround(POINTS_PER_LEVEL * (1 + log(FAR_POTENTIAL / potential) / log(power)))];
    int stride = (int)ceil(STEPS_PER_TURN * turns / POINTS);
    *curve = (JvEquipotential){.loops = 1, .starts = {0, POINTS}};
    for (int k = 0; k < POINTS * stride; k++) {
        if (!solve_for_c(&c, power, levels, potential * turns, turns * k / (POINTS * stride)))
            curve->loops = 0;
        curve->points[k / stride] = c;
    }
}

// Both planes

void jv_rays_trace(JvRays *rays, const JvScene *scene, double resolution) {
    assert(resolution >= 0);
    const JvAngles *named = &scene->rays;
    rays->count = named->count > 0 ? named->count : FAN;
    for (int i = 0; i < rays->count; i++) {
        JvRay *ray = &rays->rays[i];
        ray->angle = named->count > 0 ? named->angles[i] : jv_angle_of(i, FAN);
        ray->end = JV_RAY_UNFINISHED;
        ray->count = 0;
        if (scene->set == JV_SET_MANDELBROT)
            trace_mandelbrot_ray(ray, scene->power);
    }
    if (scene->set == JV_SET_JULIA)
        trace_julia_rays(rays, scene->power, jv_complex_to_double(&scene->c), resolution);
}

void jv_equipotentials_trace(JvEquipotential curves[JV_EQUIPOTENTIALS], const JvScene *scene) {
    double complex c = jv_complex_to_double(&scene->c);
    for (int i = 0; i < JV_EQUIPOTENTIALS; i++) {
        if (scene->set == JV_SET_JULIA)
            trace_julia_equipotential(&curves[i], scene->power, c, ldexp(0.5, -i));
        else
            trace_mandelbrot_equipotential(&curves[i], scene->power, ldexp(0.5, -i));
    }
}
