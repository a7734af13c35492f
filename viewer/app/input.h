// Turns keys, the wheel and drags into actions. Motion goes by elapsed time, never by key repeat,
// so it is smooth and cannot queue up behind slow frames. Times are in seconds.
#pragma once

#include "viewer/app/actions.h"

// Starts when a key goes down or the wheel turns. Ends when the key is up and the motion is over.
typedef struct {
    Key key;
    bool down;
    const Action *motion; // Or NULL, for a key that moves nothing.
    Stroke stroke;
    double held_from; // When holding the key starts to count for more than a tap.
    double moved_at;
    int pending; // Motion that is still to come, in thousandths of a tap.
} Gesture;

typedef struct {
    const Action *motion; // NULL when there is no drag.
    int button;
    JvPoint place;
    double distance; // How far the pointer has gone, in radii.
} Drag;

enum { INPUT_MAX_GESTURES = 16 };

// All zeros is no input.
typedef struct {
    Gesture gestures[INPUT_MAX_GESTURES];
    Drag drag;
    bool wheeling; // The wheel was the last thing to be used.
} Input;

void input_key_down(Input *input, State *state, Key key, Modifiers modifiers, double now);
void input_key_up(Input *input, Key key);

// `direction` is KEY_WHEEL_UP or KEY_WHEEL_DOWN.
void input_wheel(Input *input, int direction, JvPoint place, double now);

// `kind` is one of the keys that name a drag.
void input_start_drag(Input *input, int kind, int button, JvPoint place);
void input_drag_to(Input *input, State *state, JvPoint place);
void input_end_drag(Input *input);

// Ends the drag as its button comes up. A left drag that went nowhere is a click.
void input_release(Input *input, State *state);

// Call it before a turn of the wheel or a drag: it stops a dive, and ends the last step for undo
// unless the wheel is only turning on.
void input_button_down(Input *input, State *state, bool wheel);

// Whether a gesture is going on, and so needs input_advance in every frame.
bool input_active(const Input *input);

// Moves the scene for the time that has passed. The keyboard settles which keys are still down, for
// a key that comes up in another window sends no event.
void input_advance(Input *input, State *state, const Keyboard *keyboard, double now);
