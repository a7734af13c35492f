// Opens a renderer for the commands that draw one scene and need no window.
#pragma once

#include "common/render/renderer.h"

// Returns a renderer that has planned the scene, or NULL. If it fell back to the CPU, one line on
// standard error says why.
JvRenderer *planned_renderer(const JvMachine *machine, const JvScene *scene, JvError *error);

// Prints that line, unless the status is JV_OK or some thread has printed it already.
void planned_report_fallback(const JvError *why);
