// Tests of rays, equipotentials and orbits.
#include "common/dynamics/numbers.h"
#include "common/dynamics/orbit.h"
#include "common/dynamics/rays.h"
#include "common/scene/decimal.h"
#include "tests/support/drawing.h"
#include "tests/support/unit.h"

static JvRays rays;

static void rays_end_at_the_known_points(void **state) {
    (void)state;
    const struct {
        const char *settings;
        JvRayEnd end;
        double complex point;
    } cases[] = {
        {"c = basilica; rays = 1/3 2/3", JV_RAY_LANDS, -0.6180339887},
        {"c = rabbit; rays = 1/7 2/7 4/7", JV_RAY_LANDS, -0.2763376236 + 0.4797279843 * I},
        {"c = i; rays = 1/6", JV_RAY_LANDS, I},
        {"c = i; rays = 0", JV_RAY_LANDS, (1 + csqrt(1 - 4 * I)) / 2},
        {"c = 0.25; rays = 0", JV_RAY_LANDS, 0.5},
        {"c = -0.75; rays = 1/3 2/3", JV_RAY_LANDS, -0.5},
        {"c = -2; rays = 1/5 4/5", JV_RAY_LANDS, 2 * cos(2 * M_PI / 5)},
        {"power = 7; c = 0; rays = 3/70", JV_RAY_LANDS, cexp(2 * M_PI * I * 3 / 70)},
        {"c = 1; rays = 0 1/2", JV_RAY_BREAKS, 0},
        {"c = 1; rays = 1/4", JV_RAY_BREAKS, I},
        {"set = mandelbrot; rays = 1/3 2/3", JV_RAY_LANDS, -0.75},
        {"set = mandelbrot; rays = 3/7 4/7", JV_RAY_LANDS, -1.75},
        {"set = mandelbrot; rays = 2/5 3/5", JV_RAY_LANDS, -1.25},
        {"set = mandelbrot; rays = 1/7 2/7", JV_RAY_LANDS, -0.125 + sqrt(27) / 8 * I},
        {"set = mandelbrot; rays = 1/6", JV_RAY_LANDS, I},
        {"set = mandelbrot; power = 3; rays = 0", JV_RAY_LANDS, 2 / sqrt(27)},
        {"set = mandelbrot; power = 8; rays = 1/2", JV_RAY_LANDS, -pow(2, 1.0 / 7)},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_SCENE(scene);
        scene_from(&scene, cases[i].settings);
        jv_rays_trace(&rays, &scene, 0.002);
        for (const JvRay *ray = rays.rays; ray < rays.rays + scene.rays.count; ray++)
            if (ray->end != cases[i].end ||
                !(cabs(ray->points[ray->count - 1] - cases[i].point) < 1e-9))
                fail_msg("%s", cases[i].settings);
    }
}

// By iterating forwards.
static double potential_at(const JvScene *scene, double complex z) {
    double complex c = scene->set == JV_SET_JULIA ? jv_complex_to_double(&scene->c) : z;
    int n = 0;
    for (; cabs(z) < 1e12 && n < 100; n++)
        z = jv_power(z, scene->power) + c;
    return log(cabs(z)) / pow(scene->power, n);
}

static void equipotentials_have_their_potentials_and_no_gaps(void **state) {
    (void)state;
    static JvEquipotential curves[JV_EQUIPOTENTIALS];
    for (int trial = 0; trial < 14; trial++) {
        JV_LOCAL_SCENE(scene);
        scene_from(&scene, "c = -0.1+0.6i");
        scene.set = (JvSet)(trial % 2);
        scene.power = 2 + trial / 2;
        jv_equipotentials_trace(curves, &scene);
        for (int i = 0; i < JV_EQUIPOTENTIALS; i++) {
            assert_int_equal(curves[i].loops, 1);
            for (int k = 0, count = curves[i].starts[1]; k < count; k++) {
                assert_true(fabs(potential_at(&scene, curves[i].points[k]) / ldexp(0.5, -i) - 1) <
                            1e-4);
                assert_true(cabs(curves[i].points[k] - curves[i].points[(k + 1) % count]) < 0.2);
            }
        }
    }
    JV_LOCAL_SCENE(dust); // The potential of 0 is 0.2037.
    scene_from(&dust, "c = 1");
    jv_equipotentials_trace(curves, &dust);
    assert_int_equal(curves[2].loops, 2);
    assert_int_equal(curves[3].loops, 4);
}

static JvOrbit orbit_of(const char *settings) {
    JV_LOCAL_SCENE(scene);
    JvError error;
    scene_from(&scene, settings);
    JvTracer *tracer = jv_tracer_create(&error);
    do
        jv_tracer_start(tracer, &scene, &scene.point);
    while (!jv_tracer_advance(tracer, 0));
    JvOrbit orbit = *jv_tracer_orbit(tracer);
    jv_tracer_destroy(tracer);
    return orbit;
}

static void an_orbit_has_its_values_and_its_fate(void **state) {
    (void)state;
    JvOrbit orbit = orbit_of("set = mandelbrot; point = 1");
    assert_true(orbit.values[0] == 0 && orbit.values[3] == 5 && orbit.values[4] == 26);
    assert_string_equal(jv_orbit_sentence(&orbit).text, "It escapes after 3 steps.");
    orbit = orbit_of("c = 1; point = 3");
    assert_string_equal(jv_orbit_sentence(&orbit).text, "It starts beyond the escape radius.");
    orbit = orbit_of("c = rabbit; point = 0.1");
    assert_true(orbit.fate == JV_ORBIT_ATTRACTED && orbit.period == 3 &&
                orbit.count == JV_ORBIT_LENGTH);
    orbit = orbit_of("c = i; point = 0");
    assert_true(orbit.fate == JV_ORBIT_REPEATS && orbit.period == 2 && orbit.steps == 2);
    assert_int_equal(orbit_of("c = 0; point = 0.6+0.8i").fate, JV_ORBIT_UNDECIDED);
}

static void an_orbit_is_placed_in_a_deep_and_turned_view(void **state) {
    (void)state;
    // The cycle through -i has the multiplier 4 + 4i.
    JvOrbit orbit =
        orbit_of("c = i; center = -i; radius = 1e-500; rotation = 90; point = 1e-501-i");
    assert_true(hypot(orbit.places[0].x, orbit.places[0].y - 0.1) < 1e-12);
    assert_true(hypot(orbit.places[2].x + 0.4, orbit.places[2].y - 0.4) < 1e-12);
    assert_true(isfinite(orbit.places[1].x) && fabs(orbit.places[1].x) > 1e6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_end_at_the_known_points),
        cmocka_unit_test(equipotentials_have_their_potentials_and_no_gaps),
        cmocka_unit_test(an_orbit_has_its_values_and_its_fate),
        cmocka_unit_test(an_orbit_is_placed_in_a_deep_and_turned_view),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
