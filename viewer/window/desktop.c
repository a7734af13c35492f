// What the window asks of the desktop.
#include "viewer/window/desktop.h"

#include <math.h>
#include <string.h>

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "viewer/gl/context.h"
#include "viewer/overlay/labels.h"
#include "viewer/platform/platform.h"

constexpr double SCREEN_SAVER_INTERVAL = 20; // Desktops offer no wait below a minute.

void desktop_note_size(Desktop *desktop, State *state, JvSize size) {
    JvSize allowed = context_limit(size);
    if ((allowed.width < size.width || allowed.height < size.height) && !desktop->fullscreen)
        glutReshapeWindow(allowed.width, allowed.height);
    desktop->size = state->scene.size = allowed;
    first_view_fit(state);
}

static void follow_size(Desktop *desktop, State *state) {
    JvSize wanted = state->scene.size;
    state->scene.size = desktop->size;
    JvError error;
    if (desktop->fullscreen ||
        (wanted.width == desktop->size.width && wanted.height == desktop->size.height))
        return;
    if (context_allows(wanted, &error))
        glutReshapeWindow(wanted.width, wanted.height);
    else
        state_warn(state, error.message);
}

static void follow_fullscreen(Desktop *desktop, State *state) {
    if (desktop->fullscreen == state->fullscreen)
        return;
    desktop->fullscreen = state->fullscreen;
    if (desktop->fullscreen)
        glutFullScreen();
    else
        glutLeaveFullScreen();
}

void desktop_follow(Desktop *desktop, State *state) {
    follow_size(desktop, state);
    follow_fullscreen(desktop, state);
    if (jv_seconds() >= desktop_next_work(desktop)) {
        platform_reset_screen_saver();
        desktop->screen_saver_due = jv_seconds() + SCREEN_SAVER_INTERVAL;
    }
}

double desktop_next_work(const Desktop *desktop) {
    return desktop->fullscreen ? desktop->screen_saver_due : INFINITY;
}

void desktop_set_title(Desktop *desktop, const State *state, const char *backend) {
    char title[sizeof desktop->title];
    labels_title(title, sizeof title, &state->scene, backend);
    size_t length = strlen(title);
    if (state->tour.count > 0)
        snprintf(title + length, sizeof title - length, "  %s", tour_step_label(&state->tour).text);
    if (strcmp(title, desktop->title) != 0) {
        memcpy(desktop->title, title, sizeof title);
        glutSetWindowTitle(title);
    }
}
