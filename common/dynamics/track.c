// Follows an orbit, and the disc about it in which the true orbit must be.
#include "common/dynamics/track.h"

#include "common/scene/complex.h"

enum { SPARE_BITS = 180, LOG2_OF_LOST = -20 };

// Reads the walker's z, and allows for the rounding of the operations that made it.
static void measure(JvTrack *track) {
    track->z = jv_walker_point(&track->walker);
    track->log_size = jv_floatexp_log2(track->z);
    double log_largest = fmax(track->log_size, log2(track->escape_radius));
    track->log_error = jv_log2_sum(track->log_error, log_largest + 6 - (double)track->bits);
}

void jv_track_start(JvTrack *track, int power, const JvComplex *c, const JvComplex *start,
                    long decimals) {
    track->bits = SPARE_BITS + (long)(log2(10) * (double)decimals);
    track->escape_radius = jv_escape_radius(jv_complex_to_double(c));
    track->steps = 0;
    track->log_error = -INFINITY;
    jv_walker_start(&track->walker, power, c, track->bits);
    jv_decimal_to_mpfr(track->walker.z.re, &start->re);
    jv_decimal_to_mpfr(track->walker.z.im, &start->im);
    measure(track);
}

void jv_track_step(JvTrack *track) {
    // On the disc of radius e about z, the slope is at most d (|z| + e)^(d-1).
    int power = track->walker.power;
    track->log_error += log2(power) + (power - 1) * jv_log2_sum(track->log_size, track->log_error);
    jv_walker_forward(&track->walker);
    track->steps++;
    measure(track);
}

bool jv_track_is_lost(const JvTrack *track) {
    return track->log_error > LOG2_OF_LOST + fmax(0, track->log_size);
}

bool jv_track_has_escaped(const JvTrack *track) {
    // The margin is for the rounding of the logarithms.
    return track->log_size > jv_log2_sum(log2(track->escape_radius), track->log_error) + 1e-14;
}

int jv_track_affordable_steps(const JvTrack *track, int short_steps) {
    // Up to this many bits, a product costs little more than the calls about it.
    const double short_bits = 4000;
    return (int)(short_steps / fmax(1, pow((double)track->bits / short_bits, 1.5)));
}

double jv_escape_radius(double complex c) {
    return fmax(2, cabs(c));
}

int jv_exact_period(int power, const JvComplex *c, const JvComplex *start, int *steps) {
    // Within 2 of 0. From farther out nothing comes back, unless c is large.
    enum { WHOLE_POINTS = 13 };
    if (jv_complex_decimals(c) > 0 || jv_complex_decimals(start) > 0)
        return 0;
    double complex orbit[WHOLE_POINTS + 1] = {jv_complex_to_double(start)};
    double complex added = jv_complex_to_double(c);
    for (int n = 1; n <= WHOLE_POINTS && cabs(orbit[n - 1]) < 64; n++) {
        orbit[n] = jv_power(orbit[n - 1], power) + added;
        for (*steps = 0; *steps < n; ++*steps)
            if (orbit[*steps] == orbit[n])
                return n - *steps;
    }
    return 0;
}
