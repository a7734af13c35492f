// The reference orbits for perturbation: that of the view's centre and, for a Julia set, that of 0.
// They are the only numbers of a deep view that need many digits. docs/deep-zoom.md has the method.
#pragma once

#include "common/base/error.h"
#include "common/dynamics/bla.h"
#include "common/dynamics/interior.h"
#include "common/dynamics/magnification.h"
#include "common/dynamics/traps.h"

enum { JV_MOST_REFERENCE_POINTS = 40000000 }; // They take 52 bytes each, or 68 with a gate.

// The orbit that is being worked out. Every `log_` is a logarithm to base 2.
typedef struct {
    JvOrbitRange *range; // Its part of the tables.
    JvPreciseOrbit precise;
    FloatExp z; // Its newest point.
    JvBlaBuilder bla_steps;
    JvMagnification disc; // A disc about the orbit's start, about as small as a pixel.
    double log_start;     // The radius of that disc at the start.
    double log_margin;    // The least ratio so far of |z| to the disc's radius,
    int nearest;          // and the point at which that was.
    JvAttraction attraction;
} JvGrowingOrbit;

typedef struct {
    JvScene scene;        // The scene that the orbits were started for.
    const JvTraps *traps; // It is nullptr in the Mandelbrot plane.
    double bailout;
    JvOrbitTables tables; // In the host's memory.
    int capacity;         // How many points the tables have room for.
    unsigned version;     // Changes whenever the tables do.
    JvGrowingOrbit current;
    JvComponentSearch components; // This search runs after the orbit is finished.
    bool gated;                   // The tables also have the points in double, for a gate.
    bool growing;                 // `current` is not finished.
    bool draft;                   // On `auto`, an orbit that is slow to end is soon cut short.
    bool rough;                   // The orbits are not good enough for a finished picture.
    double log_reach;             // The smallest radius of a view that can use them.
    double log_rebase;            // The smallest that a pixel can be when it rebases.
} JvReferences;

// The struct must be all zeros before it is initialised.
void jv_references_init(JvReferences *references);
void jv_references_clear(JvReferences *references);

// The traps are only for a Julia set, and are read until the orbits are done.
void jv_references_start(JvReferences *references, const JvScene *scene, const JvTraps *traps,
                         double bailout, bool draft);

// Works for about `seconds`. Fails with JV_BAD_INPUT if the orbits would be too long for memory, or
// if the view lies across a bailout circle of radius 2.
JvProgress jv_references_advance(JvReferences *references, double seconds, JvError *error);

// Returns roughly how much of the work is done, from 0 to 1.
double jv_references_share(const JvReferences *references);

// Whether the orbits are exactly what starting again for this scene would give.
bool jv_references_match(const JvReferences *references, const JvScene *scene);

// Whether the orbits are good enough for a draft of this scene. If so, `offset` is the scene's
// centre less the centre that they were made for.
bool jv_references_suit_draft(const JvReferences *references, const JvScene *scene,
                              FloatExp *offset);
