// Finds the scene that a PNG carries, without reading its pixels.
#pragma once

#include <stdio.h>

#include "common/juliaview.h"

// `text` has room for JV_MAX_SCENE_BYTES, and gets `*size` of them.
bool jv_png_scene_read(FILE *stream, char *text, size_t *size, JvError *error);
