// The scenes that `bench` times when it is given none.
#include "viewer/commands/bench.h"

#include <assert.h>

#include <mpc.h>

#include "common/settings/settings.h"

enum { MOST_LINES = 6 };

static const struct {
    const char *name;
    const char *lines[MOST_LINES];
    int depth; // If it is not 0, the scene shows the centre of a spiral with the radius 10^-depth.
    bool moving;
} SUITE[] = {
    // These sets are thin filaments, so neighbouring pixels need very different numbers of steps.
    {"spirals", .lines = {"c = -0.8+0.156i", "radius = 1", "iterations = 1000"}},
    {"seahorse", .lines = {"c = -0.7436+0.1318i", "radius = 1", "iterations = 10000"}},
    {"elephant", .lines = {"c = 0.2505+0.00002i", "radius = 1.2", "iterations = 10000"}},
    {"spirals-close",
     .lines = {"c = -0.8+0.156i", "center = 0.3+0.1i", "radius = 0.2", "iterations = 5000"}},
    {"whirl-close",
     .lines = {"c = -0.7269+0.1889i", "center = 0.1+0.05i", "radius = 0.4", "iterations = 10000"}},
    // Nearly every pixel escapes at once.
    {"dendrite", .lines = {"c = i", "radius = 1.3", "iterations = 1000"}},
    // These sets have an attracting cycle.
    {"rabbit", .lines = {"c = -0.122561+0.744862i", "radius = 1.2", "iterations = 5000"}},
    {"basilica", .lines = {"c = -1", "radius = 1", "iterations = 5000"}},
    // These sets have a neutral fixed point, so orbits inside settle slowly, or not at all.
    {"siegel",
     .lines = {"c = -0.390540870218-0.586787907347i", "radius = 1.1", "iterations = 5000"}},
    {"cauliflower", .lines = {"c = 0.25", "radius = 1.2", "iterations = 5000"}},
    {"mandelbrot",
     .lines = {"set = mandelbrot", "center = -0.6", "radius = 1.2", "iterations = 5000"}},
    {"cubic", .lines = {"power = 3", "c = -0.15+0.827i", "radius = 1.3", "iterations = 2000"}},
    // These need perturbation. The reference orbits are reused in each frame, unless c moves.
    {"deep-1e-20", .depth = 20},
    {"deep-1e-100", .depth = 100},
    {"deep-1e-1000", .depth = 1000},
    {"deep-moving", .depth = 100, .moving = true},
};

int suite_count(void) {
    return sizeof SUITE / sizeof *SUITE;
}

const char *suite_name(int index) {
    assert(index >= 0 && index < suite_count());
    return SUITE[index].name;
}

bool suite_moves_c(int index) {
    assert(index >= 0 && index < suite_count());
    return SUITE[index].moving;
}

// The default set's spirals wind about the fixed point (1 - sqrt(1 - 4c)) / 2.
static void aim_at_spiral(JvScene *scene, int depth) {
    const long digits = depth + 10L;
    mpc_t z;
    mpc_init2(z, 4 * digits);
    jv_decimal_to_mpfr(mpc_realref(z), &scene->c.re);
    jv_decimal_to_mpfr(mpc_imagref(z), &scene->c.im);
    mpc_mul_2ui(z, z, 2, MPC_RNDNN);
    mpc_ui_sub(z, 1, z, MPC_RNDNN);
    mpc_sqrt(z, z, MPC_RNDNN);
    mpc_ui_sub(z, 1, z, MPC_RNDNN);
    mpc_div_2ui(z, z, 1, MPC_RNDNN);
    jv_decimal_from_mpfr(&scene->center.re, mpc_realref(z), -digits);
    jv_decimal_from_mpfr(&scene->center.im, mpc_imagref(z), -digits);
    mpc_clear(z);
    jv_decimal_from_exponent(&scene->radius, -depth);
}

void suite_apply(int index, JvScene *scene) {
    assert(index >= 0 && index < suite_count());
    if (SUITE[index].depth > 0) {
        aim_at_spiral(scene, SUITE[index].depth);
        if (scene->kernel == JV_KERNEL_AUTO)
            scene->kernel = JV_KERNEL_TUNED;
        return;
    }
    JvError never;
    for (int i = 0; i < MOST_LINES && SUITE[index].lines[i]; i++)
        jv_settings_apply_line(scene, SUITE[index].lines[i], &never);
    if (scene->arithmetic == JV_ARITHMETIC_AUTO)
        scene->arithmetic = JV_ARITHMETIC_FLOAT;
}
