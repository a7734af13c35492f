// The simple kernels: book, textbook and unrolled. Each draws one pixel in each lane, from start to
// end. The back end says which pixel that is: see cuda/kernels.cu and common/cpu/entry.h. The
// fourth version of the kernel is in tuned.h.
#pragma once

#include "common/kernel/shade.h"

JV_INLINE void shade_simple(const KernelParams *params, Variant variant, PixelIndex pixel,
                            Orbit orbit);

#if !PERTURBED

#ifndef VECTOR_BYTES // These two are plain C, for one lane.

// What the shading needs of an orbit: z is z_n.
JV_INLINE Orbit orbit_ended(Complex z, Complex derivative, Ints n) {
    Orbit orbit = orbit_none();
    orbit.z = z;
    orbit.derivative = derivative;
    orbit.n = n;
    return orbit;
}

// ---- Version 1: book
//
// The kernel of CUDA by Example, for any view. It rounds as the book does, so that it can draw the
// book's picture exactly.
JV_INLINE void book_pixel(const KernelParams *params, Variant variant, PixelIndex pixel) {
    // The book works out its grid exactly and then rounds it, so here that is done in double.
    const JvGrid *grid = &params->grid;
    Complex uv = pixel_coordinates(params, variant, pixel);
    double u = uv.re;
    double v = uv.im;
    Complex point = {(Real)(grid->center.re + (u * grid->step.re - v * grid->step.im)),
                     (Real)(grid->center.im + (u * grid->step.im + v * grid->step.re))};

    Complex z = variant.mandelbrot ? complex_zero() : point;
    Complex c = variant.mandelbrot ? point : complex_constant(params->c);
    Complex derivative = {variant.mandelbrot ? 0 : params->line_width, 0};
    int power = params_power(params, variant);
    int n = 0;
    while (within_bailout(params, z) && n < params->limit) {
        if (params_wants_derivative(params, variant))
            derivative =
                step_derivative(power, z, derivative, variant.mandelbrot ? params->line_width : 0);
        z = power == 2 ? step_book(z, c) : step(power, z, c);
        n++;
    }

    shade_simple(params, variant, pixel, orbit_ended(z, derivative, n));
}

// ---- Version 2: textbook
//
// The same loop, in fused multiply-adds. Its new idea is in the launch: neighbouring pixels are
// drawn side by side, by the threads of a warp or by all the cores.
JV_INLINE void textbook_pixel(const KernelParams *params, Variant variant, PixelIndex pixel) {
    // The pixel is z_0 in the Julia plane, and c in the Mandelbrot plane.
    Complex point = pixel_point(params, variant, pixel);
    Complex z = variant.mandelbrot ? complex_zero() : point;
    Complex c = variant.mandelbrot ? point : complex_constant(params->c);

    // A colouring that shows distances also needs to know how fast z changes with the pixel.
    Complex derivative = {variant.mandelbrot ? 0 : params->line_width, 0};

    // Iterate z -> z^power + c, until z escapes or the limit is reached. A block may stick out of
    // the tile, and its threads that are outside take no steps.
    int power = params_power(params, variant);
    int n = 0;
    bool on_tile = pixel_is_on_tile(params, pixel);
    while (on_tile && within_bailout(params, z) && n < params->limit) {
        if (params_wants_derivative(params, variant))
            derivative =
                step_derivative(power, z, derivative, variant.mandelbrot ? params->line_width : 0);
        z = step(power, z, c);
        n++;
    }

    // Turn n and z into a colour, and store it.
    shade_simple(params, variant, pixel, orbit_ended(z, derivative, n));
}

#endif

// ---- Version 3: unrolled
//
// Half of the textbook loop is its test. So take many unchecked steps for each test, and then go
// back over the last few to find where the orbit escaped.
JV_INLINE void unrolled_pixel(const KernelParams *params, Variant variant, PixelIndex pixel) {
    Orbit orbit = orbit_start(params, variant, pixel);
    Mask live = pixel_is_on_tile(params, pixel);
    orbits_first_steps(params, variant, &orbit, &live, 1, false, 0);
    if (lanes_go_on(live)) {
        for (Mask going = live; lanes_go_on(live & going);)
            orbits_advance(params, variant, &orbit, &going, 1, false);
        orbits_resolve(params, variant, &orbit, &live, 1, false);
    }
    shade_simple(params, variant, pixel, orbit);
}

#else

// ---- With perturbation
//
// Perturbation has to test every step, and is in no textbook, so its three versions are one.
JV_INLINE void perturbed_pixel(const KernelParams *params, Variant variant, PixelIndex pixel) {
    Orbit orbit = orbit_start(params, variant, pixel);
    Mask live = pixel_is_on_tile(params, pixel);
    for (Mask going = lanes_all(false);;) {
        live =
            (live & going) | orbit_resolve(params, variant, &orbit, live & lanes_not(going), false);
        if (!lanes_go_on(live))
            break;
        // The fast path leaves a lane alone if its exponent is not 0. Mark the finished lanes so.
        orbit.exponent = lanes_select_ints(live, orbit.exponent, ints(1));
        orbits_fast_path(params, variant, &orbit, &going, 1, false);
    }
    shade_simple(params, variant, pixel, orbit);
}

