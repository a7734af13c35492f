// Builds GLSL programs from the sources in shaders/.
#pragma once

#include <GL/glew.h>

#include "common/juliaview.h"

// The files in shaders/ are built into the program as these strings.
extern const char embedded_picture_vert[], embedded_picture_frag[];
extern const char embedded_canvas_vert[], embedded_canvas_frag[];

// Compiles and links a program. Returns 0 on failure.
GLuint shader_build(const char *vertex_source, const char *fragment_source, JvError *error);

// Sets a vec2 uniform of the program, which must be in use.
void shader_set_pair(GLuint program, const char *name, double x, double y);
