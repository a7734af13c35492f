// The display and the keyboard, on X11.
#include "viewer/platform/platform.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <poll.h>

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

#include "common/base/error.h"

// ---- The display

bool platform_fail_display(JvError *error) {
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

static int ignore_error(Display *, XErrorEvent *) {
    return 0;
}

void platform_ignore_display_errors(bool ignore) {
    static XErrorHandler usual_handler;
    if (ignore)
        usual_handler = XSetErrorHandler(ignore_error);
    else
        XSetErrorHandler(usual_handler);
}

// This is global because Xlib passes no argument of ours to its error handlers.
static struct {
    DisplayLossHandler *handler;
    void *argument;
} loss;

static int on_lost_display(Display *display) {
    JvError why;
    jv_fail(&why, JV_FAILED, "the display %s has gone, or has shut out the window",
            DisplayString(display));
    loss.handler(loss.argument, &why);
    return 0;
}

static int on_refused_request(Display *display, XErrorEvent *event) {
    char reason[128];
    XGetErrorText(display, event->error_code, reason, sizeof reason);
    JvError why;
    jv_fail(&why, JV_FAILED, "the display can no longer show the window: %s", reason);
    loss.handler(loss.argument, &why);
    return 0;
}

void platform_on_display_loss(DisplayLossHandler *handler, void *argument) {
    assert(handler);
    loss.handler = handler;
    loss.argument = argument;
    XSetIOErrorHandler(on_lost_display);
    XSetErrorHandler(on_refused_request);
}

void platform_wait_for_event(double seconds) {
    Display *display = glXGetCurrentDisplay();
    struct pollfd sources[] = {{.fd = ConnectionNumber(display), .events = POLLIN},
                               {.fd = posix_interrupt_descriptor(), .events = POLLIN}};
    if (!XPending(display)) // Xlib may have read some events already.
        poll(sources, 2, (int)fmin(ceil(1e3 * fmax(0, seconds)), INT_MAX));
}

void platform_wait_for_server(void) {
    XSync(glXGetCurrentDisplay(), False);
}

void platform_reset_screen_saver(void) {
    XResetScreenSaver(glXGetCurrentDisplay());
    XFlush(glXGetCurrentDisplay());
}

// ---- The keyboard

static const struct {
    int name, glut_key;
    KeySym symbol, keypad_symbol;
} SPECIAL_KEYS[] = {
    {KEY_RIGHT, GLUT_KEY_RIGHT, XK_Right, XK_KP_Right},
    {KEY_UP, GLUT_KEY_UP, XK_Up, XK_KP_Up},
    {KEY_LEFT, GLUT_KEY_LEFT, XK_Left, XK_KP_Left},
    {KEY_DOWN, GLUT_KEY_DOWN, XK_Down, XK_KP_Down},
    {KEY_HOME, GLUT_KEY_HOME, XK_Home, XK_KP_Home},
    {KEY_PAGE_DOWN, GLUT_KEY_PAGE_DOWN, XK_Page_Down, XK_KP_Page_Down},
    {KEY_PAGE_UP, GLUT_KEY_PAGE_UP, XK_Page_Up, XK_KP_Page_Up},
    {KEY_F1, GLUT_KEY_F1, XK_F1, XK_F1},
    {KEY_F5, GLUT_KEY_F5, XK_F5, XK_F5},
    {KEY_F11, GLUT_KEY_F11, XK_F11, XK_F11},
};

enum { SPECIAL_KEY_COUNT = sizeof SPECIAL_KEYS / sizeof *SPECIAL_KEYS, FIRST_KEY_CODE = 8 };

void platform_mark_key_repeats(void) {
    XkbSetDetectableAutoRepeat(glXGetCurrentDisplay(), True, nullptr);
}

Keyboard platform_keyboard(void) {
    XkbStateRec state = {0};
    XkbGetState(glXGetCurrentDisplay(), XkbUseCoreKbd, &state);
    Keyboard keyboard = {
        .modifiers = {.shift = state.mods & ShiftMask, .ctrl = state.mods & ControlMask},
        .caps_lock = state.mods & LockMask,
        .layout = state.group,
    };
    char bits[KEY_CODES / 8];
    XQueryKeymap(glXGetCurrentDisplay(), bits);
    for (int code = 0; code < KEY_CODES; code++)
        keyboard.down[code] = (unsigned char)bits[code / 8] >> (code % 8) & 1;
    return keyboard;
}

int platform_special_key(int glut_key) {
    for (int i = 0; i < SPECIAL_KEY_COUNT; i++)
        if (SPECIAL_KEYS[i].glut_key == glut_key)
            return SPECIAL_KEYS[i].name;
    return 0;
}

// Gives a key press the same name as freeglut does. `state` holds the modifiers and the layout.
static int name_of(int code, unsigned state) {
    XKeyEvent event = {
        .type = KeyPress, .display = glXGetCurrentDisplay(), .keycode = code, .state = state};
    char text[8];
    KeySym symbol = NoSymbol;
    if (XLookupString(&event, text, sizeof text, &symbol, nullptr) > 0)
        return (unsigned char)text[0];
    for (int i = 0; i < SPECIAL_KEY_COUNT; i++)
        if (symbol == SPECIAL_KEYS[i].symbol || symbol == SPECIAL_KEYS[i].keypad_symbol)
            return SPECIAL_KEYS[i].name;
    return 0;
}

static bool can_type(int code, int name, int layout) {
    // Mod2 is NumLock, and Mod5 is AltGr.
    static const unsigned MODIFIERS[] = {0, ShiftMask, ControlMask, Mod2Mask, Mod5Mask};
    for (size_t i = 0; i < sizeof MODIFIERS / sizeof *MODIFIERS; i++)
        if (name_of(code, XkbBuildCoreState(MODIFIERS[i], layout)) == name)
            return true;
    return false;
}

Key platform_find_key(int name, const Keyboard *keyboard) {
    for (int code = FIRST_KEY_CODE; code < KEY_CODES; code++)
        if (keyboard->down[code] && can_type(code, name, keyboard->layout))
            return (Key){name, code};
    for (int code = FIRST_KEY_CODE; code < KEY_CODES; code++)
        if (can_type(code, name, keyboard->layout))
            return (Key){name, code};
    return (Key){name, 0};
}
