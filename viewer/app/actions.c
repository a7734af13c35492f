// The actions table: key, function, help. Input, the help panel and the manual come from it.
#include "viewer/app/actions.h"

#include <math.h>

#include "common/scene/bailout.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/app/color_actions.h"
#include "viewer/app/overlay_actions.h"
#include "viewer/overlay/map.h"

// What one tap does. Distances are in radii.
constexpr double C_STEP = 0.002; // About a pixel, which the set magnifies.
constexpr double PAN_STEP = 0.1;
constexpr double ZOOM_STEP = 1.2;
constexpr double DEGREES_STEP = 5;

constexpr double C_DRAG_GEAR = 0.2; // c goes slower than the hand, as the set is so sensitive.

enum { SMALLEST_TEXT = -3, LARGEST_TEXT = 4, GENEROUS_LIMIT = 2048 };

// For keys in the order right, up, left, down.
static JvPoint direction(Stroke stroke, double step) {
    static const JvPoint DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    JvPoint unit = DIRECTIONS[stroke.choice];
    return (JvPoint){unit.x * step * stroke.taps, unit.y * step * stroke.taps};
}

static void move_c(State *state, Stroke stroke) {
    state_move_c(state, direction(stroke, C_STEP));
}

static void drag_c(State *state, Stroke stroke) {
    JvPoint by = {C_DRAG_GEAR * stroke.drag.x, C_DRAG_GEAR * stroke.drag.y};
    state_move_c(state, by);
}

static void pan(State *state, Stroke stroke) {
    jv_view_pan(&state->scene, direction(stroke, PAN_STEP));
}

static void drag_view(State *state, Stroke stroke) {
    jv_view_pan(&state->scene, (JvPoint){-stroke.drag.x, -stroke.drag.y});
}

void action_zoom_view(State *state, JvScene *view, Stroke stroke) {
    if (!jv_view_zoom(view, pow(ZOOM_STEP, stroke_sign(stroke) * stroke.taps), stroke.place))
        state_warn_of_deepest_zoom(state);
    if (stroke.last)
        jv_view_end_zoom(view, stroke.place);
}

static void zoom(State *state, Stroke stroke) {
    if (map_holds(&state->scene, stroke.place))
        action_zoom_map(state, stroke);
    else
        action_zoom_view(state, &state->scene, stroke);
}

static void dive(State *state, Stroke stroke) {
    (void)stroke;
    state->diving = true;
}

static void rotate(State *state, Stroke stroke) {
    jv_view_rotate(&state->scene, stroke_sign(stroke) * stroke.taps * DEGREES_STEP);
}

static void go_home(State *state, Stroke stroke) {
    (void)stroke;
    JvScene *scene = &state->scene;
    if (map_holds(scene, state->pointer)) {
        scene->map_center.given = scene->map_radius.given = false;
        scene->map_rotation = 0;
    } else {
        jv_view_home(scene);
        if (!jv_bailout_is_chosen(scene))
            scene->bailout = jv_bailout_automatic(scene);
    }
}

static void choose_preset(State *state, Stroke stroke) {
    const JvPreset *preset = jv_preset_at(stroke.choice);
    JvSize size = state->scene.size;
    jv_preset_apply(preset, &state->scene);
    state->scene.size = size;
    jv_view_fit(&state->scene);
    state->has_goal = false;
    state_tell(state, "%s", preset->title);
}

static void change_iterations(State *state, Stroke stroke) {
    double limit = state->scene.iterations;
    // An automatic limit can be so generous that halving it would show nothing for many presses.
    if (limit == JV_AUTO)
        limit =
            fmin(state->planned_iterations, stroke_sign(stroke) < 0 ? GENEROUS_LIMIT : INFINITY);
    limit = ldexp(limit, stroke_sign(stroke));
    if (limit > 0)
        state->scene.iterations = (int)fmax(1, fmin(limit, JV_MAX_ITERATIONS));
}

static void redo_or_undo(State *state, Stroke stroke) {
    const char *verb = stroke_sign(stroke) > 0 ? "redo" : "undo";
    state->has_goal = false;
    if (history_step(&state->history, &state->scene, stroke_sign(stroke)))
        state_tell(state, "%s", stroke_sign(stroke) > 0 ? "Redone" : "Undone");
    else
        state_tell(state, "Nothing to %s", verb);
    lesson_recall(&state->lesson, state->history.tour_step);
}

