// The actions table: key, function, help. Input, the help panel and the manual come from it.
#include "viewer/app/actions.h"

#include <assert.h>
#include <math.h>

#include "common/scene/scene.h"
#include "common/settings/presets.h"
#include "common/settings/settings.h"
#include "viewer/overlay/map.h"

// What one tap does. Distances are in radii.
constexpr double C_STEP = 0.002; // About a pixel, which the set magnifies.
constexpr double PAN_STEP = 0.1;
constexpr double ZOOM_STEP = 1.2;
constexpr double DEGREES_STEP = 5;
constexpr double DENSITY_STEP = 1.1;
constexpr double OFFSET_STEP = 0.02; // In turns.

constexpr double UNPINNING_DISTANCE = 0.03; // In radii.

// c moves more slowly than the mouse, because the set is very sensitive to it.
constexpr double C_DRAG_SPEED = 0.2;

enum { SMALLEST_TEXT = -3, LARGEST_TEXT = 4, HIGH_LIMIT = 2048 };

// For keys in the order more, less.
static int stroke_sign(Stroke stroke) {
    return stroke.choice % 2 == 0 ? 1 : -1;
}

// ---- The view and c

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
    JvPoint by = {C_DRAG_SPEED * stroke.drag.x, C_DRAG_SPEED * stroke.drag.y};
    state_move_c(state, by);
}

static void pan(State *state, Stroke stroke) {
    jv_view_pan(&state->scene, direction(stroke, PAN_STEP));
}

static void drag_view(State *state, Stroke stroke) {
    jv_view_pan(&state->scene, (JvPoint){-stroke.drag.x, -stroke.drag.y});
}

static void zoom_view(State *state, JvScene *view, Stroke stroke) {
    if (!jv_view_zoom(view, pow(ZOOM_STEP, stroke_sign(stroke) * stroke.taps), stroke.place))
        state_warn_of_deepest_zoom(state);
    if (stroke.last)
        jv_view_end_zoom(view, stroke.place);
}

static void zoom(State *state, Stroke stroke) {
    if (!map_holds(&state->scene, stroke.place)) {
        zoom_view(state, &state->scene, stroke);
        return;
    }
    JV_LOCAL_SCENE(map);
    map_scene(&map, &state->scene);
    stroke.place = map_place(&state->scene, stroke.place);
    zoom_view(state, &map, stroke);
    map_keep_view(&state->scene, &map);
}

static void dive(State *state, Stroke) {
    state->diving = true;
}

static void rotate(State *state, Stroke stroke) {
    jv_view_rotate(&state->scene, stroke_sign(stroke) * stroke.taps * DEGREES_STEP);
}

static void go_home(State *state, Stroke) {
    JvScene *scene = &state->scene;
    if (map_holds(scene, state->pointer)) {
        jv_complex_clear(&scene->map_center);
        jv_decimal_clear(&scene->map_radius);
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

// ---- The map and the other overlays

static void turn_on(State *state, JvShow overlay) {
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) | overlay);
}

static void toggle_overlay(State *state, Stroke stroke) {
    static const unsigned OF_KEY[] = {
        ['m'] = JV_SHOW_MAP,     ['o'] = JV_SHOW_ORBIT,  ['e'] = JV_SHOW_RAYS,
        ['g'] = JV_SHOW_GRID,    ['l'] = JV_SHOW_LABELS, ['v'] = JV_SHOW_VERDICT,
        ['t'] = JV_SHOW_TIMINGS,
    };
    assert((size_t)stroke.key < sizeof OF_KEY / sizeof *OF_KEY && OF_KEY[stroke.key]);
    unsigned overlay = OF_KEY[stroke.key];
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) ^ overlay);
    if (overlay == JV_SHOW_ORBIT)
        state->orbit_length = 0;
    if ((state->scene.show & overlay) == JV_SHOW_RAYS &&
        !annotations_doubles_suffice(&state->scene))
        state_tell(state, "Rays show in views down to a radius of 1e%d",
                   DEEPEST_EXPONENT_FOR_DOUBLES);
}

static void swap_planes(State *state, Stroke) {
    turn_on(state, JV_SHOW_MAP);
    jv_planes_swap(&state->scene);
    state->has_goal = false;
}

static void pan_map(State *state, Stroke stroke) {
    JV_LOCAL_SCENE(map);
    map_scene(&map, &state->scene);
    JvPoint from = map_place(&state->scene, (JvPoint){0, 0});
    JvPoint to = map_place(&state->scene, stroke.drag);
    jv_view_pan(&map, (JvPoint){from.x - to.x, from.y - to.y});
    map_keep_view(&state->scene, &map);
}

