// The window's overlays: it keeps their mathematics and the map up to date, and says what they
// show.
#include "viewer/window/overlays.h"

#include <math.h>

#include "viewer/overlay/map.h"
#include "viewer/terminal/terminal.h"

// The mathematics gets only a small part of a frame while things move.
constexpr double ANALYSIS_SLICE = 0.004;
constexpr double MOVING_ANALYSIS_SLICE = 0.0006;

bool overlays_open(Overlays *overlays, JvError *error) {
    for (int i = 0; i < action_count(); i++)
        overlays->help[i] = (HelpRow){action_at(i)->label, action_at(i)->help};
    return analysis_open(&overlays->analysis, error);
}

static void close_map(Overlays *overlays) {
    JvJob *job = overlays->map.job;
    viewport_close(&overlays->map);
    jv_job_close(job);
}

void overlays_close(Overlays *overlays) {
    analysis_close(&overlays->analysis);
    close_map(overlays);
    jv_scene_clear(&overlays->shown);
    jv_scene_clear(&overlays->map_scene);
    canvas_close(overlays->canvas);
}

bool overlays_seek_font(Overlays *overlays) {
    if (overlays->font_sought)
        return false;
    overlays->font_sought = true;
    JvError error;
    overlays->canvas = canvas_open(&error);
    if (!overlays->canvas)
        report("showing no text: %s", error.message);
    return true;
}

static bool shows_map(const Overlays *overlays) {
    return overlays->shown.show & JV_SHOW_MAP;
}

static void give_up_map(Overlays *overlays, State *state, const JvError *error) {
    close_map(overlays);
    overlays->shown.show &= ~(unsigned)JV_SHOW_MAP;
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) & ~(unsigned)JV_SHOW_MAP);
    state_warn(state, error->message);
}

// After a change of back end, the map's last picture shows until there is a new one.
static bool prepare_map(Viewport *map, JvJob *main_job, JvError *error) {
    if (!map->job) {
        viewport_attach(map, jv_job_open_beside(main_job, error));
        return map->job && viewport_open(map, error);
    }
    return jv_job_follow(map->job, main_job, error);
}

bool overlays_follow(Overlays *overlays, State *state, JvJob *main_job, bool moving) {
    shown_scene(&overlays->shown, state);
    if (state->help)
        overlays->shown.show = 0;
    overlays->step = tour_step_label(&state->tour);
    JvError error;
    if (shows_map(overlays) && !prepare_map(&overlays->map, main_job, &error))
        give_up_map(overlays, state, &error);
    if (shows_map(overlays))
        map_scene(&overlays->map_scene, &overlays->shown);

    bool was_complete = overlays->complete;
    overlays->complete = analysis_advance(&overlays->analysis, &overlays->shown,
                                          moving ? MOVING_ANALYSIS_SLICE : ANALYSIS_SLICE);
    // Stepping stops at the orbit's last point.
    const JvOrbit *orbit = overlays->analysis.orbits[ORBIT_OF_POINT];
    if (overlays->complete && orbit && state->orbit_length > orbit->count)
        state->orbit_length = orbit->count;
    return overlays->complete != was_complete;
}

double overlays_next_map_work(const Overlays *overlays) {
    return shows_map(overlays) ? viewport_next_work(&overlays->map, &overlays->map_scene)
                               : INFINITY;
}

bool overlays_work_on_map(Overlays *overlays, State *state, bool moving, double screen_seconds) {
    if (!shows_map(overlays))
        return false;
    ViewportRequest request = {
        .scene = &overlays->map_scene, .moving = moving, .screen_seconds = screen_seconds};
    JvError error;
    Outcome outcome = viewport_work(&overlays->map, &request, &error).outcome;
    if (outcome == OUTCOME_REFUSED)
        state_warn(state, error.message);
    if (outcome == OUTCOME_FAILED)
        give_up_map(overlays, state, &error);
    return outcome != OUTCOME_NOTHING_NEW;
}

void overlays_describe(const Overlays *overlays, const State *state, Frame *frame,
                       Overlay *overlay) {
    *overlay = (Overlay){
        .scene = &overlays->shown,
        .analysis = &overlays->analysis,
        .map = &overlays->map_scene,
        .orbit_length = state->orbit_length,
        .pointer = shown_heeds_pointer(&overlays->shown, state) ? &state->pointer : nullptr,
        .chosen_c = &state->scene.c,
        .text_size = state->text_size,
        .step = overlays->step.text[0] && !state->text_hidden ? overlays->step.text : nullptr,
        .off_step = tour_step_is_left(&state->tour, &state->scene),
        .no_legend = state->text_hidden,
        .warning = state->notice.warning,
        .prompt = state->prompt.open ? state->prompt.text : nullptr,
        .prompt_error = state->prompt.error.status != JV_OK ? state->prompt.error.message : nullptr,
        .help = overlays->help,
        .help_rows = state->help ? action_count() : 0,
    };
    frame->overlay = overlay;
    frame->canvas = overlays->canvas;
    frame->map = shows_map(overlays) ? &overlays->map.display : nullptr;
}
