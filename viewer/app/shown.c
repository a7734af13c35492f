// Works out the scene as it is on screen.
#include "viewer/app/shown.h"

#include "common/scene/planes.h"
#include "viewer/overlay/map.h"

static const unsigned TEXT = JV_SHOW_STATUS | JV_SHOW_VERDICT | JV_SHOW_LABELS;

static unsigned usual_overlays(const JvScene *scene) {
    return TEXT | (scene->rays.count > 0 ? JV_SHOW_RAYS : 0) |
           (scene->point.given ? JV_SHOW_ORBIT : 0);
}

unsigned shown_overlays(const JvScene *scene) {
    return scene->show == JV_SHOW_AUTO ? usual_overlays(scene) : scene->show;
}

// Where auto would show more than text, the names stay, as `render` needs them.
void shown_set_overlays(JvScene *scene, unsigned show) {
    scene->show = show == TEXT && usual_overlays(scene) == TEXT ? JV_SHOW_AUTO : show;
}

bool shown_heeds_pointer(const JvScene *shown, const State *state) {
    return state->pointing && !state->pointer_parked && !map_holds(shown, state->pointer);
}

void shown_scene(JvScene *shown, const State *state) {
    *shown = state->scene;
    shown->show = shown_overlays(shown) & ~(state->text_hidden ? TEXT | JV_SHOW_TIMINGS : 0);
    if (state->text_hidden)
        shown->caption[0] = '\0';
    if (!shown_heeds_pointer(shown, state))
        return;
    if (shown->set == JV_SET_MANDELBROT && (shown->show & JV_SHOW_MAP))
        jv_planes_point_at(&shown->c, shown, state->pointer);
    if ((shown->show & JV_SHOW_ORBIT) && !shown->point.given) {
        shown->point.given = true;
        jv_planes_point_at(&shown->point.value, shown, state->pointer);
    }
}

void shown_scene_to_save(JvScene *shown, const State *state) {
    shown_scene(shown, state);
    shown->show &= ~(unsigned)(JV_SHOW_STATUS | JV_SHOW_TIMINGS);
    if (state->scene.show == JV_SHOW_AUTO && !(shown->show & ~TEXT))
        shown->show = JV_SHOW_AUTO;
}

bool shown_follows_pointer(const State *state) {
    unsigned map = state->scene.set == JV_SET_MANDELBROT ? JV_SHOW_MAP : 0;
    return shown_overlays(&state->scene) & (JV_SHOW_ORBIT | JV_SHOW_GRID | map);
}
