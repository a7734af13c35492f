// Opens the program's one window, with an OpenGL 3.3 core context.
#include "viewer/gl/context.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <GL/glew.h>

#include <GL/freeglut.h>
#include <X11/Xlib.h>

#include "common/base/error.h"

enum { MAX_SIDE = 16384 }; // The largest texture of most GPUs.

// freeglut exits on an error, and crashes if its error callback returns. So ours jumps back here.
static jmp_buf escape;

static void jump_back(const char *format, va_list arguments) {
    (void)format;
    (void)arguments;
    longjmp(escape, 1);
}

// A GL version that is not to be had is first an X error, which would exit before freeglut saw it.
static int ignore_x_error(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    return 0;
}

static void draw_nothing(void) {
}

static bool connect_to_display(JvError *error) {
    if (setjmp(escape)) {
        const char *name = XDisplayName(nullptr);
        if (!*name)
            return jv_fail(error, JV_FAILED,
                           "no display (DISPLAY is not set): run from a desktop or through "
                           "`ssh -X`, or write a picture with `juliaview render -o julia.png`");
        return jv_fail(error, JV_FAILED,
                       "no display with OpenGL at DISPLAY=%s: run from a desktop or through "
                       "`ssh -X`, or write a picture with `juliaview render -o julia.png`",
                       name);
    }
    // GLUT gets none of our arguments, as it would take those that look like its own.
    int count = 1;
    char name[] = "juliaview";
    char *arguments[] = {name, nullptr};
    glutInit(&count, arguments);
    return true;
}

// 16:9, and three quarters as wide or as high as the screen.
static JvSize most_of_the_screen(void) {
    double unit = 0.75 * fmin(glutGet(GLUT_SCREEN_WIDTH) / 16.0, glutGet(GLUT_SCREEN_HEIGHT) / 9.0);
    return (JvSize){16 * (int)ceil(unit), 9 * (int)ceil(unit)};
}

static bool create_window(JvSize size, JvError *error) {
    if (setjmp(escape))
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

// GL keeps a flag for each kind of error. One that stayed set would be blamed on the next check.
static GLenum take_errors(void) {
    enum { KINDS = 8 };
    GLenum first = glGetError();
    for (int i = 1; first != GL_NO_ERROR && i < KINDS; i++)
        glGetError();
    return first;
}

static bool load_functions(JvError *error) {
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
    glutInitErrorFunc(jump_back);
    XErrorHandler usual_handler = XSetErrorHandler(ignore_x_error);
    bool opened = connect_to_display(error) &&
                  create_window(size.width > 0 ? size : most_of_the_screen(), error);
    XSetErrorHandler(usual_handler);
    glutInitErrorFunc(nullptr);
    if (opened && !visible)
        glutHideWindow();
    // freeglut only notes a request to move or hide a window, until its loop turns.
    if (opened)
        glutMainLoopEvent();
    return opened && load_functions(error);
}

// Xlib's handlers take no argument of ours.
static struct {
    void (*last_act)(void *argument, const JvError *why);
    void *argument;
} loss;

static int on_lost_display(Display *display) {
    JvError why;
    jv_fail(&why, JV_FAILED, "the display %s has gone, or has shut out the window",
            DisplayString(display));
    loss.last_act(loss.argument, &why);
    return 0;
}

static int on_refused_request(Display *display, XErrorEvent *event) {
    char reason[128];
    XGetErrorText(display, event->error_code, reason, sizeof reason);
    JvError why;
    jv_fail(&why, JV_FAILED, "the display can no longer show the window: %s", reason);
    loss.last_act(loss.argument, &why);
    return 0;
}

void context_on_loss(void (*last_act)(void *argument, const JvError *why), void *argument) {
    loss.last_act = last_act;
    loss.argument = argument;
    XSetIOErrorHandler(on_lost_display);
    XSetErrorHandler(on_refused_request);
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
