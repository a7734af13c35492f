// The tuned kernel, for both back ends. A worker is a warp or a CPU thread.
//
// Near the set, neighbouring pixels need very different numbers of steps, and most lanes would wait
// for the slowest. So a lane whose orbit has stopped hands it on and takes another. Each piece of
// work waits in a queue until there is enough of it for a full group of lanes:
//
//     new pixels --> first steps --> [waiting] --> advance --> [stopped] --> resolve --> shade
//                         |              ^--------------------------------------'
//                         '--> shade       (after BLA steps, jumps or a search for its cycle)
#pragma once

#include <stddef.h>

#include "common/kernel/claim.h"
#include "common/kernel/shade.h"

// ---- Queues of orbits

// A queue is emptied as soon as it has enough for its work, so it never holds more than this.
#define QUEUE_SLOTS_IN(square, mandelbrot) \
    ((IN_FLIGHT + 1 + 2 * ORBIT_MAY_RESUME(square, mandelbrot)) * LANES)

// A queue keeps only the fields of an Orbit that its variant uses, and the fields are in an order
// that makes that easy. First come those that every variant needs. Then come the derivative and
// what else plain z^2 + c has no use for, then what examining needs, then what the Mandelbrot plane
// needs, and then the counters. Last is what is known only when the orbit is over.
#define FIELD_OF(member) ((int)(offsetof(Orbit, member) / sizeof(Reals)))
enum {
    DERIVATIVE_FIELD = FIELD_OF(derivative),
    DUE_FIELD = FIELD_OF(due),
    C_FIELD = FIELD_OF(c),
    COUNTERS_FIELD = FIELD_OF(counters),
    PROVED_FIELD = FIELD_OF(proved),
    QUEUE_CELLS = PROVED_FIELD * QUEUE_SLOTS_IN(false, true), // At most.
};

#define ORBIT_FIELDS_IN(square, mandelbrot, counted) \
    (((counted)      ? (int)PROVED_FIELD             \
      : (mandelbrot) ? (int)COUNTERS_FIELD           \
      : (square)     ? (int)DUE_FIELD                \
                     : (int)C_FIELD) -               \
     ((square) ? DUE_FIELD - DERIVATIVE_FIELD : 0))

// The index in an Orbit of the field that a queue keeps at index `kept`.
JV_INLINE int queue_field(Variant variant, int kept) {
    return variant.square && kept >= DERIVATIVE_FIELD ? kept + DUE_FIELD - DERIVATIVE_FIELD : kept;
}

JV_INLINE ptrdiff_t queue_slots(Variant variant) {
    return (ptrdiff_t)QUEUE_SLOTS_IN(variant.square, variant.mandelbrot);
}

// Field f of slot s is cells[f * queue_slots + s]. The last in is the first out.
typedef struct {
    Int *cells;
    int count;
} Queue;

JV_INLINE void queue_push(Queue *queue, Variant variant, Orbit orbit, Mask lanes) {
    Packing packing = lanes_packing(lanes);
    Int *top = queue->cells + queue->count;
    const int used = ORBIT_FIELDS_IN(variant.square, variant.mandelbrot, variant.counted);
    JV_UNROLL for (int f = 0; f < used; f++) {
        lanes_pack(top + f * queue_slots(variant), packing,
                   orbit_field(&orbit, queue_field(variant, f)));
    }
    queue->count += packing.count;
}

// Gives an orbit to each of the lanes, while there are any. Returns the lanes that got one.
JV_INLINE Mask queue_pop(Queue *queue, Variant variant, Orbit *orbit, Mask lanes) {
    Packing packing = lanes_packing(lanes);
    packing.mask = lanes & (packing.rank < queue->count);
    queue->count = queue->count > packing.count ? queue->count - packing.count : 0;
    Int *top = queue->cells + queue->count;
    const int used = ORBIT_FIELDS_IN(variant.square, variant.mandelbrot, variant.counted);
    lanes_sync();
    JV_UNROLL for (int f = 0; f < used; f++) {
        int field = queue_field(variant, f);
        orbit_set_field(
            orbit, field,
            lanes_unpack(top + f * queue_slots(variant), packing, orbit_field(orbit, field)));
    }
    lanes_sync();
    return packing.mask;
}

// ---- The worker

// A worker measures its effort, so as not to read the clock too often. To advance once counts 1.
enum {
    ADVANCES_IN_TURN = 16,           // The most times that it advances without a pause.
    EFFORT_PER_LOOK = 32,            // The effort between two looks at the clock.
    TURN_EFFORT = PERTURBED ? 8 : 1, // The effort to start a run, or to resolve a group.
};

// All that a worker needs to go on in the next slice.
typedef struct {
    Claim claim;
    Queue waiting;
} Worker;

// The orbits that the lanes hold.
typedef struct {
    Orbit orbits[IN_FLIGHT];
    Mask held[IN_FLIGHT];
    int idle; // Lanes that hold none.
} ActiveOrbits;

JV_INLINE ActiveOrbits active_none(void) {
    ActiveOrbits active;
    active.idle = IN_FLIGHT * LANES;
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        active.orbits[k] = orbit_none();
        active.held[k] = lanes_all(false);
    }
    return active;
}

