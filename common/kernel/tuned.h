// The top rung of the ladder, for both back ends. A worker is a warp or a CPU thread.
//
// Near the set, neighbouring pixels need very different numbers of steps, and most lanes would wait
// for the slowest. So a lane whose orbit is over hands it on and takes another, and each piece of
// work waits in a queue until there is enough of it for a full row of lanes:
//
//     new pixels --> head --> waiting --> leap, leap, ... --> stopped --> attend --> shade
//                      |         ^-----------------------------------------'
//                      '--> shade         (after skips, jumps or a search for its cycle)
//
// The back end gives IN_FLIGHT, the rows that leap together, and work_time_is_up(deadline).
#pragma once

#include "common/kernel/cursor.h"
#include "common/kernel/meter.h"
#include "common/kernel/queue.h"
#include "common/kernel/shade.h"

enum {
    LEAPS_IN_TURN = 16,              // At most.
    EFFORT_PER_LOOK = 32,            // At the clock. A leap counts 1.
    TURN_EFFORT = PERTURBED ? 8 : 1, // For starting a run, or attending to a row.
};

// All that a worker needs to go on in the next slice.
typedef struct {
    Cursor cursor;
    Queue waiting;
} Worker;

// The orbits that the lanes hold.
typedef struct {
    Orbit orbits[IN_FLIGHT];
    Mask held[IN_FLIGHT];
    int idle; // Lanes that hold none.
} Flight;

JV_INLINE Flight flight_empty(void) {
    Flight flight;
    flight.idle = IN_FLIGHT * LANES;
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        flight.orbits[k] = orbit_none();
        flight.held[k] = lanes_all(false);
    }
    return flight;
}

JV_INLINE void tuned_sort(const KernelParams *params, Variant variant, Orbit orbit, Mask lanes,
                          Mask live, Queue *waiting) {
    shade(params, variant, orbit, lanes & lanes_not(live));
    if (lanes_any(live))
        queue_push(waiting, variant, orbit, live);
}

JV_INLINE void tuned_start(const KernelParams *params, Variant variant, Place place,
                           Queue *waiting) {
    Mask lanes = place_on_tile(params, place);
    Orbit orbit = orbit_start(params, variant, place);
    Mask live = orbit_head(params, variant, &orbit, lanes, true);
    meter_add(variant, &orbit, ints(0), lanes);
    tuned_sort(params, variant, orbit, lanes, live, waiting);
}

// Starts runs of the claim until `wanted` orbits are waiting. Returns the effort.
JV_INLINE int tuned_start_runs(const KernelParams *params, Variant variant, Worker *worker,
                               int wanted) {
    int effort = 0;
    do {
        tuned_start(params, variant, cursor_next(&worker->cursor), &worker->waiting);
        effort += TURN_EFFORT;
    } while (!PERTURBED && worker->waiting.count < wanted &&
             worker->cursor.column < worker->cursor.end);
    return effort;
}

JV_INLINE void tuned_attend(const KernelParams *params, Variant variant, Queue *stopped,
                            Queue *waiting) {
    Orbit orbit = orbit_none();
    Mask lanes = queue_pop(stopped, variant, &orbit, lanes_all(true));
    Ints steps_before = orbit_moves(orbit);
    Mask live = orbit_attend(params, variant, &orbit, lanes, true);
    live = orbit_examine(params, variant, &orbit, lanes, live);
    meter_add(variant, &orbit, steps_before, lanes);
    tuned_sort(params, variant, orbit, lanes, live, waiting);
}

JV_INLINE void tuned_leap(const KernelParams *params, Variant variant, Flight *flight,
                          Mask *going) {
    Ints steps_before[IN_FLIGHT];
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        steps_before[k] = orbit_moves(flight->orbits[k]);
    }
    orbits_leap(params, variant, flight->orbits, going, IN_FLIGHT, true);
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        meter_add(variant, &flight->orbits[k], steps_before[k], flight->held[k]);
    }
}

// Leaps until one of the queues needs attention. Returns the number of leaps.
JV_INLINE int tuned_fly(const KernelParams *params, Variant variant, Flight *flight, Queue *waiting,
                        Queue *stopped) {
    Orbit *orbits = flight->orbits;
    Mask *held = flight->held;
    int leaps = 0;
    do {
        JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
            held[k] = held[k] | queue_pop(waiting, variant, &orbits[k], lanes_not(held[k]));
        }
        Mask going[IN_FLIGHT];
        Mask stopping;
        do {
            tuned_leap(params, variant, flight, going);
            stopping = lanes_all(false);
            JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
                stopping = stopping | (held[k] & lanes_not(going[k]));
            }
        } while (++leaps < LEAPS_IN_TURN && !lanes_any(stopping));

        flight->idle = 0;
        JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
            queue_push(stopped, variant, orbits[k], held[k] & lanes_not(going[k]));
            held[k] = held[k] & going[k];
            flight->idle += lanes_count(lanes_not(held[k]));
        }
    } while (flight->idle <= waiting->count && stopped->count < LANES && leaps < LEAPS_IN_TURN);
    return leaps;
}

// Works until the sheet is done, and then returns true, or until the deadline. `stopped` is empty
// before and after.
JV_INLINE bool tuned_work(const KernelParams *params, Variant variant, Worker *worker,
                          Queue stopped, Shares shares, int *counter, Deadline deadline) {
    Flight flight = flight_empty();
    Cursor *cursor = &worker->cursor;
    Queue *waiting = &worker->waiting;
    bool late = false;
    for (int effort = 0; !late;) {
        if (waiting->count < flight.idle &&
            cursor_has_run(cursor, &params->tile, shares, counter)) {
            effort += tuned_start_runs(params, variant, worker, flight.idle);
        }
        bool ending = waiting->count < flight.idle && cursor_is_spent(cursor, shares);
        bool empty = waiting->count == 0 && flight.idle == IN_FLIGHT * LANES;
        if (ending && empty && stopped.count == 0)
            return true;
        if (waiting->count >= flight.idle || (ending && !empty)) {
            int leaps = tuned_fly(params, variant, &flight, waiting, &stopped);
            cursor->effort += leaps;
            effort += leaps;
        }
        if (effort >= EFFORT_PER_LOOK) {
            effort = 0;
            late = work_time_is_up(deadline);
        }
        bool flush = late || (ending && (empty || orbit_may_resume(variant)));
        // A passage through a gate can take milliseconds.
        int row_effort = params_has_gate(params, variant) ? EFFORT_PER_LOOK : TURN_EFFORT;
        for (; stopped.count >= (flush ? 1 : LANES); effort += row_effort)
            tuned_attend(params, variant, &stopped, waiting);
    }
    JV_UNROLL for (int k = 0; k < IN_FLIGHT; k++) {
        queue_push(waiting, variant, flight.orbits[k], flight.held[k]);
    }
    return false;
}
