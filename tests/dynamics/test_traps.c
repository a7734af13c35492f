// No orbit escapes from a trap, by plain iteration in long double.
#include "common/dynamics/traps.h"
#include "tests/support/drawing.h"
#include "tests/support/random_scene.h"
#include "tests/support/unit.h"

static JvTraps traps;

static double complex find_traps(int power, double complex c, long work) {
    JV_LOCAL_SCENE(scene);
    scene_from(&scene, "");
    scene_change(&scene, "c = %.30f%+.30fi", creal(c), cimag(c));
    jv_traps_start(&traps, &scene.c, &(JvTrapRequest){power, true, work});
    while (!jv_traps_advance(&traps))
        assert_true(traps.stage != JV_TRAPS_FOUND);
    return c;
}

static bool escapes(int power, double complex c, double complex start, int steps) {
    long double x = creal(start), y = cimag(start);
    for (int n = 0; n < steps && x * x + y * y <= 4; n++) {
        long double re = x, im = y;
        for (int k = 1; k < power; k++) {
            long double next = re * x - im * y;
            im = re * y + im * x;
            re = next;
        }
        x = re + creal(c);
        y = im + cimag(c);
    }
    return !(x * x + y * y <= 4);
}

// The orbit of 0 is followed only briefly, so that the margin has much to do.
static void a_siegel_discs_trap_stops_short_of_its_rim(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        double complex multiplier = random_direction(&seed);
        double complex c = find_traps(2, multiplier / 2 - multiplier * multiplier / 4, 2000);
        if (traps.has_gate)
            continue; // That trap is not a disc of the z plane.
        double complex center = jv_complex(traps.trap.center), z = c, nearest = 0;
        assert_true(cabs(center - multiplier / 2) < 1e-12);
        for (int n = 0; n < 1000000; n++, z = z * z + c)
            nearest = jv_norm(z - center) < jv_norm(nearest - center) ? z : nearest;
        assert_true(traps.trap.radius < cabs(nearest - center));
        assert_true(traps.trap.radius > 0.5 * cabs(nearest - center));
    }
}

static void no_orbit_escapes_from_a_petal_but_some_do_between_them(void **state) {
    (void)state;
    const int roots[][3] = {{2, 0, 1}, {2, 1, 2}, {2, 1, 3}, {2, 3, 8}, {3, 1, 2}, {6, 2, 5}};
    uint64_t seed = 4;
    for (int i = 0; i < COUNT(roots); i++) {
        int power = roots[i][0];
        double complex c = find_traps(power, bulb_c(power, roots[i][1], roots[i][2], 0), 1 << 16);
        assert_true(traps.has_gate && traps.gate.petals == roots[i][2]);
        int trapped = 0, escaped = 0;
        for (int k = 0; k < 400; k++) {
            // These are about the strip that orbits leave by.
            double complex time =
                CMPLX(random_between(&seed, -300, -30), 300 * pow(random_between(&seed, -1, 1), 5));
            double complex z = jv_gate_z(&traps.gate, 1 / time);
            bool held = jv_traps_hold(&traps, z), free = escapes(power, c, z, 5000);
            assert_false(held && free);
            trapped += held;
            escaped += free;
        }
        assert_true(trapped > 40 && escaped > 0);
    }
}

// From 1/4 + e, 0 takes about pi / sqrt(e) steps to get out, and from -3/4 + ei about pi / e.
static void dust_is_found_through_the_slowest_passage(void **state) {
    (void)state;
    find_traps(2, 0.25 + 0x1p-50, JV_MOST_TRAP_WORK);
    assert_true(traps.dust && traps.trap.period == 0);
    assert_true(fabs(traps.passage.steps - M_PI * 0x1p25) < 5);
    find_traps(2, -0.75 + 0x1p-27 * I, JV_MOST_TRAP_WORK);
    assert_true(traps.dust && fabs(traps.passage.steps - M_PI * 0x1p27) < 5);
}

static void the_sensitivity_adds_up_the_errors_of_all_steps(void **) {
    find_traps(2, 1, JV_MOST_TRAP_WORK); // 1, 2 and then 5, which has escaped.
    assert_true(traps.sensitivity == 1 + 1.0 / 2);
    find_traps(2, -1, JV_MOST_TRAP_WORK); // -1 and 0, with the multiplier 0.
    assert_true(fabs(traps.sensitivity - (1 + 1.0 / 2)) < 1e-6);
    find_traps(2, 0.21, JV_MOST_TRAP_WORK); // The fixed point 0.3, with the multiplier 0.6.
    assert_true(fabs(traps.sensitivity - 1 / (1 - 0.6)) < 1e-6);
    assert_true(fabs(traps.slowest_cycle + 1 / log(0.6)) < 1e-6);
    find_traps(2, 0.25, JV_MOST_TRAP_WORK);
    assert_true(traps.sensitivity > 1e9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_siegel_discs_trap_stops_short_of_its_rim),
        cmocka_unit_test(no_orbit_escapes_from_a_petal_but_some_do_between_them),
        cmocka_unit_test(dust_is_found_through_the_slowest_passage),
        cmocka_unit_test(the_sensitivity_adds_up_the_errors_of_all_steps),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