#define book_pixel perturbed_pixel
#define textbook_pixel perturbed_pixel
#define unrolled_pixel perturbed_pixel

#endif

// ---- The shading that they share

// Follows a pixel's orbit as the tuned kernel does, but without its queues.
JV_INLINE BoundedOrbit follow_with_shortcuts(const KernelParams *params, Variant variant,
                                             PixelIndex pixel, Mask lanes) {
    Orbit orbit = orbit_start(params, variant, pixel);
    Mask live = lanes;
    orbits_first_steps(params, variant, &orbit, &live, 1, true, 0);
    while (lanes_go_on(live)) {
        Orbit ahead = orbit;
        Mask going;
        orbits_advance(params, variant, &ahead, &going, 1, true);
        Mask stopped = live & lanes_not(going);
        Mask resumed = stopped;
        if (lanes_go_on(stopped)) {
            orbits_resolve(params, variant, &ahead, &resumed, 1, true);
            resumed = orbit_examine(params, variant, &ahead, stopped, resumed);
        }
        JV_UNROLL for (int f = 0; f < ORBIT_FIELDS; f++) {
            orbit_set_field(
                &orbit, f, lanes_select_ints(live, orbit_field(&ahead, f), orbit_field(&orbit, f)));
        }
        live = (live & going) | resumed;
    }
    return bounded_orbit_of(orbit, lanes);
}

JV_OUTLINE_ON_CPU BoundedOrbit follow_with_shortcuts_outlined(const KernelParams *__restrict params,
                                                              Variant variant, PixelIndex pixel,
                                                              Mask lanes) {
    if (JV_ON_GPU)
        return follow_with_shortcuts(params, variant, pixel, lanes);
    if (!variant.square || !(variant.mandelbrot || variant.trap))
        return follow_with_shortcuts(params, variant_general(variant.mandelbrot), pixel, lanes);
    return variant.mandelbrot ? follow_with_shortcuts(params, variant_square(true), pixel, lanes)
                              : follow_with_shortcuts(params, variant_square(false), pixel, lanes);
}

// Shades the pixel and stores the result. The simple kernels take no shortcuts. So an orbit that
// has not escaped has not been proved to be inside, and has passed the trap without noticing it. If
// the result depends on either, the orbit is followed again with shortcuts, so that every version
// of the kernel draws the same picture.
JV_INLINE void shade_simple(const KernelParams *params, Variant variant, PixelIndex pixel,
                            Orbit orbit) {
    Mask lanes = pixel_is_on_tile(params, pixel);
    orbit.element = pixel_element(pixel);
    counters_add(params, variant, &orbit, ints(0), lanes);
    bool missed_trap =
        params_has_trap(params, variant) && (!PERTURBED || params_has_gate(params, variant));
    bool wanted = !params_counts(params, variant) && params->tile.output != JV_OUTPUT_STEPS &&
                  (!params->outlasting_is_inside || (missed_trap && !params->stores_numbers));
    Mask bounded = lanes & lanes_not(orbit_has_escaped(params, orbit));
    if (wanted && lanes_go_on(bounded)) {
        BoundedOrbit again = follow_with_shortcuts_outlined(params, variant, pixel, bounded);
        Ints proved =
            lanes_select_ints(again.proved == 0, ints(params->outlasting_is_inside), again.proved);
        orbit.z = complex_select(bounded, again.z, orbit.z);
        orbit.n = lanes_select_ints(bounded, again.n, orbit.n);
        orbit.proved = lanes_select_ints(bounded, proved, orbit.proved);
    }
    shade_and_store(params, variant, &orbit, &lanes, &bounded, 1);
}

// ---- The peak kernel
//
// It does nothing but fused multiply-adds. `bench` compares the other kernels with its speed.

enum {
    PEAK_CHAINS = 12, // Independent of each other, to fill the pipelines.
    PEAK_ROUNDS = 4096,
    PEAK_OPERATIONS = PEAK_CHAINS * PEAK_ROUNDS, // In each lane.
};

// The caller must use the result, and the compiler must not know x.
JV_INLINE Reals peak_work(Reals x) {
    Reals chains[PEAK_CHAINS];
    JV_UNROLL for (int k = 0; k < PEAK_CHAINS; k++) chains[k] = x + (Real)k;
    for (int round = 0; round < PEAK_ROUNDS; round += 16) {
        JV_UNROLL for (int i = 0; i < 16; i++) {
            JV_UNROLL for (int k = 0; k < PEAK_CHAINS; k++) chains[k] = lanes_fma(chains[k], x, x);
        }
    }
    JV_UNROLL for (int k = 0; k < PEAK_CHAINS; k++) x += chains[k];
    return x;
}