// c goes to the pointer, as far as the map's edge. A Julia set has no c to choose, so it pans.
static void drag_on_map(State *state, Stroke stroke) {
    if (state->scene.set == JV_SET_MANDELBROT) {
        pan_map(state, stroke);
        return;
    }
    JV_LOCAL_SCENE(map);
    map_scene(&map, &state->scene);
    JvPoint place = map_place(&state->scene, stroke.place);
    JvPoint corner = jv_view_point(map.size, map.size.width, 0);
    place.x = fmax(-corner.x, fmin(place.x, corner.x));
    place.y = fmax(-corner.y, fmin(place.y, corner.y));
    JV_LOCAL_COMPLEX(c);
    jv_planes_point_at(&c, &map, place);
    state_set_c(state, &c);
}

static bool is_pinned_at(const JvScene *scene, JvPoint place) {
    if (!jv_complex_is_given(&scene->point))
        return false;
    JvPoint pin = jv_planes_position_of(scene, &scene->point);
    return hypot(pin.x - place.x, pin.y - place.y) < UNPINNING_DISTANCE;
}

static void click(State *state, Stroke stroke) {
    JvScene *scene = &state->scene;
    unsigned show = shown_overlays(scene);
    if (scene->set == JV_SET_MANDELBROT && (show & JV_SHOW_MAP))
        jv_planes_point_at(&scene->c, scene, stroke.place);
    if (show & JV_SHOW_ORBIT) {
        scene->show = show;
        if (is_pinned_at(scene, stroke.place))
            jv_complex_clear(&scene->point);
        else
            jv_planes_point_at(&scene->point, scene, stroke.place);
    }
}

// Going back from the first point shows the whole orbit again.
static void step_orbit(State *state, Stroke stroke) {
    turn_on(state, JV_SHOW_ORBIT);
    int length = state->orbit_length + (stroke.choice == 0 ? 1 : -1);
    state->orbit_length = length > 0 ? length : 0;
}

static void snap(State *state, Stroke) {
    state->snapping = true;
    state->has_goal = false;
}

// ---- The colours

static int go_round(int index, Stroke stroke, int count) {
    return (index + stroke_sign(stroke) + count) % count;
}

static void change_coloring(State *state, Stroke stroke) {
    state->scene.coloring = go_round((int)state->scene.coloring, stroke, JV_COLORING_COUNT);
    JvError never;
    char name[JV_VALUE_TEXT_SIZE];
    jv_setting_print(name, jv_setting_find("coloring", &never), &state->scene);
    state_tell(state, "Colouring: %s", name);
}

// A list of the user's own joins the round, after the named palettes.
static void change_palette(State *state, Stroke stroke) {
    int named = jv_palette_count();
    int index = jv_palette_index(&state->scene.palette);
    if (index < 0) {
        jv_palette_copy(&state->own_palette, &state->scene.palette);
        index = named;
    }
    index = go_round(index, stroke, state->own_palette.count > 0 ? named + 1 : named);
    if (index < named)
        jv_palette_set_named(&state->scene.palette, index);
    else
        jv_palette_copy(&state->scene.palette, &state->own_palette);
    state_tell(state, "Palette: %s", index < named ? jv_palette_name(index) : "your own");
}

static double round_to_digits(double positive, int digits) {
    double scale = pow(10, fmax(0, digits - 1 - floor(log10(positive))));
    return round(positive * scale) / scale;
}

static void change_density(State *state, Stroke stroke) {
    double density = state->scene.density * pow(DENSITY_STEP, stroke_sign(stroke) * stroke.taps);
    density = round_to_digits(density, stroke.last ? 3 : 9);
    state->scene.density = fmax(JV_MIN_DENSITY, fmin(density, JV_MAX_DENSITY));
    state_tell(state, "Density: %g", round_to_digits(state->scene.density, 3));
}

static void change_offset(State *state, Stroke stroke) {
    double millionths =
        round(1e6 * (state->scene.offset + stroke_sign(stroke) * stroke.taps * OFFSET_STEP));
    state->scene.offset = (millionths - 1e6 * floor(millionths / 1e6)) / 1e6;
    state_tell(state, "Offset: %.2f", state->scene.offset);
}

// ---- The rest

static void change_iterations(State *state, Stroke stroke) {
    double limit = state->scene.iterations;
    // An automatic limit can be so high that halving it would show nothing for many presses.
    if (limit == JV_AUTO)
        limit = fmin(state->planned_iterations, stroke_sign(stroke) < 0 ? HIGH_LIMIT : INFINITY);
    limit = ldexp(limit, stroke_sign(stroke));
    if (limit > 0)
        state->scene.iterations = (int)fmax(1, fmin(limit, JV_MAX_ITERATIONS));
}

