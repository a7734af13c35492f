// Paints the map, a slice at a time.
#include "viewer/window/inset.h"

#include <math.h>
#include <string.h>

#include "viewer/app/shown.h"
#include "viewer/overlay/map.h"

void inset_close(Inset *inset) {
    picture_close(&inset->painter.picture);
    backends_close_buffer(&inset->painter.backends);
    backends_close_renderers(&inset->painter.backends);
    memset(inset, 0, sizeof *inset);
}

static void give_up(Inset *inset, State *state, const JvError *error) {
    inset_close(inset);
    shown_set_overlays(&state->scene, shown_overlays(&state->scene) & ~(unsigned)JV_SHOW_MAP);
    state_warn(state, error->message);
}

// The picture stays, and so shows until the new back end has drawn another.
static bool use_backend_of(Inset *inset, const Backends *main, JvError *error) {
    Painter *painter = &inset->painter;
    if (inset->open)
        return painter->backends.current == main->current ||
               painter_use_backend(painter, main->current, error);
    inset_close(inset); // An earlier try may have got half way.
    JvMachine machine = main->machine;
    machine.backend = main->current;
    inset->open = backends_open(&painter->backends, &machine, error) &&
                  picture_open(&painter->picture, error);
    return inset->open;
}

static bool follow_backend(Inset *inset, Painter *main, JvError *error) {
    return use_backend_of(inset, &main->backends, error) ||
           (painter_fall_to(main, JV_BACKEND_CPU, error) &&
            use_backend_of(inset, &main->backends, error));
}

void inset_follow(Inset *inset, State *state, JvScene *shown, Painter *main) {
    JvError error;
    if ((shown->show & JV_SHOW_MAP) && !follow_backend(inset, main, &error)) {
        give_up(inset, state, &error);
        shown->show &= ~(unsigned)JV_SHOW_MAP;
    }
    inset->shown = shown->show & JV_SHOW_MAP;
    if (inset->shown)
        map_scene(&inset->scene, shown);
}

double inset_next_work(const Inset *inset) {
    return inset->shown ? painter_next_work(&inset->painter, &inset->scene) : INFINITY;
}

static void pass_on_fall(Backends *own, Painter *main) {
    if (own->news[0])
        painter_fall_to(main, own->current,
                        own->current == JV_BACKEND_CPU ? &own->no_gpu : &own->no_interop);
    own->news[0] = '\0';
}

bool inset_work(Inset *inset, State *state, Painter *main, bool moving) {
    if (!inset->shown)
        return false;
    JvError error;
    inset->painter.moving = moving;
    PainterResult result = painter_work(&inset->painter, &inset->scene, &error);
    pass_on_fall(&inset->painter.backends, main);
    if (result == PAINTER_REFUSED)
        state_warn(state, error.message);
    if (result == PAINTER_FAILED)
        give_up(inset, state, &error);
    return result != PAINTER_WORKED;
}

void inset_draw(const Inset *inset, const JvScene *shown) {
    if (!inset->shown)
        return;
    Box box = map_box(shown);
    picture_draw(&inset->painter.picture, &inset->scene, (int)box.x,
                 shown->size.height - (int)(box.y + box.height));
}
