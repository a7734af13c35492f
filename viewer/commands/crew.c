// Shares the cores among the workers, and says what a worker does.
#include "viewer/commands/crew.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/files/frame_file.h"
#include "viewer/commands/artist.h"
#include "viewer/terminal/terminal.h"

// A second slot lets a worker go on while its last shot waits for its turn.
enum { SLOTS_PER_WORKER = 2, MOST_RING_BYTES = 1 << 30 };

static bool draw_shot(Artist *artist, Slot *slot, JvError *error) {
    const JvScene *scene = &slot->shot.scene;
    return artist_prepare(artist, scene, error) &&
           artist_draw(artist, slot->rgba, 0, scene->size.height, error);
}

static bool repeat_frame(const Film *film, const Shot *shot, const char *first, JvError *error) {
    bool well = true;
    for (int i = 1; well && i < shot->count; i++) {
        char *path = film_frame_path(film, shot->place + i, error);
        well = path && terminal_check_interrupt(error) && jv_frame_file_copy(path, first, error);
        free(path);
    }
    return well;
}

// The same with --frames: the shot comes from its first frame's file if it can, and ends up in all.
static bool keep_shot(Artist *artist, const Film *film, Slot *slot, JvError *error) {
    const Shot *shot = &slot->shot;
    char *path = film_frame_path(film, shot->place, error);
    if (!path)
        return false;
    bool kept =
        jv_frame_file_read(path, &shot->scene, slot->rgba) ||
        (draw_shot(artist, slot, error) &&
         jv_frame_file_write(path, &shot->scene, slot->rgba, artist->machine.threads, error));
    kept = kept && repeat_frame(film, shot, path, error);
    free(path);
    return kept;
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Ring *ring = worker->ring;
    const Film *film = ring->film;
    Artist artist = {.machine = worker->machine, .dismissed = &ring->stopped};
    JvError error;
    for (Slot *slot; (slot = ring_claim(ring));) {
        if (film->request->frames ? keep_shot(&artist, film, slot, &error)
                                  : draw_shot(&artist, slot, &error))
            ring_deliver(ring, slot);
        else
            ring_stop(ring, &error);
    }
    artist_close(&artist);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); // MPFR keeps its constants for each thread.
    return nullptr;
}

static bool hire(Crew *crew, int threads, JvError *error) {
    Worker *worker = &crew->workers[crew->count];
    *worker = (Worker){.ring = &crew->ring, .machine = crew->ring.film->request->machine};
    worker->machine.threads = threads;
    int failure = pthread_create(&worker->thread, nullptr, work, worker);
    if (failure)
        return jv_fail(error, JV_FAILED, "cannot start a thread: %s", strerror(failure));
    crew->count++;
    return true;
}

void crew_start(Crew *crew, Film *film) {
    const Request *request = film->request;
    size_t frame_bytes = 4 * (size_t)request->scene.size.width * (size_t)request->scene.size.height;
    int threads = jv_machine_threads(request->machine.threads);
    double room = (double)MOST_RING_BYTES / SLOTS_PER_WORKER / (double)frame_bytes;
    int workers = (int)fmin(fmin(CREW_MAX_WORKERS, room), fmin(threads, fmax(1, film->count)));

    JvError error;
    crew->count = 0;
    bool well = ring_open(&crew->ring, film, workers * SLOTS_PER_WORKER, frame_bytes, &error);
    for (int i = 0; well && i < workers; i++)
        well = hire(crew, (threads + i) / workers, &error); // These add up to `threads`.
    if (!well)
        ring_stop(&crew->ring, &error);
}

bool crew_finish(Crew *crew, JvError *error) {
    for (int i = 0; i < crew->count; i++)
        pthread_join(crew->workers[i].thread, nullptr);
    bool finished = !crew->ring.stopped;
    if (!finished)
        *error = crew->ring.error;
    ring_close(&crew->ring);
    return finished;
}
