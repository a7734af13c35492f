// Sets up numbers with many digits, converts them, and iterates z^d + c in them.
#include "common/dynamics/multiprecision.h"

enum {
    WORD_BITS = 64,
    WHOLE_BITS = 32,    // No coordinate has more bits than this before its point.
    ROUGH_BITS = 45,    // A root that is found in double is right to at least this many bits.
    SPARE_BITS = 180,   // A checked orbit has this many more bits than its decimals need.
    LOG2_OF_LOST = -20, // A checked orbit is lost once its error may be 2^this.
};

// Setting up and converting

void jv_mpc_open(const mpc_ptr numbers[], long bits) {
    assert(bits >= MPFR_PREC_MIN);
    for (int i = 0; numbers[i]; i++) {
        mpc_init2(numbers[i], bits);
        mpc_set_ui(numbers[i], 0, MPC_RNDNN);
    }
}

void jv_mpc_close(const mpc_ptr numbers[]) {
    for (int i = 0; numbers[i]; i++)
        mpc_clear(numbers[i]);
}

void jv_precise_open(JvPrecise *z) {
    mpfr_inits2(WORD_BITS, z->re, z->im, (mpfr_ptr) nullptr);
    mpfr_set_zero(z->re, 1);
    mpfr_set_zero(z->im, 1);
}

void jv_precise_close(JvPrecise *z) {
    mpfr_clears(z->re, z->im, (mpfr_ptr) nullptr);
}

void jv_precise_set_bits(JvPrecise *z, long bits) {
    mpfr_prec_round(z->re, bits, MPFR_RNDN);
    mpfr_prec_round(z->im, bits, MPFR_RNDN);
}

void jv_precise_from_decimal(JvPrecise *z, const JvComplex *number) {
    jv_decimal_to_mpfr(z->re, &number->re);
    jv_decimal_to_mpfr(z->im, &number->im);
}

void jv_mpc_from_decimal(mpc_t value, const JvComplex *number) {
    jv_decimal_to_mpfr(mpc_realref(value), &number->re);
    jv_decimal_to_mpfr(mpc_imagref(value), &number->im);
}

void jv_mpc_to_decimal(JvComplex *number, const mpc_t value, long decimals) {
    jv_decimal_from_mpfr(&number->re, mpc_realref(value), -decimals);
    jv_decimal_from_mpfr(&number->im, mpc_imagref(value), -decimals);
}

double complex jv_mpc_to_double(const mpc_t value) {
    return CMPLX(mpfr_get_d(mpc_realref(value), MPFR_RNDN),
                 mpfr_get_d(mpc_imagref(value), MPFR_RNDN));
}

double jv_mpc_log2(const mpc_t value) {
    if (mpc_cmp_si(value, 0) == 0)
        return -INFINITY;
    return jv_floatexp_log2(jv_mpc_to_floatexp(value));
}

FloatExp jv_mpfr_to_floatexp(const mpfr_t x, double complex direction) {
    long exponent = 0;
    double complex value = direction * mpfr_get_d_2exp(&exponent, x, MPFR_RNDN);
    return floatexp_of(creal(value), cimag(value), (int)exponent);
}

static FloatExp floatexp_from_parts(const mpfr_t re, const mpfr_t im) {
    return floatexp_add(jv_mpfr_to_floatexp(re, 1), jv_mpfr_to_floatexp(im, I));
}

FloatExp jv_mpc_to_floatexp(const mpc_t value) {
    return floatexp_from_parts(mpc_realref(value), mpc_imagref(value));
}

FloatExp jv_precise_to_floatexp(const JvPrecise *z) {
    return floatexp_from_parts(z->re, z->im);
}

FloatExp jv_decimal_to_floatexp(const JvDecimal *x) {
    JV_LOCAL_MPFR(value, x, MANTISSA_BITS + 1);
    return jv_mpfr_to_floatexp(value, 1);
}

FloatExp jv_floatexp_difference(const JvComplex *a, const JvComplex *b, long place) {
    long bits = WHOLE_BITS + (place < 0 ? -place : 0);
    JV_LOCAL_MPFR(re, &a->re, bits);
    JV_LOCAL_MPFR(im, &a->im, bits);
    jv_decimal_subtract_from(re, &b->re);
    jv_decimal_subtract_from(im, &b->im);
    return floatexp_from_parts(re, im);
}

// Precise orbits

void jv_precise_orbit_open(JvPreciseOrbit *orbit) {
    jv_precise_open(&orbit->z);
    jv_precise_open(&orbit->c);
    for (int i = 0; i < 3; i++)
        jv_precise_open(&orbit->work[i]);
}

void jv_precise_orbit_close(JvPreciseOrbit *orbit) {
    jv_precise_close(&orbit->z);
    jv_precise_close(&orbit->c);
    for (int i = 0; i < 3; i++)
        jv_precise_close(&orbit->work[i]);
}

