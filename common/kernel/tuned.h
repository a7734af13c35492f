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

// A queue is emptied as soon as it has enough for its work, so it never holds more than this. The
// last group's room is for what lanes_pack may overwrite.
JV_CONSTANT ptrdiff_t queue_slots(Variant variant) {
    return orbit_may_resume(variant) ? 3 * WORKER_LANES + LANES : 2 * WORKER_LANES;
}

// A queue keeps only the fields of an Orbit that its variant uses.
#define FIELD_OF(member) ((int)(offsetof(Orbit, member) / sizeof(Reals)))

JV_CONSTANT bool queue_keeps(Variant variant, int field) {
    return field < FIELD_OF(derivative)       ? true
           : field < FIELD_OF(derivative) + 2 ? variant.derivative
           : field < FIELD_OF(due)            ? variant.gate
           : field < FIELD_OF(c)              ? variant.gate || variant.mandelbrot
           : field < FIELD_OF(counters)       ? variant.mandelbrot
                                              : field < FIELD_OF(proved) && variant.counted;
}

JV_CONSTANT ptrdiff_t queue_cells(Variant variant) {
    int fields = 0;
    for (int f = 0; f < ORBIT_FIELDS; f++)
        fields += queue_keeps(variant, f);
    return fields * queue_slots(variant);
}

enum { MOST_QUEUE_CELLS = FIELD_OF(proved) * (3 * WORKER_LANES + LANES) };

// Each field has a row of cells, with one for each slot. The last in is the first out.
typedef struct {
    Int *cells;
    int count;
} Queue;

JV_INLINE void queue_push(Queue *queue, Variant variant, Orbit orbit, Mask lanes) {
    Packing packing = lanes_packing(lanes);
    Int *top = queue->cells + queue->count;
    JV_UNROLL for (int f = 0; f < ORBIT_FIELDS; f++) {
        if (queue_keeps(variant, f)) {
            lanes_pack(top, packing, orbit_field(&orbit, f));
            top += queue_slots(variant);
        }
    }
    queue->count += packing.count;
}

// Gives an orbit to each of the lanes, while there are any. Returns the lanes that got one.
JV_INLINE Mask queue_pop(Queue *queue, Variant variant, Orbit *orbit, Mask lanes) {
    Packing packing = lanes_packing(lanes);
    packing.mask = lanes & (packing.rank < queue->count);
    queue->count = queue->count > packing.count ? queue->count - packing.count : 0;
    Int *top = queue->cells + queue->count;
    lanes_sync();
    JV_UNROLL for (int f = 0; f < ORBIT_FIELDS; f++) {
        if (queue_keeps(variant, f)) {
            orbit_set_field(orbit, f, lanes_unpack(top, packing, orbit_field(orbit, f)));
            top += queue_slots(variant);
        }
    }
    lanes_sync();
    return packing.mask;
}

// ---- The worker

// A worker measures its effort, so as not to read the clock too often. To advance once counts 1.
enum {
    ADVANCES_IN_TURN = 16, // The most times that it advances without a pause.
    EFFORT_PER_LOOK = 32,  // The effort between two looks at the clock.
    TURN_EFFORT =
        PERTURBED ? 8 * IN_FLIGHT : 1, // The effort to start a run, or to resolve as many.
};

// When no more than this many of a run's orbits are left, the queues are quicker than more first
// steps.
enum { FEW_ORBITS = WORKER_LANES / 4 };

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
    active.idle = WORKER_LANES;
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        active.orbits[k] = orbit_none();
        active.held[k] = lanes_all(false);
    }
    return active;
}

// Of the orbits in `lanes`, the `live` ones go to wait for their turn. The others are shaded. They
// have all escaped, unless `may_be_bounded`.
JV_INLINE void tuned_shade_or_queue(const KernelParams *params, Variant variant,
                                    const Orbit *orbits, const Mask *lanes, const Mask *live,
                                    bool may_be_bounded, Queue *waiting) {
    Mask over[IN_FLIGHT];
    Mask bounded[IN_FLIGHT];
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        over[k] = lanes[k] & lanes_not(live[k]);
        bounded[k] = may_be_bounded ? over[k] & lanes_not(orbit_has_escaped(params, orbits[k]))
                                    : lanes_all(false);
    }
    if (lanes_any(masks_joined(live, IN_FLIGHT)))
        FOR_EACH_GROUP(k, IN_FLIGHT) queue_push(waiting, variant, orbits[k], live[k]);
    shade_and_store(params, variant, orbits, over, bounded, IN_FLIGHT);
}

