// All that the viewer needs from the operating system and that GLUT does not offer.
//
// posix.c has the streams and the signals, x11.c the display and the keyboard, and egl.c the OpenGL
// context that needs no window. A port to another system adds its own files beside them.
#pragma once

#include "common/platform/platform.h"

// Starts the function on a new thread. If the system has no thread to give, it is called at once.
static inline JvThread thread_start_or_call(void *(*function)(void *), void *argument) {
    JvThread thread = jv_thread_start(function, argument);
    if (!thread.running)
        function(argument);
    return thread;
}

// ---- Standard streams and interrupts

// Call this first. From then on, a closed pipe, a closed standard stream or a limit on the size of
// files makes a write fail, as a full disk does, and does not end the program.
void platform_prepare_streams(void);

bool platform_stderr_is_terminal(void);

// An interrupt is Ctrl+C, a hang-up or a request to terminate. After this call an interrupt does
// not end the program. It is only recorded, so that the program has time to clean up.
void platform_defer_interrupts(void);
bool platform_was_interrupted(void);

// If an interrupt was recorded, ends the program as that interrupt would have ended it. This is how
// a shell knows that it must stop a loop that ran the program.
void platform_exit_if_interrupted(void);

// Only for x11.c: a file descriptor that becomes readable when an interrupt is recorded, or -1.
int posix_interrupt_descriptor(void);

// ---- An OpenGL context with no window

// It is closed when it is all zeros.
typedef struct {
    void *display, *context;
} Offscreen;

// Creates an OpenGL 3.3 core context, and makes it current on the calling thread. Close it even if
// it failed to open. Only one thread at a time may call these two functions.
bool platform_open_offscreen(Offscreen *offscreen);
void platform_close_offscreen(Offscreen *offscreen);

// Fills in the error that tells the user what to install for such a context, and returns false.
bool platform_fail_offscreen(JvError *error);

// ---- The display

// Fills in the error that tells the user why GLUT found no display, and returns false.
bool platform_fail_display(JvError *error);

// A request that the display refuses normally ends the program. While `ignore` is set it does not.
void platform_ignore_display_errors(bool ignore);

// The program cannot go on once it has lost the display or the window. When that happens, the
// handler is called from inside some call of OpenGL or GLUT. It must use neither of them, and it
// must end the process.
typedef void DisplayLossHandler(void *argument, const JvError *why);
void platform_on_display_loss(DisplayLossHandler *handler, void *argument);

// The functions from here on need the window's context to be current.

// Sleeps until the display has an event, an interrupt is recorded, or `seconds` have passed.
// `seconds` may be INFINITY.
void platform_wait_for_event(double seconds);

// Returns when the display has carried out every request that was sent to it.
void platform_wait_for_server(void);

// Restarts the screen saver's timer, as a key press would.
void platform_reset_screen_saver(void);

// ---- The keyboard

// The name of a key is the Latin-1 character that it types. These are the control characters.
enum {
    KEY_BACKSPACE = 8,
    KEY_TAB = 9,
    KEY_ENTER = 13,
    KEY_CTRL_Q = 17,
    KEY_CTRL_S = 19,
    KEY_CTRL_T = 20,
    KEY_CTRL_U = 21,
    KEY_CTRL_Y = 25,
    KEY_CTRL_Z = 26,
    KEY_ESCAPE = 27,
};

// These keys type no character. What the mouse does has names here too, so that one table can hold
// every action.
enum {
    KEY_RIGHT = 256,
    KEY_UP,
    KEY_LEFT,
    KEY_DOWN,
    KEY_HOME,
    KEY_PAGE_DOWN,
    KEY_PAGE_UP,
    KEY_F1,
    KEY_F5,
    KEY_F11,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_LEFT_DRAG,
    KEY_RIGHT_DRAG,
    KEY_MAP_LEFT_DRAG,
    KEY_MAP_RIGHT_DRAG,
    KEY_CLICK,
    KEY_SHIFT_BACKSPACE,
};

enum { KEY_CODES = 256 };

// The name of a key depends on the layout and on Shift, so a key can go down as `+` and come up as
// `=`. The code identifies the physical key, and does not change.
typedef struct {
    int name;
    int code;
} Key;

typedef struct {
    bool shift, ctrl;
} Modifiers;

typedef struct {
    bool down[KEY_CODES]; // The index is the code of a key.
    Modifiers modifiers;
    bool caps_lock;
    int layout; // Which of the user's keyboard layouts is in use.
} Keyboard;

// Makes a held key repeat as down, down, down, up, so that it differs from a series of presses.
void platform_mark_key_repeats(void);

// Returns the state of the keyboard now, whichever window has the focus.
Keyboard platform_keyboard(void);

// Returns our name for one of GLUT's special keys, or 0 if the program does not use that key.
int platform_special_key(int glut_key);

// Finds the key that types `name`. If there are several, it prefers one that is down.
Key platform_find_key(int name, const Keyboard *keyboard);
