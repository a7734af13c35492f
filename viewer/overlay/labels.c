// Makes the short texts of the window's title, the status line and the overlays.
#include "viewer/overlay/labels.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "common/base/text.h"
#include "common/dynamics/follow.h"
#include "common/settings/settings.h"

enum { TITLE_DECIMALS = 40, STATUS_DECIMALS = 4, MOST_STATUS_DECIMALS = 14 };

// A coordinate is written in full up to this many decimals, or digits.
enum { FULL_COORDINATE = 7, TAIL_MODULUS = 10000, LONG_DIGITS = 18 };

static void append(char *text, size_t size, const char *more, size_t length) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%.*s", (int)length, more);
}

// Appends a number. In each of its parts, `ellipsis` replaces all but the first `keep` decimals.
static void append_short(char *text, size_t size, const char *number, size_t keep,
                         const char *ellipsis) {
    while (*number) {
        size_t length = *number == '.' ? 1 + strspn(number + 1, "0123456789") : 1;
        append(text, size, number, length > 1 + keep ? 1 + keep : length);
        if (length > 1 + keep)
            append(text, size, ellipsis, strlen(ellipsis));
        number += length;
    }
}

void labels_title(char *title, size_t size, const JvScene *scene, const char *backend) {
    char c[JV_COMPLEX_TEXT_SIZE];
    jv_complex_print(c, sizeof c, &scene->c);
    char short_c[160] = "";
    char short_radius[80] = "";
    append_short(short_c, sizeof short_c, c, TITLE_DECIMALS, "...");
    append_short(short_radius, sizeof short_radius, jv_decimal_text(&scene->radius), TITLE_DECIMALS,
                 "...");
    snprintf(title, size, "c = %s  radius = %s  %s", short_c, short_radius, backend);
}

// Copies a number as a book prints it: with a real minus sign, and with spaces around the sign
// between the real and the imaginary part.
static void spell_signs(char *text, size_t size, const char *number) {
    for (const char *next = number; *next; next++) {
        bool between = next > number && next[-1] != 'e';
        const char *sign = nullptr;
        if (*next == '-')
            sign = between ? " − " : "−";
        else if (*next == '+' && between)
            sign = " + ";
        append(text, size, sign ? sign : next, sign ? strlen(sign) : 1);
    }
}

static Label number_label(const char *name, const char *number, size_t decimals) {
    Label label = {.name = name};
    char shortened[sizeof label.value] = "";
    append_short(shortened, sizeof shortened, number, decimals, "…");
    spell_signs(label.value, sizeof label.value, shortened);
    return label;
}

[[gnu::format(printf, 3, 4)]] static Label text_label(const char *name, bool forced,
                                                      const char *format, ...) {
    Label label = {.name = name, .forced = forced};
    JV_PRINT_ARGUMENTS(label.value, format);
    return label;
}

// In a closer view, more decimals of c matter. That is not so if the view follows the set.
Label labels_c(const JvScene *scene, const JvComplex *c) {
    char text[JV_COMPLEX_TEXT_SIZE];
    jv_complex_print(text, sizeof text, c);
    double depth =
        jv_follow_applies(scene) ? 0 : fmax(0, (double)-jv_decimal_exponent(&scene->radius));
    return number_label("c =", text, (size_t)fmin(STATUS_DECIMALS + depth, MOST_STATUS_DECIMALS));
}

// The radius is rounded to three digits.
static Label radius_label(const JvScene *scene) {
    JV_LOCAL_MPFR(radius, &scene->radius, JV_LENGTH_BITS);
    JV_LOCAL_DECIMAL(rounded);
    jv_decimal_from_mpfr(&rounded, radius, jv_decimal_exponent(&scene->radius) - 2);
    return number_label("radius", jv_decimal_text(&rounded), MOST_STATUS_DECIMALS);
}

// Writes 10^decades with two digits, as in "6.0e−8".
static Label power_label(double decades) {
    // A value that would round to 10.0 becomes 1.0 with the next exponent.
    double exponent = floor(decades - log10(0.995));
    Label plain = text_label("", false, "%.1fe%.0f", pow(10, decades - exponent), exponent);
    return labels_number(plain.value);
}

