// Cuts a tour into shots.
#include "viewer/commands/film.h"

#include <math.h>

#include "common/base/error.h"
#include "common/base/text.h"

static int frame_number(const Film *film, int place) {
    Shard shard = film->request->shard;
    return shard.index + place * shard.count;
}

static bool look_at(Film *film, int place, JvError *error) {
    const Request *request = film->request;
    film->next.place = place;
    if (film_is_over(film))
        return true;
    double time = frame_number(film, place) / request->fps;
    bool found = jv_tour_scene_at(request->tour, time, &film->next.scene, error);
    film->next.scene.size = request->scene.size;
    return found;
}

static bool check_limits(JvSize size, double length, JvError *error) {
    if (length < 1)
        return jv_fail(error, JV_BAD_INPUT,
                       "there is nothing to animate: give a tour that has a second [step], or a "
                       "hold");
    if (length > FILM_MAX_FRAMES)
        return jv_fail(error, JV_BAD_INPUT, "a film may have %d frames, and this has %.0f",
                       FILM_MAX_FRAMES, length);
    return (size.width <= FILM_MAX_SIDE && size.height <= FILM_MAX_SIDE) ||
           jv_fail(error, JV_BAD_INPUT, "a film's side may be %d pixels at most: lower --size",
                   FILM_MAX_SIDE);
}

// A step that cannot follow the set is found now, and not hours later.
static bool check_steps(JvTour *tour, JvError *error) {
    JvScene scene;
    for (int step = 0; step < jv_tour_count(tour); step++)
        if (jv_tour_scene(tour, step, &scene, INFINITY, error) != JV_PROGRESS_DONE)
            return false;
    return true;
}

bool film_start(Film *film, const Request *request, JvError *error) {
    // The frames whose time is before the end. 0.1 + 0.2 seconds are 3 tenths, and no more.
    double length = ceil(jv_tour_length(request->tour) * request->fps - 1e-6);
    if (!check_limits(request->scene.size, length, error) || !check_steps(request->tour, error))
        return false;
    Shard shard = request->shard;
    film->request = request;
    film->count = ((int)length - shard.index + shard.count - 1) / shard.count;
    return look_at(film, 0, error);
}

bool film_is_over(const Film *film) {
    return film->next.place == film->count;
}

bool film_take_shot(Film *film, Shot *shot, JvError *error) {
    *shot = film->next;
    shot->count = 0;
    do {
        shot->count++;
        if (!look_at(film, shot->place + shot->count, error))
            return false;
    } while (!film_is_over(film) && jv_settings_equal(&film->next.scene, &shot->scene));
    return true;
}

char *film_frame_path(const Film *film, int place, JvError *error) {
    char *path = jv_text_format("%s/%06d.png", film->request->frames, frame_number(film, place));
    if (!path)
        jv_fail(error, JV_FAILED, "out of memory");
    return path;
}
