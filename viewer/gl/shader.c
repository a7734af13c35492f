// Compiles and links GLSL programs.
#include "viewer/gl/shader.h"

#include <string.h>

#include "common/base/error.h"

static bool fail_with_log(char *log, JvError *error) {
    log[strcspn(log, "\n")] = '\0';
    return jv_fail(error, JV_FAILED, "the graphics driver refused a shader: %s", log);
}

static bool attach(GLuint program, GLenum stage, const char *source, JvError *error) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[256] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    glAttachShader(program, shader);
    glDeleteShader(shader); // OpenGL keeps it until the program is deleted.
    return compiled || fail_with_log(log, error);
}

static bool link_stages(GLuint program, JvError *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char log[256] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    return linked || fail_with_log(log, error);
}

GLuint shader_build(const char *vertex_source, const char *fragment_source, JvError *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_source, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment_source, error) && link_stages(program, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

void shader_set_pair(GLuint program, const char *name, double x, double y) {
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}
