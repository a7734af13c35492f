// The random views of `bench --random`. Nobody chose them, so no kernel can be tuned to them.
#pragma once

typedef enum { RANDOM_SHALLOW, RANDOM_NEUTRAL, RANDOM_MANDELBROT, RANDOM_POWERS } RandomKind;

extern const char *const RANDOM_KINDS[]; // Their names, and then NULL.

enum { RANDOM_VIEW_SETTINGS = 6 };

// A view as the settings that make it from the default scene.
typedef struct {
    int count;
    struct {
        const char *name;
        char value[48];
    } settings[RANDOM_VIEW_SETTINGS];
} RandomView;

// Returns view number `index` of this kind and seed. It is the same on every system.
RandomView random_view(RandomKind kind, int seed, int index);
