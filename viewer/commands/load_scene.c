// Loads the tour and the scene that a command line names: a file, a built-in tour, the last view,
// or none of these.
#include "viewer/commands/options.h"

#include <assert.h>
#include <math.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/last_view.h"
#include "viewer/terminal/terminal.h"

static bool check_one_source(const Invocation *invocation, JvError *error) {
    const Source *source = &invocation->request.source;
    const char *other = source->file ? source->file : source->built_in;
    if (invocation->resume && other)
        return jv_fail(error, JV_BAD_INPUT, "--resume stands for a file: give it or '%s', not both",
                       jv_text_excerpt(other).text);
    if (source->built_in && source->file)
        return jv_fail(error, JV_BAD_INPUT, "--tour stands for a file: give it or '%s', not both",
                       jv_text_excerpt(source->file).text);
    if (source->entry && !source->file)
        return jv_fail(error, JV_BAD_INPUT,
                       "--entry needs a Fractint .par file as FILE, to choose from");
    return true;
}

static bool go_to_step(Request *request, JvError *error) {
    int count = jv_tour_count(request->tour);
    if (request->step >= count)
        return jv_fail(error, JV_BAD_INPUT, "--step: there is no step %d; the last is %d",
                       request->step + 1, count);
    return jv_tour_scene(request->tour, request->step, &request->scene, INFINITY, error) ==
           JV_PROGRESS_DONE;
}

static bool load_source(Invocation *invocation, JvError *error) {
    Request *request = &invocation->request;
    request->source.every_entry = invocation->step_chosen || request->frames ||
                                  invocation->command->groups & (OPTIONS_WINDOW | OPTIONS_VIDEO);
    request->tour = source_load(&request->source, error);
    return request->tour && go_to_step(request, error);
}

// Loads the tour that was open with the last view. If it is gone or now has a mistake, this returns
// false, and the view is resumed without it.
static bool resume_tour(Invocation *invocation) {
    Request *request = &invocation->request;
    Source source = request->source;
    int step = 0;
    invocation->notes = source_recall(&source, &step);
    if (!invocation->notes)
        return false;
    JvError error;
    request->tour = source_load(&source, &error);
    if (!request->tour) {
        report("resuming the view without its tour: %s", error.message);
        return false;
    }
    request->source = source;
    if (!invocation->step_chosen)
        request->step = (int)fmin(step, jv_tour_count(request->tour) - 1);
    return true;
}

static bool resume(Invocation *invocation, JvError *error) {
    Request *request = &invocation->request;
    JvScene *view = &request->scene;
    if (!source_base(&request->source, view, error) || !jv_last_view_load(view, error) ||
        !source_apply_settings(&request->source, view, error))
        return false;
    if (resume_tour(invocation))
        return !invocation->step_chosen || go_to_step(request, error);
    request->tour = jv_tour_create(error);
    return request->tour && jv_tour_add(request->tour, (JvStep){0}, view, JV_ALL_SETTINGS, error) &&
           go_to_step(request, error);
}

// A poster is larger than any screen, so a window shows its view at the usual size.
static bool size_suits_command(const Command *command, JvSize size) {
    enum { LONGEST_SCREEN_SIDE = 5120 };
    return !(command->groups & OPTIONS_WINDOW) ||
           (size.width <= LONGEST_SCREEN_SIDE && size.height <= LONGEST_SCREEN_SIDE);
}

// Records which settings the user chose, so that a command knows which it may choose itself.
static void record_choices(Invocation *invocation) {
    Request *request = &invocation->request;
    const Source *source = &request->source;
    JvSettingBits typed = source_settings(source), size = jv_setting_named("size");
    JvSettingBits chosen =
        invocation->resume ? JV_ALL_SETTINGS : jv_tour_chosen(request->tour, request->step);
    JV_LOCAL_SCENE(usual);
    jv_scene_default(&usual);
    if (!(typed & size) && !size_suits_command(invocation->command, request->scene.size)) {
        request->scene.size = usual.size;
        chosen &= ~size;
    }
    request->scene_chosen =
        source->file || source->built_in || source->preset || chosen & jv_settings_of_view();
    request->size_chosen = (chosen | jv_settings_differing(&usual, &request->scene)) & size;
    request->radius_chosen = chosen & jv_setting_named("radius");
    // The scenes of `bench` start from this scene. They must have the same views at every size, so
    // the radius is put back to its default.
    if (invocation->command->groups & OPTIONS_BENCH && !request->scene_chosen)
        jv_decimal_copy(&request->scene.radius, &usual.radius);
}

bool options_load_scene(Invocation *invocation, JvError *error) {
    assert(!invocation->request.tour);
    if (!check_one_source(invocation, error) ||
        !(invocation->resume ? resume(invocation, error) : load_source(invocation, error)))
        return false;
    record_choices(invocation);
    return true;
}
