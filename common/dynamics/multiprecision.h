// Numbers with as many digits as a deep view needs, and orbits of z^d + c in such numbers.
// The digits are kept by the MPFR library (real numbers) and the MPC library (complex ones).
#pragma once

#include "common/dynamics/numbers.h"
#include "common/scene/decimal.h"

#include <mpc.h> // After complex.h, so that it declares its functions for C's complex numbers.

// Setting up and converting

// Each takes a list of numbers that ends with nullptr. The first sets them all to 0.
void jv_mpc_open(const mpc_ptr numbers[], long bits);
void jv_mpc_close(const mpc_ptr numbers[]);

void jv_mpc_from_decimal(mpc_t value, const JvComplex *number);
void jv_mpc_to_decimal(JvComplex *number, const mpc_t value, long decimals);
double complex jv_mpc_to_double(const mpc_t value);
double jv_mpc_log2(const mpc_t value); // Returns log2 |value|, which for 0 is minus infinity.

// A FloatExp keeps only the digits of a double, but can be as small as the deepest view.
FloatExp jv_mpc_to_floatexp(const mpc_t value);
FloatExp jv_decimal_to_floatexp(const JvDecimal *x);

// Returns x times `direction`, which is 1 for a real part and I for an imaginary one.
FloatExp jv_mpfr_to_floatexp(const mpfr_t x, double complex direction);

// Returns a - b. Its error is less than 2^place, plus the rounding of a double.
FloatExp jv_floatexp_difference(const JvComplex *a, const JvComplex *b, long place);

// A complex number for long orbits. MPC's functions round correctly, which costs several times as
// much as our own steps on the two parts, and an orbit does not need it.
typedef struct {
    mpfr_t re, im;
} JvPrecise;

void jv_precise_open(JvPrecise *z); // Sets it to 0.
void jv_precise_close(JvPrecise *z);
void jv_precise_set_bits(JvPrecise *z, long bits); // Rounds the value that it has.
void jv_precise_from_decimal(JvPrecise *z, const JvComplex *number);
FloatExp jv_precise_to_floatexp(const JvPrecise *z);

// A precise orbit steps forwards or backwards, and may change its precision at each step.

typedef struct {
    int power;
    const JvComplex *exact_c;
    JvPrecise z, c; // z is the orbit's current point.
    JvPrecise work[3];
} JvPreciseOrbit;

void jv_precise_orbit_open(JvPreciseOrbit *orbit);
void jv_precise_orbit_close(JvPreciseOrbit *orbit);

// The caller sets z afterwards. `c` must last for as long as the orbit takes steps.
void jv_precise_orbit_start(JvPreciseOrbit *orbit, int power, const JvComplex *c, long bits);

// From now on, steps are right to about this many bits, and never to fewer than a double has.
void jv_precise_orbit_set_bits(JvPreciseOrbit *orbit, long bits);

void jv_precise_orbit_forward(JvPreciseOrbit *orbit);

// Moves z to one of its d preimages: the one that is nearest to `hint`.
void jv_precise_orbit_back(JvPreciseOrbit *orbit, double complex hint);

// A checked orbit also keeps a bound on how far rounding has taken it from the true orbit.

typedef struct {
    JvPreciseOrbit precise; // The caller opens and closes it.
    long bits;
    double escape_radius;
    int steps;
    FloatExp z;
    double log_size;  // log2 |z|
    double log_error; // log2 of the bound
} JvCheckedOrbit;

// It takes many more bits than `decimals` needs. `c` must last for as long as the orbit is used.
void jv_checked_orbit_start(JvCheckedOrbit *orbit, int power, const JvComplex *c,
                            const JvComplex *start, long decimals);

void jv_checked_orbit_step(JvCheckedOrbit *orbit);

// Whether rounding may have moved z by a millionth, so that z can no longer be trusted.
bool jv_checked_orbit_is_lost(const JvCheckedOrbit *orbit);

// Whether the true orbit is surely beyond the escape radius.
bool jv_checked_orbit_has_escaped(const JvCheckedOrbit *orbit);

// Returns how many steps of this orbit cost about as much as `short_steps` steps with few digits.
int jv_checked_orbit_affordable_steps(const JvCheckedOrbit *orbit, int short_steps);
