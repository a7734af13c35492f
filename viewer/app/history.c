// The scenes that undo and redo go through.
#include "viewer/app/history.h"

#include "common/settings/settings.h"

static void remove_step(History *history, int index) {
    history->count--;
    for (int i = index; i < history->count; i++) {
        jv_scene_copy(&history->steps[i], &history->steps[i + 1]);
        history->tour_steps[i] = history->tour_steps[i + 1];
    }
    jv_scene_clear(&history->steps[history->count]);
    if (index < history->done)
        history->done--;
}

static void keep_first(History *history, int count) {
    while (history->count > count)
        remove_step(history, history->count - 1);
}

static bool is_present(History *history, const JvScene *scene) {
    if (history->done == 0)
        return false;
    JvScene *present = &history->steps[history->done - 1];
    present->size = scene->size;
    return jv_settings_equal(present, scene);
}

void history_close(History *history) {
    keep_first(history, 0);
}

void history_note(History *history, const JvScene *scene) {
    if (is_present(history, scene)) {
        history->tour_steps[history->done - 1] = history->tour_step;
        return;
    }
    keep_first(history, history->done);
    if (history->count == HISTORY_MAX_STEPS)
        remove_step(history, 0);
    history->tour_steps[history->count] = history->tour_step;
    jv_scene_copy(&history->steps[history->count++], scene);
    history->done = history->count;
}

bool history_step(History *history, JvScene *scene, int direction) {
    history_note(history, scene);
    int done = history->done + direction;
    if (done < 1 || done > history->count)
        return false;
    history->done = done;
    history->steps[done - 1].size = scene->size;
    jv_scene_copy(scene, &history->steps[done - 1]);
    history->tour_step = history->tour_steps[done - 1];
    return true;
}

void history_drop_refused(History *history, const JvScene *scene) {
    if (is_present(history, scene))
        remove_step(history, history->done - 1);
}
