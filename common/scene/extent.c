// Finds how far a scene's set reaches, so that a view or a bailout can take in all of it.
#include <assert.h>
#include <complex.h>
#include <math.h>

#include "common/scene/scene.h"

static bool is_classic_mandelbrot(const JvScene *scene) {
    return scene->set == JV_SET_MANDELBROT && scene->power == 2;
}

double jv_extent_bound(const JvScene *scene) {
    if (scene->set == JV_SET_MANDELBROT)
        return pow(2, 1.0 / (scene->power - 1));
    // |z^d + c| is at least |z|^d - |c|. That is more than |z| when |z| is beyond the root r of
    // r^d - r = |c|. The loop approaches r from above, and each round at least halves the error.
    double size = cabs(jv_complex_to_double(&scene->c)), radius = size + 2;
    for (int round = 0; round < 64; round++)
        radius = pow(radius + size, 1.0 / scene->power);
    return radius;
}

JvPoint jv_extent_center(const JvScene *scene) {
    return (JvPoint){is_classic_mandelbrot(scene) ? -0.7 : 0, 0};
}

static JvPoint extended(JvPoint extent, double complex point) {
    return (JvPoint){fmax(extent.x, fabs(creal(point))), fmax(extent.y, fabs(cimag(point)))};
}

// This uses inverse iteration. Each point has d preimages under z^d + c, and they are nearer to the
// Julia set than the point is. So we start from one point outside the set, and after a few rounds
// its preimages lie all round the set's edge.
static JvPoint julia_extent(const JvScene *scene, double complex turn) {
    // For every power d, the first d^n that reaches ENOUGH_POINTS is at most MOST_POINTS.
    enum { ENOUGH_POINTS = 1000, MOST_POINTS = 4096 };
    int power = scene->power, count = 1;
    double complex c = jv_complex_to_double(&scene->c), next_root = cexp(2 * M_PI * I / power);
    double complex points[MOST_POINTS];
    points[0] = 2 * jv_extent_bound(scene);
    for (; count < ENOUGH_POINTS; count *= power) {
        for (int i = 0; i < count; i++) {
            double complex root = cpow(points[i] - c, 1.0 / power);
            for (int k = 0; k < power; k++) {
                points[k * count + i] = root;
                root *= next_root;
            }
        }
    }
    JvPoint extent = {0, 0};
    for (int i = 0; i < count; i++)
        extent = extended(extent, points[i] * turn);
    return extent;
}

static JvPoint mandelbrot_extent(const JvScene *scene, double complex turn) {
    // The corners of the convex hull, above the real axis. The set is the same below it.
    static const JvPoint HULL[] = {
        {-2, 0}, {-0.23, 1.13}, {-0.01, 1.05}, {0.39, 0.69}, {0.48, 0.35}};
    JvPoint extent = {0, 0};
    for (size_t i = 0; i < sizeof HULL / sizeof *HULL; i++) {
        double complex corner = CMPLX(HULL[i].x - jv_extent_center(scene).x, HULL[i].y);
        extent = extended(extended(extent, corner * turn), conj(corner) * turn);
    }
    return extent;
}

JvPoint jv_extent_in_picture(const JvScene *scene) {
    assert(scene->power >= JV_MIN_POWER && scene->power <= JV_MAX_POWER);
    double complex turn = cexp(I * remainder(scene->rotation, 360) * M_PI / 180);
    if (scene->set == JV_SET_JULIA)
        return julia_extent(scene, turn);
    // The sets of the higher powers are roughly round. Only the tips at power 3 go past 1.3, by 4%.
    return is_classic_mandelbrot(scene) ? mandelbrot_extent(scene, turn) : (JvPoint){1.3, 1.3};
}

// The smooth count assumes that the last step was z^d, with no c. With a bailout this many times
// the set's size, c is at most a ten-thousandth of z^d, so the colours have no visible seams.
constexpr double BAILOUT_MARGIN = 100;

// Only at powers 2 and 3 can c be large enough to need more than the default. The result is at
// most 1e7.
double jv_bailout_automatic(const JvScene *scene) {
    double bound = jv_extent_bound(scene);
    return bound < JV_DEFAULT_BAILOUT ? JV_DEFAULT_BAILOUT
                                      : pow(10, ceil(log10(BAILOUT_MARGIN * bound)));
}

bool jv_bailout_is_chosen(const JvScene *scene) {
    return scene->bailout != JV_DEFAULT_BAILOUT && scene->bailout != jv_bailout_automatic(scene);
}
