// The tables from which the kernels take their colours.
#include "common/render/colors.h"

#include <math.h>
#include <string.h>

#include "common/render/oklab.h"

// The table covers this much of a distance's position.
enum { DISTANCE_RANGE = 32 };

static const JvOklab BLACK = {{0, 0, 0}};
static const JvOklab WHITE = {{1, 1, 1}};

// A palette's colours, evenly spaced round a circle.
typedef struct {
    int count;
    JvOklab stops[JV_MAX_PALETTE_COLORS];
} Gradient;

// A Catmull-Rom curve from b to c. Straight lines would show a crease at each stop.
static double curve(double a, double b, double c, double d, double t) {
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

static JvOklab gradient_at(const Gradient *gradient, double turns) {
    double place = (turns - floor(turns)) * gradient->count;
    JvOklab near[4];
    for (int i = 0; i < 4; i++)
        near[i] = gradient->stops[((int)place + gradient->count - 1 + i) % gradient->count];
    JvOklab color;
    for (int k = 0; k < 3; k++)
        color.cone[k] = curve(near[0].cone[k], near[1].cone[k], near[2].cone[k], near[3].cone[k],
                              place - floor(place));
    return color;
}

// How many turns after `start` the colour is that stands out most against the one there.
static double gradient_contrast(const Gradient *gradient, double start) {
    enum { TRIES = 200 };
    double background = jv_oklab_lightness(gradient_at(gradient, start));
    double best = 0;
    double most = 0;
    for (int i = 1; i < TRIES; i++) {
        double turns = (double)i / TRIES;
        double contrast =
            fabs(jv_oklab_lightness(gradient_at(gradient, start + turns)) - background);
        if (contrast > most) {
            most = contrast;
            best = turns;
        }
    }
    return best;
}

// Bands and cells alternate between a colour and one that is darker, but never quite black.
static void fill_outside(uint32_t *main, uint32_t *shaded, const Gradient *gradient) {
    for (int i = 0; i < JV_PALETTE_SIZE; i++) {
        JvOklab color = gradient_at(gradient, (double)i / JV_PALETTE_SIZE);
        main[i] = jv_oklab_to_pixel(color);
        if (shaded)
            shaded[i] =
                jv_oklab_to_pixel(jv_oklab_mix(jv_oklab_mix(color, BLACK, 0.3), WHITE, 0.02));
    }
}

// The set is a line in the colour that stands out most, and glows back along the palette to the
// background. Where lines crowd closer than their width, the palette goes on, so detail still
// shows.
static void fill_distances(uint32_t *main, const Gradient *gradient, const JvScene *scene) {
    double line = gradient_contrast(gradient, scene->offset);
    double crowded = log2(JV_DISTANCE_SCALE) - 2; // The position of half a line's width.
    for (int i = 0; i < JV_PALETTE_SIZE; i++) {
        double position = (double)i * DISTANCE_RANGE / JV_PALETTE_SIZE;
        double beyond = (position - crowded) * scene->density;
        double turns = beyond < 0 ? line - 0.022 * beyond
                                  : line * (0.5 * exp2(-beyond / 2) + 0.5 * exp2(-beyond / 9));
        main[i] = jv_oklab_to_pixel(gradient_at(gradient, scene->offset + turns));
    }
}

// Darkened, a white would look like the grey of undecided pixels. So we move on to a colour, if the
// palette has one near.
static JvOklab gradient_color_near(const Gradient *gradient, double turns) {
    for (int i = 0; i < 6; i++) {
        JvOklab color = gradient_at(gradient, turns + 0.02 * i);
        if (fabs(color.cone[0] - color.cone[2]) + fabs(color.cone[0] - color.cone[1]) > 0.2)
            return color;
    }
    return gradient_at(gradient, turns);
}

// Each hue is one of the palette's own, far from the last, and fades to black at the set's edge.
static void fill_inside(uint32_t *inside, const Gradient *gradient) {
    const double lightnesses[] = {0.6, 0.72, 0.86}; // For palettes that have few hues.
    for (int hue = 0; hue < JV_INSIDE_HUES; hue++) {
        JvOklab color = gradient_color_near(gradient, 0.2 + 0.62 * fmod(0.8 + hue * 0.381966, 1));
        double brightest = fmin(1.7, lightnesses[hue % 3] / fmax(0.01, jv_oklab_lightness(color)));
        for (int level = 0; level < JV_INSIDE_LEVELS; level++) {
            double light = brightest * pow(level / (JV_INSIDE_LEVELS - 1.0), 0.7);
            *inside++ = jv_oklab_to_pixel(jv_oklab_mix(BLACK, color, light));
        }
    }
}

// Each is lighter than the last, so the order shows without colour vision too.
static const uint32_t COUNTER_STOPS[] = {0x06081c, 0x28287c, 0x9a2f86,
                                         0xe8583c, 0xfbb43a, 0xfffbd0};

uint32_t jv_counter_color(double level) {
    const int spans = sizeof COUNTER_STOPS / sizeof *COUNTER_STOPS - 1;
    int span = (int)fmin(level * spans, spans - 1);
    return jv_oklab_to_pixel(jv_oklab_mix(jv_oklab_from_hex(COUNTER_STOPS[span]),
                                          jv_oklab_from_hex(COUNTER_STOPS[span + 1]),
                                          level * spans - span));
}

static uint32_t *part_of(JvColors *colors, JvPart part) {
    return &colors->table[(size_t)part * JV_PALETTE_SIZE];
}

void jv_colors_fill(JvColors *colors, const JvScene *scene) {
    for (int i = 0; i < 256; i++)
        colors->gamma.light[i] =
            (uint16_t)lround(jv_srgb_to_light((uint8_t)i) * (JV_LIGHT_LEVELS - 1));
    for (int i = 0; i < JV_LIGHT_LEVELS; i++)
        colors->gamma.srgb[i] = jv_srgb_from_light(i / (JV_LIGHT_LEVELS - 1.0));

    // The book's two colours: red inside, black outside.
    for (int i = 0; i < JV_PARTS * JV_PALETTE_SIZE; i++)
        colors->table[i] = i / JV_PALETTE_SIZE == JV_PART_INSIDE ? 0xff0000ffU : 0xff000000U;
    for (int i = 0; i < JV_PALETTE_SIZE; i++)
        part_of(colors, JV_PART_UNDECIDED)[i] = JV_UNDECIDED_COLOR;
    if (scene->coloring == JV_COLORING_BOOK)
        return;
    if (jv_coloring_needs_counters(scene->coloring)) {
        for (int i = 0; i < JV_PALETTE_SIZE; i++)
            part_of(colors, JV_PART_MAIN)[i] = jv_counter_color(i / (JV_PALETTE_SIZE - 1.0));
        return;
    }

    Gradient gradient = {.count = scene->palette.count};
    for (int i = 0; i < gradient.count; i++)
        gradient.stops[i] = jv_oklab_from_hex(scene->palette.colors[i]);
    if (scene->coloring == JV_COLORING_DISTANCE)
        fill_distances(part_of(colors, JV_PART_MAIN), &gradient, scene);
    else
        fill_outside(part_of(colors, JV_PART_MAIN),
                     scene->coloring == JV_COLORING_SMOOTH ? nullptr
                                                           : part_of(colors, JV_PART_SHADED),
                     &gradient);
    fill_inside(part_of(colors, JV_PART_INSIDE), &gradient);
}

bool jv_colors_same(const JvScene *a, const JvScene *b) {
    return a->coloring == b->coloring && jv_palette_equal(&a->palette, &b->palette) &&
           (a->coloring != JV_COLORING_DISTANCE ||
            (a->density == b->density && a->offset == b->offset));
}

static uint32_t fixed_turns(double turns) {
    return (uint32_t)(uint64_t)llround(ldexp(turns - floor(turns), 32));
}

// A palette position p is shown at gain * p + offset turns of the palette. So the gain sets how
// fast the colours go by.
JvColorTable jv_colors_table(const JvColors *colors, const JvScene *scene) {
    if (jv_coloring_needs_counters(scene->coloring))
        return (JvColorTable){colors->table, fixed_turns(1.0 / JV_PALETTE_SIZE), 0};
    if (scene->coloring == JV_COLORING_DISTANCE)
        // It starts a little way in, since the logarithm is rough.
        return (JvColorTable){colors->table, fixed_turns(1.0 / DISTANCE_RANGE / JV_POSITION_ONE),
                              1U << 20};
    uint32_t gain = fixed_turns(JV_TURNS_PER_DOUBLING * scene->density / JV_POSITION_ONE);

    return (JvColorTable){colors->table, gain,
                          fixed_turns(scene->offset) - gain * JV_POSITION_OF_ORIGIN};
}
