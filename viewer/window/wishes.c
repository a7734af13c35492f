// Carries out what the State asks of the window itself.
#include "viewer/window/wishes.h"

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "viewer/gl/context.h"
#include "viewer/platform/platform.h"
#include "viewer/terminal/report.h"

constexpr double SCREEN_SAVER_INTERVAL = 20; // Desktops offer no wait below a minute.

// The scene's size is always the window's. A new one is a request to the window manager.
static void follow_size(Window *window) {
    JvSize wanted = window->state.scene.size;
    window->state.scene.size = window->size;
    JvError error;
    if (window->fullscreen ||
        (wanted.width == window->size.width && wanted.height == window->size.height))
        return;
    if (context_allows(wanted, &error))
        glutReshapeWindow(wanted.width, wanted.height);
    else
        state_warn(&window->state, error.message);
}

static void follow_fullscreen(Window *window) {
    if (window->fullscreen == window->state.fullscreen)
        return;
    window->fullscreen = window->state.fullscreen;
    if (window->fullscreen)
        glutFullScreen();
    else
        glutLeaveFullScreen();
}

static void hold_off_screen_saver(Window *window) {
    if (!window->fullscreen || jv_seconds() < window->screen_saver_due)
        return;
    platform_reset_screen_saver();
    window->screen_saver_due = jv_seconds() + SCREEN_SAVER_INTERVAL;
}

static void tell_of_backend(Window *window) {
    const Backends *backends = &window->painter.backends;
    state_tell(&window->state, "%s: %s", backends_name(backends),
               jv_renderer_describe(backends_renderer(backends)));
}

static void follow_backend(Window *window) {
    Painter *painter = &window->painter;
    for (; window->state.backend_steps > 0; window->state.backend_steps--) {
        JvError error;
        if (painter_use_backend(painter, backends_next(&painter->backends), &error))
            tell_of_backend(window);
        else
            state_warn(&window->state, error.message);
    }
}

// A tour is given on all kinds of machine, so a back end that is not to be had is no fault.
static void use_steps_backend(Window *window) {
    const Backends *backends = &window->painter.backends;
    JvBackendChoice asked = jv_tour_step(window->script.tour, window->state.lesson.step).backend;
    JvBackendChoice before = backends->current;
    JvError error;
    bool had = painter_use_backend(
        &window->painter, asked == JV_BACKEND_AUTO ? backends->machine.backend : asked, &error);
    if (backends->current != before) {
        tell_of_backend(window);
    } else if (!had && asked != window->asked_backend) {
        report("step %d is drawn on the CPU: %s", window->state.lesson.step + 1, error.message);
        state_tell(&window->state, "No GPU to use here, so the CPU draws this step");
    }
    window->asked_backend = asked;
}

static void follow_tour(Window *window) {
    State *state = &window->state;
    Guide *guide = &window->guide;
    double now = jv_seconds();
    bool news = script_advance(&window->script, state, now);
    guide->tour = window->script.tour;
    if (news || state->lesson.phase != LESSON_RESTING)
        window->stale = window->unsettled = true;
    guide_advance(guide, state, now);
    if (guide->wants_backend)
        use_steps_backend(window);
    guide->wants_backend = false;
}

void wishes_follow(Window *window) {
    follow_tour(window);
    follow_size(window);
    follow_fullscreen(window);
    hold_off_screen_saver(window);
    follow_backend(window);
}
