// The threads that draw a film. Each takes a shot all the way: it plans, draws, stamps and
// compresses. So while one has the GPU, the others do the work that needs the CPU.
#pragma once

#include "viewer/commands/ring.h"

enum { CREW_MAX_WORKERS = 8 };

typedef struct {
    pthread_t thread;
    Ring *ring;
    JvMachine machine; // With its share of the threads.
} Worker;

typedef struct {
    Ring ring; // Where the finished shots arrive.
    Worker workers[CREW_MAX_WORKERS];
    int count;
} Crew;

// The crew must not be moved. Call crew_finish in the end: any failure stops the ring.
void crew_start(Crew *crew, Film *film);

// Call it when ring_await has returned NULL. Fails if the ring was stopped.
bool crew_finish(Crew *crew, JvError *error);