// Starts the run that begins with `pixel`.
JV_INLINE void tuned_start(const KernelParams *params, Variant variant, PixelIndex pixel,
                           Queue *waiting) {
    Orbit orbits[IN_FLIGHT];
    Mask lanes[IN_FLIGHT];
    Mask live[IN_FLIGHT];
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        live[k] = lanes[k] = pixel_is_on_tile(params, pixel);
        orbits[k] = orbit_start(params, variant, pixel);
        pixel.column += (Int)LANES;
    }
    orbits_first_steps(params, variant, orbits, live, IN_FLIGHT, true, FEW_ORBITS);
    FOR_EACH_GROUP(k, IN_FLIGHT) counters_add(params, variant, &orbits[k], ints(0), lanes[k]);
    // An orbit can be bounded by now only if it is proved inside, or has passed a low limit. With
    // strides, the limit is never that low.
    bool may_be_bounded = !variant.square || variant.trap || variant.mandelbrot;
    tuned_shade_or_queue(params, variant, orbits, lanes, live, may_be_bounded, waiting);
}

// Starts runs of the claim until `wanted` orbits are waiting. Returns the effort.
JV_INLINE int tuned_start_runs(const KernelParams *params, Variant variant, Worker *worker,
                               int wanted) {
    int effort = 0;
    PixelIndex pixel = claim_pixel(&worker->claim, params);
    do {
        tuned_start(params, variant, pixel, &worker->waiting);
        pixel.column += (Int)WORKER_LANES;
        worker->claim.column += WORKER_LANES;
        effort += TURN_EFFORT;
    } while (!PERTURBED && worker->waiting.count < wanted &&
             worker->claim.column < worker->claim.end);
    return effort;
}

JV_INLINE void tuned_resolve(const KernelParams *params, Variant variant, Queue *stopped,
                             Queue *waiting) {
    Orbit orbits[IN_FLIGHT];
    Mask lanes[IN_FLIGHT];
    Mask live[IN_FLIGHT];
    Ints steps_before[IN_FLIGHT];
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        orbits[k] = orbit_none();
        live[k] = lanes[k] = queue_pop(stopped, variant, &orbits[k], lanes_all(true));
        steps_before[k] = orbit_moves(orbits[k]);
    }
    orbits_resolve(params, variant, orbits, live, IN_FLIGHT, true);
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        live[k] = orbit_examine(params, variant, &orbits[k], lanes[k], live[k]);
        counters_add(params, variant, &orbits[k], steps_before[k], lanes[k]);
    }
    tuned_shade_or_queue(params, variant, orbits, lanes, live, true, waiting);
}

JV_INLINE void tuned_advance(const KernelParams *params, Variant variant, ActiveOrbits *active,
                             Mask *going) {
    Ints steps_before[IN_FLIGHT];
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        steps_before[k] = orbit_moves(active->orbits[k]);
    }
    orbits_advance(params, variant, active->orbits, going, IN_FLIGHT, true);
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        counters_add(params, variant, &active->orbits[k], steps_before[k], active->held[k]);
    }
}

// Advances the orbits until one of the queues needs attention. Returns how often it did.
JV_INLINE int tuned_iterate(const KernelParams *params, Variant variant, ActiveOrbits *active,
                            Queue *waiting, Queue *stopped) {
    Orbit *orbits = active->orbits;
    Mask *held = active->held;
    int advances = 0;
    do {
        FOR_EACH_GROUP(k, IN_FLIGHT) {
            held[k] = held[k] | queue_pop(waiting, variant, &orbits[k], lanes_not(held[k]));
        }
        Mask going[IN_FLIGHT];
        Mask stopping;
        do {
            tuned_advance(params, variant, active, going);
            stopping = lanes_all(false);
            FOR_EACH_GROUP(k, IN_FLIGHT) {
                stopping = stopping | (held[k] & lanes_not(going[k]));
            }
        } while (++advances < ADVANCES_IN_TURN && !lanes_any(stopping));

        active->idle = 0;
        FOR_EACH_GROUP(k, IN_FLIGHT) {
            queue_push(stopped, variant, orbits[k], held[k] & lanes_not(going[k]));
            held[k] = held[k] & going[k];
            active->idle += lanes_count(lanes_not(held[k]));
        }
    } while (active->idle <= waiting->count && stopped->count < WORKER_LANES &&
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
        bool empty = waiting->count == 0 && active.idle == WORKER_LANES;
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
        for (; stopped.count >= (flush ? 1 : WORKER_LANES); effort += group_effort)
            tuned_resolve(params, variant, &stopped, waiting);
    }
    FOR_EACH_GROUP(k, IN_FLIGHT) {
        queue_push(waiting, variant, active.orbits[k], active.held[k]);
    }
    return false;
}
