// The GLUT loop: passes events to the window, and updates it when that is due.
#include "viewer/window/window.h"

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "viewer/gl/context.h"
#include "viewer/overlay/map.h"
#include "viewer/platform/platform.h"

enum { WHEEL_UP_BUTTON = 3, WHEEL_DOWN_BUTTON = 4 };

// GLUT's callbacks take no argument of ours. NULL once the window has closed.
static Window *window;

static double update_due; // On the clock of jv_seconds.

// Events only change the state. However many come at once, one update then shows them all.
static void request_update(void) {
    window_invalidate(window);
    update_due = window_next_update(window);
}

static void answer_input(void) {
    window_note_input(window);
    request_update();
}

// Only for input callbacks. freeglut reports CapsLock as Shift.
static Modifiers event_modifiers(const Keyboard *keyboard) {
    int bits = glutGetModifiers();
    return (Modifiers){
        .shift = keyboard->caps_lock ? keyboard->modifiers.shift : bits & GLUT_ACTIVE_SHIFT,
        .ctrl = bits & GLUT_ACTIVE_CTRL,
    };
}

static JvPoint place_of(int x, int y) {
    return jv_view_point(window->desktop.size, x + 0.5, y + 0.5);
}

static void note_pointer(int x, int y) {
    bool inside =
        x >= 0 && y >= 0 && x < window->desktop.size.width && y < window->desktop.size.height;
    window->state.pointing = inside;
    window->state.pointer = inside ? place_of(x, y) : (JvPoint){0, 0};
}

static void note_motion(int x, int y) {
    note_pointer(x, y);
    window->state.pointer_parked = false;
}

static void on_key(int name, bool down) {
    // Keys with Alt are the window manager's.
    if (name == 0 || (down && (glutGetModifiers() & GLUT_ACTIVE_ALT)))
        return;
    Keyboard keyboard = platform_keyboard();
    Key key = platform_find_key(name, &keyboard);
    if (down)
        input_key_down(&window->input, &window->state, key, event_modifiers(&keyboard),
                       jv_seconds());
    else
        input_key_up(&window->input, key);
    answer_input();
}

static void on_character_down(unsigned char character, int x, int y) {
    note_pointer(x, y);
    on_key(character, true);
}

static void on_character_up(unsigned char character, int, int) {
    on_key(character, false);
}

static void on_special_down(int glut_key, int, int) {
    on_key(platform_special_key(glut_key), true);
}

static void on_special_up(int glut_key, int, int) {
    on_key(platform_special_key(glut_key), false);
}

static void start_drag(int button, JvPoint place) {
    Keyboard keyboard = platform_keyboard();
    bool right = button == GLUT_RIGHT_BUTTON || event_modifiers(&keyboard).shift;
    int kind = right ? KEY_RIGHT_DRAG : KEY_LEFT_DRAG;
    if (map_holds(&window->state.scene, place))
        kind = right ? KEY_MAP_RIGHT_DRAG : KEY_MAP_LEFT_DRAG;
    input_start_drag(&window->input, kind, button, place);
    if (kind == KEY_MAP_LEFT_DRAG) // c jumps to the pointer at once.
        input_drag_to(&window->input, &window->state, place);
}

static void on_button_down(int button, JvPoint place) {
    bool wheel = button == WHEEL_UP_BUTTON || button == WHEEL_DOWN_BUTTON;
    input_button_down(&window->input, &window->state, wheel);
    if (wheel) {
        int direction = button == WHEEL_UP_BUTTON ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
        input_wheel(&window->input, direction, place, jv_seconds());
    } else if (button == GLUT_LEFT_BUTTON || button == GLUT_RIGHT_BUTTON) {
        start_drag(button, place);
    }
}

static void on_button(int button, int change, int x, int y) {
    if (change == GLUT_DOWN)
        on_button_down(button, place_of(x, y));
    else if (button == window->input.drag.button)
        input_release(&window->input, &window->state);
    answer_input();
}

static void on_drag(int x, int y) {
    note_motion(x, y);
    input_drag_to(&window->input, &window->state, place_of(x, y));
    answer_input();
}

// No button is down, whatever became of its release.
static void on_hover(int x, int y) {
    note_motion(x, y);
    if (window->input.drag.motion) {
        input_end_drag(&window->input);
        request_update();
    }
    if (shown_follows_pointer(&window->state))
        answer_input();
}

static void on_crossing(int change) {
    if (change == GLUT_LEFT)
        note_pointer(-1, -1);
    if (shown_follows_pointer(&window->state))
        request_update();
}

static void on_reshape(int width, int height) {
    window_resize(window, (JvSize){width, height});
    request_update();
}

// The last moment at which the GL context exists.
static void on_close(void) {
    window_close(window);
    window = nullptr;
}

// Updates the window if that is due, and else sleeps. Returns false when it is time to close.
static bool update_or_sleep(void) {
    double wait = update_due - jv_seconds();
    if (wait > 0) {
        platform_wait_for_event(wait);
        return true;
    }
    bool open = window_update(window);
    update_due = window_next_update(window);
    return open;
}

void main_loop_run(Window *opened) {
    window = opened;
    platform_mark_key_repeats();
    glutDisplayFunc(request_update);
    glutReshapeFunc(on_reshape);
    glutKeyboardFunc(on_character_down);
    glutKeyboardUpFunc(on_character_up);
    glutSpecialFunc(on_special_down);
    glutSpecialUpFunc(on_special_up);
    glutMouseFunc(on_button);
    glutMotionFunc(on_drag);
    glutPassiveMotionFunc(on_hover);
    glutEntryFunc(on_crossing);
    glutCloseFunc(on_close);
    request_update();
    // Not glutMainLoop, which a signal cannot wake.
    do
        glutMainLoopEvent();
    while (window && !platform_was_interrupted() && update_or_sleep());
    context_close();
}