static void turn_page(State *state, Stroke stroke) {
    Lesson *lesson = &state->lesson;
    state->help = false;
    if (lesson_turn(lesson, &state->scene, stroke_sign(stroke)))
        state->notice.until = 0;
    else if (lesson->count == 0)
        state_tell(state, "No tour is open.  Ctrl+T starts one from this view.");
    else
        state_tell(state, "This is the %s step", stroke_sign(stroke) > 0 ? "last" : "first");
}

static void add_step(State *state, Stroke stroke) {
    (void)stroke;
    state->wants_to_add_step = true;
}

static void save(State *state, Stroke stroke) {
    (void)stroke;
    state_add_save(state);
}

static void next_kernel(State *state, Stroke stroke) {
    (void)stroke;
    JvKernel kernel = state->scene.kernel;
    state->scene.kernel = kernel == JV_KERNEL_TUNED ? JV_KERNEL_AUTO : kernel + 1;
    state_tell(state, "Kernel: %s", jv_kernel_name(state->scene.kernel));
}

static void next_backend(State *state, Stroke stroke) {
    (void)stroke;
    state->backend_steps++;
}

static void open_prompt(State *state, Stroke stroke) {
    (void)stroke;
    state->help = false;
    prompt_open(&state->prompt);
}

static void toggle_blank(State *state, Stroke stroke) {
    (void)stroke;
    state->blank = !state->blank;
}

static void toggle_fullscreen(State *state, Stroke stroke) {
    (void)stroke;
    state->fullscreen = !state->fullscreen;
}

static void toggle_help(State *state, Stroke stroke) {
    (void)stroke;
    state->help = !state->help;
}

static void toggle_text(State *state, Stroke stroke) {
    (void)stroke;
    state->text_hidden = state->help || !state->text_hidden;
    state->help = false;
}

static void change_text_size(State *state, Stroke stroke) {
    int size = state->text_size + stroke_sign(stroke);
    if (size >= SMALLEST_TEXT && size <= LARGEST_TEXT)
        state->text_size = size;
}

// A presenter's clicker sends Esc, so it never quits.
static void back_out(State *state, Stroke stroke) {
    (void)stroke;
    if (state->blank)
        state->blank = false;
    else if (state->help)
        state->help = false;
    else if (state->has_goal)
        state->has_goal = false;
    else if (state->fullscreen)
        state->fullscreen = false;
    else
        state_tell(state, "Press Ctrl+Q to quit");
}

static void quit(State *state, Stroke stroke) {
    (void)stroke;
    state->wants_to_quit = true;
}

