// The names of keys, and the state of the keyboard, in terms that owe nothing to GLUT.
#pragma once

// A key is its Latin-1 character. These are the control characters among them.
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

// The keys that have no character. What the mouse does has names here too, so that one table can
// hold every action.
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

// A key's name depends on the layout and on Shift, so it can go down as `+` and come up as `=`. Its
// code says which piece of plastic it is.
typedef struct {
    int name;
    int code;
} Key;

typedef struct {
    bool shift, ctrl;
} Modifiers;

typedef struct {
    bool down[KEY_CODES]; // By code.
    Modifiers modifiers;
    bool caps_lock;
    int layout; // Which of the user's layouts is in use.
} Keyboard;
