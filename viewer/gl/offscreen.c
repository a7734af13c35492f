// Opens an OpenGL context with no window.
#include "viewer/gl/offscreen.h"

#include <pthread.h>

#include <GL/glew.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "common/base/error.h"

// All threads share EGL's one display and GLEW's pointers to functions.
static pthread_mutex_t shared = PTHREAD_MUTEX_INITIALIZER;
static int display_users;
static bool functions_loaded;

static bool make_context(Offscreen *offscreen) {
    // clang-format off
    static const EGLint VERSION[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    // clang-format on
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display, nullptr, nullptr))
        return false;
    offscreen->display = display;
    display_users++;
    if (eglBindAPI(EGL_OPENGL_API))
        offscreen->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, VERSION);
    return offscreen->context &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context);
}

static bool load_functions(void) {
    if (functions_loaded)
        return true;
    glewExperimental = GL_TRUE;
    GLenum result = glewInit();
    glGetError();
    // GLEW has loaded GL by the time that it misses GLX.
    functions_loaded = result == GLEW_OK || result == GLEW_ERROR_NO_GLX_DISPLAY;
    return functions_loaded;
}

bool offscreen_open(Offscreen *offscreen, JvError *error) {
    pthread_mutex_lock(&shared);
    bool opened = make_context(offscreen) && load_functions();
    pthread_mutex_unlock(&shared);
    return opened ||
           jv_fail(error, JV_FAILED,
                   "cannot draw the overlays, as EGL offers no OpenGL 3.3: install libegl-mesa0 "
                   "and libgl1-mesa-dri, or set `show` to none and give no caption");
}

void offscreen_close(Offscreen *offscreen) {
    if (!offscreen->display)
        return;
    pthread_mutex_lock(&shared);
    eglReleaseThread();
    if (offscreen->context)
        eglDestroyContext(offscreen->display, offscreen->context);
    if (--display_users == 0)
        eglTerminate(offscreen->display);
    pthread_mutex_unlock(&shared);
    *offscreen = (Offscreen){0};
}
