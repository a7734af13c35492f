// The overlay's colours. Text always lies on a dark panel, so that it can be read on any picture.
#pragma once

#include "viewer/overlay/canvas.h"

static const Color THEME_PANEL = {0.05f, 0.06f, 0.10f, 0.86f};
static const Color THEME_DARK_PANEL = {0.05f, 0.06f, 0.10f, 0.95f}; // For help and the prompt.
static const Color THEME_KEY = {0.22f, 0.25f, 0.34f, 1};
static const Color THEME_TEXT = {1, 1, 1, 1};
static const Color THEME_QUIET = {0.70f, 0.75f, 0.85f, 1};
static const Color THEME_ACCENT = {0.45f, 0.82f, 1, 1};
static const Color THEME_WARNING = {1, 0.78f, 0.32f, 1}; // It also marks what the user forced.

// Lines are light and have a dark edge, so one of the two stands out from any palette.
static const Color THEME_EDGE = {0.03f, 0.04f, 0.08f, 0.9f};
static const Color THEME_GRID = {1, 1, 1, 0.35f};
static const Color THEME_AXIS = {0.80f, 0.84f, 0.92f, 1};
static const Color THEME_RAY = {1, 0.86f, 0.35f, 1};
static const Color THEME_EQUIPOTENTIAL = {0.45f, 0.82f, 1, 1};
static const Color THEME_ORBIT = {1, 1, 1, 1};
static const Color THEME_CRITICAL = {1, 0.42f, 0.62f, 1};
static const Color THEME_CYCLE = {0.40f, 1, 0.62f, 1};
static const Color THEME_C = {1, 0.36f, 0.30f, 1};

// These are for the parts of a frame's time. They differ in lightness as well as in hue, for
// readers who are colour-blind.
static const Color THEME_KERNEL = {0.35f, 0.75f, 1, 1};
static const Color THEME_COPY = {1, 0.55f, 0.20f, 1};
static const Color THEME_DRAW = {0.85f, 0.95f, 0.80f, 1};
