// The Scene: all that defines a picture, as one value that is copied by assignment.
#pragma once

#include <stdint.h>

#include "common/kernel/types.h"
#include "common/scene/decimal.h"

// In any setting that has it, `auto` is 0.
enum { JV_AUTO = 0 };

enum {
    JV_MIN_POWER = 2,
    JV_MAX_POWER = 8,
    JV_MAX_ITERATIONS = 2000000000,
    JV_LOWER_RUNG_LIMIT = 1000000, // Below the tuned kernel, a pixel cannot be stopped half way.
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
#define JV_MAX_ANGLE 1e9 // For the rotation and the offset, either way.

typedef enum { JV_YES, JV_NO } JvAnswer;

// Evenly spaced round a circle, each as 0xrrggbb. The unused ones are 0.
typedef struct {
    int count;
    uint32_t colors[JV_MAX_PALETTE_COLORS];
} JvPalette;

// What is drawn over the picture, as bits.
typedef enum {
    JV_SHOW_MAP = 1 << 0,
    JV_SHOW_ORBIT = 1 << 1,
    JV_SHOW_RAYS = 1 << 2,
    JV_SHOW_LABELS = 1 << 3,
    JV_SHOW_GRID = 1 << 4,
    JV_SHOW_STATUS = 1 << 5,
    JV_SHOW_VERDICT = 1 << 6,
    JV_SHOW_TIMINGS = 1 << 7,
    JV_SHOW_AUTO = 1 << 8, // Stands alone, and names no overlay: nobody has chosen.
} JvShow;

// A fraction of a turn, in lowest terms, from 0 up to but not including 1.
typedef struct {
    int numerator, denominator;
} JvAngle;

// No two are the same. The unused ones are all zeros.
typedef struct {
    int count;
    JvAngle angles[JV_MAX_RAYS];
} JvAngles;

// Where one is not given, its setting reads `none` or `auto`, and the value means nothing.
typedef struct {
    bool given;
    JvComplex value;
} JvOptionalComplex;

typedef struct {
    bool given;
    JvDecimal value;
} JvOptionalDecimal;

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
    double density; // How fast the colours go by; 1 is normal.
    double offset;  // Where in the palette they start, in turns.
    int samples;    // In each pixel, or JV_AUTO.
    JvSize size;
    JvAnswer follow;         // Whether the view moves with the set when c changes.
    unsigned show;           // Of JvShow.
    JvOptionalComplex point; // Whose orbit is shown.
    JvAngles rays;
    JvOptionalComplex map_center; // The view of the plane that is not `set`.
    JvOptionalDecimal map_radius;
    double map_rotation;
    char caption[JV_MAX_CAPTION_BYTES + 1]; // One line of UTF-8, which may be empty.
    JvKernel kernel;
    JvSize block; // The shape of a block of threads in the textbook kernel.
    JvArithmetic arithmetic;
} JvScene;

void jv_scene_default(JvScene *scene);