static void convert_c(JvPreciseOrbit *orbit, long bits) {
    jv_precise_set_bits(&orbit->c, bits);
    jv_precise_from_decimal(&orbit->c, orbit->exact_c);
}

void jv_precise_orbit_start(JvPreciseOrbit *orbit, int power, const JvComplex *c, long bits) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER);
    orbit->power = power;
    orbit->exact_c = c;
    convert_c(orbit, WORD_BITS);
    jv_precise_orbit_set_bits(orbit, bits);
}

void jv_precise_orbit_set_bits(JvPreciseOrbit *orbit, long bits) {
    // We use whole machine words, less one bit, because the quickest code in MPFR needs a spare
    // bit.
    bits = (bits > 0 ? bits / WORD_BITS + 1 : 1) * WORD_BITS - 1;
    if (bits > mpfr_get_prec(orbit->c.re))
        convert_c(orbit, bits + bits / 4);
    if (bits == mpfr_get_prec(orbit->z.re))
        return;
    jv_precise_set_bits(&orbit->z, bits);
    for (int i = 0; i < 3; i++)
        jv_precise_set_bits(&orbit->work[i], bits);
}

// The product may be stored in either of the factors.
static void multiply(JvPrecise *product, const JvPrecise *a, const JvPrecise *b, JvPrecise *spare) {
    if (a == b) {
        mpfr_add(spare->re, a->re, a->im, MPFR_RNDN);
        mpfr_sub(spare->im, a->re, a->im, MPFR_RNDN);
        mpfr_mul(product->im, a->re, a->im, MPFR_RNDN);
        mpfr_mul_2ui(product->im, product->im, 1, MPFR_RNDN);
        mpfr_mul(product->re, spare->re, spare->im, MPFR_RNDN);
        return;
    }
    mpfr_fmms(spare->re, a->re, b->re, a->im, b->im, MPFR_RNDN);
    mpfr_fmma(product->im, a->re, b->im, a->im, b->re, MPFR_RNDN);
    mpfr_set(product->re, spare->re, MPFR_RNDN);
}

// Sets `result` to z^power.
static void set_power(JvPrecise *result, const JvPrecise *z, int power, JvPrecise *spare) {
    assert(power >= 2 && result != z);
    multiply(result, z, z, spare);
    int reached = 2;
    for (; 2 * reached <= power; reached *= 2)
        multiply(result, result, result, spare);
    for (; reached < power; reached++)
        multiply(result, result, z, spare);
}

// Leaves |z|^2 in the real part of `norm`.
static void set_norm(JvPrecise *norm, const JvPrecise *z) {
    mpfr_sqr(norm->re, z->re, MPFR_RNDN);
    mpfr_sqr(norm->im, z->im, MPFR_RNDN);
    mpfr_add(norm->re, norm->re, norm->im, MPFR_RNDN);
}

void jv_precise_orbit_forward(JvPreciseOrbit *orbit) {
    JvPrecise *raised = &orbit->work[0];
    set_power(raised, &orbit->z, orbit->power, &orbit->work[1]);
    mpfr_add(orbit->z.re, raised->re, orbit->c.re, MPFR_RNDN);
    mpfr_add(orbit->z.im, raised->im, orbit->c.im, MPFR_RNDN);
}

// The larger part of a root of x + iy is sqrt((|x + iy| + |x|) / 2), and the product of its parts
// is y / 2.
static void take_square_root(JvPrecise *z, double complex hint, JvPrecise *spare) {
    bool real_is_larger = mpfr_sgn(z->re) >= 0;
    set_norm(spare, z);
    mpfr_sqrt(spare->re, spare->re, MPFR_RNDN);
    mpfr_abs(z->re, z->re, MPFR_RNDN);
    mpfr_add(z->re, z->re, spare->re, MPFR_RNDN);
    mpfr_div_2ui(z->re, z->re, 1, MPFR_RNDN);
    mpfr_sqrt(z->re, z->re, MPFR_RNDN);
    mpfr_div(z->im, z->im, z->re, MPFR_RNDN);
    mpfr_div_2ui(z->im, z->im, 1, MPFR_RNDN);
    if (!real_is_larger)
        mpfr_swap(z->re, z->im);
    FloatExp root = jv_precise_to_floatexp(z);
    if (root.re * creal(hint) + root.im * cimag(hint) < 0) {
        mpfr_neg(z->re, z->re, MPFR_RNDN);
        mpfr_neg(z->im, z->im, MPFR_RNDN);
    }
}

