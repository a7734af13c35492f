// Steps of z -> z^d + c, forwards and backwards, at a precision that may change from step to step.
#include "common/dynamics/precise.h"

#include "common/dynamics/exact.h"

enum { WORD_BITS = 64, ROUGH_BITS = 45 }; // A root in double is right to at least the latter.

static void open_number(JvPrecise *z) {
    mpfr_inits2(WORD_BITS, z->re, z->im, (mpfr_ptr) nullptr);
    mpfr_set_zero(z->re, 1);
    mpfr_set_zero(z->im, 1);
}

static void round_number(JvPrecise *z, long bits) {
    mpfr_prec_round(z->re, bits, MPFR_RNDN);
    mpfr_prec_round(z->im, bits, MPFR_RNDN);
}

static FloatExp floatexp_number(const JvPrecise *z) {
    return jv_exact_from_parts(z->re, z->im);
}

void jv_walker_open(JvWalker *walker) {
    open_number(&walker->z);
    open_number(&walker->c);
    for (int i = 0; i < 3; i++)
        open_number(&walker->work[i]);
}

void jv_walker_close(JvWalker *walker) {
    mpfr_clears(walker->z.re, walker->z.im, walker->c.re, walker->c.im, (mpfr_ptr) nullptr);
    for (int i = 0; i < 3; i++)
        mpfr_clears(walker->work[i].re, walker->work[i].im, (mpfr_ptr) nullptr);
}

static void convert_c(JvWalker *walker, long bits) {
    round_number(&walker->c, bits);
    jv_decimal_to_mpfr(walker->c.re, &walker->exact_c->re);
    jv_decimal_to_mpfr(walker->c.im, &walker->exact_c->im);
}

void jv_walker_start(JvWalker *walker, int power, const JvComplex *c, long bits) {
    walker->power = power;
    walker->exact_c = c;
    convert_c(walker, WORD_BITS);
    jv_walker_set_bits(walker, bits);
}

void jv_walker_set_bits(JvWalker *walker, long bits) {
    // Whole words, but for the one bit that MPFR's quickest paths want to spare.
    bits = (bits > 0 ? bits / WORD_BITS + 1 : 1) * WORD_BITS - 1;
    if (bits > mpfr_get_prec(walker->c.re))
        convert_c(walker, bits + bits / 4);
    if (bits == mpfr_get_prec(walker->z.re))
        return;
    round_number(&walker->z, bits);
    for (int i = 0; i < 3; i++)
        round_number(&walker->work[i], bits);
}

FloatExp jv_walker_point(const JvWalker *walker) {
    return floatexp_number(&walker->z);
}

// The product may be either of the factors.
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

// For a power of 2 or more.
static void set_power(JvPrecise *result, const JvPrecise *z, int power, JvPrecise *spare) {
    multiply(result, z, z, spare);
    int reached = 2;
    for (; 2 * reached <= power; reached *= 2)
        multiply(result, result, result, spare);
    for (; reached < power; reached++)
        multiply(result, result, z, spare);
}

static void set_norm(JvPrecise *norm, const JvPrecise *z) {
    mpfr_sqr(norm->re, z->re, MPFR_RNDN);
    mpfr_sqr(norm->im, z->im, MPFR_RNDN);
    mpfr_add(norm->re, norm->re, norm->im, MPFR_RNDN);
}

void jv_walker_forward(JvWalker *walker) {
    JvPrecise *raised = &walker->work[0];
    set_power(raised, &walker->z, walker->power, &walker->work[1]);
    mpfr_add(walker->z.re, raised->re, walker->c.re, MPFR_RNDN);
    mpfr_add(walker->z.im, raised->im, walker->c.im, MPFR_RNDN);
}

double complex jv_nearest_root(double complex value, int power, double complex hint) {
    if (power == 2) {
        double complex root = csqrt(value);
        return creal(jv_times(root, conj(hint))) < 0 ? -root : root;
    }
    double angle = carg(hint) + remainder(carg(value) - power * carg(hint), 2 * M_PI) / power;
    return pow(cabs(value), 1.0 / power) * CMPLX(cos(angle), sin(angle));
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
    FloatExp root = floatexp_number(z);
    if (root.re * creal(hint) + root.im * cimag(hint) < 0) {
        mpfr_neg(z->re, z->re, MPFR_RNDN);
        mpfr_neg(z->im, z->im, MPFR_RNDN);
    }
}

// root += (value / root^(d - 1) - root) / d, for d of 3 or more.
static void newton_step(JvPrecise *root, const JvPrecise *value, int power, JvPrecise work[2]) {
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

// Newton's method doubles the bits that are right, so only its last step needs them all.
static void take_higher_root(JvWalker *walker, double complex hint) {
    JvPrecise *root = &walker->work[2];
    FloatExp value = floatexp_number(&walker->z);
    int exponent = value.exponent / walker->power;
    double scale = ldexp(1, value.exponent % walker->power);
    double complex rough = jv_nearest_root(scale * CMPLX(value.re, value.im), walker->power, hint);
    mpfr_set_d(root->re, creal(rough), MPFR_RNDN);
    mpfr_set_d(root->im, cimag(rough), MPFR_RNDN);
    mpfr_mul_2si(root->re, root->re, exponent, MPFR_RNDN);
    mpfr_mul_2si(root->im, root->im, exponent, MPFR_RNDN);

    long bits = mpfr_get_prec(walker->z.re);
    for (int halvings = (int)log2((double)bits / ROUGH_BITS); halvings >= 0; halvings--) {
        for (int i = 0; i < 3; i++)
            round_number(&walker->work[i], halvings ? (bits >> halvings) + 8 : bits);
        newton_step(root, &walker->z, walker->power, walker->work);
    }
    mpfr_swap(walker->z.re, root->re);
    mpfr_swap(walker->z.im, root->im);
}

void jv_walker_back(JvWalker *walker, double complex hint) {
    JvPrecise *z = &walker->z;
    mpfr_sub(z->re, z->re, walker->c.re, MPFR_RNDN);
    mpfr_sub(z->im, z->im, walker->c.im, MPFR_RNDN);
    if (mpfr_zero_p(z->re) && mpfr_zero_p(z->im))
        return;
    if (walker->power == 2)
        take_square_root(z, hint, &walker->work[0]);
    else
        take_higher_root(walker, hint);
}