// Of the orbits in `lanes`, the `live` ones go to wait for their turn. The others are shaded.
JV_INLINE void tuned_shade_or_queue(const KernelParams *params, Variant variant, Orbit orbit,
                                    Mask lanes, Mask live, Queue *waiting) {
    Mask over = lanes & lanes_not(live);
    shade_and_store(params, variant, orbit, over, over & orbit_is_bounded(params, orbit));
    if (lanes_any(live))
        queue_push(waiting, variant, orbit, live);
}

JV_INLINE void tuned_start(const KernelParams *params, Variant variant, PixelIndex pixel,
                           Queue *waiting) {
    Mask lanes = pixel_is_on_tile(params, pixel);
    Orbit orbit = orbit_start(params, variant, pixel);
    Mask live = orbit_first_steps(params, variant, &orbit, lanes, true);
    counters_add(variant, &orbit, ints(0), lanes);
    tuned_shade_or_queue(params, variant, orbit, lanes, live, waiting);
}

// Starts runs of the claim until `wanted` orbits are waiting. Returns the effort.
JV_INLINE int tuned_start_runs(const KernelParams *params, Variant variant, Worker *worker,
                               int wanted) {
    int effort = 0;
    do {
        tuned_start(params, variant, claim_take_run(&worker->claim), &worker->waiting);
        effort += TURN_EFFORT;
    } while (!PERTURBED && worker->waiting.count < wanted &&
             worker->claim.column < worker->claim.end);
    return effort;
}

JV_INLINE void tuned_resolve(const KernelParams *params, Variant variant, Queue *stopped,
                             Queue *waiting) {
    Orbit orbit = orbit_none();
    Mask lanes = queue_pop(stopped, variant, &orbit, lanes_all(true));
    Ints steps_before = orbit_moves(orbit);
    Mask live = orbit_resolve(params, variant, &orbit, lanes, true);
    live = orbit_examine(params, variant, &orbit, lanes, live);
    counters_add(variant, &orbit, steps_before, lanes);
    tuned_shade_or_queue(params, variant, orbit, lanes, live, waiting);
}

JV_INLINE void tuned_advance(const KernelParams *params, Variant variant, ActiveOrbits *active,
                             Mask *going) {
    Ints steps_before[IN_FLIGHT];
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        steps_before[k] = orbit_moves(active->orbits[k]);
    }
    orbits_advance(params, variant, active->orbits, going, IN_FLIGHT, true);
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        counters_add(variant, &active->orbits[k], steps_before[k], active->held[k]);
    }
}

// Advances the orbits until one of the queues needs attention. Returns how often it did.
JV_INLINE int tuned_iterate(const KernelParams *params, Variant variant, ActiveOrbits *active,
                            Queue *waiting, Queue *stopped) {
    Orbit *orbits = active->orbits;
    Mask *held = active->held;
    int advances = 0;
    do {
        JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
            held[k] = held[k] | queue_pop(waiting, variant, &orbits[k], lanes_not(held[k]));
        }
        Mask going[IN_FLIGHT];
        Mask stopping;
        do {
            tuned_advance(params, variant, active, going);
            stopping = lanes_all(false);
            JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
                stopping = stopping | (held[k] & lanes_not(going[k]));
            }
        } while (++advances < ADVANCES_IN_TURN && !lanes_any(stopping));

        active->idle = 0;
        JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
            queue_push(stopped, variant, orbits[k], held[k] & lanes_not(going[k]));
            held[k] = held[k] & going[k];
            active->idle += lanes_count(lanes_not(held[k]));
        }
    } while (active->idle <= waiting->count && stopped->count < LANES &&
             advances < ADVANCES_IN_TURN);
    return advances;
}

// Works until the tile is done, and then returns true, or until the deadline. `stopped` is empty
// before and after.
JV_INLINE bool tuned_work(const KernelParams *params, Variant variant, Worker *worker,
                          Queue stopped, Partition partition, int *counter, Deadline deadline) {
    ActiveOrbits active = active_none();
    Claim *claim = &worker->claim;
    Queue *waiting = &worker->waiting;
    bool late = false;
    for (int effort = 0; !late;) {
        if (waiting->count < active.idle &&
            claim_find_run(claim, &params->tile, partition, counter)) {
            effort += tuned_start_runs(params, variant, worker, active.idle);
        }
        bool ending = waiting->count < active.idle && claim_is_last(claim, partition);
        bool empty = waiting->count == 0 && active.idle == IN_FLIGHT * LANES;
        if (ending && empty && stopped.count == 0)
            return true;
        if (waiting->count >= active.idle || (ending && !empty)) {
            int advances = tuned_iterate(params, variant, &active, waiting, &stopped);
            claim->effort += advances;
            effort += advances;
        }
        if (effort >= EFFORT_PER_LOOK) {
            effort = 0;
            late = worker_time_is_up(deadline);
        }
        bool flush = late || (ending && (empty || orbit_may_resume(variant)));
        // A passage through a gate can take milliseconds.
        int group_effort = params_has_gate(params, variant) ? EFFORT_PER_LOOK : TURN_EFFORT;
        for (; stopped.count >= (flush ? 1 : LANES); effort += group_effort)
            tuned_resolve(params, variant, &stopped, waiting);
    }
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        queue_push(waiting, variant, active.orbits[k], active.held[k]);
    }
    return false;
}