// Takes one step of Newton's method towards a d-th root of `value`: root += (value / root^(d - 1) -
// root) / d.
static void newton_step(JvPrecise *root, const JvPrecise *value, int power, JvPrecise work[2]) {
    assert(power >= 3);
    JvPrecise *quotient = &work[0];
    set_power(quotient, root, power - 1, &work[1]);
    set_norm(&work[1], quotient);
    mpfr_div(quotient->re, quotient->re, work[1].re, MPFR_RNDN);
    mpfr_div(quotient->im, quotient->im, work[1].re, MPFR_RNDN);
    mpfr_neg(quotient->im, quotient->im, MPFR_RNDN);
    multiply(quotient, quotient, value, &work[1]);
    mpfr_ptr parts[2][2] = {{root->re, quotient->re}, {root->im, quotient->im}};
    for (int i = 0; i < 2; i++) {
        mpfr_sub(parts[i][1], parts[i][1], parts[i][0], MPFR_RNDN);
        mpfr_div_ui(parts[i][1], parts[i][1], (unsigned long)power, MPFR_RNDN);
        mpfr_add(parts[i][0], parts[i][0], parts[i][1], MPFR_RNDN);
    }
}

// Each step of Newton's method doubles the number of bits that are right, so only the last step
// needs all the bits.
static void take_higher_root(JvPreciseOrbit *orbit, double complex hint) {
    JvPrecise *root = &orbit->work[2];
    FloatExp value = jv_precise_to_floatexp(&orbit->z);
    int exponent = value.exponent / orbit->power;
    double scale = ldexp(1, value.exponent % orbit->power);
    double complex rough = jv_nearest_root(scale * CMPLX(value.re, value.im), orbit->power, hint);
    mpfr_set_d(root->re, creal(rough), MPFR_RNDN);
    mpfr_set_d(root->im, cimag(rough), MPFR_RNDN);
    mpfr_mul_2si(root->re, root->re, exponent, MPFR_RNDN);
    mpfr_mul_2si(root->im, root->im, exponent, MPFR_RNDN);

    long bits = mpfr_get_prec(orbit->z.re);
    for (int halvings = (int)log2((double)bits / ROUGH_BITS); halvings >= 0; halvings--) {
        for (int i = 0; i < 3; i++)
            jv_precise_set_bits(&orbit->work[i], halvings ? (bits >> halvings) + 8 : bits);
        newton_step(root, &orbit->z, orbit->power, orbit->work);
    }
    mpfr_swap(orbit->z.re, root->re);
    mpfr_swap(orbit->z.im, root->im);
}

void jv_precise_orbit_back(JvPreciseOrbit *orbit, double complex hint) {
    JvPrecise *z = &orbit->z;
    mpfr_sub(z->re, z->re, orbit->c.re, MPFR_RNDN);
    mpfr_sub(z->im, z->im, orbit->c.im, MPFR_RNDN);
    if (mpfr_zero_p(z->re) && mpfr_zero_p(z->im))
        return;
    if (orbit->power == 2)
        take_square_root(z, hint, &orbit->work[0]);
    else
        take_higher_root(orbit, hint);
}

// Checked orbits

// Reads the new z, and adds the rounding of the operations that made it to the error bound.
static void update_error_bound(JvCheckedOrbit *orbit) {
    orbit->z = jv_precise_to_floatexp(&orbit->precise.z);
    orbit->log_size = jv_floatexp_log2(orbit->z);
    double log_largest = fmax(orbit->log_size, log2(orbit->escape_radius));
    orbit->log_error = jv_log2_sum(orbit->log_error, log_largest + 6 - (double)orbit->bits);
}

void jv_checked_orbit_start(JvCheckedOrbit *orbit, int power, const JvComplex *c,
                            const JvComplex *start, long decimals) {
    orbit->bits = SPARE_BITS + (long)jv_bits_for_decimals(decimals);
    orbit->escape_radius = jv_escape_radius(jv_complex_to_double(c));
    orbit->steps = 0;
    orbit->log_error = -INFINITY;
    jv_precise_orbit_start(&orbit->precise, power, c, orbit->bits);
    jv_precise_from_decimal(&orbit->precise.z, start);
    update_error_bound(orbit);
}

void jv_checked_orbit_step(JvCheckedOrbit *orbit) {
    // On the disc of radius e about z, the derivative is at most d (|z| + e)^(d-1).
    int power = orbit->precise.power;
    orbit->log_error += log2(power) + (power - 1) * jv_log2_sum(orbit->log_size, orbit->log_error);
    jv_precise_orbit_forward(&orbit->precise);
    orbit->steps++;
    update_error_bound(orbit);
}

bool jv_checked_orbit_is_lost(const JvCheckedOrbit *orbit) {
    return orbit->log_error > LOG2_OF_LOST + fmax(0, orbit->log_size);
}

bool jv_checked_orbit_has_escaped(const JvCheckedOrbit *orbit) {
    // The small margin allows for the rounding of the logarithms.
    return orbit->log_size > jv_log2_sum(log2(orbit->escape_radius), orbit->log_error) + 1e-14;
}

int jv_checked_orbit_affordable_steps(const JvCheckedOrbit *orbit, int short_steps) {
    // Up to this many bits, a product costs little more than the function calls around it.
    const double short_bits = 4000;
    return (int)(short_steps / fmax(1, pow((double)orbit->bits / short_bits, 1.5)));
}
