// Plays a tour in the window, and keeps up with the tour's file.
#include "viewer/app/tour_player.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/scene_file.h"
#include "viewer/terminal/terminal.h"

// GLUT can wait for nothing but the display and the clock, so the file is polled.
constexpr double LOOKING_INTERVAL = 0.2;

constexpr double FOLLOWING_SLICE = 0.012;

constexpr double LONGEST_RETURN = 1.5; // Nobody wants to sit through a long dive backwards.

// Unattended play waits this long for a visitor who has used the keys and then gone away.
constexpr double VISITOR_SECONDS = 30;

// ---- The file

static bool has_tour_file(const TourPlayer *player) {
    const char *file = player->source.file;
    return file && jv_text_has_extension(file, ".tour") && !jv_path_is_special(file);
}

static int step_count(const TourPlayer *player) {
    int count = jv_tour_count(player->tour);
    return count > 1 || has_tour_file(player) ? count : 0;
}

static void note_version(TourPlayer *player) {
    if (player->source.file)
        player->file.version = player->file.seen = jv_file_version(player->source.file);
}

// On failure the last good tour stays open.
static bool load(TourPlayer *player, State *state) {
    note_version(player);
    JvError error;
    JvTour *tour = source_load(&player->source, &error);
    if (!tour) {
        state_report(state, "%s", error.message);
        state->notice.until = INFINITY; // The author is looking at the editor, and may miss it.
        return false;
    }
    jv_tour_destroy(player->file.loaded);
    player->tour = player->file.loaded = tour;
    state->tour.count = step_count(player);
    return true;
}

static char *name_new_file(void) {
    JvTimeStamp stamp = jv_time_stamp();
    char *name = jv_text_format("juliaview-%s.tour", stamp.text);
    for (int number = 2; name && jv_path_exists(name); number++) {
        free(name);
        name = jv_text_format("juliaview-%s-%d.tour", stamp.text, number);
    }
    return name;
}

static void add_step(TourPlayer *player, State *state) {
    bool to_open_tour = has_tour_file(player);
    if (!to_open_tour && !player->file.new_name)
        player->file.new_name = name_new_file();
    const char *name = to_open_tour ? player->source.file : player->file.new_name;
    int step = 0;
    JvError error;
    if (!name)
        jv_fail(&error, JV_FAILED, "out of memory");
    if (!name || !jv_tour_file_append(name, &state->scene, &step, &error)) {
        state_report(state, "%s", error.message);
        return;
    }
    report("added step %d to %s", step + 1, name);
    state_tell(state, "Added step %d to %s", step + 1, name);
    if (!player->source.file && !player->source.built_in)
        player->source = (Source){.file = name}; // Nothing else was open.
    if (player->source.file == name && load(player, state))
        tour_recall(&state->tour, step);
}

// An editor may empty the file, or take it away, before it writes the new text. So a new version
// counts only once it has lasted from one look to the next.
static bool was_saved(TourPlayer *player) {
    JvFileVersion before = player->file.seen;
    player->file.seen = jv_file_version(player->source.file);
    return player->file.seen.exists && jv_file_version_equal(player->file.seen, before) &&
           !jv_file_version_equal(player->file.seen, player->file.version);
}

static double next_look(const TourPlayer *player) {
    return player->source.file ? player->file.looked_at + LOOKING_INTERVAL : INFINITY;
}

// Adds the step that the state asks for, and looks at the file. Returns true if either did
// anything.
static bool watch_file(TourPlayer *player, State *state, double now) {
    bool adds = state->wants_to_add_step;
    state->wants_to_add_step = false;
    if (adds)
        add_step(player, state);
    if (now < next_look(player))
        return adds;
    player->file.looked_at = now;
    if (!was_saved(player))
        return adds;
    if (load(player, state)) {
        history_note(&state->history, &state->scene);
        tour_go_to(&state->tour, state->tour.step, PACE_CUT);
        state_tell(state, "Loaded again");
    }
    return true;
}

void tour_player_open(TourPlayer *player, const Source *source, JvTour *tour, int step, bool plays,
                      State *state) {
    *player = (TourPlayer){.source = *source, .tour = tour, .plays = plays};
    note_version(player);
    state->tour.count = step_count(player);
    player->step_began = state->pointer_parked = state->tour.count > 0;
    tour_recall(&state->tour, step);
}

void tour_player_close(TourPlayer *player) {
    jv_transition_clear(&player->transition);
    jv_tour_destroy(player->file.loaded);
    jv_scene_clear(&player->moved);
    free(player->file.new_name);
}

// ---- Going to a step

static JvProgress recall(TourPlayer *player, TourPosition *position, JvError *error) {
    JvProgress progress =
        jv_tour_scene(player->tour, position->step, &position->scene, FOLLOWING_SLICE, error);
    position->known = progress == JV_PROGRESS_DONE;
    if (position->known && position->phase == TOUR_RECALLING)
        position->phase = TOUR_RESTING;
    return progress;
}