static void redo_or_undo(State *state, Stroke stroke) {
    state->has_goal = false;
    if (history_step(&state->history, &state->scene, stroke_sign(stroke)))
        state_tell(state, "%s", stroke_sign(stroke) > 0 ? "Redone" : "Undone");
    else
        state_tell(state, "Nothing to %s", stroke_sign(stroke) > 0 ? "redo" : "undo");
    tour_recall(&state->tour, state->history.tour_step);
}

static void change_step(State *state, Stroke stroke) {
    TourPosition *position = &state->tour;
    state->help = false;
    if (tour_move(position, &state->scene, stroke_sign(stroke)))
        state->notice.until = 0;
    else if (position->count == 0)
        state_tell(state, "No tour is open.  Ctrl+T starts one from this view.");
    else
        state_tell(state, "This is the %s step", stroke_sign(stroke) > 0 ? "last" : "first");
}

static void add_step(State *state, Stroke) {
    state->wants_to_add_step = true;
}

static void save(State *state, Stroke) {
    state_add_save(state);
}

static void next_kernel(State *state, Stroke) {
    JvKernel kernel = state->scene.kernel;
    state->scene.kernel = kernel == JV_KERNEL_TUNED ? JV_KERNEL_AUTO : kernel + 1;
    state_tell(state, "Kernel: %s", jv_kernel_name(state->scene.kernel));
}

static void next_backend(State *state, Stroke) {
    state->backend_steps++;
}

static void open_prompt(State *state, Stroke) {
    state->help = false;
    prompt_open(&state->prompt);
}

static void toggle_blank(State *state, Stroke) {
    state->blank = !state->blank;
}

static void toggle_fullscreen(State *state, Stroke) {
    state->fullscreen = !state->fullscreen;
}

static void toggle_help(State *state, Stroke) {
    state->help = !state->help;
}

static void toggle_text(State *state, Stroke) {
    state->text_hidden = state->help || !state->text_hidden;
    state->help = false;
}

static void change_text_size(State *state, Stroke stroke) {
    int size = state->text_size + stroke_sign(stroke);
    if (size >= SMALLEST_TEXT && size <= LARGEST_TEXT)
        state->text_size = size;
}

// A presenter's clicker sends Esc, so it never quits.
static void back_out(State *state, Stroke) {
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

static void quit(State *state, Stroke) {
    state->wants_to_quit = true;
}

// ---- The table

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
     toggle_overlay, ACTION_ONCE, {'m'}},
    {"j", "Swap the map and the view",
     swap_planes, ACTION_ONCE, {'j'}},
    {"Drag on the map", "Move c",
     drag_on_map, ACTION_MOVES, {KEY_MAP_LEFT_DRAG}},
    {"Right drag on it", "Pan the map",
     pan_map, ACTION_MOVES, {KEY_MAP_RIGHT_DRAG}},
    {"z", "Snap c to a centre",
     snap, ACTION_ONCE, {'z'}},
    {"o", "Orbit of the pointer",
     toggle_overlay, ACTION_ONCE, {'o'}},
    {"Click", "Pin the orbit, or choose c",
     click, ACTION_ONCE, {KEY_CLICK}},
    {"n, N", "Step the orbit on, back",
     step_orbit, ACTION_REPEATS, {'n', 'N'}},
    {"e", "Rays and equipotentials",
     toggle_overlay, ACTION_ONCE, {'e'}},
    {"g", "Grid and axes",
     toggle_overlay, ACTION_ONCE, {'g'}},
    {"l, v", "Labels, verdict",
     toggle_overlay, ACTION_ONCE, {'l', 'v'}},
    {"c, C", "Next, previous colouring",
     change_coloring, ACTION_ONCE, {'c', 'C'}},
    {"p, P", "Next, previous palette",
     change_palette, ACTION_ONCE, {'p', 'P'}},
    {"[, ]", "Lower, higher colour density",
     change_density, ACTION_MOVES, {']', '['}},
    {"{, }", "Shift the colours",
     change_offset, ACTION_MOVES, {'}', '{'}},
    {"i, I", "Fewer, more iterations",
     change_iterations, ACTION_REPEATS, {'I', 'i'}},
    {"k", "Next kernel",
     next_kernel, ACTION_ONCE, {'k'}},
    {"u", "Next back end",
     next_backend, ACTION_ONCE, {'u'}},
    {"t", "Timings",
     toggle_overlay, ACTION_ONCE, {'t'}},
    {"PageDown, PageUp", "Next, previous step of the tour",
     change_step, ACTION_ONCE, {KEY_PAGE_DOWN, KEY_PAGE_UP}},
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
    assert(index >= 0 && index < action_count());
    return &ACTIONS[index];
}

const Action *action_find(int key, Stroke *stroke) {
    for (int i = 0; i < action_count(); i++)
        for (int choice = 0; choice < ACTION_MAX_KEYS && ACTIONS[i].keys[choice]; choice++)
            if (ACTIONS[i].keys[choice] == key) {
                stroke->key = key;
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
