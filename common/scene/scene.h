// The scene: everything that defines a picture. shared.h explains how to copy and clear one.
#pragma once

#include <stdint.h>

#include "common/kernel/types.h"
#include "common/scene/decimal.h"

// In every setting that can be `auto`, that word is stored as 0.
enum { JV_AUTO = 0 };

enum {
    JV_MIN_POWER = 2,
    JV_MAX_POWER = 8,
    JV_MAX_ITERATIONS = 2000000000,
    // The most iterations for the simple kernels, which cannot pause a pixel half way.
    JV_SIMPLE_KERNEL_LIMIT = 1000000,
    JV_MAX_SIDE = 65535,
    JV_MAX_PALETTE_COLORS = 1024,
    JV_MAX_RAYS = 24,
    JV_MAX_CAPTION_BYTES = 1000,
    JV_MAX_DENOMINATOR = 1000000000,
    JV_MIN_RADIUS_EXPONENT = -10000,
};

#define JV_MIN_BAILOUT 2.0
#define JV_DEFAULT_BAILOUT 256.0
#define JV_MAX_BAILOUT 1e15
#define JV_MAX_COORDINATE 1e9 // For the radius, and for each part of c and of the centre.
#define JV_MIN_DENSITY 1e-6
#define JV_MAX_DENSITY 1e6
#define JV_MAX_ANGLE 1e9 // For the rotation and the offset, positive or negative.

typedef enum { JV_YES, JV_NO } JvAnswer;

// The colours are evenly spaced round a circle, and each is 0xrrggbb.
typedef struct {
    int count;
    const uint32_t *colors;
    JvShared *shared; // It holds the colours.
} JvPalette;

typedef struct {
    const char *text; // One line of UTF-8, which is not empty. It is NULL if there is no caption.
    JvShared *shared; // It holds the text.
} JvCaption;

// The overlays that are drawn over the picture. Each is one bit.
typedef enum {
    JV_SHOW_MAP = 1 << 0,
    JV_SHOW_ORBIT = 1 << 1,
    JV_SHOW_RAYS = 1 << 2,
    JV_SHOW_LABELS = 1 << 3,
    JV_SHOW_GRID = 1 << 4,
    JV_SHOW_STATUS = 1 << 5,
    JV_SHOW_VERDICT = 1 << 6,
    JV_SHOW_TIMINGS = 1 << 7,
    JV_SHOW_AUTO = 1 << 8, // The user has not chosen. No other bit is set with this one.
} JvShow;

// A fraction of a turn, in lowest terms, from 0 up to but not including 1.
typedef struct {
    int numerator, denominator;
} JvAngle;

// A list of angles, of which no two are the same. The unused ones are all zeros.
typedef struct {
    int count;
    JvAngle angles[JV_MAX_RAYS];
} JvAngles;

// `point`, `map_center` and `map_radius` may have no value. They then read `none` or `auto`.
typedef struct JvScene {
    JvSet set;
    int power;
    JvComplex c;
    JvComplex center;
    JvDecimal radius; // Half the shorter side of the view.
    double rotation;  // In degrees; turns the picture counter-clockwise.
    int iterations;   // Or JV_AUTO.
    double bailout;
    JvColoring coloring;
    JvPalette palette;
    double density; // How quickly the palette repeats; 1 is normal.
    double offset;  // Where in the palette the colours start, in turns.
    int samples;    // Anti-aliasing samples in each pixel, or JV_AUTO.
    JvSize size;
    JvAnswer follow; // Whether the view moves with the set when c changes.
    unsigned show;   // Bits of JvShow.
    JvComplex point; // The point whose orbit is shown.
    JvAngles rays;
    JvComplex map_center; // The view of the map, which shows the other plane.
    JvDecimal map_radius;
    double map_rotation;
    JvCaption caption;
    JvKernel kernel;
    JvSize block; // The shape of a block of threads in the textbook kernel.
    JvArithmetic arithmetic;
} JvScene;

static_assert(sizeof(JvScene) <= 600, "Scenes are copied often, so long values must be shared.");

#define JV_LOCAL_SCENE(name) [[gnu::cleanup(jv_scene_clear)]] JvScene name = {0}
#define JV_LOCAL_PALETTE(name) [[gnu::cleanup(jv_palette_clear)]] JvPalette name = {0}

// A pair of coordinates, with x to the right and y upwards. A position or a distance on screen is
// measured in radii, from the centre of the picture.
typedef struct {
    double x, y;
} JvPoint;

// Scenes, captions, palettes and angles (scene.c)

void jv_scene_default(JvScene *scene);
void jv_scene_copy(JvScene *to, const JvScene *from);
void jv_scene_clear(JvScene *scene);

// An empty text takes the caption away.
void jv_caption_set(JvCaption *caption, const char *text);

// `count` is at most JV_MAX_PALETTE_COLORS.
void jv_palette_set(JvPalette *palette, const uint32_t *colors, int count);
void jv_palette_copy(JvPalette *to, const JvPalette *from);
void jv_palette_clear(JvPalette *palette);
bool jv_palette_equal(const JvPalette *a, const JvPalette *b);

// The named palettes are numbered from 0, which is the default.
int jv_palette_count(void);
const char *jv_palette_name(int index);
const char *jv_palette_help(int index);
void jv_palette_set_named(JvPalette *palette, int index);

// The number of the named palette that has these colours, or -1.
int jv_palette_index(const JvPalette *palette);

// Reduces the fraction to lowest terms, and drops whole turns. The numerator must not be negative,
// and the denominator must be from 1 to JV_MAX_DENOMINATOR.
JvAngle jv_angle_of(int64_t numerator, int64_t denominator);

// Reads an angle such as "2/5" or "0" at `*cursor`, and moves the cursor past it.
bool jv_angle_take(JvAngle *angle, const char **cursor);

// Use it as `jv_angle_text(angle).text`.
typedef struct {
    char text[24];
} JvAngleText;

JvAngleText jv_angle_text(JvAngle angle);

bool jv_angle_equal(JvAngle a, JvAngle b);

// How far the scene's set reaches, and the bailout that follows from that (extent.c)

// The radius of a circle about 0 that contains the whole set. For a Julia set it is the escape
// radius: every orbit that gets beyond it grows for ever.
double jv_extent_bound(const JvScene *scene);

// The middle of the whole set, as a point of the plane.
JvPoint jv_extent_center(const JvScene *scene);

// How far the set reaches from its middle, sideways and up or down, in a picture that has the
// scene's rotation. It is right to within a few percent.
JvPoint jv_extent_in_picture(const JvScene *scene);

// The bailout for a scene whose user has not chosen one. It is JV_DEFAULT_BAILOUT, unless the set
// reaches beyond that, so that points of the set would count as escaped. Then it is a power of ten
// that is well outside the set, and that a float can still hold.
double jv_bailout_automatic(const JvScene *scene);

// Whether the scene's bailout is neither the automatic one nor the default.
bool jv_bailout_is_chosen(const JvScene *scene);