// Returns log10 of the gap between neighbouring floats or doubles, whichever the user has forced,
// at the largest coordinate in the view.
static double format_step_decades(const JvScene *scene) {
    double largest = fmax(fabs(jv_decimal_to_double(&scene->center.re)),
                          fabs(jv_decimal_to_double(&scene->center.im)));
    largest = fmax(largest, jv_decimal_to_double(&scene->radius));
    bool single = scene->arithmetic == JV_ARITHMETIC_FLOAT;
    int exponent = ilogb(fmax(largest, single ? FLT_MIN : DBL_MIN));
    return exponent * log10(2) + log10(single ? FLT_EPSILON : DBL_EPSILON);
}

// Compares that gap with the width of a pixel. When the gap is wider, neighbouring pixels get the
// same coordinate, and the picture breaks into blocks.
static Label resolution_label(const JvScene *scene) {
    double pixel =
        labels_decades(&scene->radius) + log10(2 / fmin(scene->size.width, scene->size.height));
    double step = format_step_decades(scene);
    return text_label("pixel", step > pixel, "%.30s  %s  %s's step %.30s", power_label(pixel).value,
                      step > pixel ? "<" : ">", jv_arithmetic_name(scene->arithmetic),
                      power_label(step).value);
}

// Widths in metres.
constexpr double SCREEN = 2;
constexpr double PROTON = 1.7e-15;
constexpr double UNIVERSE = 8.8e26;
static const struct {
    double width;
    const char *name;
} FAMILIAR_THINGS[] = {
    {UNIVERSE, "the observable universe"},
    {9.5e20, "the Milky Way"},
    {9.5e15, "a light-year"},
    {9.0e12, "Neptune's orbit"},
    {3.0e11, "the Earth's orbit"},
    {1.4e9, "the Sun"},
    {1.28e7, "the Earth"},
    {3.5e6, "the Moon"},
    {1.0e6, "France"},
    {2.0e4, "a city"},
    {2.0e3, "a village"},
    {105, "a football pitch"},
    {12, "a bus"},
};

// Says how large the whole set would be at this zoom, if at radius 1 it filled the screen of a
// classroom. Far beyond the size of the universe there is nothing left to compare it with, so the
// label says how many times over we have zoomed from the universe down to a proton. Returns false
// while the zoom is too small to mention.
static bool depth_label(Label *label, const JvScene *scene) {
    double decades = -labels_decades(&scene->radius);
    double times_over = decades / log10(UNIVERSE / PROTON);
    if (times_over >= 1.1) {
        *label = text_label("zoom", false, "universe to proton, %.1f times over", times_over);
        return true;
    }
    for (size_t i = 0; i < sizeof FAMILIAR_THINGS / sizeof *FAMILIAR_THINGS; i++) {
        if (SCREEN * pow(10, decades) > FAMILIAR_THINGS[i].width) {
            *label = text_label("whole set", false, "wider than %s", FAMILIAR_THINGS[i].name);
            return true;
        }
    }
    return false;
}

Label labels_progress(const char *name, double share) {
    if (isnan(share))
        return text_label(name, false, "…");
    return text_label(name, false, "%.0f%%", floor(100 * share));
}

Label labels_undecided(double share) {
    return text_label("grey is undecided", true, "%.*g%%", share < 0.1 ? 2 : 3, 100 * share);
}

int labels_status(Label labels[LABELS_MAX], const JvScene *scene, const char *backend) {
    int count = 0;
    labels[count++] = scene->set == JV_SET_JULIA ? labels_c(scene, &scene->c)
                                                 : text_label("", false, "Mandelbrot set");
    if (scene->power != 2)
        labels[count++] = text_label("power", false, "%d", scene->power);
    labels[count++] = radius_label(scene);
    count += depth_label(&labels[count], scene);
    if (scene->rotation != 0)
        labels[count++] = text_label("turned", false, "%.0f°", scene->rotation);
    if (backend)
        labels[count++] = text_label("", false, "%s", backend);
    if (scene->iterations != JV_AUTO)
        labels[count++] = text_label("iterations", true, "%d", scene->iterations);
    if (scene->kernel != JV_KERNEL_AUTO)
        labels[count++] = text_label("kernel", true, "%s", jv_kernel_name(scene->kernel));
    if (scene->arithmetic != JV_ARITHMETIC_AUTO)
        labels[count++] =
            text_label("arithmetic", true, "%s", jv_arithmetic_name(scene->arithmetic));
    if (scene->arithmetic == JV_ARITHMETIC_FLOAT || scene->arithmetic == JV_ARITHMETIC_DOUBLE)
        labels[count++] = resolution_label(scene);
    if (scene->samples != JV_AUTO)
        labels[count++] = text_label("samples", true, "%d", scene->samples);
    assert(count <= LABELS_MAX);
    return count;
}

