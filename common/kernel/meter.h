// Counts what the kernel does, for the colourings `work` and `idle`. Only the metered variant of a
// kernel has any of this compiled into it.
//
// The lanes of a row move together. So a stretch of work lasts as many steps as its busiest lane
// takes, and each of the other lanes waits for the rest of them. The back end gives lanes_any and
// lanes_count(mask), which look at the whole row.
#pragma once

#include "common/kernel/orbit.h"

// These two ask the row about one bit at a time, which works in a warp that is not full too.
JV_INLINE Real lanes_sum(Ints x) {
    Real sum = 0;
    for (int bit = 0; lanes_any(x >> bit != 0); bit++)
        sum += (Real)lanes_count((x >> bit & 1) != 0) * (Real)(1 << bit);
    return sum;
}

JV_INLINE int lanes_largest(Ints x) {
    int top = 1;
    while (lanes_any(x / 2 >= top))
        top *= 2;
    int largest = 0;
    for (int bit = top; bit > 0; bit /= 2)
        if (lanes_any(x >= largest + bit))
            largest += bit;
    return largest;
}

// The whole row calls this after a stretch of work on the orbits in `lanes`, which had taken
// `steps_before`.
JV_INLINE void meter_add(Variant variant, Orbit *orbit, Ints steps_before, Mask lanes) {
    if (!variant.metered)
        return;
    Ints steps = lanes_select_ints(lanes, orbit_moves(*orbit) - steps_before, ints(0));
    Real time = (Real)lanes_largest(steps);
    orbit->meter.time += time;
    orbit->meter.waiting += time - lanes_sum(steps) / (Real)LANES;
}
