// Takes shots from the threads that draw them, in any order, to the thread that encodes them, in
// the film's order. It is a ring of slots, so drawing cannot run far ahead and memory is bounded.
//
//     a worker:  ring_claim, fill the slot's pixels, ring_deliver
//     the taker: ring_await, use them, ring_release
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include "viewer/commands/film.h"

typedef struct {
    Shot shot;
    uint8_t *rgba;
    bool delivered;
} Slot;

typedef struct {
    Film *film;
    Slot *slots;
    int size;
    int claimed, released; // Shots so far. Shot n has slot n % size.
    atomic_bool stopped;
    JvError error; // Why it was stopped.
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Ring;

// Call ring_close in the end, whatever has failed, once no other thread uses the ring.
bool ring_open(Ring *ring, Film *film, int size, size_t frame_bytes, JvError *error);
void ring_close(Ring *ring);

// These two wait for a slot. They return NULL when the film is over, or the ring is stopped.
Slot *ring_claim(Ring *ring);
const Slot *ring_await(Ring *ring);

void ring_deliver(Ring *ring, Slot *slot);
void ring_release(Ring *ring);

// Any thread may stop the ring. Only the first error is kept, since the others follow from it.
void ring_stop(Ring *ring, const JvError *error);