static double transition_seconds(const TourPlayer *player, const TourPosition *position) {
    if (position->pace == PACE_CUT)
        return 0;
    if (position->pace == PACE_NORMAL)
        return jv_tour_step(player->tour, position->step).seconds;
    if (position->last == position->step)
        return LONGEST_RETURN;
    return fmin(jv_tour_step(player->tour, position->last).seconds, LONGEST_RETURN);
}

static JvProgress depart(TourPlayer *player, State *state, double now, JvError *error) {
    TourPosition *position = &state->tour;
    JvProgress progress =
        jv_tour_start_transition(player->tour, &player->transition, &state->scene, position->last,
                                 position->step, FOLLOWING_SLICE, error);
    if (progress != JV_PROGRESS_DONE)
        return progress;
    position->phase = TOUR_IN_TRANSITION;
    state->has_goal = state->diving = state->snapping = false;
    state->orbit_length = 0;
    state->pointer_parked = true;
    player->departed_at = now;
    player->seconds = transition_seconds(player, position);
    jv_scene_copy(&player->moved, &state->scene);
    player->kept = 0;
    player->step_began = position->count > 0;
    return progress;
}

// If the user moves the view or c, the transition ends. Any other change is kept through it.
static JvProgress move_on(TourPlayer *player, State *state, double now, JvError *error) {
    JvSettingBits changed = jv_settings_differing(&state->scene, &player->moved);
    if ((changed & jv_settings_of_view()) || state_is_navigating(state)) {
        state->tour.phase = TOUR_RESTING;
        return JV_PROGRESS_DONE;
    }
    player->kept |= changed | jv_setting_named("size");
    double share = player->seconds > 0 ? (now - player->departed_at) / player->seconds : 1;
    if (share >= 1) {
        jv_scene_copy(&player->moved, &state->tour.scene);
        state->tour.phase = TOUR_RESTING;
    } else {
        JvProgress progress =
            jv_transition_scene(&player->transition, share, &player->moved, FOLLOWING_SLICE, error);
        if (progress != JV_PROGRESS_DONE)
            return progress;
    }
    jv_settings_copy(&player->moved, &state->scene, player->kept);
    jv_scene_copy(&state->scene, &player->moved);
    return JV_PROGRESS_DONE;
}

static void go_to_step(TourPlayer *player, State *state, double now) {
    TourPosition *position = &state->tour;
    state->history.tour_step = position->step;
    player->waiting = false;
    if (position->phase == TOUR_RESTING)
        return;
    player->shown_at = 0;
    JvError error;
    JvProgress progress = position->known ? JV_PROGRESS_DONE : recall(player, position, &error);
    if (progress == JV_PROGRESS_DONE && position->phase == TOUR_DEPARTING)
        progress = depart(player, state, now, &error);
    if (progress == JV_PROGRESS_DONE && position->phase == TOUR_IN_TRANSITION)
        progress = move_on(player, state, now, &error);
    player->waiting = progress == JV_PROGRESS_MORE;
    if (progress == JV_PROGRESS_FAILED) {
        position->phase = TOUR_RESTING;
        state_report(state, "%s", error.message);
    }
}

TourEvents tour_player_advance(TourPlayer *player, State *state, double now) {
    bool changed = watch_file(player, state, now) || state->tour.phase != TOUR_RESTING;
    go_to_step(player, state, now);
    TourEvents events = {changed, player->step_began};
    player->step_began = false;
    return events;
}

// ---- Playing unattended

// When the step has been held long enough, or INFINITY.
static double next_step_due(const TourPlayer *player, const State *state, double used_at) {
    const TourPosition *position = &state->tour;
    if (!player->plays || position->count < 2 || position->phase != TOUR_RESTING ||
        player->shown_at == 0)
        return INFINITY;
    double due = player->shown_at + jv_tour_step(player->tour, position->step).hold;
    bool visited = state->prompt.open || state->help || tour_step_is_left(position, &state->scene);
    return visited ? fmax(due, used_at + VISITOR_SECONDS) : due;
}

void tour_player_play(TourPlayer *player, State *state, bool showing, double used_at, double now) {
    TourPosition *position = &state->tour;
    if (showing && player->shown_at == 0 && position->phase == TOUR_RESTING)
        player->shown_at = now;
    if (now < next_step_due(player, state, used_at))
        return;
    state->prompt.open = state->help = false;
    history_note(&state->history, &state->scene);
    tour_go_to(position, (position->step + 1) % position->count, PACE_NORMAL);
}

double tour_player_next_work(const TourPlayer *player, const State *state, double used_at) {
    return fmin(next_look(player), next_step_due(player, state, used_at));
}
