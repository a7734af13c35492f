// What the window needs and GLUT does not offer, from X11 and POSIX.
#include "viewer/platform/platform.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sys/stat.h>

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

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

Task platform_start_task(void *(*function)(void *), void *argument) {
    Task task = {0};
    task.running = pthread_create(&task.thread, nullptr, function, argument) == 0;
    if (!task.running)
        function(argument);
    return task;
}

void platform_wait_for_task(Task *task) {
    if (task->running)
        pthread_join(task->thread, nullptr);
    task->running = false;
}

FileVersion platform_file_version(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (FileVersion){0};
    return (FileVersion){true, status.st_ino, status.st_size, status.st_mtim};
}

bool platform_same_version(FileVersion a, FileVersion b) {
    return a.exists == b.exists && a.number == b.number && a.bytes == b.bytes &&
           a.written_at.tv_sec == b.written_at.tv_sec &&
           a.written_at.tv_nsec == b.written_at.tv_nsec;
}

void platform_mark_key_repeats(void) {
    XkbSetDetectableAutoRepeat(glXGetCurrentDisplay(), True, nullptr);
}

void platform_wait_for_event(int descriptor, double seconds) {
    Display *display = glXGetCurrentDisplay();
    struct pollfd sources[] = {{.fd = ConnectionNumber(display), .events = POLLIN},
                               {.fd = descriptor, .events = POLLIN}};
    if (!XPending(display)) // Xlib may have read some already.
        poll(sources, 2, (int)fmin(ceil(1e3 * fmax(0, seconds)), INT_MAX));
}

void platform_wait_for_server(void) {
    XSync(glXGetCurrentDisplay(), False);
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

// Names a key press as freeglut does.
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

void platform_reset_screen_saver(void) {
    XResetScreenSaver(glXGetCurrentDisplay());
    XFlush(glXGetCurrentDisplay());
}