Label labels_number(const char *number) {
    return number_label("", number, MOST_STATUS_DECIMALS);
}

Label labels_orbit_point(int index) {
    assert(index >= 0);
    static const char *const SUBSCRIPTS[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    Label digits = text_label("", false, "%d", index);
    Label label = {.name = "", .value = "z"};
    for (const char *digit = digits.value; *digit; digit++)
        append(label.value, sizeof label.value, SUBSCRIPTS[*digit - '0'], strlen(SUBSCRIPTS[0]));
    return label;
}

Label labels_map(const JvScene *map) {
    if (map->set == JV_SET_MANDELBROT && jv_decimal_exponent(&map->radius) >= 0)
        return text_label("", false, "Mandelbrot set");
    if (map->set == JV_SET_MANDELBROT)
        return text_label("", false, "radius %s", radius_label(map).value);
    char c[JV_COMPLEX_TEXT_SIZE];
    jv_complex_print(c, sizeof c, &map->c);
    return text_label("", false, "c = %s", number_label("", c, STATUS_DECIMALS).value);
}

// Returns the last LONG_DIGITS digits of the whole number |number| / 10^place.
static long last_digits(const JvDecimal *number, long place) {
    const char *text = jv_decimal_text(number);
    const char *digit = text + strspn(text, "-0.");
    long whole = 0;
    for (long at = jv_decimal_exponent(number); at >= place; at--) {
        digit += *digit == '.';
        int value = *digit >= '0' && *digit <= '9' ? *digit++ - '0' : 0;
        if (at < place + LONG_DIGITS)
            whole = 10 * whole + value;
    }
    return whole;
}

// It is the same as labels_coordinate, but with plain ASCII signs and no i.
static Label coordinate(const JvDecimal *base, long units, long place) {
    if (units == 0 && strlen(jv_decimal_text(base)) <= FULL_COORDINATE)
        return text_label("", false, "%s", jv_decimal_text(base));
    int sign = jv_decimal_sign(base);
    long whole = last_digits(base, place);
    if (sign != 0 && place < -FULL_COORDINATE &&
        jv_decimal_exponent(base) - place >= FULL_COORDINATE) {
        long tail = ((whole + sign * units) % TAIL_MODULUS + TAIL_MODULUS) % TAIL_MODULUS;
        return text_label("", false, "%s…%04lde%ld", sign < 0 ? "-" : "", tail, place);
    }
    JV_LOCAL_DECIMAL(sum);
    JvError never;
    jv_decimal_parse(&sum, text_label("", false, "%lde%ld", sign * whole + units, place).value,
                     &never);
    return text_label("", false, "%s", jv_decimal_text(&sum));
}

Label labels_coordinate(const JvDecimal *base, long units, long place, bool imaginary) {
    Label number = coordinate(base, units, place);
    if (imaginary && strcmp(number.value, "0") != 0) {
        if (strcmp(number.value + (*number.value == '-'), "1") == 0)
            *strchr(number.value, '1') = '\0';
        append(number.value, sizeof number.value, "i", 1);
    }
    return labels_number(number.value);
}

Label labels_point(const JvComplex *point, long place) {
    const char *plus = jv_decimal_sign(&point->im) < 0 ? "" : "+";
    Label sum = text_label("", false, "%s%s%si", coordinate(&point->re, 0, place).value, plus,
                           coordinate(&point->im, 0, place).value);
    return labels_number(sum.value);
}

double labels_decades(const JvDecimal *number) {
    return jv_decimal_log2(number) * log10(2);
}
