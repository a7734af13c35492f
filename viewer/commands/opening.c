// Opens what a command line names.
#include "viewer/commands/opening.h"

#include <math.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/last_view.h"
#include "common/settings/values.h"
#include "viewer/terminal/report.h"

static bool check_choice(const Invocation *invocation, JvError *error) {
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

static bool open_source(Invocation *invocation, JvError *error) {
    Request *request = &invocation->request;
    request->source.every_entry = invocation->step_chosen || request->frames ||
                                  invocation->command->groups & (OPTIONS_WINDOW | OPTIONS_VIDEO);
    request->tour = source_load(&request->source, error);
    return request->tour && go_to_step(request, error);
}

// A tour that is gone, or has a mistake in it by now, does not cost the view.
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

// A poster is larger than any screen, so its view opens in a window of the usual size.
static bool suits(const Command *command, JvSize size) {
    enum { LONGEST_SCREEN_SIDE = 5120 };
    return !(command->groups & OPTIONS_WINDOW) ||
           (size.width <= LONGEST_SCREEN_SIDE && size.height <= LONGEST_SCREEN_SIDE);
}

static void note_choices(Invocation *invocation) {
    Request *request = &invocation->request;
    const Source *source = &request->source;
    JvSettingBits typed = source_settings(source), size = jv_setting_named("size");
    JvSettingBits chosen =
        invocation->resume ? JV_ALL_SETTINGS : jv_tour_chosen(request->tour, request->step);
    JvScene usual;
    jv_scene_default(&usual);
    if (!(typed & size) && !suits(invocation->command, request->scene.size)) {
        request->scene.size = usual.size;
        chosen &= ~size;
    }
    request->scene_chosen =
        source->file || source->built_in || source->preset || chosen & jv_settings_of_view();
    request->size_chosen = chosen & size || !jv_size_type.equal(&usual.size, &request->scene.size);
    request->radius_chosen = chosen & jv_setting_named("radius");
    // The suite of `bench` starts from this scene, and its views are the same at every size.
    if (invocation->command->groups & OPTIONS_BENCH && !request->scene_chosen)
        request->scene.radius = usual.radius;
}

bool opening_load(Invocation *invocation, JvError *error) {
    if (!check_choice(invocation, error) ||
        !(invocation->resume ? resume(invocation, error) : open_source(invocation, error)))
        return false;
    note_choices(invocation);
    return true;
}
