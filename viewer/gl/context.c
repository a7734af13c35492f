// Opens OpenGL contexts: the window's through GLUT, and the others through the platform layer.
#include "viewer/gl/context.h"

#include <assert.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <GL/glew.h>

#include <GL/freeglut.h>

#include "common/base/error.h"
#include "common/platform/platform.h"

enum { MAX_SIDE = 16384 }; // Most GPUs have no larger texture.

// After an error freeglut ends the program, or calls our error callback. It crashes if that
// callback returns, so the callback leaves with longjmp.
static jmp_buf error_return;

static void jump_back(const char *, va_list) {
    longjmp(error_return, 1);
}

static void draw_nothing(void) {
}

static bool connect_to_display(JvError *error) {
    if (setjmp(error_return))
        return platform_fail_display(error);
    // GLUT is given none of our arguments, because it would take those that look like its own.
    int count = 1;
    char name[] = "juliaview";
    char *arguments[] = {name, nullptr};
    glutInit(&count, arguments);
    return true;
}

// The largest 16:9 size that takes three quarters of the width or the height of the screen.
static JvSize default_window_size(void) {
    double unit = 0.75 * fmin(glutGet(GLUT_SCREEN_WIDTH) / 16.0, glutGet(GLUT_SCREEN_HEIGHT) / 9.0);
    return (JvSize){16 * (int)ceil(unit), 9 * (int)ceil(unit)};
}

static bool create_window(JvSize size, JvError *error) {
    if (setjmp(error_return))
        return jv_fail(error, JV_FAILED,
                       "the display does not offer OpenGL 3.3: install or update its graphics "
                       "driver, or set LIBGL_ALWAYS_SOFTWARE=1 to use Mesa's software one");
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutInitWindowSize(size.width, size.height);
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutCreateWindow("juliaview");
    glutDisplayFunc(draw_nothing);
    // With no window manager to place it, freeglut's window starts a pixel off the screen.
    if (glutGet(GLUT_WINDOW_X) < 0)
        glutPositionWindow(0, 0);
    return true;
}

// Returns the first OpenGL error, and clears them all. OpenGL keeps a flag for each kind of error,
// and a flag that stayed set would make the next check fail.
static GLenum take_errors(void) {
    enum { KINDS = 8 };
    GLenum first = glGetError();
    for (int i = 1; first != GL_NO_ERROR && i < KINDS; i++)
        glGetError();
    return first;
}

static bool load_window_functions(JvError *error) {
    glewExperimental = GL_TRUE; // A core profile has no list of extensions in the old form.
    GLenum result = glewInit();
    if (result != GLEW_OK)
        return jv_fail(error, JV_FAILED, "cannot load OpenGL (%s): reinstall the graphics driver",
                       (const char *)glewGetErrorString(result));
    take_errors(); // Some versions of GLEW ask for that list anyway.
    return true;
}

bool context_allows(JvSize size, JvError *error) {
    return (size.width <= MAX_SIDE && size.height <= MAX_SIDE) ||
           jv_fail(error, JV_BAD_INPUT,
                   "size: a window's sides go up to %d pixels; `juliaview render` writes larger "
                   "pictures",
                   MAX_SIDE);
}

JvSize context_limit(JvSize size) {
    GLint side = MAX_SIDE;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    side = side < MAX_SIDE ? side : MAX_SIDE;
    return (JvSize){size.width < side ? size.width : side, size.height < side ? size.height : side};
}

bool context_open(JvSize size, bool visible, JvError *error) {
    assert(size.width >= 0 && size.height >= 0);
    glutInitErrorFunc(jump_back);
    // If the display lacks our version of OpenGL, it refuses a request. That would end the program
    // before freeglut could report it.
    platform_ignore_display_errors(true);
    bool opened = connect_to_display(error) &&
                  create_window(size.width > 0 ? size : default_window_size(), error);
    platform_ignore_display_errors(false);
    glutInitErrorFunc(nullptr);
    if (opened && !visible)
        glutHideWindow();
    // freeglut does not move or hide a window until it has handled its events once.
    if (opened)
        glutMainLoopEvent();
    return opened && load_window_functions(error);
}

void context_close(void) {
    glutExit();
}

bool context_check(const char *doing, JvError *error) {
    GLenum result = take_errors();
    if (result == GL_OUT_OF_MEMORY)
        return jv_fail(error, JV_FAILED, "OpenGL ran out of memory while %s", doing);
    return result == GL_NO_ERROR ||
           jv_fail(error, JV_FAILED, "OpenGL failed while %s (error 0x%x)", doing, result);
}

// All threads share the system's display and GLEW's pointers to the OpenGL functions.
static JvMutex offscreen_mutex;

static bool load_offscreen_functions(void) {
    static bool loaded;
    if (loaded)
        return true;
    glewExperimental = GL_TRUE;
    GLenum result = glewInit();
    glGetError();
    // GLEW fails if there is no display, but by then it has loaded all the functions that we need.
    loaded = result == GLEW_OK || result == GLEW_ERROR_NO_GLX_DISPLAY;
    return loaded;
}

bool offscreen_open(Offscreen *offscreen, JvError *error) {
    jv_mutex_lock(&offscreen_mutex);
    bool opened = platform_open_offscreen(offscreen) && load_offscreen_functions();
    jv_mutex_unlock(&offscreen_mutex);
    return opened || platform_fail_offscreen(error);
}

void offscreen_close(Offscreen *offscreen) {
    jv_mutex_lock(&offscreen_mutex);
    platform_close_offscreen(offscreen);
    jv_mutex_unlock(&offscreen_mutex);
}
