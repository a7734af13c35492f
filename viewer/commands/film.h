// Which frames a request asks for, and what each shows: frame n shows the tour at time n / fps.
#pragma once

#include "viewer/app/request.h"

enum { FILM_MAX_FRAMES = 1000000, FILM_MAX_SIDE = 8192 };

// Frames in a row that show one scene, as in a hold. They are drawn once. Within a film, frames
// have places 0, 1, 2, ...: in a shard those are not their numbers.
typedef struct {
    JvScene scene;
    int place, count;
} Shot;

typedef struct {
    const Request *request;
    int count; // Of the frames that are in the shard.
    Shot next;
} Film;

// Fails with JV_BAD_INPUT for a film that is empty or past a limit.
bool film_start(Film *film, const Request *request, JvError *error);

bool film_is_over(const Film *film);

// One thread at a time may take a shot.
bool film_take_shot(Film *film, Shot *shot, JvError *error);

// The path of a frame in the folder of --frames, for the caller to free. NULL on failure.
char *film_frame_path(const Film *film, int place, JvError *error);
