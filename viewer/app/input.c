// Turns keys, the wheel and drags into actions.
#include "viewer/app/input.h"

#include <math.h>

// Motion is counted in whole parts, so that a tap adds up to exactly one tap over its frames.
enum { PARTS_PER_TAP = 1000, LEAST_PARTS_PER_FRAME = 20, MOST_TAPS_PENDING = 200 };

constexpr double HOLD_DELAY = 0.15; // A press that is shorter is just a tap.
constexpr double HELD_TAPS_PER_SECOND = 12;
constexpr double EASING_SECONDS = 0.04; // The pending motion shrinks by a factor of e in this time.
constexpr double FIRST_FRAME = 1.0 / 60;

constexpr double LONGEST_CLICK = 0.01; // In radii: a hand is never quite still.

static bool is_active(const Gesture *gesture) {
    return gesture->down || gesture->pending > 0;
}

static bool is_same_key(Key a, Key b) {
    return a.name == b.name || (a.code != 0 && a.code == b.code);
}

static Gesture *find_held(Input *input, Key key) {
    for (Gesture *each = input->gestures; each < input->gestures + INPUT_MAX_GESTURES; each++)
        if (each->down && is_same_key(each->key, key))
            return each;
    return nullptr;
}

// A key that is pressed while its motion is still going on carries on its gesture. NULL if there is
// no room.
static Gesture *start_gesture(Input *input, Key key, double now) {
    Gesture *unused = nullptr;
    for (Gesture *each = input->gestures; each < input->gestures + INPUT_MAX_GESTURES; each++) {
        if (!is_active(each))
            unused = each;
        else if (each->key.name == key.name)
            return each;
    }
    // It starts a frame ago, so that the very next frame shows some of it.
    if (unused)
        *unused = (Gesture){.key = key, .moved_at = now - FIRST_FRAME};
    return unused;
}

// The limit is for a program that was stopped while a key was down.
static void add_motion(Gesture *gesture, double taps) {
    gesture->pending = (int)fmin(gesture->pending + round(taps * PARTS_PER_TAP),
                                 MOST_TAPS_PENDING * PARTS_PER_TAP);
}

static void apply_motion(Gesture *gesture, State *state, int parts) {
    if (parts == 0)
        return;
    gesture->pending -= parts;
    gesture->stroke.taps = (double)parts / PARTS_PER_TAP;
    gesture->stroke.last = gesture->pending == 0;
    action_run(gesture->motion, state, gesture->stroke);
}

// Finishes every motion at once, so that actions take effect in the order of their keys.
static void finish_motions(Input *input, State *state) {
    for (int i = 0; i < INPUT_MAX_GESTURES; i++)
        apply_motion(&input->gestures[i], state, input->gestures[i].pending);
}

static bool has_motion(const Input *input) {
    for (int i = 0; i < INPUT_MAX_GESTURES; i++)
        if (is_active(&input->gestures[i]) && input->gestures[i].motion)
            return true;
    return input->drag.motion != nullptr;
}

// Only arrows have several speeds: on other keys, Shift and Ctrl choose the character.
static double speed(Key key, Modifiers modifiers) {
    if (key.name < KEY_RIGHT || key.name > KEY_DOWN)
        return 1;
    return (modifiers.shift ? 10 : 1) * (modifiers.ctrl ? 0.1 : 1);
}

// Shift chooses a letter's case and CapsLock does not. A capital with no action is its small
// letter.
static const Action *find_action(int name, Modifiers modifiers, Stroke *stroke) {
    if (name == KEY_BACKSPACE && modifiers.shift)
        name = KEY_SHIFT_BACKSPACE;
    int capital = name >= 'a' && name <= 'z' ? name - 'a' + 'A' : name;
    if (capital < 'A' || capital > 'Z')
        return action_find(name, stroke);
    const Action *action = modifiers.shift ? action_find(capital, stroke) : nullptr;
    return action ? action : action_find(capital - 'A' + 'a', stroke);
}

// Any key stops a dive or a snap. Returns true for those that then do nothing else.
static bool stop_dive(State *state, int name) {
    bool was_diving = state->diving;
    state->diving = state->snapping = false;
    return was_diving && (name == ' ' || name == KEY_ESCAPE);
}

