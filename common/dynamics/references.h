// The reference orbits for perturbation: that of the view's centre and, for a Julia set, that of 0.
// They are the only numbers that need many digits. docs/deep-zoom.md has the method.
#pragma once

#include "common/base/slices.h"
#include "common/dynamics/attraction.h"
#include "common/dynamics/bla.h"
#include "common/dynamics/components.h"
#include "common/dynamics/precise.h"
#include "common/dynamics/spread.h"
#include "common/dynamics/traps.h"

enum { JV_MOST_REFERENCE_POINTS = 40000000 }; // They take 52 bytes each, or 68 with a gate.

// The orbit that is being worked out.
typedef struct {
    JvOrbitRange *range;
    JvWalker walker;
    FloatExp z; // Its newest point.
    JvBlaBuilder bla_steps;
    JvSpread spread;   // Of a disc about its start that is about as small as a pixel.
    double log_start;  // That disc's radius.
    double log_margin; // How far the disc has at best been from covering 0,
    int nearest;       // and at which point.
    JvAttraction attraction;
} JvReferenceInHand;

typedef struct {
    JvScene scene;        // That they were started for.
    const JvTraps *traps; // NULL in the Mandelbrot plane.
    double bailout;
    JvOrbitTables tables; // In the host's memory.
    int capacity;
    unsigned version; // Changes whenever the tables do.
    JvReferenceInHand hand;
    JvComponentSearch components; // It comes after the orbit.
    bool gated;                   // The tables have precise points.
    bool in_hand;                 // It is not finished.
    bool draft;                   // On `auto`, an orbit that is slow to end is soon cut short.
    bool rough;                   // They are less than a finished picture's would be.
    double log_reach;             // The smallest radius that they serve.
    double log_rebase;            // The smallest that a pixel can be when it rebases.
} JvReferences;

void jv_references_init(JvReferences *references);
void jv_references_clear(JvReferences *references);

// They read the traps until they are done.
void jv_references_start(JvReferences *references, const JvScene *scene, const JvTraps *traps,
                         double bailout, bool draft);

// Fails with JV_BAD_INPUT if the orbits would be too long.
JvProgress jv_references_advance(JvReferences *references, double seconds, JvError *error);

double jv_references_share(const JvReferences *references);

// Whether they are just what starting again for this scene would give.
bool jv_references_match(const JvReferences *references, const JvScene *scene);

// Whether they are good enough for a draft of this scene. `offset` is then where its centre is
// from theirs.
bool jv_references_serve(const JvReferences *references, const JvScene *scene, FloatExp *offset);
