// An OpenGL context with no window and no display, through EGL.
#include "viewer/platform/platform.h"

#include <assert.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "common/base/error.h"

// EGL gives every thread the same display, so only its last user may terminate it.
static int display_users;

bool platform_open_offscreen(Offscreen *offscreen) {
    assert(!offscreen->display && !offscreen->context);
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

void platform_close_offscreen(Offscreen *offscreen) {
    if (!offscreen->display)
        return;
    assert(display_users > 0);
    eglReleaseThread();
    if (offscreen->context)
        eglDestroyContext(offscreen->display, offscreen->context);
    if (--display_users == 0)
        eglTerminate(offscreen->display);
    *offscreen = (Offscreen){0};
}

bool platform_fail_offscreen(JvError *error) {
    return jv_fail(error, JV_FAILED,
                   "cannot draw the overlays, as EGL offers no OpenGL 3.3: install libegl-mesa0 "
                   "and libgl1-mesa-dri, or set `show` to none and give no caption");
}