// clang-format off
static const Action ACTIONS[] = {
    {"Arrows", "Move c (Shift: faster, Ctrl: slower)",
     move_c, ACTION_MOVES, {KEY_RIGHT, KEY_UP, KEY_LEFT, KEY_DOWN}},
    {"Right drag, Shift+drag", "Move c with the mouse",
     drag_c, ACTION_MOVES, {KEY_RIGHT_DRAG}},
    {"Drag", "Pan with the mouse",
     drag_view, ACTION_MOVES, {KEY_LEFT_DRAG}},
    {"w, a, s, d", "Pan",
     pan, ACTION_MOVES, {'d', 'w', 'a', 's'}},
    {"Wheel", "Zoom at the pointer",
     zoom, ACTION_MOVES, {KEY_WHEEL_UP, KEY_WHEEL_DOWN}},
    {"+, -", "Zoom in, out",
     zoom, ACTION_MOVES, {'+', '-', '=', '_'}},
    {"Space", "Dive towards the pointer",
     dive, ACTION_ONCE, {' '}},
    {"r, R", "Rotate left, right",
     rotate, ACTION_MOVES, {'r', 'R'}},
    {"Home", "Reset the view, keeping c",
     go_home, ACTION_ONCE, {KEY_HOME}},
    {"1–9", "Famous sets",
     choose_preset, ACTION_ONCE, {'1', '2', '3', '4', '5', '6', '7', '8', '9'}},
    {"m", "Map of the other plane",
     action_toggle_map, ACTION_ONCE, {'m'}},
    {"j", "Swap the map and the view",
     action_swap_planes, ACTION_ONCE, {'j'}},
    {"Drag on the map", "Move c",
     action_drag_on_map, ACTION_MOVES, {KEY_MAP_LEFT_DRAG}},
    {"Right drag on it", "Pan the map",
     action_pan_map, ACTION_MOVES, {KEY_MAP_RIGHT_DRAG}},
    {"z", "Snap c to a centre",
     action_snap, ACTION_ONCE, {'z'}},
    {"o", "Orbit of the pointer",
     action_toggle_orbit, ACTION_ONCE, {'o'}},
    {"Click", "Pin the orbit, or choose c",
     action_click, ACTION_ONCE, {KEY_CLICK}},
    {"n, N", "Step the orbit on, back",
     action_step_orbit, ACTION_REPEATS, {'n', 'N'}},
    {"e", "Rays and equipotentials",
     action_toggle_rays, ACTION_ONCE, {'e'}},
    {"g", "Grid and axes",
     action_toggle_grid, ACTION_ONCE, {'g'}},
    {"l, v", "Labels, verdict",
     action_toggle_words, ACTION_ONCE, {'l', 'v'}},
    {"c, C", "Next, previous colouring",
     action_change_coloring, ACTION_ONCE, {'c', 'C'}},
    {"p, P", "Next, previous palette",
     action_change_palette, ACTION_ONCE, {'p', 'P'}},
    {"[, ]", "Lower, higher colour density",
     action_change_density, ACTION_MOVES, {']', '['}},
    {"{, }", "Shift the colours",
     action_change_offset, ACTION_MOVES, {'}', '{'}},
    {"i, I", "Fewer, more iterations",
     change_iterations, ACTION_REPEATS, {'I', 'i'}},
    {"k", "Next kernel",
     next_kernel, ACTION_ONCE, {'k'}},
    {"u", "Next back end",
     next_backend, ACTION_ONCE, {'u'}},
    {"t", "Timings",
     action_toggle_timings, ACTION_ONCE, {'t'}},
    {"PageDown, PageUp", "Next, previous step of the tour",
     turn_page, ACTION_ONCE, {KEY_PAGE_DOWN, KEY_PAGE_UP}},
    {"Ctrl+T", "Add the view to a tour",
     add_step, ACTION_ONCE, {KEY_CTRL_T}},
    {"Enter", "Type a setting",
     open_prompt, ACTION_ONCE, {KEY_ENTER}},
    {"Backspace", "Undo (with Shift: redo)",
     redo_or_undo, ACTION_REPEATS, {KEY_SHIFT_BACKSPACE, KEY_BACKSPACE, KEY_CTRL_Y, KEY_CTRL_Z}},
    {"Ctrl+S", "Save the picture",
     save, ACTION_ONCE, {KEY_CTRL_S}},
    {"b, .", "Blank the screen",
     toggle_blank, ACTION_ONCE, {'b', '.'}},
    {"f, F5, F11", "Full screen",
     toggle_fullscreen, ACTION_ONCE, {'f', KEY_F5, KEY_F11}},
    {"h, ?, F1", "Help",
     toggle_help, ACTION_ONCE, {'h', '?', KEY_F1}},
    {"Tab", "Hide all text",
     toggle_text, ACTION_ONCE, {KEY_TAB}},
    {"x, X", "Smaller, larger text",
     change_text_size, ACTION_REPEATS, {'X', 'x'}},
    {"Esc", "Close, or leave full screen",
     back_out, ACTION_ONCE, {KEY_ESCAPE}},
    {"Ctrl+Q", "Quit",
     quit, ACTION_ONCE, {KEY_CTRL_Q}},
};
// clang-format on

static_assert(sizeof ACTIONS / sizeof *ACTIONS <= ACTION_MAX_COUNT, "raise ACTION_MAX_COUNT");

int action_count(void) {
    return sizeof ACTIONS / sizeof *ACTIONS;
}

const Action *action_at(int index) {
    return &ACTIONS[index];
}

const Action *action_find(int key, Stroke *stroke) {
    for (int i = 0; i < action_count(); i++)
        for (int choice = 0; choice < ACTION_MAX_KEYS && ACTIONS[i].keys[choice]; choice++)
            if (ACTIONS[i].keys[choice] == key) {
                stroke->choice = choice;
                return &ACTIONS[i];
            }
    return nullptr;
}

void action_run(const Action *action, State *state, Stroke stroke) {
    if (action->run != toggle_blank && action->run != back_out)
        state->blank = false;
    action->run(state, stroke);
}