static void type(State *state, int name) {
    JV_LOCAL_SCENE(scene);
    jv_scene_copy(&scene, &state->scene);
    prompt_press(&state->prompt, name, &scene);
    state_set_scene(state, &scene);
}

void input_key_down(Input *input, State *state, Key key, Modifiers modifiers, double now) {
    bool repeat = find_held(input, key) != nullptr;
    Gesture *gesture = repeat ? nullptr : start_gesture(input, key, now);
    if (gesture) {
        gesture->key = key;
        gesture->down = true;
    }
    if (!repeat && stop_dive(state, key.name))
        return;
    if (state->prompt.open && key.name != KEY_CTRL_Q) {
        if (!repeat || key.name != KEY_ENTER)
            type(state, key.name);
        return;
    }
    Stroke stroke = {0};
    const Action *action = find_action(key.name, modifiers, &stroke);
    if (!action || (repeat && action->kind != ACTION_REPEATS))
        return;
    if (action->kind != ACTION_MOVES || input->wheeling)
        finish_motions(input, state);
    input->wheeling = false;
    // Motions that overlap are one step for undo, and so are a key's repeats.
    if (!repeat && (action->kind != ACTION_MOVES || !has_motion(input)))
        history_note(&state->history, &state->scene);
    if (action->kind != ACTION_MOVES) {
        action_run(action, state, stroke);
    } else if (gesture) {
        gesture->motion = action;
        gesture->stroke = stroke;
        gesture->held_from = now + HOLD_DELAY;
        add_motion(gesture, speed(key, modifiers));
    }
}

void input_key_up(Input *input, Key key) {
    Gesture *gesture = find_held(input, key);
    if (gesture)
        gesture->down = false;
}

void input_button_down(Input *input, State *state, bool wheel) {
    state->diving = state->snapping = false;
    if (!wheel || !input->wheeling) {
        finish_motions(input, state);
        history_note(&state->history, &state->scene);
    }
    input->wheeling = wheel;
}

void input_wheel(Input *input, int direction, JvPoint place, double now) {
    Gesture *gesture = start_gesture(input, (Key){.name = direction}, now);
    if (!gesture)
        return;
    gesture->motion = action_find(direction, &gesture->stroke);
    gesture->stroke.place = place;
    add_motion(gesture, 1);
}

void input_start_drag(Input *input, int kind, int button, JvPoint place) {
    input->drag = (Drag){action_find(kind, &(Stroke){0}), button, place, 0};
}

void input_drag_to(Input *input, State *state, JvPoint place) {
    Drag *drag = &input->drag;
    if (!drag->motion)
        return;
    Stroke stroke = {.place = place, .drag = {place.x - drag->place.x, place.y - drag->place.y}};
    drag->distance += hypot(stroke.drag.x, stroke.drag.y);
    drag->place = place;
    action_run(drag->motion, state, stroke);
}

void input_end_drag(Input *input) {
    input->drag.motion = nullptr;
}

void input_release(Input *input, State *state) {
    Stroke stroke = {.place = input->drag.place};
    if (input->drag.motion == action_find(KEY_LEFT_DRAG, &stroke) &&
        input->drag.distance < LONGEST_CLICK)
        action_run(action_find(KEY_CLICK, &stroke), state, stroke);
    input_end_drag(input);
}

bool input_active(const Input *input) {
    for (int i = 0; i < INPUT_MAX_GESTURES; i++)
        if (is_active(&input->gestures[i]))
            return true;
    return false;
}

static void advance(Gesture *gesture, State *state, Modifiers modifiers, double now) {
    double held = now - fmax(gesture->moved_at, gesture->held_from);
    if (gesture->down && held > 0)
        add_motion(gesture, held * HELD_TAPS_PER_SECOND * speed(gesture->key, modifiers));
    double due = gesture->pending * (1 - exp((gesture->moved_at - now) / EASING_SECONDS));
    gesture->moved_at = now;
    apply_motion(gesture, state, (int)fmin(gesture->pending, fmax(due, LEAST_PARTS_PER_FRAME)));
}

void input_advance(Input *input, State *state, const Keyboard *keyboard, double now) {
    for (Gesture *each = input->gestures; each < input->gestures + INPUT_MAX_GESTURES; each++) {
        each->down = each->down && keyboard->down[each->key.code];
        if (is_active(each) && each->motion)
            advance(each, state, keyboard->modifiers, now);
    }
}
