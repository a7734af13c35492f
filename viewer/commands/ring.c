// The ring of slots, under one lock.
#include "viewer/commands/ring.h"

#include <stdlib.h>

#include "common/base/error.h"

bool ring_open(Ring *ring, Film *film, int size, size_t frame_bytes, JvError *error) {
    *ring = (Ring){
        .film = film,
        .slots = calloc((size_t)size, sizeof *ring->slots),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    while (ring->slots && ring->size < size && (ring->slots[ring->size].rgba = malloc(frame_bytes)))
        ring->size++;
    return ring->size == size || jv_fail(error, JV_FAILED, "out of memory for the frames");
}

void ring_close(Ring *ring) {
    for (int i = 0; i < ring->size; i++)
        free(ring->slots[i].rgba);
    free(ring->slots);
    pthread_cond_destroy(&ring->changed);
    pthread_mutex_destroy(&ring->lock);
}

static void announce_and_unlock(Ring *ring) {
    pthread_cond_broadcast(&ring->changed);
    pthread_mutex_unlock(&ring->lock);
}

static bool has_more_to_draw(const Ring *ring) {
    return !ring->stopped && !film_is_over(ring->film);
}

Slot *ring_claim(Ring *ring) {
    pthread_mutex_lock(&ring->lock);
    while (has_more_to_draw(ring) && ring->claimed - ring->released == ring->size)
        pthread_cond_wait(&ring->changed, &ring->lock);
    Slot *slot = nullptr;
    if (has_more_to_draw(ring)) {
        slot = &ring->slots[ring->claimed++ % ring->size];
        ring->stopped = !film_take_shot(ring->film, &slot->shot, &ring->error);
    }
    announce_and_unlock(ring);
    return ring->stopped ? nullptr : slot;
}

void ring_deliver(Ring *ring, Slot *slot) {
    pthread_mutex_lock(&ring->lock);
    slot->delivered = true;
    announce_and_unlock(ring);
}

static bool has_more_to_take(const Ring *ring) {
    return !ring->stopped && (ring->released < ring->claimed || !film_is_over(ring->film));
}

const Slot *ring_await(Ring *ring) {
    pthread_mutex_lock(&ring->lock);
    const Slot *slot = &ring->slots[ring->released % ring->size];
    while (has_more_to_take(ring) && !slot->delivered)
        pthread_cond_wait(&ring->changed, &ring->lock);
    if (!has_more_to_take(ring))
        slot = nullptr;
    pthread_mutex_unlock(&ring->lock);
    return slot;
}

void ring_release(Ring *ring) {
    pthread_mutex_lock(&ring->lock);
    ring->slots[ring->released++ % ring->size].delivered = false;
    announce_and_unlock(ring);
}

void ring_stop(Ring *ring, const JvError *error) {
    pthread_mutex_lock(&ring->lock);
    if (!ring->stopped)
        ring->error = *error;
    ring->stopped = true;
    announce_and_unlock(ring);
}
