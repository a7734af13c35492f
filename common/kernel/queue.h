// Orbits that wait for a full row of lanes. The back end gives the operations in which the lanes
// of a row work together; on the GPU the row is a warp.
//
//   LANES, lanes_index()             the row's width, and each lane's place in it
//   lanes_any(mask)                  whether the mask holds in any lane
//   lanes_count(mask)                in how many it does
//   lanes_packing(mask)              a Packing: where those lanes stand when they close ranks
//   lanes_pack(to, packing, x)       stores those lanes' x side by side; may spoil LANES slots
//   lanes_unpack(from, packing, x)   the reverse; the other lanes keep their x
//   lanes_sync()                     makes what one lane stored visible to the others
#pragma once

#include <stddef.h>

#include "common/kernel/orbit.h"

// A queue is emptied as soon as it has enough for its work, so it never holds more than this.
#define QUEUE_SLOTS_IN(square, mandelbrot) \
    ((IN_FLIGHT + 1 + 2 * ORBIT_MAY_RESUME(square, mandelbrot)) * LANES)

// An Orbit ends with what plain z^2 + c has no use for, then what examining it needs, then what the
// Mandelbrot plane needs, then its meter, and last what is known only once it is over. A queue
// keeps the fields that its variant uses.
#define FIELD_OF(member) ((int)(offsetof(Orbit, member) / sizeof(Reals)))
enum {
    SLOPE_FIELD = FIELD_OF(slope),
    DUE_FIELD = FIELD_OF(due),
    C_FIELD = FIELD_OF(c),
    METER_FIELD = FIELD_OF(meter),
    PROVED_FIELD = FIELD_OF(proved),
    QUEUE_CELLS = PROVED_FIELD * QUEUE_SLOTS_IN(false, true), // At most.
};

#define ORBIT_FIELDS_IN(square, mandelbrot, metered) \
    (((metered)      ? (int)PROVED_FIELD             \
      : (mandelbrot) ? (int)METER_FIELD              \
      : (square)     ? (int)DUE_FIELD                \
                     : (int)C_FIELD) -               \
     ((square) ? DUE_FIELD - SLOPE_FIELD : 0))

JV_INLINE int queue_field(Variant variant, int kept) {
    return variant.square && kept >= SLOPE_FIELD ? kept + DUE_FIELD - SLOPE_FIELD : kept;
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
    const int used = ORBIT_FIELDS_IN(variant.square, variant.mandelbrot, variant.metered);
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
    const int used = ORBIT_FIELDS_IN(variant.square, variant.mandelbrot, variant.metered);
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
